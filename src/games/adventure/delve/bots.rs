//! Three ways to play with no person, for measuring how hard the game is.

use rayon::prelude::*;

use super::sight::opens_jar;
use super::{Delve, Knack, Planner, Sight};
use crate::dice::{Chance, Generator, Seed};
use crate::games::adventure::{Adventure, Answer, Item, Outcome, Spot, Stats};
use crate::games::{Rules, Unheard};

/// What a point of health is worth, beside the weights below.
const HEALTH: i64 = 20;

/// What a point of the sword's and the ham's damage and durability is worth, to somebody building
/// up the sword and to somebody building up the ham. A player is worth the better of the two.
/// Each row is where greedy play won most, in a hill climb from that side.
const BUILDS: [[(i64, i64); 2]; 2] = [[(35, 11), (12, 4)], [(8, 5), (39, 18)]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Picks evenly among the choices that it is not sure to die of.
    Random,
    /// Takes the room that leaves it worth the most, and opens no jar.
    Greedy,
    Planner,
}

/// How well off a player is, once they have made the best of any offer but a jar.
pub(super) fn worth(sight: &Sight, spot: &Spot) -> i64 {
    match (spot.outcome, spot.offer) {
        (Outcome::Lost, _) => -1,
        (Outcome::Unfinished, Some(item)) if item != Item::Jar => sight
            .options(spot)
            .map(|answer| worth(sight, &sight.after(spot, answer)))
            .max()
            .unwrap_or(0),
        _ => {
            let mut weapons = spot.weapons;
            weapons[0].durability += sight.laws.mending(spot) * (sight.stairs_below(spot) as i64);
            let weigh = |(stats, (damage, durability)): (&Stats, (i64, i64))| {
                damage * stats.damage + durability * stats.durability
            };
            let [sword, ham] =
                BUILDS.map(|build| weapons.iter().zip(build).map(weigh).sum::<i64>());
            HEALTH * spot.health + sword.max(ham)
        }
    }
}

/// The first of the best.
pub(super) fn best<T, R: PartialOrd>(rated: impl Iterator<Item = (T, R)>) -> Option<(T, R)> {
    rated.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

fn random(sight: &Sight, spot: &Spot, chance: &mut impl Chance) -> Option<Answer> {
    let survived: Vec<Answer> = sight
        .options(spot)
        .filter(|answer| sight.after(spot, *answer).outcome != Outcome::Lost)
        .collect();
    survived.get(chance.pick(survived.len().max(1))).copied().or_else(|| sight.options(spot).next())
}

fn greedy(sight: &Sight, spot: &Spot) -> Option<Answer> {
    let options = sight.options(spot).filter(|answer| !opens_jar(spot, *answer));
    best(options.map(|answer| (answer, worth(sight, &sight.after(spot, answer)))))
        .map(|(answer, _)| answer)
}

impl Bot {
    /// Plays a whole run. `chance` is the bot's own, and has no part in the dungeon.
    pub fn wins(self, delve: &Delve, chance: &mut impl Chance) -> bool {
        let rules = Adventure::Delve(delve.clone());
        let mut state = rules.opening();
        for floor in 0..delve.floors.len() {
            let sight = delve.sight(floor);
            let mut planner = Planner::new(sight);
            while state.floor == floor && !state.is_over() {
                let answer = match self {
                    Self::Random => random(&sight, &state.spot(), chance),
                    Self::Greedy => greedy(&sight, &state.spot()),
                    Self::Planner => planner.choose(&state.spot()).map(|(answer, _)| answer),
                };
                if answer.is_none_or(|answer| {
                    rules.play(&mut state, &answer, chance, &mut Unheard).is_err()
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
