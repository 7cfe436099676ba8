//! Classic mode: one offer after another, until you retire or take poison.

use serde::{Deserialize, Serialize};

use super::{Answer, Arm, Event, Item, Items, Outcome, Spot, State};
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

impl Classic {
    pub fn random() -> Self {
        let weights = serde_json::from_str(WEIGHTS).expect("the tests load the built-in weights");
        Self { items: Items::built_in(), offers: Offers::Random(weights) }
    }

    pub fn listed(offers: Vec<Item>) -> Self {
        Self { items: Items::built_in(), offers: Offers::Listed(offers) }
    }

    /// Why `item` cannot be offered now, if it cannot.
    pub fn objection(item: Item, spot: &Spot) -> Option<&'static str> {
        match item {
            Item::Sword if spot.holds(Arm::Sword) => Some("you hold a sword already"),
            _ if item.is_enhancement() && !Arm::WEAPONS.iter().any(|arm| spot.holds(*arm)) => {
                Some("you hold no weapon to put it on")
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

    pub(super) fn options(&self, spot: &Spot) -> Vec<Answer> {
        let offer = spot.offer.filter(|item| Self::objection(*item, spot).is_none());
        offer
            .into_iter()
            .flat_map(|item| spot.uses(item, &self.items))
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
        let mut spot = state.spot();
        let Some(item) = spot.offer.filter(|_| answer != Answer::Retire) else {
            return spot.happen(Event::Ended { outcome: Outcome::Won }, events);
        };
        spot.answer_offer(item, answer, &self.items, Item::Poison, events);
        let next = match &self.offers {
            _ if spot.outcome != Outcome::Unfinished => None,
            Offers::Listed(items) => items.get(state.answered + 1).copied(),
            Offers::Random(weights) => {
                let possible =
                    weights.iter().filter(|(item, _)| Self::objection(*item, &spot).is_none());
                let mut tickets = possible
                    .flat_map(|(item, weight)| std::iter::repeat_n(*item, (*weight).into()));
                tickets.nth(chance.pick(tickets.clone().count().max(1)))
            }
        };
        events.extend(next.map(|item| Event::Offered { item }));
    }
}
