//! PayDay: get through the month, pay the bills, and end up with the most.

mod board;
mod event;
mod money;
mod rules;
mod scripted;
mod simulation;
mod state;
mod table;
#[cfg(test)]
mod tests;
pub mod words;

pub use board::{Art, Board, Card, CardKind, Square, SquareKind};
pub use event::{Event, Statement};
pub use money::Money;
pub use rules::{Move, PayDay};
pub use scripted::play_scripted;
pub use simulation::{chances, simulate};
pub use state::{Phase, Seat, State};
pub use table::{RealDice, Table};
