//! What a choice, a piece of gear or a condition does to a value.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::RulesetProblem;
use super::keys::Keys;
use crate::dice::Expression;
use crate::rules::formula::Formula;
use crate::text;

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
    Multiply,
    Divide,
    AtMost,
    Set,
}

impl Operation {
    pub const ALL: [Self; 7] = [
        Self::Add,
        Self::Base,
        Self::AtLeast,
        Self::AtMost,
        Self::Divide,
        Self::Set,
        Self::Multiply,
    ];

    /// As a file writes it.
    pub fn key(self) -> String {
        serde_json::to_value(self).unwrap_or_default().as_str().unwrap_or_default().into()
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "WrittenEffect")]
#[schemars(with = "WrittenEffect")]
pub struct Effect {
    pub to: Keys,
    /// What a breakdown calls it, if not by the name of what grants it.
    pub name: Option<String>,
    pub when: Option<Formula>,
    pub change: Option<(Operation, Formula)>,
    /// The way of rolling that it calls for, such as Disadvantage.
    pub mode: Option<String>,
    pub roll: Option<RollChange>,
    /// The most that adding can bring the value to.
    pub up_to: Option<i64>,
    /// When it counts, if it does so only when the player asks for it on a roll.
    pub if_asked: Option<String>,
}

/// What an effect does when its value is rolled.
#[derive(Clone, Debug)]
pub enum RollChange {
    /// Dice to add, or with `instead` a weapon's new ones. Each holds from its level on.
    Dice {
        by_level: Vec<(u32, Expression)>,
        instead: bool,
    },
    Add(Formula),
    Reroll(Formula),
    DieAtLeast(Formula),
    TotalAtLeast(Formula),
    /// More of a weapon's dice on a critical hit.
    CriticalDice(Formula),
    BestOfTwo,
    Fails,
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
    multiply: Option<Formula>,
    mode: Option<String>,
    #[serde(default, deserialize_with = "text::optional_whole_number")]
    up_to: Option<i64>,
    if_asked: Option<String>,
}

impl TryFrom<WrittenEffect> for Effect {
    type Error = RulesetProblem;

    fn try_from(written: WrittenEffect) -> Result<Self, Self::Error> {
        let WrittenEffect { add, base, at_least, at_most, divide, set, multiply, .. } = written;
        let WrittenEffect { to, name, when, mode, up_to, if_asked, .. } = written;
        let given =
            Operation::ALL.into_iter().zip([add, base, at_least, at_most, divide, set, multiply]);
        let mut given = given.filter_map(|(how, formula)| Some((how, formula?)));
        let change = given.next();
        if given.next().is_some() || change.is_some() == mode.is_some() {
            return Err(RulesetProblem::EffectNeedsOneChange);
        }
        Ok(Self { to, name, when, change, mode, roll: None, up_to, if_asked })
    }
}
