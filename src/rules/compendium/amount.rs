//! How much: dice of damage or healing, and how often something can be used.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::dice::Expression;
use crate::rules::RulesetProblem;
use crate::rules::formula::Formula;

/// Dice notation that is known to be sound, kept as it was written but for its spaces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "SmolStr")]
#[schemars(with = "String", inline)]
pub struct Dice(SmolStr);

impl Dice {
    pub fn new(typed: &str) -> Result<Self, RulesetProblem> {
        match Expression::parse(typed) {
            Ok(_) => Ok(Self(typed.split_whitespace().collect::<String>().into())),
            Err(error) => Err(RulesetProblem::Dice { typed: typed.into(), error }),
        }
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn expression(&self) -> Expression {
        Expression::parse(&self.0).unwrap_or(Expression::number(0))
    }
}

impl TryFrom<SmolStr> for Dice {
    type Error = RulesetProblem;

    fn try_from(typed: SmolStr) -> Result<Self, RulesetProblem> {
        Self::new(&typed)
    }
}

/// Damage of one type, or healing.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an amount")]
pub struct Amount {
    pub dice: Option<Dice>,
    pub plus: Option<Formula>,
    #[serde(rename = "type")]
    pub damage_type: SmolStr,
    pub or_types: Vec<SmolStr>,
    pub per_slot: Option<Dice>,
    pub by_level: BTreeMap<u32, Dice>,
    pub only: String,
    pub when: Option<Formula>,
    pub counts: Option<Counts>,
    /// While `only` holds, it takes the place of the amount before it.
    pub instead: bool,
}

/// How the sheet treats something whose `only` it cannot judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Counts {
    #[serde(rename = "usually")]
    Usually,
    #[serde(rename = "if asked")]
    IfAsked,
}

/// Whether something with these keys counts only when the player asks for it.
pub fn waits_to_be_asked(only: &str, when: Option<&Formula>, counts: Option<Counts>) -> bool {
    counts.map_or(!only.is_empty() && when.is_none(), |counts| counts == Counts::IfAsked)
}

/// What holds at a level, of what changes by level.
pub fn at_level<T>(steps: &BTreeMap<u32, T>, level: u32) -> Option<&T> {
    steps.range(..=level).next_back().map(|(_, step)| step)
}

impl Amount {
    pub fn waits_to_be_asked(&self) -> bool {
        waits_to_be_asked(&self.only, self.when.as_ref(), self.counts)
    }

    /// The type that was picked, if it can be that, or else its own.
    pub fn type_for(&self, option: Option<&SmolStr>) -> &SmolStr {
        self.or_types.iter().find(|own| Some(*own) == option).unwrap_or(&self.damage_type)
    }

    /// Its dice at the lowest level.
    pub fn first_dice(&self) -> Option<&Dice> {
        self.dice.as_ref().or_else(|| self.by_level.values().next())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "uses")]
pub struct Uses {
    /// With none, there is one.
    pub count: Option<Formula>,
    pub by_level: BTreeMap<u32, u32>,
    pub recovers: Recovery,
    /// With none, all come back.
    pub regains: Option<Dice>,
    /// The ruleset's resource that counts them.
    pub resource: Option<SmolStr>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Recovery {
    Turn,
    Round,
    #[serde(rename = "short rest")]
    ShortRest,
    #[serde(rename = "long rest")]
    LongRest,
    Dawn,
    Day,
    #[default]
    Never,
}
