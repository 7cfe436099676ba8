//! Relics, which a player keeps for a whole run.

use serde::{Deserialize, Serialize};

/// None of them ever does harm, which the solver relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relic {
    Lodestone,
    Loupe,
    GoldLeaf,
    Mirror,
    Tongs,
    IronStomach,
    ToastRack,
    Salt,
    Twine,
    PizzaCutter,
    Lunchbox,
    Mustard,
    CarvingFork,
    Oil,
    Whetstone,
    Gauntlet,
}

impl Relic {
    pub const ALL: [Self; 16] = [
        Self::Lodestone,
        Self::Loupe,
        Self::GoldLeaf,
        Self::Mirror,
        Self::Tongs,
        Self::IronStomach,
        Self::ToastRack,
        Self::Salt,
        Self::Twine,
        Self::PizzaCutter,
        Self::Lunchbox,
        Self::Mustard,
        Self::CarvingFork,
        Self::Oil,
        Self::Whetstone,
        Self::Gauntlet,
    ];

    /// What it is called in JSON and among the pictures, in every language.
    pub fn id(self) -> &'static str {
        [
            "lodestone",
            "loupe",
            "gold-leaf",
            "mirror",
            "tongs",
            "iron-stomach",
            "toast-rack",
            "salt",
            "twine",
            "pizza-cutter",
            "lunchbox",
            "mustard",
            "carving-fork",
            "oil",
            "whetstone",
            "gauntlet",
        ][self as usize]
    }
}

/// A set of relics that costs nothing to copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Relics(u16);

impl Relics {
    pub fn with(self, relic: Relic) -> Self {
        Self(self.0 | 1 << relic as u16)
    }

    pub fn has(self, relic: Relic) -> bool {
        self.with(relic) == self
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 | other.0 == self.0
    }
}
