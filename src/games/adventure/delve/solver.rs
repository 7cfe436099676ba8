//! Finds a win, or proves that there is none.

use rustc_hash::FxHashMap;

use super::evaluation::worth;
use super::floor_view::is_worth_trying;
use super::losers::{Losers, Resources};
use super::{Delve, FloorView};
use crate::games::adventure::{Answer, Item, Outcome, Position};

/// A depth-first search of every line of play, the most promising first.
pub struct Solver<'a> {
    floors: Vec<FloorView<'a>>,
    lost: FxHashMap<Place, Losers>,
    /// A line may open a jar, and find magic, while fewer than this many have been opened.
    jar_limit: u8,
    /// How many more positions it may look at.
    budget: u64,
}

/// The floor, the room, the offer and each weapon's newest layer.
type Place = (usize, usize, Option<Item>, [Option<Item>; 2]);

impl<'a> Solver<'a> {
    /// One that opens no jar, and searches for as long as it takes.
    pub fn new(delve: &'a Delve) -> Self {
        Self::limited(delve, 0, u64::MAX)
    }

    pub fn limited(delve: &'a Delve, jar_limit: u8, budget: u64) -> Self {
        Self { floors: delve.views(), lost: FxHashMap::default(), jar_limit, budget }
    }

    /// If it has, finding no win proves nothing.
    pub fn has_given_up(&self) -> bool {
        self.budget == 0
    }

    pub fn solve(&mut self, from: &Position) -> Option<Vec<Answer>> {
        let mut answers = self.search(from)?;
        answers.reverse();
        Some(answers)
    }

    /// The winning answers, last first.
    fn search(&mut self, position: &Position) -> Option<Vec<Answer>> {
        if position.outcome != Outcome::Unfinished {
            return (position.outcome == Outcome::Won).then(Vec::new);
        }
        self.budget = self.budget.checked_sub(1)?;
        let place = (position.floor, position.room, position.offer, position.newest);
        let resources = Resources::of(position);
        if self.lost.get(&place).is_some_and(|losers| losers.any_covers(&resources)) {
            return None;
        }
        let view = self.floors[position.floor];
        // Before the forge, leaving a layer keeps a better one on top.
        let may_leave = view.forge.is_some() && position.newest != [None; 2];
        let options = view.options(position).filter(|answer| {
            is_worth_trying(position, *answer, self.jar_limit)
                || (may_leave && *answer == Answer::Leave)
        });
        let mut steps: Vec<(Answer, Position)> =
            options.map(|answer| (answer, view.after(position, answer))).collect();
        steps.sort_by_cached_key(|(_, next)| -worth(&view, next));
        for (answer, next) in steps {
            if let Some(mut answers) = self.search(&next) {
                answers.push(answer);
                return Some(answers);
            }
        }
        self.lost.entry(place).or_default().add(resources);
        None
    }
}
