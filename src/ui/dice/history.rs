//! The latest rolls, newest first.

use std::collections::VecDeque;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, pango};
use relm4::{Component, ComponentParts, ComponentSender};
use tr::tr;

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

#[relm4::component(pub)]
impl Component for History {
    type Init = Vec<Rolled>;
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_vexpand: true,

            gtk::Box {
                add_css_class: "rolls-heading",

                append = &label(&tr!("Rolls"), &["heading"]) -> gtk::Label { set_hexpand: true },
                append = &button(&tr!("_Clear")) -> gtk::Button {
                    add_css_class: "flat",
                    #[watch]
                    set_sensitive: !model.expressions.is_empty(),
                    connect_clicked: send(input, Input::Clear),
                },
            },
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 8,
                set_vexpand: true,
                set_valign: gtk::Align::Center,
                set_margin_bottom: 18,
                #[watch]
                set_visible: model.expressions.is_empty(),

                append: &art::image("die-5", 56),
                append: &centred(&tr!("What you roll lands here."), "dim-label"),
            },
            #[name = "scroller"]
            gtk::ScrolledWindow {
                set_hscrollbar_policy: gtk::PolicyType::Never,
                set_min_content_height: 130,
                set_vexpand: true,
                #[watch]
                set_visible: !model.expressions.is_empty(),

                gtk::Viewport {
                    set_scroll_to_focus: true,

                    #[name = "list"]
                    #[wrap(Some)]
                    set_child = &gtk::ListBox {
                        add_css_class: "rolls",
                        set_selection_mode: gtk::SelectionMode::None,
                        set_spoken: &tr!("Rolls, newest first"),
                        connect_row_activated[input] => move |_, row| input.emit(Input::Activated(row.index() as usize)),
                    },
                },
            },
        }
    }

    fn init(
        rolls: Vec<Rolled>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let expressions = rolls.iter().rev().map(|rolled| rolled.roll.expression.clone());
        let model = Self { expressions: expressions.collect() };
        let widgets = view_output!();
        rolls.iter().for_each(|rolled| widgets.list.prepend(&row(rolled)));
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        match message {
            Input::Add(rolled) => {
                widgets.list.prepend(&row(&rolled));
                widgets.scroller.vadjustment().set_value(0.0);
                self.expressions.push_front(rolled.roll.expression);
                self.expressions.truncate(MOST_ROLLS);
            }
            Input::Activated(row) => {
                if let Some(expression) = self.expressions.get(row) {
                    sender.output_sender().emit(Output::Reuse(expression.clone()));
                }
            }
            Input::Clear => {
                self.expressions.clear();
                sender.output_sender().emit(Output::Cleared);
            }
        }
        while let Some(row) = widgets.list.row_at_index(self.expressions.len() as i32) {
            widgets.list.remove(&row);
        }
        self.update_view(widgets, sender);
    }
}

fn row(Rolled { label: name, roll }: &Rolled) -> gtk::ListBoxRow {
    let name = text::name(name, text::NAME_LIMIT);
    let title = match name.is_empty() {
        true => roll.expression.clone(),
        false => format!("{name}: {}", roll.expression),
    };
    let total = text::integer(roll.total, false);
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
