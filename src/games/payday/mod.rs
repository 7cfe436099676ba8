//! PayDay: get through the month, pay the bills, and end up with the most.

mod board;
mod bots;
mod coach;
mod event;
mod foresight;
mod guide;
mod money;
#[cfg(test)]
mod month_tests;
mod options;
mod rules;
mod scripted;
mod simulation;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod turn;
pub mod words;

pub use board::{Art, Board, Card, CardKind, Square, SquareKind};
pub use bots::Style;
pub use coach::{Review, review};
pub use event::{Event, Statement};
pub use foresight::{chances, hint};
pub use money::Money;
pub use rules::{Move, PayDay};
pub use scripted::play_scripted;
pub use simulation::{Lineup, simulate};
pub use state::{Phase, Seat, State};
pub use table::{RealDice, Sitter, Table};
