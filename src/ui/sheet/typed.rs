//! Reading what is typed on a sheet or in its dialogs, and what can be wrong with it.

use std::fmt;
use std::str::FromStr;

use relm4::gtk::{self, prelude::*};
use smol_str::SmolStr;
use tr::tr;

use crate::dice::{Expression, Roll};
use crate::library::random_generator;
use crate::roster::{Hit, PlayError};
use crate::text::{self, parse_number, quoted};

#[derive(Debug, PartialEq)]
pub enum InputError {
    Amount,
    NegativeAmount,
    Adjustment,
    Points,
    SlotLevels,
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
            Self::Adjustment => tr!(
                "The amount must be a whole number, such as 2 or −1. A bonus to a roll can be dice."
            ),
            Self::Points => tr!("Type how many points to spend."),
            Self::SlotLevels => tr!("Type the level of each slot, such as 2, 1."),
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

/// Amounts that may each have a type after them, as in `8 slashing, 2d6 fire`. The others have `usual`.
pub fn read_hit(typed: &str, usual: Option<&SmolStr>) -> Result<(Hit, Vec<Roll>), InputError> {
    let is_type = |word: &&str| word.chars().count() > 2 && word.chars().all(char::is_alphabetic);
    let (mut hit, mut rolls) = (Hit::default(), Vec::new());
    let words: Vec<&str> =
        typed.split_whitespace().map(|word| word.trim_end_matches(',')).collect();
    let words: Vec<&str> = words.into_iter().filter(|word| *word != "and").collect();
    for part in words.split_inclusive(is_type) {
        let named = part.last().copied().filter(is_type);
        let amount = part[..part.len() - usize::from(named.is_some())].join(" ");
        let (amount, roll) = read_amount(amount.trim_start_matches(['+', ' ']))?;
        hit.parts.push((amount, named.map(Into::into).or(usual.cloned()).unwrap_or_default()));
        rolls.extend(roll);
    }
    if hit.parts.is_empty() { Err(InputError::Amount) } else { Ok((hit, rolls)) }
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
    use super::{InputError, read_amount, read_hit};

    #[test]
    fn each_part_of_a_blow_has_the_type_after_it_or_else_the_one_picked() {
        let read = |typed| read_hit(typed, Some(&"cold".into())).map(|(hit, _)| hit.parts);
        assert_eq!(read("12"), Ok(vec![(12, "cold".into())]));
        assert_eq!(read("2d1 + 3 fire"), Ok(vec![(5, "fire".into())]));
        for typed in ["8 slashing, 4 fire", "8 slashing + 4 fire", "8 slashing and 4 fire"] {
            assert_eq!(read(typed), Ok(vec![(8, "slashing".into()), (4, "fire".into())]));
        }
        for typed in ["", "fire", "1,5 fire", "3 4"] {
            assert_eq!(read(typed), Err(InputError::Amount), "{typed}");
        }
    }

    #[test]
    fn an_amount_is_a_whole_number_or_dice_and_never_a_decimal() {
        let read = |typed| read_amount(typed).map(|(amount, roll)| (amount, roll.is_some()));
        assert_eq!(read("1,500"), Ok((1500, false)));
        assert_eq!(read("2d1 + 3"), Ok((5, true)));
        assert_eq!(read("1,5"), Err(InputError::Amount));
        assert_eq!(read("1.5"), Err(InputError::Amount));
    }
}
