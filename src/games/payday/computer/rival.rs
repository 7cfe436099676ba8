//! The computer's characters. Each leans one way in its choices, at any level of play.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rival {
    /// Leans no way at all.
    #[default]
    Badger,
    /// Thinks more of a deal than it is worth.
    Fox,
    /// Thinks more of insurance, and keeps more cash in hand.
    Tortoise,
    /// Goes for squares that roll again.
    Magpie,
    /// Saves more, and pays less for deals.
    Squirrel,
    /// Prefers the higher die.
    Hare,
}

impl Rival {
    pub const ALL: [Self; 6] =
        [Self::Badger, Self::Fox, Self::Tortoise, Self::Magpie, Self::Squirrel, Self::Hare];

    /// What it is called among the pictures.
    pub fn id(self) -> &'static str {
        ["badger", "fox", "tortoise", "magpie", "squirrel", "hare"][self as usize]
    }

    /// What a deal seems to be worth, as a share of what it is.
    pub(super) fn taste_for_deals(self) -> f64 {
        match self {
            Self::Fox => 1.15,
            Self::Squirrel => 0.88,
            _ => 1.0,
        }
    }

    /// The same for bills that may come.
    pub(super) fn fear_of_bills(self) -> f64 {
        if self == Self::Tortoise { 4.0 } else { 1.0 }
    }

    /// The same for cash in hand.
    pub(super) fn taste_for_cash(self) -> f64 {
        match self {
            Self::Tortoise => 1.4,
            Self::Squirrel => 0.4,
            _ => 1.0,
        }
    }

    /// What a pip, and a second roll, seem to be worth in themselves, as shares of the wages.
    pub(super) fn thrills(self) -> (f64, f64) {
        match self {
            Self::Hare => (0.08, 0.0),
            Self::Magpie => (0.0, 0.3),
            _ => (0.0, 0.0),
        }
    }
}
