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
        Event::TurnPassed { .. } => return None,
        Event::Ended { .. } => {
            format!("Game over. {} {}", verdict(before, names), standings(before, names))
        }
    })
}

fn mail(card: &Card) -> String {
    match card.kind {
        CardKind::Bill => format!("a bill to pay on PayDay: {}, {}", card.text, card.amount),
        CardKind::Advertisement => format!("an advertisement: {}", card.text),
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
    format!("Cash minus loan: {}.", each.collect::<Vec<_>>().join(", "))
}

/// What a square does, in the few letters that fit on it.
pub fn price(square: &Square, board: &Board) -> String {
    match square.kind {
        SquareKind::Income => square.amount.signed(),
        SquareKind::Expense => (Money::ZERO - square.amount).signed(),
        SquareKind::Prize => format!("{} × roll", square.amount),
        SquareKind::Gamble => format!("±{}", square.amount),
        SquareKind::PayDay => board.wages.signed(),
        SquareKind::Start | SquareKind::Mail | SquareKind::Rest => String::new(),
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
        SquareKind::Rest => "Nothing happens".into(),
        SquareKind::PayDay => {
            format!("Receive {} in wages, and settle bills and loans", board.wages)
        }
    }
}

pub fn round(state: &State, seat: Seat, board: &Board) -> String {
    match &state.players[seat] {
        player if player.has_finished(board) => "Finished".into(),
        player => format!("Round {} of {}", player.paydays + 1, board.paydays),
    }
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
    format!(
        "Everyone starts with {starting_cash}, and takes turns to roll one die and move. When all have had {}, \
         the highest cash minus loan wins.\n\n\
         The jackpot collects every expense. A {jackpot_roll} rolled to move wins it all, before the square acts.\n\n\
         If you cannot pay, you borrow the fewest {loan_step}s that cover it.\n\n\
         On PayDay you receive {wages}, pay all your bills and {interest_percent}% interest on your loan, borrow if \
         you are short, repay as many {loan_step}s as you can, and go back to the start. {passing}\n\n{}",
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
            _ => format!("{} rolls next.", names[state.turn]),
        };
        let (seed, turns, jackpot) = (self.record.seed(), state.turns, state.jackpot);
        let mut lines = vec![format!(
            "PayDay, {}\nSeed: {seed}\nTurns played: {turns}\nJackpot: {jackpot}\n{next}",
            board.name
        )];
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
        }
        format!("{}\n\n{}", lines.join("\n"), self.log(usize::MAX))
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
        format!("{verb} at PayDay against {}, {ours} to {theirs}", names[other])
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
