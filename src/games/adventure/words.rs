//! The adventure in words, for the log, the command line, screen readers and the chronicle.

use super::event::Bout;
use super::{
    Adventure, Answer, Arm, Door, Event, Held, Item, LastChance, Laws, Monster, Outcome, Run, Side,
    Spot, State, Stats,
};
use crate::text::{self, count};

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn noun(item: Item) -> String {
    match item {
        Item::Sword | Item::Ham | Item::Pizza | Item::Diamond => format!("a {item}"),
        Item::Jar => "a sealed jar".into(),
        _ => item.to_string(),
    }
}

pub(super) fn title(item: Item) -> String {
    capitalised(noun(item).trim_start_matches("a "))
}

/// What an item is good for.
pub(super) fn worth(item: Item, rules: &Adventure, spot: &Spot) -> String {
    let (items, delve) = (rules.items(), rules.delve());
    match (item, items.food(item), items.enhancement(item)) {
        (Item::Sword, ..) => {
            format!("Damage {}, durability {}.", items.sword.damage, items.sword.durability)
        }
        (Item::Ham, Some(food), _) => format!(
            "Food, with {0} energy. As a weapon it has {0} damage and no durability.",
            food.energy
        ),
        (_, Some(food), _) => format!("Food, with {} energy.", food.energy),
        (_, _, Some(enhancement)) => {
            let Stats { damage, durability } = enhancement.adds;
            let gilding =
                delve.filter(|_| item == Item::Gold).map(|delve| delve.laws.combat.gilding);
            let again = gilding.map(|more| {
                format!(" On the sword, it adds {more} more durability on every stair.")
            });
            format!(
                "Adds {damage} damage and {durability} durability to a weapon.{}",
                again.unwrap_or_default()
            )
        }
        (Item::Jar, ..) => {
            let sealed = delve.map_or(1, |delve| delve.sight(spot.floor).poison_odds(spot));
            format!(
                "Of the dungeon’s {} still sealed, one holds poison and the rest magic.",
                count(sealed, "jar")
            )
        }
        _ => "Taking it ends the run.".into(),
    }
}

fn monster(Monster { kind, health, attack }: Monster) -> String {
    format!("{} with {health} health and {attack} attack", capitalised(&kind.to_string()))
}

/// Who guards a door, and what is behind it.
pub fn door(door: &Door, laws: &Laws) -> String {
    let guard = match (door.guard, laws.opponent(door)) {
        (None, _) => "Unguarded".into(),
        (Some(guard), None) => format!("A charmed {} will let you pass", guard.kind),
        (Some(guard), _) => monster(guard),
    };
    format!(
        "{guard}. {}",
        door.loot
            .map_or("Beyond lies the way out.".into(), |loot| format!("Loot: {}.", noun(loot)))
    )
}

/// An answer as something one does: `eat it`.
pub(super) fn answer(answer: Answer, offer: Option<Item>) -> String {
    match (answer, offer) {
        (Answer::Take, Some(Item::Bread | Item::Ham | Item::Pizza)) => "eat it".into(),
        (Answer::Take, Some(Item::Jar)) => "open it".into(),
        (Answer::With(arm), Some(_)) => format!("put it on the {arm}"),
        (Answer::With(arm) | Answer::Door(_, Some(arm)), _) => format!("fight with {}", with(arm)),
        (Answer::Door(..), _) => "walk in".into(),
        (Answer::Retire, _) => "retire".into(),
        _ => format!("{answer} it"),
    }
}

fn with(arm: Arm) -> String {
    if arm == Arm::Fists { "fists".into() } else { format!("the {arm}") }
}

/// Like [`answer`], but naming the door too.
pub fn answer_in_full(chosen: Answer, offer: Option<Item>) -> String {
    match chosen {
        Answer::Door(side, None) => format!("go {side}"),
        Answer::Door(side, _) => format!("go {side} and {}", answer(chosen, offer)),
        _ => answer(chosen, offer),
    }
}

pub fn event(event: &Event) -> Option<String> {
    Some(match *event {
        Event::Offered { item } => format!("You find {}.", noun(item)),
        Event::Answered { taken: true, .. } => return None,
        Event::Answered { item, .. } => format!("You leave the {item}."),
        Event::TookSword { stats } => format!("You take a plain sword, {stats}."),
        Event::Ate { food } => format!("You eat the {}, for {} health.", food.item, food.energy),
        Event::Wielded { food } => format!("You wield the {}.", food.item),
        Event::Enhanced { arm, enhancement } => {
            format!("You put the {} on the {arm}, adding {}.", enhancement.item, enhancement.adds)
        }
        Event::OpenedJar { .. } => "You break the seal.".into(),
        Event::Poisoned => "It is poison.".into(),
        Event::Entered { boss: true, .. } => "You enter the lair.".into(),
        Event::Entered { side, .. } => format!("You go {side}."),
        Event::Fought(Bout { monster, arm, won: false, .. }) => {
            format!("You fight the {} with {}, and fall.", monster.kind, with(arm))
        }
        Event::Fought(Bout { monster, arm, strikes, hurt, wear, .. }) => {
            let hurt = if hurt == 0 { "unhurt".into() } else { format!("losing {hurt} health") };
            let wear = if wear == Stats::default() {
                String::new()
            } else {
                format!(" The {arm} wears by {wear}.")
            };
            format!(
                "You beat the {} with {} in {}, {hurt}.{wear}",
                monster.kind,
                with(arm),
                count(strikes as usize, "strike")
            )
        }
        Event::Charmed { monster } => format!("The {} lets you pass.", monster.kind),
        Event::Descended { floor } => format!("You go down to floor {}.", floor + 1),
        Event::Mended { by } => format!("Your sword gains {by}."),
        Event::Ended { outcome: Outcome::Won } => "You go home in one piece.".into(),
        Event::Ended { .. } => "Your run is over.".into(),
    })
}

pub fn events(events: &[Event]) -> String {
    events.iter().filter_map(event).collect::<Vec<_>>().join(" ")
}

/// Health and a summary of each weapon, a line each.
pub fn status(state: &State) -> String {
    status_with(state, Held::summary)
}

/// The status with every layer in order.
pub fn full_status(state: &State) -> String {
    status_with(state, Held::description)
}

fn status_with(state: &State, layers: fn(&Held) -> String) -> String {
    let weapons = state.weapons().map(|(_, held)| {
        let Stats { damage, durability } = held.stats();
        format!("\nWeapon: {} (damage {damage}, durability {durability})", layers(held))
    });
    format!("Health: {}{}", state.health, weapons.collect::<String>())
}

/// How far the run has come.
pub fn place(rules: &Adventure, state: &State) -> String {
    let Some(delve) = rules.delve() else {
        return format!(
            "Offer {}",
            text::grouped(state.answered as u64 + u64::from(!state.is_over()))
        );
    };
    let forks = delve.floors[state.floor].forks.len();
    let room = match state.path.len() + usize::from(state.offer.is_none() && !state.is_over()) {
        0 => "the entrance".into(),
        room if room > forks => "the lair".into(),
        room => format!("fork {room} of {forks}"),
    };
    format!("Floor {} of {}, {room}", state.floor + 1, delve.floors.len())
}

/// What is still ahead on this floor, a line for each room.
pub fn map(rules: &Adventure, state: &State) -> Option<String> {
    let sight = rules.delve()?.sight(state.floor);
    let fork = |(number, fork): (usize, &[Door; 2])| {
        let [left, right] = Side::BOTH.map(|side| door(&fork[side as usize], sight.laws));
        format!("Fork {number}. Left: {left} Right: {right}\n")
    };
    let forks: String = (1..).zip(&sight.floor.forks).skip(state.path.len()).map(fork).collect();
    Some(format!("{forks}Lair. {}", door(&sight.floor.boss, sight.laws)))
}

pub fn last_chance(
    LastChance { state, chosen, instead, .. }: &LastChance,
    rules: &Adventure,
) -> String {
    let facing =
        state.offer.map(|item| format!(", with {} before you", noun(item))).unwrap_or_default();
    let [chosen, instead] = [chosen, instead].map(|answer| answer_in_full(*answer, state.offer));
    format!(
        "{}{facing}: you chose to {chosen}. A win was still there if you chose to {instead}.",
        place(rules, state)
    )
}

impl Run {
    /// The last `moves` moves, a line each.
    pub fn log(&self, moves: usize) -> String {
        let history = self.record.history();
        let opening = (history.len() <= moves).then(|| "A sword lies before you.".to_owned());
        let lines = history[history.len().saturating_sub(moves)..]
            .iter()
            .map(|played| events(&played.events));
        opening.into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }

    /// How the finished run went, with its depth and a summary of each weapon.
    pub fn result(&self) -> String {
        self.result_with(Held::summary)
    }

    /// The result with every layer in order, for a record that outlasts the run.
    pub fn full_result(&self) -> String {
        self.result_with(Held::description)
    }

    fn result_with(&self, layers: fn(&Held) -> String) -> String {
        let state = self.state();
        let weapons: Vec<String> = state
            .weapons()
            .map(|(_, held)| format!("{} ({})", layers(held), held.stats()))
            .collect();
        let armed = if weapons.is_empty() {
            "bare-handed".into()
        } else {
            format!("with {}", weapons.join(" and "))
        };
        let offers = count(state.answered, "offer");
        let what = match (self.rules().delve(), state.outcome) {
            (None, Outcome::Won) => {
                format!("Retired from Classic after {offers}, scoring {}", state.score())
            }
            (None, _) => format!("Took poison in Classic after {offers}"),
            (Some(delve), Outcome::Won) => {
                format!("Won a Delve, all {}", count(delve.floors.len(), "floor"))
            }
            (Some(_), _) => {
                format!("Fell in a Delve on {}", place(self.rules(), state).to_lowercase())
            }
        };
        format!("{what}, {armed}{}", if self.assisted { " (assisted)" } else { "" })
    }

    /// The whole position as text to read or copy.
    pub fn describe(&self) -> String {
        let (rules, state) = (self.rules(), self.state());
        let ahead = map(rules, state)
            .filter(|_| !state.is_over())
            .map(|map| format!("\n\n{map}"))
            .unwrap_or_default();
        let knack = rules.delve().and_then(|delve| Some((delve.laws.knack?, &delve.laws.combat)));
        let knack = knack
            .map(|(knack, combat)| format!("\nKnack: {knack}. {}.", knack.effect(combat)))
            .unwrap_or_default();
        format!(
            "Seed: {}{knack}\n{}\n{}{ahead}",
            self.record.seed(),
            place(rules, state),
            full_status(state)
        )
    }
}
