//! Many games, played by the same rules as one.

use rayon::prelude::*;

use super::{Move, PayDay, Phase, State, Style};
use crate::dice::{Generator, Seed};
use crate::games::{IgnoreEvents, Rules};

/// Each batch has a generator of its own, so the result is the same on any number of threads.
const BATCH: u64 = 8_192;

/// Where there are choices a game takes longer, and with Hard at the table far longer.
const SMALL_BATCH: u64 = 4;

/// Who plays, by seat.
#[derive(Clone, Copy, Debug)]
pub struct Lineup<'a> {
    pub styles: &'a [Style],
    /// Everybody moves one seat on after each game, and totals are by player and not by seat.
    pub rotates: bool,
}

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
pub fn simulate(
    rules: &PayDay,
    lineup: Lineup,
    games: u64,
    seed: &Seed,
    progress: impl Fn(u64) + Sync,
) -> Totals {
    let size = if rules.has_choices() { SMALL_BATCH } else { BATCH };
    let batch = |number: u64| {
        let (games, generator) =
            (number * size..games.min((number + 1) * size), Generator::stream(seed, number));
        let totals = match rules.has_choices() {
            true => play_out(rules, lineup, games, generator, |style, state| {
                style().choose(rules, state)
            }),
            false => play_out(rules, lineup, games, generator, |_, _| Move::Roll),
        };
        progress(totals.games);
        totals
    };
    (0..games.div_ceil(size))
        .into_par_iter()
        .map(batch)
        .reduce(|| Totals::none(lineup.styles.len()), Totals::join)
}

/// `choose` is a parameter so that a board with no choices is compiled without the code for them.
fn play_out(
    rules: &PayDay,
    lineup: Lineup,
    games: std::ops::Range<u64>,
    mut generator: Generator,
    choose: impl Fn(&dyn Fn() -> Style, &State) -> Move,
) -> Totals {
    let (opening, seats) = (rules.opening(), lineup.styles.len());
    let (mut totals, mut state) =
        (Totals { games: games.end - games.start, ..Totals::none(seats) }, opening.clone());
    for game in games {
        let shift = if lineup.rotates { (game % seats as u64) as usize } else { 0 };
        let player_in =
            |seat: usize| if seat + shift >= seats { seat + shift - seats } else { seat + shift };
        state.reset_to(&opening);
        while state.phase != Phase::Over {
            let choice = choose(&|| lineup.styles[player_in(state.turn)], &state);
            if rules.play(&mut state, &choice, &mut generator, &mut IgnoreEvents).is_err() {
                break;
            }
        }
        match state.leader() {
            Some(seat) => totals.wins[player_in(seat)] += 1,
            None => totals.draws += 1,
        }
        totals.turns += u64::from(state.turns);
        for (seat, player) in state.players.iter().enumerate() {
            totals.net_worth[player_in(seat)] += i128::from(player.net_worth().0);
        }
    }
    totals
}
