//! How fights go, and what each knack changes.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Door, Monster};
use crate::games::adventure::event::Bout;
use crate::games::adventure::item::is_sane;
use crate::games::adventure::{Arm, Item, Items, Spot, Stats};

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
    might: i64,
    cunning: i64,
    nimbleness: i64,
    hardiness: i64,
    charm: Item,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Laws {
    pub items: Items,
    pub combat: Combat,
    pub knack: Option<Knack>,
}

impl Knack {
    pub const ALL: [Self; 5] =
        [Self::Might, Self::Cunning, Self::Nimbleness, Self::Hardiness, Self::Charm];

    pub fn name(self) -> &'static str {
        ["might", "cunning", "nimbleness", "hardiness", "charm"][self as usize]
    }

    pub fn called(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|knack| knack.name() == name)
    }

    pub fn effect(self, combat: &Combat) -> String {
        match self {
            Self::Might => format!("Your first strike at a boss does {} more damage", combat.might),
            Self::Cunning => {
                format!("On each stair, your sword gains {} durability", combat.cunning)
            }
            Self::Nimbleness => {
                format!("A boss’s first blow hurts {} less, but at least 1", combat.nimbleness)
            }
            Self::Hardiness => format!("You start with {} more health", combat.hardiness),
            Self::Charm => format!("A guard with only {} to keep lets you pass", combat.charm),
        }
    }
}

impl fmt::Display for Knack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl Laws {
    fn given(&self, knack: Knack, amount: i64) -> i64 {
        if self.knack == Some(knack) { amount } else { 0 }
    }

    pub fn extra_health(&self) -> i64 {
        self.given(Knack::Hardiness, self.combat.hardiness)
    }

    /// The durability that the sword gains on a stair.
    pub fn mending(&self, spot: &Spot) -> i64 {
        spot.gilding * self.combat.gilding + self.given(Knack::Cunning, self.combat.cunning)
    }

    /// Whoever has to be fought to get through `door`.
    pub fn opponent(&self, door: &Door) -> Option<Monster> {
        door.guard
            .filter(|_| self.knack != Some(Knack::Charm) || door.loot != Some(self.combat.charm))
    }

    /// Plays a fight out. If the weapon breaks, fists finish it.
    pub(super) fn fight(&self, spot: &Spot, arm: Arm, monster: Monster, boss: bool) -> Bout {
        let before = spot.weapons.get(arm as usize).copied().unwrap_or_default();
        let bones = monster.kind.is_skeleton();
        let against_bosses = |knack, amount| if boss { self.given(knack, amount) } else { 0 };
        let (mut might, mut dodge) = (
            against_bosses(Knack::Might, self.combat.might),
            against_bosses(Knack::Nimbleness, self.combat.nimbleness),
        );
        let (mut weapon, mut left, mut strikes, mut hurt) = (before, monster.health, 0, 0);
        while hurt < spot.health {
            strikes += 1;
            left -= std::mem::take(&mut might)
                + match arm {
                    _ if weapon.damage <= 0 => self.combat.fists,
                    Arm::Sword if bones => (weapon.damage / 2).max(1),
                    Arm::Ham if bones => weapon.damage * 2,
                    _ => weapon.damage,
                };
            weapon = match weapon {
                _ if arm == Arm::Ham && bones => weapon,
                Stats { damage, durability: ..=0 } => {
                    Stats { damage: (damage - self.combat.dulling).max(0), ..weapon }
                }
                Stats { durability, .. } => Stats { durability: durability - 1, ..weapon },
            };
            if left <= 0 {
                break;
            }
            hurt += (monster.attack - std::mem::take(&mut dodge)).max(monster.attack.min(1));
        }
        Bout {
            monster,
            arm,
            strikes,
            hurt: hurt.min(spot.health),
            wear: before - weapon,
            won: left <= 0,
        }
    }

    pub(super) fn are_sane(&self) -> bool {
        let Combat { fists, dulling, gilding, might, cunning, nimbleness, hardiness, .. } =
            self.combat;
        self.items.are_sane()
            && fists > 0
            && [fists, dulling, gilding, might, cunning, nimbleness, hardiness]
                .into_iter()
                .all(is_sane)
    }
}
