//! A compendium entry on a character's sheet.

use std::sync::Arc;

use super::amount::Recovery;
use super::collection::Compendium;
use super::entry::CompendiumEntry;
use super::kind;
use super::pack::Pack;
use super::stored_copy::StoredCopy;
use crate::rules::formula::Formula;
use crate::rules::{Entry, Gear, Ruleset};
use crate::text;

impl CompendiumEntry {
    /// The list on a sheet that it goes in, if any. A game with no list of spells carries them.
    pub fn list_on_sheet<'a>(&'a self, rules: &Ruleset) -> Option<&'a str> {
        match self.kind() {
            own if rules.entry_kind(own).is_some() => Some(own),
            kind::GEAR | kind::MAGIC_ITEM | kind::SPELL => Some(kind::GEAR),
            _ => None,
        }
    }

    /// A start for an entry of one's own. A copy of the ruleset's gear counts as that gear.
    pub fn to_duplicate(&self, rules: &Ruleset) -> Self {
        let mut copy = Self { aliases: Vec::new(), like: None, automated: None, ..self.clone() };
        if let Some(gear) =
            rules.gear.with_id(&self.id).filter(|gear| gear.damage.is_some() || gear.is_worn())
        {
            copy.item.get_or_insert_default().bases = vec![gear.name.clone()];
            // What it counts as has these effects already.
            copy.grants = None;
        }
        copy
    }

    /// The ruleset's gear that a magic item can be, as a flame tongue can be a longsword.
    pub fn bases<'a>(&self, rules: &'a Ruleset) -> Vec<&'a Gear> {
        let names = self.item.iter().flat_map(|item| &item.bases);
        names.flat_map(|name| rules.gear_called(name)).collect()
    }
}

impl Ruleset {
    /// The gear with that name, and all of that kind.
    pub(super) fn gear_called(&self, name: &str) -> impl Iterator<Item = &Gear> + use<'_> {
        let kind = text::loose(name);
        let of_kind = self.gear.iter().filter(move |gear| text::loose(&gear.kind) == kind);
        self.gear.named(name).into_iter().chain(of_kind)
    }
}

impl Compendium {
    /// A new entry for a sheet, or `None` for what no character can hold, such as a monster.
    pub fn entry_for_sheet(&self, content: &CompendiumEntry) -> Option<Entry> {
        let list = content.list_on_sheet(&self.rules)?;
        match self.rules.gear.with_id(&content.id) {
            Some(gear) => (!gear.innate).then(|| gear.entry()),
            None => Some(self.link(&Entry::new(list, &content.name), content)),
        }
    }

    /// `entry` as an instance of `content`. It keeps every number that the player gave it.
    pub fn link(&self, entry: &Entry, content: &CompendiumEntry) -> Entry {
        let (rules, mut entry) = (&self.rules, self.without_copy(entry, content));
        // Typed dice or bonuses stand for the weapon or armour itself, which must not count twice.
        let is_bare = entry.dice.is_empty() && entry.bonuses.is_empty();
        let base = content.bases(rules).first().filter(|_| is_bare).copied();
        entry.like = entry.like.or(base.map(|gear| gear.name.clone()));
        entry.content_id = Some(content.id.clone());
        entry.copy = (!self.ships(content)).then(|| StoredCopy::of(content));
        entry.level = entry.level.or(content.spell.as_ref().and_then(|spell| spell.level));
        entry.weight = entry.weight.or(content.item.as_ref().and_then(|item| item.weight));
        let counted = content.uses.as_ref().filter(|uses| {
            let is_quick = matches!(uses.recovers, Recovery::Turn | Recovery::Round);
            entry.uses.is_empty()
                && uses.resource.is_none()
                && uses.by_level.is_empty()
                && !is_quick
        });
        if let Some(uses) = counted {
            let count = uses.count.as_ref().map_or("1", Formula::text);
            let rest = match uses.recovers {
                _ if uses.regains.is_some() => None,
                Recovery::ShortRest => rules.rests.first(),
                Recovery::LongRest | Recovery::Dawn | Recovery::Day => rules.rests.last(),
                _ => None,
            };
            if rules.formula(count).is_ok() {
                (entry.uses, entry.rest) = (count.into(), rest.map(|rest| rest.key.clone()));
            }
        }
        entry
    }

    /// `entry` without what it took from its copy, which `newer` is about to replace.
    fn without_copy(&self, entry: &Entry, newer: &CompendiumEntry) -> Entry {
        fn own<T: Clone + Default + PartialEq>(held: &T, taken: &T) -> T {
            if held == taken { T::default() } else { held.clone() }
        }
        let Some(old) = entry.copy.as_ref().and_then(StoredCopy::entry) else {
            return entry.clone();
        };
        let taken = self.link(&Entry::new(&entry.kind, &entry.name), old);
        let mut bases = newer.bases(&self.rules).into_iter();
        let keeps_base = bases.any(|gear| entry.like.as_ref() == Some(&gear.name));
        Entry {
            like: if keeps_base { entry.like.clone() } else { own(&entry.like, &taken.like) },
            level: own(&entry.level, &taken.level),
            weight: own(&entry.weight, &taken.weight),
            uses: own(&entry.uses, &taken.uses),
            rest: own(&entry.rest, &taken.rest),
            ..entry.clone()
        }
    }

    /// What an entry on a sheet is an instance of. A character's own copy stands in for a pack that
    /// has gone, and for an entry that has changed since, because the copy is what the sheet applies.
    pub fn content_of(&self, entry: &Entry) -> Option<Arc<CompendiumEntry>> {
        let copy = entry.copy.as_ref().and_then(StoredCopy::entry);
        let listed = || {
            let own = entry.gear(&self.rules).map(|gear| &gear.id);
            let own = own.or_else(|| Some(&entry.known(&self.rules)?.id));
            entry.content_id.iter().chain(own).find_map(|id| self.with_id(id))
        };
        copy.or_else(listed).cloned()
    }

    /// What an entry could be linked to: something of its name, or a newer state of its copy.
    pub fn link_on_offer(&self, entry: &Entry) -> Option<&Arc<CompendiumEntry>> {
        let is_imported =
            entry.content(&self.rules).is_some_and(|own| own.pack() == Pack::IMPORTED);
        if let Some(copy) = entry.copy.as_ref().filter(|_| !is_imported) {
            let now = self.with_id(entry.content_id.as_ref()?)?;
            return (StoredCopy::of(now) != *copy).then_some(now);
        }
        let held = self.content_of(entry);
        let kinds = match entry.is_gear() {
            true => vec![kind::GEAR, kind::MAGIC_ITEM],
            false => vec![entry.kind.as_str()],
        };
        let named = kinds.iter().find_map(|kind| self.named(kind, &entry.name).first().copied());
        let is_new = |named: &&Arc<CompendiumEntry>| held.is_none_or(|held| held.id != named.id);
        named.filter(is_new).filter(|_| is_imported || entry.content(&self.rules).is_none())
    }
}
