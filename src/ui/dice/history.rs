//! The latest rolls, newest first.

use std::collections::VecDeque;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, pango};
use relm4::{Component, ComponentParts, ComponentSender};

use crate::dice::Roll;
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, art, button, centred, label, roll_view, spoken_dice};

pub const MOST_ROLLS: usize = 50;

#[derive(Clone, Debug)]
pub struct Rolled {
    pub label: String,
    pub roll: Roll,
}

pub struct History {
    /// One for each row.
    expressions: VecDeque<String>,
    list: gtk::ListBox,
    scroller: gtk::ScrolledWindow,
    empty: gtk::Box,
    clear: gtk::Button,
}

#[derive(Clone, Debug)]
pub enum Input {
    Add(Rolled),
    Activated(usize),
    Clear,
}

#[derive(Debug)]
pub enum Output {
    Reuse(String),
    Cleared,
}

impl Component for History {
    type Init = Vec<Rolled>;
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::builder().orientation(gtk::Orientation::Vertical).vexpand(true).build()
    }

    fn init(
        rolls: Vec<Rolled>,
        root: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender().clone();
        relm4::view! {
            heading = gtk::Box {
                add_css_class: "rolls-heading",
                append = &label("Rolls", &["heading"]) { set_hexpand: true },
                append: clear = &button("_Clear") {
                    add_css_class: "flat",
                    connect_clicked: send(&input, Input::Clear),
                },
            },
            empty = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 8,
                set_vexpand: true,
                set_valign: gtk::Align::Center,
                set_margin_bottom: 18,
                append: &art::image("die-5", 56),
                append: &centred("What you roll lands here.", "dim-label"),
            },
            list = gtk::ListBox {
                add_css_class: "rolls",
                set_selection_mode: gtk::SelectionMode::None,
                set_spoken: "Rolls, newest first",
            },
        }
        list.connect_row_activated(move |_, row| {
            input.emit(Input::Activated(row.index() as usize))
        });
        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .min_content_height(130)
            .vexpand(true)
            .child(&gtk::Viewport::builder().scroll_to_focus(true).child(&list).build())
            .build();
        root.append(&heading);
        root.append(&empty);
        root.append(&scroller);
        let mut model = Self { expressions: VecDeque::new(), list, scroller, empty, clear };
        rolls.into_iter().for_each(|rolled| model.add(rolled));
        model.keep(MOST_ROLLS);
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, _: &gtk::Box) {
        match message {
            Input::Add(rolled) => {
                self.add(rolled);
                self.keep(MOST_ROLLS);
            }
            Input::Activated(row) => {
                if let Some(expression) = self.expressions.get(row) {
                    sender.output_sender().emit(Output::Reuse(expression.clone()));
                }
            }
            Input::Clear => {
                self.keep(0);
                sender.output_sender().emit(Output::Cleared);
            }
        }
    }
}

impl History {
    fn add(&mut self, rolled: Rolled) {
        self.list.prepend(&row(&rolled));
        self.expressions.push_front(rolled.roll.expression);
        self.scroller.vadjustment().set_value(0.0);
    }

    fn keep(&mut self, most: usize) {
        self.expressions.truncate(most);
        while let Some(row) = self.list.row_at_index(most as i32) {
            self.list.remove(&row);
        }
        let any = !self.expressions.is_empty();
        self.empty.set_visible(!any);
        self.scroller.set_visible(any);
        self.clear.set_sensitive(any);
    }
}

fn row(Rolled { label: name, roll }: &Rolled) -> gtk::ListBoxRow {
    let name = text::name(name, text::NAME_LIMIT);
    let title = match name.is_empty() {
        true => roll.expression.clone(),
        false => format!("{name}: {}", roll.expression),
    };
    let total = roll.total.to_string().replace('-', "−");
    relm4::view! {
        row = gtk::ListBoxRow {
            add_css_class: "card",
            set_spoken: &format!("{title} = {} ({})", roll.total, spoken_dice(roll)),

            gtk::Box {
                set_spacing: 12,

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 2,
                    set_hexpand: true,
                    set_valign: gtk::Align::Center,
                    append = &label(&title, &["rolled"]) {
                        set_ellipsize: pango::EllipsizeMode::Middle,
                    },
                    append: &roll_view(roll),
                },
                append = &label(&total, if total.len() > 6 { &["heading"] } else { &["roll-total"] }) {
                    set_valign: gtk::Align::Start,
                },
            },
        }
    }
    row
}
