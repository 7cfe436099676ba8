//! What follows from any action by itself: falling, waking, and the end of what cannot go on.

use super::{Play, PlayAction, PlayEvent};
use crate::rules::compendium::FormHealth;
use crate::rules::{ActiveEffect, Details, Ruleset, Sheet};

impl Details {
    /// Begins or ends a stored condition, and tells of it if that is a change.
    pub(super) fn switch_condition(
        &mut self,
        rules: &Ruleset,
        at: usize,
        holds: bool,
    ) -> Option<PlayEvent> {
        let condition = Some(&rules.conditions[at])
            .filter(|one| self.conditions.contains(&one.key) != holds)?;
        self.conditions.retain(|key| *key != condition.key);
        self.conditions.extend(holds.then(|| condition.key.clone()));
        let event = if holds { PlayEvent::ConditionBegan } else { PlayEvent::ConditionEnded };
        Some(event(condition.name.clone()))
    }

    /// Ends whatever the character concentrates on.
    pub(super) fn stop_concentrating(&mut self, rules: &Ruleset) -> Option<PlayEvent> {
        let condition = rules.actions.concentration.as_ref().map(|own| own.condition.at);
        let unnamed = condition.and_then(|at| self.switch_condition(rules, at, false));
        let name = self
            .effects
            .iter()
            .find(|effect| effect.is_own_concentration())
            .map(|one| one.name.clone());
        self.effects.retain(|effect| !effect.is_own_concentration());
        name.map(PlayEvent::ConcentrationEnded).or(unnamed)
    }
}

impl Play<'_> {
    /// The details with the next things that must follow, if there are any. Only the first round
    /// adds anything, so the rounds come to an end.
    pub(super) fn consequences(
        &self,
        after: &Sheet,
        is_first: bool,
    ) -> Option<(Details, Vec<PlayEvent>)> {
        let rules = self.rules;
        let fall = self.fall_or_waking(after).filter(|_| is_first);
        let concentration = rules.actions.concentration.as_ref();
        let breaks = match after.is_concentrating() {
            true => concentration
                .and_then(|own| own.ends_when.as_ref())
                .is_some_and(|ends| after.holds(Some(ends))),
            false => concentration.is_some() && after.concentrating_on().is_some(),
        };
        // Somebody who is waking is judged once they are awake.
        let is_spent = |effect: &&ActiveEffect| fall != Some(false) && after.has_run_out(effect);
        let spent: Vec<_> = after.details.effects.iter().filter(is_spent).collect();
        let lent = rules.health.as_ref().and_then(|health| health.temporary.as_ref());
        let lent = lent.filter(|_| lends_health(&self.sheet) && !lends_health(after));
        if fall.is_none() && !breaks && spent.is_empty() && lent.is_none() {
            return None;
        }
        let (mut details, mut events) = (after.details.clone(), Vec::new());
        if let Some((is_down, health)) = fall.zip(rules.health.as_ref()) {
            let was_unstored = |at: &usize| {
                self.sheet.conditions().contains(at)
                    && !details.conditions.contains(&rules.conditions[*at].key)
            };
            // A fall that was never stored still leaves them lying where they wake.
            if !is_down && health.healing_ends.at.iter().any(was_unstored) {
                health
                    .begins
                    .at
                    .iter()
                    .for_each(|at| _ = details.switch_condition(rules, *at, true));
            }
            details.awake_while_down = false;
            let conditions = if is_down { &health.begins } else { &health.healing_ends };
            events.extend(
                conditions.at.iter().filter_map(|at| details.switch_condition(rules, *at, is_down)),
            );
            let cleared = health.healing_clears.at.iter().filter(|_| !is_down);
            cleared.for_each(|at| details.marks.remove(&rules.resources[*at].key));
        }
        lent.inspect(|pool| details.marks.remove(&rules.resources[pool.at].key));
        if breaks {
            events.extend(details.stop_concentrating(rules));
        }
        events.extend(spent.iter().filter_map(|effect| details.end_effect(rules, &effect.id)));
        (details != *after.details).then_some((details, events))
    }

    /// Whether the character is down, if that has just changed or been confirmed by a blow.
    fn fall_or_waking(&self, after: &Sheet) -> Option<bool> {
        let (now, most) = after.resource_amount(self.rules.health.as_ref()?.resource.at);
        let (was_down, is_down) = (self.health_before?.0 == 0, now == 0);
        let is_news =
            was_down != is_down || is_down && matches!(self.action, PlayAction::Damage(_));
        (is_news && most > Some(0)).then_some(is_down)
    }
}

/// Whether the character has a form that gave them temporary health, which goes when it does.
fn lends_health(sheet: &Sheet) -> bool {
    let shaped = sheet.details.effects.iter().filter(|effect| effect.form.is_some());
    shaped
        .filter_map(|effect| effect.outcome()?.form.as_ref())
        .any(|form| form.hp == FormHealth::Temporary)
}
