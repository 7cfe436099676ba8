//! What the player faces: an offer or two doors, with a button for each answer, or the run's end.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, Sender, gtk};
use tr::tr;

use super::cards::{card, choice_button, pill, suggest};
use super::pictures;
use crate::games::adventure::{Answer, Choice, ChoiceGroup, DEEPEST, Event, Outcome, Run};
use crate::games::records::Achievement;
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::columns::side_by_side_if;
use crate::ui::send;
use crate::ui::widgets::{Named, art, centred, describe, holds_focus, medal, readable, row};
use crate::wording::games::{adventure as words, records::how_to_earn};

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
    /// A hint's choice, and the hint in words.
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
    /// Copy a daily's result.
    Copy(String),
    GoDeeper(u8),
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
            let more = words::more_detail(*subject, rules);
            let card = card(*subject, [&title, &detail], &more, roomy, rules.delve().is_some());
            for choice in choices {
                let button = choice_button(choice, subject.item(), self.buttons.len() + 1, &title);
                describe(&button, &format!("{news} {detail} {}", more.join(" ")));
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
            (false, _) if run.is_poisoned() => tr!("Poisoned"),
            (false, _) => tr!("The Run Is Over"),
        };
        let events = run.record.history().last().into_iter().flat_map(|played| &played.events);
        let last_foe =
            events.filter(|event| matches!(event, Event::Fought(_))).map(pictures::event).next();
        let result = format!("{}.", words::result(run));
        relm4::view! {
            card = readable(0, &["card", "panel", "prospect", if won { "tint-gold" } else { "tint-calm" }]) -> gtk::Box {

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 8,
                    set_vexpand: true,
                    set_valign: gtk::Align::Center,

                    append = &row(12, &[]) -> gtk::Box {
                        set_halign: gtk::Align::Center,
                        append: &art::image(if won { "trophy" } else if run.is_poisoned() { "poison" } else { "grave" }, 64),
                        append?: last_foe.map(|foe| art::image(foe, 64)).as_ref(),
                    },
                    append: &centred(&title, "title-1"),
                    append: &centred(&format!("{}.", words::headline(run)), "body"),
                    append = &centred(&tr!("A run with a hint or an undo sets no best, and earns no achievement."), "caption") -> gtk::Label {
                        set_visible: won && run.assisted,
                    },
                    append: last_chance = &gtk::Box { set_orientation: gtk::Orientation::Vertical, set_spacing: 8 },
                    append: medals = &row(8, &[]) -> gtk::Box { set_halign: gtk::Align::Center },
                    append: next = &gtk::Box {
                        set_spacing: 8,
                        set_halign: gtk::Align::Center,
                        set_orientation: root.orientation(),

                        append = &pill(&tr!("Play _Again")) -> gtk::Button {
                            set_action_name: Some(&Action::Game(GameAction::New).name()),
                            add_css_class: "suggested-action",
                        },
                    },
                },
            }
        }
        for achievement in Achievement::of_run(run) {
            let picture = gtk::Image::builder()
                .icon_name(art::icon(medal(achievement)))
                .pixel_size(28)
                .build();
            picture.set_spoken_tooltip(&format!("{achievement}: {}", how_to_earn(achievement)));
            medals.append(&picture);
        }
        let deeper = run
            .rules()
            .delve()
            .map(|delve| delve.depth() + 1)
            .filter(|depth| won && *depth <= DEEPEST);
        let offers = [
            deeper.map(|depth| (tr!("On to _Depth {depth}", depth), Output::GoDeeper(depth))),
            words::to_share(run).map(|lines| (tr!("Co_py Result"), Output::Copy(lines))),
        ];
        for (label, message) in offers.into_iter().flatten() {
            let offer = pill(&label);
            offer.connect_clicked(send(output, message));
            next.append(&offer);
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
