//! Which art, tint and sound stand for what.

use crate::games::payday::{Art, Board, CardKind, Event, Money, SquareKind, Table};
use crate::ui::games::sound::Sound;

pub fn art_name(art: Art) -> &'static str {
    match art {
        Art::Flag => "flag",
        Art::Mail => "mail",
        Art::Trophy => "trophy",
        Art::House => "house",
        Art::Shares => "shares",
        Art::Lottery => "lottery",
        Art::Balloons => "balloons",
        Art::Moon => "moon",
        Art::Groceries => "groceries",
        Art::Chips => "chips",
        Art::Rebate => "rebate",
        Art::School => "school",
        Art::Wages => "wages",
        Art::Coin => "coin",
        Art::Bill => "bill",
        Art::Tag => "tag",
        Art::Stall => "stall",
        Art::Umbrella => "umbrella",
        Art::Gavel => "gavel",
        Art::Market => "market",
        Art::Gift => "gift",
        Art::TownHall => "town-hall",
        Art::Produce => "produce",
        Art::Antiques => "antiques",
        Art::Livestock => "livestock",
    }
}

/// The style class that tints whatever stands for this kind of square.
pub fn tint(kind: SquareKind) -> &'static str {
    match kind {
        SquareKind::Start | SquareKind::Rest | SquareKind::Insurance => "tint-calm",
        SquareKind::Mail => "tint-mail",
        SquareKind::Income | SquareKind::Party => "tint-income",
        SquareKind::Expense | SquareKind::Levy => "tint-expense",
        SquareKind::Prize | SquareKind::Gamble => "tint-chance",
        SquareKind::Deal | SquareKind::Buyer | SquareKind::Market => "tint-trade",
        SquareKind::PayDay => "tint-gold",
    }
}

pub fn goods(board: &Board, goods: Option<usize>) -> &'static str {
    goods.and_then(|goods| board.goods()[goods].art).map_or("tag", art_name)
}

pub fn deal(board: &Board, deal: u8) -> &'static str {
    goods(board, board.goods_called(&board.deals[usize::from(deal)].goods))
}

pub fn card(kind: CardKind) -> &'static str {
    match kind {
        CardKind::Bill => "bill",
        CardKind::Advertisement => "advertisement",
        CardKind::Postcard => "postcard",
        CardKind::Windfall => "coin",
        CardKind::Gift | CardKind::Treat => "gift",
        CardKind::News => "newspaper",
    }
}

/// The picture beside an event in the log.
pub fn event(event: &Event, board: &Board) -> &'static str {
    if let Some(roll) = event.roll() {
        return ["die-1", "die-2", "die-3", "die-4", "die-5", "die-6"]
            [usize::from(roll.pips()) - 1];
    }
    match *event {
        Event::Moved { to, .. } => art_name(board.squares[to].art()),
        Event::GotMail { card: at, .. } => card(board.mail[usize::from(at)].kind),
        Event::Offered { deal: at, .. }
        | Event::Bought { deal: at, .. }
        | Event::Sold { deal: at, .. } => deal(board, at),
        Event::Covered { .. } | Event::Insured { .. } => "umbrella",
        Event::Borrowed { .. } | Event::Charged { .. } | Event::Repaid { .. } => "town-hall",
        Event::Saved { .. } => "piggy-bank",
        Event::PayDay { .. } => "wages",
        Event::Bid { .. } | Event::WonAuction { .. } => "gavel",
        Event::Declined { .. } => "moon",
        Event::PriceMoved { from, to, .. } if to > from => "price-up",
        Event::PriceMoved { .. } => "price-down",
        Event::Ended { .. } => "trophy",
        _ => "coin",
    }
}

pub fn sound(event: &Event, table: &Table) -> Option<Sound> {
    Some(match *event {
        Event::Rolled { .. } | Event::RolledForChance { .. } => Sound::Dice,
        Event::Moved { .. } => Sound::Step,
        Event::WonJackpot { amount: Money::ZERO, .. } => return None,
        Event::WonJackpot { .. }
        | Event::Received { .. }
        | Event::Sold { .. }
        | Event::PayDay { .. } => Sound::Gain,
        Event::Paid { .. } | Event::Gave { .. } | Event::Bought { .. } | Event::Insured { .. } => {
            Sound::Pay
        }
        Event::GotMail { .. } | Event::Covered { .. } | Event::Offered { .. } => Sound::Card,
        Event::WonAuction { .. } => Sound::Gavel,
        Event::Ended { winner: Some(seat) } if !table.seats[seat].computer => Sound::Win,
        Event::Ended { .. } => Sound::Lose,
        _ => return None,
    })
}
