//! Everything that can happen, and what each does to the state.

use serde::{Deserialize, Serialize};

use super::{Board, CardKind, Money, Phase, Seat, SquareKind, State};
use crate::dice::Die;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// The roll that begins a turn.
    Rolled {
        seat: Seat,
        roll: Die,
    },
    WonJackpot {
        seat: Seat,
        amount: Money,
    },
    Moved {
        seat: Seat,
        from: usize,
        to: usize,
    },
    RolledForChance {
        seat: Seat,
        roll: Die,
    },
    /// From the bank.
    Received {
        seat: Seat,
        amount: Money,
    },
    Borrowed {
        seat: Seat,
        amount: Money,
    },
    /// Into the jackpot.
    Paid {
        seat: Seat,
        amount: Money,
    },
    /// `card` is a place in the board's mail, from 0.
    GotMail {
        seat: Seat,
        card: u8,
    },
    Rested {
        seat: Seat,
    },
    /// One event, so that cash is never seen below zero part of the way through.
    #[serde(rename = "payday")]
    PayDay {
        seat: Seat,
        statement: Statement,
    },
    TurnPassed {
        seat: Seat,
    },
    Ended {
        winner: Option<Seat>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    pub wages: Money,
    pub bills: Money,
    pub interest: Money,
    pub borrowed: Money,
    pub repaid: Money,
}

impl Statement {
    /// What each line does to cash, in order.
    pub fn lines(&self) -> [(&'static str, Money); 5] {
        let minus = |amount| Money::ZERO - amount;
        [
            ("Wages", self.wages),
            ("Bills", minus(self.bills)),
            ("Interest", minus(self.interest)),
            ("Borrowed", self.borrowed),
            ("Repaid", minus(self.repaid)),
        ]
    }

    #[inline]
    pub fn net(&self) -> Money {
        self.wages - self.bills - self.interest + self.borrowed - self.repaid
    }
}

impl Event {
    /// Whom this happened to. When the turn passes, that is who gets it.
    pub fn seat(&self) -> Option<Seat> {
        match *self {
            Self::Rolled { seat, .. }
            | Self::WonJackpot { seat, .. }
            | Self::Moved { seat, .. }
            | Self::RolledForChance { seat, .. }
            | Self::Received { seat, .. }
            | Self::Borrowed { seat, .. }
            | Self::Paid { seat, .. }
            | Self::GotMail { seat, .. }
            | Self::Rested { seat }
            | Self::PayDay { seat, .. }
            | Self::TurnPassed { seat } => Some(seat),
            Self::Ended { winner } => winner,
        }
    }

    /// The roll, if this is one of either kind.
    pub fn roll(&self) -> Option<Die> {
        match *self {
            Self::Rolled { roll, .. } | Self::RolledForChance { roll, .. } => Some(roll),
            _ => None,
        }
    }

    pub fn ends_turn(&self) -> bool {
        matches!(self, Self::TurnPassed { .. } | Self::Ended { .. })
    }

    /// Inlined where the kind of event is known, this leaves only that kind's few instructions.
    #[inline(always)]
    pub(super) fn apply(self, state: &mut State, board: &Board) {
        match self {
            Self::Rolled { .. } => state.turns += 1,
            Self::WonJackpot { seat, amount } => {
                state.players[seat].cash += amount;
                state.jackpot -= amount;
            }
            Self::Moved { seat, to, .. } => {
                state.players[seat].square = to;
                let chance =
                    matches!(board.squares[to].kind, SquareKind::Prize | SquareKind::Gamble);
                state.phase = if chance { Phase::Chance } else { Phase::Moving };
            }
            Self::RolledForChance { .. } => state.phase = Phase::Moving,
            Self::Received { seat, amount } => state.players[seat].cash += amount,
            Self::Borrowed { seat, amount } => {
                state.players[seat].cash += amount;
                state.players[seat].loan += amount;
            }
            Self::Paid { seat, amount } => {
                state.players[seat].cash -= amount;
                state.jackpot += amount;
            }
            Self::GotMail { seat, card }
                if board.mail[usize::from(card)].kind == CardKind::Bill =>
            {
                state.players[seat].bills.push(card);
            }
            Self::GotMail { .. } | Self::Rested { .. } => {}
            Self::PayDay { seat, statement } => {
                let player = &mut state.players[seat];
                player.cash += statement.net();
                player.loan += statement.borrowed - statement.repaid;
                player.bills.clear();
                player.paydays += 1;
                player.square = 0;
            }
            Self::TurnPassed { seat } => state.turn = seat,
            Self::Ended { .. } => state.phase = Phase::Over,
        }
    }

    pub(super) fn fits(&self, state: &State, board: &Board) -> bool {
        let most_turns = state.players.len() * board.squares.len() * usize::from(board.paydays);
        state.phase != Phase::Over
            && self.seat().is_none_or(|seat| seat < state.players.len())
            && match *self {
                Self::Rolled { .. } => (state.turns as usize) < most_turns,
                Self::Moved { seat, from, to } => {
                    from == state.players[seat].square && from < to && to < board.squares.len()
                }
                Self::RolledForChance { .. } => state.phase == Phase::Chance,
                Self::GotMail { card, .. } => usize::from(card) < board.mail.len(),
                Self::PayDay { seat, .. } => !state.players[seat].has_finished(board),
                _ => true,
            }
    }
}
