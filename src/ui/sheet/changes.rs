//! Showing where on a sheet an edit has happened.

use std::collections::HashSet;

use relm4::gtk::{self, prelude::*};

use super::pieces::PLACE;
use crate::ui::widgets::{children, highlight};

/// If more than this has changed, as after a level-up, lighting it all would point at nothing.
const MOST_HIGHLIGHTED: usize = 12;

/// Each named part of a sheet, with its name and the words on it.
pub struct Snapshot(Vec<(gtk::Widget, String)>);

impl Snapshot {
    pub fn of(sheet: &impl IsA<gtk::Widget>) -> Self {
        let mut snapshot = Self(Vec::new());
        snapshot.read(sheet.as_ref());
        snapshot
    }

    /// Highlights the parts that are new since this snapshot, or have other words.
    pub fn highlight_changes(&self, sheet: &impl IsA<gtk::Widget>) {
        let before: HashSet<&String> = self.0.iter().map(|(_, words)| words).collect();
        let mut changed = Self::of(sheet).0;
        changed.retain(|(_, words)| !before.contains(words));
        if changed.len() <= MOST_HIGHLIGHTED {
            changed.iter().for_each(|(part, _)| highlight(part));
        }
    }

    /// Notes the parts in `widget`, and returns the words that belong to none of them.
    fn read(&mut self, widget: &gtk::Widget) -> String {
        let own = widget.downcast_ref::<gtk::Label>().map(|label| label.text().into());
        let words: String =
            own.into_iter().chain(children(widget).map(|child| self.read(&child))).collect();
        let name = widget.widget_name();
        if !name.starts_with(PLACE) || words.is_empty() {
            return words;
        }
        // A row's name ends in its position, which changes when a row above it is removed.
        let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        self.0.push((widget.clone(), format!("{name} {words}")));
        String::new()
    }
}
