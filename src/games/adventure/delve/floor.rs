//! One floor of a dungeon, as a player sees it. What is in its jars is not here.

use serde::{Deserialize, Serialize};

use super::Monster;
use crate::games::adventure::item::is_in_range;
use crate::games::adventure::{Item, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    pub forks: Vec<[Door; 2]>,
    pub boss: Door,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub guard: Option<Monster>,
    pub loot: Option<Item>,
}

impl Floor {
    /// The door on that side of that fork. Past the last fork, it is the boss's.
    pub fn door(&self, room: usize, side: Side) -> &Door {
        self.forks.get(room).map_or(&self.boss, |fork| &fork[side as usize])
    }

    pub fn doors(&self) -> impl Iterator<Item = &Door> {
        self.forks.iter().flatten().chain([&self.boss])
    }

    pub(super) fn is_in_range(&self) -> bool {
        let mut guards = self.doors().filter_map(|door| door.guard);
        self.forks.len() <= 10
            && self.boss.guard.is_some()
            && guards.all(|guard| {
                is_in_range(guard.health) && is_in_range(guard.attack) && guard.attack > 0
            })
    }
}
