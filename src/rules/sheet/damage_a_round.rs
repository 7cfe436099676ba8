//! The damage that a character can expect from one action, turn after turn, at no cost.

use super::view::View;
use super::{Casting, PowerKind, Purpose, RollRequest, Sheet, Usable, Weapon};
use crate::dice::{Expression, Favour};
use crate::rules::compendium::{Activation, Recovery};

/// How likely an attack is to hit, with the critical hits among that.
#[derive(Clone, Copy)]
struct HitChance {
    any: f64,
    critical: f64,
}

/// The mean damage of a hit, and what a critical hit adds.
#[derive(Clone, Copy, Default)]
struct MeanDamage {
    usual: f64,
    critical: f64,
}

impl MeanDamage {
    fn add(&mut self, dice: &Expression) {
        let mean = |dice: &Expression| dice.odds().map_or(0.0, |odds| odds.mean());
        self.usual += mean(dice);
        self.critical += mean(&dice.doubled()) - mean(dice);
    }

    fn given(self, chance: HitChance) -> f64 {
        self.usual.max(0.0) * chance.any + self.critical * chance.critical
    }
}

impl<'a> Sheet<'a> {
    /// That of the best weapon or attacking cantrip, by exact odds. A weapon has all the action's
    /// attacks, and what rides on one hit a turn for free, such as Sneak Attack.
    pub fn damage_a_round(&self, armor_class: i64) -> Option<f64> {
        let weapons = self.weapons();
        let weapons = weapons.iter().filter_map(|weapon| self.by_weapon(weapon, armor_class));
        let spells = self.spells();
        let cantrips =
            spells.iter().filter(|one| one.spell().is_some_and(|spell| spell.level == 0));
        let cantrips = cantrips.flat_map(|power| self.actions_of(power));
        weapons
            .chain(cantrips.filter_map(|one| self.by_cantrip(&one, armor_class)))
            .reduce(f64::max)
    }

    fn by_weapon(&self, weapon: &Weapon<'a>, armor_class: i64) -> Option<f64> {
        let chance = self.chance_to_hit(&RollRequest::of(self.to_hit(weapon)?.0), armor_class)?;
        let view = View { weapon: Some(weapon), ..self.view() };
        let changes = self.changes(self.rules.attack.as_ref()?.damage.at, view).ok()?;
        let own = mean_with(&weapon.dice, changes.favour)?;
        let bonus = self.damage(weapon)?.1.total?.saturating_add(changes.added);
        let fixed = weapon.dice.constant().is_some();
        let mut damage =
            MeanDamage { usual: own + bonus as f64, critical: if fixed { 0.0 } else { own } };
        for (_, count) in &changes.critical_dice {
            let more = weapon.dice.first_dice((*count).clamp(0, 100) as usize);
            damage.critical +=
                more.and_then(|dice| mean_with(&dice, changes.favour)).unwrap_or(0.0);
        }
        changes.dice.iter().for_each(|(_, dice)| damage.add(dice));
        self.extra_damage(view).iter().for_each(|extra| damage.add(&extra.dice));
        let attacks = self.attacks_per_action().clamp(1, 100) as i32;
        let mut once = MeanDamage::default();
        for rider in self.riders(Some(weapon)).iter().filter(|rider| is_free_each_turn(rider)) {
            let way = self.usual_way(rider).unwrap_or_default();
            let casting = Casting { weapon: Some(weapon), ..Casting::plain(rider, &way) };
            self.damage_of(&casting, "result", true).iter().for_each(|dice| once.add(dice));
        }
        let offers: Vec<_> =
            self.offers(&self.damage(weapon)?.0).into_iter().map(|offer| offer.name).collect();
        let asked = self
            .changes(self.rules.attack.as_ref()?.damage.at, View { with: &offers, ..view })
            .ok()?;
        if asked.best_of_two.is_some() {
            let gain =
                |dice: &Expression| gain_from_a_second_roll(dice, changes.favour).unwrap_or(0.0);
            once.usual += gain(&weapon.dice);
            once.critical += gain(&weapon.dice.doubled()) - gain(&weapon.dice);
        }
        // It rides on the first hit, which is critical as often as any.
        let any = 1.0 - (1.0 - chance.any).powi(attacks);
        let first =
            HitChance { any, critical: any * chance.critical / chance.any.max(f64::EPSILON) };
        Some(damage.given(chance) * f64::from(attacks) + once.given(first))
    }

    fn by_cantrip(&self, cantrip: &Usable, armor_class: i64) -> Option<f64> {
        let way = self.usual_way(cantrip).unwrap_or_default();
        let casting = Casting::plain(cantrip, &way);
        let chance = self.chance_to_hit(&self.attack_of(&casting)?, armor_class)?;
        let beam = |at: u32| {
            let mut damage = MeanDamage::default();
            self.damage_of(&casting, "hit", at == 0).iter().for_each(|dice| damage.add(dice));
            damage.given(chance)
        };
        Some((0..casting.repeats()).map(beam).sum())
    }

    fn damage_of(&self, casting: &Casting, outcome: &str, is_first: bool) -> Vec<Expression> {
        let rolls = self.planned_rolls(casting, is_first).into_iter();
        let damage = rolls
            .filter(|roll| roll.outcome == outcome && matches!(roll.purpose, Purpose::Damage(_)));
        damage.map(|roll| roll.dice).collect()
    }

    fn chance_to_hit(&self, attack: &RollRequest, armor_class: i64) -> Option<HitChance> {
        let (at, weapon) =
            (self.rules.value_at(&attack.number.key)?, self.weapon_of(&attack.number)?);
        let (kind, view) =
            (self.kind_of(&attack.number)?, View { weapon: weapon.as_ref(), ..self.view() });
        let changes = self.changes(at, view).ok()?;
        let bonus = attack.fixed.or(self.breakdown_in(at, view).total)?;
        let for_all = kind.add.as_ref().map_or(0, |add| self.amount(add));
        let needed =
            armor_class.saturating_sub(bonus).saturating_sub(changes.added).saturating_sub(for_all);
        let dice = self.called_for(&attack.number).map_or(&kind.dice, |(mode, _)| &mode.dice);
        let [critical, fumble] =
            [&kind.critical, &kind.fumble].map(|one| one.as_ref().map(|one| self.amount(one)));
        let mut chance = HitChance { any: 0.0, critical: 0.0 };
        for (face, likelihood) in dice.0.outcomes_with(changes.favour)? {
            if critical.is_some_and(|critical| face >= critical) {
                chance.critical += likelihood;
                chance.any += likelihood;
            } else if face >= needed && fumble.is_none_or(|fumble| face > fumble) {
                chance.any += likelihood;
            }
        }
        Some(chance)
    }
}

fn mean_with(dice: &Expression, favour: Favour) -> Option<f64> {
    Some(dice.outcomes_with(favour)?.iter().map(|(total, chance)| *total as f64 * chance).sum())
}

/// How much more the better of two rolls comes to than one.
fn gain_from_a_second_roll(dice: &Expression, favour: Favour) -> Option<f64> {
    let mut outcomes = dice.outcomes_with(favour)?;
    outcomes.sort_by_key(|(total, _)| *total);
    let mut below = 0.0;
    let gains = outcomes.iter().map(|(total, chance)| {
        let as_the_better = chance * (2.0 * below + chance);
        below += chance;
        *total as f64 * (as_the_better - chance)
    });
    Some(gains.sum())
}

fn is_free_each_turn(rider: &Usable) -> bool {
    let action = rider.action();
    let uses = action.uses.as_ref().or(rider.power.content.uses.as_ref());
    matches!(rider.power.kind, PowerKind::Feature)
        && action.activation == Activation::OnHit
        && (action.spends_slot, action.cost, &action.resource, &action.save)
            == (None, None, &None, &None)
        && uses.is_some_and(|uses| matches!(uses.recovers, Recovery::Turn | Recovery::Round))
}
