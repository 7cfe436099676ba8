//! The message beside a field that holds something invalid.

use relm4::gtk::accessible::State;
use relm4::gtk::prelude::*;
use relm4::gtk::{self, AccessibleInvalidState};

#[derive(Clone, Debug)]
pub struct FieldError {
    pub label: gtk::Label,
    control: gtk::Widget,
    hint: String,
}

impl FieldError {
    /// A screen reader describes `control` by `hint`, or by its error while it has one.
    pub fn new(control: &impl IsA<gtk::Widget>, hint: &str) -> Self {
        let label = super::paragraph("", &["field-error"]);
        let error = Self { label, control: control.clone().upcast(), hint: hint.to_owned() };
        error.show(None);
        error
    }

    pub fn show(&self, problem: Option<&str>) {
        self.label.set_label(problem.unwrap_or_default());
        self.label.set_visible(problem.is_some());
        let outlined = self.control.parent().filter(|parent| parent.has_css_class("text-box"));
        relm4::RelmWidgetExt::set_class_active(
            outlined.as_ref().unwrap_or(&self.control),
            "error",
            problem.is_some(),
        );
        let invalid = if problem.is_some() {
            AccessibleInvalidState::True
        } else {
            AccessibleInvalidState::False
        };
        self.control.update_state(&[State::Invalid(invalid)]);
        super::describe(&self.control, problem.unwrap_or(&self.hint));
    }
}
