//! Delve mode: three floors of doors and guards, where every dungeon can be won.

mod bots;
mod deal;
mod evaluation;
mod floor;
mod floor_view;
mod planner;
mod rules;
mod solver;

use serde::{Deserialize, Serialize};

pub use bots::{Bot, simulate};
pub use floor::{Door, Floor, Monster, MonsterKind};
pub use floor_view::FloorView;
pub use planner::Planner;
pub use rules::{Combat, DelveRules, Knack};
pub use solver::Solver;

use super::{Item, Side, State};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delve {
    #[serde(rename = "laws")]
    pub rules: DelveRules,
    pub floors: Vec<Floor>,
    /// The floor, fork and side of the jar that holds poison.
    poison: (usize, usize, Side),
}

impl Delve {
    /// All that a player on that floor can see.
    pub fn view(&self, floor: usize) -> FloorView<'_> {
        let jars = self
            .floors
            .iter()
            .flat_map(Floor::doors)
            .filter(|door| door.loot == Some(Item::Jar))
            .count();
        FloorView {
            rules: &self.rules,
            floor: &self.floors[floor],
            floors: self.floors.len(),
            jars,
        }
    }

    /// What a jar in the room last entered would hold.
    pub(super) fn in_jar(&self, state: &State) -> Item {
        let here = state.path.last().map(|side| (state.floor, state.path.len() - 1, *side));
        if here == Some(self.poison) { Item::Poison } else { Item::Magic }
    }

    pub(super) fn is_in_range(&self) -> bool {
        self.rules.is_in_range()
            && (1..=5).contains(&self.floors.len())
            && self.floors.iter().all(Floor::is_in_range)
    }
}
