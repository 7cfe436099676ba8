//! Training, named bonuses, overrides and placed points.

use super::{Play, Told, find};
use crate::roster::check_name;
use crate::rules::{Adjustment, Keyed, Score, ValueRef};
use crate::text::{self, quoted};

/// Stands among the attributes for points that go to none of them.
pub const ELSEWHERE: &str = "elsewhere";

const MOST_ADJUSTMENTS: usize = 500;

impl Play<'_> {
    fn value(&self, typed: &str) -> Result<usize, String> {
        find("number", &self.rules.values, typed, |value| [&value.key, &value.name])
    }

    /// `Armour Class is now 17`.
    fn now(&self, adjustment: &Adjustment) -> Option<String> {
        let number = ValueRef { key: adjustment.to.clone(), weapon: adjustment.weapon.clone() };
        let breakdown = self.character.sheet(self.rules).explain(&number)?;
        Some(format!("{} is now {}", breakdown.name, breakdown.shown))
    }

    pub(super) fn train(&mut self, typed: &str, rank: usize) -> Told {
        let at = self.value(typed)?;
        let (value, ranks) = (&self.rules.values[at], &self.rules.ranks);
        if !value.trained || rank > ranks.len() {
            return Err(format!("{} cannot be trained so.", value.name));
        }
        let granted = self.character.sheet(self.rules).granted_rank(at);
        self.character.change_details(|details| match rank == granted {
            true => details.training.remove(&value.key),
            false => details.training.set(&value.key, Score(rank as i32)),
        });
        let rank = rank.checked_sub(1).map_or("no training", |rank| &ranks[rank].name);
        Ok(format!(
            "{} has {rank}, and is now {}",
            value.name,
            self.character.sheet(self.rules).shown(at)
        ))
    }

    /// A number has one override, and one bonus of each name.
    pub(super) fn adjust(&mut self, asked: &Adjustment) -> Told {
        let value = &self.rules.values[self.value(&asked.to)?];
        let name = check_name(&asked.name).map_err(|error| error.to_string())?.to_owned();
        if value.of_weapon != asked.weapon.is_some() {
            let needs = if value.of_weapon {
                "belongs to a weapon; say which"
            } else {
                "belongs to no weapon"
            };
            return Err(format!("{} {needs}.", value.name));
        }
        if self.character.details().adjustments.len() >= MOST_ADJUSTMENTS {
            return Err(format!(
                "A sheet can have at most {MOST_ADJUSTMENTS} bonuses and overrides."
            ));
        }
        let new = Adjustment { to: value.key.clone(), name, ..asked.clone() };
        self.character.change_details(|details| {
            details.adjustments.retain(|old| {
                let is_alike =
                    (&old.to, &old.weapon, old.overrides) == (&new.to, &new.weapon, new.overrides);
                !(is_alike && (new.overrides || old.name == new.name))
            });
            details.adjustments.push(new.clone());
        });
        let now = self.now(&new).ok_or("There is no such weapon on the sheet.")?;
        Ok(format!("Added {}. {now}", quoted(&new.name)))
    }

    pub(super) fn unadjust(&mut self, gone: &Adjustment) -> Told {
        let at = self.character.details().adjustments.iter().position(|own| own == gone);
        let at = at.ok_or_else(|| format!("{} is not on the sheet.", quoted(&gone.name)))?;
        self.character.change_details(|details| details.adjustments.remove(at));
        Ok(text::joined(
            [format!("Removed {}", quoted(&gone.name))].into_iter().chain(self.now(gone)),
            ". ",
        ))
    }

    /// Sets the points of each offer that `placed` names, and leaves the others.
    pub(super) fn place(&mut self, placed: &Keyed<Keyed<Score>>) -> Told {
        let (rules, before) = (self.rules, self.character.clone());
        let old = before.sheet(rules);
        for (offer, points) in placed.iter() {
            let at = find("offer of points", old.placings(), offer, |placing| {
                [&placing.offer.key, &placing.offer.name]
            })?;
            let (placing, mut kept) = (&old.placings()[at], Keyed::default());
            let (offer, mut left) = (placing.offer, i64::from(placing.points));
            let elsewhere = points
                .get(ELSEWHERE)
                .map_or(placing.elsewhere, |points| points.0)
                .clamp(0, placing.points);
            left -= i64::from(elsewhere);
            self.character.change_details(|details| match elsewhere {
                0 => details.placed_elsewhere.remove(&offer.key),
                _ => details.placed_elsewhere.set(&offer.key, Score(elsewhere)),
            });
            for (typed, points) in
                points.iter().filter(|(key, points)| points.0 != 0 && *key != ELSEWHERE)
            {
                let among = placing.placed.iter().map(|(at, _)| &rules.attributes[*at]);
                let attribute = rules
                    .attribute(typed)
                    .filter(|one| among.clone().any(|own| own.key == one.key));
                let attribute = attribute.ok_or_else(|| {
                    format!(
                        "{} can go to {}.",
                        offer.name,
                        text::one_of(among.map(|attribute| &attribute.name))
                    )
                })?;
                let each = offer.each.unwrap_or(placing.points);
                left -= i64::from(points.0);
                if !(1..=each).contains(&points.0) || left < 0 {
                    let all = text::count(placing.points as usize, "point");
                    return Err(format!(
                        "{} has {all}, and at most {each} for one attribute.",
                        offer.name
                    ));
                }
                kept.set(&attribute.key, *points);
            }
            self.character.change_details(|details| match kept == Keyed::default() {
                true => details.placed.remove(&offer.key),
                false => details.placed.set(&offer.key, kept),
            });
        }
        let new = self.character.sheet(rules);
        for (placing, was) in new.placings().iter().zip(old.placings()) {
            for ((at, points), (_, had)) in placing.placed.iter().zip(&was.placed) {
                if let Some(cap) =
                    placing.offer.cap.filter(|cap| points > had && new.own_score(*at) > *cap)
                {
                    return Err(format!(
                        "{} cannot raise {} past {cap}.",
                        placing.offer.name, rules.attributes[*at].name
                    ));
                }
            }
        }
        let left: i32 = new.placings().iter().map(|placing| placing.left()).sum();
        Ok(format!("Placed the points, with {left} left"))
    }
}
