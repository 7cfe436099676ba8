//! The panels of a run.

use std::sync::Arc;

use relm4::gtk::{self, prelude::*};
use relm4::{ComponentController, Controller, Sender};
use tr::tr;

use super::arena::{self, Arena};
use super::choice_panel::{self, ChoicePanel};
use super::map::{self, Map};
use super::messages::Input;
use super::pictures;
use super::player_panel::PlayerPanel;
use crate::games::adventure::{Event, Outcome, Run};
use crate::library::Settings;
use crate::text;
use crate::ui::games::coach::{self, Coach};
use crate::ui::games::columns::Columns;
use crate::ui::games::page::paced;
use crate::ui::games::sound::Sound;
use crate::ui::widgets::{Log, LogLine, Portraits, art, button, on_digits, paragraph};
use crate::ui::{launch, launch_mute, send};
use crate::wording::games::adventure as words;

/// About how many moves the log goes back. Classic has no end to them.
const LOGGED: usize = 200;

/// The width from which two doors stand side by side.
const ROOMY: i32 = 600;

pub struct Panels {
    pub columns: Columns,
    pub choice_panel: Controller<ChoicePanel>,
    /// Says that the run can no longer be won.
    pub hopeless: gtk::Box,
    map: Controller<Map>,
    arena: Controller<Arena>,
    coach: Controller<Coach>,
    player_panel: Controller<PlayerPanel>,
    log: Controller<Log>,
    roomy: bool,
}

impl Panels {
    pub fn new(portraits: &Portraits, input: &Sender<Input>) -> Self {
        let choice_panel = launch::<ChoicePanel, _>((), input, Input::Choice);
        let map = launch::<Map, _>((), input, |answer| {
            Input::Choice(choice_panel::Output::Answer(answer))
        });
        let (coach, log) = (launch::<Coach, _>((), input, Input::TipSeen), launch_mute::<Log>(()));
        let player_panel = launch::<PlayerPanel, _>(portraits.clone(), input, Input::Pace);
        relm4::view! {
            hopeless = gtk::Box {
                set_spacing: 8,
                set_visible: false,
                set_css_classes: &["card", "tint-expense", "notice"],

                append: &art::image("warning", 24),
                append = &paragraph(&words::hopeless(), &["heading"]) -> gtk::Label { set_hexpand: true },
                append = &button(&tr!("Step _Back")) -> gtk::Button {
                    set_valign: gtk::Align::Center,
                    set_tooltip_text: Some(&tr!("Go back to the last choice that could win. The run then counts as assisted")),
                    connect_clicked: send(input, Input::StepBack),
                },
            }
        }
        let resized = input.clone();
        let columns = Columns::new(
            &[
                map.widget().as_ref(),
                coach.widget().as_ref(),
                hopeless.as_ref(),
                choice_panel.widget().as_ref(),
            ],
            &[player_panel.widget().as_ref(), log.widget().as_ref()],
            move || resized.emit(Input::Resized),
        );
        let arena = launch::<Arena, _>(
            (portraits.clone(), columns.effects.clone()),
            input,
            |arena::Done| Input::FightShown,
        );
        arena.widget().set_visible(false);
        columns.main.append(arena.widget());
        let typed = input.clone();
        on_digits(&columns.widget, move |number| typed.emit(Input::Digit(number)));
        Self { columns, choice_panel, hopeless, map, arena, coach, player_panel, log, roomy: true }
    }

    pub fn show(&self, run: &Arc<Run>, settings: &Settings) {
        self.arena.emit(arena::Input::Stop);
        self.choice_panel.widget().set_visible(true);
        self.arena.widget().set_visible(false);
        self.map.widget().set_can_target(true);
        self.map.emit(map::Input::Show { run: run.clone(), roomy: self.roomy });
        self.choice_panel.emit(choice_panel::Input::Show { run: run.clone(), roomy: self.roomy });
        self.show_settings(run, settings);
        let (tips, moves) = (words::tips(run), run.record.history().len());
        self.coach.emit(coach::Input::Offer { tips, moves, seen: settings.tips_seen.clone() });
        self.log.emit(log(run));
    }

    pub fn show_settings(&self, run: &Arc<Run>, settings: &Settings) {
        self.player_panel.emit((run.clone(), settings.clone()));
    }

    /// Puts the arena in the place of the choices, until the next [`Panels::show`].
    pub fn show_fight(&self, run: &Arc<Run>, settings: &Settings) {
        let (choices, arena) = (self.choice_panel.widget(), self.arena.widget());
        // In a narrow window, what is below would otherwise jump.
        arena.set_height_request(if self.columns.is_wide() {
            -1
        } else {
            choices.height().min(300)
        });
        arena.set_visible(true);
        choices.set_visible(false);
        self.map.widget().set_can_target(false);
        self.arena.emit(arena::Input::Begin(run.clone(), settings.clone().into()));
    }

    /// Lets what the last move brought fly to where it goes, with one sound for it all.
    pub fn show_outcome(&self, run: &Run, settings: &Settings, has_shown_fight: bool) {
        let (effects, lasts) =
            (&self.columns.effects, paced(900, settings.pace, &self.columns.widget));
        let (heart, hand) =
            (self.map.model().health.clone(), self.player_panel.model().card.clone());
        let fly = |art, to: &gtk::Widget| {
            effects.fly(art, 1, [self.choice_panel.widget().as_ref(), to], lasts)
        };
        let (mut sound, mut health) = (Sound::Step, 0);
        for event in run.record.history().last().iter().flat_map(|played| &played.events) {
            match *event {
                Event::Ate { food } => {
                    fly(food.item.id(), heart.as_ref());
                    (sound, health) = (Sound::Eat, health + food.energy);
                }
                Event::Healed { by, .. } | Event::Cooked { health: by } => health += by,
                Event::Sacrificed { health: by } | Event::Hungered { health: by } => health -= by,
                Event::Fought(fight) if !has_shown_fight => {
                    sound = if fight.hurt > 0 { Sound::Hurt } else { Sound::Strike }
                }
                Event::Enhanced { .. }
                | Event::Wielded { .. }
                | Event::TookSword { .. }
                | Event::TookRelic { .. } => {
                    fly(pictures::event(event), hand.as_ref());
                    sound = Sound::Layer;
                }
                Event::Ended { outcome: Outcome::Won } => {
                    effects.celebrate(lasts * 3);
                    sound = Sound::Win;
                }
                Event::Ended { .. } => sound = Sound::Lose,
                _ => {}
            }
        }
        if health != 0 {
            effects.float(&heart, &text::integer(health, true), health > 0, lasts);
        }
        if sound != Sound::Step || !has_shown_fight {
            sound.play(settings);
        }
    }

    /// Says whether the panels must be shown again.
    pub fn relayout(&mut self) -> bool {
        self.columns.relayout();
        self.columns.confine(1_240, 760);
        let roomy = self.columns.widget.width() >= ROOMY;
        std::mem::replace(&mut self.roomy, roomy) != roomy
    }
}

fn log(run: &Run) -> Vec<LogLine> {
    let line =
        |event: &Event| Some(LogLine { art: pictures::event(event), text: words::brief(event)? });
    // It loses its oldest lines a hundred moves at a time, so that most moves only add to it.
    let (history, mut lines) = (run.record.history(), Vec::new());
    let first = history.len().saturating_sub(LOGGED) / 100 * 100;
    lines.extend(
        (first == 0).then(|| LogLine { art: "sword", text: tr!("A sword lies before you.") }),
    );
    if run.rules().delve().is_some() {
        run.record.replay(usize::MAX, |before, event| {
            lines.extend(line(event));
            lines.extend(words::broken(event, before).map(|text| LogLine { art: "crack", text }));
        });
    } else {
        lines.extend(history[first..].iter().flat_map(|played| &played.events).filter_map(line));
    }
    lines
}
