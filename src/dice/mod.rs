//! Chance: seeds, the generator that they fix, and dice.

mod die;
mod generator;
mod tally;

pub use die::Die;
pub use generator::{Chance, Generator, Seed};
pub use tally::Tally;
