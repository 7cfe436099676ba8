//! The rules for a fight between several creatures: their order, their ends, and its difficulty.

use schemars::JsonSchema;
use serde::Deserialize;
use smol_str::SmolStr;

use super::keys::{Key, Keys};
use crate::rules::formula::Formula;
use crate::rules::{Keyed, Score};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "the rules for encounters")]
pub struct EncounterRules {
    /// The value that is rolled for the order of turns.
    pub initiative: Option<Key>,
    /// The mode in which the surprised roll that. With none, they lose their first turn.
    pub surprised_with: Option<SmolStr>,
    pub dead_when: Option<Formula>,
    /// The value that the dying roll as their turn starts.
    pub death_save: Option<Key>,
    /// The value that is rolled when damage reaches the health's overflow, and the condition that
    /// a failure brings, which takes its bearer out of the fight.
    pub overflow_save: Option<Key>,
    pub overflow_condition: Option<Key>,
    /// The condition that ends, with all that came with it, when whoever caused it cannot act.
    pub grapple: Option<Key>,
    /// The condition that anybody who can move gets up from.
    pub stands_up_from: Option<Key>,
    /// Conditions under which a hit in melee is a critical one.
    pub helpless: Keys,
    /// An effect that brings one of these does nothing to a creature that is immune to it.
    pub leading: Keys,
    /// These three are resources. Spending the first gives one more action.
    pub extra_action: Option<Key>,
    pub experience: Option<Key>,
    pub treasure: Option<Key>,
    /// For each level, one character's share of a low, a moderate and a high encounter.
    pub budgets: Vec<[Score; 3]>,
    /// From the smallest up.
    pub sizes: Vec<SmolStr>,
    /// What a fight takes the words of an entry's `only` to mean.
    pub situations: Keyed<Situation>,
}

/// Something about an attack or a save that a fight can tell without a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Situation {
    Always,
    /// It always counts, and the effect that it is part of then ends.
    Once,
    Melee,
    Ranged,
    /// The attacker has an ally who can act.
    Ally,
    Spell,
    Nonmagical,
}

/// Those that hold. With none, nothing is known, and the player must say what counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situations(u8);

impl Situations {
    pub const IN_A_FIGHT: Self = Self(1 << Situation::Always as u8 | 1 << Situation::Once as u8);

    pub fn with_if(self, situation: Situation, holds: bool) -> Self {
        Self(self.0 | u8::from(holds) << situation as u8)
    }

    pub fn has(self, situation: Situation) -> bool {
        self.0 & 1 << situation as u8 != 0
    }
}

impl EncounterRules {
    /// Whether the words `only` hold, or `None` if that cannot be told.
    pub fn judge(&self, only: &str, situations: Situations) -> Option<bool> {
        let known = self.situations.get(only).filter(|_| situations != Situations::default());
        known.map(|situation| situations.has(*situation))
    }
}
