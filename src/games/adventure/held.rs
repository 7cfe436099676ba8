//! A weapon in somebody's hand: a value that can be copied, compared, saved and worn down.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::weapon::{Enhanced, FoodAdapter, Sword, Weapon};
use super::{Enhancement, Food, Item, Stats};
use crate::text;

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Flat", into = "Flat")]
pub struct Held {
    weapon: Arc<dyn Weapon>,
    /// Kept up as layers are added, so that showing a deep weapon does not walk it.
    census: Vec<Layers>,
    /// What fighting has taken from it, less what stairs have given back.
    pub(super) wear: Stats,
}

/// All of a weapon's layers of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Layers {
    pub item: Item,
    pub count: usize,
    adds: Stats,
}

impl fmt::Display for Layers {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => self.item.fmt(formatter),
            count => write!(formatter, "{} ×{}", self.item, text::grouped(count as u64)),
        }
    }
}

impl Held {
    pub(super) fn new(weapon: impl Weapon + 'static) -> Self {
        let census = vec![Layers { item: weapon.item(), count: 1, adds: weapon.stats() }];
        Self { weapon: Arc::new(weapon), census, wear: Stats::default() }
    }

    pub(super) fn enhance(&mut self, enhancement: Enhancement) {
        self.weapon = Arc::new(Enhanced::new(self.weapon.clone(), enhancement));
        let Enhancement { item, adds } = enhancement;
        let known = self
            .census
            .iter()
            .position(|layers| layers.item == item)
            .map(|at| self.census.remove(at));
        let (count, before) =
            known.map_or((0, Stats::default()), |known| (known.count, known.adds));
        self.census.insert(0, Layers { item, count: count + 1, adds: before + adds });
    }

    pub fn stats(&self) -> Stats {
        self.weapon.stats() - self.wear
    }

    pub fn description(&self) -> String {
        self.weapon.description()
    }

    /// What it is made of, newest first.
    pub fn layers(&self) -> impl Iterator<Item = Item> {
        self.weapon.layers().map(Weapon::item)
    }

    /// How many layers it has, counting the sword or the food at its heart.
    pub fn layer_count(&self) -> usize {
        self.census.iter().map(|layers| layers.count).sum()
    }

    /// Whether the description is too long to be shown after every move. No Delve's weapon is.
    pub fn is_long(&self) -> bool {
        self.layer_count() > 40
    }

    /// The description, or if that is long, how many of each layer there are.
    pub fn summary(&self) -> String {
        if !self.is_long() {
            return self.description();
        }
        self.census.iter().map(Layers::to_string).collect::<Vec<_>>().join(", ")
    }

    /// Each kind of layer, in the order of the newest of each.
    pub fn census(&self) -> &[Layers] {
        &self.census
    }

    /// The numbers behind the stats: `sword 2/1 + gold 1/2 − wear 0/1`.
    pub fn breakdown(&self) -> String {
        let terms: Vec<String> =
            self.census.iter().rev().map(|layers| format!("{layers} {}", layers.adds)).collect();
        let Stats { damage, durability } = self.wear;
        let part = |sign: i64| Stats {
            damage: (sign * damage).max(0),
            durability: (sign * durability).max(0),
        };
        let changes = [(" − wear", part(1)), (" + stairs", part(-1))]
            .into_iter()
            .filter(|(_, by)| *by != Stats::default());
        terms.join(" + ") + &changes.map(|(why, by)| format!("{why} {by}")).collect::<String>()
    }
}

/// The layers as a list, oldest first. Nested JSON could not hold a deep weapon.
#[derive(PartialEq, Serialize, Deserialize)]
struct Flat {
    base: Enhancement,
    enhancements: Vec<Enhancement>,
    wear: Stats,
}

impl From<Held> for Flat {
    fn from(held: Held) -> Self {
        let own = |layer: &dyn Weapon| Enhancement {
            item: layer.item(),
            adds: layer.stats() - layer.inner().map(Weapon::stats).unwrap_or_default(),
        };
        let mut enhancements: Vec<Enhancement> = held.weapon.layers().map(own).collect();
        let base = enhancements.pop().unwrap_or_else(|| own(&*held.weapon));
        enhancements.reverse();
        Self { base, enhancements, wear: held.wear }
    }
}

impl From<Flat> for Held {
    fn from(Flat { base, enhancements, wear }: Flat) -> Self {
        let mut held = match base.item {
            Item::Sword => Self::new(Sword(base.adds)),
            item => Self::new(FoodAdapter(Food { item, energy: base.adds.damage })),
        };
        enhancements.into_iter().for_each(|enhancement| held.enhance(enhancement));
        Self { wear, ..held }
    }
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        Flat::from(self.clone()) == Flat::from(other.clone())
    }
}

impl fmt::Debug for Held {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} = {}", self.stats(), self.breakdown())
    }
}
