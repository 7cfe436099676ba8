//! A board file: its squares, its mail and its amounts.

use std::ops::RangeInclusive;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Money;
use crate::dice::Die;
use crate::text;

const MINI: &str = include_str!("../../../resources/boards/mini.json");
const MONTH: &str = include_str!("../../../resources/boards/month.json");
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
    /// The squares are the days of a month.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub calendar: bool,
    /// Two dice are rolled, and the player moves by either.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub two_dice: bool,
    /// No card comes again until all have come.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub shuffled: bool,
    /// What the bank keeps of each sum that it lends.
    #[serde(default, deserialize_with = "text::whole_number", skip_serializing_if = "is_usual")]
    pub fee_percent: u8,
    /// Present where players choose on PayDay how much to repay and to save.
    #[serde(
        default,
        deserialize_with = "text::optional_whole_number",
        skip_serializing_if = "is_usual"
    )]
    pub savings_percent: Option<u8>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub deals: Vec<Deal>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub policies: Vec<Policy>,
}

pub(super) fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deal {
    pub text: String,
    pub price: Money,
    /// What a buyer pays for it.
    pub value: Money,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// What the bills that it cancels are about.
    pub covers: String,
    pub price: Money,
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
    Deal,
    Buyer,
    Insurance,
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
    Tag,
    Stall,
    Umbrella,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub kind: CardKind,
    pub text: String,
    #[serde(default)]
    pub amount: Money,
    /// The kind of bill that it is, for insurance.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub about: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CardKind {
    Bill,
    Advertisement,
    Postcard,
    /// Its amount is received at once.
    Windfall,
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
            SquareKind::Deal => Art::Tag,
            SquareKind::Buyer => Art::Stall,
            SquareKind::Insurance => Art::Umbrella,
            SquareKind::PayDay => Art::Wages,
        })
    }
}

impl Board {
    pub fn mini() -> Self {
        serde_json::from_str(MINI).expect("the tests load every built-in board")
    }

    pub fn month() -> Self {
        serde_json::from_str(MONTH).expect("the tests load every built-in board")
    }

    pub fn has(&self, kind: SquareKind) -> bool {
        self.squares.iter().any(|square| square.kind == kind)
    }

    pub fn has_choices(&self) -> bool {
        self.two_dice
            || self.savings_percent.is_some()
            || self.has(SquareKind::Deal)
            || self.has(SquareKind::Insurance)
    }

    /// What the bank keeps of each loan step.
    pub fn fee(&self) -> Money {
        self.loan_step.percent(self.fee_percent)
    }

    fn check_choices(&self) -> Result<(), String> {
        within("fee_percent", self.fee_percent.into(), 0..=50)?;
        within("savings_percent", self.savings_percent.unwrap_or(0).into(), 0..=100)?;
        if self.savings_percent.is_some() && self.passing == Passing::CarryOn {
            return Err("passing must be \"stop\" on a board with savings".into());
        }
        within(
            "the number of deals",
            self.deals.len() as i64,
            self.has(SquareKind::Deal).into()..=200,
        )?;
        within(
            "the number of policies",
            self.policies.len() as i64,
            self.has(SquareKind::Insurance).into()..=6,
        )?;
        if let Some(at) = self
            .squares
            .iter()
            .position(|square| square.kind == SquareKind::Deal)
            .filter(|_| !self.has(SquareKind::Buyer))
        {
            return Err(format!("squares[{at}] offers deals, but no square is a \"buyer\""));
        }
        for (at, deal) in self.deals.iter().enumerate() {
            words(&format!("deals[{at}].text"), &deal.text)?;
            within(&format!("deals[{at}].price"), deal.price.0, 1..=MOST_DOLLARS)?;
            within(&format!("deals[{at}].value"), deal.value.0, 1..=MOST_DOLLARS)?;
        }
        self.policies.iter().enumerate().try_for_each(|(at, policy)| {
            words(&format!("policies[{at}].covers"), &policy.covers)?;
            if self.policies[..at].iter().any(|other| other.covers == policy.covers) {
                return Err(format!("policies[{at}].covers is the same as an earlier policy's"));
            }
            if !self
                .mail
                .iter()
                .any(|card| card.kind == CardKind::Bill && card.about == policy.covers)
            {
                return Err(format!(
                    "policies[{at}].covers: no bill in mail is \"about\" {}",
                    text::quoted(&policy.covers)
                ));
            }
            within(&format!("policies[{at}].price"), policy.price.0, 1..=MOST_DOLLARS)
        })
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
        let needs_mail = self.has(SquareKind::Mail);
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
                    "{place}.kind: the last square, and no other, must be \"payday\", or the game could never end"
                ));
            }
        }
        self.check_choices()?;
        self.mail.iter().enumerate().try_for_each(|(at, card)| {
            words(&format!("mail[{at}].text"), &card.text)?;
            amount(
                &format!("mail[{at}]"),
                card.amount,
                matches!(card.kind, CardKind::Bill | CardKind::Windfall),
            )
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
