//! What is wrong with a character as typed, and how characters differ.

mod conflicts;
mod errors;

pub use conflicts::ConflictWords;
use tr::tr;

use crate::roster::{Collision, Difference, Heading};
use crate::text::{integer, quoted};
use crate::wording::display::display;

display!(Collision, |collision| match collision {
    Self::BroughtBack(name) => {
        tr!("{name} was deleted elsewhere, and is back with your changes", name = quoted(name))
    }
    Self::NotRemoved(name) => {
        tr!("{name} was changed elsewhere, and so was not removed", name = quoted(name))
    }
});

display!(Difference, |difference| match difference {
    Self::Adjusted { value, theirs, ours, adjustment, amount } => {
        let (adjustment, amount) = (quoted(adjustment), integer(*amount, true));
        tr!(
            "{value} stays {theirs}, where our rules give {ours}: {adjustment} {amount}.",
            value,
            theirs,
            ours,
            adjustment,
            amount
        )
    }
    Self::ChoiceMissing { choice } => tr!("{choice} is not given.", choice),
    Self::CustomOption { choice, option, ruleset } => tr!(
        "{choice} {option} is not in {ruleset}, and comes in as a custom choice.",
        choice,
        option = quoted(option),
        ruleset
    ),
});

display!(Heading, |heading| match heading {
    Self::OtherScores => tr!("Other Scores"),
    Self::Description => tr!("Description"),
    Self::Chronicle => tr!("Chronicle"),
});
