//! How one part of a ruleset names another, or some dice.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use smol_str::SmolStr;

use crate::dice::Expression;

/// A key, and once it is linked, the place of what it names.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "SmolStr")]
pub struct Key {
    pub(super) text: SmolStr,
    pub at: usize,
}

impl From<SmolStr> for Key {
    fn from(text: SmolStr) -> Self {
        Self { text, at: 0 }
    }
}

/// One key or a list of them, and once they are linked, the places of all that they name.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub(super) texts: Vec<SmolStr>,
    pub at: Vec<usize>,
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Ok(Self { texts: json.deserialize_any(OneOrMany)?, at: Vec::new() })
    }
}

struct OneOrMany;

impl<'de> Visitor<'de> for OneOrMany {
    type Value = Vec<SmolStr>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a name or a list of names")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![text.into()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(list))
    }
}

pub(super) fn one_or_many<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<SmolStr>, D::Error> {
    json.deserialize_any(OneOrMany)
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Dice(pub Expression);

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let refuse = |error| format!("{} are no dice: {error}", crate::text::quoted(&text));
        Expression::parse(&text).map(Self).map_err(refuse)
    }
}
