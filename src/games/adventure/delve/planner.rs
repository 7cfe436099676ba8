//! Looks ahead to the end of the visible floor, weighing the odds of each jar.

use rustc_hash::FxHashMap;

use super::FloorView;
use super::evaluation::{best, worth};
use super::floor_view::{is_wasteful, opens_jar};
use crate::games::adventure::{Answer, Outcome, Position};

/// By how many floors are left, the worth with which about half of all runs go on to win, and the
/// worth that multiplies those odds by e. Both are rounded from a fit to simulated runs.
const OUTLOOK: [(f64, f64); 2] = [(700.0, 90.0), (420.0, 90.0)];

/// It remembers what it has worked out, so one planner serves for one floor.
pub struct Planner<'a> {
    view: FloorView<'a>,
    known: FxHashMap<Position, f64>,
}

impl<'a> Planner<'a> {
    pub fn new(view: FloorView<'a>) -> Self {
        Self { view, known: FxHashMap::default() }
    }

    /// The best answer, and its estimated chance of leading to a win.
    pub fn choose(&mut self, position: &Position) -> Option<(Answer, f64)> {
        // Among equal chances, as when a win is certain, the choice that leaves the most is taken.
        let view = self.view;
        let rated = view.options(position).map(|answer| {
            (answer, (self.rate(position, answer), worth(&view, &view.after(position, answer))))
        });
        best(rated).map(|(answer, (chance, _))| (answer, chance))
    }

    fn rate(&mut self, position: &Position, answer: Answer) -> f64 {
        let safe = if opens_jar(position, answer) {
            1.0 - 1.0 / self.view.poison_odds(position) as f64
        } else {
            1.0
        };
        let next = self.view.after(position, answer);
        safe * match next.outcome {
            Outcome::Won => 1.0,
            Outcome::Lost => 0.0,
            Outcome::Unfinished if next.floor > position.floor => {
                let (even, scale) =
                    OUTLOOK[self.view.stairs_below(position).clamp(1, OUTLOOK.len()) - 1];
                1.0 / (1.0 + ((even - worth(&self.view, &next) as f64) / scale).exp())
            }
            Outcome::Unfinished => self.chance(&next),
        }
    }

    fn chance(&mut self, position: &Position) -> f64 {
        if let Some(chance) = self.known.get(position) {
            return *chance;
        }
        let mut chance = 0.0_f64;
        for answer in self.view.options(position) {
            if !is_wasteful(position, answer) && chance < 1.0 {
                chance = chance.max(self.rate(position, answer));
            }
        }
        self.known.insert(*position, chance);
        chance
    }
}
