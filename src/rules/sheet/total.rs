//! A running total, which keeps its terms only if somebody is going to read them.

use super::view::View;
use super::{Breakdown, NotComputable, Note, Term, TermName};
use crate::rules::Operation;
use crate::rules::formula::{EvalError, Formula, Node};
use crate::rules::ruleset::Value;

pub(super) struct RunningTotal {
    pub total: i64,
    terms: Option<Vec<Term>>,
}

impl RunningTotal {
    pub fn without_terms() -> Self {
        Self { total: 0, terms: None }
    }

    pub fn with_terms() -> Self {
        Self { total: 0, terms: Some(Vec::new()) }
    }

    pub fn restart(&mut self) {
        self.total = 0;
        self.terms.iter_mut().for_each(Vec::clear);
    }

    pub fn add(&mut self, amount: i64, term: impl FnOnce() -> Term) -> Result<(), EvalError> {
        self.total = self.total.checked_add(amount).ok_or(EvalError::TooLarge)?;
        if let Some(terms) = &mut self.terms {
            terms.push(Term { amount, ..term() });
        }
        Ok(())
    }

    /// Adds each term of a formula. A bare number in it is called `name`.
    pub fn add_formula(
        &mut self,
        formula: &Formula,
        name: impl Into<TermName>,
        view: &View,
    ) -> Result<(), EvalError> {
        let amount = formula.number(view)?;
        self.total = self.total.checked_add(amount).ok_or(EvalError::TooLarge)?;
        if let Some(terms) = &mut self.terms {
            match &formula.tree {
                // Alone, it is worth showing even when it comes to nothing.
                tree @ Node::Label(..) => {
                    terms.push(Term { amount, ..view.term(tree, name.into()) })
                }
                tree => terms.extend(view.terms(tree, &name.into())?),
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
            amount => self.add(amount, || view.term(&formula.tree, name.into())),
        }
    }

    pub fn limit(&mut self, how: Operation, number: i64, name: &str) -> Result<(), EvalError> {
        let total = match how {
            Operation::AtLeast => self.total.max(number),
            Operation::AtMost => self.total.min(number),
            Operation::Multiply => self.total.checked_mul(number).ok_or(EvalError::TooLarge)?,
            Operation::Divide => EvalError::divide(self.total, number)?,
            _ => number,
        };
        match total.checked_sub(self.total).ok_or(EvalError::TooLarge)? {
            0 => Ok(()),
            change => self.add(change, || Term::new(name, Note::Limit(how, number))),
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
            problem: done.err().map(NotComputable),
        }
    }
}
