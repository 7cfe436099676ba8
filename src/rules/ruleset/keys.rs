//! How one part of a ruleset names another, or some dice.

use std::fmt;

use schemars::JsonSchema;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use smol_str::SmolStr;

use super::error::RulesetProblem;
use crate::dice::Expression;

/// A key, and once it is linked, the place of what it names.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "SmolStr")]
#[schemars(description = "The key of something else in the ruleset.")]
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
#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(with = "serde_json::Value", description = "A key, or a list of keys.")]
#[schemars(extend("type" = ["string", "array"], "items" = {"type": "string"}))]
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

/// Dice notation, such as `2d6 + 1`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Dice(pub Expression);

impl TryFrom<String> for Dice {
    type Error = RulesetProblem;

    fn try_from(typed: String) -> Result<Self, RulesetProblem> {
        Expression::parse(&typed).map(Self).map_err(|error| RulesetProblem::Dice { typed, error })
    }
}
