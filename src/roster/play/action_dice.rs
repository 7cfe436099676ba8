//! Rolling an action's damage, healing and other amounts.

use super::{Play, PlayError, PlayEvent, RollEvent, Stage, UseRequest};
use crate::dice::{Expression, Favour};
use crate::rules::{
    Casting, ExtraDamage, PlannedRoll, Portion, Purpose, Reason, ReasonKind, RollError, Rolled,
    Verdict,
};

/// Each with the key of its outcome.
pub(super) type Amounts = Vec<(&'static str, Purpose, i64)>;

impl Play<'_> {
    /// All the damage of one outcome is one roll, with `extra` on the first. Anything else is its own.
    pub(super) fn roll_amounts(
        &mut self,
        casting: &Casting,
        request: &UseRequest,
        planned: &[PlannedRoll],
        critical: bool,
        mut extra: &[ExtraDamage],
        events: &mut Vec<PlayEvent>,
    ) -> Result<Amounts, PlayError> {
        let is_damage = |roll: &PlannedRoll| matches!(roll.purpose, Purpose::Damage(_));
        let is_highest =
            |roll: &PlannedRoll| roll.reasons.iter().any(|one| one.kind == ReasonKind::Highest);
        let (name, times, mut amounts) =
            (casting.usable.name(), request.times(casting.usable), Vec::new());
        let mut planned: Vec<&PlannedRoll> = planned.iter().collect();
        planned.sort_by_key(|roll| (roll.outcome != "hit", !is_damage(roll)));
        for run in planned
            .chunk_by(|one, next| one.outcome == next.outcome && is_damage(one) && is_damage(next))
        {
            let first = run[0];
            let critical = critical && first.outcome == "hit" && is_damage(first);
            let dice = match first.dice.constant() {
                Some(each) => Expression::number(each.saturating_mul(times.into())),
                None if critical => first.dice.doubled(),
                None => first.dice.and(&first.dice, times as usize - 1),
            };
            let at_least = is_highest(first).then_some(i64::MAX);
            let mut roll = dice
                .roll_with(Favour { at_least, ..Favour::default() }, self.luck)
                .map_err(RollError::Dice)?;
            let mut reasons: Vec<_> = run.iter().flat_map(|one| one.reasons.clone()).collect();
            reasons.dedup();
            if let Some((source, most)) = first.rerolls.as_ref().filter(|_| at_least.is_none()) {
                let lowest = self.luck.reroll_lowest(&roll.faces(), *most);
                roll = dice.roll(self.luck).map_err(RollError::Dice)?;
                reasons.extend(
                    (!lowest.is_empty()).then(|| Reason::new(source, ReasonKind::Rerolled(lowest))),
                );
            }
            roll.total = roll.total.max(0);
            let mut rolled = Rolled {
                verdict: critical.then_some(Verdict::CriticalDamage),
                critical,
                portions: vec![Portion::of(&roll, first.purpose.key(), name)],
                reasons,
                ..Rolled::plain(name, roll)
            };
            let more = run[1..].iter().map(|one| ExtraDamage {
                source: one.source.clone().unwrap_or(name.into()),
                dice: if is_highest(one) {
                    Expression::number(one.dice.highest())
                } else {
                    one.dice.clone()
                },
                damage_type: one.purpose.key().into(),
            });
            let riders = if is_damage(first) { std::mem::take(&mut extra) } else { &[] };
            more.chain(riders.iter().cloned())
                .try_for_each(|one| rolled.add_damage(&one, self.luck))
                .map_err(RollError::Dice)?;
            amounts.extend(rolled.portions.iter().map(|portion| {
                let purpose = if is_damage(first) {
                    Purpose::Damage(portion.kind.clone())
                } else {
                    first.purpose.clone()
                };
                (first.outcome, purpose, portion.total)
            }));
            let action = Some(request.clone()).filter(|_| {
                matches!(request.stage, Stage::Damage { .. }) && first.outcome == "hit"
            });
            events.push(PlayEvent::Rolled(RollEvent { rolled, again: None, action }.into()));
        }
        Ok(amounts)
    }
}
