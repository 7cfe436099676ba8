//! Three ways to play with no person, for measuring how hard the game is.

use rayon::prelude::*;

use super::evaluation::{best, worth};
use super::floor_view::opens_jar;
use super::pathfinder::find_path_to;
use super::{Delve, FloorView, Knack, Planner};
use crate::dice::{Chance, Generator, Seed};
use crate::games::adventure::{Adventure, Answer, Outcome, Position};
use crate::games::{IgnoreEvents, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Picks evenly among the choices that it is not sure to die of.
    Random,
    /// Takes the room that leaves it worth the most, and opens no jar.
    Greedy,
    Planner,
}

fn random(view: &FloorView, position: &Position, chance: &mut impl Chance) -> Option<Answer> {
    let survived: Vec<Answer> = view
        .options(position)
        .filter(|answer| view.after(position, *answer).outcome != Outcome::Lost)
        .collect();
    survived
        .get(chance.pick(survived.len().max(1)))
        .copied()
        .or_else(|| view.options(position).next())
}

fn greedy(view: &FloorView, position: &Position) -> Option<Answer> {
    let options = view.options(position).filter(|answer| !opens_jar(position, *answer));
    best(options.map(|answer| (answer, worth(view, &view.after(position, answer)))))
        .map(|(answer, _)| answer)
}

/// At depths 1 to 5 a floor has too many lines to weigh them all. This is the best that is found
/// to the end of the floor, with as few jars as may be.
fn line_through_floor(delve: &Delve, from: &Position) -> Vec<Answer> {
    let mut jar_limits = from.jars_opened..=from.jars_opened + 2;
    let path = jar_limits.find_map(|limit| find_path_to(from.floor + 1, delve, from, 200, limit));
    path.map(|path| path.answers).unwrap_or_default()
}

impl Bot {
    /// Plays a whole run. `chance` is the bot's own, and has no part in the dungeon.
    pub fn wins(self, delve: &Delve, chance: &mut impl Chance) -> bool {
        let rules = Adventure::Delve(delve.clone());
        let mut state = rules.opening();
        for floor in 0..delve.floors.len() {
            let view = delve.view(floor);
            let mut planner = Planner::new(view);
            let follows_line = self == Self::Planner && delve.depth() > 0;
            let line = follows_line.then(|| line_through_floor(delve, &state.position()));
            let mut line = line.into_iter().flatten();
            while state.floor == floor && !state.is_over() {
                let answer = match self {
                    Self::Random => random(&view, &state.position(), chance),
                    Self::Greedy => greedy(&view, &state.position()),
                    Self::Planner if follows_line => line.next(),
                    Self::Planner => planner.choose(&state.position()).map(|(answer, _)| answer),
                };
                if answer.is_none_or(|answer| {
                    rules.play(&mut state, &answer, chance, &mut IgnoreEvents).is_err()
                }) {
                    return false;
                }
            }
        }
        state.outcome == Outcome::Won
    }
}

/// The seed of a simulation's nth dungeon, counting from 1.
pub(super) fn nth_seed(seed: &Seed, number: u64) -> Seed {
    Seed::new(&format!("{}/{number}", seed.as_str()))
}

/// How many of `games` dungeons the bot wins.
pub fn simulate(
    bot: Bot,
    (depth, knack): (u8, Option<Knack>),
    games: u64,
    seed: &Seed,
    progress: impl Fn() + Sync,
) -> u64 {
    let won = |number: &u64| {
        let delve = Delve::deal(&nth_seed(seed, *number), depth, knack);
        progress();
        bot.wins(&delve, &mut Generator::stream(seed, *number))
    };
    (1..=games).into_par_iter().filter(won).count() as u64
}
