//! How Normal plays: it weighs what is in front of it, and looks no further.

use crate::dice::Die;
use crate::games::payday::{Money, Move, PayDay, Phase, Player, SquareKind, State};

/// How often somebody who steers for a Buyer day lands on it, and somebody who avoids mail on that.
const BUYERS_MET: f64 = 0.42;
const MAIL_MET: f64 = 0.08;

#[inline]
pub fn normal_move(rules: &PayDay, state: &State) -> Move {
    match state.phase.is_decision() {
        true => Decision { rules, state, player: &state.players[state.turn] }.choose(),
        false => Move::Roll,
    }
}

struct Decision<'a> {
    rules: &'a PayDay,
    state: &'a State,
    player: &'a Player,
}

impl Decision<'_> {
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
            Phase::Selling => self.best_deal().map_or(Move::Decline, Move::Sell),
            Phase::Insuring => {
                let gains = player
                    .missing_policies(board)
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
        let outlay = self.rules.averages.deal_price.max(board.wages.0 as f64 / 3.0);
        let reasons = player.deals.len() + usize::from(player.paydays + 1 == board.paydays);
        Money((outlay * (1.6 - 0.48 * reasons as f64)).max(0.0) as i64)
    }

    fn best_deal(&self) -> Option<u8> {
        self.player
            .deals
            .iter()
            .copied()
            .max_by_key(|deal| self.rules.board().deals[usize::from(*deal)].value)
    }

    /// What paying `price` really costs, with the fee and a month's interest on any loan.
    fn cost(&self, price: Money) -> f64 {
        let board = self.rules.board();
        let (borrowed, fee) = board.loan_for(price - self.player.cash);
        (price + fee + borrowed.percent(board.interest_percent)).0 as f64
    }

    /// The chance that one more deal, bought on that square, will be sold.
    fn chance_of_selling(&self, square: usize) -> f64 {
        let buyers = self.rules.averages.ahead(square, self.player, self.rules.board())[0];
        let spare = (f64::from(buyers) * BUYERS_MET - self.player.deals.len() as f64).max(0.0);
        spare / (spare + 0.45)
    }

    fn gain_from(&self, policy: u8) -> f64 {
        let (board, averages) = (self.rules.board(), &self.rules.averages);
        let (own, risk) =
            (&board.policies[usize::from(policy)], averages.risks[usize::from(policy)]);
        let owed = self.player.owed_about(&own.covers, board);
        let letters =
            f64::from(averages.ahead(self.player.square, self.player, board)[1]) * MAIL_MET;
        owed.0 as f64 + letters * risk - self.cost(own.price)
    }

    fn worth(&self, roll: Die) -> f64 {
        let (board, averages) = (self.rules.board(), &self.rules.averages);
        let to = self.rules.destination(self.state, Move::Walk(roll)).unwrap_or(0);
        let amount = board.squares[to].amount.0 as f64;
        let jackpot = if roll == board.jackpot_roll { self.state.jackpot.0 as f64 } else { 0.0 };
        jackpot
            + match board.squares[to].kind {
                SquareKind::Income => amount,
                SquareKind::Expense => -amount,
                SquareKind::Prize => 3.5 * amount,
                SquareKind::Mail => averages.letter,
                SquareKind::Deal => (self.chance_of_selling(to) * averages.deal_value
                    - averages.deal_price)
                    .max(0.0),
                SquareKind::Buyer => self
                    .best_deal()
                    .map_or(0.0, |deal| board.deals[usize::from(deal)].value.0 as f64),
                _ => 0.0,
            }
    }
}
