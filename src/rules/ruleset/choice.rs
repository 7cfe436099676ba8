//! What a character picks, what that grants, and how a generated character picks.

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Deserialize;
use smol_str::SmolStr;

use super::Effect;
use super::content::{Content, Identified};
use super::keys::{Dice, Key, Keys, one_or_many};
use crate::rules::Keyed;
use crate::rules::compendium::{CompendiumEntry, LinkedFeature};
use crate::rules::formula::Formula;
use crate::text;

/// Something that a character picks one of, such as a race.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a choice")]
pub struct Choice {
    pub key: SmolStr,
    pub name: String,
    #[serde(default)]
    pub optional: bool,
    /// Generated characters are left without it.
    #[serde(default)]
    pub by_hand: bool,
    /// Present where a player may write in an option of their own, which then grants this.
    pub custom: Option<Grant>,
    #[serde(default)]
    pub options: Content<Pick>,
    #[serde(skip)]
    pub(super) is_per_class: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an option")]
pub struct Pick {
    /// Stays the same when the name changes. Without one, it is made from the name.
    #[serde(default)]
    pub id: SmolStr,
    pub name: SmolStr,
    /// Other names that it is found by, such as those that it had before.
    #[serde(default)]
    pub aliases: Vec<SmolStr>,
    /// An earlier option whose grants this one has too.
    pub like: Option<Key>,
    /// The class that it belongs to, and the level in that class from which it counts.
    pub of: Option<SmolStr>,
    #[serde(default, deserialize_with = "text::whole_number")]
    pub from_level: u32,
    #[serde(default, deserialize_with = "text::optional_whole_number")]
    pub die: Option<u32>,
    pub casts: Option<ClassCasting>,
    #[serde(default)]
    pub grants: Grant,
    /// What it grants only as a character's first class.
    #[serde(default)]
    pub first: Grant,
    #[serde(default)]
    pub generate: Generation,
    /// Those of the built-in pack, once a sheet has needed them.
    #[serde(skip)]
    pub(in crate::rules) features: OnceLock<Vec<LinkedFeature>>,
    #[serde(skip)]
    pub(in crate::rules) entry: OnceLock<Option<&'static Arc<CompendiumEntry>>>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "grants")]
pub struct Grant {
    pub effects: Vec<Effect>,
    pub tags: Vec<SmolStr>,
    /// Values that it gives the first rank of training in.
    pub trains: Keys,
    pub proficiencies: Vec<String>,
    /// The names of features, by the level at which they come.
    pub features: std::collections::BTreeMap<u32, Vec<String>>,
    pub place: Option<Offer>,
}

/// Points that the player adds to attributes. Offers with one key are added together.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "points to place")]
pub struct Offer {
    pub key: SmolStr,
    pub name: String,
    pub points: Formula,
    /// The most that one attribute can take.
    #[serde(default, deserialize_with = "text::optional_whole_number")]
    pub each: Option<i32>,
    /// The score that they cannot raise an attribute past.
    #[serde(default, deserialize_with = "text::optional_whole_number")]
    pub cap: Option<i64>,
    /// With none named, all the scores.
    #[serde(default)]
    pub among: Keys,
}

/// What each level in a class adds to one value.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the rules for classes")]
pub struct Classes {
    pub to: Key,
    /// What a breakdown calls the dice.
    pub dice_name: String,
    /// The die of a class that names none.
    #[serde(deserialize_with = "text::whole_number")]
    pub die: u32,
    /// What the die counts for at a character's first level, and later if it is not rolled.
    pub first: Formula,
    pub later: Formula,
    #[serde(default)]
    pub add: Formula,
    #[serde(default, deserialize_with = "text::optional_whole_number")]
    pub at_least: Option<i32>,
}

/// How to make a sensible character. A ruleset's and those of the options picked all count.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "ways to generate")]
pub struct Generation {
    pub method: Option<Key>,
    pub names: Option<Key>,
    /// Attributes, the one that matters most first.
    pub favours: Keys,
    /// How many of `skills` to train.
    #[serde(deserialize_with = "text::whole_number")]
    pub trains: usize,
    pub skills: Keys,
    pub kit: Vec<Kit>,
    pub resources: Keyed<Dice>,
    /// Lists to draw a description from, each under its heading.
    pub traits: Keyed<Vec<String>>,
}

/// Gear to draw one piece from. An empty name is nothing.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Kit(
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "Keys")]
    pub Vec<SmolStr>,
);

impl Identified for Pick {
    fn identity(&mut self) -> (&mut SmolStr, &SmolStr, &[SmolStr]) {
        (&mut self.id, &self.name, &self.aliases)
    }
}

impl Choice {
    pub fn names(&self) -> impl Iterator<Item = &SmolStr> {
        self.options.iter().map(|option| &option.name)
    }

    /// The option that `typed` names, ignoring case, accents and punctuation.
    pub fn find(&self, typed: &str) -> Option<&Pick> {
        self.options.named(typed)
    }

    /// Whether its options belong to classes, so that a character has one for each class.
    pub fn is_per_class(&self) -> bool {
        self.is_per_class
    }

    /// The options that are like the one with that name, as a hill dwarf is like a dwarf.
    pub fn kinds_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Pick> {
        let is_kind =
            move |option: &&Pick| self.lineage(option).skip(1).any(|one| one.name == name);
        self.options.iter().filter(is_kind)
    }

    /// `option`, then the option that it is like, and so on.
    pub fn lineage<'a>(&'a self, option: &'a Pick) -> impl Iterator<Item = &'a Pick> {
        std::iter::successors(Some(option), |option| self.options.get(option.like.as_ref()?.at))
    }
}

/// How a class casts its spells.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "how a class casts")]
pub struct ClassCasting {
    /// The key of an attribute.
    pub ability: SmolStr,
    /// How many spells it can have ready.
    pub prepares: Option<Formula>,
    /// Whether a long rest lets it change them.
    #[serde(default)]
    pub changes: bool,
    pub rituals: Option<Rituals>,
}

/// Which of its rituals a class can cast without a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Rituals {
    Prepared,
    Known,
}
