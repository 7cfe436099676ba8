//! One game from its start: its rules, its seed, and every move with what came of it.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::dice::{Generator, Seed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", try_from = "Unchecked<R>")]
pub struct Record<R: Rules> {
    rules: R,
    seed: Seed,
    generator: Generator,
    state: R::State,
    history: Vec<PlayedMove<R>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct PlayedMove<R: Rules> {
    #[serde(rename = "move")]
    pub choice: R::Move,
    pub events: Vec<R::Event>,
}

impl<R: Rules> Record<R> {
    pub fn new(rules: R, seed: Seed) -> Self {
        Self {
            state: rules.opening(),
            generator: Generator::new(&seed),
            rules,
            seed,
            history: Vec::new(),
        }
    }

    pub fn rules(&self) -> &R {
        &self.rules
    }

    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    pub fn state(&self) -> &R::State {
        &self.state
    }

    pub fn history(&self) -> &[PlayedMove<R>] {
        &self.history
    }

    pub fn events(&self) -> impl Iterator<Item = &R::Event> {
        self.history.iter().flat_map(|played| &played.events)
    }

    /// Makes a move, and gives what came of it.
    pub fn play(&mut self, choice: R::Move) -> Result<&[R::Event], R::IllegalMove> {
        let mut events = Vec::new();
        self.rules.play(&mut self.state, &choice, &mut self.generator, &mut events)?;
        self.history.push(PlayedMove { choice, events });
        Ok(self.history.last().map_or(&[], |played| &played.events))
    }

    /// Like [`Record::play`], with dice and cards from `chance` in place of the record's own generator.
    pub fn play_with(
        &mut self,
        choice: R::Move,
        chance: &mut impl crate::dice::Chance,
    ) -> Result<(), R::IllegalMove> {
        let mut events = Vec::new();
        self.rules.play(&mut self.state, &choice, chance, &mut events)?;
        self.history.push(PlayedMove { choice, events });
        Ok(())
    }

    /// Each move, with the state just before it.
    pub fn positions(&self) -> impl Iterator<Item = (R::State, &R::Move)> {
        self.history.iter().scan(self.rules.opening(), |state, played| {
            let before = state.clone();
            played.events.iter().for_each(|event| self.rules.apply(state, event));
            Some((before, &played.choice))
        })
    }

    /// Takes back all but the first `moves` moves. The generator stays as it is, so this suits a
    /// game whose moves do not draw on it.
    pub fn rewind(&mut self, moves: usize) {
        self.history.truncate(moves);
        self.state = self.replay(usize::MAX, |_, _| ());
    }

    /// Goes through the first `count` events, showing `watch` each with the state just before it.
    /// Gives the state after the last.
    pub fn replay(&self, count: usize, mut watch: impl FnMut(&R::State, &R::Event)) -> R::State {
        let mut state = self.rules.opening();
        for event in self.events().take(count) {
            watch(&state, event);
            self.rules.apply(&mut state, event);
        }
        state
    }
}

/// Why a saved game that is well-formed JSON cannot be played on.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SavedGameError {
    ImpossibleMove { number: usize },
    WrongPosition,
    NumberOutOfRange,
    WrongSeatCount,
}

#[derive(Deserialize)]
#[serde(bound = "")]
struct Unchecked<R: Rules> {
    rules: R,
    seed: Seed,
    generator: Generator,
    state: R::State,
    history: Vec<PlayedMove<R>>,
}

impl<R: Rules> TryFrom<Unchecked<R>> for Record<R> {
    type Error = SavedGameError;

    /// Checks the state against the events, and not the moves, so that a save outlives a rule change.
    fn try_from(
        Unchecked { rules, seed, generator, state, history }: Unchecked<R>,
    ) -> Result<Self, SavedGameError> {
        let mut reached = rules.opening();
        for (number, played) in (1..).zip(&history) {
            for event in &played.events {
                if !rules.is_possible(&reached, event) {
                    return Err(SavedGameError::ImpossibleMove { number });
                }
                rules.apply(&mut reached, event);
            }
        }
        if reached != state {
            return Err(SavedGameError::WrongPosition);
        }
        Ok(Self { rules, seed, generator, state, history })
    }
}
