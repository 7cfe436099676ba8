//! Finds a win that opens no jar, or proves that there is none.

use rustc_hash::FxHashMap;

use super::evaluation::worth;
use super::floor_view::{is_wasteful, opens_jar};
use super::{Delve, FloorView};
use crate::games::adventure::{Answer, Item, Outcome, Position};

/// A depth-first search of every line of play, the most promising first.
pub struct Solver<'a> {
    floors: Vec<FloorView<'a>>,
    /// For each floor, room and offer, the best `Resources` that are known to lose from there.
    lost: FxHashMap<(usize, usize, Option<Item>), Vec<Resources>>,
}

/// All that a player has. The rules see to it that more of any of it never hurts, so whoever has
/// no more than a loser had will lose too.
#[derive(Clone, Copy)]
struct Resources([i64; 6]);

impl Resources {
    fn of(&Position { health, weapons: [sword, ham], gilding, .. }: &Position) -> Self {
        Self([health, sword.damage, sword.durability, gilding, ham.damage, ham.durability])
    }

    fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(ours, theirs)| *ours >= theirs)
    }
}

impl<'a> Solver<'a> {
    pub fn new(delve: &'a Delve) -> Self {
        Self {
            floors: (0..delve.floors.len()).map(|floor| delve.view(floor)).collect(),
            lost: FxHashMap::default(),
        }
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
        let (place, resources) =
            ((position.floor, position.room, position.offer), Resources::of(position));
        if self
            .lost
            .get(&place)
            .is_some_and(|losers| losers.iter().rev().any(|loser| loser.covers(&resources)))
        {
            return None;
        }
        let view = self.floors[position.floor];
        let options = view
            .options(position)
            .filter(|answer| !opens_jar(position, *answer) && !is_wasteful(position, *answer));
        let mut steps: Vec<(Answer, Position)> =
            options.map(|answer| (answer, view.after(position, answer))).collect();
        steps.sort_by_cached_key(|(_, next)| -worth(&view, next));
        for (answer, next) in steps {
            if let Some(mut answers) = self.search(&next) {
                answers.push(answer);
                return Some(answers);
            }
        }
        let losers = self.lost.entry(place).or_default();
        losers.retain(|loser| !resources.covers(loser));
        losers.push(resources);
        None
    }
}
