//! PayDay: get through the month, pay the bills, and end up with the most.

mod averages;
mod board;
mod computer;
mod event;
mod market;
mod money;
mod moves;
mod options;
mod rules;
mod scripted;
mod simulation;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod turn;
mod turning_points;
mod validation;

pub use board::{Art, Board, Card, CardKind, Deal, Passing, Policy, Square, SquareKind};
pub use computer::{Review, Rival, Style, chances, hint, review};
pub use event::{Event, Statement};
pub use money::Money;
pub use moves::{IllegalMove, Move};
pub use rules::PayDay;
pub use scripted::play_scripted;
pub use simulation::{Lineup, simulate};
pub use state::{Phase, Player, Seat, State};
pub use table::{RealDice, SeatedPlayer, Table};
pub use turning_points::TurningPoint;
pub use validation::{BoardList, SetupError};
