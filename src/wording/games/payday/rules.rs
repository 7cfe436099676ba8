//! What each square does, and a board's rules in full.

use tr::tr;

use crate::games::payday::{Board, CardKind, Money, Passing, Policy, Square, SquareKind};
use crate::text::joined;

/// What a square pays or costs, in the few letters that fit on it.
pub fn square_amount(square: &Square, board: &Board) -> String {
    match square.kind {
        SquareKind::Income => square.amount.signed(),
        SquareKind::Expense => (-square.amount).signed(),
        SquareKind::Prize => tr!("{amount} × roll", amount = square.amount),
        SquareKind::Gamble => format!("±{}", square.amount),
        SquareKind::PayDay => board.wages.signed(),
        SquareKind::Party => tr!("{amount} each", amount = square.amount.signed()),
        SquareKind::Levy => tr!("{amount} each", amount = (-square.amount).signed()),
        _ => String::new(),
    }
}

pub fn square_effect(square: &Square, board: &Board) -> String {
    let (amount, wages) = (square.amount, board.wages);
    match square.kind {
        SquareKind::Start => tr!("Each round begins here"),
        SquareKind::Mail => tr!("Draw a card; bills are held until PayDay"),
        SquareKind::Income => tr!("Receive {amount}", amount),
        SquareKind::Expense => tr!("Pay {amount} into the jackpot", amount),
        SquareKind::Prize => tr!("Roll again, and receive {amount} for each pip", amount),
        SquareKind::Gamble => {
            tr!("Roll again: odd wins {amount}, and even loses it to the jackpot", amount)
        }
        SquareKind::Market => tr!("Everybody may sell one deal, you first"),
        SquareKind::Party => tr!("Everybody else pays you {amount}", amount),
        SquareKind::Levy => tr!("Everybody pays {amount} into the jackpot", amount),
        SquareKind::Deal if board.bid_step.is_some() => {
            tr!("A deal goes to auction, and you bid last")
        }
        SquareKind::Deal => tr!("You may buy a deal"),
        SquareKind::Buyer => tr!("Sell one of your deals"),
        SquareKind::Insurance => tr!("You may insure against one kind of bill"),
        SquareKind::Rest => tr!("Nothing happens"),
        SquareKind::PayDay => tr!("Receive {wages} in wages, and settle bills and loans", wages),
    }
}

pub fn rules(board: &Board) -> String {
    let Board { starting_cash: cash, loan_step: step, jackpot_roll: roll, fee_percent, .. } = board;
    let start = match board.two_dice {
        true => tr!(
            "Everyone starts with {cash}, and takes turns to roll two dice and move by either.",
            cash
        ),
        false => {
            tr!("Everyone starts with {cash}, and takes turns to roll one die and move.", cash)
        }
    };
    let end = tr!("When all have had {n} PayDay, the highest cash minus loan wins."
        | "When all have had {n} PayDays, the highest cash minus loan wins." % board.paydays);
    let policies = joined(board.policies.iter().map(|one| policy(one, board)), "; ");
    let squares = board.squares.iter().enumerate();
    let distinct = squares.filter(|(at, square)| !board.squares[..*at].contains(square));
    let squares =
        distinct.map(|(_, one)| format!("• {}: {}.", one.name, square_effect(one, board)));
    let paragraphs = [
        Some(format!("{start} {end}")),
        Some(tr!("The jackpot collects every expense. Moving by a {roll} wins it all, before the square acts.", roll)),
        Some(tr!("If you cannot pay, you borrow the fewest {step}s that cover it.", step)),
        (*fee_percent > 0).then(|| tr!("The bank keeps {fee_percent}% of whatever it lends.", fee_percent)),
        board.shuffled.then(|| tr!("No card comes again until all of its deck have come.")),
        (board.first_seat_bonus > Money::ZERO).then(|| tr!("Whoever goes first starts with {bonus} more.", bonus = board.first_seat_bonus)),
        board.bid_step.map(|_| tr!("An auction goes once round the table. Each player bids or passes, and whoever landed there bids last. Players who have finished still take part.")),
        board.has(SquareKind::Deal).then(|| match board.has(SquareKind::Market) {
            true => tr!("A deal can be sold on your own Buyer day or on anybody’s market day, one at a time. One that is unsold at the end is worth nothing."),
            false => tr!("A deal can be sold only on a Buyer day, one at a time. One that is unsold at the end is worth nothing."),
        }),
        board.market.as_ref().map(|market| tr!("A deal fetches its value at the price of its goods. Each sale lowers that price by {fall} points, and raises the others by {rise}. Prices stay from 40% to 160%.", fall = market.fall, rise = market.rise)),
        (!policies.is_empty()).then(|| tr!("Insurance cancels every bill of one kind that you hold or ever get: {policies}.", policies)),
        Some(payday(board)),
        Some(joined(squares, "\n")),
    ];
    joined(paragraphs.into_iter().flatten(), "\n\n")
}

fn policy(Policy { covers: kind, price }: &Policy, board: &Board) -> String {
    let bills = || {
        board
            .mail
            .iter()
            .filter(|card| card.kind == CardKind::Bill && card.about == *kind)
            .map(|card| card.amount)
    };
    let (some, all, sum) = (bills().count(), board.mail.len(), bills().sum::<Money>());
    tr!("{kind} for {price} ({some} of the {all} cards, {sum} in all)", kind, price, some, all, sum)
}

fn payday(board: &Board) -> String {
    let Board { wages, loan_step: step, interest_percent: interest, .. } = board;
    let settling = match board.savings_percent {
        Some(percent) => tr!(
            "On PayDay you receive {wages}, pay all your bills and {interest}% interest on your loan, borrow if you are short, choose how many {step}s to repay and to save (savings cannot be touched until the next PayDay, and then come back with {percent}% interest), and go back to the start.",
            wages,
            interest,
            step,
            percent
        ),
        None => tr!(
            "On PayDay you receive {wages}, pay all your bills and {interest}% interest on your loan, borrow if you are short, repay as many {step}s as you can, and go back to the start.",
            wages,
            interest,
            step
        ),
    };
    let passing = match board.passing {
        Passing::Stop => tr!("You stop there even if your roll would take you past."),
        Passing::CarryOn => tr!("Afterwards you carry on by the rest of your roll."),
    };
    format!("{settling} {passing}")
}
