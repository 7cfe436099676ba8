//! One row of the list, reused for whichever character scrolls into view.

use std::sync::Arc;

use relm4::gtk::{self, accessible, prelude::*};

use crate::roster::{Character, CharacterId};
use crate::text::{self, NAME_LIMIT};
use crate::ui::widgets::{Avatar, AvatarSize, Face, Named, Portraits};

pub struct Row {
    pub widget: gtk::Grid,
    /// In the list, from 0.
    pub position: usize,
    character: Option<Arc<Character>>,
    avatar: Avatar,
    lines: [gtk::Inscription; 2],
}

impl Row {
    pub fn new() -> Self {
        let widget = gtk::Grid::builder()
            .css_name("row")
            .css_classes(["activatable"])
            .accessible_role(gtk::AccessibleRole::ListItem)
            .focusable(true)
            .column_spacing(12)
            .vexpand(false)
            .build();
        let (avatar, lines) = (Avatar::new(AvatarSize::Small), ["name", "dim-label"].map(line));
        widget.attach(&avatar, 0, 0, 1, 2);
        (0..).zip(&lines).for_each(|(at, line)| widget.attach(line, 1, at, 1, 1));
        widget.update_state(&[accessible::State::Selected(Some(false))]);
        Self { widget, position: 0, character: None, avatar, lines }
    }

    pub fn id(&self) -> Option<&CharacterId> {
        self.character.as_ref().map(|shown| &shown.id)
    }

    /// Makes it the row at `position` among `all`.
    pub fn place(&mut self, position: usize, all: usize) {
        use accessible::Relation::{PosInSet, SetSize};
        self.position = position;
        self.widget.update_relation(&[PosInSet(position as i32 + 1), SetSize(all as i32)]);
    }

    pub fn shows(&self, character: &Character) -> bool {
        self.id() == Some(&character.id)
    }

    pub fn show(&mut self, character: &Arc<Character>, selected: bool, portraits: &Portraits) {
        if selected != self.widget.state_flags().contains(gtk::StateFlags::SELECTED) {
            match selected {
                true => self.widget.set_state_flags(gtk::StateFlags::SELECTED, false),
                false => self.widget.unset_state_flags(gtk::StateFlags::SELECTED),
            }
            self.widget.update_state(&[accessible::State::Selected(Some(selected))]);
        }
        if !self.shows(character) {
            self.widget.reset_property(gtk::AccessibleProperty::Description);
        }
        if self.character.replace(character.clone()).is_some_and(|old| Arc::ptr_eq(&old, character))
        {
            return;
        }
        let words =
            [&character.name, &character.calling()].map(|words| text::name(words, NAME_LIMIT));
        self.avatar.show_face(Face::of(character), portraits);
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
