//! Three ways to play with no person, for measuring how hard the game is.

use rayon::prelude::*;

use super::evaluation::{best, worth};
use super::floor_view::opens_jar;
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

impl Bot {
    /// Plays a whole run. `chance` is the bot's own, and has no part in the dungeon.
    pub fn wins(self, delve: &Delve, chance: &mut impl Chance) -> bool {
        let rules = Adventure::Delve(delve.clone());
        let mut state = rules.opening();
        for floor in 0..delve.floors.len() {
            let view = delve.view(floor);
            let mut planner = Planner::new(view);
            while state.floor == floor && !state.is_over() {
                let answer = match self {
                    Self::Random => random(&view, &state.position(), chance),
                    Self::Greedy => greedy(&view, &state.position()),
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

/// How many of `games` dungeons the bot wins. The nth has the seed `SEED/n`, counting from 1.
pub fn simulate(
    bot: Bot,
    knack: Option<Knack>,
    games: u64,
    seed: &Seed,
    progress: impl Fn() + Sync,
) -> u64 {
    let won = |number: &u64| {
        let delve = Delve::deal(&Seed::new(&format!("{}/{number}", seed.as_str())), knack);
        progress();
        bot.wins(&delve, &mut Generator::stream(seed, *number))
    };
    (1..=games).into_par_iter().filter(won).count() as u64
}
