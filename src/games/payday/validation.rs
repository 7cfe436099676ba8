//! The checks that make sure that every game on a board comes to an end.

use std::ops::RangeInclusive;

use super::{Board, CardKind, Money, Passing, SquareKind};
use crate::text;

const MOST_DOLLARS: i64 = 1_000_000;

/// Why a game cannot be set up. A `place` is a path in the board's file, such as `squares[3].name`.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    PlayerCount(usize),
    OutOfRange {
        place: String,
        value: i64,
        allowed: RangeInclusive<i64>,
    },
    WrongLength {
        list: BoardList,
        length: usize,
        allowed: RangeInclusive<usize>,
    },
    NotOneLine {
        place: String,
    },
    AmountMissing {
        place: String,
    },
    AmountUnwanted {
        place: String,
    },
    StartMisplaced {
        square: usize,
    },
    PayDayMisplaced {
        square: usize,
    },
    SavingsWithCarryOn,
    NoBuyer {
        square: usize,
    },
    PolicyRepeated {
        policy: usize,
    },
    PolicyCoversNothing {
        policy: usize,
        covers: String,
    },
    NoSuchGoods {
        place: String,
        name: String,
    },
    GoodsRepeated {
        goods: usize,
    },
    /// Only `news` has them, and it must.
    PointsMisplaced {
        card: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardList {
    Squares,
    Mail,
    Deals,
    Policies,
    Goods,
}

impl Board {
    pub fn check(&self) -> Result<(), SetupError> {
        use SquareKind::{Expense, Gamble, Income, Levy, Mail, Party, PayDay, Prize, Start};
        check_text("name", &self.name)?;
        check_range("columns", self.columns.into(), 1..=12)?;
        check_range("paydays", self.paydays.into(), 1..=12)?;
        check_range("starting_cash", self.starting_cash.0, 0..=MOST_DOLLARS)?;
        check_range("first_seat_bonus", self.first_seat_bonus.0, 0..=MOST_DOLLARS)?;
        check_range("wages", self.wages.0, 0..=MOST_DOLLARS)?;
        check_price("loan_step", self.loan_step)?;
        check_range("interest_percent", self.interest_percent.into(), 0..=100)?;
        check_length(BoardList::Squares, self.squares.len(), 2..=100)?;
        check_length(BoardList::Mail, self.mail.len(), self.has(Mail).into()..=200)?;
        for (at, square) in self.squares.iter().enumerate() {
            check_text(&format!("squares[{at}].name"), &square.name)?;
            let takes_amount =
                matches!(square.kind, Income | Expense | Prize | Gamble | Party | Levy);
            check_amount(format!("squares[{at}]"), square.amount, takes_amount)?;
            if (at == 0) != (square.kind == Start) {
                return Err(SetupError::StartMisplaced { square: at });
            }
            if (at == self.squares.len() - 1) != (square.kind == PayDay) {
                return Err(SetupError::PayDayMisplaced { square: at });
            }
        }
        self.check_choices()?;
        self.check_market()?;
        self.mail.iter().enumerate().try_for_each(|(at, card)| {
            check_text(&format!("mail[{at}].text"), &card.text)?;
            let takes_amount = matches!(
                card.kind,
                CardKind::Bill | CardKind::Windfall | CardKind::Gift | CardKind::Treat
            );
            check_amount(format!("mail[{at}]"), card.amount, takes_amount)
        })
    }

    fn check_market(&self) -> Result<(), SetupError> {
        self.bid_step.map_or(Ok(()), |step| check_price("bid_step", step))?;
        if let Some(market) = &self.market {
            check_length(BoardList::Goods, market.goods.len(), 1..=4)?;
            check_range("market.fall", market.fall.into(), 0..=100)?;
            check_range("market.rise", market.rise.into(), 0..=100)?;
        }
        for (at, goods) in self.goods().iter().enumerate() {
            check_text(&format!("market.goods[{at}].name"), &goods.name)?;
            if self.goods_called(&goods.name) != Some(at) {
                return Err(SetupError::GoodsRepeated { goods: at });
            }
        }
        let check_goods = |place: String, name: &str| match self.goods_called(name) {
            Some(_) => Ok(()),
            None => Err(SetupError::NoSuchGoods { place, name: name.into() }),
        };
        for (at, deal) in self.deals.iter().enumerate() {
            if self.market.is_some() || !deal.goods.is_empty() {
                check_goods(format!("deals[{at}].goods"), &deal.goods)?;
            }
        }
        for (at, card) in self.mail.iter().enumerate() {
            check_range(&format!("mail[{at}].points"), card.points.into(), -100..=100)?;
            if (card.kind == CardKind::News) != (card.points != 0) {
                return Err(SetupError::PointsMisplaced { card: at });
            }
            if card.kind == CardKind::News {
                check_goods(format!("mail[{at}].about"), &card.about)?;
            }
        }
        Ok(())
    }

    fn check_choices(&self) -> Result<(), SetupError> {
        use SquareKind::{Buyer, Deal, Insurance};
        check_range("fee_percent", self.fee_percent.into(), 0..=50)?;
        check_range("savings_percent", self.savings_percent.unwrap_or(0).into(), 0..=100)?;
        if self.savings_percent.is_some() && self.passing == Passing::CarryOn {
            return Err(SetupError::SavingsWithCarryOn);
        }
        check_length(BoardList::Deals, self.deals.len(), self.has(Deal).into()..=200)?;
        check_length(BoardList::Policies, self.policies.len(), self.has(Insurance).into()..=6)?;
        let first_deal = self.squares.iter().position(|square| square.kind == Deal);
        if let Some(square) =
            first_deal.filter(|_| !self.has(Buyer) && !self.has(SquareKind::Market))
        {
            return Err(SetupError::NoBuyer { square });
        }
        for (at, deal) in self.deals.iter().enumerate() {
            check_text(&format!("deals[{at}].text"), &deal.text)?;
            check_price(&format!("deals[{at}].price"), deal.price)?;
            check_price(&format!("deals[{at}].value"), deal.value)?;
        }
        self.policies.iter().enumerate().try_for_each(|(at, policy)| {
            let covers = policy.covers.clone();
            check_text(&format!("policies[{at}].covers"), &covers)?;
            if self.policies[..at].iter().any(|other| other.covers == covers) {
                return Err(SetupError::PolicyRepeated { policy: at });
            }
            if !self.mail.iter().any(|card| card.kind == CardKind::Bill && card.about == covers) {
                return Err(SetupError::PolicyCoversNothing { policy: at, covers });
            }
            check_price(&format!("policies[{at}].price"), policy.price)
        })
    }
}

type Checked = Result<(), SetupError>;

fn check_range(place: &str, value: i64, allowed: RangeInclusive<i64>) -> Checked {
    let is_fine = allowed.contains(&value);
    is_fine.then_some(()).ok_or(SetupError::OutOfRange { place: place.into(), value, allowed })
}

fn check_length(list: BoardList, length: usize, allowed: RangeInclusive<usize>) -> Checked {
    allowed.contains(&length).then_some(()).ok_or(SetupError::WrongLength { list, length, allowed })
}

fn check_price(place: &str, price: Money) -> Checked {
    check_range(place, price.0, 1..=MOST_DOLLARS)
}

fn check_amount(place: String, amount: Money, is_needed: bool) -> Checked {
    match (is_needed, amount) {
        (true, Money::ZERO) => Err(SetupError::AmountMissing { place }),
        (true, _) => check_price(&format!("{place}.amount"), amount),
        (false, Money::ZERO) => Ok(()),
        (false, _) => Err(SetupError::AmountUnwanted { place }),
    }
}

fn check_text(place: &str, words: &str) -> Checked {
    let fits = !words.trim().is_empty() && !text::exceeds(words, text::NAME_LIMIT);
    let is_fine = fits && text::line(words) == words;
    is_fine.then_some(()).ok_or(SetupError::NotOneLine { place: place.into() })
}
