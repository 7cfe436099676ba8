//! Where a game stands: all that anyone at the table can see.

use serde::{Deserialize, Serialize};

use super::{Board, Card, Money};
use crate::dice::Die;
use crate::games::is_default;

/// A player's place in the order of play, from 0.
pub type Seat = usize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub players: Vec<Player>,
    pub jackpot: Money,
    /// Who moves next. In an auction or on a market day, that is each player in turn.
    pub turn: Seat,
    pub phase: Phase,
    /// Every player's turns, counted together.
    pub turns: u32,
    /// The cards still in each shuffled deck, in the board's order; with none, all of them. Each
    /// is drawn by chance from these, so there is no hidden order for anybody to see.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mail_left: Vec<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deals_left: Vec<u8>,
    /// The price of each of the market's goods, in percent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prices: Vec<u8>,
    /// Whose turn it is, while an auction or a market day goes round the table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub host: Option<Seat>,
    /// The highest bid so far.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bid: Option<(Seat, Money)>,
}

/// What the next move is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Moving,
    /// One of two real dice has been entered.
    Throwing(Die),
    Chance,
    Choosing(Die, Die),
    /// The deal that is on offer.
    Buying(u8),
    Selling,
    Insuring,
    Repaying,
    Saving,
    Over,
    /// The deal that is up for auction.
    Bidding(u8),
}

impl Phase {
    pub fn is_decision(self) -> bool {
        !matches!(self, Self::Moving | Self::Throwing(_) | Self::Chance | Self::Over)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cash: Money,
    pub loan: Money,
    pub square: usize,
    pub paydays: u8,
    /// Indexes into the board's mail, in order of arrival.
    pub bills: Vec<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub savings: Money,
    /// Indexes into the board's deals and policies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deals: Vec<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub policies: Vec<u8>,
}

impl Player {
    pub fn net_worth(&self) -> Money {
        self.cash + self.savings - self.loan
    }

    pub fn is_covered_for(&self, bill: &Card, board: &Board) -> bool {
        self.policies.iter().any(|policy| board.policies[usize::from(*policy)].covers == bill.about)
    }

    pub fn bills<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = &'a Card> {
        self.bills.iter().map(|card| &board.mail[usize::from(*card)])
    }

    #[inline]
    pub fn owed(&self, board: &Board) -> Money {
        self.bills(board).map(|bill| bill.amount).sum()
    }

    /// How much of what they owe a policy that `covers` that kind of bill would cancel.
    pub fn owed_about(&self, covers: &str, board: &Board) -> Money {
        self.bills(board).filter(|bill| bill.about == covers).map(|bill| bill.amount).sum()
    }

    pub fn missing_policies(&self, board: &Board) -> impl Iterator<Item = u8> {
        (0..board.policies.len() as u8).filter(|policy| !self.policies.contains(policy))
    }

    pub fn has_finished(&self, board: &Board) -> bool {
        self.paydays >= board.paydays
    }
}

impl State {
    /// Whose turn it is, whoever is being asked.
    pub fn mover(&self) -> Seat {
        self.host.unwrap_or(self.turn)
    }

    /// Whether a seller may keep their deals: where prices move, and on any market day.
    pub fn may_wait(&self, board: &Board) -> bool {
        board.market.is_some() || self.host.is_some()
    }

    /// What a buyer would pay for a deal now.
    pub fn value_of(&self, deal: u8, board: &Board) -> Money {
        let deal = &board.deals[usize::from(deal)];
        let price = board.goods_called(&deal.goods).and_then(|goods| self.prices.get(goods));
        deal.value.percent(price.copied().unwrap_or(100))
    }

    /// Whoever is worth the most, unless they share that place.
    #[inline]
    pub fn leader(&self) -> Option<Seat> {
        let best = self.players.iter().map(Player::net_worth).max()?;
        let mut leaders =
            (0..self.players.len()).filter(|seat| self.players[*seat].net_worth() == best);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    /// Becomes a copy of `other`, which has as many players, without allocating.
    #[inline]
    pub(super) fn reset_to(&mut self, other: &Self) {
        let Self { players, jackpot, turn, phase, turns, mail_left, deals_left, prices, host, bid } =
            other;
        copy(&mut self.prices, prices);
        (self.host, self.bid) = (*host, *bid);
        copy(&mut self.mail_left, mail_left);
        copy(&mut self.deals_left, deals_left);
        (self.jackpot, self.turn, self.phase, self.turns) = (*jackpot, *turn, *phase, *turns);
        for (player, Player { cash, loan, square, paydays, bills, savings, deals, policies }) in
            self.players.iter_mut().zip(players)
        {
            (player.cash, player.loan, player.square, player.paydays) =
                (*cash, *loan, *square, *paydays);
            player.savings = *savings;
            copy(&mut player.bills, bills);
            copy(&mut player.deals, deals);
            copy(&mut player.policies, policies);
        }
    }
}

/// Most lists are empty most of the time, and then copying them need call nothing.
#[inline]
fn copy(to: &mut Vec<u8>, from: &[u8]) {
    to.clear();
    if !from.is_empty() {
        to.extend_from_slice(from);
    }
}
