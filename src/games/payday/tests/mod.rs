mod mini;
mod month;
mod properties;
mod town;

use super::{Move, PayDay, RealDice, SeatedPlayer, Table};
use crate::dice::Seed;
use crate::games::{PlayerIdentity, Rules};

fn month(paydays: u8, players: usize) -> PayDay {
    PayDay::month(paydays, players).unwrap()
}

fn table(rules: PayDay, seed: u64) -> Table {
    let seats = rules
        .opening()
        .players
        .iter()
        .map(|_| SeatedPlayer::person(PlayerIdentity::named("P")))
        .collect();
    Table::new("id".into(), rules, seats, Seed::from_entropy(seed), RealDice::Nobody)
}

/// Makes so many moves, with whichever choice the position's own numbers point to.
fn advance(table: &mut Table, moves: usize) {
    for _ in 0..moves {
        let (rules, state) = (table.record.rules(), table.record.state());
        let options = rules.options(state);
        let at = table.record.history().len() * 7 + state.players[state.turn].square;
        let choice = options.get(at % options.len().max(1)).copied().unwrap_or(Move::Roll);
        if table.is_over() {
            return;
        }
        table.play_on(choice).unwrap();
    }
}

fn finish(mut table: Table) -> Table {
    advance(&mut table, 5_000);
    table
}
