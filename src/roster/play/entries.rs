//! Gear, feats, spells and the like: adding, changing, equipping and using them.

use super::{Play, Told, check_length};
use crate::dice::Expression;
use crate::roster::check_name;
use crate::rules::{Entry, GEAR, Ruleset};
use crate::text::{self, quoted};

const MOST_ENTRIES: usize = 2_000;
const MOST_BONUSES: usize = 50;
const MOST_PIECES: u32 = 1_000_000;

/// Why an entry cannot go on a sheet, as a sentence.
fn check_entry(entry: &Entry, rules: &Ruleset) -> Result<(), String> {
    let require =
        |holds: bool, otherwise: &str| if holds { Ok(()) } else { Err(otherwise.to_owned()) };
    let known = |noun: &str, typed: &str, keys: Vec<&str>| {
        require(keys.contains(&typed), &text::sentence(&text::unknown(noun, typed, &keys)))
    };
    check_name(&entry.name).map_err(|error| error.to_string())?;
    check_length("The text", &entry.text)?;
    known(
        "kind of entry",
        &entry.kind,
        rules.entries.iter().map(|kind| kind.key.as_str()).chain([GEAR]).collect(),
    )?;
    require(
        entry.quantity <= MOST_PIECES,
        "The quantity must be a whole number from 0 to 1,000,000.",
    )?;
    require(
        entry.weight.is_none_or(|weight| (0.0..=1e6).contains(&weight)),
        "The weight must be a number from 0 to 1,000,000.",
    )?;
    require(
        entry.level.is_none_or(|level| level < 100),
        "The level must be a whole number from 0 to 99.",
    )?;
    require(entry.bonuses.len() <= MOST_BONUSES, "An entry can have at most 50 bonuses.")?;
    if let Some(like) = entry.like.as_ref().filter(|like| rules.gear_called(like).is_none()) {
        known("gear", like, rules.gear.iter().map(|gear| gear.name.as_str()).collect())?;
    }
    if let Some(rest) = &entry.rest {
        known("rest", rest, rules.rests.iter().map(|rest| rest.key.as_str()).collect())?;
    }
    if !entry.dice.is_empty() {
        Expression::parse(&entry.dice).map_err(|why| format!("The dice cannot be read: {why}"))?;
    }
    if !entry.uses.is_empty() {
        rules.formula(&entry.uses).map_err(|why| format!("The uses cannot be read: {why}."))?;
    }
    for bonus in &entry.bonuses {
        rules
            .effect(&bonus.to, bonus.how, &bonus.amount)
            .map_err(|why| format!("A bonus cannot be read: {why}."))?;
    }
    Ok(())
}

impl Play<'_> {
    /// The entry as it was seen, or else the one of its name, which has changed since.
    fn locate(&self, seen: &Entry) -> Result<usize, String> {
        let entries = &self.character.details().entries;
        let by_name =
            || entries.iter().position(|own| own.kind == seen.kind && own.name == seen.name);
        let found = entries.iter().position(|own| own == seen).or_else(by_name);
        found.ok_or_else(|| format!("{} is not on the sheet.", quoted(&seen.name)))
    }

    /// Puts an entry at a place, or at the end, and puts away whatever else is in its slot.
    fn put_entry(&mut self, at: usize, entry: &Entry) -> Result<(), String> {
        let sheet = self.character.sheet(self.rules);
        let slot = |entry: &Entry| sheet.gear_of(entry).filter(|_| entry.active)?.slot.as_ref();
        let displaced: Vec<bool> = sheet
            .details
            .entries
            .iter()
            .map(|other| slot(entry).is_some() && slot(other) == slot(entry))
            .collect();
        let snags = |play: &Self| {
            let sheet = play.character.sheet(play.rules);
            (0..play.rules.values.len())
                .filter_map(|at| Some((at, sheet.value(at).err()?)))
                .collect::<Vec<_>>()
        };
        let before = (!entry.bonuses.is_empty()).then(|| snags(self));
        self.character.change_details(|details| {
            details
                .entries
                .iter_mut()
                .zip(displaced)
                .for_each(|(other, displaced)| other.active &= !displaced);
            let entry = Entry { name: entry.name.trim().to_owned(), ..entry.clone() };
            details.entries.splice(at..details.entries.len().min(at + 1), [entry]);
        });
        match before.and_then(|before| snags(self).into_iter().find(|snag| !before.contains(snag)))
        {
            Some((at, snag)) => Err(format!(
                "With that, {} cannot be worked out: {snag}.",
                self.rules.values[at].name
            )),
            None => Ok(()),
        }
    }

    pub(super) fn add(&mut self, entry: &Entry) -> Told {
        check_entry(entry, self.rules)?;
        let entries = &self.character.details().entries;
        let is_more = |own: &Entry| {
            *own == Entry { quantity: own.quantity, active: own.active, ..entry.clone() }
        };
        match entries.iter().position(|own| entry.is_gear() && is_more(own)) {
            Some(at) => {
                let quantity = entries[at].quantity.saturating_add(entry.quantity).min(MOST_PIECES);
                self.put_entry(
                    at,
                    &Entry {
                        quantity,
                        active: entries[at].active || entry.active,
                        ..entry.clone()
                    },
                )?;
            }
            None if entries.len() >= MOST_ENTRIES => {
                return Err("A sheet can have at most 2,000 entries.".into());
            }
            None => self.put_entry(entries.len(), entry)?,
        }
        let is_packed =
            entry.is_gear() && !entry.active && self.character.sheet(self.rules).can_switch(entry);
        Ok(format!(
            "Added {}{}",
            quoted(entry.name.trim()),
            if is_packed { ", not yet equipped" } else { "" }
        ))
    }

    pub(super) fn replace(&mut self, before: &Entry, after: &Entry) -> Told {
        check_entry(after, self.rules)?;
        self.put_entry(self.locate(before)?, after)?;
        let renamed = after.name.trim();
        self.character.change_details(|details| {
            let own = details
                .adjustments
                .iter_mut()
                .filter(|one| one.weapon.as_deref() == Some(&before.name));
            own.for_each(|adjustment| adjustment.weapon = Some(renamed.into()));
        });
        Ok(format!("Saved {}", quoted(renamed)))
    }

    pub(super) fn remove(&mut self, entry: &Entry) -> Told {
        let at = self.locate(entry)?;
        self.character.change_details(|details| {
            details.entries.remove(at);
            if details.entries.iter().all(|other| other.name != entry.name) {
                details
                    .adjustments
                    .retain(|adjustment| adjustment.weapon.as_deref() != Some(&entry.name));
            }
        });
        Ok(format!("Removed {}", quoted(&entry.name)))
    }

    pub(super) fn switch(&mut self, entry: &Entry, active: bool) -> Told {
        let at = self.locate(entry)?;
        let before = self.character.clone();
        self.put_entry(at, &Entry { active, ..before.details().entries[at].clone() })?;
        let verb = match (entry.is_gear(), active) {
            (true, true) => "Equipped",
            (true, false) => "Put away",
            (false, true) => "Switched on",
            (false, false) => "Switched off",
        };
        let changes = before.differences(&self.character, self.rules).into_iter();
        let changes =
            changes.filter(|change| !change.before.is_empty() && !change.after.is_empty()).take(2);
        let changes = changes.map(|change| format!("{} is now {}", change.name, change.after));
        Ok(text::joined(
            [format!("{verb} {}", quoted(&entry.name))].into_iter().chain(changes),
            ". ",
        ))
    }

    pub(super) fn use_entry(&mut self, entry: &Entry, uses: i64) -> Told {
        let (at, name) = (self.locate(entry)?, quoted(&entry.name));
        let sheet = self.character.sheet(self.rules);
        let (left, most) = sheet
            .uses(&sheet.details.entries[at])
            .ok_or_else(|| format!("{name} has no uses to count."))?;
        let now = left.saturating_sub(uses);
        if !(0..=most).contains(&now) {
            return Err(format!("{name} has {left} of {most} left."));
        }
        let spent = u32::try_from(most - now).unwrap_or(u32::MAX);
        self.character.change_details(|details| details.entries[at].spent = spent);
        Ok(format!("{name}: {now} of {most}"))
    }
}
