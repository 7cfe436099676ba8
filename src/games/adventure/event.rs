//! Everything that can happen in either mode.

use serde::{Deserialize, Serialize};

use super::delve::Monster;
use super::item::is_sane;
use super::{Arm, Enhancement, Food, Item, Side, Stats};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Offered {
        item: Item,
    },
    /// The offer has been dealt with. What came of it follows.
    Answered {
        item: Item,
        taken: bool,
    },
    TookSword {
        stats: Stats,
    },
    Ate {
        food: Food,
    },
    Wielded {
        food: Food,
    },
    Enhanced {
        arm: Arm,
        enhancement: Enhancement,
    },
    OpenedJar {
        held: Item,
    },
    Poisoned,
    /// The boss has one door, which counts as the left.
    Entered {
        side: Side,
        boss: bool,
    },
    Fought(Bout),
    Charmed {
        monster: Monster,
    },
    Descended {
        floor: usize,
    },
    /// The sword, on a stair.
    Mended {
        by: Stats,
    },
    Ended {
        outcome: Outcome,
    },
}

/// A whole fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bout {
    pub monster: Monster,
    pub arm: Arm,
    pub strikes: i64,
    pub hurt: i64,
    pub wear: Stats,
    pub won: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[default]
    Unfinished,
    Won,
    Lost,
}

impl Event {
    pub(super) fn is_sane(&self) -> bool {
        match *self {
            Self::TookSword { stats }
            | Self::Enhanced { enhancement: Enhancement { adds: stats, .. }, .. } => {
                stats.are_sane()
            }
            Self::Ate { food } | Self::Wielded { food } => is_sane(food.energy),
            Self::Fought(bout) => {
                is_sane(bout.hurt) && is_sane(bout.strikes) && bout.wear.are_sane()
            }
            Self::Mended { by } => by.are_sane(),
            _ => true,
        }
    }
}
