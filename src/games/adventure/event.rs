//! Everything that can happen in either mode.

use serde::{Deserialize, Serialize};

use super::delve::Monster;
use super::item::is_in_range;
use super::{Enhancement, Food, Item, Relic, Side, Stats, WeaponKind};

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
    TookRelic {
        relic: Relic,
    },
    /// A weapon's numbers rise, with no new layer.
    Improved {
        arm: WeaponKind,
        by: Stats,
        relic: Relic,
    },
    /// `source` is a relic or a power. With none, it is the guard that was just beaten.
    Healed {
        by: i64,
        source: Option<Item>,
    },
    /// At the forge, the newest layer comes off.
    Unwrapped {
        arm: WeaponKind,
        layer: Item,
        loses: Stats,
    },
    /// At the altar.
    Sacrificed {
        health: i64,
    },
    /// In the kitchen, the wielded ham is eaten.
    Cooked {
        health: i64,
    },
    /// On a stair.
    Hungered {
        health: i64,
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
            Self::Mended { by } | Self::Improved { by, .. } | Self::Unwrapped { loses: by, .. } => {
                by.is_in_range()
            }
            Self::Healed { by: health, .. }
            | Self::Sacrificed { health }
            | Self::Cooked { health }
            | Self::Hungered { health } => is_in_range(health),
            _ => true,
        }
    }
}
