//! The players' names, and what the page says about one player.

use tr::tr;

use crate::games::payday::{Money, SeatedPlayer, Table};
use crate::text;
use crate::wording::games::is_you;

/// What a computer is called. It has a `number` at a table with others.
pub fn computer_name(number: Option<usize>) -> String {
    number.map_or_else(|| tr!("Computer"), |number| tr!("Computer {number}", number))
}

/// The name of each seat, as it is shown.
pub fn names(table: &Table) -> Vec<String> {
    let short_name = |seated: &SeatedPlayer| match seated.identity.short_name() {
        name if !seated.computer && text::same_ignoring_case(&name, &computer_name(None)) => {
            tr!("{name} (you)", name)
        }
        name => name,
    };
    table.seats.iter().map(short_name).collect()
}

pub fn is_here(name: &str) -> String {
    if is_you(name) { tr!("You are here.") } else { tr!("{name} is here.", name) }
}

pub fn is_playing(name: &str) -> String {
    if is_you(name) { tr!("You are playing…") } else { tr!("{name} is playing…", name) }
}

pub fn is_thinking(name: &str) -> String {
    if is_you(name) { is_playing(name) } else { tr!("{name} is thinking…", name) }
}

pub fn may_roll(name: &str) -> String {
    if is_you(name) { tr!("Your roll.") } else { tr!("Your roll, {name}.", name) }
}

pub fn has_not_rolled(name: &str) -> String {
    if is_you(name) { tr!("You have not rolled") } else { tr!("{name} has not rolled", name) }
}

pub fn balance(name: &str, cash: Money) -> String {
    match is_you(name) {
        true => tr!("Your balance: {cash}", cash),
        false => tr!("Balance of {name}: {cash}", name, cash),
    }
}

pub fn loan(name: &str, loan: Money) -> String {
    match is_you(name) {
        true => tr!("Your loan: {loan}", loan),
        false => tr!("Loan of {name}: {loan}", name, loan),
    }
}

pub fn chance_of_winning(name: &str, chance: &str) -> String {
    match is_you(name) {
        true => tr!("Chance that you win: {chance}", chance),
        false => tr!("Chance that {name} wins: {chance}", name, chance),
    }
}
