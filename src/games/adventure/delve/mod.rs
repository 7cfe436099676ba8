//! Delve mode: three floors of doors and guards, where every dungeon can be won.

mod advice;
mod bots;
mod combat;
mod deal;
mod evaluation;
mod floor;
mod floor_view;
mod losers;
mod monster;
mod offers;
mod pathfinder;
mod plan;
mod planner;
mod relic_trial;
mod rules;
mod solver;

use serde::{Deserialize, Serialize};

pub use advice::{Hint, Outlook, Verdict};
pub use bots::{Bot, simulate};
pub use combat::Blow;
pub use floor::{Door, Floor};
pub use floor_view::FloorView;
pub use monster::{GuardRule, Monster, MonsterKind};
#[cfg(test)]
pub use plan::Plan;
pub use plan::new_guards;
pub use planner::Planner;
pub use relic_trial::try_relics;
pub use rules::{Combat, DEEPEST, DelveRules, Depth, Knack};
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
            forge: self.floors.iter().enumerate().find_map(|(number, floor)| {
                let is_forge = |door: &Door| door.loot == Some(Item::Forge);
                Some((number, floor.forks.iter().position(|fork| fork.iter().any(is_forge))?))
            }),
        }
    }

    pub fn depth(&self) -> u8 {
        self.rules.depth.number
    }

    fn views(&self) -> Vec<FloorView<'_>> {
        (0..self.floors.len()).map(|floor| self.view(floor)).collect()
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
