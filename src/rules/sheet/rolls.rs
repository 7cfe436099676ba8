//! Rolling a number on a sheet.

use super::view::View;
use super::{NotComputable, Sheet, ValueRef, Weapon};
use crate::dice::{Chance, Die, Expression, NotationError, Roll};
use crate::rules::ruleset::{Mode, RollKind};
use crate::rules::{NameKind, NotFound};
use crate::text;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Rolled {
    pub name: String,
    #[serde(flatten)]
    pub roll: Roll,
    pub verdict: Option<Verdict>,
    pub critical: bool,
    /// The resource that it should add to, and how much.
    pub counts: Option<(smol_str::SmolStr, i64)>,
}

/// What a roll means, where the rules say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Verdict {
    Success,
    Failure,
    Miss,
    #[serde(rename = "Critical hit")]
    CriticalHit,
    #[serde(rename = "Critical damage")]
    CriticalDamage,
    #[serde(rename = "Critical success")]
    CriticalSuccess,
    #[serde(rename = "Critical failure")]
    CriticalFailure,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RollError {
    NotOnSheet,
    NotRolled { name: String },
    NoSuchMode(NotFound),
    NotComputable(NotComputable),
    Dice(NotationError),
}

/// What the dice show when each is at its best.
pub(super) fn highest(dice: &Expression) -> i64 {
    struct Best;
    impl Chance for Best {
        fn roll(&mut self) -> Die {
            Die::FACES[5]
        }
        fn pick(&mut self, count: usize) -> usize {
            count - 1
        }
    }
    dice.roll(&mut Best).map_or(i64::MAX, |roll| roll.total)
}

impl<'a> Sheet<'a> {
    fn kind_of(&self, number: &ValueRef) -> Option<&'a RollKind> {
        let value = &self.rules.values[self.rules.value_at(&number.key)?];
        self.rules.rolls.get(value.roll.as_ref()?.at)
    }

    pub fn is_damage(&self, number: &ValueRef) -> bool {
        number.weapon.is_some()
            && self
                .rules
                .attack
                .as_ref()
                .is_some_and(|attack| self.rules.values[attack.damage.at].key == number.key)
    }

    /// Whether damage can be that of a critical hit.
    pub fn has_critical_hits(&self) -> bool {
        let to_hit = self.rules.attack.as_ref().and_then(|attack| attack.to_hit.as_ref());
        let kind = to_hit
            .and_then(|to_hit| self.kind_of(&ValueRef::of(&self.rules.values[to_hit.at].key)));
        kind.is_some_and(|kind| kind.critical.is_some())
    }

    /// The other ways to roll a number, or `None` if it is not one to roll.
    pub fn modes(&self, number: &ValueRef) -> Option<Vec<&'a Mode>> {
        if !self.is_damage(number) {
            return Some(self.kind_of(number)?.modes.iter().collect());
        }
        let own = self.weapon_of(number)??.gear.into_iter().flat_map(|gear| &gear.modes);
        Some(own.chain(&self.rules.attack.as_ref()?.modes).collect())
    }

    /// The mode that the character's state calls for, and what calls for it. Opposite calls cancel.
    pub fn called_for(&self, number: &ValueRef) -> Option<(String, String)> {
        let (at, weapon) = (self.rules.value_at(&number.key)?, self.weapon_of(number)?);
        let view = View { value: Some(at), weapon: weapon.as_ref(), ..self.view() };
        let calls = self.in_force(at, view, |effect| effect.mode.is_some()).ok()?;
        let mode = calls.first()?.0.mode.clone()?;
        let causes = text::joined(calls.iter().map(|(_, name, _)| name), ", ");
        calls
            .iter()
            .all(|(effect, ..)| effect.mode.as_ref() == Some(&mode))
            .then_some((mode, causes))
    }

    /// Rolls a number in the mode of that name, or plainly. `critical` doubles the dice of damage.
    pub fn roll(
        &self,
        number: &ValueRef,
        mode: Option<&str>,
        critical: bool,
        chance: &mut impl Chance,
    ) -> Result<Rolled, RollError> {
        let breakdown = self.explain(number).ok_or(RollError::NotOnSheet)?;
        let modes = self
            .modes(number)
            .ok_or_else(|| RollError::NotRolled { name: breakdown.name.clone() })?;
        let mode = mode.map(|name| NameKind::Mode.find(&modes, name, |mode| [&mode.name]));
        let mode = mode.transpose().map_err(RollError::NoSuchMode)?;
        breakdown.problem.map_or(Ok(()), |problem| Err(RollError::NotComputable(problem)))?;
        let value = breakdown.total.unwrap_or_default();
        let name = mode
            .map_or(breakdown.name.clone(), |mode| format!("{} ({})", breakdown.name, mode.name));
        let mut throw =
            |dice: &Expression, bonus| dice.plus(bonus).roll(chance).map_err(RollError::Dice);
        let weapon = self.weapon_of(number).flatten();
        let Some(kind) = self.kind_of(number).filter(|_| !self.is_damage(number)) else {
            let dice = mode
                .map(|mode| &mode.dice.0)
                .or(weapon.as_ref().map(|weapon: &Weapon| &weapon.dice));
            let dice = dice.ok_or(RollError::NotOnSheet)?;
            let mut roll = throw(&if critical { dice.doubled() } else { dice.clone() }, value)?;
            roll.total = roll.total.max(0);
            return Ok(Rolled {
                name,
                roll,
                verdict: critical.then_some(Verdict::CriticalDamage),
                critical,
                counts: None,
            });
        };
        let extra = kind.add.as_ref().map_or(0, |add| self.amount(add));
        let dice = &mode.map_or(&kind.dice, |mode| &mode.dice).0;
        let roll = throw(dice, if kind.under { extra } else { extra.saturating_add(value) })?;
        let reaches = |bound: &Option<_>, upwards: bool| {
            let (Some(natural), Some(bound)) = (roll.natural(), bound) else { return false };
            if upwards { natural >= self.amount(bound) } else { natural <= self.amount(bound) }
        };
        let (critical, fumble) =
            (reaches(&kind.critical, !kind.under), reaches(&kind.fumble, kind.under));
        let passes = match &kind.needs {
            _ if kind.under => Some(roll.total <= value),
            needs => needs.as_ref().map(|needs| roll.total >= self.amount(needs)),
        };
        let (counts, is_attack) = (&kind.counts, weapon.is_some() || kind.needs.is_none());
        let (verdict, counts) = match passes {
            _ if critical && kind.under => (Some(Verdict::Success), &counts.critical),
            _ if fumble && kind.under => (Some(Verdict::Failure), &counts.fumble),
            _ if critical => (
                Some(if is_attack { Verdict::CriticalHit } else { Verdict::CriticalSuccess }),
                &counts.critical,
            ),
            _ if fumble => (
                Some(if is_attack { Verdict::Miss } else { Verdict::CriticalFailure }),
                &counts.fumble,
            ),
            Some(true) => (Some(Verdict::Success), &counts.success),
            Some(false) => (Some(Verdict::Failure), &counts.failure),
            None => (None, &None),
        };
        let counts = counts
            .as_ref()
            .map(|(key, by)| (self.rules.resources[key.at].key.clone(), by.0.into()));
        Ok(Rolled { name, roll, verdict, critical: critical && !kind.under, counts })
    }

    /// Rolls what spending one of a resource heals, and says how much that is.
    pub fn roll_healing(&self, resource: usize, chance: &mut impl Chance) -> Option<(Roll, i64)> {
        let heals = self.rules.resources[resource].heals.as_ref()?;
        let roll = heals.dice.0.plus(self.amount(&heals.add)).roll(chance).ok()?;
        let healed = roll.total.max(heals.at_least.into());
        Some((roll, healed))
    }
}
