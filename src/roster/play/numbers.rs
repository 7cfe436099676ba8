//! Training, named bonuses, overrides and placed points.

use super::outcome::require;
use super::{Outcome, Play, PlayError, PlayEvent};
use crate::dice::Expression;
use crate::roster::check_name;
use crate::rules::{Adjustment, Keyed, NameKind, Score, Sheet, ValueRef, Weapon};

/// Stands among the attributes for points that go to none of them.
pub const ELSEWHERE: &str = "elsewhere";

const MOST_ADJUSTMENTS: usize = 500;

/// `first`, and then what the adjusted number has become.
fn with_number(first: PlayEvent, adjustment: &Adjustment, sheet: &Sheet) -> Vec<PlayEvent> {
    let weapon = adjustment.weapon_id.clone().or(adjustment.weapon.clone());
    let number = sheet.explain(&ValueRef { key: adjustment.to.clone(), weapon });
    // Dice change a roll, and not the number.
    let now = number
        .filter(|_| adjustment.dice.is_empty())
        .map(|number| PlayEvent::ValueIsNow { name: number.name, shown: number.shown });
    [first].into_iter().chain(now).collect()
}

impl Play<'_> {
    pub(super) fn train(mut self, typed: &str, rank: usize) -> Outcome {
        let (values, ranks) = (&self.rules.values, &self.rules.ranks);
        let at = NameKind::Number.position(values, typed, |value| [&value.key, &value.name])?;
        let (key, value) = (&values[at].key, values[at].name.clone());
        if !values[at].trained || rank > ranks.len() {
            return Err(PlayError::CannotBeTrained { value });
        }
        self.character.change_details(|details| match rank == self.sheet.granted_rank(at) {
            true => details.training.remove(key),
            false => details.training.set(key, Score(rank as i32)),
        });
        let rank = rank.checked_sub(1).map(|rank| ranks[rank].name.clone());
        self.finish_with(|_, after| {
            Ok(vec![PlayEvent::Trained { value, rank, shown: after.shown(at) }])
        })
    }

    /// A number has one override, and one bonus of each name.
    pub(super) fn adjust(mut self, asked: &Adjustment) -> Outcome {
        let ValueRef { key, weapon } = self.sheet.value_ref(&asked.to, asked.weapon.as_deref())?;
        let weapon = weapon.map(|id| self.sheet.weapon(&id)).transpose()?;
        // Weapons that are alike are listed as one, and so share their adjustments by name.
        let stands_alone = |weapon: &&Weapon| {
            let entries = self.sheet.details.entries.iter();
            let namesakes =
                entries.filter(|one| one.is_gear() && one.name == weapon.plain_name).count();
            weapon.entry.is_some() && (namesakes == 1 || weapon.name != weapon.plain_name)
        };
        let new = Adjustment {
            to: key,
            weapon: weapon.as_ref().map(|weapon| weapon.plain_name.into()),
            weapon_id: weapon.as_ref().filter(stands_alone).map(|one| one.id.clone()),
            name: check_name(&asked.name)?.to_owned(),
            ..asked.clone()
        };
        if !new.dice.is_empty() {
            Expression::parse(&new.dice).map_err(PlayError::BadDice)?;
            let number =
                ValueRef { key: new.to.clone(), weapon: weapon.as_ref().map(|one| one.id.clone()) };
            let name = self.sheet.explain(&number).map(|number| number.name).unwrap_or_default();
            require(
                !new.overrides && self.sheet.modes(&number).is_some(),
                PlayError::TakesNoDice(name),
            )?;
        }
        let has_room = self.sheet.details.adjustments.len() < MOST_ADJUSTMENTS;
        require(has_room, PlayError::TooManyAdjustments { most: MOST_ADJUSTMENTS })?;
        let is_replaced = |old: &Adjustment| {
            (&old.to, old.overrides) == (&new.to, new.overrides)
                && weapon.as_ref().map_or(old.weapon.is_none(), |one| self.sheet.is_for(old, one))
                && (new.overrides || old.name == new.name)
        };
        self.character.change_details(|details| {
            details.adjustments.retain(|old| !is_replaced(old));
            details.adjustments.push(new.clone());
        });
        self.finish_with(|_, after| {
            Ok(with_number(PlayEvent::Added(new.name.clone()), &new, after))
        })
    }

    pub(super) fn unadjust(mut self, gone: &Adjustment) -> Outcome {
        let at = self.sheet.details.adjustments.iter().position(|own| own == gone);
        let at = at.ok_or_else(|| PlayError::NotOnSheet { name: gone.name.clone() })?;
        self.character.change_details(|details| details.adjustments.remove(at));
        self.finish_with(|_, after| {
            Ok(with_number(PlayEvent::Removed(gone.name.clone()), gone, after))
        })
    }

    /// Sets the points of each offer that `placed` names, and leaves the others.
    pub(super) fn place(mut self, placed: &Keyed<Keyed<Score>>) -> Outcome {
        placed.iter().try_for_each(|(offer, points)| self.place_offer(offer, points))?;
        self.finish_with(|before, after| {
            for (placing, was) in after.placings().iter().zip(before.placings()) {
                for ((at, points), (_, had)) in placing.placed.iter().zip(&was.placed) {
                    let is_passed = |cap: &i64| points > had && after.own_score(*at) > *cap;
                    if let Some(cap) = placing.offer.cap.filter(is_passed) {
                        let attribute = after.rules.attributes[*at].name.clone();
                        let offer = placing.offer.name.clone();
                        return Err(PlayError::PastCap { offer, attribute, cap });
                    }
                }
            }
            Ok(vec![PlayEvent::PointsPlaced { left: after.points_left() }])
        })
    }

    fn place_offer(&mut self, typed: &str, wanted: &Keyed<Score>) -> Result<(), PlayError> {
        let placings = self.sheet.placings();
        let placing =
            NameKind::Offer.find(placings, typed, |one| [&one.offer.key, &one.offer.name])?;
        let (offer, mut kept) = (placing.offer, Keyed::default());
        let elsewhere = wanted.get(ELSEWHERE).map_or(placing.elsewhere, |points| points.0);
        let elsewhere = elsewhere.clamp(0, placing.points);
        let mut left = i64::from(placing.points - elsewhere);
        let among = || placing.placed.iter().map(|(at, _)| &self.rules.attributes[*at]);
        for (typed, points) in
            wanted.iter().filter(|(key, points)| points.0 != 0 && *key != ELSEWHERE)
        {
            let attribute =
                self.rules.attribute(typed).filter(|one| among().any(|own| own.key == one.key));
            let attribute = attribute.ok_or_else(|| PlayError::PointsNotFor {
                offer: offer.name.clone(),
                attributes: among().map(|attribute| attribute.name.clone()).collect(),
            })?;
            let each = offer.each.unwrap_or(placing.points);
            left -= i64::from(points.0);
            let too_many = PlayError::TooManyPoints {
                offer: offer.name.clone(),
                points: placing.points,
                each,
            };
            require((1..=each).contains(&points.0) && left >= 0, too_many)?;
            kept.set(&attribute.key, *points);
        }
        self.character.change_details(|details| {
            match elsewhere {
                0 => details.placed_elsewhere.remove(&offer.key),
                _ => details.placed_elsewhere.set(&offer.key, Score(elsewhere)),
            }
            match kept == Keyed::default() {
                true => details.placed.remove(&offer.key),
                false => details.placed.set(&offer.key, kept),
            }
        });
        Ok(())
    }
}

impl Sheet<'_> {
    /// The number that a key or a name stands for, with a weapon's id or name if it needs one.
    pub fn value_ref(&self, typed: &str, weapon: Option<&str>) -> Result<ValueRef, PlayError> {
        let value =
            NameKind::Number.find(&self.rules.values, typed, |one| [&one.key, &one.name])?;
        match (value.of_weapon, weapon.map(|typed| self.weapon(typed)).transpose()?) {
            (true, None) => Err(PlayError::NeedsWeapon { value: value.name.clone() }),
            (false, Some(_)) => Err(PlayError::TakesNoWeapon { value: value.name.clone() }),
            (_, weapon) => {
                Ok(ValueRef { key: value.key.clone(), weapon: weapon.map(|one| one.id) })
            }
        }
    }
}
