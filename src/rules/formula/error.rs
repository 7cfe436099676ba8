//! Why a formula cannot be read.

use crate::text::UnknownName;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormulaError {
    pub kind: FormulaErrorKind,
    /// The character at which it is, counted from 1.
    pub at: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormulaErrorKind {
    TooLong {
        limit: usize,
    },
    TooDeep {
        limit: usize,
    },
    /// Nothing is `found` at the end of the formula.
    Unexpected {
        expected: Expected,
        found: Option<char>,
    },
    NumberNeeded,
    ConditionNeeded,
    DividesByZero,
    RollsDice,
    BadNumber(String),
    NotAllowedHere(String),
    FloorNotNeeded,
    UnknownName(UnknownName),
    UnknownTag(UnknownName),
    UnknownFunction(UnknownName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Operator,
    Operand,
    Sign(&'static str),
}
