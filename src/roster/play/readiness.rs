//! What is chosen between fights: prepared spells, attuned items, mastered weapons and favourites.

use smol_str::SmolStr;

use super::entries::check_values;
use super::outcome::require;
use super::{Outcome, Play, PlayError, PlayEvent};
use crate::rules::compendium::kind;
use crate::rules::{Details, Entry, EntryId, Readiness};

const MOST_FAVOURITES: usize = 200;

impl Play<'_> {
    /// Going past a class's number is told, and not refused.
    pub(super) fn prepare(mut self, id: &EntryId, is_prepared: bool) -> Outcome {
        let spells = self.sheet.spells();
        let spell =
            spells.iter().find(|spell| spell.key == *id).and_then(|one| Some((one, one.spell()?)));
        if let Some((power, Readiness::Always(source))) =
            spell.map(|(power, state)| (power, &state.readiness))
        {
            let refusal =
                PlayError::AlwaysPrepared { spell: power.name.to_string(), by: source.clone() };
            require(is_prepared, refusal)?;
            return self.finish(PlayEvent::Prepared(power.name.to_string(), true));
        }
        let entry = Entry { unprepared: !is_prepared, ..self.entry(id)?.clone() };
        require(entry.kind == kind::SPELL, PlayError::NotASpell(entry.name.clone()))?;
        self.store(&entry);
        self.finish_with(|_, after| {
            let over = after.class_spells(&after.spells()).into_iter().filter_map(|one| {
                let most = one.most.filter(|most| is_prepared && one.prepared as i64 > *most)?;
                Some(PlayEvent::TooManyPrepared { class: one.class, prepared: one.prepared, most })
            });
            Ok([PlayEvent::Prepared(entry.name, is_prepared)].into_iter().chain(over).collect())
        })
    }

    /// Attuning to an item also equips it.
    pub(super) fn attune(mut self, id: &EntryId, attuned: bool) -> Outcome {
        let old = self.entry(id)?;
        // An item of the player's own may need attunement, for all that the sheet knows.
        let is_known = old.mechanics(self.rules).is_some() && old.bonuses.is_empty();
        let can_be = old.is_gear() && (old.needs_attunement(self.rules) || !is_known);
        require(can_be || !attuned, PlayError::NeedsNoAttunement(old.name.clone()))?;
        let others =
            self.sheet.details.entries.iter().filter(|other| other.attuned && other.id != *id);
        let names: Vec<_> = others.map(|other| other.name.clone()).collect();
        let has_room = self.sheet.most_attuned().is_none_or(|most| (names.len() as i64) < most);
        require(has_room || !attuned, PlayError::TooManyAttuned { names })?;
        let entry = Entry { attuned, active: old.active || attuned, ..old.clone() };
        self.store(&entry);
        self.finish_with(|before, after| {
            check_values(&entry, before, after)?;
            Ok([PlayEvent::Attuned(entry.name, attuned)]
                .into_iter()
                .chain(PlayEvent::values_changed(before, after))
                .collect())
        })
    }

    pub(super) fn master(mut self, id: &SmolStr, is_mastered: bool) -> Outcome {
        let gear = self.rules.gear.with_id(id).ok_or(PlayError::EntryGone)?;
        require(gear.mastery.is_some(), PlayError::NoMastery(gear.name.clone()))?;
        let mut all: Vec<SmolStr> =
            self.sheet.masteries().into_iter().filter(|own| *own != id).cloned().collect();
        let most = self.sheet.most_mastered();
        // Those that only stood in for a choice give way to one.
        if is_mastered && self.sheet.details.masteries.is_empty() {
            all.truncate(most.saturating_sub(1));
        }
        all.extend(is_mastered.then(|| id.clone()));
        require(all.len() <= most, PlayError::TooManyMastered { most })?;
        self.character.change_details(|details| details.masteries = all);
        self.finish(PlayEvent::Mastered(gear.name.clone(), is_mastered))
    }

    pub(super) fn favourite(mut self, key: &SmolStr, is_one: bool) -> Outcome {
        self.character.change_details(|Details { favourites, .. }| {
            favourites.retain(|own| own != key);
            favourites.extend(is_one.then(|| key.clone()));
            favourites.drain(..favourites.len().saturating_sub(MOST_FAVOURITES));
        });
        self.finish(PlayEvent::Favourite(is_one))
    }
}
