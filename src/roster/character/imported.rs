//! Importing somebody again: what has changed, and what was added here meanwhile.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde::Serialize;
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64;

use super::Character;
use crate::roster::limits::DESCRIPTION_LIMIT;
use crate::rules::{Adjustment, Details, Entry, Keyed, PROFESSION, Ruleset};
use crate::text;

/// One way in which a newer copy of a character differs from the one here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportChange {
    Calling {
        before: String,
        after: String,
    },
    /// Each one's name, what it was, and what it becomes.
    Numbers(Vec<[String; 3]>),
    Gained(Vec<String>),
    Lost(Vec<String>),
}

fn fingerprint(words: &str) -> SmolStr {
    format_smolstr!("{:010x}", xxh3_64(words.as_bytes()) >> 24)
}

fn of_entry(entry: &Entry) -> SmolStr {
    fingerprint(&entry.id)
}

/// Of all that an entry says, which tells whether a file has changed it.
fn of_whole_entry(entry: &Entry) -> SmolStr {
    fingerprint(&serde_json::to_string(entry).unwrap_or_default())
}

fn of_adjustment(Adjustment { to, weapon_id, name, .. }: &Adjustment) -> SmolStr {
    fingerprint(&format!("{to}:{}:{name}", weapon_id.as_deref().unwrap_or_default()))
}

fn of_setting(key: &str, value: &impl Serialize) -> SmolStr {
    fingerprint(&serde_json::to_string(&(key, value)).unwrap_or_default())
}

/// What the last import brought, and what this one brings.
struct Imports {
    last: HashSet<SmolStr>,
    new: HashSet<SmolStr>,
}

impl Imports {
    fn brought(&self, fingerprint: &SmolStr) -> bool {
        self.last.contains(fingerprint) || self.new.contains(fingerprint)
    }

    /// Gives `theirs` each choice, rank or amount that was set here, unless the file has changed it too.
    fn keep_settings<T: Clone + Serialize>(&self, theirs: &mut Keyed<T>, ours: &Keyed<T>) {
        // An amount that is back where it starts, such as coins that are all spent, is not stored.
        let is_cleared = |(key, other): &(&SmolStr, &T)| {
            ours.get(key).is_none() && self.last.contains(&of_setting(key, other))
        };
        let cleared: Vec<_> =
            theirs.iter().filter(is_cleared).map(|(key, _)| key.clone()).collect();
        cleared.iter().for_each(|key| theirs.remove(key));
        for (key, own) in ours
            .iter()
            .filter(|(key, own)| *key != PROFESSION && !self.brought(&of_setting(key, own)))
        {
            if theirs.get(key).is_none_or(|other| self.last.contains(&of_setting(key, other))) {
                theirs.set(key, own.clone());
            }
        }
    }

    /// `theirs`, and then the lines that were written here.
    fn keep_lines(&self, theirs: &str, ours: &str) -> String {
        let own = ours
            .lines()
            .filter(|line| !line.trim().is_empty() && !self.brought(&fingerprint(line)));
        let whole = text::joined([theirs].into_iter().chain(own), "\n");
        if text::exceeds(&whole, DESCRIPTION_LIMIT) { ours.to_owned() } else { whole }
    }

    /// An entry that the file has not changed stays as it is here, and a stack of ours does not shrink.
    fn keep_edits(&self, theirs: &mut Entry, ours: &Entry) {
        if self.last.contains(&of_whole_entry(theirs)) {
            *theirs = ours.clone();
        } else if !self.last.is_empty() && !self.last.contains(&of_entry(ours)) {
            theirs.quantity = theirs.quantity.max(ours.quantity);
        }
    }
}

impl Character {
    fn fingerprints(&self) -> impl Iterator<Item = SmolStr> {
        let details = self.details();
        let entries =
            details.entries.iter().flat_map(|entry| [of_entry(entry), of_whole_entry(entry)]);
        let choices = self.choices.iter().map(|(key, option)| of_setting(key, option));
        let counts = [&details.training, &details.marks, &details.spent].into_iter();
        let counts = counts.flat_map(Keyed::iter).map(|(key, count)| of_setting(key, count));
        let lines = self.description.lines().chain(details.notes.lines());
        let lines = lines.chain(details.conditions.iter().map(SmolStr::as_str));
        let words = lines.chain(details.proficiencies.iter().map(String::as_str)).map(fingerprint);
        entries
            .chain(details.adjustments.iter().map(of_adjustment))
            .chain(choices)
            .chain(counts)
            .chain(words)
    }

    /// Notes that all they have now has come from another tool.
    pub fn note_as_imported(&mut self) {
        let all: IndexSet<_> = self.fingerprints().collect();
        self.change_details(|details| details.imported = all.into_iter().collect());
    }

    /// This newer copy from another tool, with what was added to `present` here, and the names of
    /// those things. Where nothing notes what `present` came with, `is_from_import` tells by its
    /// name an adjustment or a feature that an import must have made.
    pub fn with_additions_of(
        &self,
        present: &Self,
        is_from_import: impl Fn(&str) -> bool,
    ) -> (Self, Vec<String>) {
        let here = present.details();
        let imports = Imports {
            last: here.imported.iter().cloned().collect(),
            new: self.fingerprints().collect(),
        };
        let was_imported = !imports.last.is_empty();
        let is_outdated = |own: &Entry| {
            let mut theirs = self.details().entries.iter();
            !own.is_gear()
                && (is_from_import(&own.name)
                    || theirs.any(|other| other.name.ends_with(&own.name)))
        };
        let entries = here
            .entries
            .iter()
            .filter(|one| !imports.brought(&of_entry(one)) && (was_imported || !is_outdated(one)));
        let adjustments = here.adjustments.iter().filter(|one| {
            !imports.brought(&of_adjustment(one)) && (was_imported || !is_from_import(&one.name))
        });
        let proficiencies =
            here.proficiencies.iter().filter(|name| !imports.brought(&fingerprint(name)));
        let names =
            entries.clone().map(|one| &one.name).chain(adjustments.clone().map(|one| &one.name));
        let names: IndexSet<_> = names.chain(proficiencies.clone()).cloned().collect();

        let description = imports.keep_lines(&self.description, &present.description);
        let mut merged = Self { description, ..self.clone() };
        imports.keep_settings(&mut merged.choices, &present.choices);
        merged.change_details(|details| {
            let held: HashMap<_, _> = here.entries.iter().map(|own| (&own.id, own)).collect();
            for entry in &mut details.entries {
                held.get(&entry.id).inspect(|own| imports.keep_edits(entry, own));
            }
            details.entries.extend(entries.cloned());
            details.adjustments.extend(adjustments.cloned());
            details.proficiencies.extend(proficiencies.cloned());
            details.notes = imports.keep_lines(&details.notes, &here.notes);
            imports.keep_settings(&mut details.training, &here.training);
            if was_imported {
                imports.keep_settings(&mut details.marks, &here.marks);
                imports.keep_settings(&mut details.spent, &here.spent);
            }
            let conditions =
                here.conditions.iter().filter(|key| !imports.brought(&fingerprint(key)));
            details.conditions.extend(conditions.cloned());
            // The rest is what no other tool's file has.
            let theirs = std::mem::take(details);
            *details = Details {
                classes: theirs.classes,
                placed: theirs.placed,
                placed_elsewhere: theirs.placed_elsewhere,
                training: theirs.training,
                proficiencies: theirs.proficiencies,
                marks: theirs.marks,
                conditions: theirs.conditions,
                spent: theirs.spent,
                entries: theirs.entries,
                adjustments: theirs.adjustments,
                notes: theirs.notes,
                imported: theirs.imported,
                ..here.clone()
            };
        });
        (merged, names.into_iter().collect())
    }

    /// How `newer` differs from them. Both must be under `rules`.
    pub fn changes_to(&self, newer: &Self, rules: &Ruleset) -> Vec<ImportChange> {
        let (before, after) = (self.calling(), newer.calling());
        let calling = (before != after).then_some(ImportChange::Calling { before, after });
        let [old, new] = [self, newer].map(|one| one.sheet(rules).lines_with_amounts());
        let mut numbers: Vec<_> = new
            .iter()
            .filter_map(|line| {
                let was = old.iter().find(|own| own.name == line.name)?;
                (was.value != line.value).then(|| {
                    (
                        line.stock.is_none() && !line.numbers.is_empty(),
                        [&line.name, &was.value, &line.value].map(String::clone),
                    )
                })
            })
            .collect();
        numbers.sort_by_key(|(is_fixed, _)| *is_fixed);
        let held: HashMap<_, _> =
            self.details().entries.iter().map(|own| (&own.id, own.quantity)).collect();
        let quantities = newer.details().entries.iter().filter_map(|entry| {
            let was = held.get(&entry.id).filter(|was| **was != entry.quantity)?;
            Some([entry.name.clone(), was.to_string(), entry.quantity.to_string()])
        });
        let numbers: Vec<_> =
            quantities.chain(numbers.into_iter().map(|(_, change)| change)).collect();
        let only_in = |one: &Self, other: &Self| -> Vec<String> {
            let held: HashSet<_> = other.details().entries.iter().map(|entry| &entry.id).collect();
            one.details()
                .entries
                .iter()
                .filter(|entry| !held.contains(&entry.id))
                .map(|entry| entry.name.clone())
                .collect()
        };
        let (gained, lost) = (only_in(newer, self), only_in(self, newer));
        let lists = [
            (!numbers.is_empty()).then_some(ImportChange::Numbers(numbers)),
            (!gained.is_empty()).then_some(ImportChange::Gained(gained)),
            (!lost.is_empty()).then_some(ImportChange::Lost(lost)),
        ];
        calling.into_iter().chain(lists.into_iter().flatten()).collect()
    }
}
