//! Resting: what comes back, and what runs out meanwhile.

use super::resources::{amount_of, is_full};
use super::{Outcome, Play, PlayError, PlayEvent, ResourceAmount};
use crate::rules::compendium::{Recovery, Span};
use crate::rules::{ActiveEffect, Casting, Counter, Limited, NameKind, Rest};

impl Play<'_> {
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
                left -= mark.clamp(0, left);
            }
        }
        let (is_longest, mut ended) = (rules.is_longest(rest), Vec::new());
        self.take_resting_actions(rest);
        let uses = self.recover_uses(is_longest);
        self.character.change_details(|details| {
            let is_over = |effect: &ActiveEffect| match effect.span() {
                Some(Span::ShortRest) => true,
                Some(Span::UntilDispelled) => false,
                _ => is_longest && effect.rounds.is_none(),
            };
            ended.extend(
                details
                    .pass_rounds(rules, rest.minutes.saturating_mul(rules.actions.rounds_a_minute)),
            );
            ended.extend(details.end_effects(rules, is_over));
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
            let restored: Vec<_> = changed.map(|at| amount_of(after, at)).chain(uses).collect();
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
            events.extend(ended);
            Ok(events)
        })
    }

    /// Those that cost nothing and only restore something need no asking.
    fn take_resting_actions(&mut self, rest: &Rest) {
        for usable in self.sheet.resting_actions(rest) {
            let Some(way) = self.sheet.usual_way(&usable).filter(|way| way.costs.is_empty()) else {
                continue;
            };
            let delivery =
                self.delivery(&Casting::plain(&usable, &way), ActiveEffect::default(), Vec::new());
            delivery.restores.iter().for_each(|(key, amount)| drop(self.bring_up(key, *amount)));
        }
    }

    /// The uses of features and the charges of items. A night's sleep brings the dawn.
    fn recover_uses(&mut self, is_longest: bool) -> Vec<ResourceAmount> {
        let mut restored = Vec::new();
        for Limited { state, uses } in self.sheet.limited() {
            let (left, most) = (state.left, state.most.unwrap_or(0));
            // An entry that names a rest is restored by that one.
            let has_own_rule = matches!(state.counter, Counter::Uses(at) if self.sheet.details.entries[at].rest.is_some());
            let regained = match (uses.recovers, &uses.regains) {
                _ if left >= most || has_own_rule => continue,
                (Recovery::ShortRest, _) if is_longest => most,
                (Recovery::ShortRest, None) => most,
                (Recovery::Never | Recovery::Turn | Recovery::Round, _) => continue,
                (recovery, _) if !is_longest && recovery != Recovery::ShortRest => continue,
                (_, Some(dice)) => {
                    dice.expression().roll(self.luck).map_or(0, |roll| roll.total.max(0))
                }
                (_, None) => most,
            };
            restored.push(self.leave(&state, left.saturating_add(regained).min(most)));
        }
        restored
    }
}
