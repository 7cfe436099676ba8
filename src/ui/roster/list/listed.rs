//! What the rows of the list show of each character.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use relm4::RelmWidgetExt;
use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::selection::Selection;
use crate::library::Library;
use crate::text;
use crate::ui::widgets::{Avatar, AvatarSize, Face, Listed, Portraits};
use crate::wording::sheet::at_a_glance;

pub struct ListedCharacters {
    pub selection: Selection,
    pub portraits: Portraits,
    pub library: Library,
}

pub fn group_title(tag: Option<&str>) -> String {
    tag.map_or_else(|| tr!("Untagged"), |tag| format!("#{tag}"))
}

impl Listed for ListedCharacters {
    fn count(&self) -> usize {
        self.selection.listing().len()
    }

    fn item(&self, at: usize) -> Option<(&str, Arc<dyn Any>)> {
        let character = self.selection.listing().get(at)?;
        Some((character.id.as_str(), character.clone()))
    }

    fn position(&self, id: &str, near: usize) -> Option<usize> {
        self.selection.listing().position(&id.into(), near)
    }

    fn heading(&self, at: usize) -> Option<(String, usize)> {
        let group = self.selection.listing().group_of(at).filter(|group| at < group.rows.start)?;
        Some((group_title(group.tag.as_deref()), group.rows.len()))
    }

    fn peers(&self, at: usize) -> Range<usize> {
        self.selection.listing().group_of(at).map_or(0..self.count(), |group| group.rows.clone())
    }

    fn is_selected(&self, at: usize, _: usize) -> bool {
        self.selection.has(at)
    }

    fn new_badge(&self) -> gtk::Widget {
        Avatar::new(AvatarSize::Small).upcast()
    }

    fn show(&self, at: usize, badge: &gtk::Widget) -> Option<[String; 2]> {
        let character = self.selection.listing().get(at)?;
        badge.downcast_ref::<Avatar>()?.show_face(Face::of(character), &self.portraits);
        // Most characters have nothing on them, and then no sheet is built.
        let details = character.details();
        let is_plain = details.marks.iter().next().is_none()
            && details.conditions.is_empty()
            && details.effects.is_empty();
        let states = match is_plain {
            true => Vec::new(),
            false => {
                at_a_glance(&character.sheet(&self.library.ruleset_or_missing(&character.ruleset)))
            }
        };
        let is_down = states.first().map(|(_, is_down)| *is_down);
        badge.set_class_active("down", is_down == Some(true));
        badge.set_class_active("busy", is_down == Some(false));
        let about = states.into_iter().map(|(words, _)| words).chain([character.calling()]);
        Some([character.name.clone(), text::joined(about, " · ")])
    }
}
