//! A board file: its squares, its mail and its amounts.

use std::ops::RangeInclusive;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Money;
use crate::dice::Die;
use crate::text;

const MINI: &str = include_str!("../../../resources/boards/mini.json");
const MOST_DOLLARS: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// A file's header is checked before its body is read.
    #[serde(default, skip_serializing, rename = "format")]
    _format: IgnoredAny,
    #[serde(default, skip_serializing, rename = "version")]
    _version: IgnoredAny,
    pub name: String,
    #[serde(deserialize_with = "text::whole_number")]
    pub columns: u8,
    /// How many PayDays each player has.
    #[serde(deserialize_with = "text::whole_number")]
    pub paydays: u8,
    pub starting_cash: Money,
    pub wages: Money,
    pub loan_step: Money,
    #[serde(deserialize_with = "text::whole_number")]
    pub interest_percent: u8,
    pub jackpot_roll: Die,
    pub passing: Passing,
    pub squares: Vec<Square>,
    pub mail: Vec<Card>,
}

/// What happens to the rest of a roll that would pass PayDay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Passing {
    Stop,
    CarryOn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Square {
    pub name: String,
    pub kind: SquareKind,
    #[serde(default)]
    pub amount: Money,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    art: Option<Art>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SquareKind {
    Start,
    Mail,
    Income,
    /// The amount goes to the jackpot.
    Expense,
    /// Pays the amount for each pip of a second roll.
    Prize,
    /// An odd second roll wins the amount, and an even one loses it to the jackpot.
    Gamble,
    Rest,
    PayDay,
}

/// The pictures that a square can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Art {
    Flag,
    Mail,
    Trophy,
    House,
    Shares,
    Lottery,
    Balloons,
    Moon,
    Groceries,
    Chips,
    Rebate,
    School,
    Wages,
    Coin,
    Bill,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub kind: CardKind,
    pub text: String,
    #[serde(default)]
    pub amount: Money,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CardKind {
    Bill,
    Advertisement,
    Postcard,
}

impl Square {
    pub fn art(&self) -> Art {
        self.art.unwrap_or(match self.kind {
            SquareKind::Start => Art::Flag,
            SquareKind::Mail => Art::Mail,
            SquareKind::Income => Art::Coin,
            SquareKind::Expense => Art::Bill,
            SquareKind::Prize => Art::Trophy,
            SquareKind::Gamble => Art::Chips,
            SquareKind::Rest => Art::Moon,
            SquareKind::PayDay => Art::Wages,
        })
    }
}

impl Board {
    pub fn mini() -> Self {
        serde_json::from_str(MINI).expect("the tests load every built-in board")
    }

    /// Says what is wrong with the board and where, unless every game on it must come to an end.
    pub fn check(&self) -> Result<(), String> {
        words("name", &self.name)?;
        within("columns", self.columns.into(), 1..=12)?;
        within("paydays", self.paydays.into(), 1..=12)?;
        within("starting_cash", self.starting_cash.0, 0..=MOST_DOLLARS)?;
        within("wages", self.wages.0, 0..=MOST_DOLLARS)?;
        within("loan_step", self.loan_step.0, 1..=MOST_DOLLARS)?;
        within("interest_percent", self.interest_percent.into(), 0..=100)?;
        within("the number of squares", self.squares.len() as i64, 2..=100)?;
        let needs_mail = self.squares.iter().any(|square| square.kind == SquareKind::Mail);
        within("the number of cards in mail", self.mail.len() as i64, needs_mail.into()..=200)?;
        for (at, square) in self.squares.iter().enumerate() {
            use SquareKind::*;
            let place = format!("squares[{at}]");
            words(&format!("{place}.name"), &square.name)?;
            amount(
                &place,
                square.amount,
                matches!(square.kind, Income | Expense | Prize | Gamble),
            )?;
            if (at == 0) != (square.kind == Start) {
                return Err(format!(
                    "{place}.kind: the first square, and no other, must be \"start\""
                ));
            }
            if (at == self.squares.len() - 1) != (square.kind == PayDay) {
                return Err(format!(
                    "{place}.kind: the last square, and no other, must be \"payday\""
                ));
            }
        }
        self.mail.iter().enumerate().try_for_each(|(at, card)| {
            words(&format!("mail[{at}].text"), &card.text)?;
            amount(&format!("mail[{at}]"), card.amount, card.kind == CardKind::Bill)
        })
    }
}

fn within(place: &str, value: i64, allowed: RangeInclusive<i64>) -> Result<(), String> {
    match allowed.contains(&value) {
        true => Ok(()),
        false => Err(format!(
            "{place} is {value}, but must be from {} to {}",
            allowed.start(),
            allowed.end()
        )),
    }
}

fn amount(place: &str, amount: Money, needed: bool) -> Result<(), String> {
    match (needed, amount) {
        (true, Money::ZERO) => Err(format!("{place} needs an \"amount\"")),
        (true, _) => within(&format!("{place}.amount"), amount.0, 1..=MOST_DOLLARS),
        (false, Money::ZERO) => Ok(()),
        (false, _) => Err(format!("{place} is of a kind that takes no \"amount\"")),
    }
}

fn words(place: &str, words: &str) -> Result<(), String> {
    match words.trim().is_empty()
        || text::exceeds(words, text::NAME_LIMIT)
        || text::line(words) != words
    {
        true => Err(format!("{place} must be one line of 1 to {} characters", text::NAME_LIMIT)),
        false => Ok(()),
    }
}
