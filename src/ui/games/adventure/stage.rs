//! What the player faces: an offer or two doors, with a button for each answer, or the run's end.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, Sender, gtk};

use super::pictures;
use crate::games::adventure::{Answer, Choice, Outcome, Prospect, Risk, Run, Subject, words};
use crate::ui::actions::{Action, GameAction};
use crate::ui::send;
use crate::ui::widgets::{
    Named, art, button, centred, describe, holds_focus, label, paragraph, readable,
};

pub struct Stage {
    roomy: bool,
    has_map: bool,
    buttons: Vec<(Answer, gtk::Button)>,
    /// Where the focus goes: never on a choice that could end the run, if there is another.
    safest: Option<gtk::Widget>,
    ending: Option<gtk::Box>,
}

#[derive(Debug)]
pub enum Input {
    Show {
        run: Arc<Run>,
        roomy: bool,
    },
    Focus,
    /// The number of a button was typed.
    Press(usize),
    /// The planner's choice, and that in words.
    Suggest(Answer, String),
    /// Where the run was lost, in words, and how many moves had been made by then.
    LastChance(String, usize),
}

#[derive(Clone, Debug)]
pub enum Output {
    Answer(Answer),
    NoSuchChoice,
    AskLastChance,
    Rewind(usize),
}

impl Component for Stage {
    type Init = ();
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::builder().spacing(10).vexpand(true).build()
    }

    fn init((): (), _: gtk::Box, _: ComponentSender<Self>) -> ComponentParts<Self> {
        ComponentParts {
            model: Self {
                roomy: true,
                has_map: false,
                buttons: Vec::new(),
                safest: None,
                ending: None,
            },
            widgets: (),
        }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &gtk::Box) {
        let output = sender.output_sender();
        match message {
            Input::Show { run, roomy } => {
                (self.roomy, self.has_map) = (roomy, run.rules().delve().is_some());
                self.show(&run, root, output);
            }
            Input::Focus => self.focus(),
            Input::Press(number) => {
                let pressed = number.checked_sub(1).and_then(|at| self.buttons.get(at));
                output.emit(
                    pressed.map_or(Output::NoSuchChoice, |(answer, _)| Output::Answer(*answer)),
                );
            }
            Input::Suggest(answer, advice) => {
                let suggested = self.buttons.iter().filter(|(own, _)| *own == answer);
                suggested.for_each(|(_, button)| suggest(button, &advice));
            }
            Input::LastChance(told, moves) => self.show_last_chance(&told, moves, output),
        }
    }
}

impl Stage {
    fn focus(&self) {
        self.safest.as_ref().map(WidgetExt::grab_focus);
    }

    fn show(&mut self, run: &Run, root: &gtk::Box, output: &Sender<Output>) {
        let had_focus = holds_focus(root);
        root.remove_all();
        self.buttons.clear();
        let prospects = run.rules().prospects(run.state());
        root.set_homogeneous(self.roomy);
        root.set_orientation(if self.roomy {
            gtk::Orientation::Horizontal
        } else {
            gtk::Orientation::Vertical
        });
        // The focused button's description is how a screen reader hears what has just happened.
        let news = run
            .record
            .history()
            .last()
            .map(|played| words::events(&played.events))
            .unwrap_or_default();
        for prospect in &prospects {
            root.append(&self.card(prospect, prospects.len() == 1, &news, output));
        }
        let risks =
            prospects.iter().flat_map(|prospect| &prospect.choices).map(|choice| choice.risk);
        self.safest = risks
            .zip(&self.buttons)
            .min_by_key(|(risk, _)| *risk)
            .map(|(_, (_, button))| button.clone().upcast());
        self.ending = run.state().is_over().then(|| self.ending(run, root, output));
        if had_focus {
            self.focus();
        }
    }

    fn card(
        &mut self,
        prospect: &Prospect,
        alone: bool,
        news: &str,
        output: &Sender<Output>,
    ) -> gtk::Box {
        let size = match (self.roomy, alone) {
            (false, _) => 48,
            (true, false) => 72,
            (true, true) => {
                if self.has_map {
                    104
                } else {
                    176
                }
            }
        };
        let (picture, loot, tint) = match prospect.subject {
            Subject::Item(item) => (
                item.name().to_owned(),
                None,
                if item.is_enhancement() { "tint-chance" } else { "tint-mail" },
            ),
            Subject::Door(door) => (
                pictures::door(&door),
                door.loot,
                if door.guard.is_some() { "tint-expense" } else { "tint-income" },
            ),
        };
        let card = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(6)
            .css_classes(["card", "panel", "prospect", tint])
            .build();
        let about = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .valign(gtk::Align::Center)
            .hexpand(true)
            .vexpand(self.roomy)
            .build();
        let loot = loot.map(|loot| art::image(loot.name(), size * 2 / 3));
        if self.roomy {
            let pictures = gtk::Box::builder().spacing(16).halign(gtk::Align::Center).build();
            pictures.append(&art::image(&picture, size));
            loot.iter().for_each(|loot| pictures.append(loot));
            about.set_spacing(2);
            about.append(&pictures);
            about.append(&centred(&prospect.title, if alone { "title-1" } else { "title-3" }));
            about.append(&centred(&prospect.detail, "body"));
            card.append(&about);
        } else {
            let row = gtk::Box::new(gtk::Orientation::Horizontal, 10);
            about.append(&label(&prospect.title, &["title-4"]));
            about.append(&paragraph(&prospect.detail, &[]));
            row.append(&art::image(&picture, size));
            row.append(&about);
            loot.iter().for_each(|loot| row.append(loot));
            card.append(&row);
        }
        for choice in &prospect.choices {
            let button = choice_button(choice, self.buttons.len() + 1, &prospect.title);
            describe(&button, &format!("{news} {}", prospect.detail));
            button.connect_clicked(send(output, Output::Answer(choice.answer)));
            card.append(&button);
            self.buttons.push((choice.answer, button));
        }
        card
    }

    /// Builds the end of the run, and gives the place where hindsight goes.
    fn ending(&mut self, run: &Run, root: &gtk::Box, output: &Sender<Output>) -> gtk::Box {
        let (won, delving) = (run.state().outcome == Outcome::Won, run.rules().delve().is_some());
        let title = match (won, delving) {
            (true, true) => "Victory!",
            (true, false) => "Retired",
            (false, _) => "The Run Is Over",
        };
        let result = format!("{}.", run.result());
        relm4::view! {
            card = readable(0, &["card", "panel", "prospect", if won { "tint-gold" } else { "tint-calm" }]) -> gtk::Box {

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 8,
                    set_vexpand: true,
                    set_valign: gtk::Align::Center,

                    append: &art::image(if won { "trophy" } else { "grave" }, 72),
                    append: &centred(title, "title-1"),
                    append: &centred(&result, "body"),
                    append: hindsight = &gtk::Box { set_orientation: gtk::Orientation::Vertical, set_spacing: 8 },
                    append = &pill("Play _Again") -> gtk::Button {
                        set_action_name: Some(&Action::Game(GameAction::New).name()),
                        add_css_class: "suggested-action",
                    },
                },
            }
        }
        if delving && !won {
            let ask = pill("_Where Did It Go Wrong?");
            ask.connect_clicked(send(output, Output::AskLastChance));
            hindsight.append(&ask);
        }
        // Not a button: whoever is pressing Enter to play would press that too, unread.
        card.set_spoken(&format!("{title} {result}"));
        self.safest = Some(card.clone().upcast());
        root.append(&card);
        hindsight
    }

    fn show_last_chance(&mut self, told: &str, moves: usize, output: &Sender<Output>) {
        if let Some(hindsight) = &self.ending {
            let back = pill("Go _Back There");
            describe(&back, told);
            back.connect_clicked(send(output, Output::Rewind(moves)));
            hindsight.remove_all();
            hindsight.append(&centred(told, "heading"));
            hindsight.append(&back);
            self.safest = Some(back.upcast());
            self.focus();
        }
    }
}

fn pill(label: &str) -> gtk::Button {
    let pill = button(label);
    pill.add_css_class("pill");
    pill.set_halign(gtk::Align::Center);
    pill
}

/// The advice is written on the button, where it hides nothing and goes when a move is made.
fn suggest(choice: &gtk::Button, advice: &str) {
    let words = choice.child().and_then(|row| row.last_child()).and_downcast::<gtk::Box>();
    if let Some(words) = words.filter(|_| !choice.has_css_class("suggested-action")) {
        words.append(&paragraph(advice, &["caption-heading"]));
    }
    choice.add_css_class("suggested-action");
    describe(choice, advice);
    choice.grab_focus();
}

fn choice_button(choice: &Choice, number: usize, about: &str) -> gtk::Button {
    relm4::view! {
        button = gtk::Button {
            add_css_class: "choice",
            set_spoken: format!("{number}. {about}: {}. {}", choice.label, choice.preview).trim_end(),

            gtk::Box {
                set_spacing: 10,
                gtk::Label { set_label: &number.to_string(), set_valign: gtk::Align::Center, add_css_class: "key-cap" },
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_valign: gtk::Align::Center,
                    set_hexpand: true,
                    append: &paragraph(&choice.label, &[]),
                    append = &paragraph(&choice.preview, &["caption", if choice.risk == Risk::None { "numeric" } else { "error" }]) -> gtk::Label {
                        set_visible: !choice.preview.is_empty(),
                    },
                },
            },
        }
    }
    button
}
