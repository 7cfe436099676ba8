//! The form's fields for one ruleset, with a space in their midst for the scores.

use relm4::gtk::{self, prelude::*};
use relm4::{ComponentController, ComponentParts, ComponentSender, Controller, SimpleComponent};
use tr::tr;

use super::choice::ChoicePicker;
use super::classes::ClassList;
use super::grid::{FieldGrid, FieldInput, FieldOutput};
use crate::roster::{Draft, DraftError, Field};
use crate::rules::{Choice, PROFESSION};
use crate::ui::launch;
use crate::ui::widgets::{Mnemonics, column, text_box, written};

pub struct Fields {
    pub grid: FieldGrid,
    pub scores_space: gtk::Box,
    pub mnemonics: Mnemonics,
    choices: Vec<Controller<ChoicePicker>>,
    classes: Option<Controller<ClassList>>,
}

#[relm4::component(pub)]
impl SimpleComponent for Fields {
    type Init = Draft;
    type Input = FieldInput;
    type Output = FieldOutput;

    view! {
        gtk::Grid {
            set_row_spacing: 6,
            set_column_spacing: 14,
        }
    }

    fn init(draft: Draft, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let captions = gtk::SizeGroup::new(gtk::SizeGroupMode::Horizontal);
        let mut model = Self {
            grid: FieldGrid::new(&root, captions, sender.output_sender()),
            scores_space: column(0, &[]),
            // Cancel, Save, the portrait's two buttons, and the labels that every form has.
            mnemonics: Mnemonics(
                if draft.ruleset().classes.is_some() { "csomndtlb" } else { "csomndtl" }.into(),
            ),
            choices: Vec::new(),
            classes: None,
        };
        model.add_all(&draft);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: FieldInput, _: ComponentSender<Self>) {
        self.grid.update(message);
    }
}

impl Fields {
    fn add_all(&mut self, draft: &Draft) {
        let rules = draft.ruleset();
        let name = self.grid.entry(Field::Name, draft);
        name.set_placeholder_text(Some(&tr!("Required")));
        self.grid.add(Field::Name, &tr!("_Name"), "", &name, &name);
        if rules.max_level > 1 && rules.classes.is_none() {
            let level = self.grid.entry(Field::Level, draft);
            let hint = DraftError::level_out_of_range(rules).to_string();
            self.grid.add(Field::Level, &self.mnemonics.mark(&tr!("Level")), &hint, &level, &level);
        }
        for choice in rules.choices.iter().filter(|choice| !choice.is_per_class()) {
            self.add_choice(choice, draft);
        }
        self.grid.add_across(&self.scores_space);

        let (view, frame) = text_box(&draft.text(&Field::Description), 84);
        let output = self.grid.output.clone();
        view.buffer().connect_changed(move |buffer| {
            output.emit(FieldOutput::Typed(Field::Description, written(buffer)))
        });
        self.grid.add(Field::Description, &tr!("_Description"), &tr!("Optional"), &view, &frame);
        let tags = self.grid.entry(Field::Tags, draft);
        tags.set_placeholder_text(Some(&tr!("Separated by commas")));
        self.grid.add(
            Field::Tags,
            &tr!("_Tags"),
            &tr!("Optional, separated by commas"),
            &tags,
            &tags,
        );
    }

    fn add_choice(&mut self, choice: &Choice, draft: &Draft) {
        let (field, title) = (Field::Choice(choice.key.clone()), self.mnemonics.mark(&choice.name));
        if choice.key == PROFESSION && draft.ruleset().classes.is_some() {
            let init = (draft.ruleset().clone(), draft.class_picks());
            let classes =
                launch::<ClassList, _>(init, &self.grid.output, FieldOutput::PickedClasses);
            let first = classes.model().class_drop_down(0).map(Cast::upcast::<gtk::Widget>);
            let first = first.unwrap_or_else(|| classes.widgets().add.clone().upcast());
            self.grid.add(field, &title, "", &first, classes.widget());
            self.classes = Some(classes);
        } else {
            let (init, typed) =
                (ChoicePicker::new(choice, None, &draft.text(&field)), field.clone());
            let picker = launch::<ChoicePicker, _>(init, &self.grid.output, move |picked| {
                FieldOutput::Typed(typed.clone(), picked.name)
            });
            self.grid.add(field, &title, "", &picker.widgets().list, picker.widget());
            self.choices.push(picker);
        }
    }
}
