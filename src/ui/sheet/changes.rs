//! Showing where on a sheet an edit has happened.

use std::collections::HashSet;

use relm4::gtk::{self, prelude::*};

use super::messages::Input;
use crate::ui::widgets::{Rendered, highlight};

/// If more than this has changed, as after a level-up, lighting it all would point at nothing.
const MOST_HIGHLIGHTED: usize = 12;

/// Each named part of a sheet, with its name and the words on it.
pub struct Snapshot(Vec<(gtk::Widget, String)>);

impl Snapshot {
    pub fn of(sheet: &Rendered<Input>) -> Self {
        let mut snapshot = Self(Vec::new());
        snapshot.read(sheet);
        snapshot
    }

    /// Highlights the parts that are new since this snapshot, or have other words.
    pub fn highlight_changes(&self, sheet: &Rendered<Input>) {
        let before: HashSet<&String> = self.0.iter().map(|(_, words)| words).collect();
        let mut changed = Self::of(sheet).0;
        changed.retain(|(_, words)| !before.contains(words));
        if changed.len() <= MOST_HIGHLIGHTED {
            changed.iter().for_each(|(part, _)| highlight(part));
        }
    }

    /// Notes the named parts in `part`, and returns the words that belong to none of them.
    fn read(&mut self, part: &Rendered<Input>) -> String {
        let own = part.widget.downcast_ref::<gtk::Label>().map(|label| label.text().into());
        let words: String =
            own.into_iter().chain(part.children.iter().map(|child| self.read(child))).collect();
        let Some(name) = part.place.as_ref().filter(|_| !words.is_empty()) else { return words };
        // A row's name ends in its position, which changes when a row above it is removed.
        let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        self.0.push((part.widget.clone(), format!("{name} {words}")));
        String::new()
    }
}
