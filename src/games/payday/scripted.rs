//! A whole game with some of its rolls and cards given in advance.

use super::{Event, PayDay, State, Style};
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
        self.rest.pick(count)
    }

    fn draw(&mut self, left: &[u8], size: usize) -> usize {
        self.cards.split_off_first().copied().unwrap_or_else(|| self.rest.draw(left, size))
    }
}

/// Plays to the end. `cards` are indexes into the board's mail; when a list runs out, the seed takes over.
pub fn play_scripted(
    rules: &PayDay,
    styles: &[Style],
    seed: &Seed,
    rolls: &[Die],
    cards: &[usize],
) -> (State, Vec<Event>) {
    let mut chance = Scripted { rolls, cards, rest: Generator::new(seed) };
    let (mut state, mut events) = (rules.opening(), Vec::new());
    loop {
        rules.generator_at(&state, seed).into_iter().for_each(|next| chance.rest = next);
        let choice = styles.get(state.turn).unwrap_or(&Style::Normal).choose(rules, &state);
        if rules.play(&mut state, &choice, &mut chance, &mut events).is_err() {
            return (state, events);
        }
    }
}
