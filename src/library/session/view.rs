//! A snapshot of the roster that the window shows.

use std::sync::Arc;

use crate::library::{RosterName, Trouble};
use crate::roster::{Catalogue, Character};

#[derive(Clone, Debug)]
pub struct View {
    pub name: RosterName,
    pub contents: Contents,
}

impl View {
    pub fn character(&self, id: &str) -> Option<&Arc<Character>> {
        match &self.contents {
            Contents::Open(catalogue) => catalogue.roster().get(&id.into()),
            _ => None,
        }
    }

    /// Whether `other` is this very snapshot, which is quicker to tell than whether it is equal.
    pub fn is(&self, other: &Self) -> bool {
        self.name == other.name
            && match (&self.contents, &other.contents) {
                (Contents::Loading, Contents::Loading) => true,
                (Contents::Open(ours), Contents::Open(theirs)) => Arc::ptr_eq(ours, theirs),
                (Contents::Unreadable(ours), Contents::Unreadable(theirs)) => ours == theirs,
                _ => false,
            }
    }
}

#[derive(Clone, Debug)]
pub enum Contents {
    Loading,
    Open(Arc<Catalogue>),
    Unreadable(Trouble),
}
