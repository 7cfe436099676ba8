//! Features that are used on a roll once it is seen: a reroll, or a die that may be refunded.

use smol_str::SmolStr;

use super::taking::effect_id;
use super::{Outcome, Play, PlayAction, PlayError, PlayEvent, SheetRoll, UseRequest};
use crate::dice::{Face, Roll};
use crate::rules::compendium::Rerolls;
use crate::rules::{Rolled, Sheet, Usable, ValueRef, Verdict};

/// Each feature that could still save the roll, with the action that pays for it and rolls again.
pub(super) fn second_chances(
    sheet: &Sheet,
    roll: &SheetRoll,
    rolled: &Rolled,
) -> Vec<(Usable, PlayAction)> {
    use Verdict::{CriticalHit, CriticalSuccess, Success};
    if matches!(rolled.verdict, Some(Success | CriticalHit | CriticalSuccess)) {
        return Vec::new();
    }
    let offer = |usable: Usable| {
        let rerolls = usable.action().amends.as_ref()?.rerolls;
        let can_be_taken = sheet.is_on_offer(&usable, None)
            && sheet.obstacle_to(&usable).is_none()
            && sheet.usual_way(&usable)?.is_affordable()
            && !(roll.is_rerolled && rerolls.is_some());
        let mut again = roll.clone();
        again.is_rerolled |= rerolls.is_some();
        again.request.with.push(usable.name().into());
        let steps = vec![UseRequest::of(&usable).into(), PlayAction::Roll(again.into())];
        let action = PlayAction::Several(steps).with_dice(kept_faces(&rolled.roll, rerolls));
        can_be_taken.then_some((usable, action))
    };
    sheet.amending(&roll.request.number).into_iter().filter_map(offer).collect()
}

/// The faces that stand. Of two dice to pick from, the lower is the one to throw again.
fn kept_faces(roll: &Roll, rerolls: Option<Rerolls>) -> Vec<Face> {
    let (mut faces, mut end) = (roll.faces(), 0);
    let dice = roll.terms().take(1).flat_map(|term| &term.dice);
    // A die has several throws if luck has rerolled it already.
    let throws = dice.map(|die| {
        let start = end;
        end += die.throws.iter().filter(|throw| !throw.is_raised).count();
        start..end
    });
    let throws: Vec<_> = throws.filter(|own| !own.is_empty() && own.end <= faces.len()).collect();
    let dropped = match rerolls {
        Some(Rerolls::Die) => throws.into_iter().min_by_key(|own| faces[own.end - 1].shown),
        Some(Rerolls::Roll) => throws.last().map(|last| 0..last.end),
        None => None,
    };
    faces.drain(dropped.unwrap_or_default());
    faces
}

/// What the roll has used that costs nothing if it failed.
pub(super) fn refundable(sheet: &Sheet, number: &ValueRef, rolled: &Rolled) -> Vec<Usable> {
    if rolled.used_up.is_empty() {
        return Vec::new();
    }
    let mut all = sheet.amending(number);
    all.retain(|usable| {
        usable.action().amends.as_ref().is_some_and(|amends| amends.refunds)
            && rolled.used_up.contains(&effect_id(usable))
    });
    all
}

impl Play<'_> {
    pub(super) fn refund(mut self, key: &SmolStr) -> Outcome {
        let usable = self.sheet.usable(key, None).ok_or(PlayError::ActionGone)?;
        let events = self.give_back(&usable);
        self.finish_all(events)
    }

    pub(super) fn give_back(&mut self, usable: &Usable) -> Vec<PlayEvent> {
        let mut events = vec![PlayEvent::Refunded(usable.name().into())];
        for cost in self.sheet.usual_way(usable).iter().flat_map(|way| &way.costs) {
            let left = cost.left.saturating_add(cost.amount).min(cost.most.unwrap_or(i64::MAX));
            events.push(PlayEvent::ResourceIsNow(self.leave(cost, left)));
        }
        events
    }
}
