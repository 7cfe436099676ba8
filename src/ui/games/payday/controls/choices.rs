//! The buttons for a decision, each with its chance of winning once a hint has been asked for.

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, gtk};
use tr::tr;

use crate::text;
use crate::ui::games::payday::messages::{Frame, Request};
use crate::ui::send;
use crate::ui::widgets::{Named, column, label, paragraph};
use crate::wording::games::payday as words;

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub name: String,
    effect: String,
}

impl Choice {
    pub fn all(frame: &Frame) -> Vec<Self> {
        let (rules, state) = (frame.scene.table.record.rules(), &frame.scene.state);
        let word = |choice| Self {
            name: words::choice_name(rules, state, choice),
            effect: words::choice_effect(rules, state, choice),
        };
        frame.options().into_iter().map(word).collect()
    }
}

pub fn to_win(chance: f64) -> String {
    tr!("{chance} to win", chance = format!("{:.0}%", chance * 100.0))
}

pub struct Choices {
    /// Each choice, its button, and the label for its chance of winning.
    rows: Vec<(Choice, gtk::Button, gtk::Label)>,
}

#[derive(Debug)]
pub enum Input {
    Offer(Vec<Choice>),
    /// The chance of winning after each choice, or none.
    Hint(Vec<f64>),
    Focus,
}

#[relm4::component(pub)]
impl Component for Choices {
    type Init = ();
    type Input = Input;
    type Output = Request;
    type CommandOutput = ();

    view! {
        gtk::Grid {
            set_row_spacing: 4,
            set_column_spacing: 4,
            set_column_homogeneous: true,
            #[watch]
            set_visible: !model.rows.is_empty(),
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self { rows: Vec::new() };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, list: &gtk::Grid) {
        match message {
            Input::Offer(choices) => {
                list.remove_all();
                self.rows = (1..).zip(choices).map(|(key, choice)| row(key, choice)).collect();
                // Many amounts would push all else out of view.
                let across = if self.rows.len() > 4 { 2 } else { 1 };
                for (key, (_, button, _)) in (1..).zip(&self.rows) {
                    button.connect_clicked(send(sender.output_sender(), Request::Digit(key)));
                    let at = i32::from(key) - 1;
                    list.attach(button, at % across, at / across, 1, 1);
                }
            }
            Input::Hint(chances) => {
                for (at, (choice, button, figure)) in self.rows.iter().enumerate() {
                    let chance = chances.get(at);
                    let is_best = chances.iter().all(|other| Some(other) <= chance);
                    let classes: &[&str] =
                        if is_best { &["title-4", "numeric", "accent"] } else { &["numeric"] };
                    figure.set_css_classes(classes);
                    figure.set_label(
                        &chance.map_or(String::new(), |it| format!("{:.0}%", it * 100.0)),
                    );
                    figure.set_visible(chance.is_some());
                    let to_win = chance.copied().map(to_win).unwrap_or_default();
                    button.set_spoken(&text::joined([&choice.name, &choice.effect, &to_win], ". "));
                }
            }
            Input::Focus => _ = list.child_focus(gtk::DirectionType::TabForward),
        }
    }
}

fn row(key: u8, choice: Choice) -> (Choice, gtk::Button, gtk::Label) {
    relm4::view! {
        button = gtk::Button {
            set_focus_on_click: false,
            add_css_class: "decision",

            gtk::Box {
                set_spacing: 6,
                append = &label(&key.to_string(), &["key-cap"]) -> gtk::Label { set_valign: gtk::Align::Center },
                append = &column(0, &[]) -> gtk::Box {
                    set_hexpand: true,
                    set_valign: gtk::Align::Center,
                    append: &paragraph(&choice.name, &["heading"]),
                    append?: (!choice.effect.is_empty()).then(|| paragraph(&choice.effect, &["caption"])).as_ref(),
                },
                append: figure = &label("", &[]) -> gtk::Label {},
            },
        }
    }
    (choice, button, figure)
}
