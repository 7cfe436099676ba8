//! The character whose sheet is open.

use std::sync::Arc;

use super::typed::InputError;
use crate::library::Library;
use crate::roster::{Character, PlayAction};
use crate::rules::{Ruleset, Sheet};

/// A dialog keeps the character as they were when it opened.
#[derive(Clone, Debug)]
pub struct SheetContext {
    pub character: Arc<Character>,
    pub ruleset: Arc<Ruleset>,
    pub library: Library,
}

impl SheetContext {
    pub fn sheet(&self) -> Sheet<'_> {
        self.character.sheet(&self.ruleset)
    }

    /// The character as `action` would leave them.
    pub fn after(&self, action: &PlayAction) -> Result<Character, InputError> {
        Ok(self.character.apply(&self.ruleset, action).map_err(InputError::Refused)?.0)
    }

    /// `action`, unless the rules refuse it.
    pub fn check(&self, action: PlayAction) -> Result<PlayAction, InputError> {
        self.after(&action).map(|_| action)
    }
}
