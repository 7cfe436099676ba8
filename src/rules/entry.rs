//! An entry on a sheet: a piece of gear, a feat, a spell, or whatever else the ruleset has lists of.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::compendium::{BuiltInPack, CompendiumEntry, StoredCopy};
use super::ruleset::EntryKind;
use super::{GEAR, Gear, KnownEntry, Operation, Ruleset};
use crate::text::{optional_whole_number, whole_number};

pub(super) type Unknown = serde_json::Map<String, serde_json::Value>;

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Tells an entry from the others on its sheet, whatever it is called.
pub type EntryId = SmolStr;

/// A piece of gear, a feat, a spell, or whatever else the ruleset has lists of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "an entry")]
pub struct Entry {
    /// Tells it from the sheet's other entries. One that is missing or repeated is made up.
    #[serde(rename = "instance_id")]
    pub id: EntryId,
    /// The id of the content that it is. Without one, it is found by `like` or `name`.
    #[serde(skip_serializing_if = "is_default")]
    pub content_id: Option<SmolStr>,
    /// That content, whole, if it comes from an added pack.
    #[serde(skip_serializing_if = "is_default")]
    pub copy: Option<StoredCopy>,
    pub kind: SmolStr,
    pub name: String,
    /// The name of the ruleset's gear that it counts as, if it has a name of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub like: Option<SmolStr>,
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_one")]
    pub quantity: u32,
    /// Equipped, or in force.
    pub active: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub attuned: bool,
    /// A spell that is known, or in the spellbook, and not ready to cast.
    #[serde(skip_serializing_if = "is_default")]
    pub unprepared: bool,
    /// The class whose spell it is, or the key of the attribute that it is cast with.
    #[serde(skip_serializing_if = "is_default")]
    pub cast_as: Option<SmolStr>,
    /// The name of the feature or the feat that this spell was picked for, and that keeps it prepared.
    #[serde(skip_serializing_if = "is_default")]
    pub given_by: Option<SmolStr>,
    /// The id of the spell that is written on this scroll.
    #[serde(skip_serializing_if = "is_default")]
    pub spell: Option<SmolStr>,
    #[serde(deserialize_with = "optional_whole_number", skip_serializing_if = "is_default")]
    pub level: Option<u32>,
    /// Of one piece.
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: String,
    /// A formula.
    #[serde(skip_serializing_if = "is_default")]
    pub uses: String,
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_default")]
    pub spent: u32,
    /// The rest that restores its uses.
    #[serde(skip_serializing_if = "is_default")]
    pub rest: Option<SmolStr>,
    #[serde(skip_serializing_if = "is_default")]
    pub bonuses: Vec<Bonus>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

fn is_one(quantity: &u32) -> bool {
    *quantity == 1
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a bonus")]
pub struct Bonus {
    /// The key of a value, or of a group of them.
    pub to: SmolStr,
    #[serde(default, skip_serializing_if = "is_default")]
    pub how: Operation,
    /// A formula.
    pub amount: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Entry {
    fn default() -> Self {
        Self {
            id: EntryId::default(),
            content_id: None,
            copy: None,
            kind: GEAR.into(),
            name: String::new(),
            like: None,
            quantity: 1,
            active: false,
            attuned: false,
            unprepared: false,
            cast_as: None,
            given_by: None,
            spell: None,
            level: None,
            weight: None,
            dice: String::new(),
            uses: String::new(),
            spent: 0,
            rest: None,
            bonuses: Vec::new(),
            text: String::new(),
            unknown: Unknown::new(),
        }
    }
}

impl Entry {
    /// Gear starts in the pack, and anything else in force.
    pub fn new(kind: &str, name: &str) -> Self {
        Self { kind: kind.into(), name: name.into(), active: kind != GEAR, ..Self::default() }
    }

    pub fn is_gear(&self) -> bool {
        self.kind == GEAR
    }

    /// The ruleset's gear that it is, or counts as.
    pub fn gear<'a>(&self, rules: &'a Ruleset) -> Option<&'a Gear> {
        let gear = self.is_gear().then_some(&rules.gear)?;
        let linked = self.content_id.as_ref().and_then(|id| gear.with_id(id));
        linked.or_else(|| gear.named(self.like.as_deref().unwrap_or(&self.name)))
    }

    pub fn is_weapon(&self, rules: &Ruleset) -> bool {
        self.is_gear()
            && (!self.dice.is_empty() || self.gear(rules).is_some_and(|gear| gear.damage.is_some()))
    }

    /// The ruleset's feat, spell or the like that it is.
    pub fn known<'a>(&self, rules: &'a Ruleset) -> Option<&'a KnownEntry> {
        let known = &rules.entry_kind(&self.kind)?.known;
        let linked = self.content_id.as_ref().and_then(|id| known.with_id(id));
        linked.or_else(|| known.named(&self.name))
    }

    /// The compendium entry that it is linked to, unless the ruleset has that content itself.
    pub fn content(&self, rules: &Ruleset) -> Option<&CompendiumEntry> {
        let id = self.content_id.as_ref()?;
        let is_known = |kind: &EntryKind| kind.known.with_id(id).is_some();
        let entry = match &self.copy {
            Some(copy) => copy.entry(),
            None if rules.gear.with_id(id).is_some() || rules.entries.iter().any(is_known) => None,
            None => BuiltInPack::entry(id),
        };
        entry.map(|entry| &**entry)
    }

    /// Records the id of the content that it is, so that renaming either keeps them together.
    pub fn link(&mut self, rules: &Ruleset) {
        let gear = self.gear(rules).map(|gear| &gear.id);
        let own = gear.or_else(|| Some(&self.known(rules)?.id));
        if let Some(id) = own.filter(|_| self.copy.is_none() && self.content(rules).is_none()) {
            self.content_id = Some(id.clone());
        }
    }

    /// Gives an id to each entry that has none, or another's. It follows from the kind and the name
    /// alone, so every reader of a file gives an entry the same one, and a shield that is added
    /// on two machines is one shield when they merge.
    pub fn fill_in_ids(entries: &mut [Self]) {
        let mut taken = HashSet::new();
        let lacking: Vec<&mut Self> = entries
            .iter_mut()
            .filter(|entry| entry.id.is_empty() || !taken.insert(entry.id.clone()))
            .collect();
        let mut attempts = HashMap::new();
        for entry in lacking {
            let name = format!("{}:{}", entry.kind, entry.name);
            let attempts = attempts.entry(xxh3_64(name.as_bytes())).or_insert(0_u64..);
            let mut ids = attempts.map(|attempt| {
                format_smolstr!("{:016x}", xxh3_64_with_seed(name.as_bytes(), attempt))
            });
            entry.id = ids.find(|id| taken.insert(id.clone())).unwrap_or_default();
        }
    }
}

impl Gear {
    /// One lot of it, in the pack.
    pub fn entry(&self) -> Entry {
        Entry { quantity: self.bundle.unwrap_or(1), ..Entry::new(GEAR, &self.name) }
    }
}

impl Bonus {
    pub fn new(to: &str, how: Operation, amount: impl ToString) -> Self {
        Self { to: to.into(), how, amount: amount.to_string(), unknown: Unknown::new() }
    }
}
