//! Where a game stands, and how it went.

use std::cmp::Ordering;

use tr::tr;

use super::log::{log, verdict};
use super::players::names;
use crate::games::payday::{Board, Money, Phase, Player, Seat, State, Table};
use crate::text::joined;
use crate::wording::games::is_you;

pub fn round(player: &Player, board: &Board) -> String {
    let (number, last) = (player.paydays + 1, board.paydays);
    match board.calendar {
        _ if player.has_finished(board) => tr!("Finished"),
        true => tr!("Month {number} of {last}", number, last),
        false => tr!("Round {number} of {last}", number, last),
    }
}

/// A player's savings, deals and policies, each with what it is worth or cost.
pub fn holdings(player: &Player, state: &State, board: &Board) -> Vec<(String, Money)> {
    let savings = (player.savings > Money::ZERO).then(|| (tr!("Savings"), player.savings));
    let deals = player.deals.iter().map(|deal| {
        (
            tr!("To sell: {deal}", deal = board.deals[usize::from(*deal)].text),
            state.value_of(*deal, board),
        )
    });
    let policies = player.policies.iter().map(|policy| {
        let policy = &board.policies[usize::from(*policy)];
        (tr!("Paid to insure against {kind} bills", kind = policy.covers), policy.price)
    });
    savings.into_iter().chain(deals).chain(policies).collect()
}

/// `Produce 80%`, for each of the market's goods.
pub fn prices(state: &State, board: &Board) -> Vec<String> {
    let each = board.goods().iter().zip(&state.prices);
    each.map(|(goods, price)| format!("{} {price}%", crate::text::capitalised(&goods.name)))
        .collect()
}

/// The whole state, and how it came about, as text to copy.
pub fn describe(table: &Table) -> String {
    let (record, state, names) = (&table.record, table.record.state(), names(table));
    let name = &names[state.turn];
    let next = match (state.phase.is_decision(), is_you(name)) {
        _ if state.phase == Phase::Over => verdict(state, &names),
        (true, true) => tr!("You choose next."),
        (true, false) => tr!("{name} chooses next.", name),
        (false, true) => tr!("You roll next."),
        (false, false) => tr!("{name} rolls next.", name),
    };
    let lines = [
        tr!("PayDay, {board}", board = table.board().name),
        tr!("Seed: {seed}", seed = record.seed()),
        tr!("Turns played: {turns}", turns = state.turns),
        tr!("Jackpot: {amount}", amount = state.jackpot),
        joined(prices(state, table.board()), ", "),
        next,
        describe_players(table),
    ];
    format!("{}\n\n{}", joined(lines, "\n"), log(record.rules(), record.events(), &names))
}

/// Like [`describe`], before the first game, when there is no seed yet.
pub fn describe_unstarted(table: &Table) -> String {
    let lines = [
        tr!("PayDay, {board}", board = table.board().name),
        tr!("No game has started yet. Press Play to start one."),
        tr!("Jackpot: {amount}", amount = table.record.state().jackpot),
        describe_players(table),
    ];
    lines.join("\n")
}

fn describe_players(table: &Table) -> String {
    let board = table.board();
    let describe = |(name, player): (String, &Player)| {
        let bills = player.bills(board).map(|bill| format!("{} {}", bill.text, bill.amount));
        let square = &board.squares[player.square].name;
        let lines = [
            format!("\n{name}"),
            round(player, board),
            tr!("Square: {number}, {square}", number = player.square, square),
            tr!("Cash: {amount}", amount = player.cash),
            tr!("Loan: {amount}", amount = player.loan),
            match player.bills.is_empty() {
                true => tr!("Bills: none"),
                false => tr!("Bills: {bills}", bills = joined(bills, ", ")),
            },
        ];
        let held = holdings(player, table.record.state(), board)
            .into_iter()
            .map(|(what, sum)| format!("{what}: {sum}"));
        joined(lines.into_iter().chain(held), "\n  ")
    };
    joined(names(table).into_iter().zip(&table.record.state().players).map(describe), "\n")
}

/// How the finished game went for one seat, for their chronicle.
pub fn result_for(table: &Table, seat: Seat) -> String {
    let (names, players) = (names(table), &table.record.state().players);
    let others = (0..names.len()).filter(|other| *other != seat);
    let best = others.max_by_key(|other| players[*other].net_worth()).unwrap_or(seat);
    let (rival, ours, theirs) =
        (&names[best], players[seat].net_worth(), players[best].net_worth());
    let game = match table.record.rules().has_choices() {
        true => format!("PayDay ({})", table.board().name),
        false => "PayDay".into(),
    };
    let result = match ours.cmp(&theirs) {
        Ordering::Greater => tr!("Won at {game} against {rival}", game, rival),
        Ordering::Equal => tr!("Drew at {game} against {rival}", game, rival),
        Ordering::Less => tr!("Lost at {game} against {rival}", game, rival),
    };
    let score = tr!("{ours} to {theirs}", ours, theirs);
    let size = (names.len() > 2).then(|| tr!("at a table of {players}", players = names.len()));
    let assisted = table.assisted.then(|| tr!("assisted"));
    joined([result, score].into_iter().chain(size).chain(assisted), ", ")
}
