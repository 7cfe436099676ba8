//! A fight, played out blow by blow. The move has been made already, so this can be skipped.

use std::sync::Arc;
use std::time::Duration;

use relm4::adw::prelude::*;
use relm4::gtk::glib;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use super::pictures;
use crate::games::adventure::{Blow, Fight, Run, State, Stats};
use crate::library::Settings;
use crate::text;
use crate::ui::games::effects::Effects;
use crate::ui::games::page::{on_click, paced};
use crate::ui::games::sound::Sound;
use crate::ui::send;
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, Named, Portraits, art, button, centred, column,
};

/// The milliseconds for one blow, and for all the blows of a long fight.
const BLOW: u64 = 380;
const ALL_BLOWS: u64 = 3_000;

pub struct Arena {
    portraits: Portraits,
    effects: Effects,
    /// Counts the fights, so that the clock of one that was skipped does not drive the next.
    number: u64,
    bout: Option<Bout>,
}

/// A fight as far as it has been shown.
struct Bout {
    fight: Fight,
    before: State,
    blows: std::vec::IntoIter<Blow>,
    health: i64,
    foe_health: i64,
    weapon: Stats,
    settings: Settings,
    step: Duration,
}

#[derive(Debug)]
pub enum Input {
    /// Shows the run's last move, which is a fight.
    Begin(Arc<Run>, Box<Settings>),
    Tick(u64),
    Stop,
}

/// The fight has been shown, or the player has seen enough.
#[derive(Clone, Debug)]
pub struct Done;

#[relm4::component(pub)]
impl Component for Arena {
    type Init = (Portraits, Effects);
    type Input = Input;
    type Output = Done;
    type CommandOutput = ();

    view! {
           column(4, &["dungeon", "arena"]) -> gtk::Box {
               gtk::Box {
                   set_vexpand: true,
                   set_valign: gtk::Align::Center,
                   set_spacing: 6,

                   append = &column(6, &[]) -> gtk::Box {
                       set_valign: gtk::Align::End,
    set_hexpand: true,
                       append: avatar = &Avatar::new(AvatarSize::Large) -> Avatar {},
                       append: own_bar = &bar("own") -> gtk::ProgressBar {},
                       append: own_line = &centred("", "heading") -> gtk::Label { set_max_width_chars: 1 },
                   },
                   append = &column(2, &[]) -> gtk::Box {
                       set_valign: gtk::Align::Center,
                       set_hexpand: true,
                       set_width_request: 90,
                       append: weapon = &adw::Bin {},
                       append: weapon_line = &centred("", "numeric") -> gtk::Label {},
                   },
                   append = &column(6, &[]) -> gtk::Box {
                       set_valign: gtk::Align::End,
    set_hexpand: true,
                       append: foe = &art::image("rat", 112) -> gtk::Image {},
                       append: foe_bar = &bar("foe") -> gtk::ProgressBar {},
                       append: foe_line = &centred("", "heading") -> gtk::Label { set_max_width_chars: 1 },
                   },
               },
               append: skip = &button(&tr!("Skip")) -> gtk::Button {
                   set_halign: gtk::Align::Center,
                   add_css_class: "flat",
                   connect_clicked: send(sender.output_sender(), Done),
               },
           }
       }

    fn init(
        (portraits, effects): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Self { portraits, effects, number: 0, bout: None };
        let widgets = view_output!();
        on_click(&root, send(sender.output_sender(), Done));
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        root: &gtk::Box,
    ) {
        match message {
            Input::Begin(run, settings) => self.begin(&run, *settings, widgets, root),
            Input::Tick(number) if number != self.number => return,
            Input::Tick(_) => {
                if self.bout.as_mut().is_some_and(|bout| !bout.next_blow(widgets, &self.effects)) {
                    self.bout = None;
                    sender.output_sender().emit(Done);
                }
            }
            Input::Stop => self.bout = None,
        }
        if let Some(bout) = &self.bout {
            bout.show(widgets);
            let (input, number) = (sender.input_sender().clone(), self.number);
            let wait = if bout.blows.len() == 0 { bout.step * 3 / 2 } else { bout.step };
            glib::timeout_add_local_once(wait, move || input.emit(Input::Tick(number)));
        }
    }
}

impl Arena {
    fn begin(&mut self, run: &Run, settings: Settings, widgets: &ArenaWidgets, root: &gtk::Box) {
        let Some((fight, before, blows)) = run.last_fight() else { return };
        let held = before.weapon(fight.arm);
        widgets.avatar.show_face(Face::of_persona(&run.identity), &self.portraits);
        widgets.foe.set_icon_name(Some(&art::icon(fight.monster.kind.id())));
        match held {
            Some(held) => widgets.weapon.set_child(Some(&pictures::weapon(fight.arm, held))),
            None => widgets.weapon.set_child(Some(&art::image("fists", 64))),
        }
        animate(widgets, ["", "", ""]);
        widgets.skip.grab_focus();
        self.number += 1;
        self.bout = Some(Bout {
            health: before.health,
            foe_health: fight.monster.health,
            weapon: held.map(|held| held.stats()).unwrap_or_default(),
            step: paced(BLOW.min(ALL_BLOWS / blows.len().max(1) as u64), settings.pace, root),
            blows: blows.into_iter(),
            fight,
            before,
            settings,
        });
    }
}

impl Bout {
    /// Says whether there was one.
    fn next_blow(&mut self, widgets: &ArenaWidgets, effects: &Effects) -> bool {
        let (ArenaWidgets { avatar, weapon: blade, foe, .. }, lasts) = (widgets, self.step * 2);
        match self.blows.next() {
            None => return false,
            Some(Blow::Strike { damage, weapon }) => {
                self.foe_health -= damage;
                animate(
                    widgets,
                    ["", "thrust", if self.foe_health > 0 { "shaken" } else { "fallen" }],
                );
                effects.flash(foe, "spark", self.step * 2 / 3);
                effects.float(foe, &format!("−{damage}"), true, lasts);
                let is_cracked = weapon.damage < self.weapon.damage;
                if is_cracked {
                    effects.flash(blade, "crack", lasts);
                }
                if is_cracked && weapon.damage == 0 {
                    blade.set_child(Some(&art::image("fists", 64)));
                }
                self.weapon = weapon;
                if is_cracked { Sound::Crack } else { Sound::Strike }.play(&self.settings);
            }
            Some(Blow::Heals(by)) => {
                self.foe_health += by;
                animate(widgets, ["", "", ""]);
                effects.float(foe, &format!("+{by}"), false, lasts);
            }
            Some(Blow::Hurts(0)) => {
                animate(widgets, ["", "", "shaken"]);
                effects.flash(foe, "frost", lasts);
                effects.float(avatar, &tr!("Missed"), true, lasts);
            }
            Some(Blow::Hurts(by)) => {
                self.health -= by;
                animate(widgets, [if self.health > 0 { "shaken" } else { "fallen" }, "", "lunge"]);
                effects.float(avatar, &format!("−{by}"), false, lasts);
                Sound::Hurt.play(&self.settings);
            }
        }
        true
    }

    fn show(&self, widgets: &ArenaWidgets) {
        let (health, foe_health, monster) =
            (self.health.max(0), self.foe_health.max(0), self.fight.monster);
        widgets.own_bar.set_fraction(health as f64 / self.before.health.max(1) as f64);
        widgets.foe_bar.set_fraction(foe_health as f64 / monster.health.max(1) as f64);
        widgets.own_line.set_label(&tr!("Health {health}", health));
        widgets
            .foe_line
            .set_label(&format!("{} {foe_health}", text::capitalised(&monster.kind.to_string())));
        let weapon = if self.weapon.damage > 0 { self.weapon.to_string() } else { tr!("Fists") };
        widgets.weapon_line.set_label(&weapon);
    }
}

/// Gives the player, the weapon and the foe each one of the style sheet's movements, or none.
fn animate(widgets: &ArenaWidgets, movements: [&str; 3]) {
    let actors: [&gtk::Widget; 3] =
        [widgets.avatar.upcast_ref(), widgets.weapon.upcast_ref(), widgets.foe.upcast_ref()];
    for (actor, movement) in actors.into_iter().zip(movements) {
        for class in ["thrust", "lunge", "shaken", "fallen"] {
            relm4::RelmWidgetExt::set_class_active(actor, class, class == movement);
        }
    }
}

fn bar(class: &str) -> gtk::ProgressBar {
    let bar = gtk::ProgressBar::builder().css_classes([class]).build();
    bar.set_spoken(&tr!("Health"));
    bar
}
