//! The rules for what happens in play: rolls, resources, rests, damage and conditions.

use schemars::JsonSchema;
use serde::Deserialize;
use smol_str::SmolStr;

use super::Grant;
use super::keys::{Dice, Key, Keys};
use crate::rules::Score;
use crate::rules::formula::Formula;
use crate::text;

/// One way in which values are rolled.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a roll")]
pub struct RollKind {
    pub key: SmolStr,
    pub dice: Dice,
    #[serde(default)]
    pub modes: Vec<Mode>,
    /// The dice must show the value or less. Otherwise the value is added to them.
    #[serde(default)]
    pub under: bool,
    /// Added to every roll of this kind.
    pub add: Option<Formula>,
    /// What the dice must show, or better, to succeed whatever the value; and to fail so.
    pub critical: Option<Formula>,
    pub fumble: Option<Formula>,
    /// The total that succeeds.
    pub needs: Option<Formula>,
    #[serde(default)]
    pub counts: Counts,
}

/// What each way that a roll can go adds to a resource, as in `["death_failures", 2]`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "what a roll counts")]
pub struct Counts {
    pub critical: Option<(Key, Score)>,
    pub success: Option<(Key, Score)>,
    pub failure: Option<(Key, Score)>,
    pub fumble: Option<(Key, Score)>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a mode")]
pub struct Mode {
    pub name: String,
    pub dice: Dice,
    /// What it adds to a passive value.
    #[serde(default, deserialize_with = "text::whole_number")]
    pub passive: i32,
    /// Tags that a weapon has while it is rolled so.
    #[serde(default)]
    pub tags: Vec<SmolStr>,
    /// It is not offered to a character who has this tag, though it can still be asked for.
    pub not_with: Option<SmolStr>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a resource")]
pub struct Resource {
    pub key: SmolStr,
    pub name: String,
    pub(super) max: Option<Formula>,
    /// It starts empty and counts up, as coins do. Otherwise it starts full and is spent.
    #[serde(default)]
    pub counts_up: bool,
    pub when: Option<Formula>,
    pub group: Option<SmolStr>,
    /// Spending one rolls this and heals as much.
    pub heals: Option<Healing>,
    /// For a coin, how many of the smallest it is worth.
    #[serde(default, deserialize_with = "text::optional_whole_number")]
    pub worth: Option<u32>,
    /// A coin that change is never given in.
    #[serde(default)]
    pub rare: bool,
    pub stands_in: Option<StandIn>,
    /// The value that is its maximum.
    #[serde(skip)]
    pub limit: Option<usize>,
}

/// While a character has the resource, one class's features spend it in the place of another.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "what a resource stands in for")]
pub struct StandIn {
    #[serde(rename = "for")]
    pub resource: SmolStr,
    pub class: SmolStr,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "dice that heal")]
pub struct Healing {
    pub dice: Dice,
    #[serde(default)]
    pub add: Formula,
    #[serde(default, deserialize_with = "text::whole_number")]
    pub at_least: u32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a rest")]
pub struct Rest {
    pub key: SmolStr,
    pub name: String,
    /// How long it takes, which is how much of their time effects lose.
    #[serde(default, deserialize_with = "text::whole_number")]
    pub minutes: u32,
    /// Earlier rests whose good this one does too.
    #[serde(default)]
    pub includes: Keys,
    #[serde(default)]
    pub restores: Vec<Restoring>,
    /// Conditions that it ends.
    #[serde(default)]
    pub ends: Keys,
    /// It cannot be taken while one of these holds.
    #[serde(default)]
    pub unless: Vec<Warning>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "what a rest restores")]
pub struct Restoring {
    pub resources: Keys,
    /// Shared among the resources in their order. With none, all of each.
    pub amount: Option<Formula>,
    pub when: Option<Formula>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the rules for damage")]
pub struct Health {
    pub resource: Key,
    /// Is taken off any damage.
    pub armor: Option<Formula>,
    /// Takes damage first.
    pub temporary: Option<Key>,
    /// Takes the damage that is left when health runs out.
    pub overflow: Option<Key>,
    /// Counts up for each blow taken with no health left.
    pub when_down: Option<Key>,
    #[serde(default)]
    pub healing_clears: Keys,
    /// Conditions that running out of health ends.
    #[serde(default)]
    pub ends: Keys,
    /// Conditions that it begins, and those of them that end when some health is back.
    #[serde(default)]
    pub begins: Keys,
    #[serde(default)]
    pub healing_ends: Keys,
    #[serde(default)]
    pub reminders: Vec<Warning>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a condition")]
pub struct Condition {
    pub key: SmolStr,
    pub name: String,
    /// Other conditions that come with it.
    #[serde(default)]
    pub implies: Keys,
    #[serde(default)]
    pub grants: Grant,
}

/// Something to say while a condition holds.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a warning")]
pub struct Warning {
    pub when: Formula,
    /// Any `{}` in it is replaced by `number`.
    pub say: String,
    #[serde(default)]
    pub number: Formula,
    /// Nothing may be done on the sheet that brings it about.
    #[serde(default)]
    pub refuse: bool,
    /// For a reminder: the blow fills the health's `when_down`.
    #[serde(default)]
    pub fatal: bool,
    /// For a reminder: the attribute whose save must reach `number`, or concentration ends.
    pub concentration_save: Option<Key>,
    /// A word for it in the roster's list.
    pub label: Option<String>,
}
