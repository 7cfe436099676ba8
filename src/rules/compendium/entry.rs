//! One entry of the compendium.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::SmolStr;

use super::action::{Action, Outcome};
use super::amount::{Dice, Uses};
use super::choice::EntryChoice;
use super::grants::{Grants, SpellToCast};
use crate::rules::Keyed;
use crate::rules::formula::Formula;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an entry")]
pub struct CompendiumEntry {
    /// In a file, the last part of `PACK/KIND/ID`. Once its pack is read, the whole.
    pub id: SmolStr,
    pub name: SmolStr,
    pub aliases: Vec<SmolStr>,
    /// The full id of an entry whose keys this one takes.
    pub like: Option<SmolStr>,
    pub spell: Option<Box<Spell>>,
    pub monster: Option<Box<Monster>>,
    pub item: Option<Box<Item>>,
    pub feature: Option<Box<Feature>>,
    pub uses: Option<Box<Uses>>,
    pub grants: Option<Box<Grants>>,
    /// A spell's first is its casting.
    pub actions: Vec<Action>,
    pub choices: Vec<Arc<EntryChoice>>,
    /// By the id of a choice of one of its features or feats, the name of the option that it gets.
    pub decides: Keyed<SmolStr>,
    /// Rules that the mechanics do not hold.
    pub note: String,
    /// A whole description, as a book has it.
    pub text: String,
    /// Entries that its words name, each as `KIND/ID`.
    pub mentions: Vec<SmolStr>,
    /// Given only where the mechanics do not show it.
    pub automated: Option<Automated>,
}

/// How much of an entry's rule is held as data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Automated {
    Full,
    Partial,
    None,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a spell's details")]
pub struct Spell {
    pub level: Option<u32>,
    pub school: SmolStr,
    pub ritual: bool,
    pub classes: Vec<SmolStr>,
    pub components: SmolStr,
    pub material: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a stat block")]
pub struct Monster {
    pub size: Vec<SmolStr>,
    #[serde(rename = "type")]
    pub creature_type: SmolStr,
    pub tags: String,
    pub alignment: String,
    pub armor_class: Option<u32>,
    /// Taken off damage.
    pub armor: Option<u32>,
    pub armor_from: String,
    pub hp: Option<u32>,
    pub hit_dice: Option<Dice>,
    pub initiative: Option<i32>,
    pub attributes: Keyed<i32>,
    pub saves: Keyed<i32>,
    pub skills: Keyed<i32>,
    pub passive_perception: Option<u32>,
    pub languages: String,
    pub gear: String,
    pub challenge: SmolStr,
    pub xp: Option<u32>,
    pub legendary_actions: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an item's details")]
pub struct Item {
    pub category: SmolStr,
    pub detail: String,
    /// The ruleset's gear that it can be, by name or by kind.
    pub bases: Vec<SmolStr>,
    pub rarity: Option<Rarity>,
    pub attunement: bool,
    pub attuned_by: String,
    pub consumable: bool,
    pub weight: Option<f64>,
    pub cost: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    #[serde(rename = "very rare")]
    VeryRare,
    Legendary,
    Artifact,
    Varies,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a feature's details")]
pub struct Feature {
    /// The name of the class, subclass, species or background that gives it.
    pub of: SmolStr,
    pub level: Option<u32>,
    pub group: SmolStr,
    pub prerequisite: String,
    /// What the builder checks of that: a condition, and entries as `KIND/ID` of which one is needed.
    pub requires: Option<Formula>,
    pub needs: Vec<SmolStr>,
    pub repeatable: bool,
    /// The names of classes, and the ids of spells, that join its class's list of spells.
    pub adds_spells: Vec<SmolStr>,
    /// For a class, the sides of its hit die.
    pub die: Option<u32>,
}

impl Rarity {
    /// From the commonest up, each as a file writes it.
    pub const ALL: [(Self, &str); 7] = [
        (Self::Common, "common"),
        (Self::Uncommon, "uncommon"),
        (Self::Rare, "rare"),
        (Self::VeryRare, "very rare"),
        (Self::Legendary, "legendary"),
        (Self::Artifact, "artifact"),
        (Self::Varies, "varies"),
    ];

    pub fn key(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl CompendiumEntry {
    pub fn pack(&self) -> &str {
        self.id.split('/').next().unwrap_or_default()
    }

    pub fn kind(&self) -> &str {
        self.id.split('/').nth(1).unwrap_or_default()
    }

    /// The last part of its id.
    pub fn short_id(&self) -> &str {
        self.id.splitn(3, '/').last().unwrap_or_default()
    }

    /// Its name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &SmolStr> {
        [&self.name].into_iter().chain(&self.aliases)
    }

    /// The name of what gives it, or nothing.
    pub fn giver(&self) -> &str {
        self.feature.as_ref().map_or("", |feature| &feature.of)
    }

    pub fn needs_concentration(&self) -> bool {
        self.actions.first().is_some_and(|casting| casting.concentration)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.actions.iter().flat_map(Action::outcomes).map(|(_, outcome)| outcome)
    }

    /// Its own, and those that its actions give.
    pub fn all_grants(&self) -> impl Iterator<Item = &Grants> {
        let given = self.outcomes().filter_map(|outcome| outcome.grants.as_deref());
        self.grants.as_deref().into_iter().chain(given).flat_map(Grants::parts)
    }

    /// Every spell that it casts or prepares.
    pub fn spells(&self) -> impl Iterator<Item = &SpellToCast> {
        let prepared = self.all_grants().flat_map(|grants| &grants.prepared);
        let casts = self.actions.iter().flat_map(|action| &action.casts);
        casts.chain(prepared).filter(|cast| cast.spell != SpellToCast::ANY)
    }

    /// As a file has it: without the keys that say nothing.
    pub fn written(&self) -> Value {
        let mut written = serde_json::to_value(self).unwrap_or_default();
        drop_empty(&mut written);
        written
    }
}

fn drop_empty(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_empty),
        Value::Object(keys) => keys.retain(|key, value| {
            drop_empty(value);
            match value {
                Value::Null | Value::Bool(false) => false,
                // A file must have these keys, even if they are empty.
                Value::String(words) => !words.is_empty() || key == "spell",
                Value::Array(items) => !items.is_empty() || key == "to" || key == "of",
                // A spell with no details is still a spell.
                Value::Object(keys) => !keys.is_empty() || key == "spell",
                _ => true,
            }
        }),
        _ => {}
    }
}
