//! Everything that can happen in either mode.

use serde::{Deserialize, Serialize};

use super::delve::Monster;
use super::item::is_in_range;
use super::{Enhancement, Food, Item, Side, Stats, WeaponKind};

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
        arm: WeaponKind,
        enhancement: Enhancement,
    },
    OpenedJar {
        #[serde(rename = "held")]
        contents: Item,
    },
    Poisoned,
    /// The boss has one door, which counts as the left.
    Entered {
        side: Side,
        boss: bool,
    },
    Fought(Fight),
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
pub struct Fight {
    pub monster: Monster,
    pub arm: WeaponKind,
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
    pub(super) fn is_in_range(&self) -> bool {
        match *self {
            Self::TookSword { stats }
            | Self::Enhanced { enhancement: Enhancement { adds: stats, .. }, .. } => {
                stats.is_in_range()
            }
            Self::Ate { food } | Self::Wielded { food } => is_in_range(food.energy),
            Self::Fought(fight) => {
                is_in_range(fight.hurt) && is_in_range(fight.strikes) && fight.wear.is_in_range()
            }
            Self::Mended { by } => by.is_in_range(),
            _ => true,
        }
    }
}
