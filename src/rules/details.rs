//! What a character's sheet holds beyond their choices and scores, as it is stored.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;

use super::entry::{Unknown, is_default};
use super::{ActiveEffect, AddedOption, Bonus, Entry, EntryId, Keyed, Ruleset, Score};
use crate::text::{self, whole_number};

/// Everything is kept by key or name, so what a changed ruleset no longer has is not lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a sheet")]
pub struct Details {
    /// Empty where the profession and the level say it all.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: Vec<Class>,
    #[serde(skip_serializing_if = "is_default")]
    pub added_options: Vec<AddedOption>,
    /// By the id of a choice, the ids of its picks.
    #[serde(skip_serializing_if = "is_default")]
    pub chosen: Keyed<Vec<SmolStr>>,
    /// Those of the picks that the rules do not allow.
    #[serde(skip_serializing_if = "is_default")]
    pub house_rules: Keyed<Vec<SmolStr>>,
    /// The ids of what was gained outside any choice, such as a spell copied into a spellbook.
    #[serde(skip_serializing_if = "is_default")]
    pub extras: Vec<SmolStr>,
    /// By the name of a species or its like, the key of the attribute that its spells are cast with.
    #[serde(skip_serializing_if = "is_default")]
    pub casts_with: Keyed<SmolStr>,
    /// By offer, then by attribute.
    #[serde(skip_serializing_if = "is_default")]
    pub placed: Keyed<Keyed<Score>>,
    /// By offer, the points that are already in the base scores, or that went on something else.
    #[serde(skip_serializing_if = "is_default")]
    pub placed_elsewhere: Keyed<Score>,
    /// Ranks that differ from those granted.
    #[serde(skip_serializing_if = "is_default")]
    pub training: Keyed<Score>,
    #[serde(skip_serializing_if = "is_default")]
    pub proficiencies: Vec<String>,
    /// How far each resource is from where it starts: what is spent, or what has been counted up.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: Keyed<Score>,
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Vec<SmolStr>,
    /// The table has ruled that having no health does not knock them out, until the next blow.
    #[serde(skip_serializing_if = "is_default")]
    pub awake_while_down: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<ActiveEffect>,
    /// Uses that are spent, of features and actions that no entry or resource counts.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Keyed<Score>,
    /// The ids of the kinds of weapon that are mastered. With none, the first that are carried.
    #[serde(skip_serializing_if = "is_default")]
    pub masteries: Vec<SmolStr>,
    /// The keys of the actions that are listed first.
    #[serde(skip_serializing_if = "is_default")]
    pub favourites: Vec<SmolStr>,
    #[serde(deserialize_with = "entries_with_ids", skip_serializing_if = "is_default")]
    pub entries: Vec<Entry>,
    #[serde(skip_serializing_if = "is_default")]
    pub adjustments: Vec<Adjustment>,
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    /// A fingerprint of each thing that the last import from another tool brought. Whatever has
    /// none was added here, and stays when they are imported again.
    #[serde(skip_serializing_if = "is_default")]
    pub imported: Vec<SmolStr>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a class")]
pub struct Class {
    pub name: SmolStr,
    #[serde(deserialize_with = "whole_number")]
    pub level: u32,
    /// For a class that the ruleset does not have.
    #[serde(
        default,
        deserialize_with = "text::optional_whole_number",
        skip_serializing_if = "is_default"
    )]
    pub die: Option<u32>,
    /// What the die showed at each level, with nothing where it was not rolled.
    #[serde(default, deserialize_with = "rolls", skip_serializing_if = "is_default")]
    pub rolls: Vec<Option<u32>>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A named bonus to one number, or an override of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an adjustment")]
pub struct Adjustment {
    pub to: SmolStr,
    /// The weapon's name, for a number that each weapon has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<SmolStr>,
    /// The weapon's `instance_id`. Without one, this is for every weapon of that name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon_id: Option<EntryId>,
    pub name: String,
    #[serde(deserialize_with = "whole_number")]
    pub amount: i32,
    /// Added when the number is rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub overrides: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

fn rolls<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Option<u32>>, D::Error> {
    #[derive(Deserialize)]
    struct Face(#[serde(deserialize_with = "text::optional_whole_number")] Option<u32>);
    Ok(Vec::deserialize(json)?.into_iter().map(|Face(face)| face).collect())
}

fn entries_with_ids<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Entry>, D::Error> {
    let mut entries = Vec::deserialize(json)?;
    Entry::fill_in_ids(&mut entries);
    Ok(entries)
}

impl Details {
    /// Links by id what is linked only by name: entries to content, and adjustments to weapons.
    pub fn link(&mut self, rules: &Ruleset) {
        Entry::fill_in_ids(&mut self.entries);
        self.entries.iter_mut().for_each(|entry| entry.link(rules));
        for adjustment in self.adjustments.iter_mut().filter(|one| one.weapon_id.is_none()) {
            let Some(name) = &adjustment.weapon else { continue };
            let mut named = self.entries.iter().filter(|one| one.is_gear() && one.name == *name);
            // Of several with the name, there is no telling which was meant.
            let only = named.next().filter(|_| named.next().is_none());
            adjustment.weapon_id =
                only.filter(|one| one.is_weapon(rules)).map(|one| one.id.clone());
        }
    }

    /// Whether there is any gear, or any coin.
    pub fn has_belongings(&self, rules: &Ruleset) -> bool {
        let is_coin = |key: &str| {
            rules.resource_at(key).is_some_and(|at| rules.resources[at].worth.is_some())
        };
        self.entries.iter().any(Entry::is_gear) || self.marks.iter().any(|(key, _)| is_coin(key))
    }

    pub fn added_option(&self, choice: &str, name: &str) -> Option<&AddedOption> {
        self.added_options.iter().find(|one| one.choice == choice && one.name == name)
    }

    /// Every piece of text that may be shown.
    pub fn texts_mut(&mut self) -> (Vec<&mut String>, Vec<&mut SmolStr>) {
        let mut long: Vec<_> = self.proficiencies.iter_mut().chain([&mut self.notes]).collect();
        let mut short: Vec<_> = self.classes.iter_mut().map(|class| &mut class.name).collect();
        long.extend(self.adjustments.iter_mut().flat_map(|one| [&mut one.name, &mut one.dice]));
        short.extend(self.added_options.iter_mut().map(|one| &mut one.name));
        for ActiveEffect { id, name, option, .. } in &mut self.effects {
            long.push(name);
            short.extend(option.iter_mut().chain([id]));
        }
        for Entry { id, name, like, given_by, spell, dice, uses, bonuses, text, .. } in
            &mut self.entries
        {
            long.extend([name, dice, uses, text]);
            short.extend(like.iter_mut().chain(given_by).chain(spell).chain([id]));
            for Bonus { to, amount, .. } in bonuses {
                long.push(amount);
                short.push(to);
            }
        }
        (long, short)
    }
}

impl Class {
    pub fn new(name: &str, level: u32) -> Self {
        Self { name: name.into(), level, ..Self::default() }
    }

    /// Whether this is the class of that name, however a file spells it.
    pub fn is(&self, name: &str) -> bool {
        self.name == name || text::find(&[name], &self.name, |name| [name]).is_some()
    }

    /// `Druid 5 / Barbarian 5`.
    pub fn list(classes: &[Self]) -> String {
        text::joined(classes.iter().map(|class| format!("{} {}", class.name, class.level)), " / ")
    }
}
