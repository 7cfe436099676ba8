//! The form's labels and controls, built from the ruleset.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::choice::ChoiceBox;
use super::classes::Classes;
use super::{Input, scores};
use crate::roster::{Draft, Field};
use crate::rules::{Attribute, Choice, Method, PROFESSION};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{
    FieldError, Mnemonics, caption, drop_down, holds_focus, label, plain_button, refocus, row,
    text_box, written,
};

pub struct Fields {
    grid: gtk::Grid,
    rows: Vec<(Field, gtk::Widget, FieldError)>,
    choices: Vec<(Field, ChoiceBox)>,
    pub classes: Option<Classes>,
    /// For each attribute, its range, or what its score comes to with all that is added to it.
    asides: Vec<(gtk::Label, String)>,
    points: gtk::Label,
    mnemonics: Mnemonics,
    input: Sender<Input>,
}

impl Fields {
    pub fn build(draft: &Draft, input: &Sender<Input>) -> Self {
        let rules = draft.ruleset();
        let mut fields = Self {
            grid: gtk::Grid::builder().row_spacing(6).column_spacing(14).build(),
            rows: Vec::new(),
            choices: Vec::new(),
            classes: None,
            asides: Vec::new(),
            points: label("", &["chip", "numeric"]),
            // Cancel, Save, the portrait's two buttons, and the labels that every form has.
            mnemonics: Mnemonics("csomndtl".into()),
            input: input.clone(),
        };
        let name = fields.entry(Field::Name, draft);
        name.set_placeholder_text(Some("Required"));
        fields.add(Field::Name, "_Name", "", &name, &name);
        if rules.max_level > 1 && rules.classes.is_none() {
            let (level, title) =
                (fields.entry(Field::Level, draft), fields.mnemonics.mark("Level"));
            fields.add(
                Field::Level,
                &title,
                &crate::roster::DraftError::level_out_of_range(rules).to_string(),
                &level,
                &level,
            );
        }
        for choice in rules.choices.iter().filter(|choice| !choice.is_per_class()) {
            fields.add_choice(choice, draft);
        }
        fields.begin_group();
        fields.add_method(draft);
        for attribute in &rules.attributes {
            fields.add_attribute(attribute, draft);
        }
        fields.begin_group();
        fields.add_description(draft);
        let tags = fields.entry(Field::Tags, draft);
        tags.set_placeholder_text(Some("Separated by commas"));
        fields.add(Field::Tags, "_Tags", "Optional, separated by commas", &tags, &tags);
        fields.refresh(draft);
        fields
    }

    /// Shows what follows from the draft as a whole: final scores, and points left.
    pub fn refresh(&self, draft: &Draft) {
        let (rules, character) = (draft.ruleset(), draft.so_far());
        let sheet = character.sheet(rules);
        for (at, (attribute, (aside, range))) in
            rules.attributes.iter().zip(&self.asides).enumerate()
        {
            let raised = sheet
                .value(at)
                .ok()
                .filter(|score| *score != i64::from(character.base_score(attribute)));
            aside.set_label(&raised.map_or(range.clone(), |score| format!("→ {score}")));
            aside.set_css_classes(if raised.is_some() {
                &["heading", "accent"]
            } else {
                &["dim-label", "caption"]
            });
        }
        let left = draft.method().and_then(|method| method.points_left(&draft.scores()));
        self.points.set_visible(left.is_some());
        self.points.set_label(&format!("{} left", text::integer(left.unwrap_or(0), false)));
        self.show_problem(
            &Field::Method,
            draft.check(&Field::Method).err().map(|error| error.to_string()).as_deref(),
        );
    }

    pub fn choice(&self, field: &Field) -> Option<String> {
        self.choices.iter().find(|(own, _)| own == field).map(|(_, control)| control.text())
    }

    pub fn widget(&self) -> &gtk::Grid {
        &self.grid
    }

    pub fn show_problem(&self, field: &Field, problem: Option<&str>) {
        if let Some((.., error)) = self.rows.iter().find(|(own, ..)| own == field) {
            error.show(problem);
        }
    }

    pub fn focus(&self, field: &Field) {
        if let Some((_, control, _)) = self.rows.iter().find(|(own, ..)| own == field) {
            control.grab_focus();
        }
    }

    /// Like [`Fields::focus`], for fields that have just been built.
    pub fn refocus(&self, field: &Field) {
        self.rows.iter().find(|(own, ..)| own == field).inspect(|(_, control, _)| refocus(control));
    }

    /// Each field takes three rows of the grid: space that may part it from the group above, the
    /// control, and its error.
    fn next_row(&self) -> i32 {
        3 * self.rows.len() as i32
    }

    fn begin_group(&self) {
        self.grid.attach(&gtk::Box::builder().height_request(4).build(), 0, self.next_row(), 1, 1);
    }

    /// `control` takes the focus, and `cell` is all that stands beside the label.
    fn add(
        &mut self,
        field: Field,
        title: &str,
        hint: &str,
        control: &impl IsA<gtk::Widget>,
        cell: &impl IsA<gtk::Widget>,
    ) {
        let caption = caption(title, control);
        cell.set_hexpand(true);
        let error = FieldError::new(control, hint);
        let focus = gtk::EventControllerFocus::new();
        let (input, left) = (self.input.clone(), field.clone());
        focus.connect_leave(move |focus| {
            let (control, input, left) = (focus.widget(), input.clone(), left.clone());
            // Turning to another window, such as the file chooser, is not leaving the field.
            gtk::glib::idle_add_local_once(move || {
                if control.is_some_and(|control| control.is_mapped() && !holds_focus(&control)) {
                    input.emit(Input::Left(left));
                }
            });
        });
        control.add_controller(focus);
        let row = self.next_row() + 1;
        self.grid.attach(&caption, 0, row, 1, 1);
        self.grid.attach(cell, 1, row, 1, 1);
        self.grid.attach(&error.label, 1, row + 1, 1, 1);
        self.rows.push((field, control.clone().upcast(), error));
    }

    fn entry(&self, field: Field, draft: &Draft) -> gtk::Entry {
        let entry = gtk::Entry::builder().text(draft.text(&field)).build();
        entry.connect_activate(send(&self.input, Input::Save));
        let input = self.input.clone();
        entry.connect_changed(move |entry| {
            input.emit(Input::Typed(field.clone(), entry.text().into()))
        });
        entry
    }

    fn add_choice(&mut self, choice: &Choice, draft: &Draft) {
        let (field, title) = (Field::Choice(choice.key.clone()), self.mnemonics.mark(&choice.name));
        if choice.key == PROFESSION && draft.ruleset().classes.is_some() {
            let classes = Classes::build(choice, draft, &self.input);
            classes
                .control()
                .inspect(|control| self.add(field, &title, "", control, &classes.cell));
            self.classes = Some(classes);
            return;
        }
        let control = ChoiceBox::new(
            choice,
            |_| true,
            &draft.text(&field),
            &self.input,
            Input::Chose(field.clone()),
        );
        self.add(field.clone(), &title, "", &control.list, &control.cell);
        self.choices.push((field, control));
    }

    fn add_method(&mut self, draft: &Draft) {
        let methods = &draft.ruleset().methods;
        if methods.is_empty() {
            return;
        }
        let now = methods.iter().position(|method| method.name == draft.text(&Field::Method));
        let now = now.or_else(|| methods.iter().position(Method::is_typing));
        // An edit starts from the scores as they are, even where no method lets them be typed.
        let names = methods
            .iter()
            .map(|method| method.name.as_str())
            .chain(now.is_none().then_some("As They Are"));
        let (list, input) =
            (drop_down("Scores", names, now.unwrap_or(methods.len())), self.input.clone());
        list.set_hexpand(true);
        list.connect_selected_notify(move |list| {
            input.emit(Input::Method(list.selected() as usize))
        });
        self.points.set_valign(gtk::Align::Center);
        let cell = row(8, &[list.upcast_ref(), self.points.upcast_ref()]);
        if let Some(now) = now.filter(|now| methods[*now].dice.is_some()) {
            let again = plain_button("Roll Again");
            again.connect_clicked(send(&self.input, Input::Method(now)));
            cell.append(&again);
        }
        let title = self.mnemonics.mark("Scores by");
        self.add(Field::Method, &title, "", &list, &cell);
    }

    fn add_attribute(&mut self, attribute: &Attribute, draft: &Draft) {
        let field = Field::Attribute(attribute.key.clone());
        let method = draft.method().filter(|_| !attribute.minor);
        let for_sale = method
            .and_then(Method::for_sale)
            .map(|(least, most)| (attribute.nearest(least), attribute.nearest(most)));
        let (min, max) = for_sale.unwrap_or((attribute.min, attribute.max));
        let (cell, aside) = (row(4, &[]), label("", &["dim-label", "caption", "numeric"]));
        let (control, range): (gtk::Widget, _) = match method {
            Some(method) if method.dice.is_some() || method.array.is_some() => {
                let list = scores::dealt(
                    attribute,
                    attribute.parse(&draft.text(&field)),
                    draft.scores(),
                    &self.input,
                );
                cell.append(&list);
                (list.upcast(), String::new())
            }
            _ => {
                let entry = self.entry(field.clone(), draft);
                cell.append(&entry);
                cell.append(&scores::slider(&entry, attribute, (min, max)));
                (entry.upcast(), format!("{min}–{max}"))
            }
        };
        aside.set_width_chars(5);
        aside.set_xalign(1.0);
        cell.append(&aside);
        self.asides.push((aside, range));
        let title = self.mnemonics.mark(&attribute.name);
        self.add(field, &title, &format!("From {min} to {max}"), &control, &cell);
    }

    fn add_description(&mut self, draft: &Draft) {
        let ((view, frame), input) =
            (text_box(&draft.text(&Field::Description), 84), self.input.clone());
        view.buffer().connect_changed(move |buffer| {
            input.emit(Input::Typed(Field::Description, written(buffer)))
        });
        self.add(Field::Description, "_Description", "Optional", &view, &frame);
    }
}
