//! What an entry gives whoever has it, or an action gives its target for a while.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::amount::{Amount, Dice};
use crate::rules::formula::Formula;
use crate::rules::{Keyed, Operation};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "grants")]
pub struct Grants {
    pub effects: Vec<Effect>,
    pub resistances: Vec<SmolStr>,
    pub immunities: Vec<SmolStr>,
    pub vulnerabilities: Vec<SmolStr>,
    pub condition_immunities: Vec<SmolStr>,
    pub senses: Keyed<u32>,
    pub speeds: Keyed<u32>,
    pub speeds_as_walking: Vec<SmolStr>,
    pub hovers: bool,
    /// The mode in which attacks against it are rolled.
    pub attacked_with: Option<SmolStr>,
    pub extra_damage: Vec<Amount>,
    pub trains: Vec<SmolStr>,
    pub proficiencies: Vec<String>,
    pub prepared: Vec<SpellToCast>,
    /// When all of this counts.
    pub only: String,
    /// More, each with an `only` of its own.
    pub also: Vec<Grants>,
}

/// A change to some of the ruleset's values, or to how they are rolled.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an effect")]
pub struct Effect {
    pub to: Vec<SmolStr>,
    pub add: Option<Formula>,
    pub base: Option<Formula>,
    pub at_least: Option<Formula>,
    pub at_most: Option<Formula>,
    pub divide: Option<Formula>,
    pub set: Option<Formula>,
    pub mode: Option<SmolStr>,
    pub dice: Option<Dice>,
    pub when: Option<Formula>,
    /// When it counts, in words. With no `when`, the sheet cannot tell.
    pub only: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a spell to cast")]
pub struct SpellToCast {
    /// The last part of its id.
    pub spell: SmolStr,
    pub level: Option<u32>,
    pub per_day: Option<u32>,
    pub cost: Option<u32>,
    pub from_level: Option<u32>,
    #[serde(default)]
    pub only: String,
}

impl Grants {
    /// These, and then those in `also`, however deep.
    pub fn parts(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.also.iter().flat_map(Self::parts)).collect()
    }
}

impl Effect {
    /// Each formula that it has. A sound effect has at most one.
    pub fn changes(&self) -> impl Iterator<Item = (Operation, &Formula)> {
        let Self { add, base, at_least, at_most, divide, set, .. } = self;
        let given = Operation::ALL.into_iter().zip([add, base, at_least, at_most, divide, set]);
        given.filter_map(|(how, formula)| Some((how, formula.as_ref()?)))
    }

    pub fn changing(to: Vec<SmolStr>, change: Option<(Operation, Formula)>) -> Self {
        let given = |wanted| change.clone().filter(|(how, _)| *how == wanted).map(|(_, by)| by);
        let [add, base, at_least, at_most, divide, set] = Operation::ALL.map(given);
        Self { to, add, base, at_least, at_most, divide, set, ..Self::default() }
    }

    /// Whether only the player can tell when it counts.
    pub fn needs_judgement(&self) -> bool {
        !self.only.is_empty() && self.when.is_none()
    }
}
