//! The numbers that a ruleset works out, and the tables and training that go into them.

use schemars::JsonSchema;
use serde::Deserialize;
use smol_str::SmolStr;

use super::error::RulesetProblem;
use super::keys::Key;
use crate::rules::formula::Formula;
use crate::rules::{Keyed, Score};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a value")]
pub struct Value {
    pub key: SmolStr,
    pub name: String,
    /// A line about it, which the builder shows.
    #[serde(default)]
    pub about: String,
    /// Its name where there is little room.
    pub short: Option<String>,
    /// Its name as a term of another value.
    pub term: Option<String>,
    #[serde(default)]
    pub formula: Formula,
    /// It is on the sheet only while this holds.
    pub when: Option<Formula>,
    pub group: Option<SmolStr>,
    pub roll: Option<Key>,
    /// The rolled value that it stands in for, whose mode it follows.
    pub passive: Option<Key>,
    #[serde(default)]
    pub unit: String,
    #[serde(default)]
    pub signed: bool,
    #[serde(default)]
    pub trained: bool,
    /// A step on the way to other values, which is not printed.
    #[serde(default)]
    pub hidden: bool,
    /// It is worked out for each weapon.
    #[serde(skip)]
    pub of_weapon: bool,
}

impl Value {
    pub fn short(&self) -> &str {
        self.short.as_deref().unwrap_or(&self.name)
    }

    /// `number` with this value's sign and unit.
    pub fn show(&self, number: i64) -> String {
        let shown = crate::text::integer(number, self.signed);
        if self.unit.is_empty() { shown } else { format!("{shown} {}", self.unit) }
    }
}

/// A degree of training, and what it adds.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a rank")]
pub struct Rank {
    pub name: String,
    pub add: Formula,
}

/// Steps: each row holds from its number up to the next row's.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "Keyed<Score>")]
pub struct Table(Vec<(i64, i64)>);

impl TryFrom<Keyed<Score>> for Table {
    type Error = RulesetProblem;

    fn try_from(written: Keyed<Score>) -> Result<Self, RulesetProblem> {
        let row = |(from, result): (&SmolStr, &Score)| match from.trim().parse::<i32>() {
            Ok(from) => Ok((from.into(), result.0.into())),
            Err(_) => Err(RulesetProblem::TableRow(from.clone())),
        };
        let mut rows = written.iter().map(row).collect::<Result<Vec<_>, _>>()?;
        rows.sort_unstable();
        Ok(Self(rows))
    }
}

impl Table {
    /// Below the first row the result is 0.
    pub fn at(&self, number: i64) -> i64 {
        self.0.iter().rfind(|(from, _)| *from <= number).map_or(0, |(_, result)| *result)
    }

    /// Each row's number, and its result.
    pub fn rows(&self) -> &[(i64, i64)] {
        &self.0
    }

    pub fn span(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.0))
    }
}
