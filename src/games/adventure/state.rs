//! Where a run stands.

use serde::{Deserialize, Serialize};

use super::weapon::{FoodAdapter, Sword};
use super::{Arm, Event, Held, Item, Outcome, Side, Spot};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub health: i64,
    pub sword: Option<Held>,
    pub ham: Option<Held>,
    pub offer: Option<Item>,
    /// How many offers have been taken or left.
    pub answered: usize,
    pub floor: usize,
    /// The doors taken on this floor.
    pub path: Vec<Side>,
    pub jars_opened: u8,
    pub outcome: Outcome,
}

impl State {
    pub fn weapon(&self, arm: Arm) -> Option<&Held> {
        match arm {
            Arm::Sword => self.sword.as_ref(),
            Arm::Ham => self.ham.as_ref(),
            Arm::Fists => None,
        }
    }

    pub fn weapons(&self) -> impl Iterator<Item = (Arm, &Held)> {
        Arm::WEAPONS.into_iter().filter_map(|arm| Some((arm, self.weapon(arm)?)))
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Unfinished
    }

    /// Health, plus each weapon's damage and durability.
    pub fn score(&self) -> i64 {
        self.health
            + self
                .weapons()
                .map(|(_, held)| held.stats().damage + held.stats().durability)
                .sum::<i64>()
    }

    /// The numbers alone.
    pub fn spot(&self) -> Spot {
        let stats = |arm| self.weapon(arm).map(Held::stats).unwrap_or_default();
        let gold =
            self.sword.iter().flat_map(Held::census).find(|layers| layers.item == Item::Gold);
        Spot {
            health: self.health,
            weapons: Arm::WEAPONS.map(stats),
            gilding: gold.map_or(0, |layers| layers.count as i64),
            offer: self.offer,
            floor: self.floor,
            room: self.path.len(),
            jars_opened: self.jars_opened,
            outcome: self.outcome,
        }
    }

    pub(super) fn apply(&mut self, event: &Event) {
        let mut spot = self.spot();
        spot.apply(event);
        Spot {
            health: self.health,
            offer: self.offer,
            floor: self.floor,
            jars_opened: self.jars_opened,
            outcome: self.outcome,
            ..
        } = spot;
        match *event {
            Event::Answered { .. } => self.answered += 1,
            Event::TookSword { stats } => self.sword = Some(Held::new(Sword(stats))),
            Event::Wielded { food } => self.ham = Some(Held::new(FoodAdapter(food))),
            Event::Entered { side, .. } => self.path.push(side),
            Event::Descended { .. } => self.path.clear(),
            _ => {}
        }
        for (arm, hand) in Arm::WEAPONS.into_iter().zip([&mut self.sword, &mut self.ham]) {
            *hand = hand.take().filter(|_| spot.holds(arm));
            if let Some(held) = hand {
                match *event {
                    Event::Enhanced { arm: on, enhancement } if on == arm => {
                        held.enhance(enhancement)
                    }
                    // Whatever else changed its numbers was wear, or the mending of wear.
                    _ => held.wear = held.wear + held.stats() - spot.weapons[arm as usize],
                }
            }
        }
    }
}
