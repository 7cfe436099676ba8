//! Attributes, and the ways to come by their scores.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use smol_str::SmolStr;

use super::Table;
use super::keys::{Dice, Key};
use crate::rules::Score;
use crate::text;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an attribute")]
pub struct Attribute {
    pub key: SmolStr,
    pub name: String,
    /// A line about it, which the builder shows.
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub short: String,
    #[serde(deserialize_with = "text::whole_number")]
    pub min: i32,
    #[serde(deserialize_with = "text::whole_number")]
    pub max: i32,
    #[serde(deserialize_with = "text::whole_number")]
    pub start: i32,
    /// Typed in like a score, but not one of them, as starting hit points may be.
    #[serde(default)]
    pub minor: bool,
    /// What is rolled for it when no method gives it a score.
    pub dice: Option<Dice>,
    /// The value that the sheet shows with it, such as its modifier.
    pub beside: Option<Key>,
    /// The value that is rolled for a save with it.
    pub save: Option<Key>,
    /// How the score itself is rolled.
    pub roll: Option<Key>,
    /// What a character whose highest attribute this is brings to the adventure.
    pub knack: Option<SmolStr>,
}

/// With none of `dice`, `array` and `points`, scores are typed in.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a method")]
pub struct Method {
    pub name: String,
    pub dice: Option<Dice>,
    #[serde(default, deserialize_with = "scores")]
    pub array: Option<Vec<i32>>,
    #[serde(default, deserialize_with = "text::optional_whole_number")]
    pub points: Option<i32>,
    #[serde(default)]
    pub costs: Table,
}

fn scores<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Vec<i32>>, D::Error> {
    let written = Option::<Vec<Score>>::deserialize(json)?;
    Ok(written.map(|scores| scores.into_iter().map(|Score(score)| score).collect()))
}

impl Attribute {
    /// The score that `typed` stands for, if it is a whole number within range.
    pub fn parse(&self, typed: &str) -> Option<i32> {
        let score = text::parse_number(typed)?;
        (self.min..=self.max).contains(&score).then_some(score)
    }

    /// The score within range that is nearest to `number`.
    pub fn nearest(&self, number: i64) -> i32 {
        number.clamp(self.min.into(), self.max.into()) as i32
    }

    /// How far along the range `score` lies, from 0 to 1.
    pub fn fraction(&self, score: i64) -> f64 {
        let floor = f64::from(self.min.min(0));
        ((score as f64 - floor) / (f64::from(self.max) - floor).max(1.0)).clamp(0.0, 1.0)
    }
}

impl Method {
    pub fn is_typing(&self) -> bool {
        self.dice.is_none() && self.array.is_none() && self.points.is_none()
    }

    /// The lowest and highest scores that can be bought.
    pub fn for_sale(&self) -> Option<(i64, i64)> {
        self.points.and(self.costs.span())
    }

    /// The points that are left after buying `scores`, of which any not for sale cost nothing.
    pub fn points_left(&self, scores: &[i32]) -> Option<i64> {
        let spent: i64 = scores.iter().map(|score| self.costs.at((*score).into())).sum();
        Some(i64::from(self.points?) - spent)
    }
}
