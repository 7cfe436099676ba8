//! The PayDay page. It owns the table, and shows its events one after another.

mod background;
mod board;
mod controls;
mod dialogs;
mod messages;
mod money_effects;
mod panels;
mod pictures;
mod requests;
mod scene;
mod seating;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use relm4::adw::prelude::*;
use relm4::gtk::glib;
use relm4::{Component, ComponentParts, ComponentSender, Controller, adw};
use tr::tr;

use self::background::{Background, TaskResult};
use self::dialogs::{GameOver, Setup};
use self::messages::{Frame, Input, Request, Stage};
use self::panels::Panels;
use self::scene::Scene;
use super::page::{GameContext, GameInput, GameOutput, paced, resume, say};
use crate::dice::Seed;
use crate::games::PlayerIdentity;
use crate::games::payday::{Event, Money, Move, PayDay, RealDice, Table};
use crate::games::records::GameResult;
use crate::library::{self, Library, Resumed, Save};
use crate::ui::actions::GameAction;
use crate::ui::dialogs::{is_covered, open};
use crate::wording::games::payday as words;

pub struct PayDayPage {
    context: GameContext,
    /// Before the first game, this shows a table that nobody has sat down at.
    scene: Scene,
    started: bool,
    /// Whether the player has changed their name, which is "You" before the first game.
    renamed: bool,
    replaying: bool,
    motion: Option<(Event, Duration)>,
    background: Background,
    /// `None` until the saved game has been read.
    panels: Option<Panels>,
    /// PayDay's part of the New Game dialog, from when that is opened.
    setup: Option<Controller<Setup>>,
}

type Sender = ComponentSender<PayDayPage>;

#[relm4::component(pub)]
impl Component for PayDayPage {
    type Init = (Library, GameContext);
    type Input = Input;
    type Output = GameOutput;
    type CommandOutput = TaskResult;

    view! {
        adw::Bin {}
    }

    fn init(
        (library, context): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        sender.spawn_oneshot_command(move || TaskResult::Resumed(library.resume().into()));
        let seats = seating::against_computer(PlayerIdentity::named(&tr!("You")));
        let empty =
            Table::new(String::new(), PayDay::mini(), seats, Seed::new(""), RealDice::Nobody);
        let model = Self {
            context,
            scene: Scene::at(empty.into(), 0),
            started: false,
            renamed: false,
            replaying: false,
            motion: None,
            background: Background::default(),
            panels: None,
            setup: None,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update_cmd(&mut self, result: TaskResult, sender: Sender, page: &adw::Bin) {
        match result {
            TaskResult::Resumed(resumed) => self.resume(*resumed, &sender, page),
            TaskResult::Hint(state, chances) => self.background.take_hint(state, chances),
            TaskResult::Played { from, to } => {
                self.background.finished();
                // A table that has changed meanwhile is a new `Arc`, and the result is dropped.
                if Arc::ptr_eq(&from, &self.scene.table) {
                    self.scene.table = to;
                    self.save(&sender);
                    if self.background.fast_forward || self.motion.is_none() {
                        self.animate(self.background.fast_forward, &sender, page);
                    }
                }
            }
        }
        if self.panels.is_some() {
            self.play_automatic_moves(&sender);
            self.show(&sender);
        }
    }

    fn update(&mut self, message: Input, sender: Sender, page: &adw::Bin) {
        let Some(panels) = &self.panels else {
            return;
        };
        match message {
            Input::Game(GameInput::Context(now)) => {
                let before = std::mem::replace(&mut self.context, *now);
                let options = |of: &GameContext| {
                    (of.settings.pace, of.settings.muted, of.settings.show_chances)
                };
                if options(&before) == options(&self.context) {
                    return;
                }
            }
            Input::Game(GameInput::Entered) => return panels.focus_play(),
            Input::TipSeen(id) => return sender.output_sender().emit(GameOutput::TipSeen(id)),
            Input::Resized => return panels.relayout(),
            Input::Game(GameInput::Act(_)) if is_covered(page) => return,
            Input::Game(GameInput::Act(action)) => self.act(action, &sender, page),
            Input::Request(request) => {
                if matches!(request, Request::Pace(_) | Request::RealDice(_)) {
                    panels.focus_play();
                }
                self.answer(request, &sender, page);
            }
            Input::Start(rules, seats, seed) => {
                panels.focus_play();
                self.setup = None;
                // The last game may have ended while its moves were still being shown.
                self.record_result(&sender);
                self.background.forget();
                let real_dice = self.scene.table.real_dice;
                let table = Table::new(library::new_game_id(), *rules, seats, seed, real_dice);
                (self.scene, self.started, self.replaying, self.motion) =
                    (Scene::at(table.into(), 0), true, false, None);
                self.save(&sender);
            }
            Input::Rename(seat, name) => {
                Arc::make_mut(&mut self.scene.table).seats[seat].identity.name = name;
                self.renamed = true;
                self.scene = Scene::at(self.scene.table.clone(), self.scene.shown);
                self.save(&sender);
            }
            Input::Tick(shown) if self.motion.is_some() && shown == self.scene.shown => {
                self.animate(false, &sender, page)
            }
            Input::Tick(_) => return,
        }
        self.play_automatic_moves(&sender);
        self.show(&sender);
    }
}

impl PayDayPage {
    fn resume(&mut self, resumed: Resumed<Table>, sender: &Sender, page: &adw::Bin) {
        let Ok(table) = resume(resumed, page) else {
            return;
        };
        if let Some(table) = table {
            (self.scene, self.started) = (Scene::at(table, usize::MAX), true);
            // A crash may have come between saving the game and recording its result.
            self.record_result(sender);
        }
        let panels =
            self.panels.insert(Panels::new(&self.context.choices.portraits, sender.input_sender()));
        page.set_child(Some(&panels.columns.root));
        if page.is_mapped() {
            panels.focus_play();
        }
    }

    fn play_automatic_moves(&mut self, sender: &Sender) {
        if self.started {
            self.background.play(&self.scene.table, sender);
        }
    }

    fn stage(&self) -> Stage {
        match &self.scene.table {
            _ if !self.started => Stage::Unstarted,
            _ if self.replaying => Stage::Replaying,
            _ if self.motion.is_some() => Stage::Animating,
            table if table.is_over() => Stage::Over,
            table if table.wants_real_die() => Stage::WantsRealDie,
            table if table.is_automatic(self.background.fast_forward) => Stage::Thinking,
            table if table.record.state().phase.is_decision() => Stage::Deciding,
            _ => Stage::Ready,
        }
    }

    fn frame(&self) -> Rc<Frame> {
        Frame {
            scene: self.scene.clone(),
            stage: self.stage(),
            motion: self.motion,
            settings: self.context.settings.clone(),
            hint: self.background.hint_for(&self.scene.state).cloned().unwrap_or_default(),
        }
        .into()
    }

    fn show(&self, sender: &Sender) {
        use GameAction::*;
        self.panels.iter().for_each(|panels| panels.show(&self.frame()));
        let (table, stage) = (&self.scene.table, self.stage());
        let is_waiting = matches!(stage, Stage::Deciding | Stage::WantsRealDie);
        let is_playing = !matches!(stage, Stage::Unstarted | Stage::Over | Stage::Replaying);
        let sometimes = [
            (Luck, self.started),
            (Replay, matches!(stage, Stage::Over | Stage::Replaying)),
            (Hint, stage == Stage::Deciding),
            (Undo, !table.is_over() && table.last_choice().is_some()),
            (FastForward, is_playing && table.record.rules().has_choices() && !is_waiting),
        ];
        let mut available = vec![New, Play, Rules, Rename, Bills, Show, Chances];
        available.extend(sometimes.into_iter().filter_map(|(one, applies)| applies.then_some(one)));
        sender.output_sender().emit(GameOutput::Available(available));
    }

    /// The whole move is made and saved at once. The animation only catches up with it.
    fn play(&mut self, choice: Move, sender: &Sender, page: &adw::Bin) {
        while self.scene.advance().is_some() {}
        match Arc::make_mut(&mut self.scene.table).play_on(choice) {
            Err(illegal) => say(sender, illegal.to_string()),
            Ok(()) => {
                self.save(sender);
                self.animate(false, sender, page);
            }
        }
    }

    /// Shows events up to the next that takes time, or with `skip`, all of them.
    fn animate(&mut self, skip: bool, sender: &Sender, page: &adw::Bin) {
        self.motion = None;
        let (pace, mut sound) = (self.context.settings.pace, None);
        let Some(Panels { columns, .. }) = &self.panels else { return };
        if skip {
            columns.effects.clear();
        }
        while self.motion.is_none()
            && let Some(event) = self.scene.advance()
        {
            sound = pictures::sound(&event, &self.scene.table).or(sound);
            let duration = paced(milliseconds_for(&event), pace, page);
            if !skip && !duration.is_zero() && page.is_mapped() {
                let (input, shown) = (sender.input_sender().clone(), self.scene.shown);
                glib::timeout_add_local_once(duration, move || input.emit(Input::Tick(shown)));
                money_effects::show(
                    event,
                    self.scene.board(),
                    &columns.root,
                    &columns.effects,
                    paced(1_000, pace, page),
                );
                self.motion = Some((event, duration));
            }
        }
        if let Some(sound) = sound.filter(|_| page.is_mapped() && !self.background.fast_forward) {
            sound.play(&self.context.settings);
        }
        if self.motion.is_none() && self.scene.table.is_over() {
            self.record_result(sender);
            if page.is_mapped() && !is_covered(page) {
                self.announce_result(sender, page);
            }
        }
    }

    fn announce_result(&self, sender: &Sender, page: &adw::Bin) {
        let act = |action| Input::Game(GameInput::Act(action));
        let confetti = paced(2_600, self.context.settings.pace, page);
        let init = (self.scene.table.clone(), self.context.choices.portraits.clone(), confetti);
        open::<GameOver, _>(page, init, sender.input_sender(), act);
    }

    fn save(&self, sender: &Sender) {
        if self.started {
            sender.output_sender().emit(GameOutput::Save(Save::of(self.scene.table.clone())));
        }
    }

    fn record_result(&self, sender: &Sender) {
        let table = &self.scene.table;
        if !table.is_over() {
            return;
        }
        let mut results = Vec::new();
        for (seat, seated) in table.seats.iter().enumerate().filter(|(_, one)| !one.computer) {
            let result =
                GameResult::of_seat(table, seat, library::now(), words::result_for(table, seat));
            if let Some(origin) = seated.identity.origin.clone() {
                let deed = library::deed_of(&result, result.text.clone());
                sender.output_sender().emit(GameOutput::Chronicle(origin, deed.into()));
            }
            results.push(result);
        }
        sender.output_sender().emit(GameOutput::Finished(results));
    }
}

fn milliseconds_for(event: &Event) -> u64 {
    match *event {
        Event::Rolled { .. } | Event::RolledForChance { .. } => 550,
        Event::WonJackpot { amount: Money::ZERO, .. }
        | Event::TurnPassed { .. }
        | Event::Asked { .. }
        | Event::Chose { .. }
        | Event::Opened { .. }
        | Event::Closed { .. }
        | Event::Charged { .. } => 0,
        Event::PriceMoved { .. } => 200,
        Event::Bid { .. } | Event::WonAuction { .. } | Event::Sold { .. } => 800,
        Event::RolledOther { .. } => 350,
        Event::WonJackpot { .. } | Event::PayDay { .. } => 1_600,
        Event::Moved { from, to, .. } => 170 * (to - from) as u64,
        Event::GotMail { .. } | Event::Covered { .. } | Event::Offered { .. } => 900,
        _ => 500,
    }
}
