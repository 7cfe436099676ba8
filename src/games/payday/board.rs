//! A board file: its squares, its mail and its amounts.

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Money;
use crate::dice::Die;
use crate::games::is_default;
use crate::text;

const MINI: &str = include_str!("../../../resources/boards/mini.json");
const MONTH: &str = include_str!("../../../resources/boards/month.json");
const TOWN: &str = include_str!("../../../resources/boards/town.json");

/// A PayDay board. Amounts are whole dollars, up to 1,000,000.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// Where an editor finds the schema. Hearthside ignores it.
    #[serde(default, skip_serializing, rename = "$schema")]
    #[schemars(with = "String", !skip_serializing)]
    _schema: IgnoredAny,
    /// Marks the file as a board. This and the version are checked before the rest is read.
    #[serde(default, skip_serializing, rename = "format")]
    #[schemars(with = "String", !default, !skip_serializing)]
    #[schemars(extend("const" = "hearthside-payday-board"))]
    _format: IgnoredAny,
    /// The version of the format.
    #[serde(default, skip_serializing, rename = "version")]
    #[schemars(with = "u8", !default, !skip_serializing, range(min = 1, max = 3))]
    _version: IgnoredAny,
    /// The name in the list of boards.
    pub name: String,
    /// How many squares are drawn in a row, from 1 to 12.
    #[serde(deserialize_with = "text::whole_number")]
    pub columns: u8,
    /// How many PayDays each player has, from 1 to 12.
    #[serde(deserialize_with = "text::whole_number")]
    pub paydays: u8,
    /// What each player begins with.
    pub starting_cash: Money,
    /// What the first seat begins with besides, on a board where going first is a drawback.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_seat_bonus: Money,
    /// What each player receives on PayDay.
    pub wages: Money,
    /// Loans, repayments and savings are multiples of this.
    pub loan_step: Money,
    /// The interest on a loan each PayDay, from 0 to 100.
    #[serde(deserialize_with = "text::whole_number")]
    pub interest_percent: u8,
    /// Moving by this roll wins the jackpot.
    #[schemars(with = "u8", range(min = 1, max = 6))]
    pub jackpot_roll: Die,
    pub passing: Passing,
    /// From 2 to 100 squares. The first is `start` and the last is `payday`.
    pub squares: Vec<Square>,
    /// Up to 200 cards, for the `mail` squares.
    pub mail: Vec<Card>,
    /// The squares are the days of a month.
    #[serde(default, skip_serializing_if = "is_default")]
    pub calendar: bool,
    /// Two dice are rolled, and the player moves by either.
    #[serde(default, skip_serializing_if = "is_default")]
    pub two_dice: bool,
    /// No card comes again until all have come.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuffled: bool,
    /// What the bank keeps of each sum that it lends, from 0 to 50.
    #[serde(default, deserialize_with = "text::whole_number", skip_serializing_if = "is_default")]
    pub fee_percent: u8,
    /// The interest on savings, from 0 to 100. With it, players choose what to repay and to save.
    #[serde(
        default,
        deserialize_with = "text::optional_whole_number",
        skip_serializing_if = "is_default"
    )]
    pub savings_percent: Option<u8>,
    /// Up to 200 deals, for the `deal` squares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deals: Vec<Deal>,
    /// Up to 6 policies, for the `insurance` squares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub policies: Vec<Policy>,
    /// With it, each deal goes to auction, and bids rise by multiples of this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bid_step: Option<Money>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub market: Option<Market>,
}

/// With it, prices move. Each starts at 100% of a deal's value, and stays from 40% to 160%.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Market {
    /// From 1 to 4 kinds of goods.
    pub goods: Vec<Goods>,
    /// By how many points a sale lowers the price of its goods, from 0 to 100.
    #[serde(deserialize_with = "text::whole_number")]
    pub fall: u8,
    /// By how many points a sale raises the price of all other goods, from 0 to 100.
    #[serde(deserialize_with = "text::whole_number")]
    pub rise: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Goods {
    /// What deals and news call them.
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub art: Option<Art>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Deal {
    /// What is for sale.
    pub text: String,
    /// What it costs, or at auction the lowest bid.
    pub price: Money,
    /// What a buyer pays for it, at a price of 100%.
    pub value: Money,
    /// Which of the market's goods it is, on a board with a market.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goods: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// What the bills that it cancels are about.
    pub covers: String,
    /// What it costs, once.
    pub price: Money,
}

/// What happens to the rest of a roll that would pass PayDay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Passing {
    Stop,
    CarryOn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Square {
    /// The name on the board.
    pub name: String,
    pub kind: SquareKind,
    /// For `income`, `expense`, `prize`, `gamble`, `party` and `levy` only.
    #[serde(default)]
    pub amount: Money,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    art: Option<Art>,
}

/// What landing on a square does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    /// Everybody may sell one deal.
    Market,
    /// Everybody else pays the amount to whoever lands here.
    Party,
    /// Everybody pays the amount into the jackpot.
    Levy,
}

/// A square's picture, in place of its kind's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    Gavel,
    Market,
    Gift,
    #[serde(rename = "town-hall")]
    TownHall,
    Produce,
    Antiques,
    Livestock,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub kind: CardKind,
    /// What the card says.
    pub text: String,
    /// For a `bill`, a `windfall`, a `gift` or a `treat` only.
    #[serde(default)]
    pub amount: Money,
    /// The kind of bill that it is, for insurance, or the goods that `news` is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// For `news` only: how far the price moves, from -100 to 100.
    #[serde(default, deserialize_with = "text::whole_number", skip_serializing_if = "is_default")]
    pub points: i16,
}

/// What a card does. A bill is held until PayDay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CardKind {
    Bill,
    Advertisement,
    Postcard,
    /// Its amount is received at once.
    Windfall,
    /// Everybody else pays its amount to whoever draws it.
    Gift,
    /// Whoever draws it pays its amount to everybody else.
    Treat,
    /// It moves the price of some goods.
    News,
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
            SquareKind::Market => Art::Market,
            SquareKind::Party => Art::Gift,
            SquareKind::Levy => Art::TownHall,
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

    pub fn town() -> Self {
        serde_json::from_str(TOWN).expect("the tests load every built-in board")
    }

    pub fn goods(&self) -> &[Goods] {
        self.market.as_ref().map_or(&[], |market| &market.goods)
    }

    /// The place among the market's goods of those with that name.
    pub fn goods_called(&self, name: &str) -> Option<usize> {
        self.goods().iter().position(|goods| goods.name == name)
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

    /// The fewest loan steps that leave `short` in hand after the fee, and that fee.
    #[inline]
    pub fn loan_for(&self, short: Money) -> (Money, Money) {
        if short <= Money::ZERO {
            return (Money::ZERO, Money::ZERO);
        }
        let steps = (short.0 - 1) / (self.loan_step - self.fee()).0 + 1;
        (self.loan_step * steps, self.fee() * steps)
    }
}
