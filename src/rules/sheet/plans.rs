//! A sheet's rolls as plain dice and numbers, for a simulation to make a great many of.

use smol_str::SmolStr;

use super::roll_request::{ReasonKind, RollRequest};
use super::view::View;
use super::{ExtraDamage, Sheet, Weapon};
use crate::dice::{Expression, Favour, QuickDice};
use crate::rules::ruleset::RollKind;

/// An attack, a check or a save. Its parts are those of [`Sheet::roll`].
#[derive(Clone, Debug)]
pub struct TestPlan<'a> {
    pub kind: &'a RollKind,
    /// The names of the modes that are called for.
    pub modes: Vec<SmolStr>,
    pub favour: Favour,
    /// All that is added to the dice of the kind.
    pub added: QuickDice,
    /// The number on the sheet, which is what a roll under is held against.
    pub value: i64,
    pub always_fails: bool,
    /// The ids of the effects that it uses up.
    pub used_up: Vec<SmolStr>,
}

/// A weapon's damage.
#[derive(Clone, Debug)]
pub struct DamagePlan {
    /// Each with its type: the dice of a hit, and those of a critical hit. The weapon's own are first.
    pub parts: Vec<(SmolStr, [QuickDice; 2])>,
    pub used_up: Vec<SmolStr>,
}

impl<'a> Sheet<'a> {
    /// `None` if it cannot be rolled, or not as [`QuickDice`].
    pub fn plan_test(&self, request: &RollRequest) -> Option<TestPlan<'a>> {
        let number = &request.number;
        let (at, weapon) = self.rules.value_at(&number.key).zip(self.weapon_of(number))?;
        let (kind, view) = (self.kind_of(number)?, View { weapon: weapon.as_ref(), ..self.view() });
        let changes = self.changes(at, view).ok()?;
        let value = request.fixed.or_else(|| self.breakdown_in(at, view).total)?;
        let for_all = kind.add.as_ref().map_or(0, |add| self.amount(add));
        let bonus =
            for_all.checked_add(changes.added)?.checked_add(if kind.under { 0 } else { value });
        let mut added = Expression::number(bonus?).quick(Favour::default())?;
        for (_, dice) in &changes.dice {
            added = added.and(&dice.quick(Favour::default())?);
        }
        Some(TestPlan {
            kind,
            modes: self.modes_for(at, view, None, request).ok()?.names(),
            favour: changes.favour,
            added,
            value,
            always_fails: changes.reasons.iter().any(|one| one.kind == ReasonKind::Fails),
            used_up: self.used_up(at, view),
        })
    }

    pub fn plan_damage(&self, weapon: &Weapon<'a>) -> Option<DamagePlan> {
        let (at, view) =
            (self.rules.attack.as_ref()?.damage.at, View { weapon: Some(weapon), ..self.view() });
        let changes = self.changes(at, view).ok()?;
        let bonus = self.breakdown_in(at, view).total?.checked_add(changes.added)?;
        let hit = weapon.dice.plus(bonus).quick(changes.favour)?;
        let mut critical = weapon.dice.doubled().plus(bonus).quick(changes.favour)?;
        for (_, count) in &changes.critical_dice {
            if let Some(more) = weapon.dice.first_dice((*count).clamp(0, 100) as usize) {
                critical = critical.and(&more.quick(changes.favour)?);
            }
        }
        let own_type = self.damage_type(weapon, &[]);
        let mut parts = vec![(own_type.clone(), [hit, critical])];
        let of_effects = changes.dice.into_iter().map(|(_, dice)| (SmolStr::default(), dice));
        let extra = self.extra_damage(view).into_iter();
        let extra = extra.map(|ExtraDamage { dice, damage_type, .. }| (damage_type, dice));
        for (damage_type, dice) in of_effects.chain(extra) {
            let damage_type = if damage_type.is_empty() { own_type.clone() } else { damage_type };
            let [hit, critical] = [&dice, &dice.doubled()].map(|one| one.quick(Favour::default()));
            parts.push((damage_type, [hit?, critical?]));
        }
        Some(DamagePlan { parts, used_up: self.used_up(at, view) })
    }
}
