//! A position as bare numbers, which the rules work on and a search can copy freely, and the rules
//! for an offer, which both modes share.

use super::weapon::{FoodAdapter, Weapon};
use super::{Answer, Event, Food, Item, Items, Outcome, Powers, Relics, Stats, WeaponKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub health: i64,
    /// The sword and the ham. One with no damage is not held.
    pub weapons: [Stats; 2],
    /// How many layers of gold the sword has.
    pub gilding: i64,
    pub powers: [Powers; 2],
    /// Each weapon's newest layer, for the forge.
    pub newest: [Option<Item>; 2],
    pub relics: Relics,
    pub offer: Option<Item>,
    pub floor: usize,
    /// How many rooms of this floor have been entered.
    pub room: usize,
    pub jars_opened: u8,
    pub outcome: Outcome,
}

impl Position {
    pub fn holds(&self, arm: WeaponKind) -> bool {
        self.weapons.get(arm as usize).is_none_or(|stats| stats.damage > 0)
    }

    pub(super) fn apply(&mut self, event: &Event) {
        let mut change = |arm: WeaponKind, by: Stats| {
            if let Some(stats) = self.weapons.get_mut(arm as usize).filter(|stats| stats.damage > 0)
            {
                *stats = Some(*stats + by).filter(|left| left.damage > 0).unwrap_or_default();
            }
        };
        match *event {
            Event::Offered { item } => self.offer = Some(item),
            Event::Answered { .. } => self.offer = None,
            Event::TookSword { stats } => self.replace(WeaponKind::Sword, stats),
            Event::Ate { food } => self.health += food.energy,
            Event::Wielded { food } => self.replace(WeaponKind::Ham, FoodAdapter(food).stats()),
            Event::Enhanced { arm, enhancement } => {
                change(arm, enhancement.adds);
                self.gilding +=
                    i64::from((arm, enhancement.item) == (WeaponKind::Sword, Item::Gold));
                if let Some(powers) = self.powers.get_mut(arm as usize) {
                    *powers = powers.with(enhancement.item);
                    self.newest[arm as usize] = Some(enhancement.item);
                }
            }
            Event::OpenedJar { .. } => self.jars_opened = self.jars_opened.saturating_add(1),
            Event::Poisoned => self.health = 0,
            Event::Entered { .. } => self.room += 1,
            Event::Fought(fight) => {
                change(fight.arm, Stats::default() - fight.wear);
                self.health -= fight.hurt;
                if !self.holds(fight.arm) {
                    self.replace(fight.arm, Stats::default());
                }
            }
            Event::Charmed { .. } => {}
            Event::Descended { floor } => (self.floor, self.room) = (floor, 0),
            Event::Mended { by } => change(WeaponKind::Sword, by),
            Event::Ended { outcome } => self.outcome = outcome,
            Event::TookRelic { relic } => self.relics = self.relics.with(relic),
            Event::Improved { arm, by, .. } => change(arm, by),
            Event::Healed { by, .. } => self.health += by,
            Event::Unwrapped { arm, layer, loses } => {
                change(arm, Stats::default() - loses);
                self.gilding -= i64::from((arm, layer) == (WeaponKind::Sword, Item::Gold));
                if let Some(powers) = self.powers.get_mut(arm as usize) {
                    *powers = powers.without(layer);
                }
            }
            Event::Sacrificed { health } | Event::Hungered { health } => self.health -= health,
            Event::Cooked { health } => {
                self.health += health;
                self.replace(WeaponKind::Ham, Stats::default());
            }
        }
    }

    /// Puts a weapon with no layers in that hand.
    fn replace(&mut self, arm: WeaponKind, stats: Stats) {
        let hand = arm as usize;
        (self.weapons[hand], self.powers[hand], self.newest[hand]) =
            (stats, Powers::default(), None);
        self.gilding *= i64::from(arm != WeaponKind::Sword);
    }

    /// Applies `event`, and reports it.
    pub(super) fn emit(&mut self, event: Event, events: &mut impl Extend<Event>) {
        self.apply(&event);
        events.extend([event]);
    }

    /// The answers to an offer of `item`.
    pub(super) fn uses(&self, item: Item, items: &Items) -> impl Iterator<Item = Answer> + use<> {
        let enhances =
            |arm| (item.is_enhancement() && self.holds(arm)).then_some(Answer::With(arm));
        // Only fighting can leave a wielded ham worse than a fresh one.
        let better = |food: &Food| item == Item::Ham && food.energy > self.weapons[1].damage;
        let wield = items.food(item).filter(better).map(|_| Answer::Wield);
        let take = (!item.is_enhancement()).then_some(Answer::Take);
        [take, wield, enhances(WeaponKind::Sword), enhances(WeaponKind::Ham), Some(Answer::Leave)]
            .into_iter()
            .flatten()
    }

    /// Plays one of [`Position::uses`]. A jar that is taken turns out to hold `in_jar`.
    pub(super) fn answer_offer(
        &mut self,
        item: Item,
        answer: Answer,
        items: &Items,
        in_jar: Item,
        events: &mut impl Extend<Event>,
    ) {
        self.emit(Event::Answered { item, taken: answer != Answer::Leave }, events);
        let mut found = item;
        if (item, answer) == (Item::Jar, Answer::Take) {
            found = in_jar;
            self.emit(Event::OpenedJar { contents: found }, events);
        }
        let event = match (answer, items.food(found), items.enhancement(found)) {
            (Answer::Wield, Some(food), _) => Event::Wielded { food },
            (Answer::With(arm), _, Some(enhancement)) => Event::Enhanced { arm, enhancement },
            (Answer::Take, Some(food), _) => Event::Ate { food },
            (Answer::Take, _, Some(_)) => Event::Offered { item: found },
            (Answer::Take, ..) if found == Item::Sword => Event::TookSword { stats: items.sword },
            (Answer::Take, ..) if found == Item::Poison => Event::Poisoned,
            _ => return,
        };
        self.emit(event, events);
        if event == Event::Poisoned {
            self.emit(Event::Ended { outcome: Outcome::Lost }, events);
        }
    }
}
