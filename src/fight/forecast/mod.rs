//! How a fight will go, estimated by playing it out many times.
//!
//! A sheet is far too slow to play a fight on thousands of times. So each creature's actions are
//! listed once as [`choice`]s, and its numbers are read off its real sheet into a [`profile`], once
//! for each set of effects that it comes under. [`battle`] plays with those numbers, and [`tactics`]
//! decides what everybody does. A sampled battle is a list of the tracker's own steps.

mod battle;
mod blows;
mod cast;
mod choice;
mod coverage;
mod listing;
mod profile;
mod routine;
mod sample;
mod status;
mod tactics;
#[cfg(test)]
mod tests;
mod totals;
mod turns;
mod worth;
mod wounds;

use rayon::prelude::*;

pub use self::battle::MOST_ROUNDS;
pub use self::coverage::Ability;
pub use self::sample::Sample;
pub use self::totals::{Fate, Forecast, margin_of_error};

use self::battle::{Battle, Model};
use self::totals::Totals;
use super::event::{FightError, require};
use super::state::Fight;
use crate::dice::{Generator, Seed};

pub const MOST_FIGHTS: u32 = 1_000_000;
pub const USUAL_FIGHTS: u32 = 10_000;
/// Each batch has a generator of its own, so the result is the same on any number of threads.
const BATCH: u32 = 100;

/// A fight as it stands, ready to be played out.
pub struct Forecaster {
    model: Model,
    seed: Seed,
    totals: Totals,
}

impl Forecaster {
    pub fn new(fight: &Fight, seed: Seed) -> Result<Self, FightError> {
        let model = Model::new(fight)?;
        Ok(Self { totals: Totals::new(&model), model, seed })
    }

    /// Plays on, on the current thread pool, until there have been so many `fights` in all.
    /// `goes_on` is told of the fights of each batch, and can stop the rest.
    pub fn play(
        &mut self,
        fights: u32,
        goes_on: impl Fn(u32) -> bool + Sync,
    ) -> Result<Option<Forecast>, FightError> {
        require(fights <= MOST_FIGHTS, FightError::TooManyFights { most: MOST_FIGHTS })?;
        let (model, seed) = (&self.model, &self.seed);
        let batches = self.totals.fights.div_ceil(BATCH)..fights.div_ceil(BATCH);
        let played = batches.into_par_iter().try_fold(
            || (Battle::new(model), Totals::new(model)),
            |(mut battle, mut totals), batch| {
                battle.dice.generator = Generator::stream(seed, batch.into());
                let count = BATCH.min(fights - batch * BATCH);
                for _ in 0..count {
                    let ending = battle.play();
                    totals.add(&battle, ending);
                }
                goes_on(count).then_some((battle, totals))
            },
        );
        let totals = played
            .map(|part| Some(part?.1))
            .try_reduce(|| Totals::new(model), |a, b| Some(a.join(&b)));
        Ok(totals.map(|totals| {
            self.totals = totals.join(&self.totals);
            self.totals.forecast(&self.model)
        }))
    }

    /// One of many fights to read, by its number.
    pub fn sample(&self, number: u32) -> Sample {
        Sample::draw(&self.model, &self.seed, number)
    }
}
