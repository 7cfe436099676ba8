//! What an action does to one of its targets.

use smol_str::SmolStr;

use super::action::Delivery;
use super::{Hit, Outcome, PlayAction, PlayEvent, PlayEvents};
use crate::dice::{Expression, Luck};
use crate::roster::Character;
use crate::rules::compendium::{self, FormHealth};
use crate::rules::{ActiveEffect, Purpose, RollRequest, Ruleset, Sheet, ValueRef, Verdict};

impl Character {
    /// An attack is held against their armour class, and they roll any save themselves.
    pub(super) fn receive(&self, rules: &Ruleset, delivery: &Delivery, luck: &mut Luck) -> Outcome {
        let (mut character, mut events) = (self.clone(), PlayEvents::default());
        let Some(action) = delivery.effect.source_action() else { return Ok((character, events)) };
        let (armor, judged) = (self.sheet(rules).armor_class(), delivery.judged);
        let hits = delivery.attack.zip(armor).is_none_or(|((total, verdict), against)| {
            let hits = verdict.map_or(total >= against, |verdict| {
                matches!(verdict, Verdict::CriticalHit | Verdict::Success)
            });
            events.0.push(PlayEvent::Attacked { total, against, hits });
            hits
        });
        let mut saves = None;
        if let Some(save) = delivery.save.as_ref().filter(|_| hits)
            && let Some(value) =
                rules.attribute(&save.attribute).and_then(|attribute| attribute.save.as_ref())
        {
            let request = RollRequest {
                dc: Some(save.dc),
                situations: judged.situations,
                ruled: judged.saves,
                mode: delivery.save_mode.as_ref().map(ToString::to_string),
                ..RollRequest::of(ValueRef::of(&rules.values[value.at].key))
            };
            let rolled;
            (character, rolled) = self.apply_with(rules, &request.into(), luck)?;
            saves = rolled.rolls().next().map(|roll| roll.verdict == Some(Verdict::Success));
            events.0.extend(rolled.settled().0);
        }
        let sheet = character.sheet(rules);
        let evasion = delivery
            .save
            .as_ref()
            .filter(|_| delivery.half && saves.is_some())
            .and_then(|save| sheet.evasion(&save.attribute));
        events.0.extend(evasion.cloned().map(PlayEvent::Evaded));
        // How many halves of an outcome's damage are taken. All the rest of it comes with two.
        let halves = |outcome: &str| match (outcome, saves) {
            ("hit", _) if hits => 2,
            ("hit", _) => i64::from(delivery.half && action.save.is_none()),
            ("failure", Some(false)) | ("success", Some(true)) | ("result", _) => 2,
            ("failure", Some(true)) => delivery.half.into(),
            _ => 0,
        };
        let parts = delivery.amounts.iter().filter_map(|(outcome, purpose, amount)| {
            let Purpose::Damage(damage_type) = purpose else { return None };
            let halves = halves(outcome) - i64::from(evasion.is_some() && *outcome == "failure");
            Some((amount.saturating_mul(halves) / 2, damage_type.clone()))
                .filter(|(amount, _)| *amount > 0)
        });
        let critical =
            delivery.attack.is_some_and(|(_, verdict)| verdict == Some(Verdict::CriticalHit));
        let ruled = judged.damage.map(|amount| Hit::from(amount).parts);
        let (is_final, situations) = (ruled.is_some(), judged.situations);
        let parts = ruled.unwrap_or_else(|| parts.collect());
        let hit = Some(Hit { parts, critical, is_final, situations })
            .filter(|hit| hit.parts.iter().any(|(amount, _)| *amount > 0));
        let mut steps: Vec<_> = hit.map(PlayAction::Damage).into_iter().collect();
        let fits = |outcome: &compendium::Outcome| outcome.fits(judged.size, rules);
        for (key, outcome) in action.outcomes().filter(|(key, one)| halves(key) == 2 && fits(one)) {
            steps.extend(delivery.steps(key, outcome, &sheet, luck));
        }
        steps.extend(
            delivery.restores.iter().map(|(key, amount)| PlayAction::Restore(key.clone(), *amount)),
        );
        let (after, more) = character.apply_all(rules, &steps, luck)?;
        let drains = action.outcomes().any(|(key, outcome)| outcome.drains && halves(key) > 0);
        let fed = more.0.iter().find_map(|event| match (event, &delivery.effect.caster) {
            (PlayEvent::Damaged { taken: taken @ 2.., .. }, Some(caster)) if drains => {
                Some(PlayEvent::Feeds(caster.clone(), taken / 2))
            }
            _ => None,
        });
        events.0.extend(more.0.into_iter().chain(fed));
        Ok((after, events))
    }
}

impl Delivery {
    /// All that one outcome does, but for its damage.
    fn steps(
        &self,
        key: &str,
        outcome: &compendium::Outcome,
        sheet: &Sheet,
        luck: &mut Luck,
    ) -> Vec<PlayAction> {
        let (rules, mut steps) = (sheet.rules, Vec::new());
        let amount = |wanted: Purpose| {
            self.amounts.iter().find(|one| one.0 == key && one.1 == wanted).map(|one| one.2)
        };
        let form = outcome.form.as_ref().zip(self.effect.form());
        let hp_of_form = |wanted| {
            form.filter(|(form, _)| form.hp == wanted)
                .and_then(|(_, entry)| entry.monster.as_ref()?.hp)
        };
        if let Some(health) = &rules.health {
            let room = outcome.heals_up_to.as_ref().map(|most| {
                (sheet.entry_amount(most) - sheet.resource_amount(health.resource.at).0).max(0)
            });
            let healing = amount(Purpose::Healing).map(|healed| {
                let healed = healed.min(room.unwrap_or(healed));
                PlayAction::Restore(rules.resources[health.resource.at].key.clone(), Some(healed))
            });
            // Temporary health does not add up.
            let given =
                amount(Purpose::Temporary).or(hp_of_form(FormHealth::Temporary).map(Into::into));
            let temporary = given.zip(health.temporary.as_ref()).map(|(given, pool)| {
                PlayAction::Restore(
                    rules.resources[pool.at].key.clone(),
                    Some((given - sheet.resource_amount(pool.at).0).max(0)),
                )
            });
            steps.extend(healing.into_iter().chain(temporary));
        }
        let is_held =
            |key: &str| rules.condition_at(key).is_some_and(|at| sheet.conditions().contains(&at));
        let mut ended: Vec<_> = outcome.ends.iter().filter(|key| is_held(key)).collect();
        if outcome.ends_one {
            ended.sort_by_key(|key| self.effect.option.as_ref() != Some(key));
            ended.truncate(1);
        }
        steps.extend(ended.into_iter().map(|key| PlayAction::Condition(key.clone(), false)));
        // A condition that the ruleset counts, such as exhaustion, comes in levels.
        let counted = outcome.conditions.iter().filter(|key| rules.resource_at(key).is_some());
        steps.extend(counted.map(|key| PlayAction::Restore(key.clone(), Some(1))));
        let absorbs = amount(Purpose::Blocks)
            .and_then(|amount| amount.try_into().ok())
            .or(hp_of_form(FormHealth::Separate));
        let roll = |dice: Expression| dice.roll(luck).map_or(1, |roll| roll.total);
        match self.lasting(key, rules, roll) {
            Lasting::Conditions(plain) => {
                steps.extend(plain.into_iter().map(|key| PlayAction::Condition(key, true)))
            }
            Lasting::Effect(mut effect) => {
                effect.absorbs = absorbs;
                if outcome.on_weapon && effect.weapon.is_none() {
                    let carried = sheet.weapons().into_iter().find(|one| one.entry.is_some());
                    effect.weapon = carried.map(|weapon| weapon.id);
                }
                steps.push(PlayAction::Begin(effect));
            }
        }
        steps
    }

    /// What the outcome with that key leaves on its target. `roll` is for a length of time in dice.
    pub fn lasting(
        &self,
        key: &str,
        rules: &Ruleset,
        roll: impl FnOnce(Expression) -> i64,
    ) -> Lasting {
        let outcome = self.effect.source_action().and_then(|action| action.outcome(key));
        let Some(outcome) = outcome.filter(|outcome| outcome.lasts()) else {
            return Lasting::Conditions(Vec::new());
        };
        let mut effect = ActiveEffect { outcome: Some(key.into()), ..self.effect.clone() };
        let gives_form = outcome.form.is_some() && effect.form().is_some();
        match effect.span().cloned() {
            Some(span) if Some(&span) == outcome.duration.as_ref() => {
                effect.rounds = span.rounds(rules.actions.rounds_a_minute, roll);
            }
            None if outcome.once || outcome.blocks.is_some() => effect.rounds = Some(1),
            // With nothing to end it, a condition is just the character's, as being prone is.
            None if outcome.grants.is_none()
                && outcome.repeat_save.is_empty()
                && !gives_form
                && !outcome.grapples(rules)
                && !effect.concentration =>
            {
                let plain =
                    outcome.conditions.iter().filter(|key| rules.condition_at(key).is_some());
                return Lasting::Conditions(plain.cloned().collect());
            }
            _ => {}
        }
        Lasting::Effect(effect.into())
    }
}

pub enum Lasting {
    Conditions(Vec<SmolStr>),
    Effect(Box<ActiveEffect>),
}

impl compendium::Outcome {
    /// Whether it lasts only while the one who caused it can hold on.
    pub fn grapples(&self, rules: &Ruleset) -> bool {
        let held = rules.encounters.grapple.as_ref().map(|one| &rules.conditions[one.at].key);
        self.escape_dc.is_some() && held.is_some_and(|key| self.conditions.contains(key))
    }

    /// Whether a target of that size, a place among the ruleset's, takes more than the damage.
    pub fn fits(&self, size: Option<usize>, rules: &Ruleset) -> bool {
        let largest =
            rules.encounters.sizes.iter().position(|one| Some(one) == self.max_size.as_ref());
        size.zip(largest).is_none_or(|(size, largest)| size <= largest)
    }
}
