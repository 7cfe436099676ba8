//! Damage and healing.

use super::outcome::require;
use super::resources::{MOST, amount_of, is_full};
use super::{Outcome, Play, PlayAction, PlayError, PlayEvent};
use crate::rules::{Health, Sheet};

impl<'a> Play<'a> {
    fn health(&self) -> Result<&'a Health, PlayError> {
        let missing = || PlayError::NoHealthRules { ruleset: self.rules.name.clone() };
        self.rules.health.as_ref().ok_or_else(missing)
    }

    /// Takes up to `amount` from a resource, and gives back what it could not cover.
    fn drain(&mut self, resource: usize, amount: i64) -> i64 {
        let now = self.now(resource);
        if amount.min(now) > 0 {
            self.put(resource, now - amount);
        }
        (amount - now).max(0)
    }

    pub(super) fn damage(mut self, amount: i64) -> Outcome {
        let health = self.health()?;
        require((1..=MOST).contains(&amount), PlayError::AmountOutOfRange { most: MOST })?;
        let armor = health.armor.as_ref().map_or(0, |armor| self.sheet.amount(armor));
        let stopped = armor.clamp(0, amount);
        let taken = amount - stopped;
        let through = health.temporary.as_ref().map_or(taken, |pool| self.drain(pool.at, taken));
        let was_down = self.now(health.resource.at) == 0;
        let excess = self.drain(health.resource.at, through);
        if let Some(overflow) = &health.overflow {
            self.drain(overflow.at, excess);
        }
        if let Some(failures) = health.when_down.as_ref().filter(|_| was_down && taken > 0) {
            // Whoever had become stable, as by three death saves, is in danger again.
            let counts = &health.healing_clears.at;
            if counts.iter().any(|at| *at != failures.at && is_full(&self.sheet, *at)) {
                counts.iter().for_each(|at| self.set_mark(*at, 0));
            }
            self.put(failures.at, self.now(failures.at) + 1);
        }
        if self.sheet.is_fatal(taken, excess) {
            health.when_down.iter().for_each(|failures| _ = self.put(failures.at, MOST));
        }
        let is_down = self.now(health.resource.at) == 0;
        let ended: Vec<_> = (health.ends.at.iter().map(|at| &self.rules.conditions[*at]))
            .filter(|condition| is_down && self.sheet.details.conditions.contains(&condition.key))
            .collect();
        self.character.change_details(|details| {
            details.conditions.retain(|key| ended.iter().all(|condition| condition.key != *key));
        });
        self.finish_with(|_, after| {
            let now = PlayEvent::ResourceIsNow(amount_of(after, health.resource.at));
            let ended = ended.iter().map(|one| PlayEvent::ConditionEnded(one.name.clone()));
            let reminders = after.reminders(taken, excess).into_iter().map(PlayEvent::FromRuleset);
            let first = [PlayEvent::Damaged { taken, stopped }, now];
            Ok(first.into_iter().chain(ended).chain(reminders).collect())
        })
    }

    pub(super) fn heal(self, amount: i64) -> Outcome {
        require((1..=MOST).contains(&amount), PlayError::AmountOutOfRange { most: MOST })?;
        self.heal_by(amount)
    }

    pub(super) fn heal_by(mut self, amount: i64) -> Outcome {
        let health = self.health()?;
        let (at, had) = (health.resource.at, self.now(health.resource.at));
        require(!is_full(&self.sheet, at), PlayError::NothingToHeal(amount_of(&self.sheet, at)))?;
        let failures = health.when_down.as_ref().map(|failures| failures.at);
        let fatal = failures.filter(|at| is_full(&self.sheet, *at));
        let healed = self.put(at, had.saturating_add(amount.max(0))) - had;
        let revived = fatal.filter(|_| healed > 0).map(|at| amount_of(&self.sheet, at));
        health.healing_clears.at.iter().filter(|_| healed > 0).for_each(|at| self.set_mark(*at, 0));
        self.finish_with(|_, after| {
            let first = [PlayEvent::Healed(healed), PlayEvent::ResourceIsNow(amount_of(after, at))];
            Ok(first.into_iter().chain(revived.map(PlayEvent::Revived)).collect())
        })
    }

    /// Only the damage taken is stored, so health would follow its maximum up and down. That is
    /// right for a new level or a blessing, but a lower maximum does not wound, nor does the end of
    /// a condition heal. In those cases, this gives the resource and the mark that it needs.
    pub(super) fn mark_that_keeps_health(&self, after: &Sheet) -> Option<(usize, i32)> {
        let at = self.rules.health.as_ref()?.resource.at;
        let ((had, old), (_, new)) = (self.health_before?, after.resource_amount(at));
        let stays = match self.action {
            PlayAction::Rest(_) | PlayAction::Damage(_) | PlayAction::Heal(_) => false,
            PlayAction::Count(..) | PlayAction::Set(..) | PlayAction::Condition(..) => new != old,
            _ => new < old,
        };
        stays.then_some((at, (new? - had).clamp(0, MOST) as i32))
    }
}
