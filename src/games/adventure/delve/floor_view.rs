//! The rules of one floor. It does not know where the poison is, and so neither do bots and hints.

use super::{DelveRules, Floor, GuardRule, Monster};
use crate::games::IgnoreEvents;
use crate::games::adventure::{
    Answer, Event, Item, Outcome, Position, Relic, Side, Stats, WeaponKind,
};

#[derive(Clone, Copy)]
pub struct FloorView<'a> {
    pub rules: &'a DelveRules,
    pub floor: &'a Floor,
    /// How many floors the whole dungeon has.
    pub floors: usize,
    /// How many jars the whole dungeon has. One of them holds poison.
    pub jars: usize,
    /// The floor and the fork of the dungeon's one forge.
    pub forge: Option<(usize, usize)>,
}

impl FloorView<'_> {
    /// The next jar holds poison with a chance of one in this.
    pub fn poison_odds(&self, position: &Position) -> usize {
        self.jars.saturating_sub(position.jars_opened.into()).max(1)
    }

    pub fn stairs_below(&self, position: &Position) -> usize {
        self.floors - position.floor - 1
    }

    pub fn options(&self, position: &Position) -> impl Iterator<Item = Answer> + use<> {
        let mut options = [None; 6];
        let arms = [WeaponKind::Sword, WeaponKind::Ham, WeaponKind::Fists]
            .map(|arm| position.holds(arm).then_some(arm));
        match (position.offer, self.floor.forks.get(position.room)) {
            (Some(item), _) => options
                .iter_mut()
                .zip(self.rules.uses(position, item))
                .for_each(|(slot, answer)| *slot = Some(answer)),
            (None, None) => options[..3].copy_from_slice(&arms.map(|arm| arm.map(Answer::With))),
            (None, Some(fork)) => {
                for ((side, door), slots) in
                    Side::BOTH.into_iter().zip(fork).zip(options.chunks_mut(3))
                {
                    match self.rules.opponent(door) {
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
    pub fn after(&self, position: &Position, answer: Answer) -> Position {
        let mut next = *position;
        self.resolve(&mut next, answer, Item::Magic, &mut IgnoreEvents);
        // Past the forge the order of layers changes nothing, and a search has fewer positions without it.
        let here = (next.floor, next.room - usize::from(next.offer.is_some() && next.room > 0));
        if self.forge.is_none_or(|forge| forge < here) {
            next.newest = [None; 2];
        }
        next
    }

    pub fn resolve(
        &self,
        position: &mut Position,
        answer: Answer,
        in_jar: Item,
        events: &mut impl Extend<Event>,
    ) {
        match (position.offer, answer) {
            (Some(item), _) => self.rules.answer_offer(position, (item, answer), in_jar, events),
            (None, Answer::Door(side, arm)) => {
                self.enter(position, side, arm.unwrap_or(WeaponKind::Fists), events)
            }
            (None, Answer::With(arm)) => self.enter(position, Side::Left, arm, events),
            _ => {}
        }
        if position.outcome == Outcome::Unfinished
            && position.offer.is_none()
            && position.room > self.floor.forks.len()
        {
            self.descend(position, events);
        }
    }

    fn enter(
        &self,
        position: &mut Position,
        side: Side,
        arm: WeaponKind,
        events: &mut impl Extend<Event>,
    ) {
        let (door, boss) =
            (self.floor.door(position.room, side), position.room >= self.floor.forks.len());
        position.emit(Event::Entered { side, boss }, events);
        if boss {
            self.rules.heal(position, Relic::Lunchbox, events);
        }
        match (self.rules.opponent(door), door.guard) {
            (Some(monster), _) => self.fight(position, arm, monster, boss, events),
            (None, Some(monster)) => position.emit(Event::Charmed { monster }, events),
            (None, None) => {}
        }
        if position.health <= 0 {
            position.emit(Event::Ended { outcome: Outcome::Lost }, events);
        } else if let Some(Item::Relic(relic)) = door.loot {
            position.emit(Event::TookRelic { relic }, events);
        } else if let Some(item) = door.loot {
            position.emit(Event::Offered { item }, events);
        }
    }

    fn fight(
        &self,
        position: &mut Position,
        arm: WeaponKind,
        monster: Monster,
        boss: bool,
        events: &mut impl Extend<Event>,
    ) {
        let bites = position.powers.get(arm as usize).is_some_and(|powers| powers.has(Item::Fang));
        let fight = self.rules.fight(position, arm, monster, boss, |_| ());
        position.emit(Event::Fought(fight), events);
        if !fight.won {
            return;
        }
        if monster.kind.rule() == Some(GuardRule::Edible) {
            position.emit(Event::Healed { by: self.rules.depth.edible, source: None }, events);
        }
        if bites {
            position.emit(
                Event::Healed { by: self.rules.depth.fang, source: Some(Item::Fang) },
                events,
            );
        }
        if arm == WeaponKind::Ham && monster.kind.rule() != Some(GuardRule::Bony) {
            self.rules.heal(position, Relic::CarvingFork, events);
        }
    }

    fn descend(&self, position: &mut Position, events: &mut impl Extend<Event>) {
        if self.stairs_below(position) == 0 {
            return position.emit(Event::Ended { outcome: Outcome::Won }, events);
        }
        position.emit(Event::Descended { floor: position.floor + 1 }, events);
        if self.rules.depth.hunger && position.health > 1 {
            position.emit(Event::Hungered { health: position.health / 2 }, events);
        }
        if !position.holds(WeaponKind::Sword) {
            position.emit(Event::TookSword { stats: self.rules.items.sword }, events);
        }
        // A sword worn below a plain one is brought up to it, or it would pay to break it.
        let short = self.rules.items.sword - position.weapons[0];
        let by = Stats {
            damage: short.damage.max(0),
            durability: short.durability.max(0) + self.rules.mending(position),
        };
        if by != Stats::default() {
            position.emit(Event::Mended { by }, events);
        }
    }
}

/// Whether `answer` passes up something that could only have helped.
pub(super) fn is_wasteful(position: &Position, answer: Answer) -> bool {
    let usable = |item: Item| {
        !item.is_enhancement() || WeaponKind::WEAPONS.iter().any(|arm| position.holds(*arm))
    };
    answer == Answer::Leave
        && position.offer.is_some_and(|item| item != Item::Jar && !item.is_room() && usable(item))
}

/// Whether `answer` breaks the seal of a jar.
pub(super) fn opens_jar(position: &Position, answer: Answer) -> bool {
    position.offer == Some(Item::Jar) && answer == Answer::Take
}

/// Whether a search should follow `answer`, when it may open jars until `jar_limit` are open.
pub(super) fn is_worth_trying(position: &Position, answer: Answer, jar_limit: u8) -> bool {
    (position.jars_opened < jar_limit || !opens_jar(position, answer))
        && !is_wasteful(position, answer)
}
