//! Reading what is typed on a sheet or in its dialogs, and what can be wrong with it.

use std::fmt;
use std::str::FromStr;

use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::dice::{Expression, Roll};
use crate::library::random_generator;
use crate::roster::PlayError;
use crate::text::{self, parse_number, quoted};

#[derive(Debug, PartialEq)]
pub enum InputError {
    Amount,
    NegativeAmount,
    Adjustment,
    DieRoll,
    Quantity(String),
    Weight(String),
    Level(String),
    /// It was understood, and the rules do not allow it.
    Refused(PlayError),
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Amount => tr!("The amount must be a whole number, or dice such as 2d6 + 3."),
            Self::NegativeAmount => tr!("The amount cannot be below 0."),
            Self::Adjustment => tr!("The amount must be a whole number, such as 2 or −1."),
            Self::DieRoll => tr!("Type what the die showed, or leave it empty."),
            Self::Quantity(typed) => {
                tr!("{typed} is not a quantity. Type a number.", typed = quoted(typed))
            }
            Self::Weight(typed) => {
                tr!("{typed} is not a weight. Type a number.", typed = quoted(typed))
            }
            Self::Level(typed) => {
                tr!("{typed} is not a level. Type a number.", typed = quoted(typed))
            }
            Self::Refused(error) => error.to_string(),
        })
    }
}

/// A number, or dice, which are rolled.
pub fn read_amount(typed: &str) -> Result<(i64, Option<Roll>), InputError> {
    if let Some(number) = parse_number(typed) {
        return Ok((number, None));
    }
    let dice = Expression::parse(&text::fold(typed.trim())).map_err(|_| InputError::Amount)?;
    let roll = dice.roll(&mut random_generator()).map_err(|_| InputError::Amount)?;
    Ok((roll.total, Some(roll)))
}

/// The number in an entry that may be left empty. `error` is given the text if it is no number.
pub fn optional_number<T: FromStr>(
    entry: &gtk::Entry,
    error: fn(String) -> InputError,
) -> Result<Option<T>, InputError> {
    match entry.text() {
        typed if typed.trim().is_empty() => Ok(None),
        typed => parse_number(&typed).map(Some).ok_or_else(|| error(typed.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::{InputError, read_amount};

    #[test]
    fn an_amount_is_a_whole_number_or_dice_and_never_a_decimal() {
        let read = |typed| read_amount(typed).map(|(amount, roll)| (amount, roll.is_some()));
        assert_eq!(read("1,500"), Ok((1500, false)));
        assert_eq!(read("2d1 + 3"), Ok((5, true)));
        assert_eq!(read("1,5"), Err(InputError::Amount));
        assert_eq!(read("1.5"), Err(InputError::Amount));
    }
}
