//! Spending and gaining resources, resting, and conditions.

use super::outcome::require;
use super::{Outcome, Play, PlayError, PlayEvent, ResourceAmount};
use crate::rules::{NameKind, Score, Sheet};

/// The most that a resource can hold, and the most damage or healing at once.
pub(super) const MOST: i64 = 1_000_000_000;

pub(super) fn amount_of(sheet: &Sheet, resource: usize) -> ResourceAmount {
    let (now, most) = sheet.resource_amount(resource);
    ResourceAmount { name: sheet.rules.resources[resource].name.clone(), now, most }
}

pub(super) fn is_full(sheet: &Sheet, resource: usize) -> bool {
    let (now, most) = sheet.resource_amount(resource);
    Some(now) == most
}

impl Play<'_> {
    pub(super) fn now(&self, resource: usize) -> i64 {
        self.sheet.resource_amount(resource).0
    }

    /// Brings a resource as near to `wanted` as it can go, and says where that is.
    pub(super) fn put(&mut self, resource: usize, wanted: i64) -> i64 {
        let most = self.sheet.resource_amount(resource).1.unwrap_or(MOST);
        let now = wanted.clamp(0, most);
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
            _ if by > 0 && Some(amount.now) == amount.most => Err(PlayError::AlreadyFull(amount)),
            wanted => Ok(wanted.min(amount.most.unwrap_or(i64::MAX))),
        }
    }

    pub(super) fn count(self, typed: &str, by: i64) -> Outcome {
        let wanted = self.counted(self.resource(typed)?, by)?;
        self.set(typed, wanted)
    }

    pub(super) fn recover(mut self, typed: &str, healed: i64) -> Outcome {
        let resource = self.resource(typed)?;
        self.put(resource, self.counted(resource, -1)?);
        self.heal_by(healed)
    }

    pub(super) fn set(mut self, typed: &str, to: i64) -> Outcome {
        let at = self.resource(typed)?;
        let ResourceAmount { name, now, most } = amount_of(&self.sheet, at);
        let most = most.unwrap_or(MOST);
        require((0..=most).contains(&to), PlayError::ResourceOutOfRange { resource: name, most })?;
        if to > now && self.rules.health.as_ref().is_some_and(|health| health.resource.at == at) {
            return self.heal_by(to - now);
        }
        self.put(at, to);
        self.finish_with(|_, after| Ok(vec![PlayEvent::ResourceIsNow(amount_of(after, at))]))
    }

    pub(super) fn rest(mut self, typed: &str) -> Outcome {
        let rules = self.rules;
        let rest = NameKind::Rest.find(&rules.rests, typed, |rest| [&rest.key, &rest.name])?;
        if let Some(why) = self.sheet.messages(&rest.unless).into_iter().next() {
            return Err(PlayError::Forbidden(why));
        }
        let rests = || rest.includes.at.iter().map(|at| &rules.rests[*at]).chain([rest]);
        // What a rest restores is decided by how the character stood at its start.
        let restorings: Vec<_> = (rests().flat_map(|rest| &rest.restores))
            .filter(|one| self.sheet.holds(one.when.as_ref()))
            .map(|one| {
                (one, one.amount.as_ref().map_or(i64::MAX, |of| self.sheet.amount(of).max(0)))
            })
            .collect();
        let had: Vec<i64> = (0..rules.resources.len()).map(|at| self.now(at)).collect();
        for (restoring, mut left) in restorings {
            for at in &restoring.resources.at {
                let (now, most) = self.sheet.resource_amount(*at);
                let mark =
                    if rules.resources[*at].counts_up { now } else { most.unwrap_or(now) - now };
                self.set_mark(*at, mark - mark.min(left));
                left -= mark.min(left);
            }
        }
        self.character.change_details(|details| {
            for rest in rests() {
                let ends =
                    |key: &_| rest.ends.at.iter().any(|at| rules.conditions[*at].key == *key);
                details.conditions.retain(|key: &smol_str::SmolStr| !ends(key));
                let restored =
                    details.entries.iter_mut().filter(|one| one.rest.as_ref() == Some(&rest.key));
                restored.for_each(|entry| entry.spent = 0);
            }
        });
        self.finish_with(|before, after| {
            let resources = 0..rules.resources.len();
            let changed = resources.clone().filter(|at| after.resource_amount(*at).0 != had[*at]);
            let restored: Vec<_> = changed.map(|at| amount_of(after, at)).collect();
            let is_hurt = rules.health.as_ref().is_some_and(|of| !is_full(after, of.resource.at));
            let heals = |at: &usize| {
                rules.resources[*at].heals.is_some() && after.resource_amount(*at).0 > 0
            };
            let dice = resources.filter(|_| is_hurt).find(heals);
            let mut events = vec![PlayEvent::Rested(rest.name.clone())];
            if !restored.is_empty() {
                events.push(PlayEvent::Restored(restored));
            } else if before.details == after.details && dice.is_none() {
                events.push(PlayEvent::NothingToRestore);
            }
            events
                .extend(dice.map(|at| PlayEvent::CanRollToHeal(rules.resources[at].name.clone())));
            Ok(events)
        })
    }

    pub(super) fn condition(mut self, typed: &str, holds: bool) -> Outcome {
        let conditions = &self.rules.conditions;
        let condition = NameKind::Condition.find(conditions, typed, |one| [&one.key, &one.name])?;
        self.character.change_details(|details| {
            if holds != details.conditions.contains(&condition.key) {
                details.conditions.retain(|key| *key != condition.key);
                details.conditions.extend(holds.then(|| condition.key.clone()));
            }
        });
        let event = if holds { PlayEvent::ConditionBegan } else { PlayEvent::ConditionEnded };
        self.finish(event(condition.name.clone()))
    }
}
