//! Chance: seeds, the generator that they fix, dice notation, rolls and their exact odds.

mod die;
mod error;
mod expression;
mod favoured;
mod generator;
mod luck;
mod notation;
mod odds;
mod pool;
mod quick;
mod roll;
mod tally;
#[cfg(test)]
mod tests;

pub use die::{Die, NoSuchFace};
pub use error::{DiceProblem, NotationError, Wanted};
pub use expression::Expression;
pub use generator::{Chance, Generator, Seed};
pub use luck::{Face, Luck};
pub use odds::{Bar, Odds};
pub use pool::Sides;
pub use quick::QuickDice;
pub use roll::{Favour, Part, Roll, Throw};
pub use tally::Tally;
