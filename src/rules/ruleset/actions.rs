//! The rules for taking an entry's actions: casting, slots, concentration and time.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Warning;
use super::keys::{Key, Keys};
use crate::rules::formula::Formula;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "the rules for actions")]
pub struct ActionRules {
    #[serde(deserialize_with = "crate::text::whole_number")]
    pub rounds_a_minute: u32,
    /// The value that an attack must reach, and that a beast's form sets.
    pub armor_class: Option<Key>,
    pub speed: Option<Key>,
    /// These three values say how many there can be.
    pub attacks: Option<Key>,
    pub attunements: Option<Key>,
    pub masteries: Option<Key>,
    /// What `casting_modifier` stands for in a weapon's mastery, and the DC of its saves.
    pub weapon_modifier: Formula,
    /// Nothing that takes time can be done while one of these holds.
    pub unless: Vec<Warning>,
    pub cannot_cast: Vec<Warning>,
    pub concentration: Option<Concentration>,
    pub abilities: Vec<CastingAbility>,
    pub slots: Vec<Slots>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the rules for concentration")]
pub struct Concentration {
    pub condition: Key,
    pub ends_when: Option<Formula>,
}

/// An attribute that spells can be cast with.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a casting ability")]
pub struct CastingAbility {
    pub attribute: Key,
    pub modifier: Key,
    /// Whether the character casts with it.
    pub when: Formula,
    /// Values, of which the first that is on the sheet counts, or else the last.
    pub dc: Keys,
    pub attack: Keys,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "slots")]
pub struct Slots {
    pub resource: Key,
    pub level: Formula,
}
