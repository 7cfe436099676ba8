//! Classic mode: one offer after another, until you retire or take poison.

use serde::{Deserialize, Serialize};

use super::{Answer, Event, Item, Items, Outcome, Position, State, WeaponKind};
use crate::dice::Chance;

const WEIGHTS: &str = include_str!("../../../resources/adventure/classic.json");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Classic {
    pub items: Items,
    offers: Offers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Offers {
    /// The sword first, and then each item that can be offered as often as its weight says.
    Random(Vec<(Item, u8)>),
    Listed(Vec<Item>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    HasSword,
    HasNoWeapon,
}

impl Classic {
    pub fn random() -> Self {
        let weights = serde_json::from_str(WEIGHTS).expect("the tests load the built-in weights");
        Self { items: Items::built_in(), offers: Offers::Random(weights) }
    }

    pub fn listed(offers: Vec<Item>) -> Self {
        Self { items: Items::built_in(), offers: Offers::Listed(offers) }
    }

    /// Why `item` cannot be offered now, if it cannot.
    pub fn objection(item: Item, position: &Position) -> Option<Objection> {
        match item {
            Item::Sword if position.holds(WeaponKind::Sword) => Some(Objection::HasSword),
            _ if item.is_enhancement()
                && !WeaponKind::WEAPONS.iter().any(|arm| position.holds(*arm)) =>
            {
                Some(Objection::HasNoWeapon)
            }
            _ => None,
        }
    }

    pub(super) fn first_offer(&self) -> Option<Item> {
        match &self.offers {
            Offers::Random(_) => Some(Item::Sword),
            Offers::Listed(items) => items.first().copied(),
        }
    }

    pub(super) fn options(&self, position: &Position) -> Vec<Answer> {
        let offer = position.offer.filter(|item| Self::objection(*item, position).is_none());
        offer
            .into_iter()
            .flat_map(|item| position.uses(item, &self.items))
            .chain([Answer::Retire])
            .collect()
    }

    pub(super) fn resolve(
        &self,
        state: &State,
        answer: Answer,
        chance: &mut impl Chance,
        events: &mut impl Extend<Event>,
    ) {
        let mut position = state.position();
        let Some(item) = position.offer.filter(|_| answer != Answer::Retire) else {
            return position.emit(Event::Ended { outcome: Outcome::Won }, events);
        };
        position.answer_offer(item, answer, &self.items, Item::Poison, events);
        let next = match &self.offers {
            _ if position.outcome != Outcome::Unfinished => None,
            Offers::Listed(items) => items.get(state.answered + 1).copied(),
            Offers::Random(weights) => {
                let possible =
                    weights.iter().filter(|(item, _)| Self::objection(*item, &position).is_none());
                let mut tickets = possible
                    .flat_map(|(item, weight)| std::iter::repeat_n(*item, (*weight).into()));
                tickets.nth(chance.pick(tickets.clone().count().max(1)))
            }
        };
        events.extend(next.map(|item| Event::Offered { item }));
    }
}
