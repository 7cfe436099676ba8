//! Spending, gaining and restoring resources.

use super::outcome::require;
use super::{Outcome, Play, PlayError, PlayEvent, ResourceAmount, RollEvent, UseRequest};
use crate::rules::{Casting, NameKind, Rolled, Score, Sheet};

/// The most that a resource can hold, and the most damage or healing at once.
pub(super) const MOST: i64 = 1_000_000_000;

pub(super) fn amount_of(sheet: &Sheet, resource: usize) -> ResourceAmount {
    let (now, most) = sheet.resource_amount(resource);
    ResourceAmount { name: sheet.rules.resources[resource].name.clone(), now, most }
}

pub(super) fn is_full(sheet: &Sheet, resource: usize) -> bool {
    let (now, most) = sheet.resource_amount(resource);
    most.is_some_and(|most| now >= most)
}

impl Play<'_> {
    pub(super) fn now(&self, resource: usize) -> i64 {
        self.sheet.resource_amount(resource).0
    }

    /// Brings a resource as near to `wanted` as it can go, and says where that is.
    pub(super) fn put(&mut self, resource: usize, wanted: i64) -> i64 {
        let most = self.sheet.resource_amount(resource).1.unwrap_or(MOST);
        let now = wanted.clamp(0, most.max(self.now(resource)));
        let counts_up = self.rules.resources[resource].counts_up;
        self.set_mark(resource, if counts_up { now } else { most - now });
        now
    }

    /// A mark is how far a resource is from where it starts.
    pub(super) fn set_mark(&mut self, resource: usize, mark: i64) {
        let (key, mark) = (&self.rules.resources[resource].key, mark.min(MOST) as i32);
        self.sheet.set_mark(resource, mark);
        self.character.change_details(|details| match mark {
            0 => details.marks.remove(key),
            _ => details.marks.set(key, Score(mark)),
        });
    }

    fn resource(&self, typed: &str) -> Result<usize, PlayError> {
        Ok(NameKind::Resource
            .position(&self.rules.resources, typed, |one| [&one.key, &one.name])?)
    }

    /// What a resource would hold with `by` more, if it has any room for that.
    fn counted(&self, resource: usize, by: i64) -> Result<i64, PlayError> {
        let amount = amount_of(&self.sheet, resource);
        match amount.now.saturating_add(by) {
            ..0 if amount.now == 0 => Err(PlayError::NoneLeft(amount)),
            ..0 => Err(PlayError::NotEnough(amount)),
            _ if by > 0 && is_full(&self.sheet, resource) => Err(PlayError::AlreadyFull(amount)),
            wanted => Ok(wanted.min(amount.most.unwrap_or(i64::MAX).max(amount.now))),
        }
    }

    pub(super) fn count(self, typed: &str, by: i64) -> Outcome {
        let wanted = self.counted(self.resource(typed)?, by)?;
        self.set(typed, wanted)
    }

    pub(super) fn roll_to_heal(mut self, typed: &str) -> Outcome {
        let at = self.resource(typed)?;
        let name = &self.rules.resources[at].name;
        let rolled = self.sheet.roll_healing(at, self.luck);
        let (roll, healed) = rolled.ok_or_else(|| PlayError::TakesNoDice(name.clone()))?;
        let event = RollEvent { rolled: Rolled::plain(name, roll), again: None, action: None };
        self.put(at, self.counted(at, -1)?);
        let (character, mut events) = self.heal_by(healed)?;
        events.0.insert(0, PlayEvent::Rolled(event.into()));
        Ok((character, events))
    }

    pub(super) fn set(mut self, typed: &str, to: i64) -> Outcome {
        let at = self.resource(typed)?;
        let ResourceAmount { name, now, most } = amount_of(&self.sheet, at);
        let most = most.unwrap_or(MOST).max(now);
        require((0..=most).contains(&to), PlayError::ResourceOutOfRange { resource: name, most })?;
        let is_health = self.rules.health.as_ref().is_some_and(|health| health.resource.at == at);
        if to > now && is_health && self.sheet.form_health().is_none() {
            return self.heal_by(to - now);
        }
        self.put(at, to);
        self.finish_with(|_, after| Ok(vec![PlayEvent::ResourceIsNow(amount_of(after, at))]))
    }

    pub(super) fn restore(mut self, key: &str, amount: Option<i64>) -> Outcome {
        let health = self.rules.health.as_ref().map(|health| health.resource.at);
        if health.is_some() && health == self.rules.resource_at(key) {
            return self.heal_as_far_as_it_goes(amount.unwrap_or(MOST));
        }
        let events = self.bring_up(key, amount);
        self.finish_all(events)
    }

    /// Restores a resource, or each of a group, and tells of those that changed.
    pub(super) fn bring_up(&mut self, key: &str, amount: Option<i64>) -> Vec<PlayEvent> {
        let mut changed = self.rules.resources_of(key);
        changed.retain(|at| {
            let had = self.now(*at);
            self.put(*at, had.saturating_add(amount.unwrap_or(MOST))) != had
        });
        changed.iter().map(|at| PlayEvent::ResourceIsNow(amount_of(&self.sheet, *at))).collect()
    }

    /// Adds slots, past their maximum if need be.
    fn create(&mut self, key: &str, count: i64) -> Option<PlayEvent> {
        let at = self.rules.resource_at(key)?;
        let (now, most) = self.sheet.resource_amount(at);
        self.set_mark(at, most? - now - count.clamp(0, 99));
        Some(PlayEvent::ResourceIsNow(amount_of(&self.sheet, at)))
    }

    /// What an action gives back to whoever takes it. If that is all that it does, and there is
    /// nothing to give back, it is refused, so that its cost is not wasted.
    pub(super) fn restore_own(
        &mut self,
        casting: &Casting,
        request: &UseRequest,
        events: &mut Vec<PlayEvent>,
    ) -> Result<(), PlayError> {
        let Some(result) = casting.usable.action().result.as_deref() else { return Ok(()) };
        let mut told = Vec::new();
        for restores in &result.restores {
            let amount = restores.amount.as_ref().map(|amount| {
                self.sheet
                    .number_in(casting, amount)
                    .saturating_mul(request.times(casting.usable).into())
            });
            match (&restores.resource, self.sheet.shared_uses(&casting.usable.power)) {
                (Some(key), _) if restores.creates => {
                    told.extend(self.create(key, amount.unwrap_or(1)))
                }
                (Some(key), _) => told.extend(self.bring_up(key, amount)),
                (None, Some(uses)) if Some(uses.left) < uses.most => {
                    let left = uses
                        .left
                        .saturating_add(amount.unwrap_or(MOST))
                        .clamp(0, uses.most.unwrap_or(MOST));
                    told.push(PlayEvent::ResourceIsNow(self.leave(&uses, left)));
                }
                _ => {}
            }
        }
        if let Some(back) = &result.slots_back {
            let (levels, highest) = (self.sheet.number_in(casting, &back.levels), back.highest);
            let picked = match &request.slots_back[..] {
                [] => self.sheet.best_slots_back(levels, highest),
                picked => picked.to_vec(),
            };
            let fit = picked.iter().all(|level| *level <= highest)
                && picked.iter().map(|level| i64::from(*level)).sum::<i64>() <= levels;
            require(fit, PlayError::SlotsDoNotFit { levels, highest })?;
            let mut slots = indexmap::IndexSet::new();
            for level in picked {
                let spent = self
                    .sheet
                    .slots()
                    .into_iter()
                    .rfind(|(at, own)| *own == level && !is_full(&self.sheet, *at));
                let (at, _) =
                    spent.ok_or_else(|| PlayError::NothingToRestore(casting.usable.full_name()))?;
                self.put(at, self.now(at) + 1);
                slots.insert(at);
            }
            told.extend(
                slots.into_iter().map(|at| PlayEvent::ResourceIsNow(amount_of(&self.sheet, at))),
            );
        }
        let only_restores = (!result.restores.is_empty() || result.slots_back.is_some())
            && !result.lasts()
            && result.amounts().next().is_none();
        require(
            !told.is_empty() || !only_restores,
            PlayError::NothingToRestore(casting.usable.full_name()),
        )?;
        events.extend(told);
        Ok(())
    }
}
