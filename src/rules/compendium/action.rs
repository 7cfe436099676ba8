//! The one model for an attack, a spell's casting, a feature's use and an item's power.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::amount::{Amount, Uses};
use super::grants::{Grants, SpellToCast};
use super::timing::{Activation, Range, Span};
use crate::rules::formula::Formula;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an action")]
pub struct Action {
    pub name: String,
    pub activation: Activation,
    pub trigger: String,
    /// Of `resource`, or else of legendary actions, or else of the entry's uses.
    pub cost: Option<u32>,
    pub resource: Option<SmolStr>,
    pub uses: Option<Box<Uses>>,
    /// It comes back when a d6 shows this or more.
    pub recharge: Option<u32>,
    pub reach: Option<u32>,
    pub range: Option<Range>,
    pub long_range: Option<u32>,
    pub area: Option<Area>,
    pub targets: Option<u32>,
    pub target: String,
    pub duration: Option<Span>,
    pub concentration: bool,
    /// How many rays or darts there are.
    pub repeats: Option<u32>,
    pub repeats_by_level: BTreeMap<u32, u32>,
    pub attack: Option<AttackKind>,
    /// With none, the user's own.
    pub to_hit: Option<i32>,
    pub hit: Option<Box<Outcome>>,
    /// The key of an attribute.
    pub save: Option<SmolStr>,
    /// With none, the user's own.
    pub dc: Option<Formula>,
    pub failure: Option<Box<Outcome>>,
    /// A successful save takes half the damage. With no save, a miss does.
    pub half: bool,
    pub success: Option<Box<Outcome>>,
    /// What follows whatever is rolled.
    pub result: Option<Box<Outcome>>,
    pub multiattack: Vec<MultiattackPart>,
    pub casts: Vec<SpellToCast>,
    pub ability: Option<SmolStr>,
    pub caster_level: Option<u32>,
    pub slots: Vec<u32>,
    pub higher_slots: Option<HigherSlots>,
    pub note: String,
    /// Shown in the place of the description that would be made.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AttackKind {
    Melee,
    Ranged,
    #[serde(rename = "melee or ranged")]
    MeleeOrRanged,
    #[serde(rename = "melee spell")]
    MeleeSpell,
    #[serde(rename = "ranged spell")]
    RangedSpell,
    #[serde(rename = "melee or ranged spell")]
    MeleeOrRangedSpell,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an area")]
pub struct Area {
    pub shape: Shape,
    /// Its radius, length or side.
    pub size: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Sphere,
    Cylinder,
    Circle,
    Emanation,
    Cone,
    Cube,
    Square,
    Line,
    Wall,
}

/// What befalls a target.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an outcome")]
pub struct Outcome {
    pub damage: Vec<Amount>,
    pub healing: Option<Box<Amount>>,
    pub temporary_hp: Option<Box<Amount>>,
    pub conditions: Vec<SmolStr>,
    pub ends: Vec<SmolStr>,
    pub grants: Option<Box<Grants>>,
    /// Less than 0 pulls.
    pub push: Option<i32>,
    pub duration: Option<Span>,
    pub repeat_save: Vec<RepeatSave>,
    pub escape_dc: Option<u32>,
    /// A larger target takes only the damage.
    pub max_size: Option<SmolStr>,
    /// Otherwise the target takes only the damage.
    pub only: String,
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum RepeatSave {
    #[serde(rename = "end of turn")]
    EndOfTurn,
    #[serde(rename = "start of turn")]
    StartOfTurn,
    #[serde(rename = "damage")]
    Damage,
}

/// What each slot level above the spell's adds, besides dice.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "what higher slots add")]
pub struct HigherSlots {
    pub targets: Option<u32>,
    pub repeats: Option<u32>,
    /// These, and the dice, come only with this many levels.
    pub every: Option<u32>,
    pub note: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a part of a multiattack")]
pub struct MultiattackPart {
    pub count: Option<u32>,
    /// The names of other actions. Each time, any one of them is taken.
    pub of: Vec<String>,
}

impl Action {
    pub fn is_rolled(&self) -> bool {
        self.attack.is_some() || self.save.is_some()
    }

    /// Each outcome that it has, with its key.
    pub fn outcomes(&self) -> impl Iterator<Item = (&'static str, &Outcome)> {
        let Self { hit, failure, success, result, .. } = self;
        [("hit", hit), ("failure", failure), ("success", success), ("result", result)]
            .into_iter()
            .filter_map(|(key, outcome)| Some((key, outcome.as_deref()?)))
    }

    /// The damage of the first outcome that has any, without what only stands in for some of it.
    pub fn damage(&self) -> impl Iterator<Item = &Amount> {
        let first = self.outcomes().map(|(_, one)| &one.damage).find(|damage| !damage.is_empty());
        first.into_iter().flatten().filter(|amount| !amount.instead)
    }
}

impl Outcome {
    pub fn amounts(&self) -> impl Iterator<Item = &Amount> {
        let granted = self.grants.iter().flat_map(|grants| grants.parts());
        self.damage
            .iter()
            .chain(self.healing.as_deref())
            .chain(self.temporary_hp.as_deref())
            .chain(granted.flat_map(|grants| &grants.extra_damage))
    }
}
