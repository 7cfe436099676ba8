//! Why a formula cannot be read or worked out. Each is a clause, to follow a colon.

use tr::tr;

use super::display::display;
use crate::rules::{EvalError, Expected, FormulaError, FormulaErrorKind as Kind};
use crate::text::{grouped, quoted};

display!(FormulaError, |error| {
    let why = match &error.kind {
        Kind::TooLong { limit } => {
            tr!("a formula can have at most {most} characters", most = grouped(*limit as u64))
        }
        Kind::TooDeep { limit } => tr!("this is nested more than {limit} deep", limit),
        Kind::Unexpected { expected, found } => unexpected(*expected, *found),
        Kind::NumberNeeded => {
            tr!("a number is needed, not a condition; try if(condition, 1, 0)")
        }
        Kind::ConditionNeeded => {
            tr!("a condition is needed, not a number; try comparing it, as in x > 0")
        }
        Kind::DividesByZero => tr!("this divides by zero"),
        Kind::RollsDice => tr!("a formula cannot roll dice"),
        Kind::BadNumber(text) => tr!("{text} is not a number that fits", text = quoted(text)),
        Kind::NotAllowedHere(name) => tr!("{name} cannot be used here", name = quoted(name)),
        Kind::FloorNotNeeded => tr!("floor is not needed: / rounds down"),
        Kind::UnknownName(name) => tr!("there is no name {name}", name),
        Kind::UnknownTag(name) => tr!("there is no tag {name}", name),
        Kind::UnknownFunction(name) => tr!("there is no function or table {name}", name),
    };
    tr!("{why}, at character {at} of the formula", why, at = error.at)
});

fn unexpected(expected: Expected, found: Option<char>) -> String {
    let expected = match expected {
        Expected::Operator => tr!("an operator or the end"),
        Expected::Operand => tr!("a number or a name"),
        Expected::Sign(sign) => quoted(sign),
    };
    match found {
        None => tr!("{expected} is missing", expected),
        Some('.') => tr!("formulas have only whole numbers; write 1.5 times x as x * 3 / 2"),
        Some('=') => tr!("write == to compare two numbers"),
        Some(found) => {
            tr!("expected {expected}, not {found}", expected, found = quoted(&found.to_string()))
        }
    }
}

display!(EvalError, |error| match error {
    Self::DividesByZero => tr!("it divides by zero"),
    Self::TooLarge => tr!("it is too large"),
    Self::Circular => tr!("a bonus makes it depend on itself"),
});
