//! The exact distribution of an expression, in double precision. Nothing is sampled.

mod budget;
mod ranks;
mod run;
mod statistics;
mod term;
#[cfg(test)]
mod tests;

pub use self::statistics::Bar;

use self::budget::Budget;
use super::expression::{Node, Operator, Place};
use super::{DiceProblem, Expression, NotationError};

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// In order of total. The two ends are there even if their chances are too small to hold.
    outcomes: Vec<(i64, f64)>,
    cut: f64,
}

impl Expression {
    /// Fails if some roll would fail, or if the odds would take too long to work out.
    pub fn odds(&self) -> Result<Odds, NotationError> {
        Odds::of(&self.0, &mut Budget::new())
    }
}

impl Odds {
    /// Each total with its chance, from the lowest up.
    pub fn outcomes(&self) -> &[(i64, f64)] {
        &self.outcomes
    }

    /// The chance of exploding further than was followed, by which the outcomes fall short of 1.
    pub fn cut(&self) -> f64 {
        self.cut
    }

    pub fn min(&self) -> i64 {
        self.outcomes[0].0
    }

    pub fn max(&self) -> i64 {
        self.outcomes[self.outcomes.len() - 1].0
    }

    fn certain(total: i64) -> Self {
        Self { outcomes: vec![(total, 1.0)], cut: 0.0 }
    }

    /// Outcomes that have no chance are left out, but for the first and the last.
    fn new(mut outcomes: Vec<(i64, f64)>, cut: f64) -> Self {
        let ends = [outcomes[0].0, outcomes[outcomes.len() - 1].0];
        outcomes.retain(|(total, chance)| *chance > 0.0 || ends.contains(total));
        Self { outcomes, cut }
    }

    fn of(node: &Node, budget: &mut Budget) -> Result<Self, NotationError> {
        match node {
            Node::Number(number) => Ok(Self::certain(*number)),
            Node::Bracketed(inner) => Self::of(inner, budget),
            Node::Dice(pool, place) => {
                let (run, cut) = term::chances(pool, budget).map_err(|why| why.at(place.0))?;
                let chances = run.chances.iter().map(|chance| chance * (1.0 - cut));
                Ok(Self::new((run.lowest..).zip(chances).collect(), cut))
            }
            Node::Negated(inner, place) => {
                let inner = Self::of(inner, budget)?;
                Self::certain(0).join(Operator::Subtract, &inner, *place, budget)
            }
            Node::Operation(left, operator, right, place) => {
                Self::of(left, budget)?.join(*operator, &Self::of(right, budget)?, *place, budget)
            }
        }
    }

    fn join(
        &self,
        operator: Operator,
        other: &Self,
        place: Place,
        budget: &mut Budget,
    ) -> Result<Self, NotationError> {
        /// What a pair of totals costs, if its place is found by its value or by sorting.
        const INDEXED: f64 = 10.0;
        const SORTED: f64 = 100.0;

        let divides = operator == Operator::Divide;
        if divides && other.outcomes.iter().any(|(total, _)| *total == 0) {
            return Err(DiceProblem::MayDivideByZero.at(place.0));
        }
        // The extremes come from an end of each side, or from the divisors nearest to zero.
        let zero = other.outcomes.partition_point(|(total, _)| *total < 0);
        let small =
            other.outcomes[zero.saturating_sub(1)..].iter().take(2).map(|(total, _)| *total);
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for right in small.chain([other.min(), other.max()]) {
            for left in [self.min(), self.max()] {
                let total = operator.apply(left, right, place)?;
                (lowest, highest) = (lowest.min(total), highest.max(total));
            }
        }

        let pairs = self.outcomes.len() as f64 * other.outcomes.len() as f64;
        let span = highest.abs_diff(lowest) as f64 + 1.0;
        let indexed = span <= pairs;
        let steps = pairs * if indexed { INDEXED } else { SORTED };
        budget.spend(steps, span.min(pairs)).map_err(|why| why.at(place.0))?;
        let mut outcomes: Vec<(i64, f64)> = Vec::new();
        if indexed {
            outcomes.extend((lowest..=highest).map(|total| (total, 0.0)));
        }
        for (left, first) in &self.outcomes {
            for (right, second) in &other.outcomes {
                let total = operator.apply(*left, *right, place)?;
                if indexed {
                    outcomes[(total - lowest) as usize].1 += first * second;
                } else {
                    outcomes.push((total, first * second));
                }
            }
        }
        outcomes.sort_by_key(|(total, _)| *total);
        let alike = outcomes.chunk_by(|one, next| one.0 == next.0);
        let merged = alike.map(|alike| (alike[0].0, alike.iter().map(|(_, chance)| chance).sum()));
        Ok(Self::new(merged.collect(), self.cut + other.cut - self.cut * other.cut))
    }
}
