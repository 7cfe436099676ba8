//! What a choice, a piece of gear or a condition does to a value.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::RulesetProblem;
use super::keys::Keys;
use crate::rules::formula::Formula;

/// In the order in which they are applied.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    /// Takes the place of the value's formula. Of several, the highest counts.
    Base,
    #[default]
    Add,
    AtLeast,
    Divide,
    AtMost,
    Set,
}

impl Operation {
    pub const ALL: [Self; 6] =
        [Self::Add, Self::Base, Self::AtLeast, Self::AtMost, Self::Divide, Self::Set];

    /// As a file writes it.
    pub fn key(self) -> String {
        serde_json::to_value(self).unwrap_or_default().as_str().unwrap_or_default().into()
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "WrittenEffect")]
pub struct Effect {
    pub to: Keys,
    /// What a breakdown calls it, if not by the name of what grants it.
    pub name: Option<String>,
    pub when: Option<Formula>,
    pub change: Option<(Operation, Formula)>,
    /// The way of rolling that it calls for, such as Disadvantage.
    pub mode: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an effect")]
struct WrittenEffect {
    to: Keys,
    name: Option<String>,
    when: Option<Formula>,
    add: Option<Formula>,
    base: Option<Formula>,
    at_least: Option<Formula>,
    at_most: Option<Formula>,
    divide: Option<Formula>,
    set: Option<Formula>,
    mode: Option<String>,
}

impl TryFrom<WrittenEffect> for Effect {
    type Error = RulesetProblem;

    fn try_from(written: WrittenEffect) -> Result<Self, Self::Error> {
        let WrittenEffect { to, name, when, add, base, at_least, at_most, divide, set, mode } =
            written;
        let given = Operation::ALL.into_iter().zip([add, base, at_least, at_most, divide, set]);
        let mut given = given.filter_map(|(how, formula)| Some((how, formula?)));
        let change = given.next();
        if given.next().is_some() || change.is_some() == mode.is_some() {
            return Err(RulesetProblem::EffectNeedsOneChange);
        }
        Ok(Self { to, name, when, change, mode })
    }
}
