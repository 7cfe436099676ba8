//! The rules of one floor. Bots and hints are given only this, so they see what a player sees.

use super::{Floor, Laws};
use crate::games::Unheard;
use crate::games::adventure::{Answer, Arm, Event, Item, Outcome, Side, Spot, Stats};

#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub laws: &'a Laws,
    pub floor: &'a Floor,
    /// How many floors the whole dungeon has.
    pub floors: usize,
    /// How many jars the whole dungeon has. One of them holds poison.
    pub jars: usize,
}

impl Sight<'_> {
    /// The next jar holds poison with a chance of one in this.
    pub fn poison_odds(&self, spot: &Spot) -> usize {
        self.jars.saturating_sub(spot.jars_opened.into()).max(1)
    }

    pub fn stairs_below(&self, spot: &Spot) -> usize {
        self.floors - spot.floor - 1
    }

    pub fn options(&self, spot: &Spot) -> impl Iterator<Item = Answer> + use<> {
        let mut options = [None; 6];
        let arms = [Arm::Sword, Arm::Ham, Arm::Fists].map(|arm| spot.holds(arm).then_some(arm));
        match (spot.offer, self.floor.forks.get(spot.room)) {
            (Some(item), _) => options
                .iter_mut()
                .zip(spot.uses(item, &self.laws.items))
                .for_each(|(slot, answer)| *slot = Some(answer)),
            (None, None) => options[..3].copy_from_slice(&arms.map(|arm| arm.map(Answer::With))),
            (None, Some(fork)) => {
                for ((side, door), slots) in
                    Side::BOTH.into_iter().zip(fork).zip(options.chunks_mut(3))
                {
                    match self.laws.opponent(door) {
                        Some(_) => slots.copy_from_slice(
                            &arms.map(|arm| arm.map(|arm| Answer::Door(side, Some(arm)))),
                        ),
                        None => slots[0] = Some(Answer::Door(side, None)),
                    }
                }
            }
        }
        options.into_iter().flatten()
    }

    /// Where one of the options leads, supposing that a jar holds magic.
    pub fn after(&self, spot: &Spot, answer: Answer) -> Spot {
        let mut next = *spot;
        self.resolve(&mut next, answer, Item::Magic, &mut Unheard);
        next
    }

    pub fn resolve(
        &self,
        spot: &mut Spot,
        answer: Answer,
        in_jar: Item,
        events: &mut impl Extend<Event>,
    ) {
        match (spot.offer, answer) {
            (Some(item), _) => spot.answer_offer(item, answer, &self.laws.items, in_jar, events),
            (None, Answer::Door(side, arm)) => {
                self.enter(spot, side, arm.unwrap_or(Arm::Fists), events)
            }
            (None, Answer::With(arm)) => self.enter(spot, Side::Left, arm, events),
            _ => {}
        }
        if spot.outcome == Outcome::Unfinished
            && spot.offer.is_none()
            && spot.room > self.floor.forks.len()
        {
            self.descend(spot, events);
        }
    }

    fn enter(&self, spot: &mut Spot, side: Side, arm: Arm, events: &mut impl Extend<Event>) {
        let (door, boss) = (self.floor.door(spot.room, side), spot.room >= self.floor.forks.len());
        spot.happen(Event::Entered { side, boss }, events);
        match (self.laws.opponent(door), door.guard) {
            (Some(monster), _) => {
                spot.happen(Event::Fought(self.laws.fight(spot, arm, monster, boss)), events)
            }
            (None, Some(monster)) => spot.happen(Event::Charmed { monster }, events),
            (None, None) => {}
        }
        if spot.health <= 0 {
            spot.happen(Event::Ended { outcome: Outcome::Lost }, events);
        } else if let Some(item) = door.loot {
            spot.happen(Event::Offered { item }, events);
        }
    }

    fn descend(&self, spot: &mut Spot, events: &mut impl Extend<Event>) {
        if self.stairs_below(spot) == 0 {
            return spot.happen(Event::Ended { outcome: Outcome::Won }, events);
        }
        spot.happen(Event::Descended { floor: spot.floor + 1 }, events);
        if !spot.holds(Arm::Sword) {
            spot.happen(Event::TookSword { stats: self.laws.items.sword }, events);
        }
        // A sword worn below a plain one is brought up to it, or it would pay to break it.
        let short = self.laws.items.sword - spot.weapons[0];
        let by = Stats {
            damage: short.damage.max(0),
            durability: short.durability.max(0) + self.laws.mending(spot),
        };
        if by != Stats::default() {
            spot.happen(Event::Mended { by }, events);
        }
    }
}

/// Whether `answer` passes up something that could only have helped.
pub(super) fn is_wasteful(spot: &Spot, answer: Answer) -> bool {
    let usable =
        |item: Item| !item.is_enhancement() || Arm::WEAPONS.iter().any(|arm| spot.holds(*arm));
    answer == Answer::Leave && spot.offer.is_some_and(|item| item != Item::Jar && usable(item))
}

/// Whether `answer` breaks the seal of a jar.
pub(super) fn opens_jar(spot: &Spot, answer: Answer) -> bool {
    spot.offer == Some(Item::Jar) && answer == Answer::Take
}
