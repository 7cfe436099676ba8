//! The game in words, for the log, the command line, screen readers and the chronicle.

use super::board::Passing;
use super::{Board, Card, CardKind, Event, Money, Phase, Seat, Square, SquareKind, State, Table};

/// One event as a sentence, given the state just before it.
pub fn event(event: &Event, before: &State, board: &Board, names: &[String]) -> Option<String> {
    let name = event.seat().map_or("", |seat| &names[seat]);
    Some(match *event {
        Event::Rolled { roll, .. } => format!("Turn {}. {name} rolls {roll}.", before.turns + 1),
        Event::WonJackpot { amount: Money::ZERO, .. } => {
            "That would win the jackpot, but it is empty.".into()
        }
        Event::WonJackpot { amount, .. } => format!("Jackpot! {name} wins {amount}."),
        Event::Moved { to, .. } => format!("{name} moves to {}.", board.squares[to].name),
        Event::RolledForChance { roll, .. } => format!("{name} rolls again: {roll}."),
        Event::Received { amount, .. } => format!("{name} receives {amount}."),
        Event::Borrowed { amount, .. } => format!("{name} is short, and borrows {amount}."),
        Event::Paid { amount, .. } => format!("{name} pays {amount} into the jackpot."),
        Event::GotMail { card, .. } => {
            format!("{name} gets {}.", mail(&board.mail[usize::from(card)]))
        }
        Event::Rested { .. } => format!("{name} takes it easy."),
        Event::PayDay { seat, statement } => {
            let player = &before.players[seat];
            let lines = statement.lines().into_iter().filter(|(_, amount)| *amount != Money::ZERO);
            let lines: String = lines
                .map(|(what, amount)| format!(", {} {}", what.to_lowercase(), amount.signed()))
                .collect();
            let then = if player.paydays + 1 >= board.paydays {
                "has finished"
            } else {
                "goes back to the start"
            };
            format!(
                "Cash {}{lines}, leaving {}. {name} {then}.",
                player.cash,
                player.cash + statement.net()
            )
        }
        Event::RolledOther { roll, .. } => format!("The other die shows {roll}."),
        Event::Chose { roll, .. } => format!("{name} takes the {roll}."),
        Event::Charged { amount, .. } => format!("The bank keeps {amount} of that."),
        Event::Covered { card, .. } => {
            let bill = &board.mail[usize::from(card)];
            format!("Insurance cancels {name}’s bill: {}, {}.", bill.text, bill.amount)
        }
        Event::Offered { deal, .. } => {
            let deal = &board.deals[usize::from(deal)];
            format!("On offer: {}, for {}, to sell at {}.", deal.text, deal.price, deal.value)
        }
        Event::Bought { .. } => format!("{name} buys it."),
        Event::Sold { deal, .. } => {
            let deal = &board.deals[usize::from(deal)];
            format!("{name} sells a deal for {}: {}.", deal.value, deal.text)
        }
        Event::Insured { policy, .. } => {
            let policy = &board.policies[usize::from(policy)];
            format!("{name} insures against {} bills for {}.", policy.covers, policy.price)
        }
        Event::Declined { .. } => match before.phase {
            Phase::Selling => format!("{name} sells nothing."),
            Phase::Insuring => format!("{name} buys no insurance."),
            _ => format!("{name} says no."),
        },
        Event::Repaid { amount, .. } => format!("{name} repays {amount}."),
        Event::Saved { amount, .. } => format!("{name} saves {amount}."),
        Event::TurnPassed { .. } | Event::Asked { .. } => return None,
        Event::Ended { .. } => {
            format!("Game over. {} {}", verdict(before, names), standings(before, names))
        }
    })
}

fn mail(card: &Card) -> String {
    match card.kind {
        CardKind::Bill => format!("a bill to pay on PayDay: {}, {}", card.text, card.amount),
        CardKind::Advertisement => format!("an advertisement: {}", card.text),
        CardKind::Windfall => format!("a windfall: {}", card.text),
        CardKind::Postcard => format!("a postcard: {}", card.text),
    }
}

/// `Mira wins!`
pub fn verdict(state: &State, names: &[String]) -> String {
    state.leader().map_or("It’s a draw!".into(), |seat| format!("{} wins!", names[seat]))
}

pub fn standings(state: &State, names: &[String]) -> String {
    let each = names
        .iter()
        .zip(&state.players)
        .map(|(name, player)| format!("{name} {}", player.net_worth()));
    let has_saved = state.players.iter().any(|player| player.savings > Money::ZERO);
    let held = if has_saved { "Cash and savings" } else { "Cash" };
    format!("{held} minus loan: {}.", each.collect::<Vec<_>>().join(", "))
}

/// What a square does, in the few letters that fit on it.
pub fn price(square: &Square, board: &Board) -> String {
    match square.kind {
        SquareKind::Income => square.amount.signed(),
        SquareKind::Expense => (Money::ZERO - square.amount).signed(),
        SquareKind::Prize => format!("{} × roll", square.amount),
        SquareKind::Gamble => format!("±{}", square.amount),
        SquareKind::PayDay => board.wages.signed(),
        _ => String::new(),
    }
}

/// What a square does, in full.
pub fn effect(square: &Square, board: &Board) -> String {
    let amount = square.amount;
    match square.kind {
        SquareKind::Start => "Each round begins here".into(),
        SquareKind::Mail => "Draw a card; bills are held until PayDay".into(),
        SquareKind::Income => format!("Receive {amount}"),
        SquareKind::Expense => format!("Pay {amount} into the jackpot"),
        SquareKind::Prize => format!("Roll again, and receive {amount} for each pip"),
        SquareKind::Gamble => {
            format!("Roll again: odd wins {amount}, and even loses it to the jackpot")
        }
        SquareKind::Deal => "You may buy a deal".into(),
        SquareKind::Buyer => "Sell one of your deals".into(),
        SquareKind::Insurance => "You may insure against one kind of bill".into(),
        SquareKind::Rest => "Nothing happens".into(),
        SquareKind::PayDay => {
            format!("Receive {} in wages, and settle bills and loans", board.wages)
        }
    }
}

pub fn round(state: &State, seat: Seat, board: &Board) -> String {
    match &state.players[seat] {
        player if player.has_finished(board) => "Finished".into(),
        player => format!(
            "{} {} of {}",
            if board.calendar { "Month" } else { "Round" },
            player.paydays + 1,
            board.paydays
        ),
    }
}

/// A player's savings, deals and policies, each with what it is worth or cost.
pub fn holdings(state: &State, seat: Seat, board: &Board) -> Vec<(String, Money)> {
    let player = &state.players[seat];
    let savings = (player.savings > Money::ZERO).then(|| ("Savings".to_owned(), player.savings));
    let deals = player
        .deals
        .iter()
        .map(|deal| &board.deals[usize::from(*deal)])
        .map(|deal| (format!("To sell: {}", deal.text), deal.value));
    let policies = player.policies.iter().map(|policy| &board.policies[usize::from(*policy)]);
    savings
        .into_iter()
        .chain(deals)
        .chain(policies.map(|policy| {
            (format!("Paid to insure against {} bills", policy.covers), policy.price)
        }))
        .collect()
}

/// `Saved $500 · 2 deals · Insured: car, home`.
pub fn holdings_in_brief(state: &State, seat: Seat, board: &Board) -> String {
    let player = &state.players[seat];
    let covers = player.policies.iter().map(|policy| &board.policies[usize::from(*policy)].covers);
    let parts = [
        (player.savings > Money::ZERO).then(|| format!("Saved {}", player.savings)),
        (!player.deals.is_empty()).then(|| crate::text::count(player.deals.len(), "deal")),
        (!player.policies.is_empty())
            .then(|| format!("Insured: {}", crate::text::joined(covers, ", "))),
    ];
    crate::text::joined(parts.into_iter().flatten(), " · ")
}

/// The paragraphs of the rules that only some boards have.
fn choices(board: &Board) -> String {
    let policies = board.policies.iter().map(|policy| {
        let bills = || board.mail.iter().filter(|card| card.about == policy.covers);
        format!(
            "{} for {} ({} of the {} cards, {} in all)",
            policy.covers,
            policy.price,
            bills().count(),
            board.mail.len(),
            bills().map(|card| card.amount).sum::<Money>()
        )
    });
    let paragraphs = [
        (board.fee_percent > 0).then(|| format!("The bank keeps {}% of whatever it lends.", board.fee_percent)),
        board.shuffled.then(|| "No card comes again until all of its deck have come.".into()),
        board.has(SquareKind::Deal).then(|| "A deal can be sold only on a Buyer day, one at a time. One that is unsold at the end is worth nothing.".into()),
        (!board.policies.is_empty()).then(|| {
            format!("Insurance cancels every bill of one kind that you hold or ever get: {}.", crate::text::joined(policies, "; "))
        }),
    ];
    paragraphs.into_iter().flatten().map(|paragraph| paragraph + "\n\n").collect()
}

pub fn rules(board: &Board) -> String {
    let Board { paydays, starting_cash, wages, loan_step, interest_percent, jackpot_roll, .. } =
        board;
    let passing = match board.passing {
        Passing::Stop => "You stop there even if your roll would take you past.",
        Passing::CarryOn => "Afterwards you carry on by the rest of your roll.",
    };
    let squares = board.squares.iter().enumerate();
    let distinct = squares.filter(|(at, square)| !board.squares[..*at].contains(square));
    let squares: Vec<String> = distinct
        .map(|(_, square)| format!("• {}: {}.", square.name, effect(square, board)))
        .collect();
    let moving = if board.two_dice { "two dice and move by either" } else { "one die and move" };
    let settling = match board.savings_percent {
        Some(percent) => format!(
            "choose how many {loan_step}s to repay and to save (savings cannot be touched until the next PayDay, and then come back with {percent}% interest)"
        ),
        None => format!("repay as many {loan_step}s as you can"),
    };
    let choices = choices(board);
    format!(
        "Everyone starts with {starting_cash}, and takes turns to roll {moving}. When all have had {}, \
         the highest cash minus loan wins.\n\n\
         The jackpot collects every expense. Moving by a {jackpot_roll} wins it all, before the square acts.\n\n\
         If you cannot pay, you borrow the fewest {loan_step}s that cover it.\n\n{choices}\
         On PayDay you receive {wages}, pay all your bills and {interest_percent}% interest on your loan, borrow if \
         you are short, {settling}, and go back to the start. {passing}\n\n{}",
        crate::text::count((*paydays).into(), "PayDay"),
        squares.join("\n")
    )
}

impl Table {
    /// The game's first `count` events, a line for each turn.
    pub fn log(&self, count: usize) -> String {
        let (mut log, names) = (String::new(), self.names());
        self.record.replay(count, |before, happened| {
            extend_log(&mut log, happened, before, self.board(), &names)
        });
        log
    }

    /// The whole state, and how it came about, as text to copy.
    pub fn describe(&self) -> String {
        let (state, board, names) = (self.record.state(), self.board(), self.names());
        let next = match state.phase {
            Phase::Over => verdict(state, &names),
            _ => format!(
                "{} {} next.",
                names[state.turn],
                if state.phase.is_decision() { "chooses" } else { "rolls" }
            ),
        };
        let (seed, turns, jackpot) = (self.record.seed(), state.turns, state.jackpot);
        format!(
            "PayDay, {}\nSeed: {seed}\nTurns played: {turns}\nJackpot: {jackpot}\n{next}\n{}\n\n{}",
            board.name,
            self.describe_players(),
            self.log(usize::MAX)
        )
    }

    /// Like [`Table::describe`], for a table that is laid but has no game, and so no seed, yet.
    pub fn describe_unstarted(&self) -> String {
        format!(
            "PayDay, {}\nNo game has started yet. Press Play to start one.\nJackpot: {}\n{}",
            self.board().name,
            self.record.state().jackpot,
            self.describe_players()
        )
    }

    fn describe_players(&self) -> String {
        let (state, board, names) = (self.record.state(), self.board(), self.names());
        let mut lines = Vec::new();
        for (seat, player) in state.players.iter().enumerate() {
            let bills: Vec<String> =
                player.bills(board).map(|bill| format!("{} {}", bill.text, bill.amount)).collect();
            lines.push(format!(
                "\n{}\n  {}\n  Square: {}, {}\n  Cash: {}\n  Loan: {}\n  Bills: {}",
                names[seat],
                round(state, seat, board),
                player.square,
                board.squares[player.square].name,
                player.cash,
                player.loan,
                if bills.is_empty() { "none".into() } else { bills.join(", ") }
            ));
            lines.extend(
                holdings(state, seat, board)
                    .into_iter()
                    .map(|(what, amount)| format!("  {what}: {amount}")),
            );
        }
        lines.join("\n")
    }

    /// How the finished game went for one seat, for their chronicle.
    pub fn result_for(&self, seat: Seat) -> String {
        let (state, names) = (self.record.state(), self.names());
        let best_other = (0..names.len())
            .filter(|other| *other != seat)
            .max_by_key(|other| state.players[*other].net_worth());
        let other = best_other.unwrap_or(seat);
        let (ours, theirs) = (state.players[seat].net_worth(), state.players[other].net_worth());
        let verb = match ours.cmp(&theirs) {
            std::cmp::Ordering::Greater => "Won",
            std::cmp::Ordering::Equal => "Drew",
            std::cmp::Ordering::Less => "Lost",
        };
        let board = if self.record.rules().has_choices() {
            format!(" ({})", self.board().name)
        } else {
            String::new()
        };
        let field = if names.len() > 2 {
            format!(", at a table of {}", names.len())
        } else {
            String::new()
        };
        format!(
            "{verb} at PayDay{board} against {}, {ours} to {theirs}{field}{}",
            names[other],
            if self.assisted { ", assisted" } else { "" }
        )
    }
}

/// Adds an event to a log in which each turn, and the result, has a line.
pub fn extend_log(
    log: &mut String,
    happened: &Event,
    before: &State,
    board: &Board,
    names: &[String],
) {
    if let Some(sentence) = event(happened, before, board, names) {
        if !log.is_empty() {
            log.push(if matches!(happened, Event::Rolled { .. } | Event::Ended { .. }) {
                '\n'
            } else {
                ' '
            });
        }
        log.push_str(&sentence);
    }
}
