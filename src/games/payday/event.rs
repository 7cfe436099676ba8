//! Everything that can happen, and what each does to the state.

use serde::{Deserialize, Serialize};

use super::{Board, CardKind, Money, Phase, Seat, SquareKind, State};
use crate::dice::Die;
use crate::games::is_default;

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
    /// `card` is an index into the board's mail, from 0.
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
    /// The second of two dice.
    RolledOther {
        seat: Seat,
        roll: Die,
    },
    /// The game waits for this.
    Asked {
        seat: Seat,
        phase: Phase,
    },
    /// The die that is moved by.
    Chose {
        seat: Seat,
        roll: Die,
    },
    /// The bank's fee for a loan.
    Charged {
        seat: Seat,
        amount: Money,
    },
    /// A bill came, and insurance cancelled it.
    Covered {
        seat: Seat,
        card: u8,
    },
    Offered {
        seat: Seat,
        deal: u8,
    },
    Bought {
        seat: Seat,
        deal: u8,
    },
    Sold {
        seat: Seat,
        deal: u8,
        /// What it fetched, where prices move.
        #[serde(default, skip_serializing_if = "is_default")]
        amount: Option<Money>,
    },
    Insured {
        seat: Seat,
        policy: u8,
    },
    Declined {
        seat: Seat,
    },
    Repaid {
        seat: Seat,
        amount: Money,
    },
    Saved {
        seat: Seat,
        amount: Money,
    },
    TurnPassed {
        seat: Seat,
    },
    Ended {
        winner: Option<Seat>,
    },
    /// An auction or a market day begins to go round the table, on this player's turn.
    Opened {
        seat: Seat,
    },
    Closed {
        seat: Seat,
    },
    Bid {
        seat: Seat,
        amount: Money,
    },
    WonAuction {
        seat: Seat,
        deal: u8,
        amount: Money,
    },
    /// `goods` is an index into the market's, and the prices are in percent.
    PriceMoved {
        goods: u8,
        from: u8,
        to: u8,
    },
    /// From one player to another.
    Gave {
        seat: Seat,
        to: Seat,
        amount: Money,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    pub wages: Money,
    pub bills: Money,
    pub interest: Money,
    pub borrowed: Money,
    pub repaid: Money,
    /// What was saved last PayDay, with its interest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub savings: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fee: Money,
}

impl Statement {
    #[inline]
    pub fn net(&self) -> Money {
        self.wages - self.bills - self.interest + self.borrowed - self.repaid + self.savings
            - self.fee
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
            | Self::RolledOther { seat, .. }
            | Self::Asked { seat, .. }
            | Self::Chose { seat, .. }
            | Self::Charged { seat, .. }
            | Self::Covered { seat, .. }
            | Self::Offered { seat, .. }
            | Self::Bought { seat, .. }
            | Self::Sold { seat, .. }
            | Self::Insured { seat, .. }
            | Self::Declined { seat }
            | Self::Repaid { seat, .. }
            | Self::Saved { seat, .. }
            | Self::Opened { seat }
            | Self::Closed { seat }
            | Self::Bid { seat, .. }
            | Self::WonAuction { seat, .. }
            | Self::Gave { seat, .. }
            | Self::TurnPassed { seat } => Some(seat),
            Self::PriceMoved { .. } => None,
            Self::Ended { winner } => winner,
        }
    }

    /// The roll, if this is one of any kind.
    pub fn roll(&self) -> Option<Die> {
        match *self {
            Self::Rolled { roll, .. }
            | Self::RolledOther { roll, .. }
            | Self::RolledForChance { roll, .. } => Some(roll),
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
            Self::GotMail { seat, card } => {
                draw(&mut state.mail_left, card, board.mail.len(), board);
                if board.mail[usize::from(card)].kind == CardKind::Bill {
                    state.players[seat].bills.push(card);
                }
            }
            Self::Covered { card, .. } => draw(&mut state.mail_left, card, board.mail.len(), board),
            Self::Rested { .. } => {}
            Self::Asked { seat, phase } => (state.turn, state.phase) = (seat, phase),
            Self::RolledOther { .. } | Self::Chose { .. } | Self::Declined { .. } => {
                state.phase = Phase::Moving
            }
            Self::Charged { seat, amount } => state.players[seat].cash -= amount,
            Self::Offered { deal, .. } => {
                draw(&mut state.deals_left, deal, board.deals.len(), board);
                state.phase = Phase::Buying(deal);
            }
            Self::Bought { seat, deal } => {
                state.players[seat].cash -= board.deals[usize::from(deal)].price;
                state.players[seat].deals.push(deal);
                state.phase = Phase::Moving;
            }
            Self::Sold { seat, deal, amount } => {
                let player = &mut state.players[seat];
                player.cash += amount.unwrap_or(board.deals[usize::from(deal)].value);
                player.deals.iter().position(|own| *own == deal).map(|at| player.deals.remove(at));
                state.phase = Phase::Moving;
            }
            Self::Insured { seat, policy } => {
                let (player, bought) =
                    (&mut state.players[seat], &board.policies[usize::from(policy)]);
                player.cash -= bought.price;
                player.policies.push(policy);
                player.bills.retain(|bill| board.mail[usize::from(*bill)].about != bought.covers);
                state.phase = Phase::Moving;
            }
            Self::Repaid { seat, amount } => {
                state.players[seat].cash -= amount;
                state.players[seat].loan -= amount;
                state.phase = Phase::Moving;
            }
            Self::Saved { seat, amount } => {
                state.players[seat].cash -= amount;
                state.players[seat].savings += amount;
                state.phase = Phase::Moving;
            }
            Self::PayDay { seat, statement } => {
                let player = &mut state.players[seat];
                player.cash += statement.net();
                player.loan += statement.borrowed - statement.repaid;
                player.savings = Money::ZERO;
                player.bills.clear();
                player.paydays += 1;
                player.square = 0;
            }
            Self::TurnPassed { seat } => state.turn = seat,
            Self::Ended { .. } => state.phase = Phase::Over,
            Self::Opened { seat } => state.host = Some(seat),
            Self::Closed { seat } => {
                (state.turn, state.host, state.bid) = (seat, None, None);
                state.phase = Phase::Moving;
            }
            Self::Bid { seat, amount } => state.bid = Some((seat, amount)),
            Self::WonAuction { seat, deal, amount } => {
                state.players[seat].cash -= amount;
                state.players[seat].deals.push(deal);
            }
            Self::PriceMoved { goods, to, .. } => state.prices[usize::from(goods)] = to,
            Self::Gave { seat, to, amount } => {
                state.players[seat].cash -= amount;
                state.players[to].cash += amount;
            }
        }
    }

    pub(super) fn is_possible(&self, state: &State, board: &Board) -> bool {
        let most_turns = state.players.len() * board.squares.len() * usize::from(board.paydays);
        state.phase != Phase::Over
            && self.seat().is_none_or(|seat| seat < state.players.len())
            && match *self {
                Self::Rolled { .. } => (state.turns as usize) < most_turns,
                Self::Moved { seat, from, to } => {
                    from == state.players[seat].square && from < to && to < board.squares.len()
                }
                Self::RolledForChance { .. } => state.phase == Phase::Chance,
                Self::Asked { phase: Phase::Buying(_) | Phase::Chance | Phase::Over, .. } => false,
                Self::Asked { seat, phase: Phase::Selling } => {
                    !state.players[seat].deals.is_empty()
                        && (seat == state.turn || state.host.is_some())
                }
                Self::Asked { phase: Phase::Bidding(deal), .. } => {
                    usize::from(deal) < board.deals.len()
                        && state.host.is_some()
                        && board.bid_step.is_some()
                }
                Self::Asked { seat, .. } => seat == state.turn,
                Self::Closed { seat } => state.host == Some(seat),
                Self::PriceMoved { goods, .. } => usize::from(goods) < state.prices.len(),
                Self::Gave { to, .. } => to < state.players.len(),
                Self::Offered { deal, .. }
                | Self::Bought { deal, .. }
                | Self::WonAuction { deal, .. } => usize::from(deal) < board.deals.len(),
                Self::Sold { seat, deal, .. } => state.players[seat].deals.contains(&deal),
                Self::Insured { policy, .. } => usize::from(policy) < board.policies.len(),
                Self::TurnPassed { .. } => state.phase == Phase::Moving,
                Self::GotMail { card, .. } | Self::Covered { card, .. } => {
                    usize::from(card) < board.mail.len()
                }
                Self::PayDay { seat, .. } => !state.players[seat].has_finished(board),
                _ => true,
            }
    }
}

/// Takes a card out of a deck of `size`, which is first made whole if it has run out.
#[inline(always)]
fn draw(left: &mut Vec<u8>, card: u8, size: usize, board: &Board) {
    if board.shuffled {
        if left.is_empty() {
            left.extend(0..size as u8);
        }
        left.iter().position(|own| *own == card).map(|at| left.remove(at));
    }
}
