//! What is to be printed, and on what paper.

use std::sync::Arc;

use super::marks::Picture;
use crate::roster::Character;
use crate::rules::Rulesets;

/// In points, as are all lengths here.
pub const MARGIN: f64 = 42.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    pub fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout<'a> {
    Sheets,
    /// With its heading.
    Party(&'a str),
    SpellCards,
}

/// What is to be put on paper.
pub struct Job<'a> {
    pub characters: &'a [Arc<Character>],
    pub layout: Layout<'a>,
    pub paper: Paper,
    pub rulesets: &'a Rulesets,
    pub portrait: &'a dyn Fn(&str) -> Option<Picture>,
}

impl Job<'_> {
    pub(super) fn picture(&self, character: &Character) -> Option<Picture> {
        (self.portrait)(character.portrait.as_deref()?)
    }
}
