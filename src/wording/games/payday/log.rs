//! A game's events as sentences.

use tr::tr;

use crate::dice::Die;
use crate::games::Rules;
use crate::games::payday::{
    Board, Card, CardKind, Deal, Event, Money, PayDay, Phase, Policy, State, Statement,
    TurningPoint,
};
use crate::text::{capitalised, joined};
use crate::wording::games::is_you;

/// A game from its start, with a line for each turn and one for the result.
pub fn log<'a>(
    rules: &PayDay,
    events: impl Iterator<Item = &'a Event>,
    names: &[String],
) -> String {
    let (mut log, mut state) = (String::new(), rules.opening());
    for event in events {
        extend_log(&mut log, event, &state, rules.board(), names);
        rules.apply(&mut state, event);
    }
    log
}

/// Adds an event to a log, given the state just `before` it.
fn extend_log(log: &mut String, event: &Event, before: &State, board: &Board, names: &[String]) {
    if let Some(sentence) = sentence(event, before, board, names) {
        let starts_line = matches!(event, Event::Rolled { .. } | Event::Ended { .. });
        log.extend((!log.is_empty()).then_some(if starts_line { '\n' } else { ' ' }));
        log.push_str(&sentence);
    }
}

/// An event in few enough words for one line of the window's log, given the state just `before` it.
pub fn brief(event: &Event, before: &State, board: &Board, names: &[String]) -> Option<String> {
    match *event {
        Event::WonJackpot { amount: Money::ZERO, .. }
        | Event::Chose { .. }
        | Event::Rested { .. } => None,
        Event::Repaid { amount: Money::ZERO, .. } | Event::Saved { amount: Money::ZERO, .. } => {
            None
        }
        Event::GotMail { card, .. } => {
            let Card { kind, text, amount, .. } = &board.mail[usize::from(card)];
            Some(if *kind == CardKind::Bill {
                tr!("Bill of {amount}: {text}.", amount, text)
            } else {
                format!("{text}.")
            })
        }
        Event::Covered { card, .. } => Some(tr!(
            "Insurance cancels a bill of {amount}.",
            amount = board.mail[usize::from(card)].amount
        )),
        Event::Offered { deal, .. } => {
            Some(tr!("On offer: {text}.", text = board.deals[usize::from(deal)].text))
        }
        Event::Sold { seat, deal, .. } => {
            Some(match (before.value_of(deal, board), &names[seat]) {
                (value, name) if is_you(name) => tr!("You sell for {value}.", value),
                (value, name) => tr!("{name} sells for {value}.", name, value),
            })
        }
        Event::PayDay { seat, statement } => {
            Some(tr!("PayDay leaves {cash}.", cash = before.players[seat].cash + statement.net()))
        }
        Event::Ended { .. } => Some(verdict(before, names)),
        _ => sentence(event, before, board, names),
    }
}

pub fn two_dice(turn: u32, name: &str, [first, second]: [Die; 2]) -> String {
    match is_you(name) {
        true => tr!("Turn {turn}. You roll {first} and {second}.", turn, first, second),
        false => tr!("Turn {turn}. {name} rolls {first} and {second}.", turn, name, first, second),
    }
}

/// `Turn 9, Mail. Mira gets a bill… Ash takes the lead.`
pub fn turning_point(point: &TurningPoint, board: &Board, names: &[String]) -> String {
    let TurningPoint { before, event, new_leader } = point;
    let square = &board.squares[before.players[before.mover()].square].name;
    let when = match event {
        Event::WonJackpot { .. } => tr!("Turn {turn}.", turn = before.turns),
        _ => tr!("Turn {turn}, {square}.", turn = before.turns, square),
    };
    let lead = new_leader.map(|seat| match &names[seat] {
        name if is_you(name) => tr!("You take the lead."),
        name => tr!("{name} takes the lead.", name),
    });
    let deal = match *event {
        Event::WonAuction { deal, .. } | Event::Bought { deal, .. } => {
            format!("{}.", board.deals[usize::from(deal)].text)
        }
        _ => String::new(),
    };
    joined([when, deal].into_iter().chain(sentence(event, before, board, names)).chain(lead), " ")
}

fn sentence(event: &Event, before: &State, board: &Board, names: &[String]) -> Option<String> {
    let name = event.seat().map_or("", |seat| &names[seat]);
    let (you, turn) = (is_you(name), before.turns + 1);
    Some(match *event {
        Event::Rolled { roll, .. } if you => tr!("Turn {turn}. You roll {roll}.", turn, roll),
        Event::Rolled { roll, .. } => tr!("Turn {turn}. {name} rolls {roll}.", turn, name, roll),
        Event::WonJackpot { amount: Money::ZERO, .. } => {
            tr!("That would win the jackpot, but it is empty.")
        }
        Event::WonJackpot { amount, .. } if you => tr!("Jackpot! You win {amount}.", amount),
        Event::WonJackpot { amount, .. } => tr!("Jackpot! {name} wins {amount}.", name, amount),
        Event::Moved { to, .. } if you => tr!("You move to {to}.", to = board.squares[to].name),
        Event::Moved { to, .. } => tr!("{name} moves to {to}.", name, to = board.squares[to].name),
        Event::RolledForChance { roll, .. } if you => tr!("You roll again: {roll}.", roll),
        Event::RolledForChance { roll, .. } => tr!("{name} rolls again: {roll}.", name, roll),
        Event::Received { amount, .. } if you => tr!("You receive {amount}.", amount),
        Event::Received { amount, .. } => tr!("{name} receives {amount}.", name, amount),
        Event::Borrowed { amount, .. } if you => tr!("You are short, and borrow {amount}.", amount),
        Event::Borrowed { amount, .. } => {
            tr!("{name} is short, and borrows {amount}.", name, amount)
        }
        Event::Paid { amount, .. } if you => tr!("You pay {amount} into the jackpot.", amount),
        Event::Paid { amount, .. } => tr!("{name} pays {amount} into the jackpot.", name, amount),
        Event::GotMail { card, .. } => mail(name, &board.mail[usize::from(card)]),
        Event::Rested { .. } if you => tr!("You take it easy."),
        Event::Rested { .. } => tr!("{name} takes it easy.", name),
        Event::PayDay { seat, statement } => {
            let player = &before.players[seat];
            let lines = statement_lines(&statement).map(|(what, amount)| {
                format!("{} {}", crate::text::mid_sentence(&what), amount.signed())
            });
            let sums = joined([player.cash.to_string()].into_iter().chain(lines), ", ");
            let then = match (player.paydays + 1 >= board.paydays, you) {
                (true, true) => tr!("You have finished."),
                (true, false) => tr!("{name} has finished.", name),
                (false, true) => tr!("You go back to the start."),
                (false, false) => tr!("{name} goes back to the start.", name),
            };
            let left = player.cash + statement.net();
            joined([tr!("Cash {sums}, leaving {left}.", sums, left), then], " ")
        }
        Event::RolledOther { roll, .. } => tr!("The other die shows {roll}.", roll),
        Event::Chose { roll, .. } if you => tr!("You take the {roll}.", roll),
        Event::Chose { roll, .. } => tr!("{name} takes the {roll}.", name, roll),
        Event::Charged { amount, .. } => tr!("The bank keeps {amount} of that.", amount),
        Event::Covered { card, .. } => {
            let Card { text, amount, .. } = &board.mail[usize::from(card)];
            match you {
                true => tr!("Insurance cancels your bill: {text}, {amount}.", text, amount),
                _ => tr!("Insurance cancels {name}’s bill: {text}, {amount}.", name, text, amount),
            }
        }
        Event::Offered { deal, .. } => {
            let (Deal { text, price, .. }, value) =
                (&board.deals[usize::from(deal)], before.value_of(deal, board));
            match board.bid_step {
                Some(_) => tr!(
                    "Up for auction: {text}, from {price}, to sell at {value}.",
                    text,
                    price,
                    value
                ),
                None => {
                    tr!("On offer: {text}, for {price}, to sell at {value}.", text, price, value)
                }
            }
        }
        Event::Bought { .. } if you => tr!("You buy it."),
        Event::Bought { .. } => tr!("{name} buys it.", name),
        Event::Sold { deal, .. } => {
            let (text, value) =
                (&board.deals[usize::from(deal)].text, before.value_of(deal, board));
            match you {
                true => tr!("You sell a deal for {value}: {text}.", value, text),
                false => tr!("{name} sells a deal for {value}: {text}.", name, value, text),
            }
        }
        Event::Insured { policy, .. } => {
            let Policy { covers: kind, price } = &board.policies[usize::from(policy)];
            match you {
                true => tr!("You insure against {kind} bills for {price}.", kind, price),
                false => tr!("{name} insures against {kind} bills for {price}.", name, kind, price),
            }
        }
        Event::Declined { .. } => match before.phase {
            Phase::Insuring if you => tr!("You buy no insurance."),
            Phase::Insuring => tr!("{name} buys no insurance.", name),
            Phase::Bidding(_) if you => tr!("You pass."),
            Phase::Bidding(_) => tr!("{name} passes.", name),
            Phase::Selling if you => tr!("You wait for a better price."),
            Phase::Selling => tr!("{name} waits for a better price.", name),
            _ if you => tr!("You say no."),
            _ => tr!("{name} says no.", name),
        },
        Event::Repaid { amount, .. } if you => tr!("You repay {amount}.", amount),
        Event::Repaid { amount, .. } => tr!("{name} repays {amount}.", name, amount),
        Event::Saved { amount, .. } if you => tr!("You save {amount}.", amount),
        Event::Saved { amount, .. } => tr!("{name} saves {amount}.", name, amount),
        Event::Bid { amount, .. } if you => tr!("You bid {amount}.", amount),
        Event::Bid { amount, .. } => tr!("{name} bids {amount}.", name, amount),
        Event::WonAuction { amount, .. } if you => tr!("Sold to you, for {amount}.", amount),
        Event::WonAuction { amount, .. } => tr!("Sold to {name}, for {amount}.", name, amount),
        Event::PriceMoved { goods, from, to } => {
            let goods = capitalised(&board.goods()[usize::from(goods)].name);
            if to > from {
                tr!("{goods}: up to {to}%.", goods, to)
            } else {
                tr!("{goods}: down to {to}%.", goods, to)
            }
        }
        Event::Gave { to, amount, .. } => match &names[to] {
            other if you => tr!("You pay {other} {amount}.", other, amount),
            other if is_you(other) => tr!("{name} pays you {amount}.", name, amount),
            other => tr!("{name} pays {other} {amount}.", name, other, amount),
        },
        Event::TurnPassed { .. }
        | Event::Asked { .. }
        | Event::Opened { .. }
        | Event::Closed { .. } => return None,
        Event::Ended { .. } => {
            joined([tr!("Game over."), verdict(before, names), standings(before, names)], " ")
        }
    })
}

fn mail(name: &str, Card { kind, text, amount, .. }: &Card) -> String {
    let you = is_you(name);
    match kind {
        CardKind::Bill if you => {
            tr!("You get a bill to pay on PayDay: {text}, {amount}.", text, amount)
        }
        CardKind::Bill => {
            tr!("{name} gets a bill to pay on PayDay: {text}, {amount}.", name, text, amount)
        }
        CardKind::Advertisement if you => tr!("You get an advertisement: {text}.", text),
        CardKind::Advertisement => tr!("{name} gets an advertisement: {text}.", name, text),
        CardKind::Windfall if you => tr!("You get a windfall: {text}.", text),
        CardKind::Windfall => tr!("{name} gets a windfall: {text}.", name, text),
        CardKind::News => tr!("News: {text}.", text),
        CardKind::Gift | CardKind::Treat if you => tr!("You get a card: {text}.", text),
        CardKind::Gift | CardKind::Treat => tr!("{name} gets a card: {text}.", name, text),
        CardKind::Postcard if you => tr!("You get a postcard: {text}.", text),
        CardKind::Postcard => tr!("{name} gets a postcard: {text}.", name, text),
    }
}

/// Each line of a PayDay that is not zero, with what it does to cash.
pub fn statement_lines(statement: &Statement) -> impl Iterator<Item = (String, Money)> {
    let lines = [
        (tr!("Wages"), statement.wages),
        (tr!("Savings"), statement.savings),
        (tr!("Bills"), -statement.bills),
        (tr!("Interest"), -statement.interest),
        (tr!("Borrowed"), statement.borrowed),
        (tr!("Loan fee"), -statement.fee),
        (tr!("Repaid"), -statement.repaid),
    ];
    lines.into_iter().filter(|(_, amount)| *amount != Money::ZERO)
}

pub fn verdict(state: &State, names: &[String]) -> String {
    match state.leader().map(|seat| &names[seat]) {
        Some(name) if is_you(name) => tr!("You win!"),
        Some(name) => tr!("{name} wins!", name),
        None => tr!("It’s a draw!"),
    }
}

pub fn standings(state: &State, names: &[String]) -> String {
    let each = names.iter().zip(&state.players);
    let list = joined(each.map(|(name, player)| format!("{name} {}", player.net_worth())), ", ");
    match state.players.iter().any(|player| player.savings > Money::ZERO) {
        true => tr!("Cash and savings minus loan: {list}.", list),
        false => tr!("Cash minus loan: {list}.", list),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Seed;
    use crate::games::payday::{Style, play_scripted};

    #[test]
    fn a_player_named_you_is_spoken_to_in_the_second_person() {
        let (rules, names) = (PayDay::month(6, 6).unwrap(), ["You"; 6].map(String::from));
        let (_, events) = play_scripted(&rules, &[Style::Easy], &Seed::new("1"), &[], &[]);
        let log = log(&rules, events.iter(), &names);
        assert!(log.contains("You win!") && log.contains("cancels your bill"), "{log}");
        assert!(!log.contains("You’s"));
        for after in log.split("You ").skip(1) {
            assert!(!after.split([' ', '.', '!']).next().unwrap().ends_with('s'), "You {after}");
        }
    }
}
