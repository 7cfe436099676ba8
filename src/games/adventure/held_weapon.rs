//! A weapon in somebody's hand: a value that can be copied, compared, saved and worn down.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::weapon::{Enhanced, FoodAdapter, Sword, Weapon};
use super::{Enhancement, Food, Item, Powers, Stats};

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "StoredWeapon", into = "StoredWeapon")]
pub struct HeldWeapon {
    weapon: Arc<dyn Weapon>,
    /// Kept up as layers are added, so that showing a deep weapon does not walk it.
    layer_groups: Vec<LayerGroup>,
    /// What fighting has taken from it, less what stairs and relics have given.
    pub wear: Stats,
}

/// All of a weapon's layers of one kind.
#[derive(Clone, Copy, Debug)]
pub struct LayerGroup {
    pub item: Item,
    pub count: usize,
    pub adds: Stats,
}

impl HeldWeapon {
    pub(super) fn new(weapon: impl Weapon + 'static) -> Self {
        let layer_groups = vec![LayerGroup { item: weapon.item(), count: 1, adds: weapon.stats() }];
        Self { weapon: Arc::new(weapon), layer_groups, wear: Stats::default() }
    }

    pub(super) fn enhance(&mut self, enhancement: Enhancement) {
        self.weapon = Arc::new(Enhanced::new(self.weapon.clone(), enhancement));
        let Enhancement { item, adds } = enhancement;
        let known = self
            .layer_groups
            .iter()
            .position(|layers| layers.item == item)
            .map(|at| self.layer_groups.remove(at));
        let (count, before) =
            known.map_or((0, Stats::default()), |known| (known.count, known.adds));
        self.layer_groups.insert(0, LayerGroup { item, count: count + 1, adds: before + adds });
    }

    /// Takes off the newest layer, if it has one.
    pub(super) fn unwrap_layer(&mut self) {
        if let Some(weapon) = self.weapon.unwrapped() {
            *self = StoredWeapon::from(Self { weapon, ..self.clone() }).into();
        }
    }

    pub fn newest_layer(&self) -> Option<Item> {
        self.weapon.inner().map(|_| self.weapon.item())
    }

    pub fn powers(&self) -> Powers {
        self.weapon.powers()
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

    /// How many layers it has, counting the sword or the food that they wrap.
    pub fn layer_count(&self) -> usize {
        self.layer_groups.iter().map(|layers| layers.count).sum()
    }

    /// Whether the description is too long to be shown after every move. No Delve's weapon is.
    pub fn is_long(&self) -> bool {
        self.layer_count() > 40
    }

    /// Each kind of layer, in the order of the newest of each.
    pub fn layer_groups(&self) -> &[LayerGroup] {
        &self.layer_groups
    }
}

/// The layers as a list, oldest first. Nested JSON could not hold a deep weapon.
#[derive(PartialEq, Serialize, Deserialize)]
struct StoredWeapon {
    base: Enhancement,
    enhancements: Vec<Enhancement>,
    wear: Stats,
}

impl From<HeldWeapon> for StoredWeapon {
    fn from(weapon: HeldWeapon) -> Self {
        let own = |layer: &dyn Weapon| Enhancement {
            item: layer.item(),
            adds: layer.stats() - layer.inner().map(Weapon::stats).unwrap_or_default(),
        };
        let mut enhancements: Vec<Enhancement> = weapon.weapon.layers().map(own).collect();
        let base = enhancements.pop().unwrap_or_else(|| own(&*weapon.weapon));
        enhancements.reverse();
        Self { base, enhancements, wear: weapon.wear }
    }
}

impl From<StoredWeapon> for HeldWeapon {
    fn from(StoredWeapon { base, enhancements, wear }: StoredWeapon) -> Self {
        let mut weapon = match base.item {
            Item::Sword => Self::new(Sword(base.adds)),
            item => Self::new(FoodAdapter(Food { item, energy: base.adds.damage })),
        };
        enhancements.into_iter().for_each(|enhancement| weapon.enhance(enhancement));
        Self { wear, ..weapon }
    }
}

impl PartialEq for HeldWeapon {
    fn eq(&self, other: &Self) -> bool {
        StoredWeapon::from(self.clone()) == StoredWeapon::from(other.clone())
    }
}

impl fmt::Debug for HeldWeapon {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} = {:?} - {}", self.stats(), self.layer_groups, self.wear)
    }
}
