//! Rolling a weapon's damage, with all that rides on it.

use smol_str::SmolStr;

use super::benefits::Benefit;
use super::roll_request::{ExtraDamage, Portion, Reason, ReasonKind, RollError, Rolled, Verdict};
use super::rolls::Changes;
use super::view::View;
use super::{Sheet, Weapon};
use crate::dice::{Chance, Expression};
use crate::rules::compendium::Amount;
use crate::rules::ruleset::RollChange;

impl<'a> Sheet<'a> {
    /// Its own, unless an effect gives it others.
    pub(super) fn weapon_dice(&self, weapon: &Weapon<'a>) -> Expression {
        let (view, attack) =
            (View { weapon: Some(weapon), ..self.view() }, self.rules.attack.as_ref());
        let effects = attack.and_then(|attack| {
            self.in_force(attack.damage.at, view, |one| one.roll.is_some()).ok()
        });
        let other = effects.iter().flatten().find_map(|one| match &one.effect.roll {
            Some(RollChange::Dice { by_level, instead: true }) => {
                by_level.iter().rfind(|(from, _)| *from <= one.view.class_level)
            }
            _ => None,
        });
        other.map_or(&weapon.dice, |(_, dice)| dice).clone()
    }

    /// What has a say in the type of damage of the view's weapon.
    fn retyping<'s>(&'s self, view: View<'s, 'a>) -> impl Iterator<Item = &'s Benefit> {
        self.benefits.iter().filter(move |one| {
            let grants = &one.part.grants;
            let has_a_say = !grants.deals.is_empty() || !grants.can_deal.is_empty();
            has_a_say
                && !view.is_anothers(one.origin.entry)
                && view.of(one.origin).allows(one.part.when.as_ref())
        })
    }

    /// The other types that the view's weapon can deal, each with the name of what lets it.
    pub(super) fn other_damage_types<'s>(&'s self, view: View<'s, 'a>) -> Vec<(&'s str, &'s str)> {
        let types = |one: &'s Benefit| {
            one.part.grants.can_deal.iter().map(|kind| (kind.as_str(), one.name.as_str()))
        };
        self.retyping(view).flat_map(types).collect()
    }

    /// `asked` are the names that the player wants a roll with, of which the last such type counts.
    pub fn damage_type(&self, weapon: &Weapon<'a>, asked: &[SmolStr]) -> SmolStr {
        let view = View { weapon: Some(weapon), ..self.view() };
        let is_allowed =
            |name: &&SmolStr| self.other_damage_types(view).iter().any(|(own, _)| name == own);
        let given =
            || self.retyping(view).map(|one| &one.part.grants.deals).find(|kind| !kind.is_empty());
        let own = || weapon.gear.map_or("", |gear| &gear.damage_type).into();
        asked.iter().rfind(is_allowed).or_else(given).cloned().unwrap_or_else(own)
    }

    /// Each amount that can ride on a hit, with when it counts if the player must say.
    pub(super) fn possible_extra_damage<'s>(
        &'s self,
        view: View<'s, 'a>,
    ) -> Vec<(&'s Benefit, &'s Amount, Option<&'s str>)> {
        let mut found = Vec::new();
        for benefit in self.benefits.iter().filter(|one| !one.part.grants.extra_damage.is_empty()) {
            let (view, grants) = (view.of(benefit.origin), &benefit.part.grants);
            let is_weapons = benefit
                .origin
                .entry
                .is_some_and(|at| self.details.entries[at].is_weapon(self.rules));
            if is_weapons && view.weapon.is_none()
                || view.is_anothers(benefit.origin.entry)
                || !view.allows(benefit.part.when.as_ref())
            {
                continue;
            }
            for amount in grants
                .extra_damage
                .iter()
                .filter(|one| one.when.as_ref().is_none_or(|when| view.entry_holds(when)))
            {
                let asked = [
                    (amount.waits_to_be_asked(), &amount.only),
                    (grants.waits_to_be_asked(), &grants.only),
                ];
                found.push((
                    benefit,
                    amount,
                    asked.into_iter().find(|(waits, _)| *waits).map(|(_, only)| only.as_str()),
                ));
            }
        }
        found
    }

    /// What rides on a hit with the view's weapon, or with none on a spell's.
    pub(super) fn extra_damage(&self, view: View<'_, 'a>) -> Vec<ExtraDamage> {
        let mut all: Vec<ExtraDamage> = Vec::new();
        for (Benefit { name, origin, .. }, amount, asked) in self.possible_extra_damage(view) {
            let effect = origin.effect.map(|at| &self.details.effects[at]);
            let own_level = effect.and_then(|effect| effect.content()?.spell.as_ref()?.level);
            let steps = effect
                .zip(own_level)
                .map_or(0, |(effect, level)| effect.slot.saturating_sub(level));
            let Some(dice) = view
                .of(*origin)
                .dice_of(amount, steps)
                .filter(|_| view.wants(name, asked.is_some()))
            else {
                continue;
            };
            all.pop_if(|last| amount.instead && last.source == *name);
            let damage_type =
                amount.type_for(effect.and_then(|effect| effect.option.as_ref())).clone();
            all.push(ExtraDamage { source: name.clone(), dice, damage_type });
        }
        all
    }
}

impl Weapon<'_> {
    pub(super) fn roll_damage(
        &self,
        (dice, damage_type): (&Expression, &str),
        bonus: i64,
        critical: bool,
        mut changes: Changes,
        extra: &[ExtraDamage],
        chance: &mut impl Chance,
    ) -> Result<Rolled, RollError> {
        let own = if critical { dice.doubled() } else { dice.clone() }
            .plus(bonus.saturating_add(changes.added));
        let mut roll = own.roll_with(changes.favour, chance)?;
        if let Some(source) = changes.best_of_two.take() {
            let mut other = own.roll_with(changes.favour, chance)?;
            if other.total > roll.total {
                std::mem::swap(&mut roll, &mut other);
            }
            changes.reasons.push(Reason::new(&source, ReasonKind::BestOfTwo(other.total)));
        }
        for (source, count) in changes.critical_dice.iter().filter(|_| critical) {
            if let Some(more) = dice.first_dice((*count).clamp(0, 100) as usize) {
                changes.reasons.push(Reason::new(source, ReasonKind::Dice(more.to_string())));
                roll.add(more.roll_with(changes.favour, chance)?);
            }
        }
        changes.note_favours(&roll);
        roll.total = roll.total.max(0);
        let mut rolled = Rolled {
            verdict: critical.then_some(Verdict::CriticalDamage),
            critical,
            portions: vec![Portion::of(&roll, damage_type, &self.name)],
            reasons: changes.reasons,
            ..Rolled::plain("", roll)
        };
        let of_effects = changes.dice.into_iter().map(|(source, dice)| ExtraDamage {
            source,
            dice,
            damage_type: "".into(),
        });
        of_effects
            .chain(extra.iter().cloned())
            .try_for_each(|one| rolled.add_damage(&one, chance))?;
        Ok(rolled)
    }
}
