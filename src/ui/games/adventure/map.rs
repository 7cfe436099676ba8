//! Where the run stands, and in a Delve, the whole of the current floor.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, gtk};

use super::pictures;
use crate::games::adventure::{Door, Outcome, Run, Side, Sight, State, words};
use crate::ui::widgets::{Named, art, label, row};

pub struct Map;

impl Component for Map {
    type Init = ();
    /// The run, and whether there is room for large pictures.
    type Input = (Arc<Run>, bool);
    type Output = ();
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::new(gtk::Orientation::Vertical, 6)
    }

    fn init((): (), _: gtk::Box, _: ComponentSender<Self>) -> ComponentParts<Self> {
        ComponentParts { model: Self, widgets: () }
    }

    fn update(&mut self, (run, roomy): Self::Input, _: ComponentSender<Self>, root: &gtk::Box) {
        let state = run.state();
        relm4::view! {
            heading = gtk::Box {
                set_spacing: 4,
                append = &label(&words::place(run.rules(), state), &[if roomy { "title-3" } else { "heading" }]) -> gtk::Label {
                    set_hexpand: true,
                    set_ellipsize: gtk::pango::EllipsizeMode::End,
                },
                append: &art::image("heart", 24),
                gtk::Label {
                    set_label: &state.health.to_string(),
                    set_spoken: &format!("Health {}", state.health),
                    add_css_class: "title-3",
                },
            }
        }
        root.remove_all();
        root.append(&heading);
        if let Some(delve) = run.rules().delve() {
            root.append(&floor(&delve.sight(state.floor), state, if roomy { 36 } else { 22 }));
        }
    }
}

fn floor(sight: &Sight, state: &State, size: i32) -> gtk::Box {
    let grid = gtk::Grid::builder()
        .column_homogeneous(true)
        .row_homogeneous(true)
        .column_spacing(size / 8)
        .row_spacing(size / 8)
        .hexpand(true)
        .build();
    let lair = sight.floor.forks.len();
    for room in 0..=lair {
        for side in Side::BOTH.into_iter().take(if room == lair { 1 } else { 2 }) {
            let (class, fate) = match state.path.get(room) {
                Some(taken)
                    if *taken == side
                        && state.outcome == Outcome::Lost
                        && room + 1 == state.path.len() =>
                {
                    ("fell", " You fell here.")
                }
                Some(taken) if *taken == side => ("taken", " You went this way."),
                Some(_) => ("missed", " You passed this by."),
                None if room == state.path.len() && state.offer.is_none() && !state.is_over() => {
                    ("next", " This is next.")
                }
                None => ("ahead", ""),
            };
            let door = sight.floor.door(room, side);
            let name =
                if room == lair { "Lair".into() } else { format!("Fork {}, {side}", room + 1) };
            let cell = cell(door, sight, size, room == lair);
            cell.add_css_class(class);
            cell.set_spoken_tooltip(&format!("{name}. {}{fate}", words::door(door, sight.laws)));
            grid.attach(&cell, room as i32, side as i32, 1, if room == lair { 2 } else { 1 });
        }
    }
    let key = gtk::Box::builder().orientation(gtk::Orientation::Vertical).homogeneous(true).build();
    for (letter, side) in [("L", "Left doors"), ("R", "Right doors")] {
        let letter = label(letter, &["caption-heading"]);
        letter.set_spoken_tooltip(side);
        key.append(&letter);
    }
    let floor = row(size / 8, &[key.upcast_ref(), grid.upcast_ref()]);
    floor.add_css_class("dungeon");
    floor
}

/// The guard above its health, and the loot below.
fn cell(door: &Door, sight: &Sight, size: i32, boss: bool) -> gtk::Box {
    let health = sight.laws.opponent(door).map_or("–".into(), |guard| guard.health.to_string());
    let inside = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .valign(gtk::Align::Center)
        .vexpand(true)
        .build();
    inside.append(&art::image(&pictures::door(door), if boss { size * 5 / 4 } else { size }));
    inside.append(
        &gtk::Label::builder().label(health).css_classes(["caption-heading", "numeric"]).build(),
    );
    inside.append(&art::image(door.loot.map_or("flag", |loot| loot.name()), size * 7 / 8));
    let cell = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .vexpand(false)
        .accessible_role(gtk::AccessibleRole::Img)
        .css_classes(["room"])
        .build();
    cell.append(&inside);
    cell
}
