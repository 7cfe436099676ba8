//! An entry that is a `_copy` of another, made whole.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::changes;
use super::file::Listed;
use super::replacement::Allowance;
use super::values::{field, given, items, lower};
use crate::exchange::packs::builder::PackBuilder;
use crate::exchange::{EntryTrouble, ExchangeError};
use crate::rules::compendium::{Activation, CompendiumEntry, kind};

const MOST_GENERATIONS: usize = 32;

/// Marks a stand-in for an action of a built-in parent, and holds its place among them.
pub const BUILT_IN_ACTION: &str = "_builtInAction";

/// The lists of a monster's actions.
pub const SECTIONS: [(&str, Activation); 6] = [
    ("trait", Activation::Trait),
    ("action", Activation::Action),
    ("bonus", Activation::BonusAction),
    ("reaction", Activation::Reaction),
    ("legendary", Activation::LegendaryAction),
    ("mythic", Activation::LegendaryAction),
];

#[derive(Default)]
pub struct Resolved {
    pub value: Value,
    /// The built-in entry that it comes down from, which `value` is to be laid over.
    pub base: CompendiumEntry,
    pub troubles: Vec<EntryTrouble>,
}

pub struct Resolver<'a> {
    by_identity: FxHashMap<u128, Listed<'a>>,
    allowance: Allowance,
}

/// What tells an entry from the others of its list. A `_copy` names its parent by the same keys.
fn identity(list: &str, entry: &Value) -> u128 {
    let more: &[&str] = match list {
        "subclass" => &["className", "classSource"],
        "classFeature" => &["className", "level"],
        "subclassFeature" => &["className", "subclassShortName", "level"],
        "subrace" => &["raceName"],
        _ => &[],
    };
    let parts: Vec<String> =
        ["name", "source"].iter().chain(more).map(|key| lower(&entry[*key])).collect();
    let list = if list == "baseitem" { "item" } else { list };
    xxh3_128(format!("{list}|{}", parts.join("|")).as_bytes())
}

impl<'a> Resolver<'a> {
    pub fn new(file_size: usize) -> Self {
        Self { by_identity: FxHashMap::default(), allowance: Allowance((32 << 20) + 4 * file_size) }
    }

    pub fn index(&mut self, listed: Listed<'a>, entry: &Value) {
        self.by_identity.entry(identity(listed.list, entry)).or_insert(listed);
    }

    /// Counts bytes of the file that are read again.
    pub fn spend(&mut self, bytes: usize) -> Result<(), ExchangeError> {
        self.allowance.spend(bytes)
    }

    pub fn resolve(
        &mut self,
        listed: Listed,
        entry: Value,
        pack: &PackBuilder,
    ) -> Result<Resolved, ExchangeError> {
        let (mut resolved, mut seen) = (Resolved::default(), vec![listed.at]);
        let (mut eldest, mut heirs) = (entry, Vec::new());
        while let Some(copy) = given(&eldest, "_copy") {
            if heirs.len() == MOST_GENERATIONS {
                return Err(ExchangeError::PackTooLarge);
            }
            let parent = self.by_identity.get(&identity(listed.list, copy)).copied();
            let parent = parent.filter(|parent| !seen.contains(&parent.at));
            self.spend(parent.map_or(0, |parent| parent.size()))?;
            seen.extend(parent.map(|parent| parent.at));
            let parent = parent.and_then(|parent| parent.parse().ok());
            let parent = parent.unwrap_or_else(|| outside(listed.list, copy, pack, &mut resolved));
            heirs.push(std::mem::replace(&mut eldest, parent));
        }
        self.spend(resolved.base.actions.len() * 200)?;
        let is_orphan = !resolved.troubles.is_empty();
        for heir in heirs.into_iter().rev() {
            let (Value::Object(keys), Value::Object(mut own)) = (eldest, heir) else {
                return Ok(resolved);
            };
            let copy = own.shift_remove("_copy").unwrap_or_default();
            let mut keys: Map<_, _> = keys.into_iter().chain(own).collect();
            let mut not_made = changes::apply(&copy["_mod"], &mut keys, &mut self.allowance)?;
            let templates = items(&copy["_templates"]).iter().chain(items(&copy["_trait"]));
            not_made.extend(templates.take(10).map(|template| field(&template["name"])));
            if !not_made.is_empty() && !is_orphan {
                resolved.troubles.push(EntryTrouble::ChangesNotMade(not_made));
            }
            eldest = keys.into();
        }
        Ok(Resolved { value: eldest, ..resolved })
    }
}

/// Stands in for a parent that is not in the file. Its actions are listed, for `_mod` to work on.
fn outside(list: &str, copy: &Value, pack: &PackBuilder, resolved: &mut Resolved) -> Value {
    let kinds: &[&str] = match list {
        "item" | "itemGroup" | "baseitem" | "magicvariant" => &[kind::MAGIC_ITEM, kind::GEAR],
        "race" | "subrace" => &[kind::SPECIES],
        "classFeature" | "subclassFeature" | "optionalfeature" => &[kind::FEATURE],
        same => &[same],
    };
    let name = field(&copy["name"]);
    // The books of 2024 are XPHB, XDMG and XMM.
    let is_2024 = ["xphb", "xdmg", "xmm"].contains(&&*lower(&copy["source"]));
    let owner = field(&copy["className"]);
    let found = kinds.iter().find_map(|kind| pack.built_in(kind, &name, is_2024));
    // Many classes have a feature of the same name.
    let Some(ours) = found.filter(|ours| list != "classFeature" || ours.giver() == owner) else {
        resolved.troubles.push(EntryTrouble::ParentMissing(name));
        return json!({});
    };
    let (id, aliases) = Default::default();
    resolved.base =
        CompendiumEntry { id, aliases, like: None, automated: None, ..(**ours).clone() };
    let mut parent = json!({ "name": name });
    for (at, action) in ours.actions.iter().enumerate().filter(|_| list == "monster") {
        let section = SECTIONS.iter().find(|(_, activation)| *activation == action.activation);
        let section = if action.casts.is_empty() {
            section.map_or("trait", |(key, _)| key)
        } else {
            "spellcasting"
        };
        let mut all = items(&parent[section]).to_vec();
        all.push(json!({ "name": action.name, BUILT_IN_ACTION: at }));
        parent[section] = all.into();
    }
    parent
}
