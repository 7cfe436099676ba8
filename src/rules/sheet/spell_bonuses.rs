//! What features and items add to the spells that a character casts.

use smol_str::SmolStr;

use super::Sheet;
use super::amounts::{Casting, PlannedRoll, Purpose};
use super::benefits::Benefit;
use super::roll_request::{Reason, ReasonKind};
use crate::rules::Formula;
use crate::rules::compendium::SpellBonus;

impl Sheet<'_> {
    /// Those that are for this spell, each with what gives it.
    fn spell_bonuses(&self, casting: &Casting) -> Vec<(&Benefit, &SpellBonus)> {
        let power = &casting.usable.power;
        let Some(spell) = power.content.spell.as_ref() else { return Vec::new() };
        let class = power.spell().and_then(|state| state.class.as_ref());
        let all = self.benefits.iter().flat_map(|benefit| {
            benefit.part.grants.spell_bonuses.iter().map(move |bonus| (benefit, bonus))
        });
        let is_for_it = |(benefit, bonus): &(&Benefit, &SpellBonus)| {
            let SpellBonus { spell: id, school, class: of, when, .. } = bonus;
            let view = self.view_of(casting).of_class(benefit.origin.level);
            self.counts(benefit)
                && (id.is_empty() || id == power.content.short_id())
                && (school.is_empty() || *school == spell.school)
                && (of.is_empty() || class.map_or(spell.classes.contains(of), |class| class == of))
                && when.as_ref().is_none_or(|when| view.entry_holds(when))
        };
        all.filter(is_for_it).collect()
    }

    fn number_of(&self, casting: &Casting, benefit: &Benefit, formula: Option<&Formula>) -> i64 {
        let view = self.view_of(casting).of_class(benefit.origin.level);
        formula.map_or(0, |formula| view.entry_number(formula))
    }

    pub fn most_targets(&self, casting: &Casting) -> Option<u32> {
        let more = self.spell_bonuses(casting).into_iter().map(|(_, bonus)| bonus.more_targets);
        Some(more.fold(casting.most_targets()?, u32::saturating_add))
    }

    /// The mode in which the spell's first target saves, if the caster has a say in that.
    pub fn first_save_mode(&self, casting: &Casting) -> Option<SmolStr> {
        self.spell_bonuses(casting).into_iter().find_map(|(_, bonus)| bonus.saved_with.clone())
    }

    /// How long a casting lasts that would last so many rounds by itself.
    pub fn lengthened(&self, casting: &Casting, rounds: u32) -> u32 {
        let minute = self.rules.actions.rounds_a_minute;
        let is_doubled = rounds >= minute
            && self.spell_bonuses(casting).iter().any(|(_, bonus)| bonus.lasts_twice);
        if is_doubled {
            rounds.saturating_mul(2).min(minute.saturating_mul(24 * 60)).max(rounds)
        } else {
            rounds
        }
    }

    /// What the caster regains if the spell heals somebody else, and from what.
    pub fn healing_for_caster(&self, casting: &Casting) -> Vec<(SmolStr, i64)> {
        let heals =
            casting.usable.action().outcomes().any(|(_, outcome)| outcome.healing.is_some());
        let all = self
            .spell_bonuses(casting)
            .into_iter()
            .filter(|(_, bonus)| heals && bonus.heals_caster.is_some());
        all.map(|(own, bonus)| {
            (own.name.clone(), self.number_of(casting, own, bonus.heals_caster.as_ref()))
        })
        .collect()
    }

    /// The ids of the effects that are good for one spell, and that this one draws on.
    pub fn used_up_by_spell(&self, casting: &Casting) -> Vec<SmolStr> {
        let drawn_on = self
            .spell_bonuses(casting)
            .into_iter()
            .filter_map(|(benefit, _)| benefit.origin.effect);
        let effects = drawn_on.map(|at| &self.details.effects[at]);
        effects
            .filter(|one| one.outcome().is_some_and(|outcome| outcome.once))
            .map(|one| one.id.clone())
            .collect()
    }

    /// Whether a successful save, or with no save a miss, takes half the damage.
    pub fn takes_half(&self, casting: &Casting) -> bool {
        let action = casting.usable.action();
        action.half
            || action.damage().next().is_some()
                && self.spell_bonuses(casting).iter().any(|(_, bonus)| {
                    if action.save.is_some() { bonus.half } else { bonus.half_on_miss }
                })
    }

    pub(super) fn add_spell_bonuses(
        &self,
        casting: &Casting,
        is_first: bool,
        all: &mut [PlannedRoll],
    ) {
        for (benefit, bonus) in self.spell_bonuses(casting) {
            for roll in all.iter_mut().filter(|_| !bonus.deals.is_empty()) {
                if matches!(&roll.purpose, Purpose::Damage(own) if bonus.instead_of.contains(own)) {
                    roll.purpose = Purpose::Damage(bonus.deals.clone());
                }
            }
            let suits = |roll: &&mut PlannedRoll| match &roll.purpose {
                Purpose::Damage(own) => {
                    !bonus.healing && (bonus.damage_type.is_empty() || *own == bonus.damage_type)
                }
                other => bonus.healing && *other == Purpose::Healing,
            };
            let [amount, rerolls] = [&bonus.plus, &bonus.rerolls]
                .map(|own| self.number_of(casting, benefit, own.as_ref()));
            for (at, roll) in all.iter_mut().filter(suits).enumerate() {
                if at == 0 && rerolls > 0 && is_first {
                    roll.rerolls = Some((benefit.name.clone(), rerolls as usize));
                }
                if at == 0 && amount != 0 && (is_first || bonus.each) {
                    roll.dice = roll.dice.plus(amount);
                    roll.reasons.push(Reason::new(&benefit.name, ReasonKind::Added(amount)));
                }
                roll.reasons
                    .extend(bonus.highest.then(|| Reason::new(&benefit.name, ReasonKind::Highest)));
            }
        }
    }
}
