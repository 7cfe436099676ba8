//! The character whose sheet is open.

use std::sync::Arc;

use super::messages::Output;
use super::typed::InputError;
use crate::dice::Roll;
use crate::library::Library;
use crate::roster::{Catalogue, Character, PlayAction};
use crate::rules::{Ruleset, Sheet};
use crate::text;

/// A dialog keeps the character as they were when it opened.
#[derive(Clone, Debug)]
pub struct SheetContext {
    pub character: Arc<Character>,
    pub ruleset: Arc<Ruleset>,
    pub library: Library,
    /// Everybody in the roster, whom a spell may be for.
    pub catalogue: Arc<Catalogue>,
}

impl SheetContext {
    pub fn sheet(&self) -> Sheet<'_> {
        self.character.sheet(&self.ruleset)
    }

    /// A roll of theirs, for the dice tray's history.
    pub fn rolled(&self, what: &str, roll: Roll) -> Output {
        Output::Rolled(format!("{}, {what}", text::name(&self.character.name, 40)), roll)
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
