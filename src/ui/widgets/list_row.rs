//! One row of a long list, reused for whatever scrolls into view.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use relm4::gtk::{self, accessible, prelude::*};
use smol_str::SmolStr;

use super::Named;
use crate::text::{self, NAME_LIMIT};

/// What a long list shows: for each item, a badge and two lines. Some rows may be headings.
pub trait Listed {
    fn count(&self) -> usize;

    /// The item's id, and the item itself, by which a row tells whether it has changed.
    fn item(&self, at: usize) -> Option<(&str, Arc<dyn Any>)>;

    /// If the item is listed more than once, this is the row closest to `near`.
    fn position(&self, id: &str, near: usize) -> Option<usize>;

    /// The title of a row that is a heading, and how many items are under it.
    fn heading(&self, _at: usize) -> Option<(String, usize)> {
        None
    }

    /// The rows of the items that this one is counted among.
    fn peers(&self, _at: usize) -> Range<usize> {
        0..self.count()
    }

    fn is_selected(&self, at: usize, cursor: usize) -> bool {
        at == cursor
    }

    fn new_badge(&self) -> gtk::Widget;

    /// Makes `badge` the item's, and gives its lines.
    fn show(&self, at: usize, badge: &gtk::Widget) -> Option<[String; 2]>;
}

pub struct Row {
    pub widget: gtk::ListBoxRow,
    /// In the list, from 0.
    pub position: usize,
    item: Option<(SmolStr, Arc<dyn Any>)>,
    badge: gtk::Widget,
    lines: [gtk::Inscription; 2],
}

impl Row {
    pub fn new(badge: gtk::Widget) -> Self {
        let grid = gtk::Grid::builder().column_spacing(12).vexpand(false).build();
        let lines = ["name", "dim-label"].map(line);
        grid.attach(&badge, 0, 0, 1, 2);
        (0..).zip(&lines).for_each(|(at, line)| grid.attach(line, 1, at, 1, 1));
        let widget = gtk::ListBoxRow::builder().child(&grid).build();
        Self { widget, position: 0, item: None, badge, lines }
    }

    pub fn id(&self) -> Option<&str> {
        self.item.as_ref().map(|(id, _)| id.as_str())
    }

    /// Makes it the row at `position` among `peers`.
    pub fn place(&mut self, position: usize, peers: Range<usize>) {
        use accessible::Relation::{PosInSet, SetSize};
        self.position = position;
        let (place, all) = (position - peers.start + 1, peers.len());
        self.widget.update_relation(&[PosInSet(place as i32), SetSize(all as i32)]);
    }

    /// Shows the item at its position.
    pub fn show(&mut self, listed: &dyn Listed) {
        let Some((id, item)) = listed.item(self.position) else { return };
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
        for (line, words) in self.lines.iter().zip(&words) {
            // The hair space keeps the first letter off the edge, where OpenGL would compile a shader to clip it.
            line.set_text(Some(&format!("\u{200A}{words}")));
        }
        self.widget.set_spoken(&text::joined(&words, ", "));
    }
}

/// The row above a group of items. It takes no focus.
pub struct HeadingRow {
    pub widget: gtk::ListBoxRow,
    /// In the list, from 0.
    pub position: usize,
    title: gtk::Label,
    count: gtk::Label,
}

impl HeadingRow {
    pub fn new() -> Self {
        let line = gtk::Box::new(gtk::Orientation::Horizontal, 8);
        let widget = gtk::ListBoxRow::builder()
            .css_name("heading")
            .css_classes(["list-heading"])
            .accessible_role(gtk::AccessibleRole::Heading)
            .child(&line)
            .selectable(false)
            .activatable(false)
            .focusable(false)
            .build();
        let [title, count] = ["heading", "dim-label"].map(|class| {
            let label = gtk::Label::builder().css_classes([class]).valign(gtk::Align::End).build();
            line.append(&label);
            label
        });
        title.set_ellipsize(gtk::pango::EllipsizeMode::End);
        Self { widget, position: 0, title, count }
    }

    pub fn show(&mut self, position: usize, (title, count): (String, usize)) {
        let (title, count) = (text::name(&title, NAME_LIMIT), text::grouped(count as u64));
        self.position = position;
        if self.title.text() != title || self.count.text() != count {
            self.title.set_text(&title);
            self.count.set_text(&count);
            self.widget.set_spoken(&text::joined([title, count], ", "));
        }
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
