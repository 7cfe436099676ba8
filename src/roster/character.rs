//! One character, as stored.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;

use super::keyed::{Keyed, Score};
use super::{CharacterId, Deed};
use crate::rules::{Attribute, Ruleset};

/// The keys of the two choices that lists show and sort by, in a ruleset that has them.
pub const PROFESSION: &str = "profession";
pub const RACE: &str = "race";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a character")]
pub struct Character {
    #[serde(default)]
    pub id: CharacterId,
    pub name: String,
    pub ruleset: SmolStr,
    #[serde(default = "first_level", deserialize_with = "crate::text::whole_number")]
    pub level: u32,
    #[serde(default)]
    pub choices: Keyed<SmolStr>,
    #[serde(default)]
    pub attributes: Keyed<Score>,
    #[serde(default, deserialize_with = "null_as_empty")]
    pub description: String,
    #[serde(default, deserialize_with = "null_as_empty", skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The name of a file in the portraits folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub portrait: Option<SmolStr>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modified: Option<Timestamp>,
    /// Oldest first.
    #[serde(default, deserialize_with = "null_as_empty", skip_serializing_if = "Vec::is_empty")]
    pub chronicle: Vec<Deed>,
    /// Keys that this release does not know, kept so that saving loses none.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

fn first_level() -> u32 {
    1
}

fn null_as_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    json: D,
) -> Result<T, D::Error> {
    Option::deserialize(json).map(Option::unwrap_or_default)
}

impl Character {
    /// A character with no name, choices or scores yet.
    pub fn blank(id: CharacterId, ruleset: &Ruleset) -> Self {
        Self {
            id,
            name: String::new(),
            ruleset: ruleset.id.clone(),
            level: first_level(),
            choices: Keyed::default(),
            attributes: Keyed::default(),
            description: String::new(),
            tags: Vec::new(),
            portrait: None,
            modified: None,
            chronicle: Vec::new(),
            unknown: serde_json::Map::new(),
        }
    }

    pub fn choice(&self, key: &str) -> Option<&str> {
        self.choices.get(key).map(SmolStr::as_str)
    }

    /// The race and profession, as in `Half Elf Rogue`.
    pub fn calling(&self) -> String {
        let parts: Vec<&str> =
            [RACE, PROFESSION].iter().filter_map(|key| self.choice(key)).collect();
        parts.join(" ")
    }

    pub fn score(&self, attribute: &Attribute) -> i32 {
        self.attributes.get(&attribute.key).map_or(attribute.start, |score| score.0)
    }

    /// Every score by key: those of the ruleset in its order, then any others that are stored.
    pub fn scores<'a>(&'a self, ruleset: Option<&'a Ruleset>) -> impl Iterator<Item = Scored<'a>> {
        let attributes = ruleset.map_or(&[][..], |ruleset| &ruleset.attributes);
        let known = attributes.iter().map(|attribute| Scored {
            key: &attribute.key,
            attribute: Some(attribute),
            score: self.score(attribute),
        });
        let others =
            self.attributes.iter().filter(|(key, _)| attributes.iter().all(|a| a.key != **key));
        known.chain(others.map(|(key, score)| Scored { key, attribute: None, score: score.0 }))
    }

    /// Replaces NUL, which JSON can hold but no toolkit or terminal can, wherever text is shown.
    pub(super) fn replace_nuls(&mut self) {
        fn mend<T: AsRef<str> + From<String>>(text: &mut T) {
            if text.as_ref().contains('\0') {
                *text = text.as_ref().replace('\0', "\u{FFFD}").into();
            }
        }
        [&mut self.name, &mut self.description].into_iter().chain(&mut self.tags).for_each(mend);
        let choices = self.choices.iter_mut().flat_map(|(key, value)| [key, value]);
        let attributes = self.attributes.iter_mut().map(|(key, _)| key);
        choices.chain(attributes).chain([&mut self.ruleset]).for_each(mend);
    }
}

/// One of a character's scores, with its attribute if the ruleset knows it.
#[derive(Clone, Copy, Debug)]
pub struct Scored<'a> {
    pub key: &'a str,
    pub attribute: Option<&'a Attribute>,
    pub score: i32,
}

impl Scored<'_> {
    pub fn name(&self) -> &str {
        self.attribute.map_or(self.key, |attribute| &attribute.name)
    }
}

/// A classic Dwarf Fighter.
#[cfg(test)]
pub fn sample(id: u64, name: &str) -> std::sync::Arc<Character> {
    let rulesets = crate::rules::Rulesets::built_in();
    let blank = Character::blank(CharacterId::from_bits(id), rulesets.usual());
    let mut draft = super::Draft::of(blank, rulesets.usual().clone());
    draft.set(&super::Field::Name, name);
    draft.finish().unwrap().into()
}
