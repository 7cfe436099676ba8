//! What can be found, and what each thing is worth.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::Relic;
use crate::games::is_default;

const ITEMS: &str = include_str!("../../../resources/adventure/items.json");

/// No number in a saved game's rules or events may be larger, so that no sum of them overflows.
pub(super) const LARGEST: i64 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stats {
    pub damage: i64,
    pub durability: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Item {
    Sword,
    Bread,
    Ham,
    Pizza,
    Iron,
    Gold,
    Diamond,
    Magic,
    Poison,
    /// Sealed, with magic or poison inside.
    Jar,
    /// This and the next two are layers with a power.
    Flame,
    Frost,
    Fang,
    /// This and the next two are rooms, which are used or left like any other find.
    Forge,
    Altar,
    Kitchen,
    Relic(Relic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Food {
    pub item: Item,
    pub energy: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enhancement {
    pub item: Item,
    pub adds: Stats,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Items {
    pub sword: Stats,
    iron: Stats,
    gold: Stats,
    diamond: Stats,
    magic: Stats,
    bread: i64,
    ham: i64,
    pizza: i64,
    /// What a layer with a power adds besides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub power: Stats,
}

impl Item {
    pub const IN_CLASSIC: [Self; 9] = [
        Self::Sword,
        Self::Bread,
        Self::Ham,
        Self::Pizza,
        Self::Iron,
        Self::Gold,
        Self::Diamond,
        Self::Magic,
        Self::Poison,
    ];

    pub const POWERS: [Self; 3] = [Self::Flame, Self::Frost, Self::Fang];

    /// What it is called in `--items`, in JSON and among the pictures, in every language.
    pub fn id(self) -> &'static str {
        match self {
            Self::Sword => "sword",
            Self::Bread => "bread",
            Self::Ham => "ham",
            Self::Pizza => "pizza",
            Self::Iron => "iron",
            Self::Gold => "gold",
            Self::Diamond => "diamond",
            Self::Magic => "magic",
            Self::Poison => "poison",
            Self::Jar => "jar",
            Self::Flame => "flame",
            Self::Frost => "frost",
            Self::Fang => "fang",
            Self::Forge => "forge",
            Self::Altar => "altar",
            Self::Kitchen => "kitchen",
            Self::Relic(relic) => relic.id(),
        }
    }

    pub fn is_enhancement(self) -> bool {
        matches!(self, Self::Iron | Self::Gold | Self::Diamond | Self::Magic) || self.is_power()
    }

    pub fn is_power(self) -> bool {
        Self::POWERS.contains(&self)
    }

    pub fn is_room(self) -> bool {
        matches!(self, Self::Forge | Self::Altar | Self::Kitchen)
    }
}

impl Items {
    pub fn built_in() -> Self {
        serde_json::from_str(ITEMS).expect("the tests load the built-in items")
    }

    pub fn food(&self, item: Item) -> Option<Food> {
        let energy = match item {
            Item::Bread => self.bread,
            Item::Ham => self.ham,
            Item::Pizza => self.pizza,
            _ => return None,
        };
        Some(Food { item, energy })
    }

    pub fn enhancement(&self, item: Item) -> Option<Enhancement> {
        let adds = match item {
            Item::Iron => self.iron,
            Item::Gold => self.gold,
            Item::Diamond => self.diamond,
            Item::Magic => self.magic,
            Item::Flame | Item::Frost | Item::Fang => self.power,
            _ => return None,
        };
        Some(Enhancement { item, adds })
    }

    pub(super) fn is_in_range(&self) -> bool {
        [self.sword, self.iron, self.gold, self.diamond, self.magic, self.power]
            .iter()
            .all(|stats| stats.is_in_range())
            && [self.bread, self.ham, self.pizza, self.sword.damage]
                .into_iter()
                .all(|number| number > 0 && is_in_range(number))
    }
}

pub(super) fn is_in_range(number: i64) -> bool {
    (0..=LARGEST).contains(&number)
}

impl Stats {
    pub(super) fn is_in_range(self) -> bool {
        is_in_range(self.damage) && is_in_range(self.durability)
    }
}

impl Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            damage: self.damage.wrapping_add(other.damage),
            durability: self.durability.wrapping_add(other.durability),
        }
    }
}

impl Sub for Stats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            damage: self.damage.wrapping_sub(other.damage),
            durability: self.durability.wrapping_sub(other.durability),
        }
    }
}

/// Damage, then durability: `8/8`.
impl fmt::Display for Stats {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.damage, self.durability)
    }
}
