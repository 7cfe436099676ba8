//! A whole game with some of its luck given in advance.

use super::{Event, Move, PayDay, State};
use crate::dice::{Chance, Die, Generator, Seed};
use crate::games::Rules;

struct Scripted<'a> {
    rolls: &'a [Die],
    cards: &'a [usize],
    rest: Generator,
}

impl Chance for Scripted<'_> {
    fn roll(&mut self) -> Die {
        self.rolls.split_off_first().copied().unwrap_or_else(|| self.rest.roll())
    }

    fn pick(&mut self, count: usize) -> usize {
        self.cards.split_off_first().copied().unwrap_or_else(|| self.rest.pick(count))
    }
}

/// Plays to the end. `cards` are places in the board's mail; when a list runs out, the seed takes over.
pub fn play_scripted(
    rules: &PayDay,
    seed: &Seed,
    rolls: &[Die],
    cards: &[usize],
) -> (State, Vec<Event>) {
    let mut chance = Scripted { rolls, cards, rest: Generator::new(seed) };
    let (mut state, mut events) = (rules.opening(), Vec::new());
    while rules.play(&mut state, &Move::Roll, &mut chance, &mut events).is_ok() {}
    (state, events)
}
