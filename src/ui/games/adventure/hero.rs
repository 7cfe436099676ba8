//! The player and their weapons, with the buttons that go with a run.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, gtk};

use super::pictures;
use crate::games::adventure::{Arm, Held, Run, Stats, words};
use crate::text;
use crate::ui::actions::{Action, GameAction};
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, Named, Portraits, art, button, paragraph, readable,
};

pub struct Hero {
    portraits: Portraits,
    card: gtk::Box,
    /// Each button, and whether it is for a Delve, for Classic, or with `None`, for both.
    buttons: Vec<(gtk::Button, Option<bool>)>,
}

impl Component for Hero {
    type Init = Portraits;
    type Input = Arc<Run>;
    type Output = ();
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::new(gtk::Orientation::Vertical, 10)
    }

    fn init(
        portraits: Portraits,
        root: gtk::Box,
        _: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let card = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(10)
            .css_classes(["card", "panel"])
            .build();
        let row = gtk::Box::builder().spacing(6).homogeneous(true).build();
        let add = |(label, action, mode): (&str, Action, Option<bool>)| {
            let button = button(label);
            button.set_action_name(Some(&action.name()));
            button.set_focus_on_click(false);
            row.append(&button);
            (button, mode)
        };
        let buttons = [
            ("H_int", Action::Game(GameAction::Hint), Some(true)),
            ("_Undo", Action::Undo, Some(true)),
            ("Re_tire", Action::Game(GameAction::Retire), Some(false)),
            ("Ru_les", Action::Game(GameAction::Rules), None),
            ("_New", Action::Game(GameAction::New), None),
        ];
        let buttons = buttons.map(add).to_vec();
        root.append(&card);
        root.append(&row);
        ComponentParts { model: Self { portraits, card, buttons }, widgets: () }
    }

    fn update(&mut self, run: Arc<Run>, _: ComponentSender<Self>, _: &gtk::Box) {
        for (button, mode) in &self.buttons {
            button.set_visible(mode.is_none_or(|delving| delving == run.rules().delve().is_some()));
        }
        self.card.remove_all();
        self.card.append(&self.player(&run));
        for (arm, held) in run.state().weapons() {
            self.card.append(&weapon(arm, held));
        }
        if run.state().weapons().next().is_none() {
            let unarmed = gtk::Box::new(gtk::Orientation::Horizontal, 10);
            unarmed.append(&art::image("fists", 40));
            unarmed.append(&paragraph("No weapon", &["dim-label"]));
            self.card.append(&unarmed);
        }
    }
}

impl Hero {
    fn player(&self, run: &Run) -> gtk::Box {
        let avatar = Avatar::new(AvatarSize::Small);
        avatar.show_face(Face::of_persona(&run.persona), &self.portraits);
        let about = match run.rules().delve().map(|delve| &delve.laws) {
            None => format!("Score {}", run.state().score()),
            Some(laws) => laws.knack.map_or("No knack".into(), |knack| {
                format!("{}: {}", words::capitalised(knack.name()), knack.effect(&laws.combat))
            }),
        };
        let seed =
            format!("Seed {}{}", run.record.seed(), if run.assisted { " · Assisted" } else { "" });
        let lines = gtk::Box::new(gtk::Orientation::Vertical, 0);
        for (line, classes) in [
            (run.persona.called(), &["heading"][..]),
            (about, &["caption"]),
            (seed, &["caption", "dim-label"]),
        ] {
            lines.append(&narrow(&line, classes));
        }
        let player = gtk::Box::new(gtk::Orientation::Horizontal, 10);
        player.append(&avatar);
        player.append(&lines);
        player
    }
}

/// Wraps within the panel, and does not widen it.
fn narrow(words: &str, classes: &[&str]) -> gtk::Label {
    let label = paragraph(words, classes);
    label.set_max_width_chars(22);
    label.set_hexpand(true);
    label
}

fn weapon(arm: Arm, held: &Held) -> gtk::Box {
    let Stats { damage, durability } = held.stats();
    let stats =
        narrow(&format!("Damage {damage} · Durability {durability}"), &["heading", "numeric"]);
    let spoken = format!(
        "{}: damage {damage}, durability {durability}",
        words::capitalised(&arm.to_string())
    );
    stats.set_spoken(&spoken);
    let column = readable(2, &[]);
    column.set_spoken(&format!("{spoken}. {}", held.summary()));
    column.append(&pictures::weapon(arm, held));
    column.append(&stats);
    column.append(&narrow(&held.summary(), &[]));
    column.append(&narrow(&held.breakdown(), &["caption", "dim-label"]));
    if held.is_long() {
        let read = button(&format!("Read All {} Layers", text::grouped(held.layer_count() as u64)));
        read.set_action_name(Some(&Action::Game(GameAction::Show).name()));
        read.set_focus_on_click(false);
        read.set_margin_top(4);
        column.append(&read);
    }
    column
}
