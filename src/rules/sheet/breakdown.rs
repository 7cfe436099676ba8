//! A number with the terms that add up to it.

use std::fmt;

use serde::Serialize;

use super::view::View;
use crate::rules::formula::{EvalError, Formula, Node};
use crate::rules::ruleset::Value;
use crate::rules::{Adjustment, Operation};
use crate::text::{self, integer};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Term {
    pub name: String,
    pub amount: i64,
    /// How the amount came about, as in `at most 2`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Present if the player put this term there, and so can take it away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjustment: Option<Adjustment>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Breakdown {
    pub name: String,
    #[serde(skip)]
    short: String,
    /// `None` if it cannot be worked out.
    pub total: Option<i64>,
    /// The total with its sign and unit.
    #[serde(skip)]
    pub shown: String,
    pub terms: Vec<Term>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

impl Term {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(super) fn noting(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub(super) fn adjusted(adjustment: &Adjustment) -> Self {
        let note = match adjustment.overrides {
            true => format!("override to {}", integer(adjustment.amount.into(), false)),
            false => "bonus".into(),
        };
        Self { note, adjustment: Some(adjustment.clone()), ..Self::new(&adjustment.name) }
    }
}

impl Breakdown {
    /// The terms alone, as in `Chain Shirt 13 + Dexterity 2 (at most 2)`.
    pub fn sum(&self) -> String {
        let told = |(at, term): (usize, &Term)| {
            let sign = match (at, term.amount < 0) {
                (0, _) => "",
                (_, true) => "− ",
                (_, false) => "+ ",
            };
            let amount = if at == 0 { term.amount } else { term.amount.saturating_abs() };
            let note =
                if term.note.is_empty() { String::new() } else { format!(" ({})", term.note) };
            format!("{sign}{} {}{note}", term.name, integer(amount, false))
        };
        match &self.problem {
            Some(problem) => problem.clone(),
            None if self.terms.is_empty() => "nothing adds to it".into(),
            None => text::joined(self.terms.iter().enumerate().map(told), " "),
        }
    }

    /// What marks a number that the player has changed.
    pub fn mark(&self) -> Option<&'static str> {
        let changes = self.terms.iter().filter_map(|term| term.adjustment.as_ref());
        changes
            .map(|one| one.overrides)
            .max()
            .map(|overrides| if overrides { "overridden" } else { "adjusted" })
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {} = {}", self.short, self.shown, self.sum())
    }
}

/// A running total, which keeps its terms only if somebody is going to read them.
pub(super) struct Tally {
    pub total: i64,
    terms: Option<Vec<Term>>,
}

impl Tally {
    pub fn silent() -> Self {
        Self { total: 0, terms: None }
    }

    pub fn told() -> Self {
        Self { total: 0, terms: Some(Vec::new()) }
    }

    pub fn restart(&mut self) {
        self.total = 0;
        self.terms.iter_mut().for_each(Vec::clear);
    }

    pub fn add(&mut self, amount: i64, term: impl FnOnce() -> Term) -> Result<(), EvalError> {
        self.total = self.total.checked_add(amount).ok_or(EvalError::TooLarge)?;
        self.terms
            .iter_mut()
            .zip([term])
            .for_each(|(terms, term)| terms.push(Term { amount, ..term() }));
        Ok(())
    }

    /// Adds each term of a formula. A bare number in it is called `name`.
    pub fn add_formula(
        &mut self,
        formula: &Formula,
        name: &str,
        view: &View,
    ) -> Result<(), EvalError> {
        self.total = self.total.checked_add(formula.number(view)?).ok_or(EvalError::TooLarge)?;
        if let Some(terms) = &mut self.terms {
            match &formula.tree {
                // Alone, it is worth showing even when it comes to nothing.
                Node::Label(..) => terms.push(Term {
                    amount: formula.number(view)?,
                    ..view.named(&formula.tree, name)
                }),
                tree => terms.extend(view.terms(tree, name)?),
            }
        }
        Ok(())
    }

    /// Adds a formula as one term, unless it comes to nothing.
    pub fn add_named(
        &mut self,
        formula: &Formula,
        name: &str,
        view: &View,
    ) -> Result<(), EvalError> {
        match formula.number(view)? {
            0 => Ok(()),
            amount => self.add(amount, || view.named(&formula.tree, name)),
        }
    }

    pub fn limit(&mut self, how: Operation, number: i64, name: &str) -> Result<(), EvalError> {
        let (total, words) = match how {
            Operation::AtLeast => (self.total.max(number), "at least"),
            Operation::AtMost => (self.total.min(number), "at most"),
            Operation::Divide => (EvalError::divide(self.total, number)?, "divided by"),
            _ => (number, "set to"),
        };
        match total.checked_sub(self.total).ok_or(EvalError::TooLarge)? {
            0 => Ok(()),
            change => self.add(change, || {
                Term::new(name).noting(format!("{words} {}", integer(number, false)))
            }),
        }
    }

    pub fn finish(
        self,
        value: &Value,
        weapon: Option<&str>,
        done: Result<(), EvalError>,
    ) -> Breakdown {
        let named =
            |name: &str| weapon.map_or(name.to_owned(), |weapon| format!("{weapon} {name}"));
        let total = done.is_ok().then_some(self.total);
        Breakdown {
            name: named(&value.name),
            short: named(value.short()),
            total,
            shown: total.map_or("?".into(), |total| value.show(total)),
            terms: self.terms.filter(|_| done.is_ok()).unwrap_or_default(),
            problem: done.err().map(|snag| format!("This cannot be worked out: {snag}.")),
        }
    }
}
