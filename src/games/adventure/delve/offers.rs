//! What the depths add to an offer: rooms, and what relics do to layers and food.

use super::DelveRules;
use crate::games::adventure::{
    Answer, Enhancement, Event, Food, Item, Position, Relic, Stats, WeaponKind,
};

impl DelveRules {
    /// The answers to an offer of `item`.
    pub(super) fn uses(
        &self,
        position: &Position,
        item: Item,
    ) -> impl Iterator<Item = Answer> + use<> {
        let suits = |arm: WeaponKind| match item {
            Item::Bread => position.relics.has(Relic::ToastRack),
            Item::Forge => position.newest[arm.other() as usize].is_some(),
            Item::Altar => position.health > self.depth.altar.0,
            _ => false,
        };
        let [sword, ham] = WeaponKind::WEAPONS
            .map(|arm| (position.holds(arm) && suits(arm)).then_some(Answer::With(arm)));
        let eat = item.is_enhancement() && position.relics.has(Relic::IronStomach);
        let can_take =
            !item.is_room() || (item == Item::Kitchen && position.holds(WeaponKind::Ham));
        let is_kept = move |answer: &Answer| match answer {
            Answer::Take => can_take,
            answer => *answer != Answer::Leave,
        };
        let more = [sword, ham, eat.then_some(Answer::Eat), Some(Answer::Leave)];
        position.uses(item, &self.items).filter(is_kept).chain(more.into_iter().flatten())
    }

    /// What `item` adds as a layer.
    pub fn layer(&self, item: Item) -> Option<Enhancement> {
        let crust = self.strength_of(Relic::ToastRack);
        let toast = Enhancement { item, adds: Stats { damage: crust, durability: crust } };
        self.items.enhancement(item).or((item == Item::Bread).then_some(toast))
    }

    /// Plays one of [`DelveRules::uses`]. A jar that is taken turns out to hold `in_jar`.
    pub(super) fn answer_offer(
        &self,
        position: &mut Position,
        (item, answer): (Item, Answer),
        in_jar: Item,
        events: &mut impl Extend<Event>,
    ) {
        let food = match answer {
            Answer::Eat => Some(Food { item, energy: self.strength_of(Relic::IronStomach) }),
            _ => self.items.food(item).filter(|_| answer == Answer::Take),
        };
        let is_plain = matches!(answer, Answer::Leave | Answer::Wield)
            || matches!(item, Item::Sword | Item::Jar | Item::Poison);
        if is_plain {
            return position.answer_offer(item, answer, &self.items, in_jar, events);
        }
        position.emit(Event::Answered { item, taken: true }, events);
        match (item, answer, food) {
            (_, _, Some(food)) => self.eat(position, food, events),
            (Item::Kitchen, ..) => {
                position.emit(Event::Cooked { health: position.weapons[1].damage }, events)
            }
            (Item::Forge, Answer::With(arm), _) => self.forge(position, arm, events),
            (Item::Altar, Answer::With(arm), _) => {
                let (health, layers) = self.depth.altar;
                position.emit(Event::Sacrificed { health }, events);
                (0..layers).for_each(|_| self.put_on(position, arm, Item::Magic, events));
            }
            (_, Answer::With(arm), _) => self.put_on(position, arm, item, events),
            _ => {}
        }
    }

    fn eat(&self, position: &mut Position, food: Food, events: &mut impl Extend<Event>) {
        position.emit(Event::Ate { food }, events);
        self.heal(position, Relic::Salt, events);
        match food.item {
            Item::Ham => self.improve(position, WeaponKind::Ham, Relic::Twine, (1, 1), events),
            Item::Pizza => {
                self.improve(position, WeaponKind::Sword, Relic::PizzaCutter, (1, 1), events)
            }
            _ => {}
        }
    }

    fn put_on(
        &self,
        position: &mut Position,
        arm: WeaponKind,
        item: Item,
        events: &mut impl Extend<Event>,
    ) {
        let Some(enhancement) = self.layer(item) else { return };
        position.emit(Event::Enhanced { arm, enhancement }, events);
        match item {
            Item::Iron => self.improve(position, arm, Relic::Lodestone, (1, 1), events),
            Item::Gold => self.improve(position, arm, Relic::GoldLeaf, (1, 0), events),
            Item::Diamond => self.improve(position, arm, Relic::Loupe, (1, 0), events),
            _ => {}
        }
        self.improve(position, arm.other(), Relic::Mirror, (1, 1), events);
        if matches!(item, Item::Iron | Item::Gold) {
            self.heal(position, Relic::Tongs, events);
        }
    }

    /// The other weapon's newest layer moves to `arm`, as two.
    fn forge(&self, position: &mut Position, arm: WeaponKind, events: &mut impl Extend<Event>) {
        let from = arm.other();
        let newest = position.newest[from as usize].and_then(|item| self.layer(item));
        let Some(Enhancement { item: layer, adds }) = newest else { return };
        let has = position.weapons[from as usize];
        // A weapon that is worn gives up only what it can spare without breaking.
        let loses = Stats {
            damage: adds.damage.min(has.damage - 1),
            durability: adds.durability.min(has.durability),
        };
        position.emit(Event::Unwrapped { arm: from, layer, loses }, events);
        (0..2).for_each(|_| self.put_on(position, arm, layer, events));
    }

    /// If the player has `relic`, its number goes to the damage or the durability of `arm`, or both.
    fn improve(
        &self,
        position: &mut Position,
        arm: WeaponKind,
        relic: Relic,
        (damage, durability): (i64, i64),
        events: &mut impl Extend<Event>,
    ) {
        let boost = self.boost(position, relic);
        if boost > 0 && position.holds(arm) {
            let by = Stats { damage: damage * boost, durability: durability * boost };
            position.emit(Event::Improved { arm, by, relic }, events);
        }
    }

    /// If the player has `relic`, its number goes to their health.
    pub(super) fn heal(
        &self,
        position: &mut Position,
        relic: Relic,
        events: &mut impl Extend<Event>,
    ) {
        let by = self.boost(position, relic);
        if by > 0 {
            position.emit(Event::Healed { by, source: Some(Item::Relic(relic)) }, events);
        }
    }
}
