//! Damage and healing.

use smol_str::SmolStr;

use super::outcome::require;
use super::resources::{MOST, amount_of, is_full};
use super::{Hit, Outcome, Play, PlayAction, PlayError, PlayEvent, ResourceAmount};
use crate::rules::{ActiveEffect, Defence, DefenceKind, Health, NameKind, Sheet};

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

    /// What is left of a blow after what blocks it, and after resistances and their like.
    fn defend(&mut self, hit: &Hit, events: &mut Vec<PlayEvent>) -> Result<i64, PlayError> {
        let (defences, mut total, mut used) =
            (self.sheet.defences_in(hit.situations), 0, Vec::new());
        for (amount, typed) in &hit.parts {
            let known = &self.rules.damage_types;
            let damage_type = match typed.is_empty() || known.is_empty() {
                true => typed,
                false => NameKind::DamageType.find(known, typed, |one| [one])?,
            };
            if hit.is_final {
                total += amount;
                continue;
            }
            let is_missed = damage_type.is_empty()
                && defences.iter().any(|one| {
                    one.effect.is_some() && one.only.is_none() && !one.is_against(damage_type)
                });
            events.extend(is_missed.then_some(PlayEvent::Untyped));
            let mut amount = self.absorb(*amount, |effect| effect.form.is_none(), events);
            for kind in [
                DefenceKind::Immunity,
                DefenceKind::Halving,
                DefenceKind::Resistance,
                DefenceKind::Vulnerability,
            ] {
                let against =
                    defences.iter().filter(|one| one.kind == kind && one.is_against(damage_type));
                let Some(defence) =
                    against.min_by_key(|one| one.only.is_some()).filter(|_| amount > 0)
                else {
                    continue;
                };
                let (defence, before) =
                    (Defence { damage_type: damage_type.clone(), ..defence.clone() }, amount);
                amount = match kind {
                    _ if defence.only.is_some() => {
                        events.push(PlayEvent::MayDefend(defence));
                        continue;
                    }
                    DefenceKind::Immunity => 0,
                    DefenceKind::Halving | DefenceKind::Resistance => amount / 2,
                    DefenceKind::Vulnerability => amount * 2,
                };
                used.extend(defence.effect.clone());
                events.push(PlayEvent::Defended { defence, before, after: amount });
            }
            total += amount;
        }
        let is_spent = |effect: &ActiveEffect| {
            effect
                .outcome()
                .is_some_and(|one| one.blocks.is_some() || one.once && used.contains(&effect.id))
        };
        let ended =
            self.character.change_details(|details| details.end_effects(self.rules, is_spent));
        events.extend(
            ended.into_iter().filter(|event| matches!(event, PlayEvent::ConcentrationEnded(_))),
        );
        Ok(total)
    }

    /// Has some effects take damage in the character's place, and gives back what they could not.
    fn absorb(
        &mut self,
        mut amount: i64,
        is_one: fn(&ActiveEffect) -> bool,
        events: &mut Vec<PlayEvent>,
    ) -> i64 {
        self.character.change_details(|details| {
            for effect in details.effects.iter_mut().filter(|effect| is_one(effect)) {
                let Some(had) = effect.absorbs.map(i64::from).filter(|had| *had > 0 && amount > 0)
                else {
                    continue;
                };
                let (taken, by) = (
                    had.min(amount),
                    effect.form().map_or(effect.name.clone(), |form| form.name.to_string()),
                );
                (amount, effect.absorbs) = (amount - taken, Some((had - taken) as u32));
                events.push(PlayEvent::Absorbed {
                    by,
                    amount: taken,
                    left: if effect.form.is_some() { had - taken } else { 0 },
                });
            }
            events.extend(details.end_effects(self.rules, |effect| {
                effect.form.is_some() && effect.absorbs == Some(0)
            }));
        });
        amount
    }

    /// Uses up something that leaves the character 1 health, if they have anything. Only an effect,
    /// such as a ward, does that against a fatal blow.
    fn stand(&mut self, is_fatal: bool, events: &mut Vec<PlayEvent>) -> Option<SmolStr> {
        self.sheet.last_stands().into_iter().rev().find_map(|(name, effect)| {
            if let Some(id) = effect {
                events.extend(
                    self.character.change_details(|details| details.end_effect(self.rules, &id)),
                );
            } else if is_fatal {
                return None;
            } else {
                let power =
                    self.sheet.held_powers().into_iter().find(|power| power.name == name)?;
                let uses = self.sheet.shared_uses(&power).filter(|uses| uses.left > 0)?;
                self.leave(&uses, uses.left - 1);
            }
            Some(name)
        })
    }

    pub(super) fn damage(mut self, hit: &Hit) -> Outcome {
        let (health, mut events) = (self.health()?, Vec::new());
        let in_range = hit.parts.iter().all(|(amount, _)| (1..=MOST).contains(amount));
        require(in_range && !hit.parts.is_empty(), PlayError::AmountOutOfRange { most: MOST })?;
        let amount = self.defend(hit, &mut events)?;
        let armor = health.armor.as_ref().map_or(0, |armor| self.sheet.amount(armor));
        let stopped = armor.clamp(0, amount);
        let taken = amount - stopped;
        events.push(PlayEvent::Damaged { taken, stopped });
        let through = health.temporary.as_ref().map_or(taken, |pool| self.drain(pool.at, taken));
        let through = self.absorb(through, |effect| effect.form.is_some(), &mut events);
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
            self.put(failures.at, self.now(failures.at) + if hit.critical { 2 } else { 1 });
        }
        let is_fatal = self.sheet.is_fatal(taken, excess);
        let falls = !was_down && self.now(health.resource.at) == 0;
        let saved_by = falls.then(|| self.stand(is_fatal, &mut events)).flatten();
        let excess = if saved_by.is_some() { 0 } else { excess };
        if let Some(name) = saved_by {
            self.put(health.resource.at, 1);
            events.push(PlayEvent::LeftStanding(name));
        } else if is_fatal {
            health.when_down.iter().for_each(|failures| _ = self.put(failures.at, MOST));
        }
        let is_down = self.now(health.resource.at) == 0;
        let counted = health.when_down.as_ref().filter(|_| was_down && taken > 0);
        let now = [&health.resource].into_iter().chain(counted);
        events.extend(
            now.map(|resource| PlayEvent::ResourceIsNow(amount_of(&self.sheet, resource.at))),
        );
        self.character.change_details(|details| {
            let ended = health.ends.at.iter().filter(|_| is_down);
            events.extend(ended.filter_map(|at| details.switch_condition(self.rules, *at, false)));
            let is_broken = |one: &ActiveEffect| {
                taken > 0 && one.outcome().is_some_and(|one| one.ends_on_damage)
            };
            events.extend(details.end_effects(self.rules, is_broken));
        });
        self.finish_with(|_, after| {
            events.extend(after.reminders(taken, excess).into_iter().map(PlayEvent::FromRuleset));
            events
                .extend(after.concentration_save(taken, excess).map(PlayEvent::ConcentrationSave));
            Ok(events)
        })
    }

    pub(super) fn heal(self, amount: i64) -> Outcome {
        require((1..=MOST).contains(&amount), PlayError::AmountOutOfRange { most: MOST })?;
        self.heal_by(amount)
    }

    pub(super) fn heal_by(self, amount: i64) -> Outcome {
        let at = self.health()?.resource.at;
        let can_heal = !is_full(&self.sheet, at) || self.sheet.form_health().is_some();
        require(can_heal, PlayError::NothingToHeal(amount_of(&self.sheet, at)))?;
        self.heal_as_far_as_it_goes(amount)
    }

    /// In a form with health of its own, it is that which is healed.
    pub(super) fn heal_as_far_as_it_goes(mut self, amount: i64) -> Outcome {
        if let Some((name, had, most)) = self.sheet.form_health() {
            let now = had.saturating_add(amount.max(0)).min(most);
            self.character.change_details(|details| {
                details
                    .effects
                    .iter_mut()
                    .filter(|one| one.form.is_some())
                    .for_each(|form| form.absorbs = now.try_into().ok());
            });
            let state = ResourceAmount { name: name.to_string(), now, most: Some(most) };
            return self
                .finish_all(vec![PlayEvent::Healed(now - had), PlayEvent::ResourceIsNow(state)]);
        }
        let health = self.health()?;
        let (at, had) = (health.resource.at, self.now(health.resource.at));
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
        // A rest may have healed before an effect ran out.
        let had = if matches!(self.action, PlayAction::Rest(_)) { self.now(at) } else { had };
        let stays = match self.action {
            PlayAction::Damage(_) | PlayAction::Heal(_) | PlayAction::Restore(..) => false,
            PlayAction::Count(..) | PlayAction::Set(..) | PlayAction::Condition(..) => new != old,
            _ => new < old,
        };
        stays.then_some((at, (new? - had).clamp(0, MOST) as i32))
    }
}
