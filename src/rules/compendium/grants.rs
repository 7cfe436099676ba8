//! What an entry gives whoever has it, or an action gives its target for a while.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::amount::{Amount, Counts, Dice, waits_to_be_asked};
use crate::rules::formula::Formula;
use crate::rules::ruleset::RollChange;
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
    /// The type of damage that a weapon deals in the place of its own.
    pub deals: SmolStr,
    /// Types that it can deal instead, if the player asks.
    pub can_deal: Vec<SmolStr>,
    pub trains: Vec<SmolStr>,
    pub proficiencies: Vec<String>,
    pub prepared: Vec<SpellToCast>,
    /// For other formulas to ask about with `has`.
    pub tags: Vec<SmolStr>,
    pub spell_bonuses: Vec<SpellBonus>,
    pub halves_damage: bool,
    /// Attributes. A save with one takes no damage for half, and half for all.
    pub evades: Vec<SmolStr>,
    /// Damage that would bring it down leaves it 1 health, for one of the entry's uses.
    pub drops_to_one: bool,
    /// When all of this counts, in words and as a condition.
    pub only: String,
    pub when: Option<Formula>,
    pub counts: Option<Counts>,
    /// It counts if this was picked when the action was taken.
    pub option: SmolStr,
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
    pub multiply: Option<Formula>,
    pub mode: Option<SmolStr>,
    pub dice: Option<Dice>,
    pub on_roll: Option<Formula>,
    pub reroll: Option<Formula>,
    pub die_at_least: Option<Formula>,
    pub total_at_least: Option<Formula>,
    pub critical_dice: Option<Formula>,
    pub best_of_two: bool,
    pub fails: bool,
    pub up_to: Option<i32>,
    pub dice_by_level: BTreeMap<u32, Dice>,
    /// Its dice take the place of a weapon's.
    pub instead: bool,
    pub counts: Option<Counts>,
    pub when: Option<Formula>,
    /// When it counts, in words. With no `when`, the sheet cannot tell.
    pub only: String,
}

/// Changes every spell that passes its other keys.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a bonus to spells")]
pub struct SpellBonus {
    /// It is for healing, and not for damage.
    pub healing: bool,
    pub plus: Option<Formula>,
    /// Every die counts as its highest face.
    pub highest: bool,
    /// A successful save still takes half the damage.
    pub half: bool,
    pub half_on_miss: bool,
    /// So many of the lowest dice of the damage are rolled again, if they are below the middle.
    pub rerolls: Option<Formula>,
    pub more_targets: u32,
    /// Damage of any type in `instead_of` is of this one.
    pub deals: SmolStr,
    pub instead_of: Vec<SmolStr>,
    /// The mode in which its first target saves.
    pub saved_with: Option<SmolStr>,
    pub lasts_twice: bool,
    /// What the caster regains when the spell heals somebody else.
    pub heals_caster: Option<Formula>,
    /// It adds to each ray or dart, and not just the first.
    pub each: bool,
    pub spell: SmolStr,
    pub school: SmolStr,
    pub class: SmolStr,
    #[serde(rename = "type")]
    pub damage_type: SmolStr,
    pub when: Option<Formula>,
    /// Which spells it is for, in words.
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

impl SpellToCast {
    /// Stands for whichever spell of its `level` the character has ready.
    pub const ANY: &str = "any";
}

impl Grants {
    pub fn waits_to_be_asked(&self) -> bool {
        self.option.is_empty() && waits_to_be_asked(&self.only, self.when.as_ref(), self.counts)
    }

    /// These, and then those in `also`, however deep.
    pub fn parts(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.also.iter().flat_map(Self::parts)).collect()
    }
}

type RollFormula<'a> = (&'static str, fn(Formula) -> RollChange, &'a Formula);

impl Effect {
    /// Each formula that it has. A sound effect has at most one.
    pub fn changes(&self) -> impl Iterator<Item = (Operation, &Formula)> {
        let Self { add, base, at_least, at_most, divide, set, multiply, .. } = self;
        let given =
            Operation::ALL.into_iter().zip([add, base, at_least, at_most, divide, set, multiply]);
        given.filter_map(|(how, formula)| Some((how, formula.as_ref()?)))
    }

    pub fn changing(to: Vec<SmolStr>, change: Option<(Operation, Formula)>) -> Self {
        let given = |wanted| change.clone().filter(|(how, _)| *how == wanted).map(|(_, by)| by);
        let [add, base, at_least, at_most, divide, set, multiply] = Operation::ALL.map(given);
        Self { to, add, base, at_least, at_most, divide, set, multiply, ..Self::default() }
    }

    /// Its formulas that are for a roll, each with its key and the change that it makes.
    pub fn roll_formulas(&self) -> impl Iterator<Item = RollFormula<'_>> {
        let all: [(_, fn(_) -> _, _); 5] = [
            ("on_roll", RollChange::Add, &self.on_roll),
            ("reroll", RollChange::Reroll, &self.reroll),
            ("die_at_least", RollChange::DieAtLeast, &self.die_at_least),
            ("total_at_least", RollChange::TotalAtLeast, &self.total_at_least),
            ("critical_dice", RollChange::CriticalDice, &self.critical_dice),
        ];
        all.into_iter().filter_map(|(key, change, formula)| Some((key, change, formula.as_ref()?)))
    }

    pub fn waits_to_be_asked(&self) -> bool {
        waits_to_be_asked(&self.only, self.when.as_ref(), self.counts)
    }

    /// Whether only the player can tell for sure when it counts.
    pub fn needs_judgement(&self) -> bool {
        self.counts.is_some() || self.waits_to_be_asked()
    }
}
