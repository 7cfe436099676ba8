//! Where the run stands, and in a Delve, a whole floor: this one, or any that is asked for.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, Sender, adw, gtk};
use tr::tr;

use super::cards::choice_button;
use super::pictures;
use crate::games::adventure::{Answer, Door, FloorView, Item, Outcome, Risk, Run, Side, State};
use crate::text;
use crate::ui::games::page::{on_click, set_clickable};
use crate::ui::send;
use crate::ui::widgets::{Named, art, children, column, label, paragraph, row};
use crate::wording::games::adventure as words;

#[derive(Default)]
pub struct Map {
    run: Option<Arc<Run>>,
    /// Whether there is room for large pictures.
    roomy: bool,
    /// The heart, for effects to fly to.
    pub health: gtk::Label,
    /// For a door that was clicked: which weapon, or what is there.
    popover: gtk::Popover,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show {
        run: Arc<Run>,
        roomy: bool,
    },
    Look {
        floor: usize,
    },
    Clicked(Side, gtk::Widget),
    /// A room that cannot be entered now was clicked.
    Explain(String, gtk::Widget),
    Chose(Answer),
}

#[relm4::component(pub)]
impl Component for Map {
    type Init = ();
    type Input = Input;
    type Output = Answer;
    type CommandOutput = ();

    view! {
        column(6, &[]) -> gtk::Box {
            gtk::Box {
                set_spacing: 4,
                append: place = &label("", &[]) -> gtk::Label {
                    set_hexpand: true,
                    set_ellipsize: gtk::pango::EllipsizeMode::End,
                },
                append: floors = &gtk::Box { set_css_classes: &["linked", "floors"] },
                append: &art::image("heart", 24),
                append: &model.health,
            },
            append: floor_holder = &adw::Bin {},
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self::default();
        model.health.add_css_class("title-3");
        let widgets = view_output!();
        model.popover.set_parent(&root);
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
            Input::Show { run, roomy } => {
                let floors = run.rules().delve().map_or(0, |delve| delve.floors.len());
                if children(&widgets.floors).count() != floors {
                    widgets.floors.remove_all();
                    (0..floors).for_each(|floor| {
                        widgets.floors.append(&floor_button(floor, sender.input_sender()))
                    });
                }
                self.popover.popdown();
                let floor = run.state().floor;
                (self.run, self.roomy) = (Some(run), roomy);
                self.show(floor, widgets, sender.input_sender());
            }
            Input::Look { floor } => self.show(floor, widgets, sender.input_sender()),
            Input::Clicked(side, door) => self.open(side, &door, root, sender.input_sender()),
            Input::Explain(words, room) => {
                let words = paragraph(&words, &["panel"]);
                words.set_max_width_chars(34);
                self.pop_up(&words, &room, root);
            }
            Input::Chose(answer) => {
                self.popover.popdown();
                sender.output_sender().emit(answer);
            }
        }
    }
}

impl Map {
    fn show(&self, number: usize, widgets: &MapWidgets, input: &Sender<Input>) {
        let Some(run) = &self.run else { return };
        let (state, size) = (run.state(), if self.roomy { 32 } else { 22 });
        let depth =
            run.rules().delve().map(|delve| delve.depth()).filter(|depth| *depth > 0 && self.roomy);
        let place = match number == state.floor {
            true => words::place(run.rules(), state),
            false => tr!("Looking at floor {number}", number = number + 1),
        };
        widgets.place.set_label(&text::joined(
            depth.map(|depth| words::depth(depth).0).into_iter().chain([place]),
            " · ",
        ));
        widgets.place.set_css_classes(&[if self.roomy { "title-3" } else { "heading" }]);
        self.health.set_label(&state.health.to_string());
        self.health.set_spoken(&tr!("Health {health}", health = state.health));
        for (at, button) in children(&widgets.floors).enumerate() {
            relm4::RelmWidgetExt::set_class_active(&button, "suggested-action", at == number);
        }
        let here = Some(state).filter(|state| state.floor == number);
        let floor = run.rules().delve().map(|delve| floor(&delve.view(number), here, size, input));
        widgets.floor_holder.set_child(floor.as_ref());
        widgets.floor_holder.set_visible(floor.is_some());
    }

    /// Goes through a door, or asks with what if there is more than one way to live through it.
    fn open(&self, side: Side, door: &gtk::Widget, root: &gtk::Box, input: &Sender<Input>) {
        let Some(run) = self.run.as_ref().filter(|run| run.state().offer.is_none()) else { return };
        let groups = run.rules().choice_groups(run.state());
        let Some(group) = groups.get(side as usize) else { return };
        let mut safe = group.choices.iter().filter(|choice| choice.risk() != Risk::Fatal);
        if let (Some(only), None) = (safe.next(), safe.next()) {
            return input.emit(Input::Chose(only.answer));
        }
        let (list, first) = (
            column(4, &[]),
            groups[..side as usize].iter().map(|group| group.choices.len()).sum::<usize>(),
        );
        for (number, choice) in (first + 1..).zip(&group.choices) {
            let button = choice_button(choice, None, number, &words::title(group.subject));
            button.set_width_request(280);
            button.connect_clicked(send(input, Input::Chose(choice.answer)));
            list.append(&button);
        }
        self.pop_up(&list, door, root);
    }

    fn pop_up(&self, contents: &impl IsA<gtk::Widget>, door: &gtk::Widget, root: &gtk::Box) {
        let at = door.compute_bounds(root).map(|at| {
            gtk::gdk::Rectangle::new(
                at.x() as i32,
                at.y() as i32,
                at.width() as i32,
                at.height() as i32,
            )
        });
        self.popover.set_pointing_to(at.as_ref());
        self.popover.set_child(Some(contents));
        self.popover.popup();
    }
}

fn floor_button(floor: usize, input: &Sender<Input>) -> gtk::Button {
    let button = gtk::Button::builder()
        .child(&gtk::Label::new(Some(&(floor + 1).to_string())))
        .focus_on_click(false)
        .build();
    button.set_spoken_tooltip(&tr!("Look at Floor {number}", number = floor + 1));
    button.connect_clicked(send(input, Input::Look { floor }));
    button
}

/// `state` is the player's, if they are on this floor.
fn floor(view: &FloorView, state: Option<&State>, size: i32, input: &Sender<Input>) -> gtk::Box {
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
            let fell = state.is_some_and(|state| {
                state.outcome == Outcome::Lost && room + 1 == state.path.len()
            });
            let is_next = state.is_some_and(|state| {
                room == state.path.len() && state.offer.is_none() && !state.is_over()
            });
            let (class, fate) = match state.and_then(|state| state.path.get(room)) {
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
            let lines = [name, words::door(door, view.rules)].into_iter();
            let lines: Vec<_> =
                lines.chain(words::door_rules(door, view.rules)).chain([fate]).collect();
            let about = text::joined(&lines, "\n");
            cell.set_spoken(&text::joined(&lines, " "));
            cell.set_tooltip_text(Some(&about));
            set_clickable(&cell, is_next);
            let input = input.clone();
            on_click(&cell, move |cell| {
                input.emit(if is_next {
                    Input::Clicked(side, cell.clone())
                } else {
                    Input::Explain(about.clone(), cell.clone())
                })
            });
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
    if let (None, Some(relic @ Item::Relic(_))) = (door.guard, door.loot) {
        inside.append(&art::image(relic.id(), size * 5 / 4));
    } else {
        inside.append(&art::image(pictures::door(door), if boss { size * 5 / 4 } else { size }));
        inside.append(
            &gtk::Label::builder()
                .label(health)
                .css_classes(["caption-heading", "numeric"])
                .build(),
        );
        inside.append(&art::image(door.loot.map_or("flag", Item::id), size * 7 / 8));
    }
    let cell = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .vexpand(false)
        .accessible_role(gtk::AccessibleRole::Img)
        .css_classes(["room"])
        .build();
    cell.append(&inside);
    cell
}
