//! Gear, feats, spells and the like: adding, changing, equipping and using them.

use smol_str::SmolStr;

use super::outcome::require;
use super::{Outcome, Play, PlayError, PlayEvent};
use crate::dice::Expression;
use crate::roster::{DESCRIPTION_LIMIT, check_name};
use crate::rules::compendium::kind;
use crate::rules::{Entry, EntryId, GEAR, NameKind, Sheet};
use crate::text;

const MOST_ENTRIES: usize = 2_000;
const MOST_BONUSES: usize = 50;
const MOST_PIECES: u32 = 1_000_000;
const MOST_WEIGHT: u32 = 1_000_000;
const HIGHEST_LEVEL: u32 = 99;

/// The entry as it would be stored, if it can go on a sheet.
fn checked(entry: &Entry, sheet: &Sheet) -> Result<Entry, PlayError> {
    let (rules, ways) = (sheet.rules, sheet.ways_to_cast_as());
    // One that is stored may name a class that the character has since given up.
    let is_kept =
        sheet.details.entries.iter().any(|own| own.id == entry.id && own.cast_as == entry.cast_as);
    let cast_as = entry.cast_as.as_ref().map(|typed| {
        if is_kept { Ok(typed) } else { NameKind::Class.find(&ways, typed, |way| [way]) }
    });
    let cast_as = cast_as.transpose()?.cloned();
    let name = check_name(&entry.name)?.to_owned();
    let most = DESCRIPTION_LIMIT;
    require(!text::exceeds(&entry.text, most), PlayError::TextTooLong { most })?;
    if !entry.is_gear() && rules.entry_kind(&entry.kind).is_none() {
        let kinds = rules.entries.iter().map(|kind| kind.key.as_str()).chain([GEAR]);
        return Err(NameKind::EntryKind.not_found(&entry.kind, kinds).into());
    }
    require(entry.quantity <= MOST_PIECES, PlayError::QuantityOutOfRange { most: MOST_PIECES })?;
    let weight_fits =
        entry.weight.is_none_or(|weight| (0.0..=MOST_WEIGHT.into()).contains(&weight));
    require(weight_fits, PlayError::WeightOutOfRange { most: MOST_WEIGHT })?;
    require(
        entry.level <= Some(HIGHEST_LEVEL),
        PlayError::LevelOutOfRange { most: HIGHEST_LEVEL },
    )?;
    require(entry.bonuses.len() <= MOST_BONUSES, PlayError::TooManyBonuses { most: MOST_BONUSES })?;
    // An entry that is linked by id may hold a name that its gear has since given up.
    let is_linked = entry.content_id.as_ref().is_some_and(|id| rules.gear.with_id(id).is_some());
    if let Some(like) =
        entry.like.as_ref().filter(|like| !is_linked && rules.gear.named(like).is_none())
    {
        return Err(NameKind::Gear
            .not_found(like, rules.gear.iter().map(|gear| &gear.name))
            .into());
    }
    if let Some(rest) =
        entry.rest.as_ref().filter(|key| rules.rests.iter().all(|rest| rest.key != **key))
    {
        return Err(NameKind::Rest
            .not_found(rest, rules.rests.iter().map(|rest| &rest.key))
            .into());
    }
    if !entry.dice.is_empty() {
        Expression::parse(&entry.dice).map_err(PlayError::BadDice)?;
    }
    if !entry.uses.is_empty() {
        rules.formula(&entry.uses).map_err(|why| PlayError::BadUses(why.into()))?;
    }
    for bonus in &entry.bonuses {
        let effect = rules.effect(&bonus.to, bonus.how, &bonus.amount);
        effect.map_err(|why| PlayError::BadBonus(why.into()))?;
    }
    let spell = written_spell(entry, sheet)?;
    let mut entry = Entry { name, cast_as, spell, ..entry.clone() };
    entry.link(rules);
    Ok(entry)
}

/// The id of the spell that a scroll is said to hold, by that id or by name.
fn written_spell(entry: &Entry, sheet: &Sheet) -> Result<Option<SmolStr>, PlayError> {
    let Some(typed) = &entry.spell else { return Ok(None) };
    let is_it = |known: &SmolStr| text::loose(known) == text::loose(typed);
    let mut spells = entry.spells_it_can_hold(sheet.rules).into_iter();
    let found = spells.find(|one| [&one.id, &one.name].into_iter().chain(&one.aliases).any(is_it));
    let refusal =
        || PlayError::CannotHoldSpell { item: entry.name.clone(), spell: typed.to_string() };
    found.map(|spell| Some(spell.id.clone())).ok_or_else(refusal)
}

/// Refuses an entry whose bonuses leave a value that cannot be worked out, as by a circle.
pub(super) fn check_values(entry: &Entry, before: &Sheet, after: &Sheet) -> Result<(), PlayError> {
    let has_effects = !entry.bonuses.is_empty() || entry.copy.is_some();
    let values = after.rules.values.iter().enumerate().filter(|_| has_effects);
    for (at, value) in values {
        if let Some(why) = after.value(at).err().filter(|why| before.value(at) != Err(*why)) {
            return Err(PlayError::BreaksValue { value: value.name.clone(), why });
        }
    }
    Ok(())
}

impl<'a> Play<'a> {
    pub(super) fn entry(&self, id: &EntryId) -> Result<&'a Entry, PlayError> {
        self.sheet.details.entries.iter().find(|entry| entry.id == *id).ok_or(PlayError::EntryGone)
    }

    /// Stores an entry under its id, and puts away whatever else is in its slot.
    pub(super) fn store(&mut self, entry: &Entry) {
        let rules = self.rules;
        let slot = |entry: &Entry| entry.gear(rules).filter(|_| entry.active)?.slot.as_ref();
        self.character.change_details(|details| {
            let others = details.entries.iter_mut().filter(|_| slot(entry).is_some());
            others.for_each(|other| other.active &= slot(other) != slot(entry));
            match details.entries.iter_mut().find(|own| own.id == entry.id) {
                Some(own) => *own = entry.clone(),
                None => details.entries.push(entry.clone()),
            }
        });
    }

    /// Gear that is just like some that is held adds to its quantity. A spell is not listed twice.
    pub(super) fn add(mut self, asked: &Entry) -> Outcome {
        let (mut entry, held) = (checked(asked, &self.sheet)?, &self.sheet.details.entries);
        let linked_id = |one: &Entry| Some(one.content(self.rules)?.id.clone());
        let is_alike = |own: &&Entry| {
            let Entry { id, content_id, quantity, active, unprepared, .. } = (*own).clone();
            linked_id(own) == linked_id(&entry)
                && **own == Entry { id, content_id, quantity, active, unprepared, ..entry.clone() }
        };
        let is_spell = entry.kind == kind::SPELL && linked_id(&entry).is_some();
        let mut namesakes =
            held.iter().filter(|own| (own.is_gear() || is_spell) && own.name == entry.name);
        match namesakes.find(is_alike) {
            Some(own) if is_spell && own.unprepared && !entry.unprepared => {
                return self.prepare(&own.id, true);
            }
            Some(_) if is_spell => return self.finish(PlayEvent::AlreadyHeld(entry.name)),
            Some(own) => {
                entry.id = own.id.clone();
                entry.quantity = own.quantity.saturating_add(entry.quantity).min(MOST_PIECES);
                entry.active |= own.active;
            }
            None => {
                require(
                    held.len() < MOST_ENTRIES,
                    PlayError::TooManyEntries { most: MOST_ENTRIES },
                )?;
                // It gets an id as it is stored.
                entry.id = EntryId::default();
            }
        }
        self.store(&entry);
        self.finish_with(|before, after| {
            check_values(&entry, before, after)?;
            let is_packed = entry.is_gear() && !asked.active && after.can_switch(&entry);
            let event = if is_packed { PlayEvent::AddedUnequipped } else { PlayEvent::Added };
            let waits = asked.active && !entry.attuned && entry.needs_attunement(after.rules);
            Ok([event(entry.name)]
                .into_iter()
                .chain(waits.then_some(PlayEvent::AwaitsAttunement))
                .collect())
        })
    }

    pub(super) fn replace(mut self, asked: &Entry) -> Outcome {
        let (rules, old) = (self.rules, self.entry(&asked.id)?);
        let mut entry = Entry { content_id: None, ..asked.clone() };
        // Giving a sword a name of its own must not stop it being a sword. It becomes something
        // else only when it is said to count as that, or takes the name of that.
        let names_content = entry.gear(rules).is_some() || entry.known(rules).is_some();
        let is_renamed = entry.name.trim() != old.name;
        if asked.copy.is_some() || asked.content(rules).is_some() {
            entry.content_id.clone_from(&asked.content_id);
        } else if entry.like == old.like && !(is_renamed && entry.like.is_none() && names_content) {
            let mut old = old.clone();
            old.link(rules);
            let gear_name = old.gear(rules).filter(|_| is_renamed).map(|gear| gear.name.clone());
            (entry.like, entry.content_id) = (entry.like.or(gear_name), old.content_id);
        }
        let entry = checked(&entry, &self.sheet)?;
        let weapon = self.sheet.weapon(&entry.id).ok();
        self.store(&entry);
        self.character.change_details(|details| {
            let is_own =
                |one: &&mut _| weapon.as_ref().is_some_and(|it| self.sheet.is_for(one, it));
            for adjustment in details.adjustments.iter_mut().filter(is_own).filter(|_| is_renamed) {
                adjustment.weapon = Some(entry.name.as_str().into());
                adjustment.weapon_id = Some(entry.id.clone());
            }
        });
        self.finish_with(|before, after| {
            check_values(&entry, before, after).map(|()| vec![PlayEvent::Saved(entry.name)])
        })
    }

    pub(super) fn remove(mut self, id: &EntryId) -> Outcome {
        let name = &self.entry(id)?.name;
        self.character.change_details(|details| {
            details.entries.retain(|entry| entry.id != *id);
            let was_last = details.entries.iter().all(|other| other.name != *name);
            details.adjustments.retain(|one| match &one.weapon_id {
                Some(weapon) => weapon != id,
                None => !was_last || one.weapon.as_deref() != Some(name),
            });
        });
        self.finish(PlayEvent::Removed(name.clone()))
    }

    pub(super) fn switch(mut self, id: &EntryId, active: bool) -> Outcome {
        let entry = Entry { active, ..self.entry(id)?.clone() };
        self.store(&entry);
        let event = match (entry.is_gear(), active) {
            (true, true) => PlayEvent::Equipped,
            (true, false) => PlayEvent::PutAway,
            (false, true) => PlayEvent::SwitchedOn,
            (false, false) => PlayEvent::SwitchedOff,
        };
        self.finish_with(|before, after| {
            check_values(&entry, before, after)?;
            let waits = active && !entry.attuned && entry.needs_attunement(after.rules);
            let waits = waits.then(|| PlayEvent::AwaitsAttunement);
            Ok([event(entry.name)]
                .into_iter()
                .chain(waits)
                .chain(PlayEvent::values_changed(before, after))
                .collect())
        })
    }

    pub(super) fn use_entry(mut self, id: &EntryId, uses: i64) -> Outcome {
        let used = self.entry(id)?;
        let entry = used.name.clone();
        let Some((had, most)) = self.sheet.uses(used) else {
            return Err(PlayError::NoUses { entry });
        };
        let left = had.saturating_sub(uses);
        if !(0..=most).contains(&left) {
            return Err(PlayError::UsesOutOfRange { entry, left: had, most });
        }
        let spent = u32::try_from(most - left).unwrap_or(u32::MAX);
        self.character.change_details(|details| {
            details
                .entries
                .iter_mut()
                .filter(|own| own.id == *id)
                .for_each(|own| own.spent = spent);
        });
        self.finish(PlayEvent::UsesLeft { entry, left, most })
    }
}
