//! What the player faces: an offer or two doors, with a button for each answer, or the run's end.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, Sender, gtk};
use tr::tr;

use super::pictures;
use crate::games::adventure::{Answer, Choice, ChoiceGroup, Item, Outcome, Risk, Run, Subject};
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::columns::side_by_side_if;
use crate::ui::send;
use crate::ui::widgets::{
    Named, art, button, centred, column, describe, holds_focus, label, paragraph, readable, row,
};
use crate::wording::games::adventure as words;

#[derive(Default)]
pub struct ChoicePanel {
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

#[relm4::component(pub)]
impl Component for ChoicePanel {
    type Init = ();
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box { set_spacing: 10, set_vexpand: true }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &gtk::Box) {
        let output = sender.output_sender();
        match message {
            Input::Show { run, roomy } => self.show(&run, roomy, root, output),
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
            Input::LastChance(words, moves) => self.show_last_chance(&words, moves, output),
        }
    }
}

impl ChoicePanel {
    fn focus(&self) {
        self.safest.as_ref().map(WidgetExt::grab_focus);
    }

    fn show(&mut self, run: &Run, roomy: bool, root: &gtk::Box, output: &Sender<Output>) {
        let had_focus = holds_focus(root);
        root.remove_all();
        root.set_homogeneous(roomy);
        root.set_orientation(side_by_side_if(roomy));
        self.buttons.clear();
        let (rules, state) = (run.rules(), run.state());
        // The focused button's description is how a screen reader hears what has just happened.
        let last_move = run.record.history().last();
        let news = last_move.map(|played| words::events(&played.events)).unwrap_or_default();
        let choice_groups = rules.choice_groups(state);
        for ChoiceGroup { subject, choices } in &choice_groups {
            let (title, detail) = (words::title(*subject), words::detail(*subject, rules, state));
            let card = card(*subject, &title, &detail, roomy, rules.delve().is_some());
            for choice in choices {
                let button = choice_button(choice, state.offer, self.buttons.len() + 1, &title);
                describe(&button, &format!("{news} {detail}"));
                button.connect_clicked(send(output, Output::Answer(choice.answer)));
                card.append(&button);
                self.buttons.push((choice.answer, button));
            }
            root.append(&card);
        }
        let risks = choice_groups.iter().flat_map(|group| &group.choices).map(Choice::risk);
        let safest = risks.zip(&self.buttons).min_by_key(|(risk, _)| *risk);
        self.safest = safest.map(|(_, (_, button))| button.clone().upcast());
        self.ending = run.state().is_over().then(|| self.ending(run, root, output));
        if had_focus {
            self.focus();
        }
    }

    /// Builds the end of the run, and gives the box for where it was lost.
    fn ending(&mut self, run: &Run, root: &gtk::Box, output: &Sender<Output>) -> gtk::Box {
        let (won, delving) = (run.state().outcome == Outcome::Won, run.rules().delve().is_some());
        let title = match (won, delving) {
            (true, true) => tr!("Victory!"),
            (true, false) => tr!("Retired"),
            (false, _) => tr!("The Run Is Over"),
        };
        let result = format!("{}.", words::result(run));
        relm4::view! {
            card = readable(0, &["card", "panel", "prospect", if won { "tint-gold" } else { "tint-calm" }]) -> gtk::Box {

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 8,
                    set_vexpand: true,
                    set_valign: gtk::Align::Center,

                    append: &art::image(if won { "trophy" } else { "grave" }, 72),
                    append: &centred(&title, "title-1"),
                    append: &centred(&result, "body"),
                    append: last_chance = &gtk::Box { set_orientation: gtk::Orientation::Vertical, set_spacing: 8 },
                    append = &pill(&tr!("Play _Again")) -> gtk::Button {
                        set_action_name: Some(&Action::Game(GameAction::New).name()),
                        add_css_class: "suggested-action",
                    },
                },
            }
        }
        if delving && !won {
            let ask = pill(&tr!("_Where Did It Go Wrong?"));
            ask.connect_clicked(send(output, Output::AskLastChance));
            last_chance.append(&ask);
        }
        // The focus goes to the card. On a button, whoever is pressing Enter to play would press it.
        card.set_spoken(&format!("{title} {result}"));
        self.safest = Some(card.clone().upcast());
        root.append(&card);
        last_chance
    }

    fn show_last_chance(&mut self, words: &str, moves: usize, output: &Sender<Output>) {
        if let Some(last_chance) = &self.ending {
            let back = pill(&tr!("Go _Back There"));
            describe(&back, words);
            back.connect_clicked(send(output, Output::Rewind(moves)));
            last_chance.remove_all();
            last_chance.append(&centred(words, "heading"));
            last_chance.append(&back);
            self.safest = Some(back.upcast());
            self.focus();
        }
    }
}

/// An item or a door, before its buttons are added.
fn card(subject: Subject, title: &str, detail: &str, roomy: bool, has_map: bool) -> gtk::Box {
    let is_alone = !matches!(subject, Subject::Door(..));
    let size = match (roomy, is_alone, has_map) {
        (false, ..) => 48,
        (true, false, _) => 72,
        (true, true, true) => 104,
        (true, true, false) => 176,
    };
    let (picture, loot, tint) = match subject {
        Subject::Item(item) if item.is_enhancement() => (item.id(), None, "tint-chance"),
        Subject::Item(item) => (item.id(), None, "tint-mail"),
        Subject::Door(_, door) | Subject::Lair(door) => {
            let tint = if door.guard.is_some() { "tint-expense" } else { "tint-income" };
            (pictures::door(&door), door.loot, tint)
        }
    };
    let (card, about) = (column(6, &["card", "panel", "prospect", tint]), column(0, &[]));
    about.set_valign(gtk::Align::Center);
    about.set_hexpand(true);
    about.set_vexpand(roomy);
    let pictures = row(if roomy { 16 } else { 10 }, &[art::image(picture, size).upcast_ref()]);
    if roomy {
        pictures.set_halign(gtk::Align::Center);
        about.set_spacing(2);
        about.append(&pictures);
        about.append(&centred(title, if is_alone { "title-1" } else { "title-3" }));
        about.append(&centred(detail, "body"));
        card.append(&about);
    } else {
        about.append(&label(title, &["title-4"]));
        about.append(&paragraph(detail, &[]));
        pictures.append(&about);
        card.append(&pictures);
    }
    loot.inspect(|loot| pictures.append(&art::image(loot.id(), size * 2 / 3)));
    card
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

fn choice_button(choice: &Choice, offer: Option<Item>, number: usize, about: &str) -> gtk::Button {
    let (name, preview) = (words::choice_name(choice.answer, offer), choice.preview.to_string());
    relm4::view! {
        button = gtk::Button {
            add_css_class: "choice",
            set_spoken: format!("{number}. {about}: {name}. {preview}").trim_end(),

            gtk::Box {
                set_spacing: 10,
                gtk::Label { set_label: &number.to_string(), set_valign: gtk::Align::Center, add_css_class: "key-cap" },
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_valign: gtk::Align::Center,
                    set_hexpand: true,
                    append: &paragraph(&name, &[]),
                    append = &paragraph(&preview, &["caption", if choice.risk() == Risk::None { "numeric" } else { "error" }]) -> gtk::Label {
                        set_visible: !preview.is_empty(),
                    },
                },
            },
        }
    }
    button
}
