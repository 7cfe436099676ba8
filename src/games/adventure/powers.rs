//! The powers that layers of flame, frost and fang give a weapon.

use super::Item;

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
