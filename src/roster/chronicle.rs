//! What a character has done in the games. It is only ever added to.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Character;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    /// The id of the game that was played, which keeps its result from being recorded twice.
    pub id: String,
    /// Which of the games it was.
    pub game: String,
    pub when: Timestamp,
    pub text: String,
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

impl Character {
    /// This character, with any of `deeds` that their chronicle lacks.
    pub fn with_deeds(&self, deeds: &[Deed]) -> Self {
        let mut character = self.clone();
        let new =
            deeds.iter().filter(|deed| self.chronicle.iter().all(|known| known.id != deed.id));
        character.chronicle.extend(new.cloned());
        character.chronicle.sort_by_key(|deed| deed.when);
        character
    }

    /// Playing a game is no edit, so it is in conflict with none.
    pub(super) fn is_but_for_deeds(&self, other: &Self) -> bool {
        self == other
            || (self.chronicle != other.chronicle
                && *self == Self { chronicle: self.chronicle.clone(), ..other.clone() })
    }
}
