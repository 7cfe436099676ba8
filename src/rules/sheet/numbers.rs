//! Working out one value: its base, what is added, its limits, and the player's adjustments.
//!
//! One pass gives both the number and, when they are wanted, its terms, so the two cannot disagree.

use super::benefits::Benefit;
use super::total::RunningTotal;
use super::view::{Origin, View};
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

/// An effect that is in force.
#[derive(Clone, Copy)]
pub(super) struct InForce<'s, 'a> {
    pub effect: &'s Effect,
    pub name: &'s str,
    /// The sheet as it sees it.
    pub view: View<'s, 'a>,
    pub origin: Origin,
}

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
                let number = self.work_out(at, self.view(), &mut sum).map(|()| sum.total);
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
        self.breakdown_in(at, View { weapon, ..self.view() })
    }

    pub(super) fn breakdown_in(&self, at: usize, view: View<'_, 'a>) -> Breakdown {
        let (mut sum, weapon) = (RunningTotal::with_terms(), view.weapon);
        // Asking for the number first finds any circle that the terms would go round.
        let plain = if weapon.is_none() { self.value(at).map(drop) } else { Ok(()) };
        let done = plain.and_then(|()| self.work_out(at, view, &mut sum));
        sum.finish(&self.rules.values[at], weapon.map(|weapon| weapon.name.as_str()), done)
    }

    pub(super) fn adjustments<'s>(
        &'s self,
        key: &'s str,
        weapon: Option<&'s Weapon>,
    ) -> impl Iterator<Item = &'a Adjustment> + 's {
        self.details.adjustments.iter().filter(move |one| {
            one.to == key && weapon.map_or(one.weapon.is_none(), |weapon| self.is_for(one, weapon))
        })
    }

    /// The effects on a value whose conditions hold, whether or not they wait to be asked for.
    pub(super) fn possible<'s>(
        &'s self,
        at: usize,
        view: View<'s, 'a>,
        wanted: impl Fn(&Effect, &str) -> bool,
    ) -> Result<Vec<InForce<'s, 'a>>, EvalError> {
        if self.has_effects.get(at) == Some(&false) {
            return Ok(Vec::new());
        }
        let (mut found, view) = (Vec::new(), View { value: Some(at), ..view });
        let mut consider =
            |effect: &'s Effect, name: &'s str, origin: Origin, when: Option<&Formula>| {
                if !effect.to.at.contains(&at) {
                    return Ok(());
                }
                let (name, view) = (effect.name.as_deref().unwrap_or(name), view.of(origin));
                // One weapon's bonus to hit is no help with another.
                if !wanted(effect, name) || view.is_anothers(origin.entry) {
                    return Ok(());
                }
                for when in when.into_iter().chain(&effect.when) {
                    if !when.holds(&view)? {
                        return Ok(());
                    }
                }
                found.push(InForce { effect, name, view, origin });
                Ok(())
            };
        for source in &self.sources {
            let origin = Origin { level: source.level, entry: source.entry, effect: None };
            source
                .grant
                .effects
                .iter()
                .try_for_each(|one| consider(one, &source.name, origin, None))?;
        }
        for Benefit { name, part, origin } in &self.benefits {
            part.effects
                .iter()
                .try_for_each(|one| consider(one, name, *origin, part.when.as_ref()))?;
        }
        Ok(found)
    }

    pub(super) fn in_force<'s>(
        &'s self,
        at: usize,
        view: View<'s, 'a>,
        wanted: fn(&Effect) -> bool,
    ) -> Result<Vec<InForce<'s, 'a>>, EvalError> {
        self.possible(at, view, |effect, name| {
            wanted(effect) && view.wants(name, effect.if_asked.is_some())
        })
    }

    /// An override stands even where the rules' own number cannot be worked out.
    fn work_out(
        &self,
        at: usize,
        view: View<'_, 'a>,
        sum: &mut RunningTotal,
    ) -> Result<(), EvalError> {
        let mut done = self.by_the_rules(at, View { value: Some(at), ..view }, sum);
        let adjustments = self.adjustments(&self.rules.values[at].key, view.weapon);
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
        view: View<'_, 'a>,
        sum: &mut RunningTotal,
    ) -> Result<(), EvalError> {
        let (value, weapon) = (&self.rules.values[at], view.weapon);
        let effects = self.in_force(at, view, |effect| effect.change.is_some())?;
        let doing = |wanted: Operation| {
            effects.iter().filter_map(move |one| match &one.effect.change {
                Some((how, formula)) if *how == wanted => Some((formula, one)),
                _ => None,
            })
        };
        let mut base: Option<((bool, i64), &Formula, &str, &View)> = None;
        for (formula, InForce { name, view, origin, .. }) in doing(Operation::Base) {
            // A form's own number stands even where it is lower.
            let is_forms = origin.effect.is_some_and(|at| self.details.effects[at].form.is_some());
            let rank = (is_forms, formula.number(view)?);
            if base.is_none_or(|(best, ..)| rank > best) {
                base = Some((rank, formula, name, view));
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
        for (formula, InForce { effect, name, view, .. }) in doing(Operation::Add) {
            let most = effect.up_to.map(|most| most.max(sum.total));
            sum.add_named(formula, name, view)?;
            most.map_or(Ok(()), |most| sum.limit(Operation::AtMost, most, name))?;
        }
        if let Some((mode, cause)) = value
            .passive
            .as_ref()
            .and_then(|of| self.mode_of(of.at, self.view(), None).ok()?.chosen())
        {
            sum.add(mode.passive.into(), || {
                Term::new(cause.as_str(), Note::Mode(mode.name.clone()))
            })?;
        }
        for bonus in self.adjustments(&value.key, weapon).filter(|one| !one.overrides) {
            sum.add(bonus.amount.into(), || Term::adjusted(bonus))?;
        }
        for how in [
            Operation::AtLeast,
            Operation::Multiply,
            Operation::Divide,
            Operation::AtMost,
            Operation::Set,
        ] {
            doing(how).try_for_each(|(formula, one)| {
                sum.limit(how, formula.number(&one.view)?, one.name)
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
