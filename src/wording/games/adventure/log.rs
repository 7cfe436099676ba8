//! A run's events as sentences.

use tr::tr;

use super::names::{an_item, the_weapon};
use crate::games::adventure::{Enhancement, Event, Fight, Food, Outcome, Run, Side, Stats};
use crate::text::joined;

/// The last `moves` moves, a line each.
pub fn log(run: &Run, moves: usize) -> String {
    let history = run.record.history();
    let opening = (history.len() <= moves).then(|| tr!("A sword lies before you."));
    let recent = &history[history.len().saturating_sub(moves)..];
    joined(opening.into_iter().chain(recent.iter().map(|played| events(&played.events))), "\n")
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
        Event::Poisoned => tr!("It is poison."),
        Event::Entered { boss: true, .. } => tr!("You enter the lair."),
        Event::Entered { side: Side::Left, .. } => tr!("You go left."),
        Event::Entered { side: Side::Right, .. } => tr!("You go right."),
        Event::Fought(fought) => fight(fought),
        Event::Charmed { monster } => tr!("The {monster} lets you pass.", monster = monster.kind),
        Event::Descended { floor } => tr!("You go down to floor {number}.", number = floor + 1),
        Event::Mended { by } => tr!("Your sword gains {stats}.", stats = by),
        Event::Ended { outcome: Outcome::Won } => tr!("You go home in one piece."),
        Event::Ended { .. } => tr!("Your run is over."),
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
