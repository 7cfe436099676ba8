//! What the rows of the list show of each character.

use std::any::Any;
use std::sync::Arc;

use relm4::gtk::{self, prelude::*};

use crate::roster::Listing;
use crate::ui::widgets::{Avatar, AvatarSize, Face, Listed, Portraits};

pub struct ListedCharacters {
    pub listing: Listing,
    pub portraits: Portraits,
}

impl Listed for ListedCharacters {
    fn count(&self) -> usize {
        self.listing.len()
    }

    fn item(&self, at: usize) -> Option<(&str, Arc<dyn Any>)> {
        let character = self.listing.get(at)?;
        Some((character.id.as_str(), character.clone()))
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.listing.position(&id.into())
    }

    fn new_badge(&self) -> gtk::Widget {
        Avatar::new(AvatarSize::Small).upcast()
    }

    fn show(&self, at: usize, badge: &gtk::Widget) -> Option<[String; 2]> {
        let character = self.listing.get(at)?;
        badge.downcast_ref::<Avatar>()?.show_face(Face::of(character), &self.portraits);
        Some([character.name.clone(), character.calling()])
    }
}
