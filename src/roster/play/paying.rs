//! Whether an action can be taken, and spending what it costs.

use super::outcome::require;
use super::{Play, PlayError, PlayEvent, ResourceAmount, UseRequest};
use crate::rules::{Cost, Counter, Payment, Readiness, Score, Usable, Way, Weapon};

impl<'a> Play<'a> {
    /// The action that is asked for, and the way that it is paid for, once it has been.
    pub(super) fn pay_for(
        &mut self,
        request: &UseRequest,
        weapon: Option<&Weapon<'a>>,
        events: &mut Vec<PlayEvent>,
    ) -> Result<(Usable, Way), PlayError> {
        let usable = self.sheet.usable(&request.key, weapon).ok_or(PlayError::ActionGone)?;
        let way = self.way_for(&usable, request)?;
        if request.is_paid {
            return Ok((usable, way));
        }
        if request.payment != Payment::Nothing {
            self.check_allowed(&usable, weapon)?;
        }
        events.push(PlayEvent::Took {
            usable: usable.clone().into(),
            slot: way.slot,
            payment: way.payment.clone(),
        });
        let times = i64::from(request.times(&usable));
        for cost in &way.costs {
            let (left, amount) = (cost.left - cost.amount * times, ResourceAmount::from(cost));
            require(cost.left > 0 || left == 0, PlayError::NoneLeft(amount.clone()))?;
            require(left >= 0, PlayError::NotEnough(amount))?;
            events.push(PlayEvent::ResourceIsNow(self.leave(cost, left)));
        }
        Ok((usable, way))
    }

    fn check_allowed(&self, usable: &Usable, weapon: Option<&Weapon<'a>>) -> Result<(), PlayError> {
        let sheet = &self.sheet;
        let entry = usable.power.entry.map(|at| &sheet.details.entries[at]);
        let waits = entry.filter(|entry| !entry.attuned && entry.needs_attunement(self.rules));
        waits.map_or(Ok(()), |entry| Err(PlayError::NeedsAttunement(entry.name.clone())))?;
        require(sheet.is_on_offer(usable, weapon), PlayError::NotOnOffer(usable.full_name()))?;
        sheet.obstacle_to(usable).map_or(Ok(()), |why| Err(PlayError::Forbidden(why)))
    }

    fn way_for(&self, usable: &Usable, request: &UseRequest) -> Result<Way, PlayError> {
        let (spell, name) = (usable.power.spell(), usable.power.name.to_string());
        let least = spell.map(|spell| spell.level).or(usable.action().spends_slot);
        let mut ways = self.sheet.ways(usable);
        if request.payment == Payment::Nothing {
            let slot = request.slot.max(least).or(ways.first().map(|way| way.slot)).unwrap_or(0);
            return Ok(Way { payment: Payment::Nothing, slot, ..Way::default() });
        }
        ways.retain(|way| match &request.payment {
            Payment::Usual => !way.is_ritual(),
            wanted => way.payment == *wanted,
        });
        let has_any = !ways.is_empty();
        ways.retain(|way| request.slot.is_none_or(|slot| way.slot == slot));
        let is_slot = |way: &Way| matches!(way.payment, Payment::Slot(_));
        let found = ways.iter().find(|way| way.is_affordable() || request.is_paid);
        // One that is not a slot's is refused as it is paid, by the name of what has run out.
        if let Some(way) = found.or(ways.first().filter(|way| !is_slot(way))) {
            return Ok(way.clone());
        }
        Err(match (request.slot, least.filter(|least| *least > 0)) {
            _ if request.payment == Payment::Ritual => PlayError::NotARitual(name),
            _ if !has_any
                && spell.is_some_and(|spell| spell.readiness == Readiness::Unprepared) =>
            {
                PlayError::NotPrepared(name)
            }
            (Some(level), Some(least)) if level >= least && (!ways.is_empty() || !has_any) => {
                PlayError::NoSlotLeft { spell: name, level }
            }
            (Some(level), _) => PlayError::NotAtThatLevel { spell: name, level },
            (None, least) => PlayError::NoSlotLeft { spell: name, level: least.unwrap_or(1) },
        })
    }

    /// Brings a count to `left`. An item that is used up leaves the sheet.
    pub(super) fn leave(&mut self, cost: &Cost, left: i64) -> ResourceAmount {
        let spent = i32::try_from(cost.most.unwrap_or(left) - left).unwrap_or(i32::MAX).max(0);
        let id = |at: &usize| &self.sheet.details.entries[*at].id;
        match &cost.counter {
            Counter::Resource(at) => _ = self.put(*at, left),
            Counter::Spent(key) if spent == 0 => {
                self.character.change_details(|details| details.spent.remove(key))
            }
            Counter::Spent(key) => {
                self.character.change_details(|details| details.spent.set(key, Score(spent)))
            }
            Counter::Quantity(at) if left == 0 => self
                .character
                .change_details(|details| details.entries.retain(|entry| entry.id != *id(at))),
            Counter::Uses(at) | Counter::Quantity(at) => self.character.change_details(|details| {
                for entry in details.entries.iter_mut().filter(|entry| entry.id == *id(at)) {
                    match cost.counter {
                        Counter::Uses(_) => entry.spent = spent.unsigned_abs(),
                        _ => entry.quantity = left as u32,
                    }
                }
            }),
        }
        ResourceAmount { now: left, ..cost.into() }
    }
}

impl UseRequest {
    pub(super) fn times(&self, usable: &Usable) -> u32 {
        let mut amounts = usable.action().outcomes().flat_map(|(_, outcome)| outcome.amounts());
        let has_dice = amounts
            .any(|amount| amount.dice.iter().any(|dice| dice.expression().constant().is_none()));
        let most = if has_dice { 100 } else { 1_000_000 };
        self.times.filter(|_| usable.action().any_number).unwrap_or(1).clamp(1, most)
    }
}
