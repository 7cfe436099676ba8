//! Conditions and effects: beginning them, ending them, and the time that they have left.

use smol_str::SmolStr;

use super::outcome::require;
use super::{Outcome, Play, PlayError, PlayEvent};
use crate::roster::CharacterId;
use crate::rules::{ActiveEffect, Details, NameKind, Ruleset};

const MOST_EFFECTS: usize = 100;

impl Details {
    pub(super) fn end_effect(&mut self, rules: &Ruleset, id: &str) -> Option<PlayEvent> {
        let at = self.effects.iter().position(|effect| effect.id == id)?;
        let effect = &mut self.effects[at];
        if effect.shared && effect.outcome.is_some() && effect.rounds != Some(0) {
            (effect.outcome, effect.form, effect.absorbs) = (None, None, None);
            return Some(PlayEvent::EffectLeft(effect.name.clone()));
        }
        match effect.is_own_concentration() {
            true => self.stop_concentrating(rules),
            false => Some(PlayEvent::EffectEnded(self.effects.remove(at).name)),
        }
    }

    pub(super) fn end_effects(
        &mut self,
        rules: &Ruleset,
        ends: impl Fn(&ActiveEffect) -> bool,
    ) -> Vec<PlayEvent> {
        let ids: Vec<SmolStr> =
            self.effects.iter().filter(|one| ends(one)).map(|one| one.id.clone()).collect();
        ids.iter().filter_map(|id| self.end_effect(rules, id)).collect()
    }

    /// It takes the place of the same effect, and a form that of any other form.
    pub(super) fn put_effect(&mut self, effect: &ActiveEffect) -> Result<(), PlayError> {
        self.effects
            .retain(|old| old.id != effect.id && (old.form.is_none() || effect.form.is_none()));
        require(
            self.effects.len() < MOST_EFFECTS,
            PlayError::TooManyEffects { most: MOST_EFFECTS },
        )?;
        self.effects.push(effect.clone());
        Ok(())
    }

    pub(super) fn pass_rounds(&mut self, rules: &Ruleset, rounds: u32) -> Vec<PlayEvent> {
        let left = self.effects.iter_mut().filter_map(|effect| effect.rounds.as_mut());
        left.for_each(|left| *left = left.saturating_sub(rounds));
        self.end_effects(rules, |effect| effect.rounds == Some(0))
    }
}

impl Play<'_> {
    pub(super) fn begin(mut self, effect: &ActiveEffect) -> Outcome {
        self.character.change_details(|details| details.put_effect(effect))?;
        let name = effect
            .form()
            .map_or(effect.name.clone(), |form| format!("{} ({})", effect.name, form.name));
        self.finish_with(|before, after| {
            Ok([PlayEvent::EffectBegan(name)]
                .into_iter()
                .chain(PlayEvent::values_changed(before, after))
                .collect())
        })
    }

    pub(super) fn end(mut self, id: &str) -> Outcome {
        let event = self.character.change_details(|details| details.end_effect(self.rules, id));
        self.finish_ending(event)
    }

    pub(super) fn end_concentration(mut self) -> Outcome {
        let event = self.character.change_details(|details| details.stop_concentrating(self.rules));
        self.finish_ending(event)
    }

    fn finish_ending(self, event: Option<PlayEvent>) -> Outcome {
        let event = event.ok_or(PlayError::ActionGone)?;
        self.finish_with(|before, after| {
            Ok([event].into_iter().chain(PlayEvent::values_changed(before, after)).collect())
        })
    }

    pub(super) fn lose_effects_of(mut self, caster: &CharacterId) -> Outcome {
        let is_theirs = |effect: &ActiveEffect| effect.needs_concentration_of(caster.as_str());
        let events =
            self.character.change_details(|details| details.end_effects(self.rules, is_theirs));
        self.finish_all(events)
    }

    pub(super) fn next_turn(mut self) -> Outcome {
        let ended = self.character.change_details(|details| details.pass_rounds(self.rules, 1));
        self.finish_all([PlayEvent::NewTurn].into_iter().chain(ended).collect())
    }

    pub(super) fn pass_round(mut self, ids: &[SmolStr]) -> Outcome {
        let ended = self.character.change_details(|details| {
            let effects = details.effects.iter_mut().filter(|effect| ids.contains(&effect.id));
            effects
                .filter_map(|one| one.rounds.as_mut())
                .for_each(|left| *left = left.saturating_sub(1));
            details.end_effects(self.rules, |effect| effect.rounds == Some(0))
        });
        self.finish_all(ended)
    }

    /// Ending a condition ends the effects that give it.
    pub(super) fn condition(mut self, typed: &str, holds: bool) -> Outcome {
        let rules = self.rules;
        let at =
            NameKind::Condition.position(&rules.conditions, typed, |one| [&one.key, &one.name])?;
        let (key, name) = (&rules.conditions[at].key, rules.conditions[at].name.clone());
        let gives_it = |effect: &ActiveEffect| {
            !holds && effect.outcome().is_some_and(|one| one.conditions.contains(key))
        };
        let comes_to = !holds && self.sheet.conditions_of_being_down().contains(&at);
        let ended = self.character.change_details(|details| {
            details.awake_while_down |= comes_to;
            details.switch_condition(rules, at, holds);
            details.end_effects(rules, gives_it)
        });
        self.finish_with(|_, after| {
            let implies_it = |other: &&usize| rules.conditions[**other].implies.at.contains(&at);
            let first = match (after.immunity_to(key), after.conditions().iter().find(implies_it)) {
                (Some(source), _) if holds => {
                    PlayEvent::Immune { condition: name, source: source.into() }
                }
                _ if holds => PlayEvent::ConditionBegan(name),
                (_, Some(other)) => {
                    return Err(PlayError::ConditionComesFrom {
                        condition: name,
                        other: rules.conditions[*other].name.clone(),
                    });
                }
                _ => PlayEvent::ConditionEnded(name),
            };
            Ok([first].into_iter().chain(ended).collect())
        })
    }
}
