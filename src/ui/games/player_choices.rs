//! The roster's characters, on offer as players.

use std::sync::Arc;

use crate::games::PlayerIdentity;
use crate::library::identity_of;
use crate::library::session::{Contents, View};
use crate::roster::{Character, Query};
use crate::ui::widgets::Portraits;

#[derive(Clone, Debug)]
pub struct PlayerChoices {
    pub view: View,
    /// Offered first.
    pub selected: Option<Arc<Character>>,
    pub portraits: Portraits,
}

impl PlayerChoices {
    /// The one character who has just that name, if there is one.
    pub fn identity_called(&self, name: &str) -> Option<PlayerIdentity> {
        self.only_one_called(name).map(|character| identity_of(&character, &self.view.name))
    }

    pub fn matches(&self, typed: &str, most: usize) -> Vec<Arc<Character>> {
        let Contents::Open(catalogue) = &self.view.contents else {
            return Vec::new();
        };
        catalogue.search(&Query::new(typed)).take(most).cloned().collect()
    }

    pub fn only_one_called(&self, name: &str) -> Option<Arc<Character>> {
        let Contents::Open(catalogue) = &self.view.contents else { return None };
        let mut called = catalogue.called(name);
        called.next().filter(|_| called.next().is_none()).cloned()
    }
}
