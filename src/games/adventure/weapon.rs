//! Weapons: a sword, an adapter that makes food one, and a decorator that enhances any of them.

use std::sync::Arc;

use super::{Enhancement, Food, Item, Powers, Stats};

pub trait Weapon: Send + Sync {
    fn stats(&self) -> Stats;

    fn powers(&self) -> Powers {
        Powers::default()
    }

    /// What the outermost layer is made of.
    fn item(&self) -> Item;

    /// The weapon that this one wraps, if it wraps one.
    fn inner(&self) -> Option<&dyn Weapon> {
        None
    }

    /// The same, for a hand to hold once this layer is off.
    fn unwrapped(&self) -> Option<Arc<dyn Weapon>> {
        None
    }

    /// Gives up the wrapped weapon. Only dropping needs this.
    fn release_inner(&mut self) -> Option<Arc<dyn Weapon>> {
        None
    }
}

impl dyn Weapon + '_ {
    /// This weapon and each one inside it. A loop, since recursion would overflow on a deep one.
    pub fn layers(&self) -> impl Iterator<Item = &dyn Weapon> {
        std::iter::successors(Some(self), |layer| layer.inner())
    }

    /// The ids of the layers, newest first: `magic, iron, iron, gold, sword`.
    pub fn description(&self) -> String {
        self.layers().map(|layer| layer.item().id()).collect::<Vec<_>>().join(", ")
    }
}

pub struct Sword(pub Stats);

impl Weapon for Sword {
    fn stats(&self) -> Stats {
        self.0
    }

    fn item(&self) -> Item {
        Item::Sword
    }
}

/// The adapter: food has energy, and this presents it as damage.
pub struct FoodAdapter(pub Food);

impl Weapon for FoodAdapter {
    fn stats(&self) -> Stats {
        Stats { damage: self.0.energy, durability: 0 }
    }

    fn item(&self) -> Item {
        self.0.item
    }
}

/// The decorator: it wraps a weapon, and is one.
pub struct Enhanced {
    enhancement: Enhancement,
    /// A wrapped weapon never changes, so it is asked once, and no later call goes down the layers.
    inner_stats: Stats,
    inner_powers: Powers,
    inner: Option<Arc<dyn Weapon>>,
}

impl Enhanced {
    pub fn new(inner: Arc<dyn Weapon>, enhancement: Enhancement) -> Self {
        Self {
            enhancement,
            inner_stats: inner.stats(),
            inner_powers: inner.powers(),
            inner: Some(inner),
        }
    }
}

impl Weapon for Enhanced {
    fn stats(&self) -> Stats {
        self.inner_stats + self.enhancement.adds
    }

    fn powers(&self) -> Powers {
        self.inner_powers.with(self.enhancement.item)
    }

    fn item(&self) -> Item {
        self.enhancement.item
    }

    fn unwrapped(&self) -> Option<Arc<dyn Weapon>> {
        self.inner.clone()
    }

    fn inner(&self) -> Option<&dyn Weapon> {
        self.inner.as_deref()
    }

    fn release_inner(&mut self) -> Option<Arc<dyn Weapon>> {
        self.inner.take()
    }
}

impl Drop for Enhanced {
    /// Unwraps layer by layer, as far as the first that something else still holds.
    fn drop(&mut self) {
        let mut next = self.inner.take();
        while let Some(mut layer) = next {
            next = Arc::get_mut(&mut layer).and_then(Weapon::release_inner);
        }
    }
}
