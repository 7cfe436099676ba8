//! What happens in the adventure and in PayDay.

pub mod adventure;
pub mod payday;

use std::fmt;

use tr::tr;

use crate::games::SavedGameError;

/// Whether a player goes by "You", and so needs sentences in the second person.
pub fn is_you(name: &str) -> bool {
    crate::text::same_ignoring_case(name, &tr!("You"))
}

/// These follow "The file is damaged:".
impl fmt::Display for SavedGameError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::ImpossibleMove { number } => tr!("move {number} is impossible", number),
            Self::WrongPosition => tr!("the moves do not lead to the saved position"),
            Self::NumberOutOfRange => tr!("its rules have an impossible number"),
            Self::WrongSeatCount => tr!("it has not one seat for each player"),
        })
    }
}
