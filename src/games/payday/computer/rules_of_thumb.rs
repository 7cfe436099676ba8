//! How Normal plays: it weighs what is in front of it, and looks no further.

use super::Rival;
use crate::dice::Die;
use crate::games::payday::market::bids;
use crate::games::payday::{Money, Move, PayDay, Phase, Player, SquareKind, State};

/// How often somebody who steers for a Buyer day lands on it, and somebody who avoids mail on that.
const BUYERS_MET: f64 = 0.42;
const MAIL_MET: f64 = 0.08;

/// How often a market day is landed on.
const MARKETS_MET: f64 = 0.45;

/// A sale that is put off uses up a later chance to sell, and a small table has few. It counts for
/// less by this, divided by the number of players.
const HASTE: f64 = 1.0;

/// How much of a change in price is still there when the deal is sold.
const RIPPLE: f64 = 0.5;

#[inline]
pub fn normal_move(rules: &PayDay, state: &State) -> Move {
    rivals_move(rules, state, Rival::Badger)
}

#[inline]
pub fn rivals_move(rules: &PayDay, state: &State, rival: Rival) -> Move {
    match state.phase.is_decision() {
        true => Decision { rules, state, rival, player: &state.players[state.turn] }.choose(),
        false => Move::Roll,
    }
}

struct Decision<'a> {
    rules: &'a PayDay,
    state: &'a State,
    player: &'a Player,
    rival: Rival,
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
                if self.chance_of_selling(player.square)
                    * deal.value.0 as f64
                    * self.rival.taste_for_deals()
                    > self.cost(deal.price)
                {
                    Move::Buy
                } else {
                    Move::Decline
                }
            }
            Phase::Bidding(deal) => self.bid(deal),
            Phase::Selling if board.market.is_some() => {
                self.best_sale().map_or(Move::Decline, |(deal, _)| Move::Sell(deal))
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
        Money((outlay * self.rival.taste_for_cash() * (1.6 - 0.48 * reasons as f64)).max(0.0) as i64)
    }

    /// The share of a deal's worth that is bid to keep later bidders out. With few rivals, a profit
    /// that is left to one of them costs more.
    fn firm_share(&self) -> f64 {
        0.7 + 0.44 / self.state.players.len() as f64
    }

    fn bid(&self, deal: u8) -> Move {
        let board = self.rules.board();
        // By the time that it is sold, its price will have moved back towards 100%.
        let value = (self.state.value_of(deal, board) + board.deals[usize::from(deal)].value).0
            as f64
            / 2.0;
        let worth =
            value * self.chance_of_selling(self.player.square) * self.rival.taste_for_deals();
        let mut sound = bids(deal, self.state, board).filter(|bid| self.cost(*bid) < worth);
        let lowest = sound.next();
        let firm = sound.take_while(|bid| self.cost(*bid) <= worth * self.firm_share()).last();
        firm.or(lowest).map_or(Move::Decline, Move::Bid)
    }

    /// Where prices move: the deal that gains most by being sold now and not later, if any does.
    fn best_sale(&self) -> Option<(u8, f64)> {
        let (board, held) = (self.rules.board(), self.player.deals.len());
        let later = self.chance_of_selling_after(self.player.square, held.saturating_sub(1));
        let patience = 1.0 - HASTE / self.state.players.len() as f64;
        let gain = |deal: &u8| {
            let usual = board.deals[usize::from(*deal)].value.0 as f64;
            (
                *deal,
                self.state.value_of(*deal, board).0 as f64 - patience * later * usual
                    + self.ripple(*deal),
            )
        };
        self.player
            .deals
            .iter()
            .map(gain)
            .filter(|(_, gain)| *gain > 0.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// What a sale gains by moving the price of every other deal that is held.
    fn ripple(&self, sold: u8) -> f64 {
        let (board, rivals) = (self.rules.board(), (self.state.players.len() - 1) as f64);
        let Some(market) = &board.market else { return 0.0 };
        let change = |held: &u8| {
            let held = &board.deals[usize::from(*held)];
            let is_alike = held.goods == board.deals[usize::from(sold)].goods;
            let points = if is_alike { -f64::from(market.fall) } else { market.rise.into() };
            held.value.0 as f64 * points / 100.0
        };
        let for_all: f64 = self.state.players.iter().flat_map(|one| &one.deals).map(change).sum();
        let own: f64 = self.player.deals.iter().map(change).sum();
        RIPPLE * (own - change(&sold) - (for_all - own) / rivals)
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
        self.chance_of_selling_after(square, self.player.deals.len())
    }

    /// The chance that a deal will be sold, if `others` are sold first.
    fn chance_of_selling_after(&self, square: usize, others: usize) -> f64 {
        let buyers = self.rules.averages.ahead(square, self.player, self.rules.board())[0];
        let markets = f64::from(self.rules.markets_ahead(self.state));
        let spare =
            (f64::from(buyers) * BUYERS_MET + markets * MARKETS_MET - others as f64).max(0.0);
        spare / (spare + 0.45)
    }

    fn gain_from(&self, policy: u8) -> f64 {
        let (board, averages) = (self.rules.board(), &self.rules.averages);
        let (own, risk) =
            (&board.policies[usize::from(policy)], averages.risks[usize::from(policy)]);
        let owed = self.player.owed_about(&own.covers, board);
        let letters =
            f64::from(averages.ahead(self.player.square, self.player, board)[1]) * MAIL_MET;
        owed.0 as f64 + letters * risk * self.rival.fear_of_bills() - self.cost(own.price)
    }

    fn worth(&self, roll: Die) -> f64 {
        let (board, averages) = (self.rules.board(), &self.rules.averages);
        let to = self.rules.destination(self.state, Move::Walk(roll)).unwrap_or(0);
        let amount = board.squares[to].amount.0 as f64;
        let jackpot = if roll == board.jackpot_roll { self.state.jackpot.0 as f64 } else { 0.0 };
        let (for_a_pip, for_a_roll) = self.rival.thrills();
        let rolls = matches!(board.squares[to].kind, SquareKind::Prize | SquareKind::Gamble);
        let thrill = for_a_pip * f64::from(roll.pips()) + if rolls { for_a_roll } else { 0.0 };
        jackpot
            + thrill * board.wages.0 as f64
            + match board.squares[to].kind {
                SquareKind::Party => amount * self.state.players.len() as f64,
                SquareKind::Buyer | SquareKind::Market if board.market.is_some() => {
                    self.best_sale().map_or(0.0, |(_, gain)| gain)
                }
                // The others bid too, and leave the host only a part of the profit.
                SquareKind::Deal if board.bid_step.is_some() => {
                    self.chance_of_selling(to) * averages.deal_value * (1.0 - self.firm_share())
                        / 2.0
                }
                SquareKind::Income => amount,
                SquareKind::Expense => -amount,
                SquareKind::Prize => 3.5 * amount,
                SquareKind::Mail => averages.letter,
                SquareKind::Deal => (self.chance_of_selling(to) * averages.deal_value
                    - averages.deal_price)
                    .max(0.0),
                SquareKind::Buyer | SquareKind::Market => self
                    .best_deal()
                    .map_or(0.0, |deal| board.deals[usize::from(deal)].value.0 as f64),
                _ => 0.0,
            }
    }
}
