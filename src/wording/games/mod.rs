//! What happens in the adventure and in PayDay.

pub mod adventure;
pub mod payday;
pub mod records;

use tr::tr;

use crate::games::SavedGameError;
use crate::wording::display::display;

/// Whether a player goes by "You", and so needs sentences in the second person.
pub fn is_you(name: &str) -> bool {
    crate::text::same_ignoring_case(name, &tr!("You"))
}

// These follow "The file is damaged:".
display!(SavedGameError, |error| match error {
    Self::ImpossibleMove { number } => tr!("move {number} is impossible", number),
    Self::WrongPosition => tr!("the moves do not lead to the saved position"),
    Self::NumberOutOfRange => tr!("its rules have an impossible number"),
    Self::WrongSeatCount => tr!("it has not one seat for each player"),
});
