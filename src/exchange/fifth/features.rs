//! Linking another tool's feats, features and spells to the compendium.

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::SmolStr;

use super::entry::ImportedEntry;
use super::{Imported5e, names, own, typed};
use crate::exchange::{LeftOut, Notice};
use crate::roster::Character;
use crate::rules::compendium::{
    Action, Activation, Compendium, CompendiumEntry, SpellToCast, kind,
};
use crate::rules::{Entry, Power, Readiness, Sheet, Usable};
use crate::text::loose;

/// Features that work alike whichever class or species gives them.
const SHARED: [&str; 5] = ["evasion", "extraattack", "feyancestry", "trance", "uncannydodge"];

/// A longer list with nothing marked is a class's whole list, and not what somebody has ready.
const MOST_UNMARKED_SPELLS: usize = 30;
const MOST_MENTIONED: usize = 300;

/// What a character's class, species and background give under our own rules.
struct Granted {
    givers: Vec<String>,
    features: HashSet<String>,
    /// Those of the background, whose feat is listed among its features.
    feats: HashSet<String>,
    spells: Vec<Power>,
    /// What a spell can be cast as: their classes, and the abilities.
    classes: Vec<SmolStr>,
}

impl Granted {
    fn of(sheet: &Sheet, background: &str) -> Self {
        let (listed, powers) = (sheet.features(), sheet.held_powers());
        let key = |name: &&str| loose(names::without_remark(name));
        let of_background = listed.iter().filter(|(giver, _)| loose(giver) == loose(background));
        let aliases = powers
            .iter()
            .filter(|power| power.entry.is_none())
            .flat_map(|power| power.content.names())
            .map(|name| loose(name));
        let all = listed.iter().flat_map(|(_, names)| names);
        Self {
            givers: listed.iter().map(|(giver, _)| loose(giver)).collect(),
            features: all
                .clone()
                .map(key)
                .chain(all.map(|name| loose(name)))
                .chain(aliases)
                .chain(listed.iter().map(|(giver, _)| loose(giver)))
                .collect(),
            feats: of_background.flat_map(|(_, names)| names).map(key).collect(),
            // A monster's are on its sheet as well as in its stat block.
            spells: if sheet.stat_block().is_some() { Vec::new() } else { sheet.spells() },
            classes: sheet.ways_to_cast_as(),
        }
    }

    fn has(&self, entry_kind: &str, name: &str) -> bool {
        if entry_kind == kind::FEAT { &self.feats } else { &self.features }.contains(&loose(name))
    }

    fn is_theirs(&self, feature: &CompendiumEntry) -> bool {
        self.givers.contains(&loose(feature.giver()))
    }

    /// A feature of their own class or species, or else one that works alike for anybody.
    fn feature<'a>(
        &self,
        name: &str,
        compendium: &'a Compendium,
    ) -> Option<&'a Arc<CompendiumEntry>> {
        let mut all = compendium.named(kind::FEATURE, name);
        let is_shared = |one: &CompendiumEntry| {
            SHARED.contains(&&*loose(&one.name)) || one.name.starts_with("Fighting Style: ")
        };
        all.retain(|one| self.is_theirs(one) || is_shared(one));
        all.into_iter().min_by_key(|one| (!self.is_theirs(one), is_picked(one)))
    }

    /// A goliath's ancestry goes by its gift, as `Cloud's Jaunt`, and a tiefling's Infernal Legacy
    /// by `Fiendish Legacy, Infernal`.
    fn ancestry<'a>(
        &self,
        name: &str,
        compendium: &'a Compendium,
    ) -> Option<&'a Arc<CompendiumEntry>> {
        let legacy = name.strip_prefix("Fiendish Legacy, ").map(|kind| format!("{kind} Legacy"));
        let gift = format!("gives you {name}.");
        let mut theirs = compendium.of_kind(kind::FEATURE).iter().filter(|one| is_picked(one));
        theirs.find(|one| {
            (one.note.ends_with(&gift) || legacy.as_deref() == Some(&one.name))
                && self.is_theirs(one)
        })
    }

    /// The feat, or the feature that such a character could pick, that an entry names.
    fn pick<'a>(
        &self,
        entry: &Entry,
        compendium: &'a Compendium,
    ) -> Option<&'a Arc<CompendiumEntry>> {
        let named = |name: &str| {
            let feature = self.feature(name, compendium).filter(|_| entry.kind != kind::FEAT);
            let feat = compendium.named(kind::FEAT, name).first().copied();
            feature
                .or(feat)
                .or_else(|| self.feature(&format!("Fighting Style: {name}"), compendium))
        };
        let forms = names::short_forms(&entry.name).into_iter();
        let found = forms.filter(|name| !self.has(&entry.kind, name)).find_map(named);
        found.or_else(|| self.ancestry(&entry.name, compendium))
    }
}

/// Whether a feature is one of a group to choose from.
fn is_picked(content: &CompendiumEntry) -> bool {
    content.feature.as_ref().is_some_and(|feature| !feature.group.is_empty())
}

impl Imported5e {
    /// Adds the feats, features and spells to a sheet, but for what its rules and its gear grant by
    /// themselves. The spells come last, since a feature may give some.
    pub(super) fn link_entries(&mut self, character: &mut Character, compendium: &Compendium) {
        self.find_spells_in_lists(compendium);
        self.prepare_if_unmarked();
        let granted = Granted::of(&character.sheet(&compendium.rules), &self.background);
        for name in std::mem::take(&mut self.mentioned).into_iter().take(MOST_MENTIONED) {
            let content = granted.pick(&Entry::new(kind::FEATURE, &name), compendium);
            if let Some(content) = content.filter(|_| !granted.has(kind::FEATURE, &name)) {
                self.entry(content.kind(), &content.name);
            }
        }
        let all =
            std::mem::take(&mut self.entries).into_iter().filter(|one| !one.entry.name.is_empty());
        let (spells, features): (Vec<_>, Vec<_>) =
            all.partition(|one| one.entry.kind == kind::SPELL);
        add_once(
            character,
            features.into_iter().filter_map(|one| self.link_feature(one, &granted, compendium)),
        );
        let granted = Granted::of(&character.sheet(&compendium.rules), &self.background);
        add_once(
            character,
            spells.into_iter().filter_map(|one| self.link_spell(one, &granted, compendium)),
        );
    }

    /// A list of which most lines name a spell is one of spells. In another, `Shield` is a shield.
    fn find_spells_in_lists(&mut self, compendium: &Compendium) {
        for list in std::mem::take(&mut self.unknown_lists) {
            let spell = |(line, is_ticked): &(String, bool)| {
                let name = line.trim_start_matches(|letter: char| !letter.is_alphabetic());
                Some((names::spell(name, compendium)?, *is_ticked))
            };
            let spells: Vec<_> = list.iter().filter_map(spell).collect();
            for (ours, is_ticked) in spells.iter().filter(|_| spells.len() * 2 > list.len()) {
                let level = ours.spell.as_ref().and_then(|spell| spell.level).unwrap_or(0);
                self.spell(&ours.name, level.into(), *is_ticked);
            }
        }
    }

    /// A bard has no use for the marks, and many other players never set them.
    fn prepare_if_unmarked(&mut self) {
        let is_chosen =
            |one: &&mut ImportedEntry| one.entry.level > Some(0) && !one.is_always_prepared;
        let mut chosen: Vec<_> = self.entries.iter_mut().filter(is_chosen).collect();
        if (1..=MOST_UNMARKED_SPELLS).contains(&chosen.len())
            && chosen.iter().all(|one| one.entry.unprepared)
        {
            chosen.iter_mut().for_each(|one| one.entry.unprepared = false);
            self.notices.push(Notice::NoSpellMarked);
        }
    }

    fn link_feature(
        &mut self,
        imported: ImportedEntry,
        granted: &Granted,
        compendium: &Compendium,
    ) -> Option<Entry> {
        let ImportedEntry { mut entry, mut own, unread, .. } = imported;
        if typed::is_only_numbers(&entry.name) && entry.bonuses.is_empty() {
            return None;
        }
        let is_granted = |name: &&str| granted.has(&entry.kind, name);
        let [whole, shorter @ ..] = names::short_forms(&entry.name);
        let content = granted.pick(&entry, compendium).filter(|_| !is_granted(&whole));
        if content.is_none() && (is_granted(&whole) || shorter.iter().any(is_granted)) {
            self.spend_uses(&entry);
            return None;
        }
        let Some(content) = content else {
            self.left_out.extend(unread);
            // What has uses needs a way to spend one in play.
            if !entry.uses.is_empty() && own.actions.is_empty() {
                own.actions.push(Action { activation: Activation::Free, ..Action::default() });
            }
            if !own.text.is_empty() || !own.actions.is_empty() || own.grants.is_some() {
                let entry_kind = entry.kind.clone();
                self.left_out.extend(own::keep(&mut entry, own, &entry_kind, compendium));
            }
            return Some(entry);
        };
        let counts = |one: &Action| one.uses.is_some() || one.resource.is_some();
        if content.uses.is_some() || content.actions.iter().any(counts) {
            self.spend_uses(&entry);
            (entry.uses, entry.rest, entry.spent) = Default::default();
        }
        (entry.kind, entry.dice, entry.bonuses) =
            (content.kind().into(), String::new(), Vec::new());
        Some(compendium.link(&entry, content))
    }

    fn link_spell(
        &mut self,
        imported: ImportedEntry,
        granted: &Granted,
        compendium: &Compendium,
    ) -> Option<Entry> {
        let ImportedEntry { mut entry, mut own, is_always_prepared, is_level_guessed, unread } =
            imported;
        let way =
            |name: SmolStr| granted.classes.iter().find(|own| loose(own) == loose(&name)).cloned();
        entry.cast_as = entry.cast_as.and_then(way);
        entry.given_by =
            is_always_prepared.then(|| entry.given_by.take().unwrap_or(self.tool.into()));
        // One with our spell's name and other dice is somebody's own.
        let content =
            names::spell(&entry.name, compendium).filter(|ours| own.shares_dice_with(ours));
        if is_level_guessed && content.is_none() {
            self.notices.push(Notice::SpellLevelUnknown(entry.name.clone()));
        }
        if let Some(content) = content {
            let given = granted.spells.iter().find(|one| one.content.id == content.id);
            let given = given.and_then(Power::spell);
            let casts_it = |(source, at): &(Usable, usize)| {
                source.action().casts[*at].spell != SpellToCast::ANY
            };
            if given.is_some_and(|spell| spell.free.iter().any(casts_it)) {
                self.spend_uses(&entry);
                (entry.uses, entry.rest, entry.spent) = Default::default();
            }
            let is_ready =
                given.is_some_and(|spell| matches!(spell.readiness, Readiness::Always(_)));
            if (is_ready || given.is_some() && is_always_prepared) && entry.uses.is_empty() {
                return None;
            }
            (entry.level, entry.dice) = Default::default();
            entry = compendium.link(&entry, content);
        } else if !own.text.is_empty() || !own.actions.is_empty() {
            self.left_out.extend(unread);
            own.spell.get_or_insert_default().level = entry.level;
            self.left_out.extend(
                own.text
                    .is_empty()
                    .then(|| LeftOut::SpellText(entry.name.clone()))
                    .filter(|_| own.outcomes().next().is_none()),
            );
            self.left_out.extend(own::keep(&mut entry, own, kind::SPELL, compendium));
        } else {
            self.left_out.push(LeftOut::SpellText(entry.name.clone()));
        }
        entry.unprepared &= entry.level > Some(0) && !is_always_prepared;
        Some(entry)
    }

    /// For an entry whose uses our own rules count.
    fn spend_uses(&mut self, entry: &Entry) {
        self.spent_uses.extend((entry.spent > 0).then(|| (entry.name.clone(), entry.spent.into())));
    }
}

/// A spell is often listed twice: once for its slots, and once for a free casting.
fn add_once(character: &mut Character, entries: impl Iterator<Item = Entry>) {
    character.change_details(|details| {
        for entry in entries {
            let is_linked_alike =
                |own: &Entry| own.content_id.is_some() && own.content_id == entry.content_id;
            let is_same = |own: &&mut Entry| {
                own.kind == entry.kind && (own.name == entry.name || is_linked_alike(own))
            };
            let Some(own) = details.entries.iter_mut().find(is_same) else {
                details.entries.push(entry);
                continue;
            };
            own.unprepared &= entry.unprepared;
            own.given_by = own.given_by.take().or(entry.given_by);
            if own.uses.is_empty() {
                (own.uses, own.rest, own.spent) = (entry.uses, entry.rest, entry.spent);
            }
        }
    });
}
