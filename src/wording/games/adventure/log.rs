//! A run's events as sentences.

use tr::tr;

use super::names::{an_item, the_weapon};
use crate::games::adventure::{Enhancement, Event, Fight, Food, Outcome, Side, State, Stats};
use crate::text::joined;

/// An event in few enough words for one line of the window's log.
pub fn brief(event: &Event) -> Option<String> {
    match *event {
        Event::Entered { .. } | Event::Offered { .. } => None,
        Event::Fought(Fight { monster, hurt, won, .. }) => Some(match (won, hurt, monster.kind) {
            (false, _, monster) => tr!("The {monster} beats you.", monster),
            (_, 0, monster) => tr!("You beat the {monster}, unhurt.", monster),
            (_, _, monster) => tr!("You beat the {monster}: −{hurt} health.", monster, hurt),
        }),
        Event::Enhanced { arm, enhancement: Enhancement { item, .. } } => {
            Some(tr!("You put the {item} on the {weapon}.", item, weapon = arm))
        }
        _ => sentence(event),
    }
}

pub fn events(events: &[Event]) -> String {
    joined(events.iter().filter_map(sentence), " ")
}

fn sentence(event: &Event) -> Option<String> {
    Some(match *event {
        Event::Offered { item } => tr!("You find {an_item}.", an_item = an_item(item)),
        Event::Answered { taken: true, .. } => return None,
        Event::Answered { item, .. } => tr!("You leave the {item}.", item),
        Event::TookSword { stats } => tr!("You take a plain sword, {stats}.", stats),
        Event::Ate { food: Food { item, energy } } => {
            tr!("You eat the {item}, for {energy} health.", item, energy)
        }
        Event::Wielded { food } => tr!("You wield the {item}.", item = food.item),
        Event::Enhanced { arm, enhancement: Enhancement { item, adds } } => {
            tr!("You put the {item} on the {weapon}, adding {adds}.", item, weapon = arm, adds)
        }
        Event::OpenedJar { .. } => tr!("You break the seal."),
        Event::Poisoned => tr!("It is poison, and it kills you."),
        Event::Entered { boss: true, .. } => tr!("You enter the lair."),
        Event::Entered { side: Side::Left, .. } => tr!("You go left."),
        Event::Entered { side: Side::Right, .. } => tr!("You go right."),
        Event::Fought(fought) => fight(fought),
        Event::Charmed { monster } => tr!("The {monster} lets you pass.", monster = monster.kind),
        Event::Descended { floor } => tr!("You go down to floor {number}.", number = floor + 1),
        Event::Mended { by } => tr!("Your sword gains {stats}.", stats = by),
        Event::Ended { outcome: Outcome::Won } => tr!("You go home in one piece."),
        Event::Ended { .. } => tr!("Your run is over."),
        Event::TookRelic { relic } => tr!("You take the {relic}.", relic),
        Event::Improved { arm, by, relic } => {
            tr!("The {relic} gives the {weapon} {by}.", relic, weapon = arm, by)
        }
        Event::Healed { by, source: Some(source) } => {
            tr!("The {source} gives you {by} health.", source, by)
        }
        Event::Healed { by, .. } => tr!("You eat it, for {by} health.", by),
        Event::Unwrapped { arm, layer, .. } => {
            tr!("The {layer} comes off the {weapon}.", layer, weapon = arm)
        }
        Event::Sacrificed { health } => tr!("The altar takes {health} health.", health),
        Event::Cooked { health } => tr!("You cook the ham, for {health} health.", health),
        Event::Hungered { health } => tr!("Hunger takes {health} health.", health),
    })
}

fn fight(Fight { monster, arm, strikes, hurt, wear, won }: Fight) -> String {
    let (monster, weapon) = (monster.kind, the_weapon(arm));
    let result = match hurt {
        _ if !won => {
            return tr!("You fight the {monster} with {weapon}, and fall.", monster, weapon);
        }
        0 => tr!(
            "You beat the {monster} with {weapon} in {n} strike, unhurt."
                | "You beat the {monster} with {weapon} in {n} strikes, unhurt." % strikes,
            monster,
            weapon
        ),
        _ => tr!(
            "You beat the {monster} with {weapon} in {n} strike, losing {hurt} health."
                | "You beat the {monster} with {weapon} in {n} strikes, losing {hurt} health."
                    % strikes,
            monster,
            weapon,
            hurt
        ),
    };
    match wear == Stats::default() {
        true => result,
        false => joined([result, tr!("The {weapon} wears by {wear}.", weapon = arm, wear)], " "),
    }
}

/// Says so if `event` breaks a weapon, given the state just `before` it.
pub fn broken(event: &Event, before: &State) -> Option<String> {
    let Event::Fought(fight) = event else { return None };
    let breaks = before.weapon(fight.arm)?.stats().damage <= fight.wear.damage;
    breaks.then(|| tr!("The {weapon} breaks.", weapon = fight.arm))
}
