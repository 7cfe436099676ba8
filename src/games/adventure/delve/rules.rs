//! How fights go, and what each knack changes.

use serde::{Deserialize, Serialize};

use super::{Door, Monster, MonsterKind};
use crate::games::adventure::event::Fight;
use crate::games::adventure::item::is_in_range;
use crate::games::adventure::{Item, Items, Position, Stats, WeaponKind};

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
    fn given(&self, knack: Knack, amount: i64) -> i64 {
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

    /// Plays a fight out. If the weapon breaks, fists finish it.
    pub(super) fn fight(
        &self,
        position: &Position,
        arm: WeaponKind,
        monster: Monster,
        boss: bool,
    ) -> Fight {
        let before = position.weapons.get(arm as usize).copied().unwrap_or_default();
        let is_skeleton = monster.kind == MonsterKind::Skeleton;
        let against_bosses = |knack, amount| if boss { self.given(knack, amount) } else { 0 };
        let (mut might, mut dodge) = (
            against_bosses(Knack::Might, self.combat.might),
            against_bosses(Knack::Nimbleness, self.combat.nimbleness),
        );
        let (mut weapon, mut left, mut strikes, mut hurt) = (before, monster.health, 0, 0);
        while hurt < position.health {
            strikes += 1;
            left -= std::mem::take(&mut might)
                + match arm {
                    _ if weapon.damage <= 0 => self.combat.fists,
                    WeaponKind::Sword if is_skeleton => (weapon.damage / 2).max(1),
                    WeaponKind::Ham if is_skeleton => weapon.damage * 2,
                    _ => weapon.damage,
                };
            weapon = match weapon {
                _ if arm == WeaponKind::Ham && is_skeleton => weapon,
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
        Fight {
            monster,
            arm,
            strikes,
            hurt: hurt.min(position.health),
            wear: before - weapon,
            won: left <= 0,
        }
    }

    pub(super) fn is_in_range(&self) -> bool {
        let Combat { fists, dulling, gilding, might, cunning, nimbleness, hardiness, .. } =
            self.combat;
        self.items.is_in_range()
            && fists > 0
            && [fists, dulling, gilding, might, cunning, nimbleness, hardiness]
                .into_iter()
                .all(is_in_range)
    }
}
