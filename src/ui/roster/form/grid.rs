//! Rows of a label, a control and its error, and the messages about them.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use smol_str::SmolStr;

use crate::roster::{ClassPick, Draft, DraftError, Field};
use crate::ui::send;
use crate::ui::widgets::{FieldError, caption, holds_focus, refocus};

/// A grid ignores these for a field that it does not have.
#[derive(Clone, Debug)]
pub enum FieldInput {
    ShowError(Field, Option<DraftError>),
    Focus(Field),
}

#[derive(Clone, Debug)]
pub enum FieldOutput {
    Typed(Field, String),
    Left(Field),
    PickedClasses(Vec<ClassPick>),
    PickedMethod(usize),
    /// An attribute was given a score that another has.
    Swapped(SmolStr, i32),
    PressedEnter,
}

pub struct FieldGrid {
    grid: gtk::Grid,
    /// Lines the labels up with those of other grids.
    pub captions: gtk::SizeGroup,
    pub output: Sender<FieldOutput>,
    rows: Vec<(Field, gtk::Widget, FieldError)>,
    next_row: i32,
}

impl FieldGrid {
    pub fn new(grid: &gtk::Grid, captions: gtk::SizeGroup, output: &Sender<FieldOutput>) -> Self {
        Self { grid: grid.clone(), captions, output: output.clone(), rows: Vec::new(), next_row: 0 }
    }

    pub fn update(&self, message: FieldInput) {
        let (FieldInput::ShowError(field, _) | FieldInput::Focus(field)) = &message;
        let Some((_, control, shown)) = self.rows.iter().find(|row| row.0 == *field) else {
            return;
        };
        match message {
            FieldInput::ShowError(_, error) => {
                shown.show(error.map(|error| error.to_string()).as_deref())
            }
            FieldInput::Focus(_) => _ = control.grab_focus(),
        }
    }

    /// Focuses a field that has just been built, and so has no place to scroll to yet.
    pub fn refocus(&self, field: &Field) {
        self.rows.iter().find(|row| row.0 == *field).inspect(|(_, control, _)| refocus(control));
    }

    /// `control` takes the focus, and `cell` is all that stands beside the label.
    pub fn add(
        &mut self,
        field: Field,
        title: &str,
        hint: &str,
        control: &impl IsA<gtk::Widget>,
        cell: &impl IsA<gtk::Widget>,
    ) {
        let (caption, error) = (caption(title, control), FieldError::new(control, hint));
        self.captions.add_widget(&caption);
        cell.set_hexpand(true);
        let focus = gtk::EventControllerFocus::new();
        let (output, left) = (self.output.clone(), field.clone());
        focus.connect_leave(move |focus| {
            let (control, output, left) = (focus.widget(), output.clone(), left.clone());
            // Turning to another window, such as the file chooser, is not leaving the field.
            gtk::glib::idle_add_local_once(move || {
                if control.is_some_and(|control| control.is_mapped() && !holds_focus(&control)) {
                    output.emit(FieldOutput::Left(left));
                }
            });
        });
        control.add_controller(focus);
        self.grid.attach(&caption, 0, self.next_row, 1, 1);
        self.grid.attach(cell, 1, self.next_row, 1, 1);
        self.grid.attach(&error.label, 1, self.next_row + 1, 1, 1);
        self.next_row += 2;
        self.rows.push((field, control.clone().upcast(), error));
    }

    pub fn add_across(&mut self, widget: &impl IsA<gtk::Widget>) {
        self.grid.attach(widget, 0, self.next_row, 2, 1);
        self.next_row += 1;
    }

    pub fn entry(&self, field: Field, draft: &Draft) -> gtk::Entry {
        let entry = gtk::Entry::builder().text(draft.text(&field)).build();
        entry.connect_activate(send(&self.output, FieldOutput::PressedEnter));
        let output = self.output.clone();
        entry.connect_changed(move |entry| {
            output.emit(FieldOutput::Typed(field.clone(), entry.text().into()))
        });
        entry
    }
}
