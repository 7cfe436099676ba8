//! The form's labels and controls, built from the ruleset.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::Input;
use crate::roster::{Draft, Field};
use crate::rules::{Attribute, Choice};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{FieldError, Named, label, on_keys};

pub struct Fields {
    grid: gtk::Grid,
    rows: Vec<(Field, gtk::Widget, FieldError)>,
    /// The letters that are already mnemonics.
    taken: String,
    input: Sender<Input>,
}

impl Fields {
    pub fn build(draft: &Draft, input: &Sender<Input>) -> Self {
        let grid = gtk::Grid::builder().row_spacing(6).column_spacing(14).build();
        // Cancel, Save, the portrait's two buttons, and the labels that every form has.
        let mut fields =
            Self { grid, rows: Vec::new(), taken: "csomndt".into(), input: input.clone() };
        let name = fields.entry(Field::Name, draft);
        name.set_placeholder_text(Some("Required"));
        fields.add(Field::Name, "_Name", "Required", &name, &name);
        for choice in &draft.ruleset().choices {
            fields.add_choice(choice, draft);
        }
        fields.begin_group();
        for attribute in &draft.ruleset().attributes {
            fields.add_attribute(attribute, draft);
        }
        fields.begin_group();
        fields.add_description(draft);
        let tags = fields.entry(Field::Tags, draft);
        tags.set_placeholder_text(Some("Separated by commas"));
        fields.add(Field::Tags, "_Tags", "Optional, separated by commas", &tags, &tags);
        fields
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
        let caption = gtk::Label::builder()
            .label(title)
            .use_underline(true)
            .mnemonic_widget(control)
            .xalign(1.0)
            .valign(gtk::Align::Start)
            .height_request(34)
            .build();
        control.set_spoken(&caption.text());
        cell.set_hexpand(true);
        let error = FieldError::new(control, hint);
        let focus = gtk::EventControllerFocus::new();
        let left = send(&self.input, Input::Left(field.clone()));
        focus.connect_leave(move |focus| {
            // Turning to another window, such as the file chooser, is not leaving the field.
            let window =
                focus.widget().and_then(|control| control.root()).and_downcast::<gtk::Window>();
            if window.is_some_and(|window| window.is_active()) {
                left(focus);
            }
        });
        control.add_controller(focus);
        let row = self.next_row() + 1;
        self.grid.attach(&caption, 0, row, 1, 1);
        self.grid.attach(cell, 1, row, 1, 1);
        self.grid.attach(&error.label, 1, row + 1, 1, 1);
        self.rows.push((field, control.clone().upcast(), error));
    }

    /// `name` with the first of its letters that is still free marked as its mnemonic.
    fn with_mnemonic(&mut self, name: &str) -> String {
        let mut title = name.replace('_', "__");
        let free = |letter: char| {
            letter.is_ascii_alphabetic() && !self.taken.contains(letter.to_ascii_lowercase())
        };
        if let Some(at) = title.find(free) {
            self.taken.push_str(&title[at..=at].to_ascii_lowercase());
            title.insert(at, '_');
        }
        title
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
        let field = Field::Choice(choice.key.clone());
        let present = draft.text(&field);
        let mut options: Vec<String> = choice.options().map(ToString::to_string).collect();
        // A value from a file edited by hand is offered too, so that it is not lost.
        let selected = options.iter().position(|option| *option == present).unwrap_or_else(|| {
            options.push(present);
            options.len() - 1
        });
        let shown: gtk::StringList =
            options.iter().map(|option| text::line(&text::clip(option, 30)).into_owned()).collect();
        let drop_down = gtk::DropDown::builder().model(&shown).selected(selected as u32).build();
        crate::ui::widgets::make_steppable(&drop_down, &choice.name);
        let (input, changed) = (self.input.clone(), field.clone());
        drop_down.connect_selected_notify(move |drop_down| {
            if let Some(option) = options.get(drop_down.selected() as usize) {
                input.emit(Input::Typed(changed.clone(), option.clone()));
            }
        });
        let title = self.with_mnemonic(&choice.name);
        self.add(field, &title, "", &drop_down, &drop_down);
    }

    /// An entry and not a spin button, which would silently turn 101 into 100.
    fn add_attribute(&mut self, attribute: &Attribute, draft: &Draft) {
        let field = Field::Attribute(attribute.key.clone());
        let (min, max) = (attribute.min, attribute.max);
        let entry = self.entry(field.clone(), draft);
        entry.set_width_chars(4);
        entry.set_max_width_chars(4);
        EditableExt::set_alignment(&entry, 0.5);
        entry.set_input_purpose(gtk::InputPurpose::Digits);

        let slider =
            gtk::Scale::with_range(gtk::Orientation::Horizontal, min.into(), max.into(), 1.0);
        slider.set_value(draft.base().score(attribute).into());
        slider.set_round_digits(0);
        slider.set_hexpand(true);
        slider.set_can_focus(false);
        slider.set_spoken(&format!("{} slider", attribute.name));
        // The wheel scrolls the form. It must not change a score that happens to pass under it.
        for controller in slider.observe_controllers().into_iter().flatten() {
            if let Ok(wheel) = controller.downcast::<gtk::EventControllerScroll>() {
                wheel.set_propagation_phase(gtk::PropagationPhase::None);
            }
        }
        bind(&entry, &slider, attribute);

        let cell = gtk::Box::new(gtk::Orientation::Horizontal, 4);
        cell.append(&entry);
        cell.append(&slider);
        cell.append(&label(&format!("{min}–{max}"), &["dim-label", "caption", "numeric"]));
        let title = self.with_mnemonic(&attribute.name);
        self.add(field, &title, &format!("From {min} to {max}"), &entry, &cell);
    }

    fn add_description(&mut self, draft: &Draft) {
        let view = gtk::TextView::builder()
            .accepts_tab(false)
            .wrap_mode(gtk::WrapMode::WordChar)
            .top_margin(8)
            .bottom_margin(8)
            .left_margin(9)
            .right_margin(9)
            .build();
        view.buffer().set_text(&draft.text(&Field::Description));
        view.buffer().place_cursor(&view.buffer().start_iter());
        let input = self.input.clone();
        view.buffer().connect_changed(move |buffer| {
            let typed = buffer.text(&buffer.start_iter(), &buffer.end_iter(), true);
            input.emit(Input::Typed(Field::Description, typed.into()));
        });
        let frame = gtk::ScrolledWindow::builder()
            .min_content_height(84)
            .css_classes(["text-box"])
            .child(&view)
            .build();
        self.add(Field::Description, "_Description", "Optional", &view, &frame);
    }
}

/// Keeps a slider and its entry in step, and lets the arrow keys change the number.
fn bind(entry: &gtk::Entry, slider: &gtk::Scale, attribute: &Attribute) {
    let (rules, follower) = (attribute.clone(), slider.downgrade());
    entry.connect_changed(move |entry| {
        if let (Some(score), Some(slider)) = (rules.parse(&entry.text()), follower.upgrade()) {
            slider.set_value(score.into());
        }
    });
    let (rules, follower) = (attribute.clone(), entry.downgrade());
    slider.connect_value_changed(move |slider| {
        let score = slider.value().round() as i32;
        if let Some(entry) =
            follower.upgrade().filter(|entry| rules.parse(&entry.text()) != Some(score))
        {
            entry.set_text(&score.to_string());
            entry.set_position(-1);
        }
    });
    for (keys, step) in [("Up", 1.0), ("Down", -1.0), ("Page_Up", 10.0), ("Page_Down", -10.0)] {
        let range = slider.adjustment();
        on_keys(entry, keys, move |_| range.set_value(range.value() + step));
    }
}
