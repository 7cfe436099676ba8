//! The choices that a player has.

use super::market::bids;
use super::{Money, Move, Passing, PayDay, Phase, Player, State};

/// Of amounts to repay or to save, at most this many are offered, evenly spread from none to all.
const MOST_AMOUNTS: i64 = 7;

/// As many as there are keys for.
const MOST_DEALS: usize = 9;

impl PayDay {
    /// Empty unless the game is waiting for a decision.
    pub fn options(&self, state: &State) -> Vec<Move> {
        let (board, player) = (self.board(), &state.players[state.turn]);
        let amounts = |most: Money| {
            let steps = i128::from((most.0 / board.loan_step.0).max(0));
            let gaps = steps.min((MOST_AMOUNTS - 1).into());
            (0..=gaps).map(move |at| board.loan_step * (steps * at / gaps.max(1)) as i64)
        };
        match state.phase {
            Phase::Choosing(first, second) => vec![Move::Walk(first), Move::Walk(second)],
            Phase::Buying(_) => vec![Move::Buy, Move::Decline],
            Phase::Selling => {
                let mut deals = player.deals.clone();
                deals.sort_by_key(|deal| (std::cmp::Reverse(state.value_of(*deal, board)), *deal));
                deals.dedup();
                let wait = state.may_wait(board).then_some(Move::Decline);
                let sales = deals.into_iter().take(MOST_DEALS - wait.iter().len()).map(Move::Sell);
                sales.chain(wait).collect()
            }
            Phase::Bidding(deal) => {
                bids(deal, state, board).map(Move::Bid).chain([Move::Decline]).collect()
            }
            Phase::Insuring => {
                player.missing_policies(board).map(Move::Insure).chain([Move::Decline]).collect()
            }
            Phase::Repaying => amounts(player.cash.min(player.loan)).map(Move::Repay).collect(),
            Phase::Saving => amounts(player.cash).map(Move::Save).collect(),
            Phase::Moving | Phase::Throwing(_) | Phase::Chance | Phase::Over => Vec::new(),
        }
    }

    /// The square on which a move would end, if it is a move across the board.
    pub fn destination(&self, state: &State, choice: Move) -> Option<usize> {
        let Move::Walk(roll) = choice else { return None };
        let (board, player) = (self.board(), &state.players[state.turn]);
        let (last, mut to) = (board.squares.len() - 1, player.square + usize::from(roll.pips()));
        let mut paydays = player.paydays + 1;
        while to > last && board.passing == Passing::CarryOn && paydays < board.paydays {
            (to, paydays) = (to - last, paydays + 1);
        }
        Some(to.min(last))
    }

    /// How many Buyer days whoever's turn it is has still to come to.
    pub fn buyers_ahead(&self, state: &State) -> u32 {
        let player = &state.players[state.turn];
        self.averages.ahead(player.square, player, self.board())[0]
    }

    /// How many market days all the players together have still to come to.
    pub fn markets_ahead(&self, state: &State) -> u32 {
        let ahead = |player: &Player| self.averages.ahead(player.square, player, self.board())[2];
        state.players.iter().map(ahead).sum()
    }
}
