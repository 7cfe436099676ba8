//! Everything that can be looked up under one ruleset, from whichever pack.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use super::built_in::BuiltInPack;
use super::entry::CompendiumEntry;
use super::facet::{Facet, Filter};
use super::kind;
use super::pack::Pack;
use super::search::Index;
use crate::rules::{NameKind, NotFound, Ruleset};
use crate::text;

type Shared = Arc<CompendiumEntry>;

/// Making one costs nothing. Each kind is gathered when it is first needed.
#[derive(Debug)]
pub struct Compendium {
    pub rules: Arc<Ruleset>,
    /// Those that the user has added for this ruleset.
    pub packs: Vec<Arc<Pack>>,
    kinds: Vec<(SmolStr, OnceLock<OneKind>)>,
    index: OnceLock<Index>,
}

/// What we ship comes first, and then each added pack's.
#[derive(Debug, Default)]
struct OneKind {
    entries: Vec<Shared>,
    /// By full id, and by the last part of it.
    by_id: FxHashMap<SmolStr, usize>,
    /// By each name and alias, without case, accents or punctuation.
    by_name: FxHashMap<String, Vec<usize>>,
}

impl OneKind {
    fn push(&mut self, entry: Shared) {
        let at = self.entries.len();
        self.by_id.insert(entry.id.clone(), at);
        self.by_id.entry(entry.short_id().into()).or_insert(at);
        for name in entry.names() {
            let named = self.by_name.entry(text::loose(name)).or_default();
            named.extend(Some(at).filter(|at| named.last() != Some(at)));
        }
        self.entries.push(entry);
    }

    fn named(&self, typed: &str) -> &[usize] {
        self.by_name.get(&text::loose(typed)).map_or(&[], Vec::as_slice)
    }
}

impl Compendium {
    pub fn new(rules: Arc<Ruleset>, packs: Vec<Arc<Pack>>) -> Self {
        let own = rules.entries.iter().map(|kind| kind.key.as_str());
        let kinds = kind::ALL.into_iter().chain(own.filter(|own| !kind::ALL.contains(own)));
        let kinds = kinds.map(|kind| (kind.into(), OnceLock::new())).collect();
        Self { rules, packs, kinds, index: OnceLock::new() }
    }

    /// Every kind that it could hold.
    pub fn kinds(&self) -> impl Iterator<Item = &str> + Clone {
        self.kinds.iter().map(|(kind, _)| kind.as_str())
    }

    /// The kind that `typed` names, in the singular or the plural.
    pub fn kind_named(&self, typed: &str) -> Result<&str, NotFound> {
        let wanted = text::loose(typed);
        let is_typed =
            |name: &str| matches!(wanted.strip_prefix(&text::loose(name)), Some("" | "s" | "es"));
        let by_choice = |kind: &&str| self.rules.name_on_sheets(kind).is_some_and(is_typed);
        let found =
            self.kinds().find(|kind| is_typed(kind)).or_else(|| self.kinds().find(by_choice));
        found.ok_or_else(|| NameKind::EntryKind.not_found(typed, self.kinds()))
    }

    pub fn of_kind(&self, kind: &str) -> &[Shared] {
        self.one_kind(kind).map_or(&[], |own| &own.entries)
    }

    pub fn all(&self) -> impl Iterator<Item = &Shared> {
        self.kinds().flat_map(|kind| self.of_kind(kind))
    }

    /// Those that pass, by name.
    pub fn filtered(&self, filter: &Filter) -> Vec<Shared> {
        let kinds = self.kinds().filter(|own| filter.kind.as_ref().is_none_or(|kind| kind == own));
        let all = kinds.flat_map(|kind| self.of_kind(kind));
        let mut found: Vec<_> = all.filter(|entry| filter.passes(entry)).cloned().collect();
        found.sort_by_cached_key(|entry| text::fold(&entry.name));
        found
    }

    /// The value of a filter that `typed` names. Any number will do, though no entry may have it.
    pub fn value_named(&self, facet: Facet, typed: &str) -> Result<SmolStr, NotFound> {
        let typed = match text::loose(typed).as_str() {
            "true" => Facet::YES,
            "false" => Facet::NO,
            _ if typed.parse::<u32>().is_ok() => return Ok(typed.into()),
            _ => typed,
        };
        let kinds = self.kinds().filter(|kind| Facet::of_kind(Some(kind)).contains(&facet));
        let options = facet.options(kinds.flat_map(|kind| self.of_kind(kind)));
        NameKind::Value.find(&options, typed, |option| [option]).cloned()
    }

    /// By its full id.
    pub fn with_id(&self, id: &str) -> Option<&Shared> {
        self.in_kind(id.split('/').nth(1)?, id)
    }

    /// By its full id, or the last part of it.
    pub fn in_kind(&self, kind: &str, id: &str) -> Option<&Shared> {
        let own = self.one_kind(kind)?;
        Some(&own.entries[*own.by_id.get(id)?])
    }

    /// What `from` means by the last part of an id: its own pack's entry, or else any.
    pub fn linked(&self, from: &CompendiumEntry, kind: &str, id: &str) -> Option<&Shared> {
        self.in_kind(kind, &format_smolstr!("{}/{kind}/{id}", from.pack()))
            .or_else(|| self.in_kind(kind, id))
            // A ruleset's key for a condition has `_` where an id has `-`.
            .or_else(|| self.in_kind(kind, &id.replace('_', "-")))
    }

    /// All of a kind with that name or alias, ignoring case, accents and punctuation.
    pub fn named(&self, kind: &str, typed: &str) -> Vec<&Shared> {
        let Some(own) = self.one_kind(kind) else { return Vec::new() };
        let mut found: Vec<_> = own.named(typed).iter().map(|at| &own.entries[*at]).collect();
        found.sort_by_key(|entry| !text::same_ignoring_case(&entry.name, typed));
        found
    }

    /// The entry with that id or name, in the first of `kinds` that has one.
    pub fn find(&self, typed: &str, kinds: &[&str]) -> Result<&Shared, NotFound> {
        let by_id = self.with_id(typed).filter(|entry| kinds.contains(&entry.kind()));
        let by_name = || kinds.iter().find_map(|kind| self.named(kind, typed).first().copied());
        let by_short_id = || kinds.iter().find_map(|kind| self.in_kind(kind, typed));
        by_id.or_else(by_name).or_else(by_short_id).ok_or_else(|| {
            let known = kinds.iter().flat_map(|kind| self.of_kind(kind));
            NameKind::Entry.not_found(typed, known.map(|entry| &entry.name))
        })
    }

    /// The feature of that name which `giver`, such as a class, gives.
    pub fn feature(&self, giver: &str, name: &str) -> Option<&Shared> {
        let (named, giver) = (self.named(kind::FEATURE, name), text::loose(giver));
        // A subspecies has the traits of the species that its name holds.
        let is_kin = |of: &str| !of.is_empty() && giver.contains(of);
        let found = named.iter().find(|one| text::loose(one.giver()) == giver);
        let found = found.or_else(|| named.iter().find(|one| is_kin(&text::loose(one.giver()))));
        // A background names its feat among its features, with any choice in brackets.
        let feat = || self.named(kind::FEAT, name.split('(').next()?).first().copied();
        found.copied().or_else(feat).or(named.first().copied())
    }

    /// The features that a class, subclass, species or background gives, by level.
    pub fn features_of(&self, giver: &CompendiumEntry) -> Vec<&Shared> {
        let is_own = |one: &&Shared| {
            one.giver() == giver.name && (one.pack() == giver.pack() || self.ships(giver))
        };
        let mut features: Vec<_> = self.of_kind(kind::FEATURE).iter().filter(is_own).collect();
        features.sort_by_key(|one| one.feature.as_ref().and_then(|feature| feature.level));
        features
    }

    /// The level from which a subclass can be had: its own, or else that of its first feature.
    pub fn first_level_of(&self, subclass: &CompendiumEntry) -> u32 {
        let level = |entry: &CompendiumEntry| entry.feature.as_ref()?.level;
        let of_features = || self.features_of(subclass).into_iter().find_map(|one| level(one));
        level(subclass).or_else(of_features).unwrap_or(1)
    }

    /// The spells, mentions and bases of an entry that name nothing here.
    pub fn dead_links(&self, entry: &CompendiumEntry) -> Vec<SmolStr> {
        let cast = entry.spells().map(|cast| format_smolstr!("{}/{}", kind::SPELL, cast.spell));
        let is_dead = |link: &SmolStr| {
            link.split_once('/').and_then(|(kind, id)| self.linked(entry, kind, id)).is_none()
        };
        let bases = entry.item.iter().flat_map(|item| &item.bases);
        let no_gear = bases.filter(|name| self.rules.gear_called(name).next().is_none());
        entry.mentions.iter().cloned().chain(cast).filter(is_dead).chain(no_gear.cloned()).collect()
    }

    /// The entry of ours that an added pack's has lent its text to, if it has.
    pub fn borrower_of(&self, entry: &CompendiumEntry) -> Option<&Shared> {
        self.with_id(&entry.id).filter(|found| found.id != entry.id)
    }

    /// Whether the entry comes with the ruleset, and not from an added pack.
    pub fn ships(&self, entry: &CompendiumEntry) -> bool {
        match BuiltInPack::with_id(entry.pack()) {
            Some(_) => true,
            None => entry.pack() == self.rules.id,
        }
    }

    /// The name of the pack with that id.
    pub fn pack_name<'a>(&'a self, id: &'a str) -> &'a str {
        let added = self.packs.iter().find(|pack| pack.id == id).map(|pack| pack.name.as_str());
        let own = (self.rules.id == id).then_some(self.rules.name.as_str());
        BuiltInPack::with_id(id).map(|pack| pack.name).or(added).or(own).unwrap_or(id)
    }

    /// The search index, which is made on the first call from the text that `describe` gives.
    pub fn index(&self, describe: impl Fn(&CompendiumEntry) -> String) -> &Index {
        self.index.get_or_init(|| Index::new(self.all().cloned().collect(), describe))
    }

    fn one_kind(&self, kind: &str) -> Option<&OneKind> {
        let (_, slot) = self.kinds.iter().find(|(own, _)| own == kind)?;
        Some(slot.get_or_init(|| self.gather(kind)))
    }

    fn gather(&self, kind: &str) -> OneKind {
        let built_in = BuiltInPack::of_ruleset(&self.rules.id);
        let part = built_in.and_then(|pack| pack.part(kind));
        let pack = built_in.map_or(self.rules.id.as_str(), |pack| pack.id);
        let mut all = OneKind::default();
        for entry in self.rules.compendium_entries(pack, kind) {
            all.push(match part.and_then(|part| part.with_id(&entry.id)) {
                Some(more) => entry.completed_by(more, &self.rules).into(),
                None => entry.into(),
            });
        }
        for entry in part.into_iter().flat_map(Pack::entries) {
            if !all.by_id.contains_key(&entry.id) {
                all.push(entry.clone());
            }
        }
        let ours = all.entries.clone();
        let added =
            self.packs.iter().flat_map(|pack| pack.entries().iter().map(move |one| (pack, one)));
        for (pack, entry) in added.filter(|(_, entry)| entry.kind() == kind) {
            let mut namesakes = all.named(&entry.name).iter().take_while(|at| **at < ours.len());
            // An entry of the user's own stays one, so that they can edit it again.
            let describes = |at: &&usize| {
                !Pack::is_personal(&pack.id) && entry.describes(&ours[**at], pack.lends_text)
            };
            match namesakes.find(describes).copied() {
                Some(at) => {
                    all.entries[at] = ours[at].with_text_of(entry).into();
                    all.by_id.insert(entry.id.clone(), at);
                }
                None => all.push(entry.clone()),
            }
        }
        all
    }
}
