//! Looks ahead to the end of the visible floor, weighing the odds of each jar.

use rustc_hash::FxHashMap;

use super::Sight;
use super::bots::{best, worth};
use super::sight::{is_wasteful, opens_jar};
use crate::games::adventure::{Answer, Outcome, Spot};

/// By how many floors are left, the worth with which about half of all runs go on to win, and the
/// worth that multiplies those odds by e. Both are rounded from a fit to simulated runs.
const OUTLOOK: [(f64, f64); 2] = [(700.0, 90.0), (420.0, 90.0)];

/// It remembers what it has worked out, so one planner serves for one floor.
pub struct Planner<'a> {
    sight: Sight<'a>,
    known: FxHashMap<Spot, f64>,
}

impl<'a> Planner<'a> {
    pub fn new(sight: Sight<'a>) -> Self {
        Self { sight, known: FxHashMap::default() }
    }

    /// The best answer, and its estimated chance of leading to a win.
    pub fn choose(&mut self, spot: &Spot) -> Option<(Answer, f64)> {
        // Among equal chances, as when a win is certain, the choice that leaves the most is taken.
        let sight = self.sight;
        let rated = sight.options(spot).map(|answer| {
            (answer, (self.rate(spot, answer), worth(&sight, &sight.after(spot, answer))))
        });
        best(rated).map(|(answer, (chance, _))| (answer, chance))
    }

    fn rate(&mut self, spot: &Spot, answer: Answer) -> f64 {
        let safe = if opens_jar(spot, answer) {
            1.0 - 1.0 / self.sight.poison_odds(spot) as f64
        } else {
            1.0
        };
        let next = self.sight.after(spot, answer);
        safe * match next.outcome {
            Outcome::Won => 1.0,
            Outcome::Lost => 0.0,
            Outcome::Unfinished if next.floor > spot.floor => {
                let (even, scale) =
                    OUTLOOK[self.sight.stairs_below(spot).clamp(1, OUTLOOK.len()) - 1];
                1.0 / (1.0 + ((even - worth(&self.sight, &next) as f64) / scale).exp())
            }
            Outcome::Unfinished => self.chance(&next),
        }
    }

    fn chance(&mut self, spot: &Spot) -> f64 {
        if let Some(chance) = self.known.get(spot) {
            return *chance;
        }
        let mut chance = 0.0_f64;
        for answer in self.sight.options(spot) {
            if !is_wasteful(spot, answer) && chance < 1.0 {
                chance = chance.max(self.rate(spot, answer));
            }
        }
        self.known.insert(*spot, chance);
        chance
    }
}
