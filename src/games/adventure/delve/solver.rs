//! Finds a win that opens no jar, or proves that there is none.

use rustc_hash::FxHashMap;

use super::bots::worth;
use super::sight::{is_wasteful, opens_jar};
use super::{Delve, Sight};
use crate::games::adventure::{Answer, Item, Outcome, Spot};

/// A depth-first search of every line of play, the most promising first.
pub struct Solver<'a> {
    floors: Vec<Sight<'a>>,
    /// For each floor, room and offer, the best means with which it is known to be lost.
    lost: FxHashMap<(usize, usize, Option<Item>), Vec<Means>>,
}

/// All that a player has. The rules see to it that more of any of it never hurts, so whoever has
/// no more than a loser had will lose too.
#[derive(Clone, Copy)]
struct Means([i64; 6]);

impl Means {
    fn of(&Spot { health, weapons: [sword, ham], gilding, .. }: &Spot) -> Self {
        Self([health, sword.damage, sword.durability, gilding, ham.damage, ham.durability])
    }

    fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(ours, theirs)| *ours >= theirs)
    }
}

impl<'a> Solver<'a> {
    pub fn new(delve: &'a Delve) -> Self {
        Self {
            floors: (0..delve.floors.len()).map(|floor| delve.sight(floor)).collect(),
            lost: FxHashMap::default(),
        }
    }

    pub fn solve(&mut self, from: &Spot) -> Option<Vec<Answer>> {
        let mut answers = self.search(from)?;
        answers.reverse();
        Some(answers)
    }

    /// The winning answers, last first.
    fn search(&mut self, spot: &Spot) -> Option<Vec<Answer>> {
        if spot.outcome != Outcome::Unfinished {
            return (spot.outcome == Outcome::Won).then(Vec::new);
        }
        let (place, means) = ((spot.floor, spot.room, spot.offer), Means::of(spot));
        if self
            .lost
            .get(&place)
            .is_some_and(|losers| losers.iter().rev().any(|loser| loser.covers(&means)))
        {
            return None;
        }
        let sight = self.floors[spot.floor];
        let options = sight
            .options(spot)
            .filter(|answer| !opens_jar(spot, *answer) && !is_wasteful(spot, *answer));
        let mut steps: Vec<(Answer, Spot)> =
            options.map(|answer| (answer, sight.after(spot, answer))).collect();
        steps.sort_by_cached_key(|(_, next)| -worth(&sight, next));
        for (answer, next) in steps {
            if let Some(mut answers) = self.search(&next) {
                answers.push(answer);
                return Some(answers);
            }
        }
        let losers = self.lost.entry(place).or_default();
        losers.retain(|loser| !means.covers(loser));
        losers.push(means);
        None
    }
}
