//! Gear on a sheet: what it weighs, and what can be attacked with.

use smol_str::SmolStr;

use super::view::View;
use super::{Breakdown, Sheet, ValueRef};
use crate::dice::Expression;
use crate::rules::{Entry, Gear};
use crate::text;

#[derive(Clone, Debug)]
pub struct Weapon<'a> {
    pub name: SmolStr,
    pub gear: Option<&'a Gear>,
    /// The place of its entry, unless it is innate.
    pub entry: Option<usize>,
    pub dice: Expression,
}

impl<'a> Sheet<'a> {
    /// The ruleset's gear that an entry is, or counts as.
    pub fn gear_of(&self, entry: &Entry) -> Option<&'a Gear> {
        entry
            .is_gear()
            .then(|| self.rules.gear_called(entry.like.as_deref().unwrap_or(&entry.name)))?
    }

    pub fn is_weapon(&self, entry: &Entry) -> bool {
        entry.is_gear()
            && (!entry.dice.is_empty()
                || self.gear_of(entry).is_some_and(|gear| gear.damage.is_some()))
    }

    /// Whether switching the entry on or off changes anything.
    pub fn can_switch(&self, entry: &Entry) -> bool {
        let known = self
            .rules
            .entry_kind(&entry.kind)
            .and_then(|kind| text::find(&kind.known, &entry.name, |known| [&known.name]));
        !entry.bonuses.is_empty()
            || self.is_weapon(entry)
            || self.gear_of(entry).is_some_and(Gear::is_worn)
            || known.is_some_and(|known| !known.grants.effects.is_empty())
    }

    /// Of the whole quantity.
    pub fn weight_of(&self, entry: &Entry) -> f64 {
        let each =
            entry.weight.or_else(|| Some(self.gear_of(entry)?.weight)).or(self.rules.usual_weight);
        let whole =
            each.filter(|_| entry.is_gear()).unwrap_or(0.0).max(0.0) * f64::from(entry.quantity);
        (whole * 100.0).round() / 100.0
    }

    /// Rounded up to a whole unit.
    pub(super) fn gear_weight(&self) -> i64 {
        let sum: f64 = self.details.entries.iter().map(|entry| self.weight_of(entry)).sum();
        // A sum of hundredths can come out a hair above the whole number that it is.
        (sum - 1e-6).ceil() as i64
    }

    pub(super) fn weights_listed(&self) -> String {
        let weighed = self.details.entries.iter().map(|entry| (&entry.name, self.weight_of(entry)));
        let listed = weighed
            .filter(|(_, weight)| *weight > 0.0)
            .map(|(name, weight)| format!("{name} {weight}"));
        text::clip(&text::joined(listed, ", "), 400).into_owned()
    }

    /// Those in hand, those in the pack, then those that everybody has. No name comes twice.
    pub fn weapons(&self) -> Vec<Weapon<'a>> {
        if self.rules.attack.is_none() {
            return Vec::new();
        }
        let mut carried: Vec<_> =
            self.details.entries.iter().enumerate().filter(|(_, entry)| entry.is_gear()).collect();
        carried.sort_by_key(|(_, entry)| !entry.active);
        let carried = carried.into_iter().filter_map(|(at, entry)| {
            let gear = self.gear_of(entry);
            let dice =
                Expression::parse(&entry.dice).ok().or_else(|| Some(gear?.damage.clone()?.0))?;
            Some(Weapon { name: entry.name.as_str().into(), gear, entry: Some(at), dice })
        });
        let innate = self.rules.gear.iter().filter(|gear| gear.innate).filter_map(|gear| {
            Some(Weapon {
                name: gear.name.clone(),
                gear: Some(gear),
                entry: None,
                dice: gear.damage.clone()?.0,
            })
        });
        let mut seen = std::collections::HashSet::new();
        let distinct = carried.chain(innate).filter(|weapon| seen.insert(weapon.name.clone()));
        distinct.map(|weapon| self.with_least_die(weapon)).collect()
    }

    fn with_least_die(&self, weapon: Weapon<'a>) -> Weapon<'a> {
        let view = View { weapon: Some(&weapon), ..self.view() };
        let least = self
            .rules
            .attack
            .as_ref()
            .and_then(|attack| attack.least_die.as_ref()?.number(&view).ok());
        let better = least.filter(|sides| *sides > super::rolls::highest(&weapon.dice));
        match better.and_then(Expression::die) {
            Some(dice) => Weapon { dice, ..weapon },
            None => weapon,
        }
    }

    /// `None` if the number is that of a weapon that the character does not have.
    pub(super) fn weapon_of(&self, number: &ValueRef) -> Option<Option<Weapon<'a>>> {
        match &number.weapon {
            Some(name) => self.weapons().into_iter().find(|weapon| weapon.name == *name).map(Some),
            None => Some(None),
        }
    }

    /// A weapon of the player's own making is one that they can use.
    pub(super) fn is_proficient(&self, weapon: &Weapon) -> bool {
        let Some(gear) = weapon.gear.filter(|gear| !gear.innate) else { return true };
        let own = self.proficiencies();
        [gear.name.as_str(), &gear.kind, &weapon.name]
            .iter()
            .any(|name| text::find(&own, name, |own| [own]).is_some())
    }

    /// The bonus to hit, where the ruleset has one.
    pub fn to_hit(&self, weapon: &Weapon<'a>) -> Option<(ValueRef, Breakdown)> {
        Some(self.of_weapon(self.rules.attack.as_ref()?.to_hit.as_ref()?.at, weapon))
    }

    /// The bonus to damage. What it shows includes the dice.
    pub fn damage(&self, weapon: &Weapon<'a>) -> Option<(ValueRef, Breakdown)> {
        let (number, mut breakdown) = self.of_weapon(self.rules.attack.as_ref()?.damage.at, weapon);
        breakdown.shown =
            weapon.dice.plus(breakdown.total.unwrap_or(0)).to_string().replace('-', "−");
        Some((number, breakdown))
    }

    fn of_weapon(&self, at: usize, weapon: &Weapon<'a>) -> (ValueRef, Breakdown) {
        let number =
            ValueRef { key: self.rules.values[at].key.clone(), weapon: Some(weapon.name.clone()) };
        (number, self.breakdown(at, Some(weapon)))
    }
}
