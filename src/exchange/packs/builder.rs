//! Gathers a file's entries into a pack, with what there is to say about them.

use std::sync::Arc;

use indexmap::IndexMap;
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64;

use crate::exchange::lenient::clean_name;
use crate::exchange::{EntryTrouble, ExchangeError, Notice};
use crate::exchange::{fit, plain};
use crate::rules::compendium::{Action, Compendium, CompendiumEntry, Pack, kind};
use crate::rules::{Ruleset, Rulesets};
use crate::text;

/// Troubles past these are only counted.
const MOST_NOTES: usize = 30;
const MOST_KINDS: usize = 40;

#[derive(Debug)]
pub struct ImportedPack {
    pub pack: Pack,
    /// What was left out, or taken as text only.
    pub notes: Vec<Notice>,
}

/// Each entry that one thing in a file makes, with its kind.
pub type Entries = Vec<(&'static str, CompendiumEntry)>;

pub struct PackBuilder<'a> {
    pub pack: Pack,
    file: &'a str,
    stem: &'a str,
    is_taken: &'a dyn Fn(&str) -> bool,
    rules: &'a Ruleset,
    /// What is built in, in the order of [`Pack::USUAL_RULESETS`].
    built_in: Vec<Compendium>,
    notes: Vec<Notice>,
    more_notes: usize,
    left_out: IndexMap<String, usize>,
    /// How many more bytes the entries may take in memory.
    room: usize,
}

impl<'a> PackBuilder<'a> {
    pub fn new(
        file: &'a str,
        stem: &'a str,
        is_taken: &'a dyn Fn(&str) -> bool,
        rules: &'a Ruleset,
    ) -> Self {
        let rulesets = Rulesets::default();
        let usual = Pack::USUAL_RULESETS.iter().filter_map(|id| rulesets.get(id));
        let mut builder = Self {
            pack: Pack::new("", ""),
            file,
            stem,
            is_taken,
            rules,
            built_in: usual.map(|rules| Compendium::new(rules.clone(), Vec::new())).collect(),
            notes: Vec::new(),
            more_notes: 0,
            left_out: IndexMap::new(),
            room: (128 << 20) + 3 * file.len(),
        };
        builder.pack.lends_text = true;
        builder.name_pack("", "");
        builder
    }

    /// Either may be empty. It must be called before any entry is added.
    pub fn name_pack(&mut self, id: &str, name: &str) {
        let given = [id, name, self.stem].map(clean_name);
        let name = given[1..].iter().find(|name| !name.is_empty());
        let wanted = given.iter().find_map(|name| Pack::id_for(name));
        let is_free = |id: &SmolStr| !(self.is_taken)(id) && !id.starts_with("personal-");
        let marked = wanted.as_ref().and_then(|id| Pack::id_for(&format!("imported-{id}")));
        // Two files whose names have no Latin letters must not take each other's place.
        let hash = xxh3_64(given.concat().as_bytes()) as u32;
        let hashed =
            (0..100).map(|more| format_smolstr!("imported-{:08x}", hash.wrapping_add(more)));
        self.pack.id =
            wanted.into_iter().chain(marked).chain(hashed).find(is_free).unwrap_or_default();
        self.pack.name = name.map_or(self.pack.id.to_string(), Clone::clone);
    }

    /// The entry of ours with that name, from the edition that is preferred if both have one.
    pub fn built_in(
        &self,
        kind: &str,
        name: &str,
        prefers_2024: bool,
    ) -> Option<&Arc<CompendiumEntry>> {
        let mut found =
            self.built_in.iter().filter_map(|all| all.named(kind, name).first().copied());
        if prefers_2024 { found.next_back() } else { found.next() }
    }

    /// `at` is where the entry starts in the file, in bytes.
    pub fn add(
        &mut self,
        kind: &str,
        mut entry: CompendiumEntry,
        at: usize,
    ) -> Result<(), ExchangeError> {
        if self.pack.entries().len() == Pack::MOST_ENTRIES {
            return Err(ExchangeError::TooManyEntries);
        }
        entry.name = clean_name(&entry.name).into();
        let name = entry.name.clone();
        if name.is_empty() {
            self.note("", at, EntryTrouble::NoName);
            return Ok(());
        }
        let is_clipped = fit::clip(&mut entry);
        self.link(&mut entry);
        let usual = self.built_in.iter().map(|all| &*all.rules);
        let other = Some(self.rules).filter(|rules| !Pack::USUAL_RULESETS.contains(&&*rules.id));
        let loses_mechanics =
            fit::drop_unsound(&mut entry, &usual.chain(other).collect::<Vec<_>>());
        let Some(is_shrunk) = fit::shrink(&mut entry) else {
            self.note(&name, at, EntryTrouble::TooLarge);
            return Ok(());
        };
        self.room = self.room.checked_sub(weight(&entry)).ok_or(ExchangeError::PackTooLarge)?;
        if self.pack.add(kind, entry).is_err() {
            self.note(&name, at, EntryTrouble::Unreadable);
            return Ok(());
        }
        if is_clipped || is_shrunk {
            self.note(&name, at, EntryTrouble::Clipped);
        }
        if loses_mechanics {
            self.note(&name, at, EntryTrouble::PartlyText);
        }
        Ok(())
    }

    /// Books name some spells after their makers, and write gear in their own way.
    fn link(&self, entry: &mut CompendiumEntry) {
        let ours = |id: &str| self.built_in(kind::SPELL, id, true).map(|spell| spell.short_id());
        for cast in entry.actions.iter_mut().flat_map(|action| &mut action.casts) {
            cast.spell = ours(&cast.spell).unwrap_or(&cast.spell).into();
        }
        if let Some(item) = &mut entry.item {
            let is_kind = |name: &str| self.rules.gear.iter().any(|gear| gear.kind == name);
            let known = |name: &SmolStr| match self.built_in(kind::GEAR, name, true) {
                Some(gear) => Some(gear.name.clone()),
                None => is_kind(name).then(|| name.clone()),
            };
            item.bases = item.bases.iter().filter_map(known).collect();
        }
    }

    pub fn note(&mut self, name: &str, at: usize, trouble: EntryTrouble) {
        if self.notes.len() < MOST_NOTES {
            let (name, line) = (plain::field(name), plain::line_at(self.file, at));
            self.notes.push(Notice::Entry { name, line, trouble });
        } else {
            self.more_notes += 1;
        }
    }

    /// `kind` is as the file calls it.
    pub fn leave_out(&mut self, kind: &str, count: usize) {
        let kind = text::line(&text::clip(kind, 40)).into_owned();
        let is_listed = self.left_out.len() < MOST_KINDS || self.left_out.contains_key(&kind);
        if count > 0 {
            *self.left_out.entry(if is_listed { kind } else { "…".into() }).or_default() += count;
        }
    }

    pub fn finish(self) -> Result<ImportedPack, ExchangeError> {
        let Self { pack, mut notes, more_notes, left_out, .. } = self;
        let left_out: Vec<_> = left_out.into_iter().collect();
        if pack.entries().is_empty() {
            return Err(ExchangeError::NoEntries { left_out });
        }
        notes.extend((more_notes > 0).then_some(Notice::MoreEntries(more_notes)));
        notes.extend((!left_out.is_empty()).then_some(Notice::KindsLeftOut(left_out)));
        Ok(ImportedPack { pack, notes })
    }
}

/// About how much memory it takes.
fn weight(entry: &CompendiumEntry) -> usize {
    let of_action =
        |action: &Action| size_of::<Action>() + action.text.len() + 80 * action.casts.len();
    size_of::<CompendiumEntry>()
        + entry.text.len()
        + 24 * entry.mentions.len()
        + entry.actions.iter().map(of_action).sum::<usize>()
}
