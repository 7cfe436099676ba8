//! Making one of our characters of another tool's.

use std::collections::HashSet;

use super::item::Attack;
use super::{Imported5e, MOST_ENTRIES, is_fifth, names, own, stat_block};
use crate::exchange::error::report;
use crate::exchange::lenient::clean_name;
use crate::exchange::{
    ExchangeError, FileKind, ImportedCharacter, Label, LeftOut, Notice, Options, Progress, Reading,
};
use crate::roster::{Character, CharacterId, DESCRIPTION_LIMIT, check_name};
use crate::rules::compendium::{Compendium, CompendiumEntry, Grants, kind};
use crate::rules::{DefenceKind, Entry, EntryId, Ruleset, Rulesets, Score, Sheet};
use crate::text::{self, loose};

pub const MOST_CHARACTERS: usize = 1_000;
const MOST_LEFT_OUT: usize = 50;

/// Converts the characters of one file.
pub fn reading(
    all: impl ExactSizeIterator<Item = Result<Imported5e, ExchangeError>>,
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let compendiums = ["5e-2014", "5e-2024"].map(|id| {
        std::cell::LazyCell::new(move || {
            let rules = options.ruleset.clone().unwrap_or_else(|| rulesets.or_missing(id));
            let packs = options.packs.iter().filter(|pack| pack.rulesets.contains(&rules.id));
            Compendium::new(rules.clone(), packs.cloned().collect())
        })
    });
    let (mut reading, count) = (Reading::default(), all.len());
    for (at, imported) in all.enumerate() {
        report(progress, at, count, 1)?;
        let imported = imported?;
        if count > MOST_CHARACTERS {
            return Err(ExchangeError::TooManyCharacters);
        }
        reading.kind = FileKind::Tool(imported.tool);
        let compendium = &*compendiums[usize::from(imported.is_2024)];
        reading.characters.push(imported.into_character(compendium)?);
    }
    Ok(reading)
}

impl Imported5e {
    fn into_character(
        mut self,
        compendium: &Compendium,
    ) -> Result<ImportedCharacter, ExchangeError> {
        let rules = &*compendium.rules;
        if !is_fifth(rules) {
            return Err(ExchangeError::NotFifth { ruleset: rules.name.clone() });
        }
        let mut character = Character::blank(CharacterId::default(), rules);
        let name = check_name(&clean_name(&self.name)).map(String::from).ok();
        let mut notes = Vec::from_iter(name.is_none().then_some(Notice::NoName));
        character.name = name.unwrap_or_else(|| Label::Unnamed.to_string());
        character.description = self.cut(self.biography.clone(), LeftOut::EndOfBiography);
        self.set_choices(&mut character, rules);
        let attacks = self.set_entries(&mut character, compendium);
        self.set_training(&mut character, rules);
        let mut differences = character.unlisted(rules);
        differences.extend(self.keep_numbers(&mut character, rules, &attacks));
        stat_block::print_numbers(&mut character, rules);
        // A monster's numbers are printed, and follow no class's rules.
        if character.sheet(rules).stat_block().is_none() {
            notes.extend(differences.into_iter().map(Notice::Difference));
        }
        self.mark_what_is_spent(&mut character, rules);
        notes.append(&mut self.notices);
        notes.extend(LeftOut::gathered(self.left_out, MOST_LEFT_OUT).map(Notice::LeftOut));
        character.replace_nuls();
        character.change_details(|details| details.link(rules));
        character.note_as_imported();
        Ok(ImportedCharacter { character: character.into(), notes })
    }

    /// As much of `words` as a description can hold. If that is not all, `rest` is left out.
    fn cut(&mut self, words: String, rest: LeftOut) -> String {
        self.left_out.extend(text::exceeds(&words, DESCRIPTION_LIMIT).then_some(rest));
        text::head(&words, DESCRIPTION_LIMIT).to_owned()
    }

    /// Gives what the tool shows for each weapon.
    fn set_entries(
        &mut self,
        character: &mut Character,
        compendium: &Compendium,
    ) -> Vec<(EntryId, Attack)> {
        let rules = &*compendium.rules;
        // A stat block, and senses and defences, take an entry each.
        let (count, room) = (self.items.len() + self.entries.len(), MOST_ENTRIES - 2);
        self.left_out.extend((count > room).then(|| LeftOut::Entries(count - room)));
        self.items.retain(|item| !item.entry.name.is_empty());
        self.items.truncate(room);
        self.sort_attacks(compendium);
        self.items.truncate(room);
        self.entries.truncate(room - self.items.len());
        let (mut entries, mut attacks) = (Vec::new(), Vec::new());
        let block = self
            .stat_block
            .take()
            .map(|block| stat_block::entry(block, &character.name, compendium));
        let block = block.map(|found| (found, Attack::ByTheRules));
        let gear = std::mem::take(&mut self.items).into_iter().map(|item| {
            let attack = item.attack;
            (item.into_entry(compendium), attack)
        });
        for ((entry, lost), attack) in block.into_iter().chain(gear) {
            self.left_out.extend(lost);
            entries.push(entry);
            attacks.push(attack);
        }
        character.change_details(|details| details.entries = entries);
        self.place_counters(&character.sheet(rules));
        self.entries.truncate(room.saturating_sub(attacks.len()));
        self.link_entries(character, compendium);
        let more = self.senses_and_defences(&character.sheet(rules), compendium);
        character.change_details(|details| details.entries.extend(more));
        character.details().entries.iter().map(|entry| entry.id.clone()).zip(attacks).collect()
    }

    /// An entry with those that nothing on the sheet gives yet.
    fn senses_and_defences(&mut self, sheet: &Sheet, compendium: &Compendium) -> Option<Entry> {
        let Grants {
            mut resistances,
            mut immunities,
            mut vulnerabilities,
            mut condition_immunities,
            senses,
            speeds,
            ..
        } = std::mem::take(&mut self.traits);
        for (list, defence) in [
            (&mut resistances, DefenceKind::Resistance),
            (&mut immunities, DefenceKind::Immunity),
            (&mut vulnerabilities, DefenceKind::Vulnerability),
        ] {
            let mut held: HashSet<_> = sheet.defended(defence).into_iter().collect();
            list.retain(|damage_type| held.insert(damage_type.clone()));
        }
        condition_immunities.retain(|key| {
            sheet.immunity_to(key).is_none() && sheet.rules.condition_at(key).is_some()
        });
        let ours = sheet.senses_and_speeds().concat();
        let [senses, speeds] = [senses, speeds].map(|all| {
            let is_new = |(key, feet): &(&smol_str::SmolStr, &u32)| {
                *key != "walk"
                    && ours.iter().all(|(own, far)| own != *key || *far < i64::from(**feet))
            };
            all.iter().filter(is_new).map(|(key, feet)| (key, *feet)).collect()
        });
        let grants = Grants {
            resistances,
            immunities,
            vulnerabilities,
            condition_immunities,
            senses,
            speeds,
            ..Grants::default()
        };
        let content = CompendiumEntry {
            grants: crate::exchange::prose::stats::unless_empty(grants),
            ..CompendiumEntry::default()
        };
        content.grants.as_ref()?;
        let mut entry = Entry::new(kind::FEATURE, &Label::SensesAndDefences.to_string());
        self.left_out.extend(own::keep(&mut entry, content, kind::FEATURE, compendium));
        Some(entry)
    }

    /// Ranks, proficiencies, conditions and notes, but for what our own rules already grant.
    fn set_training(&mut self, character: &mut Character, rules: &Ruleset) {
        let sheet = character.sheet(rules);
        let mut seen: HashSet<String> = sheet.proficiencies().into_iter().map(loose).collect();
        let ours = |name: &String| {
            let name = clean_name(&name.replace(" Armor", " armour"));
            names::gear(&name, rules).map_or(name, |gear| gear.name.to_string())
        };
        let named = self.proficiencies.iter().take(500).map(ours);
        let proficiencies =
            named.filter(|name| !name.is_empty() && seen.insert(loose(name))).collect();
        let conditions = rules.conditions.iter().map(|condition| condition.key.clone());
        let conditions = conditions
            .filter(|key| self.conditions.iter().any(|name| *key == loose(name)))
            .collect();
        let rank = |(key, rank): &(String, f64)| {
            let rank = rank.clamp(0.0, 2.0) as usize;
            (sheet.granted_rank(rules.value_at(key)?) != rank)
                .then(|| (key.clone(), Score(rank as i32)))
        };
        let ranks: Vec<_> = self.ranks.iter().filter_map(rank).collect();
        let notes = self.cut(self.notes.join("\n"), LeftOut::EndOfNotes);
        character.change_details(|details| {
            (details.proficiencies, details.conditions, details.notes) =
                (proficiencies, conditions, notes);
            ranks.iter().for_each(|(key, rank)| details.training.set(key, *rank));
        });
    }
}
