//! The numbers that a dungeon is played by, and what each knack changes.

use serde::{Deserialize, Serialize};

use super::{Door, Monster};
use crate::games::adventure::item::is_in_range;
use crate::games::adventure::{Item, Items, Position, Relic};
use crate::games::is_default;

pub const DEEPEST: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Knack {
    Might,
    Cunning,
    Nimbleness,
    Hardiness,
    Charm,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combat {
    pub fists: i64,
    /// The damage that a weapon loses by striking with no durability left.
    pub dulling: i64,
    /// The durability that each layer of gold gives the sword again on each stair.
    pub gilding: i64,
    pub might: i64,
    pub cunning: i64,
    pub nimbleness: i64,
    pub hardiness: i64,
    pub charm: Item,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DelveRules {
    pub items: Items,
    pub combat: Combat,
    pub knack: Option<Knack>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: Box<Depth>,
}

/// What the depths add to the rules. At depth 0, all of it is nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Depth {
    pub number: u8,
    /// What an armoured guard takes off each strike.
    pub armour: i64,
    /// The durability that a strike at an acid guard costs.
    pub acid: i64,
    /// What a healing guard regains after a strike.
    pub healing: i64,
    /// The health that an edible guard gives.
    pub edible: i64,
    /// How much harder each strike of a flaming weapon is than the one before.
    pub flame: i64,
    /// The health that a weapon with a fang gives for each win.
    pub fang: i64,
    /// The health that the altar takes, and how many layers of magic it gives.
    pub altar: (i64, u8),
    /// Whether each stair takes half of the player's health.
    pub hunger: bool,
    /// The number in each relic's effect, in the order of [`Relic::ALL`].
    pub relics: [i64; Relic::ALL.len()],
}

impl Knack {
    pub const ALL: [Self; 5] =
        [Self::Might, Self::Cunning, Self::Nimbleness, Self::Hardiness, Self::Charm];

    pub fn id(self) -> &'static str {
        ["might", "cunning", "nimbleness", "hardiness", "charm"][self as usize]
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|knack| knack.id() == id)
    }
}

impl DelveRules {
    pub fn strength_of(&self, relic: Relic) -> i64 {
        self.depth.relics[relic as usize]
    }

    /// A relic's number, or 0 for a player without it.
    pub(super) fn boost(&self, position: &Position, relic: Relic) -> i64 {
        if position.relics.has(relic) { self.strength_of(relic) } else { 0 }
    }

    pub(super) fn given(&self, knack: Knack, amount: i64) -> i64 {
        if self.knack == Some(knack) { amount } else { 0 }
    }

    pub fn extra_health(&self) -> i64 {
        self.given(Knack::Hardiness, self.combat.hardiness)
    }

    /// The durability that the sword gains on a stair.
    pub fn mending(&self, position: &Position) -> i64 {
        position.gilding * self.combat.gilding + self.given(Knack::Cunning, self.combat.cunning)
    }

    /// Whoever has to be fought to get through `door`.
    pub fn opponent(&self, door: &Door) -> Option<Monster> {
        door.guard
            .filter(|_| self.knack != Some(Knack::Charm) || door.loot != Some(self.combat.charm))
    }

    pub(super) fn is_in_range(&self) -> bool {
        let Combat { fists, dulling, gilding, might, cunning, nimbleness, hardiness, .. } =
            self.combat;
        let Depth { number, armour, acid, healing, edible, flame, fang, altar, relics, .. } =
            *self.depth;
        self.items.is_in_range()
            && number <= DEEPEST
            && [armour, acid, healing, edible, flame, fang, altar.0]
                .into_iter()
                .chain(relics)
                .all(is_in_range)
            && fists > 0
            && [fists, dulling, gilding, might, cunning, nimbleness, hardiness]
                .into_iter()
                .all(is_in_range)
    }
}
