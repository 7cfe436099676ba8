//! The builder's step for scores, which has the form's controls for them.

use relm4::gtk::{self, prelude::*};
use relm4::{ComponentController, ComponentParts, ComponentSender, Controller, SimpleComponent};

use super::messages::Input as Output;
use crate::library::random_generator;
use crate::roster::{Draft, Field};
use crate::ui::launch;
use crate::ui::roster::form::{FieldInput, FieldOutput, Scores, ScoresInput};
use crate::ui::widgets::Mnemonics;

/// Those of the builder's buttons.
const TAKEN: &str = "bcfnrs";

pub struct ScorePage {
    draft: Draft,
    holder: gtk::Box,
    scores: Controller<Scores>,
}

#[relm4::component(pub)]
impl SimpleComponent for ScorePage {
    type Init = Draft;
    type Input = FieldOutput;
    type Output = Output;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            append: model.scores.widget(),
        }
    }

    fn init(
        mut draft: Draft,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        draft.take_as_given();
        // Scores that fit an array are shown as that, so that they are moved and not typed.
        let mut arrays = draft.ruleset().methods.iter().filter(|method| method.array.is_some());
        let array = arrays.next().map(|method| method.name.clone());
        let last = Some(draft.text(&Field::Method)).filter(|name| !name.is_empty());
        draft.set(&Field::Method, &last.or(array).unwrap_or_default());
        if draft.check(&Field::Method).is_err() {
            draft.set(&Field::Method, "");
        }
        let model = Self { scores: controls(&draft, &sender), holder: root.clone(), draft };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, edit: FieldOutput, sender: ComponentSender<Self>) {
        let field = match edit {
            FieldOutput::Typed(field, typed) => {
                self.draft.set(&field, &typed);
                field
            }
            FieldOutput::PickedMethod(at) => {
                match at < self.draft.ruleset().methods.len() {
                    true => self.draft.use_method(at, &mut random_generator()),
                    false => self.draft.set(&Field::Method, ""),
                }
                self.rebuild(Field::Method, &sender)
            }
            FieldOutput::Swapped(key, score) => {
                self.draft.swap_for(&key, score);
                self.rebuild(Field::Attribute(key), &sender)
            }
            FieldOutput::PressedEnter => {
                return sender.output_sender().emit(Output::Turn { back: false });
            }
            FieldOutput::Left(_) | FieldOutput::PickedClasses(_) => return,
        };
        let error = self.draft.check(&field).err();
        self.scores.emit(ScoresInput::Field(FieldInput::ShowError(field, error)));
        self.scores.emit(ScoresInput::Show(self.draft.clone().into()));
        let mut problems = self.draft.finish().err().into_iter().flatten();
        let problem = problems.find(|one| matches!(one.field, Field::Attribute(_) | Field::Method));
        let scores = problem
            .map_or_else(|| Ok(self.draft.so_far().attributes), |one| Err(one.error.to_string()));
        sender.output_sender().emit(Output::Scores(scores, self.draft.text(&Field::Method)));
    }
}

impl ScorePage {
    fn rebuild(&mut self, focus: Field, sender: &ComponentSender<Self>) -> Field {
        let old = std::mem::replace(&mut self.scores, controls(&self.draft, sender));
        self.holder.append(self.scores.widget());
        self.scores.model().grid.refocus(&focus);
        self.holder.remove(old.widget());
        focus
    }
}

fn controls(draft: &Draft, sender: &ComponentSender<ScorePage>) -> Controller<Scores> {
    let captions = gtk::SizeGroup::new(gtk::SizeGroupMode::Horizontal);
    launch::<Scores, _>(
        (draft.clone(), captions, Mnemonics(TAKEN.into())),
        sender.input_sender(),
        |edit| edit,
    )
}
