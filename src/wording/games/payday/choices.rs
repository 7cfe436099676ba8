//! What a player is asked, and what each answer would do.

use tr::tr;

use super::rules::square_effect;
use crate::games::payday::{Deal, Money, Move, PayDay, Phase, Policy, State};
use crate::text::joined;

/// What whoever's turn it is has to decide. They are called `name`.
pub fn question(rules: &PayDay, state: &State, name: &str) -> String {
    let loan = state.players[state.turn].loan;
    match state.phase {
        Phase::Buying(deal) => {
            let Deal { text, price, value, .. } = &rules.board().deals[usize::from(deal)];
            let offer =
                tr!("{text} costs {price}, and a buyer would pay {value}.", text, price, value);
            let buyers = tr!("Buyer days to come: {days}.", days = rules.buyers_ahead(state));
            format!("{name}: {offer} {buyers}")
        }
        Phase::Bidding(deal) => {
            let (text, value) =
                (&rules.board().deals[usize::from(deal)].text, state.value_of(deal, rules.board()));
            let bid = match state.bid {
                Some((_, bid)) => tr!("The bid stands at {bid}.", bid),
                None => tr!("Nobody has bid."),
            };
            tr!("{name} to bid. {text} would sell for {value} today. {bid}", name, text, value, bid)
        }
        Phase::Selling => tr!("{name}: which deal will you sell?", name),
        Phase::Insuring => tr!("{name}: will you insure?", name),
        Phase::Repaying => tr!("{name}: how much of your {loan} loan will you repay?", name, loan),
        Phase::Saving => tr!("{name}: how much will you put away until next PayDay?", name),
        _ => tr!("{name}: which die will you move by?", name),
    }
}

pub fn choice_name(rules: &PayDay, state: &State, choice: Move) -> String {
    let board = rules.board();
    let deal = |deal: u8| &board.deals[usize::from(deal)];
    match (choice, state.phase) {
        (Move::Walk(roll), _) => {
            let square = &board.squares[rules.destination(state, choice).unwrap_or(0)].name;
            tr!("Move {roll} to {square}", roll, square)
        }
        (Move::Buy, Phase::Buying(offered)) => tr!("Buy for {price}", price = deal(offered).price),
        (Move::Sell(sold), _) => tr!("Sell for {value}", value = state.value_of(sold, board)),
        (Move::Bid(amount), _) => tr!("Bid {amount}", amount),
        (Move::Decline, Phase::Bidding(_)) => tr!("Pass"),
        (Move::Decline, Phase::Selling) => tr!("Wait for a better price"),
        (Move::Insure(policy), _) => {
            let Policy { covers: kind, price } = &board.policies[usize::from(policy)];
            tr!("Cover {kind} bills for {price}", kind, price)
        }
        (Move::Repay(Money::ZERO), _) => tr!("Repay nothing"),
        (Move::Repay(amount), _) => tr!("Repay {amount}", amount),
        (Move::Save(Money::ZERO), _) => tr!("Save nothing"),
        (Move::Save(amount), _) => tr!("Save {amount}", amount),
        _ => tr!("No, thanks"),
    }
}

pub fn choice_effect(rules: &PayDay, state: &State, choice: Move) -> String {
    let (board, player) = (rules.board(), &state.players[state.turn]);
    let paying = |price: Money| match board.loan_for(price - player.cash) {
        (Money::ZERO, _) => tr!("Leaves {cash}", cash = player.cash - price),
        (loan, Money::ZERO) => tr!("Borrows {loan}", loan),
        (loan, fee) => tr!("Borrows {loan}, for a fee of {fee}", loan, fee),
    };
    let parts = match (choice, state.phase) {
        (Move::Walk(roll), _) => {
            let square = &board.squares[rules.destination(state, choice).unwrap_or(0)];
            let wins = roll == board.jackpot_roll && state.jackpot > Money::ZERO;
            let jackpot = wins.then(|| tr!("Wins the {amount} jackpot", amount = state.jackpot));
            [jackpot, Some(square_effect(square, board))]
        }
        (Move::Buy, Phase::Buying(deal)) => return paying(board.deals[usize::from(deal)].price),
        (Move::Bid(amount), Phase::Bidding(deal)) => {
            let margin =
                tr!("Margin {margin}", margin = (state.value_of(deal, board) - amount).signed());
            [Some(margin), (amount > player.cash).then(|| tr!("Needs a loan"))]
        }
        (Move::Sell(deal), _) => {
            let Deal { text, value, .. } = &board.deals[usize::from(deal)];
            let usual =
                (state.value_of(deal, board) != *value).then(|| tr!("Usually {value}", value));
            [Some(text.clone()), usual]
        }
        (Move::Insure(policy), _) => {
            let policy = &board.policies[usize::from(policy)];
            let owed = player.owed_about(&policy.covers, board);
            let cancels =
                (owed > Money::ZERO).then(|| tr!("Cancels the {owed} that you owe", owed));
            [cancels, Some(paying(policy.price))]
        }
        (Move::Repay(amount), _) => {
            let interest = (player.loan - amount).percent(board.interest_percent);
            let next = tr!("Next interest {interest}", interest);
            [(amount != Money::ZERO).then(|| paying(amount)), Some(next)]
        }
        (Move::Save(amount), _) => {
            let interest = amount.percent(board.savings_percent.unwrap_or(0));
            let earns = (amount != Money::ZERO).then(|| tr!("Earns {interest}", interest));
            [Some(paying(amount)), earns]
        }
        _ => [None, None],
    };
    joined(parts.into_iter().flatten(), ". ")
}
