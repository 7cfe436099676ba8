//! Working out one value: its base, what is added, its limits, and the player's adjustments.
//!
//! One pass gives both the number and, when they are wanted, its terms, so the two cannot disagree.

use super::total::RunningTotal;
use super::view::View;
use super::{Breakdown, Note, Sheet, Term, TermName, ValueRef, Weapon};
use crate::rules::formula::{EvalError, Formula};
use crate::rules::ruleset::{Classes, Effect};
use crate::rules::{Adjustment, Operation, Ruleset};

#[derive(Clone, Copy, Debug)]
pub enum Memo {
    Unknown,
    UnderWay,
    Known(Result<i64, EvalError>),
}

/// An effect that is in force, what to call it, and the sheet as it sees it.
pub(super) type InForce<'s, 'a> = (&'s Effect, &'s str, View<'s, 'a>);

impl<'a> Sheet<'a> {
    /// The value at that place in the ruleset.
    pub fn value(&self, at: usize) -> Result<i64, EvalError> {
        match self.memos[at].get() {
            Memo::Known(number) => number,
            Memo::UnderWay => Err(EvalError::Circular),
            Memo::Unknown if self.depth.get() > Ruleset::LONGEST_CHAIN => Err(EvalError::Circular),
            Memo::Unknown => {
                self.memos[at].set(Memo::UnderWay);
                self.depth.update(|depth| depth + 1);
                let mut sum = RunningTotal::without_terms();
                let number = self.work_out(at, None, &mut sum).map(|()| sum.total);
                self.depth.update(|depth| depth - 1);
                self.memos[at].set(Memo::Known(number));
                number
            }
        }
    }

    /// The value with that key, if there is one and it can be worked out.
    pub fn get(&self, key: &str) -> Option<i64> {
        self.value(self.rules.value_at(key)?).ok()
    }

    /// The value as the sheet prints it.
    pub fn shown(&self, at: usize) -> String {
        self.value(at).map_or("?".into(), |number| self.rules.values[at].show(number))
    }

    /// Whether the value means anything for this character, as a spell's does only for a caster.
    pub fn applies(&self, at: usize) -> bool {
        let value = &self.rules.values[at];
        !value.of_weapon && self.holds(value.when.as_ref())
    }

    /// Whether a condition holds. No condition always does.
    pub fn holds(&self, condition: Option<&Formula>) -> bool {
        condition.is_none_or(|condition| condition.holds(&self.view()) == Ok(true))
    }

    /// What a formula comes to, or 0 if it cannot be worked out.
    pub fn amount(&self, formula: &Formula) -> i64 {
        formula.number(&self.view()).unwrap_or(0)
    }

    pub fn explain(&self, number: &ValueRef) -> Option<Breakdown> {
        let at = self.rules.value_at(&number.key)?;
        let weapon = self.weapon_of(number)?;
        Some(self.breakdown(at, weapon.as_ref()))
    }

    pub fn breakdown(&self, at: usize, weapon: Option<&Weapon<'a>>) -> Breakdown {
        let mut sum = RunningTotal::with_terms();
        // Asking for the number first finds any circle that the terms would go round.
        let plain = if weapon.is_none() { self.value(at).map(drop) } else { Ok(()) };
        let done = plain.and_then(|()| self.work_out(at, weapon, &mut sum));
        sum.finish(&self.rules.values[at], weapon.map(|weapon| weapon.name.as_str()), done)
    }

    fn adjustments<'s>(
        &'s self,
        key: &'s str,
        weapon: Option<&'s Weapon>,
    ) -> impl Iterator<Item = &'a Adjustment> + 's {
        self.details.adjustments.iter().filter(move |one| {
            one.to == key && weapon.map_or(one.weapon.is_none(), |weapon| self.is_for(one, weapon))
        })
    }

    pub(super) fn in_force<'s>(
        &'s self,
        at: usize,
        view: View<'s, 'a>,
        wanted: fn(&Effect) -> bool,
    ) -> Result<Vec<InForce<'s, 'a>>, EvalError> {
        let mut found = Vec::new();
        let mut consider = |effect: &'s Effect, name: &'s str, level, entry: Option<usize>| {
            if !effect.to.at.contains(&at) || !wanted(effect) {
                return Ok(());
            }
            // One weapon's bonus to hit is no help with another.
            let is_anothers = view.weapon.zip(entry).is_some_and(|(weapon, entry)| {
                weapon.entry != Some(entry) && self.details.entries[entry].is_weapon(self.rules)
            });
            let view = view.of_class(level);
            if !is_anothers && effect.when.as_ref().map_or(Ok(true), |when| when.holds(&view))? {
                found.push((effect, effect.name.as_deref().unwrap_or(name), view));
            }
            Ok(())
        };
        for source in &self.sources {
            for effect in &source.grant.effects {
                consider(effect, &source.name, source.level, source.entry)?;
            }
        }
        for (entry, effect) in &self.bonuses {
            consider(effect, &self.details.entries[*entry].name, self.subject.level, Some(*entry))?;
        }
        Ok(found)
    }

    /// An override stands even where the rules' own number cannot be worked out.
    fn work_out(
        &self,
        at: usize,
        weapon: Option<&Weapon<'a>>,
        sum: &mut RunningTotal,
    ) -> Result<(), EvalError> {
        let mut done = self.by_the_rules(at, weapon, sum);
        let adjustments = self.adjustments(&self.rules.values[at].key, weapon);
        for forced in adjustments.filter(|one| one.overrides) {
            if std::mem::replace(&mut done, Ok(())).is_err() {
                sum.restart();
            }
            let change =
                i64::from(forced.amount).checked_sub(sum.total).ok_or(EvalError::TooLarge)?;
            sum.add(change, || Term::adjusted(forced))?;
        }
        done
    }

    fn by_the_rules(
        &self,
        at: usize,
        weapon: Option<&Weapon<'a>>,
        sum: &mut RunningTotal,
    ) -> Result<(), EvalError> {
        let (value, view) =
            (&self.rules.values[at], View { value: Some(at), weapon, ..self.view() });
        let effects = self.in_force(at, view, |effect| effect.change.is_some())?;
        let doing = |wanted: Operation| {
            effects.iter().filter_map(move |(effect, name, view)| match &effect.change {
                Some((how, formula)) if *how == wanted => Some((formula, *name, view)),
                _ => None,
            })
        };
        let mut base: Option<(i64, &Formula, &str, &View)> = None;
        for (formula, name, view) in doing(Operation::Base) {
            let number = formula.number(view)?;
            if base.is_none_or(|(best, ..)| number > best) {
                base = Some((number, formula, name, view));
            }
        }
        match (base, self.rules.attributes.get(at)) {
            (Some((_, formula, name, view)), _) => sum.add_formula(formula, name, view)?,
            (None, Some(attribute)) => {
                let score = self
                    .subject
                    .attributes
                    .get(&attribute.key)
                    .map_or(attribute.start, |score| score.0);
                // With nothing beside it, only its range says whether a score is high.
                let scale = Note::Scale { min: attribute.min, max: attribute.max };
                let scale = attribute.beside.is_none().then_some(scale);
                sum.add(score.into(), || Term::new(TermName::BaseScore, scale))?;
            }
            (None, None) => sum.add_formula(&value.formula, TermName::Base, &view)?,
        }
        if let Some(classes) = self.rules.classes.as_ref().filter(|classes| classes.to.at == at) {
            self.add_levels(classes, view, sum)?;
        }
        if let Some(rank) = self.rank(at).checked_sub(1).map(|rank| &self.rules.ranks[rank]) {
            sum.add_named(&rank.add, &rank.name, &view)?;
        }
        for placing in &self.placings {
            for (_, points) in
                placing.placed.iter().filter(|(own, points)| *own == at && *points > 0)
            {
                sum.add((*points).into(), || Term::new(&*placing.offer.name, None))?;
            }
        }
        doing(Operation::Add)
            .try_for_each(|(formula, name, view)| sum.add_named(formula, name, view))?;
        for bonus in self.adjustments(&value.key, weapon).filter(|one| !one.overrides) {
            sum.add(bonus.amount.into(), || Term::adjusted(bonus))?;
        }
        for how in [Operation::AtLeast, Operation::Divide, Operation::AtMost, Operation::Set] {
            doing(how).try_for_each(|(formula, name, view)| {
                sum.limit(how, formula.number(view)?, name)
            })?;
        }
        Ok(())
    }

    /// What a die of that size counts for when it is not rolled.
    pub fn unrolled(&self, die: u32, is_first_level: bool) -> i64 {
        let formula =
            |classes: &'a Classes| if is_first_level { &classes.first } else { &classes.later };
        let view = View { die: die.into(), ..self.view() };
        self.rules
            .classes
            .as_ref()
            .and_then(|classes| formula(classes).number(&view).ok())
            .unwrap_or(0)
    }

    fn add_levels(
        &self,
        rules: &Classes,
        view: View,
        sum: &mut RunningTotal,
    ) -> Result<(), EvalError> {
        let each = rules.add.number(&view)?;
        let (mut levels, mut made_up) = (0_i64, 0_i64);
        for class in self.classes.iter() {
            let die = self.die_of(class);
            let gain = |level: u32| match class.rolls.get(level as usize) {
                Some(Some(rolled)) => i64::from(*rolled),
                _ => self.unrolled(die, levels == 0 && level == 0),
            };
            // A level typed into the file by hand may be in the billions.
            let gains: Vec<i64> = (0..class.level.min(self.rules.max_level)).map(gain).collect();
            levels += gains.len() as i64;
            let gained = gains.iter().try_fold(0_i64, |sum, gain| sum.checked_add(*gain));
            sum.add(gained.ok_or(EvalError::TooLarge)?, || {
                let name = TermName::ClassDice {
                    class: class.name.to_string(),
                    dice: rules.dice_name.clone(),
                };
                Term::new(name, Note::Dice { sides: die, gains: gains.clone() })
            })?;
            for (gain, least) in gains.iter().zip(rules.at_least.into_iter().cycle()) {
                made_up = made_up.saturating_add(
                    i64::from(least).saturating_sub(gain.saturating_add(each)).max(0),
                );
            }
        }
        if each != 0 {
            sum.add(each.checked_mul(levels).ok_or(EvalError::TooLarge)?, || {
                let name = view.subject_of(&rules.add).unwrap_or(TermName::EachLevel);
                Term::new(name, Note::PerLevel { each, levels })
            })?;
        }
        match rules.at_least {
            Some(least) if made_up > 0 => {
                sum.add(made_up, || Term::new(TermName::Minimum, Note::AtLeastPerLevel(least)))
            }
            _ => Ok(()),
        }
    }
}
