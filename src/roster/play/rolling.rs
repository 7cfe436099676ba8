//! Rolling from the sheet, with the ammunition, the riders and the effects that a roll uses.

use smol_str::SmolStr;

use super::second_chance::refundable;
use super::{
    Outcome, Play, PlayAction, PlayError, PlayEvent, PlayEvents, ResourceAmount, RollEvent,
    SheetRoll, UseRequest,
};
use crate::roster::CharacterId;
use crate::rules::{Entry, ExtraDamage, Purpose, Rolled, Verdict, Weapon};

impl<'a> Play<'a> {
    pub(super) fn roll(mut self, asked: &SheetRoll) -> Outcome {
        let number = &asked.request.number;
        let weapon = number.weapon.as_ref().map(|id| self.sheet.weapon(id)).transpose()?;
        let mut later = Vec::new();
        let (extra, riders) =
            self.take_riders(&asked.riders, weapon.as_ref(), asked.target.as_ref(), &mut later)?;
        let rolled = self.sheet.roll(&asked.request, &extra, self.luck)?;
        later.extend(self.use_up(&rolled));
        if matches!(rolled.verdict, Some(Verdict::Failure | Verdict::Miss)) {
            for usable in refundable(&self.sheet, number, &rolled) {
                later.extend(self.give_back(&usable));
            }
        }
        let shoots = weapon.filter(|_| !asked.is_repeat && !self.sheet.is_damage(number));
        let unable = shoots.iter().flat_map(|_| self.sheet.messages(&self.rules.actions.unless));
        later.extend(unable.map(PlayEvent::FromRuleset));
        later.extend(shoots.and_then(|weapon| self.shoot(&weapon)));
        let is_kept = |(key, _): &(SmolStr, i64)| {
            self.rules.resource_at(key).is_some_and(|at| self.sheet.has_resource(at))
        };
        let count = rolled.counts.clone().filter(|count| asked.is_counted && is_kept(count));
        let again = Some(SheetRoll { riders, is_repeat: true, ..asked.clone() });
        let first = PlayEvent::Rolled(RollEvent { rolled, again, action: None }.into());
        let rules = self.rules;
        let (character, events) = self.finish_all([first].into_iter().chain(later).collect())?;
        // A count that is full, or that the character does not keep just now, is left as it is.
        let counted =
            count.and_then(|(key, by)| character.apply(rules, &PlayAction::Count(key, by)).ok());
        Ok(match counted {
            Some((after, more)) => (after, PlayEvents([events.settled().0, more.0].concat())),
            None => (character, events),
        })
    }

    pub(super) fn use_up(&mut self, rolled: &Rolled) -> Vec<PlayEvent> {
        self.character.change_details(|details| {
            details.end_effects(self.rules, |effect| rolled.used_up.contains(&effect.id))
        })
    }

    /// With nothing to shoot, the attack is still rolled, since many tables do not count arrows.
    fn shoot(&mut self, weapon: &Weapon<'a>) -> Option<PlayEvent> {
        let (name, carried) = self.sheet.ammunition(weapon)?;
        let Some(left) = carried?.quantity.checked_sub(1) else {
            return Some(PlayEvent::NoAmmunition(name.clone()));
        };
        let entry = Entry { quantity: left, ..carried?.clone() };
        self.store(&entry);
        Some(PlayEvent::ResourceIsNow(ResourceAmount {
            name: entry.name,
            now: left.into(),
            most: None,
        }))
    }

    /// Pays for each rider and begins what it begins. Gives their damage, and the riders as paid.
    pub(super) fn take_riders(
        &mut self,
        riders: &[UseRequest],
        weapon: Option<&Weapon<'a>>,
        target: Option<&CharacterId>,
        events: &mut Vec<PlayEvent>,
    ) -> Result<(Vec<ExtraDamage>, Vec<UseRequest>), PlayError> {
        let (mut extra, mut paid, mut forgone) = (Vec::new(), Vec::<UseRequest>::new(), Vec::new());
        for request in riders {
            if paid.iter().any(|earlier| earlier.key == request.key) {
                continue;
            }
            let (usable, way) = self.pay_for(request, weapon, events)?;
            let (casting, action) = (request.casting(&usable, &way, weapon), usable.action());
            // Damage that a save decides is told apart from the hit's.
            let rolls = self.sheet.planned_rolls(&casting, true).into_iter();
            let (own, apart): (Vec<_>, Vec<_>) = rolls.partition(|roll| {
                roll.outcome == "result" && matches!(roll.purpose, Purpose::Damage(_))
            });
            let source = usable.name().into();
            extra.extend(own.into_iter().map(|roll| ExtraDamage {
                source: Clone::clone(&source),
                dice: roll.dice,
                damage_type: roll.purpose.key().into(),
            }));
            forgone.extend(
                action.forgoes_dice.map(|count| (count as usize, usable.name().to_owned())),
            );
            if !request.is_paid {
                let effect = self.start(&casting, request, events)?;
                let amounts = self.roll_amounts(&casting, request, &apart, false, &[], events)?;
                let mut delivery = self.delivery(&casting, effect, amounts);
                events.extend(
                    delivery
                        .save
                        .clone()
                        .map(|save| PlayEvent::TargetsSave { save, half: action.half }),
                );
                let does_more =
                    action.save.is_some() || action.outcomes().any(|(_, one)| one.lasts());
                if action.is_helpful() {
                    events.push(PlayEvent::Reaches(self.character.id.clone(), delivery.into()));
                } else if let Some(target) = target.filter(|_| does_more) {
                    delivery.effect.pass_from(self.character.id.as_str());
                    events.push(PlayEvent::Reaches(target.clone(), delivery.into()));
                }
            }
            paid.push(request.as_paid(&way));
        }
        for (count, name) in forgone {
            let has_enough =
                |one: &ExtraDamage| one.dice.as_plain_dice().is_some_and(|(own, _)| own >= count);
            let at = (0..extra.len())
                .filter(|at| has_enough(&extra[*at]))
                .min_by_key(|at| !extra[*at].damage_type.is_empty());
            let at = at.ok_or(PlayError::NoDiceToForgo(name))?;
            let left = extra[at]
                .dice
                .as_plain_dice()
                .and_then(|(own, _)| extra[at].dice.first_dice(own - count));
            match left {
                Some(dice) => extra[at].dice = dice,
                None => drop(extra.remove(at)),
            }
        }
        Ok((extra, paid))
    }
}
