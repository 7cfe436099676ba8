//! Delve mode: three floors of doors and guards, where every dungeon can be won.

mod bots;
mod deal;
mod floor;
mod laws;
mod planner;
mod sight;
mod solver;

use serde::{Deserialize, Serialize};

pub use bots::{Bot, simulate};
pub use floor::{Door, Floor, Monster, MonsterKind};
pub use laws::{Knack, Laws};
pub use planner::Planner;
pub use sight::Sight;
pub use solver::Solver;

use super::{Item, Side, State};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delve {
    pub laws: Laws,
    pub floors: Vec<Floor>,
    /// The floor, fork and side of the jar that holds poison.
    poison: (usize, usize, Side),
}

impl Delve {
    /// All that a player on that floor can see.
    pub fn sight(&self, floor: usize) -> Sight<'_> {
        let jars = self
            .floors
            .iter()
            .flat_map(Floor::doors)
            .filter(|door| door.loot == Some(Item::Jar))
            .count();
        Sight { laws: &self.laws, floor: &self.floors[floor], floors: self.floors.len(), jars }
    }

    /// What a jar in the room last entered would hold.
    pub(super) fn in_jar(&self, state: &State) -> Item {
        let here = state.path.last().map(|side| (state.floor, state.path.len() - 1, *side));
        if here == Some(self.poison) { Item::Poison } else { Item::Magic }
    }

    pub(super) fn is_sane(&self) -> bool {
        self.laws.are_sane()
            && (1..=5).contains(&self.floors.len())
            && self.floors.iter().all(Floor::is_sane)
    }
}
