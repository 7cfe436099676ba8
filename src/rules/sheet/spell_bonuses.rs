//! What features and items add to the spells that a character casts.

use super::Sheet;
use super::amounts::{Casting, PlannedRoll, Purpose};
use super::benefits::Benefit;
use super::roll_request::{Reason, ReasonKind};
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
            let suits = |roll: &&mut PlannedRoll| match &roll.purpose {
                Purpose::Damage(own) => {
                    !bonus.healing && (bonus.damage_type.is_empty() || *own == bonus.damage_type)
                }
                other => bonus.healing && *other == Purpose::Healing,
            };
            let view = self.view_of(casting).of_class(benefit.origin.level);
            let amount = bonus.plus.as_ref().map_or(0, |plus| view.entry_number(plus));
            for (at, roll) in all.iter_mut().filter(suits).enumerate() {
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
