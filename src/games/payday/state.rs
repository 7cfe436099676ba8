//! Where a game stands: all that anyone at the table can see.

use serde::{Deserialize, Serialize};

use super::{Board, Card, Money};

/// A player's place in the order of play, from 0.
pub type Seat = usize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub players: Vec<Player>,
    pub jackpot: Money,
    pub turn: Seat,
    pub phase: Phase,
    /// Every player's turns, counted together.
    pub turns: u32,
}

/// What the next roll is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Moving,
    Chance,
    Over,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cash: Money,
    pub loan: Money,
    pub square: usize,
    pub paydays: u8,
    /// Places in the board's mail, in order of arrival.
    pub bills: Vec<u8>,
}

impl Player {
    pub fn net_worth(&self) -> Money {
        self.cash - self.loan
    }

    pub fn bills<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = &'a Card> {
        self.bills.iter().map(|card| &board.mail[usize::from(*card)])
    }

    #[inline]
    pub fn owed(&self, board: &Board) -> Money {
        self.bills(board).map(|bill| bill.amount).sum()
    }

    pub fn has_finished(&self, board: &Board) -> bool {
        self.paydays >= board.paydays
    }
}

impl State {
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
        let Self { players, jackpot, turn, phase, turns } = other;
        (self.jackpot, self.turn, self.phase, self.turns) = (*jackpot, *turn, *phase, *turns);
        for (player, Player { cash, loan, square, paydays, bills }) in
            self.players.iter_mut().zip(players)
        {
            (player.cash, player.loan, player.square, player.paydays) =
                (*cash, *loan, *square, *paydays);
            player.bills.clone_from(bills);
        }
    }
}
