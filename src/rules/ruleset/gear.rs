//! Gear, attacks with it, and the other kinds of entry that a player fills in.

use schemars::JsonSchema;
use serde::Deserialize;
use smol_str::SmolStr;

use super::content::{Content, Identified};
use super::keys::{Dice, Key};
use super::{Grant, Mode};
use crate::rules::formula::Formula;
use crate::text;

/// The kind of entry that is carried.
pub const GEAR: &str = "gear";

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a piece of gear")]
pub struct Gear {
    /// Stays the same when the name changes. Without one, it is made from the name.
    #[serde(default)]
    pub id: SmolStr,
    pub name: SmolStr,
    /// Other names that it is found by, such as those that it had before.
    #[serde(default)]
    pub aliases: Vec<SmolStr>,
    /// Proficiency with its kind is proficiency with it.
    #[serde(default)]
    pub kind: String,
    #[serde(default)]
    pub weight: f64,
    #[serde(default)]
    pub cost: String,
    /// How many it comes in.
    #[serde(default, deserialize_with = "text::optional_whole_number")]
    pub bundle: Option<u32>,
    /// Equipping it puts away whatever else has this slot.
    pub slot: Option<SmolStr>,
    pub damage: Option<Dice>,
    #[serde(default)]
    pub damage_type: String,
    /// Other dice that its damage can be rolled with.
    #[serde(default)]
    pub modes: Vec<Mode>,
    /// The name of the gear that each attack uses one of.
    pub ammunition: Option<SmolStr>,
    /// The last part of the id of its mastery.
    pub mastery: Option<SmolStr>,
    /// Everybody can attack with it, and nobody carries it.
    #[serde(default)]
    pub innate: bool,
    #[serde(default)]
    pub tags: Vec<SmolStr>,
    /// What it gives while it is equipped.
    #[serde(default)]
    pub grants: Grant,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the rules for attacks")]
pub struct Attack {
    /// Values that are worked out for each weapon.
    pub to_hit: Option<Key>,
    pub damage: Key,
    /// A die of this many sides is rolled for damage if that is more than the weapon's own can show.
    pub least_die: Option<Formula>,
    /// Other dice that any damage can be rolled with.
    #[serde(default)]
    pub modes: Vec<Mode>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a kind of entry")]
pub struct EntryKind {
    pub key: SmolStr,
    pub name: String,
    /// Whether entries of this kind have a level, as spells do.
    #[serde(default)]
    pub levels: bool,
    /// Entries whose effects the ruleset knows.
    #[serde(default)]
    pub known: Content<KnownEntry>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a known entry")]
pub struct KnownEntry {
    /// Stays the same when the name changes. Without one, it is made from the name.
    #[serde(default)]
    pub id: SmolStr,
    pub name: SmolStr,
    /// Other names that it is found by, such as those that it had before.
    #[serde(default)]
    pub aliases: Vec<SmolStr>,
    #[serde(default)]
    pub grants: Grant,
}

impl Identified for Gear {
    fn identity(&mut self) -> (&mut SmolStr, &SmolStr, &[SmolStr]) {
        (&mut self.id, &self.name, &self.aliases)
    }
}

impl Identified for KnownEntry {
    fn identity(&mut self) -> (&mut SmolStr, &SmolStr, &[SmolStr]) {
        (&mut self.id, &self.name, &self.aliases)
    }
}

impl Gear {
    /// Whether equipping it changes anything.
    pub fn is_worn(&self) -> bool {
        self.slot.is_some() || !self.grants.effects.is_empty()
    }
}
