//! Coins and cards on their way between the players, the jackpot and the board.

use std::time::Duration;

use relm4::gtk::{self, prelude::*};

use super::pictures;
use crate::games::payday::{Board, CardKind, Event, Money, Seat};
use crate::text;
use crate::ui::games::effects::Effects;
use crate::ui::widgets::descendants;

/// Somewhere that things fly to. A panel marks its widget with [`Place::name`].
#[derive(Clone, Copy)]
pub enum Place {
    Purse(Seat),
    Jackpot,
    /// The bank's money, and every card, come from the board.
    Board,
    Price(usize),
}

impl Place {
    pub fn name(self) -> String {
        match self {
            Self::Purse(seat) => format!("purse-{seat}"),
            Self::Jackpot => "jackpot".into(),
            Self::Board => "board".into(),
            Self::Price(goods) => format!("price-{goods}"),
        }
    }
}

pub fn show(event: Event, board: &Board, page: &gtk::Overlay, effects: &Effects, lasts: Duration) {
    let widgets = descendants(page);
    let find = |place: Place| {
        let name = place.name();
        widgets.iter().find(|widget| widget.widget_name() == name)
    };
    let fly = |art, count, from, to| {
        find(from).zip(find(to)).inspect(|(from, to)| effects.fly(art, count, [from, to], lasts));
    };
    let float = |place, words: String, is_good| {
        find(place).inspect(|widget| effects.float(*widget, &words, is_good, lasts));
    };
    let pay = |from: Place, to: Place, amount: Money| {
        if amount <= Money::ZERO {
            return;
        }
        fly("coin", (2 + amount.0 / (board.wages.0 / 5).max(1)).clamp(2, 9) as u32, from, to);
        for (place, change) in [(from, -amount), (to, amount)] {
            if matches!(place, Place::Purse(_)) {
                float(place, change.signed(), change > Money::ZERO);
            }
        }
    };
    let price_of = |deal: u8| board.deals[usize::from(deal)].price;
    let buy = |seat, art, amount| {
        pay(Place::Purse(seat), Place::Board, amount);
        fly(art, 1, Place::Board, Place::Purse(seat));
    };
    match event {
        Event::Received { seat, amount } | Event::Borrowed { seat, amount } => {
            pay(Place::Board, Place::Purse(seat), amount)
        }
        Event::WonJackpot { seat, amount } => pay(Place::Jackpot, Place::Purse(seat), amount),
        Event::Paid { seat, amount } => pay(Place::Purse(seat), Place::Jackpot, amount),
        Event::Gave { seat, to, amount } => pay(Place::Purse(seat), Place::Purse(to), amount),
        Event::Repaid { seat, amount } | Event::Saved { seat, amount } => {
            pay(Place::Purse(seat), Place::Board, amount)
        }
        Event::Bought { seat, deal } => buy(seat, pictures::deal(board, deal), price_of(deal)),
        Event::WonAuction { seat, deal, amount } => buy(seat, pictures::deal(board, deal), amount),
        Event::Insured { seat, policy } => {
            buy(seat, "umbrella", board.policies[usize::from(policy)].price)
        }
        Event::Sold { seat, deal, amount } => {
            fly(pictures::deal(board, deal), 1, Place::Purse(seat), Place::Board);
            pay(
                Place::Board,
                Place::Purse(seat),
                amount.unwrap_or(board.deals[usize::from(deal)].value),
            );
        }
        Event::GotMail { seat, card } if board.mail[usize::from(card)].kind == CardKind::Bill => {
            fly("bill", 1, Place::Board, Place::Purse(seat))
        }
        Event::PayDay { seat, statement } => {
            pay(Place::Board, Place::Purse(seat), statement.net());
            pay(Place::Purse(seat), Place::Board, -statement.net());
        }
        Event::PriceMoved { goods, from, to } => {
            let points = text::integer(i64::from(to) - i64::from(from), true);
            float(Place::Price(goods.into()), points, to > from);
        }
        _ => {}
    }
}
