//! Many games, played by the same rules as one.

use rayon::prelude::*;

use super::{Move, PayDay, Phase, State};
use crate::dice::{Generator, Seed};
use crate::games::{Rules, Unheard};

/// Each batch has a generator of its own, so the result is the same on any number of threads.
const BATCH: u64 = 8_192;

/// Enough to be within one point in a hundred, 19 times in 20.
const GAMES_FOR_CHANCES: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    pub games: u64,
    pub wins: Vec<u64>,
    pub draws: u64,
    pub turns: u64,
    net_worth: Vec<i128>,
}

impl Totals {
    fn none(seats: usize) -> Self {
        Self { games: 0, wins: vec![0; seats], draws: 0, turns: 0, net_worth: vec![0; seats] }
    }

    fn join(mut self, other: Self) -> Self {
        self.games += other.games;
        self.draws += other.draws;
        self.turns += other.turns;
        for seat in 0..self.wins.len() {
            self.wins[seat] += other.wins[seat];
            self.net_worth[seat] += other.net_worth[seat];
        }
        self
    }

    pub fn share(&self, of_games: u64) -> f64 {
        of_games as f64 / self.games as f64
    }

    pub fn mean_net_worth(&self) -> Vec<f64> {
        self.net_worth.iter().map(|sum| *sum as f64 / self.games as f64).collect()
    }
}

/// Plays `games` games on the current thread pool, telling `progress` of each batch that is done.
pub fn simulate(rules: &PayDay, games: u64, seed: &Seed, progress: impl Fn(u64) + Sync) -> Totals {
    let opening = rules.opening();
    let batch = |number: u64| {
        let totals = play_out(
            rules,
            &opening,
            BATCH.min(games - number * BATCH),
            Generator::stream(seed, number),
        );
        progress(totals.games);
        totals
    };
    (0..games.div_ceil(BATCH))
        .into_par_iter()
        .map(batch)
        .reduce(|| Totals::none(opening.players.len()), Totals::join)
}

/// Each seat's chance of winning from `state`. It is given no seed and no generator, so it cannot
/// know what the game's dice will do.
pub fn chances(rules: &PayDay, state: &State) -> Vec<f64> {
    let totals =
        play_out(rules, state, GAMES_FOR_CHANCES, Generator::stream(&Seed::new(""), u64::MAX));
    totals.wins.iter().map(|wins| totals.share(*wins)).collect()
}

fn play_out(rules: &PayDay, from: &State, games: u64, mut generator: Generator) -> Totals {
    let mut totals = Totals { games, ..Totals::none(from.players.len()) };
    let mut state = from.clone();
    for _ in 0..games {
        state.reset_to(from);
        while state.phase != Phase::Over
            && rules.play(&mut state, &Move::Roll, &mut generator, &mut Unheard).is_ok()
        {}
        match state.leader() {
            Some(seat) => totals.wins[seat] += 1,
            None => totals.draws += 1,
        }
        totals.turns += u64::from(state.turns);
        for (sum, player) in totals.net_worth.iter_mut().zip(&state.players) {
            *sum += i128::from(player.net_worth().0);
        }
    }
    totals
}
