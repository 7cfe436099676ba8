//! Damage, healing, spending, resting and conditions.

use super::{Play, PlayAction, Told, find};
use crate::roster::Character;
use crate::rules::Score;
use crate::text::{self, grouped};

const MOST: i64 = 1_000_000_000;

impl Play<'_> {
    fn resource_amount(&self, resource: usize) -> (i64, Option<i64>) {
        self.character.sheet(self.rules).resource_amount(resource)
    }

    fn is_full(&self, resource: usize) -> bool {
        let (now, most) = self.resource_amount(resource);
        Some(now) == most
    }

    /// Brings a resource as near to `wanted` as it can go, and says where that is.
    fn put(&mut self, at: usize, wanted: i64) -> i64 {
        let (resource, most) =
            (&self.rules.resources[at], self.resource_amount(at).1.unwrap_or(MOST));
        let now = wanted.clamp(0, most);
        let mark = if resource.counts_up { now } else { most - now };
        self.mark(at, mark);
        now
    }

    fn mark(&mut self, at: usize, mark: i64) {
        let key = &self.rules.resources[at].key;
        self.character.change_details(|details| match mark.min(MOST) as i32 {
            0 => details.marks.remove(key),
            mark => details.marks.set(key, Score(mark)),
        });
    }

    /// Takes up to `amount` from a resource, and gives back what it could not cover.
    fn drain(&mut self, resource: usize, amount: i64) -> i64 {
        let now = self.resource_amount(resource).0;
        if amount.min(now) > 0 {
            self.put(resource, now - amount);
        }
        (amount - now).max(0)
    }

    fn standing(&self, at: usize) -> String {
        let (name, (now, most)) = (&self.rules.resources[at].name, self.resource_amount(at));
        let of = most.map(|most| format!(" of {most}")).unwrap_or_default();
        format!("{name}: {}{of}", grouped(now.unsigned_abs()))
    }

    fn resource(&self, typed: &str) -> Result<usize, String> {
        find("resource", &self.rules.resources, typed, |resource| [&resource.key, &resource.name])
    }

    /// Only the damage taken is stored, so health would follow its maximum up and down. That is
    /// right for a new level or a blessing, but a lower maximum does not wound, nor does the end of
    /// a condition heal.
    pub(super) fn follow_maximum(&mut self, before: &Character, act: &PlayAction) {
        let Some(at) = self.rules.health.as_ref().map(|health| health.resource.at) else { return };
        let ((had, old), (_, new)) =
            (before.sheet(self.rules).resource_amount(at), self.resource_amount(at));
        let stays = match act {
            PlayAction::Rest(_) | PlayAction::Damage(_) | PlayAction::Heal(_) => false,
            PlayAction::Count(..) | PlayAction::Set(..) | PlayAction::Condition(..) => new != old,
            _ => new < old,
        };
        if stays {
            self.put(at, had);
        }
    }

    pub(super) fn damage(&mut self, amount: i64) -> Told {
        let health = self.rules.health.as_ref().ok_or_else(|| self.no_health())?;
        check_amount(amount)?;
        let armor =
            health.armor.as_ref().map_or(0, |armor| self.character.sheet(self.rules).amount(armor));
        let taken = amount - armor.clamp(0, amount);
        let through =
            health.temporary.as_ref().map_or(taken, |temporary| self.drain(temporary.at, taken));
        let was_down = self.resource_amount(health.resource.at).0 == 0;
        let excess = self.drain(health.resource.at, through);
        if let Some(overflow) = &health.overflow {
            self.drain(overflow.at, excess);
        }
        if let Some(blows) = health.when_down.as_ref().filter(|_| was_down && taken > 0) {
            // Whoever had come through, as by three death saves, is in danger afresh.
            let counts = &health.healing_clears.at;
            if counts.iter().any(|at| *at != blows.at && self.is_full(*at)) {
                counts.iter().for_each(|at| self.mark(*at, 0));
            }
            self.put(blows.at, self.resource_amount(blows.at).0 + 1);
        }
        if self.character.sheet(self.rules).is_fatal(taken, excess) {
            health.when_down.iter().for_each(|blows| _ = self.put(blows.at, MOST));
        }
        let mut ended = Vec::new();
        if self.resource_amount(health.resource.at).0 == 0 {
            let held = self.character.sheet(self.rules).details.conditions.clone();
            let ends = health.ends.at.iter().map(|at| &self.rules.conditions[*at].key);
            for key in ends.filter(|key| held.contains(key)) {
                ended.push(self.condition(key, false)?);
            }
        }
        let stopped = if taken < amount {
            format!(" after {} was stopped", amount - taken)
        } else {
            String::new()
        };
        let told = [format!("Took {taken} damage{stopped}"), self.standing(health.resource.at)];
        let reminders = self.character.sheet(self.rules).reminders(taken, excess);
        Ok(text::joined(
            told.iter().chain(&ended).chain(&reminders).map(|words| words.trim_end_matches('.')),
            ". ",
        ))
    }

    pub(super) fn heal(&mut self, amount: i64) -> Told {
        check_amount(amount).and_then(|()| self.heal_by(amount))
    }

    pub(super) fn heal_by(&mut self, amount: i64) -> Told {
        let health = self.rules.health.as_ref().ok_or_else(|| self.no_health())?;
        let (before, most) = self.resource_amount(health.resource.at);
        if Some(before) == most {
            return Err(format!(
                "There is nothing to heal. {}.",
                self.standing(health.resource.at)
            ));
        }
        let fatal = health.when_down.as_ref().map(|blows| blows.at);
        let fatal = fatal.filter(|at| self.is_full(*at));
        let healed = self.put(health.resource.at, before.saturating_add(amount.max(0))) - before;
        let revived = fatal
            .filter(|_| healed > 0)
            .map(|at| format!(". This brings them back from the dead ({})", self.standing(at)));
        health.healing_clears.at.iter().filter(|_| healed > 0).for_each(|at| self.mark(*at, 0));
        let now = self.standing(health.resource.at);
        Ok(format!("Healed {healed}. {now}{}", revived.unwrap_or_default()))
    }

    fn no_health(&self) -> String {
        format!("{} has no rules for damage and healing.", self.rules.name)
    }

    pub(super) fn count(&mut self, typed: &str, by: i64) -> Told {
        let at = self.resource(typed)?;
        let ((now, most), wanted) =
            (self.resource_amount(at), self.resource_amount(at).0.saturating_add(by));
        match () {
            () if wanted < 0 && now == 0 => {
                Err(format!("There is none left. {}.", self.standing(at)))
            }
            () if wanted < 0 => Err(format!("There is not that much. {}.", self.standing(at))),
            () if by > 0 && Some(now) == most => {
                Err(format!("There is room for no more. {}.", self.standing(at)))
            }
            () => self.set(typed, wanted.min(most.unwrap_or(i64::MAX))),
        }
    }

    pub(super) fn set(&mut self, typed: &str, to: i64) -> Told {
        let at = self.resource(typed)?;
        let (now, most) = self.resource_amount(at);
        if !(0..=most.unwrap_or(MOST)).contains(&to) {
            let most = grouped(most.unwrap_or(MOST).unsigned_abs());
            return Err(format!("{} must be from 0 to {most}.", self.rules.resources[at].name));
        }
        if to > now && self.rules.health.as_ref().is_some_and(|health| health.resource.at == at) {
            return self.heal_by(to - now);
        }
        self.put(at, to);
        Ok(self.standing(at))
    }

    pub(super) fn rest(&mut self, typed: &str) -> Told {
        let rests = &self.rules.rests;
        let rest = &rests[find("rest", rests, typed, |rest| [&rest.key, &rest.name])?];
        let before = self.character.clone();
        let sheet = before.sheet(self.rules);
        sheet.said(&rest.unless).into_iter().next().map_or(Ok(()), Err)?;
        for rest in rest.includes.at.iter().map(|at| &rests[*at]).chain([rest]) {
            for restoring in rest.restores.iter().filter(|one| sheet.holds(one.when.as_ref())) {
                let mut left = restoring
                    .amount
                    .as_ref()
                    .map_or(i64::MAX, |amount| sheet.amount(amount).max(0));
                for at in &restoring.resources.at {
                    let (now, most) = self.resource_amount(*at);
                    let mark = if self.rules.resources[*at].counts_up {
                        now
                    } else {
                        most.unwrap_or(now) - now
                    };
                    self.mark(*at, mark - mark.min(left));
                    left -= mark.min(left);
                }
            }
            let ended: Vec<_> =
                rest.ends.at.iter().map(|at| &self.rules.conditions[*at].key).collect();
            self.character.change_details(|details| {
                details.conditions.retain(|key| !ended.contains(&key));
                let restored = details
                    .entries
                    .iter_mut()
                    .filter(|entry| entry.rest.as_ref() == Some(&rest.key));
                restored.for_each(|entry| entry.spent = 0);
            });
        }
        let changed = (0..self.rules.resources.len())
            .filter(|at| self.resource_amount(*at).0 != sheet.resource_amount(*at).0);
        let changed = text::joined(changed.map(|at| self.standing(at)), ", ");
        let can_heal =
            self.rules.health.as_ref().is_some_and(|health| !self.is_full(health.resource.at));
        let dice =
            self.rules.resources.iter().enumerate().find(|(at, one)| {
                can_heal && one.heals.is_some() && self.resource_amount(*at).0 > 0
            });
        let hint =
            dice.map(|(_, dice)| format!(". Roll {} to heal", dice.name)).unwrap_or_default();
        Ok(match (self.character == before, changed.is_empty()) {
            (true, _) => format!("{} restores nothing by itself", rest.name),
            (false, true) => format!("Took a {}", rest.name),
            (false, false) => format!("Took a {}. {changed}", rest.name),
        } + &hint)
    }

    pub(super) fn condition(&mut self, typed: &str, holds: bool) -> Told {
        let conditions = &self.rules.conditions;
        let condition =
            &conditions[find("condition", conditions, typed, |one| [&one.key, &one.name])?];
        self.character.change_details(|details| {
            if holds != details.conditions.contains(&condition.key) {
                details.conditions.retain(|key| *key != condition.key);
                details.conditions.extend(holds.then(|| condition.key.clone()));
            }
        });
        Ok(format!("{}: {}", if holds { "Now" } else { "No longer" }, condition.name))
    }
}

fn check_amount(amount: i64) -> Result<(), String> {
    match (1..=MOST).contains(&amount) {
        true => Ok(()),
        false => Err(format!(
            "The amount must be a whole number from 1 to {}.",
            grouped(MOST.unsigned_abs())
        )),
    }
}
