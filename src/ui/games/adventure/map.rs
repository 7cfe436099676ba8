//! Where the run stands, and in a Delve, the whole of the current floor.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use super::pictures;
use crate::games::adventure::{Door, FloorView, Item, Outcome, Run, Side, State};
use crate::text;
use crate::ui::widgets::{Named, art, column, label, row};
use crate::wording::games::adventure as words;

pub struct Map;

#[relm4::component(pub)]
impl Component for Map {
    type Init = ();
    /// The run, and whether there is room for large pictures.
    type Input = (Arc<Run>, bool);
    type Output = ();
    type CommandOutput = ();

    view! {
        column(6, &[]) -> gtk::Box {
            gtk::Box {
                set_spacing: 4,
                append: place = &label("", &[]) -> gtk::Label {
                    set_hexpand: true,
                    set_ellipsize: gtk::pango::EllipsizeMode::End,
                },
                append: &art::image("heart", 24),
                append: health = &gtk::Label { add_css_class: "title-3" },
            },
            append: floor_holder = &adw::Bin {},
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        (run, roomy): Self::Input,
        _: ComponentSender<Self>,
        _: &gtk::Box,
    ) {
        let (state, size) = (run.state(), if roomy { 36 } else { 22 });
        widgets.place.set_label(&words::place(run.rules(), state));
        widgets.place.set_css_classes(&[if roomy { "title-3" } else { "heading" }]);
        widgets.health.set_label(&state.health.to_string());
        widgets.health.set_spoken(&tr!("Health {health}", health = state.health));
        let floor = run.rules().delve().map(|delve| floor(&delve.view(state.floor), state, size));
        widgets.floor_holder.set_child(floor.as_ref());
        widgets.floor_holder.set_visible(floor.is_some());
    }
}

fn floor(view: &FloorView, state: &State, size: i32) -> gtk::Box {
    let grid = gtk::Grid::builder()
        .column_homogeneous(true)
        .row_homogeneous(true)
        .column_spacing(size / 8)
        .row_spacing(size / 8)
        .hexpand(true)
        .build();
    let lair = view.floor.forks.len();
    for room in 0..=lair {
        for side in Side::BOTH.into_iter().take(if room == lair { 1 } else { 2 }) {
            let fell = state.outcome == Outcome::Lost && room + 1 == state.path.len();
            let is_next = room == state.path.len() && state.offer.is_none() && !state.is_over();
            let (class, fate) = match state.path.get(room) {
                Some(taken) if *taken != side => ("missed", tr!("You passed this by.")),
                Some(_) if fell => ("fell", tr!("You fell here.")),
                Some(_) => ("taken", tr!("You went this way.")),
                None if is_next => ("next", tr!("This is next.")),
                None => ("ahead", String::new()),
            };
            let (door, number) = (view.floor.door(room, side), room + 1);
            let name = match side {
                _ if room == lair => tr!("Lair."),
                Side::Left => tr!("Fork {number}, left.", number),
                Side::Right => tr!("Fork {number}, right.", number),
            };
            let cell = cell(door, view, size, room == lair);
            cell.add_css_class(class);
            cell.set_spoken_tooltip(&text::joined(
                [name, words::door(door, view.rules), fate],
                " ",
            ));
            grid.attach(&cell, room as i32, side as i32, 1, if room == lair { 2 } else { 1 });
        }
    }
    let key = gtk::Box::builder().orientation(gtk::Orientation::Vertical).homogeneous(true).build();
    for (letter, side) in [(tr!("L"), tr!("Left doors")), (tr!("R"), tr!("Right doors"))] {
        let letter = label(&letter, &["caption-heading"]);
        letter.set_spoken_tooltip(&side);
        key.append(&letter);
    }
    let floor = row(size / 8, &[key.upcast_ref(), grid.upcast_ref()]);
    floor.add_css_class("dungeon");
    floor
}

/// The guard above its health, and the loot below.
fn cell(door: &Door, view: &FloorView, size: i32, boss: bool) -> gtk::Box {
    let health = view.rules.opponent(door).map_or("–".into(), |guard| guard.health.to_string());
    let inside = column(0, &[]);
    inside.set_valign(gtk::Align::Center);
    inside.set_vexpand(true);
    inside.append(&art::image(pictures::door(door), if boss { size * 5 / 4 } else { size }));
    inside.append(
        &gtk::Label::builder().label(health).css_classes(["caption-heading", "numeric"]).build(),
    );
    inside.append(&art::image(door.loot.map_or("flag", Item::id), size * 7 / 8));
    let cell = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .vexpand(false)
        .accessible_role(gtk::AccessibleRole::Img)
        .css_classes(["room"])
        .build();
    cell.append(&inside);
    cell
}
