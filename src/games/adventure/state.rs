//! Where a run stands.

use serde::{Deserialize, Serialize};

use super::weapon::{FoodAdapter, Sword};
use super::{Event, HeldWeapon, Item, Outcome, Position, Relic, Relics, Side, WeaponKind};
use crate::games::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub health: i64,
    pub sword: Option<HeldWeapon>,
    pub ham: Option<HeldWeapon>,
    pub offer: Option<Item>,
    /// How many offers have been taken or left.
    pub answered: usize,
    pub floor: usize,
    /// The doors taken on this floor.
    pub path: Vec<Side>,
    pub jars_opened: u8,
    pub outcome: Outcome,
    #[serde(default, skip_serializing_if = "is_default")]
    pub relics: Vec<Relic>,
}

impl State {
    pub fn weapon(&self, arm: WeaponKind) -> Option<&HeldWeapon> {
        match arm {
            WeaponKind::Sword => self.sword.as_ref(),
            WeaponKind::Ham => self.ham.as_ref(),
            WeaponKind::Fists => None,
        }
    }

    pub fn weapons(&self) -> impl Iterator<Item = (WeaponKind, &HeldWeapon)> {
        WeaponKind::WEAPONS.into_iter().filter_map(|arm| Some((arm, self.weapon(arm)?)))
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Unfinished
    }

    /// Health, plus each weapon's damage and durability.
    pub fn score(&self) -> i64 {
        self.health
            + self
                .weapons()
                .map(|(_, weapon)| weapon.stats().damage + weapon.stats().durability)
                .sum::<i64>()
    }

    /// The numbers alone.
    pub fn position(&self) -> Position {
        let stats = |arm| self.weapon(arm).map(HeldWeapon::stats).unwrap_or_default();
        let gold = self
            .sword
            .iter()
            .flat_map(HeldWeapon::layer_groups)
            .find(|layers| layers.item == Item::Gold);
        Position {
            health: self.health,
            weapons: WeaponKind::WEAPONS.map(stats),
            gilding: gold.map_or(0, |layers| layers.count as i64),
            powers: WeaponKind::WEAPONS
                .map(|arm| self.weapon(arm).map(HeldWeapon::powers).unwrap_or_default()),
            newest: WeaponKind::WEAPONS.map(|arm| self.weapon(arm)?.newest_layer()),
            relics: self.relics.iter().copied().fold(Relics::default(), Relics::with),
            offer: self.offer,
            floor: self.floor,
            room: self.path.len(),
            jars_opened: self.jars_opened,
            outcome: self.outcome,
        }
    }

    pub(super) fn apply(&mut self, event: &Event) {
        let mut position = self.position();
        position.apply(event);
        Position {
            health: self.health,
            offer: self.offer,
            floor: self.floor,
            jars_opened: self.jars_opened,
            outcome: self.outcome,
            ..
        } = position;
        match *event {
            Event::Answered { .. } => self.answered += 1,
            Event::TookSword { stats } => self.sword = Some(HeldWeapon::new(Sword(stats))),
            Event::Wielded { food } => self.ham = Some(HeldWeapon::new(FoodAdapter(food))),
            Event::Entered { side, .. } => self.path.push(side),
            Event::Descended { .. } => self.path.clear(),
            Event::TookRelic { relic } => self.relics.push(relic),
            _ => {}
        }
        for (arm, hand) in WeaponKind::WEAPONS.into_iter().zip([&mut self.sword, &mut self.ham]) {
            *hand = hand.take().filter(|_| position.holds(arm));
            if let Some(weapon) = hand {
                match *event {
                    Event::Enhanced { arm: on, enhancement } if on == arm => {
                        weapon.enhance(enhancement)
                    }
                    Event::Unwrapped { arm: off, .. } if off == arm => weapon.unwrap_layer(),
                    _ => {}
                }
                // Whatever else changed its numbers was wear, or the mending of wear.
                weapon.wear = weapon.wear + weapon.stats() - position.weapons[arm as usize];
            }
        }
    }
}
