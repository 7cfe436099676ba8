//! Gear, attacks with it, and the other kinds of entry that a player fills in.

use serde::Deserialize;
use smol_str::SmolStr;

use super::keys::{Dice, Key};
use super::{Grant, Mode};
use crate::rules::Entry;
use crate::rules::formula::Formula;
use crate::text;

/// The kind of entry that is carried.
pub const GEAR: &str = "gear";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a piece of gear")]
pub struct Gear {
    pub name: SmolStr,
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
    /// Everybody can attack with it, and nobody carries it.
    #[serde(default)]
    pub innate: bool,
    #[serde(default)]
    pub tags: Vec<SmolStr>,
    /// What it gives while it is equipped.
    #[serde(default)]
    pub grants: Grant,
}

#[derive(Debug, Deserialize)]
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a kind of entry")]
pub struct EntryKind {
    pub key: SmolStr,
    pub name: String,
    /// Whether entries of this kind have a level, as spells do.
    #[serde(default)]
    pub levels: bool,
    /// Entries whose effects the ruleset knows by their names.
    #[serde(default)]
    pub known: Vec<Known>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a known entry")]
pub struct Known {
    pub name: SmolStr,
    #[serde(default)]
    pub grants: Grant,
}

impl Gear {
    /// One lot of it, in the pack.
    pub fn entry(&self) -> Entry {
        Entry { quantity: self.bundle.unwrap_or(1), ..Entry::new(GEAR, &self.name) }
    }

    /// Whether equipping it changes anything.
    pub fn is_worn(&self) -> bool {
        self.slot.is_some() || !self.grants.effects.is_empty()
    }

    /// What a list of gear says under its name.
    pub fn summary(&self) -> String {
        let damage = self.damage.as_ref().map(|dice| format!("{} {}", dice.0, self.damage_type));
        crate::text::joined([&self.kind, damage.unwrap_or_default().trim(), &self.cost], " · ")
    }
}
