//! The games, and what they share: moves go in, events come out, and a record keeps both.

pub mod adventure;
pub mod payday;
mod player;
mod record;
pub mod records;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use player::{Origin, PlayerIdentity};
pub use record::{PlayedMove, Record, SavedGameError};

use crate::dice::Chance;

/// A plain value that can be part of a saved game.
pub trait Data: Clone + Debug + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned> Data for T {}

/// A game's rules and all that is fixed when it begins.
///
/// A state changes only by having events applied to it. So whoever follows the events, as the
/// window and a replay do, arrives at the same state without knowing any rule.
pub trait Rules: Data {
    type State: Data;
    type Move: Data;
    type Event: Data;
    type IllegalMove: Debug;

    fn opening(&self) -> Self::State;

    /// Plays `choice`, reporting what follows from it to `events`. An illegal move changes nothing.
    fn play(
        &self,
        state: &mut Self::State,
        choice: &Self::Move,
        chance: &mut impl Chance,
        events: &mut impl Extend<Self::Event>,
    ) -> Result<(), Self::IllegalMove>;

    fn apply(&self, state: &mut Self::State, event: &Self::Event);

    /// Whether an event from a file is safe to apply, and to play on from.
    fn is_possible(&self, state: &Self::State, event: &Self::Event) -> bool;
}

/// Drops the events that it is given, at no cost, for simulations that need only the state.
pub struct IgnoreEvents;

impl<E> Extend<E> for IgnoreEvents {
    #[inline]
    fn extend<T: IntoIterator<Item = E>>(&mut self, _: T) {}
}

/// For leaving a key out of a file.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
