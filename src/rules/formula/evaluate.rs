//! Working a formula out, with every step checked.

use std::cmp::Ordering;

use super::{Formula, Kind, Node, Scope, Setting, Symbol};

/// Why a number could not be worked out for one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    DividesByZero,
    TooLarge,
    Circular,
}

/// What a formula's names stand for. A condition is 1 or 0.
pub trait Facts {
    fn symbol(&self, symbol: Symbol) -> Result<i64, EvalError>;
    fn table(&self, table: usize, at: i64) -> i64;
    fn has(&self, tag: &str) -> bool;
    fn is(&self, tag: &str) -> bool;
    fn levels_with_die(&self, sides: i64) -> i64;
}

/// What a formula with no names in it comes to, as `32-6` comes to 26.
pub fn arithmetic(text: &str) -> Option<i64> {
    struct Nothing;
    impl Facts for Nothing {
        fn symbol(&self, _: Symbol) -> Result<i64, EvalError> {
            Err(EvalError::Circular)
        }
        fn table(&self, _: usize, _: i64) -> i64 {
            0
        }
        fn has(&self, _: &str) -> bool {
            false
        }
        fn is(&self, _: &str) -> bool {
            false
        }
        fn levels_with_die(&self, _: i64) -> i64 {
            0
        }
    }
    let mut formula = Formula::new(text);
    formula.link(&Scope::default(), Setting::Points, Kind::Number).ok()?;
    formula.number(&Nothing).ok().map(|number| number.clamp(-1_000_000_000, 1_000_000_000))
}

impl Formula {
    pub fn number(&self, facts: &impl Facts) -> Result<i64, EvalError> {
        self.tree.number(facts)
    }

    pub fn holds(&self, facts: &impl Facts) -> Result<bool, EvalError> {
        self.tree.holds(facts)
    }
}

impl Node {
    pub fn holds(&self, facts: &impl Facts) -> Result<bool, EvalError> {
        Ok(self.number(facts)? != 0)
    }

    pub fn number(&self, facts: &impl Facts) -> Result<i64, EvalError> {
        let fold = |nodes: &[Self], start, step: fn(i64, i64) -> Option<i64>| {
            let next =
                |so_far, node: &Self| step(so_far, node.number(facts)?).ok_or(EvalError::TooLarge);
            nodes.iter().try_fold(start, next)
        };
        // `and` and `or` look no further than they must, so one part can guard the next.
        let finds = |nodes: &[Self], wanted: bool| {
            let mut answers = nodes.iter().map(|node| node.holds(facts));
            answers.find(|answer| *answer != Ok(!wanted)).transpose().map(|found| found.is_some())
        };
        Ok(match self {
            Self::Number(number) => *number,
            Self::Name(symbol) => facts.symbol(*symbol)?,
            Self::Sum(terms) => fold(terms, 0, i64::checked_add)?,
            Self::Min(nodes) => fold(nodes, i64::MAX, |a, b| Some(a.min(b)))?,
            Self::Max(nodes) => fold(nodes, i64::MIN, |a, b| Some(a.max(b)))?,
            Self::Negate(inner) => inner.number(facts)?.checked_neg().ok_or(EvalError::TooLarge)?,
            Self::Product(first, others) => {
                let next = |so_far: i64, (divides, node): &(bool, Self)| match node.number(facts)? {
                    divisor if *divides => EvalError::divide(so_far, divisor),
                    factor => so_far.checked_mul(factor).ok_or(EvalError::TooLarge),
                };
                others.iter().try_fold(first.number(facts)?, next)?
            }
            Self::Compare(sides, comparison) => {
                i64::from(match sides[0].number(facts)?.cmp(&sides[1].number(facts)?) {
                    Ordering::Less => comparison.less,
                    Ordering::Equal => comparison.equal,
                    Ordering::Greater => comparison.greater,
                })
            }
            Self::Not(inner) => (!inner.holds(facts)?).into(),
            Self::All(nodes) => (!finds(nodes, false)?).into(),
            Self::Any(nodes) => finds(nodes, true)?.into(),
            Self::If(parts) => parts[if parts[0].holds(facts)? { 1 } else { 2 }].number(facts)?,
            Self::Table(table, at) => facts.table(*table, at.number(facts)?),
            Self::Has(tag) => facts.has(tag).into(),
            Self::Is(tag) => facts.is(tag).into(),
            Self::LevelsWithDie(sides) => facts.levels_with_die(sides.number(facts)?),
            Self::Label(inner, _) => inner.number(facts)?,
        })
    }
}

impl EvalError {
    /// Divides, rounding towards minus infinity.
    pub fn divide(dividend: i64, divisor: i64) -> Result<i64, Self> {
        if divisor == 0 {
            return Err(Self::DividesByZero);
        }
        let quotient = dividend.checked_div(divisor).ok_or(Self::TooLarge)?;
        Ok(quotient - i64::from(dividend % divisor != 0 && (dividend < 0) != (divisor < 0)))
    }
}
