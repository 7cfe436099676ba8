//! Gear on a sheet: what it weighs, and what can be attacked with.

use std::cell::LazyCell;
use std::collections::HashMap;

use indexmap::IndexSet;
use smol_str::{SmolStr, format_smolstr};

use super::view::View;
use super::{Breakdown, Sheet, ValueRef, Weapon};
use crate::dice::Expression;
use crate::rules::compendium::kind;
use crate::rules::{Adjustment, Entry, Gear, NameKind, NotFound};
use crate::text;

impl<'a> Sheet<'a> {
    /// Whether switching the entry on or off changes anything.
    pub fn can_switch(&self, entry: &Entry) -> bool {
        !entry.bonuses.is_empty()
            || entry.is_weapon(self.rules)
            || entry.gear(self.rules).is_some_and(Gear::is_worn)
            || entry.known(self.rules).is_some_and(|known| !known.grants.effects.is_empty())
            || entry.kind != kind::SPELL
                && entry.content(self.rules).is_some_and(|one| one.grants.is_some())
    }

    /// Each entry's name with its number among those of that name, as in `Dagger (2)`.
    pub fn numbered_names(&self) -> Vec<SmolStr> {
        let mut counts = HashMap::new();
        let numbered = |entry: &'a Entry| {
            let count = counts.entry(&entry.name).and_modify(|count| *count += 1).or_insert(1);
            format_smolstr!("{} ({count})", entry.name)
        };
        self.details.entries.iter().map(numbered).collect()
    }

    /// Of the whole quantity.
    pub fn weight_of(&self, entry: &Entry) -> f64 {
        let each = entry
            .weight
            .or_else(|| Some(entry.gear(self.rules)?.weight))
            .or(self.rules.usual_weight);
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

    pub(super) fn weights(&self) -> Vec<(String, f64)> {
        let weighed =
            self.details.entries.iter().map(|one| (one.name.clone(), self.weight_of(one)));
        weighed.filter(|(_, weight)| *weight > 0.0).collect()
    }

    /// Those in hand, those in the pack, then those that everybody has. Of several that are alike
    /// in every way, there is one.
    pub fn weapons(&self) -> Vec<Weapon<'a>> {
        let (rules, entries) = (self.rules, &self.details.entries);
        if rules.attack.is_none() || self.form().is_some() {
            return Vec::new();
        }
        let mut carried: Vec<_> =
            entries.iter().enumerate().filter(|(_, one)| one.is_gear()).collect();
        carried.sort_by_key(|(_, entry)| !entry.active);
        let carried = carried.into_iter().filter_map(|(at, entry)| {
            let gear = entry.gear(rules);
            let dice =
                Expression::parse(&entry.dice).ok().or_else(|| Some(gear?.damage.clone()?.0))?;
            let (id, name) = (entry.id.clone(), entry.name.as_str());
            Some(Weapon { id, name: name.into(), plain_name: name, gear, entry: Some(at), dice })
        });
        let innate = rules.innate_gear.iter().map(|at| &rules.gear[*at]).filter_map(|gear| {
            let (id, name, dice) = (gear.id.clone(), gear.name.clone(), gear.damage.clone()?.0);
            Some(Weapon { id, name, plain_name: &gear.name, gear: Some(gear), entry: None, dice })
        });
        let mut weapons: Vec<Weapon> = Vec::new();
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for weapon in carried.chain(innate) {
            let namesakes = by_name.entry(weapon.plain_name).or_default();
            if namesakes.iter().all(|at| self.differ(&weapons[*at], &weapon)) {
                namesakes.push(weapons.len());
                weapons.push(weapon);
            }
        }
        let numbered = LazyCell::new(|| self.numbered_names());
        for at in by_name.into_values().filter(|namesakes| namesakes.len() > 1).flatten() {
            if let Some(entry) = weapons[at].entry {
                weapons[at].name = numbered[entry].clone();
            }
        }
        weapons.into_iter().map(|weapon| self.with_least_die(weapon)).collect()
    }

    /// Whether two weapons of one name both need listing. A carried one replaces an innate one.
    fn differ(&self, first: &Weapon, second: &Weapon) -> bool {
        let Some((one, other)) = first.entry.zip(second.entry) else { return false };
        let is_adjusted = |weapon: &Weapon| {
            self.details.adjustments.iter().any(|one| one.weapon_id.as_ref() == Some(&weapon.id))
        };
        first.dice != second.dice
            || first.gear.map(|gear| &gear.id) != second.gear.map(|gear| &gear.id)
            || self.details.entries[one].content_id != self.details.entries[other].content_id
                && [one, other]
                    .iter()
                    .any(|at| self.details.entries[*at].content(self.rules).is_some())
            || self.details.entries[one].bonuses != self.details.entries[other].bonuses
            || is_adjusted(first)
            || is_adjusted(second)
    }

    /// Whether an adjustment is one of this weapon's.
    pub fn is_for(&self, adjustment: &Adjustment, weapon: &Weapon) -> bool {
        let is_held = |id: &&SmolStr| self.details.entries.iter().any(|entry| entry.id == **id);
        match adjustment.weapon_id.as_ref().filter(is_held) {
            Some(id) => *id == weapon.id,
            None => adjustment.weapon.as_deref() == Some(weapon.plain_name),
        }
    }

    /// The weapon with that id or name. A name that several share means the first.
    pub fn weapon(&self, typed: &str) -> Result<Weapon<'a>, NotFound> {
        let mut weapons = self.weapons();
        let at = NameKind::Weapon
            .position(&weapons, typed, |one| [&one.name, &one.id, one.plain_name])?;
        Ok(weapons.swap_remove(at))
    }

    fn with_least_die(&self, weapon: Weapon<'a>) -> Weapon<'a> {
        let weapon = Weapon { dice: self.weapon_dice(&weapon), ..weapon };
        let view = View { weapon: Some(&weapon), ..self.view() };
        let least = self
            .rules
            .attack
            .as_ref()
            .and_then(|attack| attack.least_die.as_ref()?.number(&view).ok());
        let better = least.filter(|sides| *sides > weapon.dice.highest());
        match better.and_then(Expression::die) {
            Some(dice) => Weapon { dice, ..weapon },
            None => weapon,
        }
    }

    /// `None` if the number is that of a weapon that the character does not have.
    pub(super) fn weapon_of(&self, number: &ValueRef) -> Option<Option<Weapon<'a>>> {
        match &number.weapon {
            Some(id) => self.weapon(id).ok().map(Some),
            None => Some(None),
        }
    }

    /// A weapon of the player's own making is one that they can use.
    pub(super) fn is_proficient(&self, weapon: &Weapon) -> bool {
        let Some(gear) = weapon.gear.filter(|gear| !gear.innate) else { return true };
        self.is_trained_with(gear)
            || text::find(&self.proficiencies(), weapon.plain_name, |own| [own]).is_some()
    }

    /// Whether they are proficient with a piece of gear, by its name or its kind.
    pub fn is_trained_with(&self, gear: &Gear) -> bool {
        let own = self.proficiencies();
        [gear.name.as_str(), &gear.kind]
            .iter()
            .any(|name| text::find(&own, name, |own| [own]).is_some())
    }

    /// The entry that a weapon shoots, if it needs ammunition: its name, and any that is carried.
    pub fn ammunition(&self, weapon: &Weapon<'a>) -> Option<(&'a SmolStr, Option<&'a Entry>)> {
        let name = weapon.gear?.ammunition.as_ref()?;
        let is_it = |entry: &&Entry| entry.gear(self.rules).is_some_and(|gear| gear.name == *name);
        let carried = self.details.entries.iter().filter(is_it);
        // What is equipped goes first, and magic ammunition only if it is.
        let rank = |entry: &&Entry| {
            (entry.quantity == 0, !entry.active, entry.content(self.rules).is_some())
        };
        Some((name, carried.min_by_key(rank)))
    }

    /// Whether the entry at that place is something that a weapon shoots.
    pub(super) fn is_ammunition(&self, at: usize) -> bool {
        let entry = &self.details.entries[at];
        entry.like.is_some() && self.rules.gear.iter().any(|gear| gear.ammunition == entry.like)
    }

    /// The ids of the kinds of weapon whose mastery the character can use.
    pub fn masteries(&self) -> Vec<&'a SmolStr> {
        let carried = self.details.entries.iter().filter_map(|entry| entry.gear(self.rules));
        let carried =
            carried.filter(|gear| gear.mastery.is_some() && self.details.masteries.is_empty());
        let all: IndexSet<_> =
            self.details.masteries.iter().chain(carried.map(|gear| &gear.id)).collect();
        all.into_iter().take(self.most_mastered()).collect()
    }

    pub fn attacks_per_action(&self) -> i64 {
        self.rules.actions.attacks.as_ref().and_then(|value| self.value(value.at).ok()).unwrap_or(1)
    }

    pub fn most_mastered(&self) -> usize {
        let most =
            self.rules.actions.masteries.as_ref().and_then(|value| self.value(value.at).ok());
        most.and_then(|most| most.try_into().ok()).unwrap_or(0)
    }

    /// `None` where the ruleset has no attunement.
    pub fn most_attuned(&self) -> Option<i64> {
        self.value(self.rules.actions.attunements.as_ref()?.at).ok()
    }

    /// The bonus to hit, where the ruleset has one.
    pub fn to_hit(&self, weapon: &Weapon<'a>) -> Option<(ValueRef, Breakdown)> {
        Some(self.of_weapon(self.rules.attack.as_ref()?.to_hit.as_ref()?.at, weapon))
    }

    /// The bonus to damage. What it shows includes the dice.
    pub fn damage(&self, weapon: &Weapon<'a>) -> Option<(ValueRef, Breakdown)> {
        let (number, mut breakdown) = self.of_weapon(self.rules.attack.as_ref()?.damage.at, weapon);
        let dice = weapon.dice.plus(breakdown.total.unwrap_or(0));
        breakdown.shown = dice
            .constant()
            .map_or(dice.to_string().replace('-', "−"), |fixed| fixed.max(0).to_string());
        Some((number, breakdown))
    }

    fn of_weapon(&self, at: usize, weapon: &Weapon<'a>) -> (ValueRef, Breakdown) {
        let number =
            ValueRef { key: self.rules.values[at].key.clone(), weapon: Some(weapon.id.clone()) };
        (number, self.breakdown(at, Some(weapon)))
    }
}
