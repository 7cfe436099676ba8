//! The choices that a player has, and the words for them.

use super::board::Passing;
use super::{Money, Move, PayDay, Phase, State, words};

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
                deals.sort_by_key(|deal| {
                    (std::cmp::Reverse(board.deals[usize::from(*deal)].value), *deal)
                });
                deals.dedup();
                deals.into_iter().take(MOST_DEALS).map(Move::Sell).collect()
            }
            Phase::Insuring => {
                let lacking = (0..board.policies.len() as u8)
                    .filter(|policy| !player.policies.contains(policy));
                lacking.map(Move::Insure).chain([Move::Decline]).collect()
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

    /// What the player is asked, without their name.
    pub fn question(&self, state: &State) -> String {
        let (board, player) = (self.board(), &state.players[state.turn]);
        match state.phase {
            Phase::Buying(deal) => {
                let (deal, buyers) =
                    (&board.deals[usize::from(deal)], self.guide.buyers_ahead(player, board));
                format!(
                    "{} costs {}, and a buyer would pay {}. Buyer days to come: {buyers}.",
                    deal.text, deal.price, deal.value
                )
            }
            Phase::Selling => "which deal will you sell?".into(),
            Phase::Insuring => "will you insure?".into(),
            Phase::Repaying => format!("how much of your {} loan will you repay?", player.loan),
            Phase::Saving => "how much will you put away until next PayDay?".into(),
            _ => "which die will you move by?".into(),
        }
    }

    /// A choice's name, and what it would do.
    pub fn describe(&self, state: &State, choice: Move) -> (String, String) {
        let (board, player) = (self.board(), &state.players[state.turn]);
        let paying = |price: Money| match board.loan_for(price - player.cash) {
            (Money::ZERO, _) => format!("Leaves {}", player.cash - price),
            (borrowed, Money::ZERO) => format!("Borrows {borrowed}"),
            (borrowed, fee) => format!("Borrows {borrowed}, for a fee of {fee}"),
        };
        match (choice, state.phase) {
            (Move::Walk(roll), _) => {
                let square = &board.squares[self.destination(state, choice).unwrap_or(0)];
                let jackpot = (roll == board.jackpot_roll && state.jackpot > Money::ZERO)
                    .then(|| format!("Wins the {} jackpot. ", state.jackpot));
                (
                    format!("Move {roll} to {}", square.name),
                    jackpot.unwrap_or_default() + &words::effect(square, board),
                )
            }
            (Move::Buy, Phase::Buying(deal)) => {
                let price = board.deals[usize::from(deal)].price;
                (format!("Buy for {price}"), paying(price))
            }
            (Move::Sell(deal), _) => {
                let deal = &board.deals[usize::from(deal)];
                (format!("Sell for {}", deal.value), deal.text.clone())
            }
            (Move::Insure(policy), _) => {
                let policy = &board.policies[usize::from(policy)];
                let held: Money = player
                    .bills(board)
                    .filter(|bill| bill.about == policy.covers)
                    .map(|bill| bill.amount)
                    .sum();
                let held = if held > Money::ZERO {
                    format!("Cancels the {held} that you owe. ")
                } else {
                    String::new()
                };
                (
                    format!("Cover {} bills for {}", policy.covers, policy.price),
                    held + &paying(policy.price),
                )
            }
            (Move::Repay(Money::ZERO), _) => (
                "Repay nothing".into(),
                format!("Next interest {}", player.loan.percent(board.interest_percent)),
            ),
            (Move::Repay(amount), _) => (
                format!("Repay {amount}"),
                format!(
                    "{}. Next interest {}",
                    paying(amount),
                    (player.loan - amount).percent(board.interest_percent)
                ),
            ),
            (Move::Save(Money::ZERO), _) => ("Save nothing".into(), paying(Money::ZERO)),
            (Move::Save(amount), _) => (
                format!("Save {amount}"),
                format!(
                    "{}. Earns {}",
                    paying(amount),
                    amount.percent(board.savings_percent.unwrap_or(0))
                ),
            ),
            _ => ("No, thanks".into(), String::new()),
        }
    }
}
