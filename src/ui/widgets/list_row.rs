//! One row of a long list, reused for whatever scrolls into view.

use std::any::Any;
use std::sync::Arc;

use relm4::gtk::{self, accessible, prelude::*};
use smol_str::SmolStr;

use super::Named;
use crate::text::{self, NAME_LIMIT};

/// What a long list shows: for each item, a badge and two lines.
pub trait Listed {
    fn count(&self) -> usize;

    /// The item's id, and the item itself, by which a row tells whether it has changed.
    fn item(&self, at: usize) -> Option<(&str, Arc<dyn Any>)>;

    fn position(&self, id: &str) -> Option<usize>;

    fn new_badge(&self) -> gtk::Widget;

    /// Makes `badge` the item's, and gives its lines.
    fn show(&self, at: usize, badge: &gtk::Widget) -> Option<[String; 2]>;
}

pub struct Row {
    pub widget: gtk::Grid,
    /// In the list, from 0.
    pub position: usize,
    item: Option<(SmolStr, Arc<dyn Any>)>,
    badge: gtk::Widget,
    lines: [gtk::Inscription; 2],
}

impl Row {
    pub fn new(badge: gtk::Widget) -> Self {
        let widget = gtk::Grid::builder()
            .css_name("row")
            .css_classes(["activatable"])
            .accessible_role(gtk::AccessibleRole::ListItem)
            .focusable(true)
            .column_spacing(12)
            .vexpand(false)
            .build();
        let lines = ["name", "dim-label"].map(line);
        widget.attach(&badge, 0, 0, 1, 2);
        (0..).zip(&lines).for_each(|(at, line)| widget.attach(line, 1, at, 1, 1));
        widget.update_state(&[accessible::State::Selected(Some(false))]);
        Self { widget, position: 0, item: None, badge, lines }
    }

    pub fn id(&self) -> Option<&str> {
        self.item.as_ref().map(|(id, _)| id.as_str())
    }

    /// Makes it the row at `position` among `all`.
    pub fn place(&mut self, position: usize, all: usize) {
        use accessible::Relation::{PosInSet, SetSize};
        self.position = position;
        self.widget.update_relation(&[PosInSet(position as i32 + 1), SetSize(all as i32)]);
    }

    /// Shows the item at its position.
    pub fn show(&mut self, listed: &dyn Listed, selected: bool) {
        let Some((id, item)) = listed.item(self.position) else { return };
        if selected != self.widget.state_flags().contains(gtk::StateFlags::SELECTED) {
            match selected {
                true => self.widget.set_state_flags(gtk::StateFlags::SELECTED, false),
                false => self.widget.unset_state_flags(gtk::StateFlags::SELECTED),
            }
            self.widget.update_state(&[accessible::State::Selected(Some(selected))]);
        }
        if self.id() != Some(id) {
            self.widget.reset_property(gtk::AccessibleProperty::Description);
        }
        if self
            .item
            .replace((id.into(), item.clone()))
            .is_some_and(|old| Arc::ptr_eq(&old.1, &item))
        {
            return;
        }
        let words = listed.show(self.position, &self.badge).unwrap_or_default();
        let words = words.map(|words| text::name(&words, NAME_LIMIT));
        self.lines.iter().zip(&words).for_each(|(line, words)| line.set_text(Some(words)));
        self.widget.set_spoken(&text::joined(&words, ", "));
    }
}

/// An inscription, unlike a label, has a size without laying out its text.
fn line(class: &str) -> gtk::Inscription {
    gtk::Inscription::builder()
        .text_overflow(gtk::InscriptionOverflow::EllipsizeEnd)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .css_classes([class])
        .hexpand(true)
        .vexpand(true)
        .build()
}
