//! Relics, which a player keeps for a whole run, and the powers of a weapon.

use serde::{Deserialize, Serialize};

use super::Item;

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

/// Which of [`Item::POWERS`] a weapon has. A second layer of one adds no more of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Powers(u8);

impl Powers {
    fn bit(layer: Item) -> u8 {
        Item::POWERS.iter().position(|power| *power == layer).map_or(0, |at| 1 << at)
    }

    pub fn with(self, layer: Item) -> Self {
        Self(self.0 | Self::bit(layer))
    }

    pub fn without(self, layer: Item) -> Self {
        Self(self.0 & !Self::bit(layer))
    }

    pub fn has(self, power: Item) -> bool {
        self.0 & Self::bit(power) != 0
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 | other.0 == self.0
    }

    pub fn iter(self) -> impl Iterator<Item = Item> {
        Item::POWERS.into_iter().filter(move |power| self.has(*power))
    }
}
