//! What a character has done in the games. No edit takes anything out of it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Character;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Deed {
    /// The id of the game that was played, which keeps its result from being recorded twice.
    pub id: String,
    /// Which of the games it was.
    pub game: String,
    #[schemars(with = "String")]
    pub when: Timestamp,
    pub text: String,
    /// Whether they won, if it was the adventure or PayDay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub won: Option<bool>,
    /// The ids of the achievements that the game earned.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub achievements: Vec<String>,
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

impl Character {
    /// This character, with `deeds` in their chronicle. A game that was undone and ended another
    /// way keeps its later ending.
    pub fn with_deeds(&self, deeds: &[Deed]) -> Self {
        let mut character = self.clone();
        for deed in deeds {
            match character.chronicle.iter_mut().find(|known| known.id == deed.id) {
                Some(known) if known.text != deed.text && known.when < deed.when => {
                    *known = deed.clone()
                }
                Some(_) => {}
                None => character.chronicle.push(deed.clone()),
            }
        }
        character.chronicle.sort_by_key(|deed| deed.when);
        character
    }

    /// Playing a game is not an edit, so it must not bring back a character who was deleted.
    pub(in crate::roster) fn equals_ignoring_deeds(&self, other: &Self) -> bool {
        self == other
            || (self.chronicle != other.chronicle
                && *self == Self { chronicle: self.chronicle.clone(), ..other.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_has_one_entry_which_tells_its_latest_ending() {
        let deed = |second, text: &str| Deed {
            won: None,
            achievements: Vec::new(),
            id: "1".into(),
            game: "adventure".into(),
            when: Timestamp::from_second(second).unwrap(),
            text: text.into(),
            unknown: Default::default(),
        };
        let endings = [deed(1, "Fell"), deed(2, "Won"), deed(3, "Won"), deed(1, "Fell")];
        assert_eq!(
            crate::roster::sample(1, "Mira").with_deeds(&endings).chronicle,
            [deed(2, "Won")]
        );
    }
}
