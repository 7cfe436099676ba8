//! The computer's players. Each is given the rules and the visible state, and nothing else.

use serde::{Deserialize, Serialize};

use super::state::Player;
use super::{Money, Move, PayDay, Phase, SquareKind, State, foresight};
use crate::dice::Die;

/// Three levels of play, and then Normal with one fixed habit, by which a board is tuned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    Easy,
    #[default]
    Normal,
    Hard,
    AlwaysHigh,
    AlwaysLow,
    AlwaysBuy,
    NeverBuy,
    AlwaysInsure,
    NeverInsure,
    AlwaysRepay,
    NeverRepay,
    AlwaysSave,
    NeverSave,
}

/// How often somebody who steers for a Buyer day lands on it, and somebody who avoids mail on that.
const BUYERS_MET: f64 = 0.42;
const MAIL_MET: f64 = 0.08;

impl Style {
    pub const LEVELS: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The next move of whoever's turn it is, which may be just to roll.
    #[inline]
    pub fn choose(self, rules: &PayDay, state: &State) -> Move {
        match self {
            _ if !state.phase.is_decision() => Move::Roll,
            Self::Hard => foresight::best(rules, state),
            _ => self.habit(rules, state).unwrap_or_else(|| {
                Thumb { rules, state, player: &state.players[state.turn] }.choose()
            }),
        }
    }

    fn habit(self, rules: &PayDay, state: &State) -> Option<Move> {
        let cash = state.players[state.turn].cash;
        match (self, state.phase) {
            (Self::Normal, _) => None,
            (Self::Easy | Self::AlwaysHigh, Phase::Choosing(a, b)) => {
                Some(Move::Walk(if a.pips() > b.pips() { a } else { b }))
            }
            (Self::AlwaysLow, Phase::Choosing(a, b)) => {
                Some(Move::Walk(if a.pips() < b.pips() { a } else { b }))
            }
            (Self::Easy, Phase::Buying(deal)) => {
                Some(if rules.board().deals[usize::from(deal)].price <= cash {
                    Move::Buy
                } else {
                    Move::Decline
                })
            }
            (Self::AlwaysBuy, Phase::Buying(_))
            | (Self::AlwaysInsure, Phase::Insuring)
            | (Self::NeverRepay, Phase::Repaying)
            | (Self::Easy | Self::NeverSave, Phase::Saving) => {
                rules.options(state).first().copied()
            }
            (Self::NeverBuy, Phase::Buying(_))
            | (Self::Easy | Self::NeverInsure, Phase::Insuring)
            | (Self::Easy | Self::AlwaysRepay, Phase::Repaying)
            | (Self::AlwaysSave, Phase::Saving) => rules.options(state).last().copied(),
            _ => None,
        }
    }
}

/// Normal's rules of thumb: it weighs what is in front of it, and looks no further.
struct Thumb<'a> {
    rules: &'a PayDay,
    state: &'a State,
    player: &'a Player,
}

impl Thumb<'_> {
    fn choose(&self) -> Move {
        let (board, player) = (self.rules.board(), self.player);
        let spare = || (player.cash - self.cushion()).floor_to(board.loan_step).max(Money::ZERO);
        match self.state.phase {
            Phase::Choosing(first, second) => {
                Move::Walk(if self.worth(second) > self.worth(first) { second } else { first })
            }
            Phase::Buying(deal) => {
                let deal = &board.deals[usize::from(deal)];
                if self.chance_of_selling(player.square) * deal.value.0 as f64
                    > self.cost(deal.price)
                {
                    Move::Buy
                } else {
                    Move::Decline
                }
            }
            Phase::Selling => self.dearest().map_or(Move::Decline, Move::Sell),
            Phase::Insuring => {
                let lacking = (0..board.policies.len() as u8)
                    .filter(|policy| !player.policies.contains(policy));
                let gains = lacking
                    .map(|policy| (policy, self.gain_from(policy)))
                    .filter(|(_, gain)| *gain > 0.0);
                gains
                    .max_by(|a, b| a.1.total_cmp(&b.1))
                    .map_or(Move::Decline, |(policy, _)| Move::Insure(policy))
            }
            Phase::Repaying => {
                Move::Repay(spare().min(player.loan.floor_to(board.loan_step)).max(Money::ZERO))
            }
            _ => Move::Save(spare()),
        }
    }

    /// Cash to keep in hand, since running short costs a fee. Less will do with deals to sell, or
    /// in the last month, when fewer are worth buying.
    fn cushion(&self) -> Money {
        let (board, player) = (self.rules.board(), self.player);
        let outlay = self.rules.guide.deal_price.max(board.wages.0 as f64 / 3.0);
        let reasons = player.deals.len() + usize::from(player.paydays + 1 == board.paydays);
        Money((outlay * (1.6 - 0.48 * reasons as f64)).max(0.0) as i64)
    }

    fn dearest(&self) -> Option<u8> {
        self.player
            .deals
            .iter()
            .copied()
            .max_by_key(|deal| self.rules.board().deals[usize::from(*deal)].value)
    }

    /// With the fee and a month's interest on whatever must be borrowed.
    fn cost(&self, price: Money) -> f64 {
        let board = self.rules.board();
        let (borrowed, fee) = board.loan_for(price - self.player.cash);
        (price + fee + borrowed.percent(board.interest_percent)).0 as f64
    }

    /// Of one more deal, bought on that square.
    fn chance_of_selling(&self, square: usize) -> f64 {
        let buyers = self.rules.guide.ahead(square, self.player, self.rules.board())[0];
        let spare = (f64::from(buyers) * BUYERS_MET - self.player.deals.len() as f64).max(0.0);
        spare / (spare + 0.45)
    }

    fn gain_from(&self, policy: u8) -> f64 {
        let (board, guide) = (self.rules.board(), &self.rules.guide);
        let (own, risk) = (&board.policies[usize::from(policy)], guide.risks[usize::from(policy)]);
        let held: Money = self
            .player
            .bills(board)
            .filter(|bill| bill.about == own.covers)
            .map(|bill| bill.amount)
            .sum();
        let letters = f64::from(guide.ahead(self.player.square, self.player, board)[1]) * MAIL_MET;
        held.0 as f64 + letters * risk - self.cost(own.price)
    }

    fn worth(&self, roll: Die) -> f64 {
        let (board, guide) = (self.rules.board(), &self.rules.guide);
        let to = self.rules.destination(self.state, Move::Walk(roll)).unwrap_or(0);
        let amount = board.squares[to].amount.0 as f64;
        let jackpot = if roll == board.jackpot_roll { self.state.jackpot.0 as f64 } else { 0.0 };
        jackpot
            + match board.squares[to].kind {
                SquareKind::Income => amount,
                SquareKind::Expense => -amount,
                SquareKind::Prize => 3.5 * amount,
                SquareKind::Mail => guide.letter,
                SquareKind::Deal => {
                    (self.chance_of_selling(to) * guide.deal_value - guide.deal_price).max(0.0)
                }
                SquareKind::Buyer => {
                    self.dearest().map_or(0.0, |deal| board.deals[usize::from(deal)].value.0 as f64)
                }
                _ => 0.0,
            }
    }
}
