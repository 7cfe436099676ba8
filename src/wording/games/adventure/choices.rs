//! What the player faces, what each answer would do, and why one is refused.

use std::fmt;

use tr::tr;

use super::depths::{effect, guard_rule};
use super::names::{an_item, the_weapon};
use crate::games::adventure::{
    Adventure, Answer, DelveRules, Door, IllegalMove, Item, Monster, Objection, Preview, Side,
    State, Stats, Subject, WeaponKind,
};
use crate::text::{capitalised, joined, one_of, quoted};
use crate::wording::display::display;

pub fn title(subject: Subject) -> String {
    match subject.item().map_or(subject, Subject::Item) {
        Subject::Item(Item::Jar) => tr!("Sealed jar"),
        Subject::Item(item) => capitalised(&item.to_string()),
        Subject::Lair(Door { guard: Some(boss), .. }) => tr!("The {boss}", boss = boss.kind),
        Subject::Door(Side::Left, _) | Subject::Lair(_) => tr!("Left door"),
        Subject::Door(Side::Right, _) => tr!("Right door"),
    }
}

pub fn detail(subject: Subject, rules: &Adventure, state: &State) -> String {
    match subject.item().map_or(subject, Subject::Item) {
        Subject::Item(item) => item_use(item, rules, state),
        Subject::Door(_, faced) | Subject::Lair(faced) => {
            rules.delve().map(|delve| door(&faced, &delve.rules)).unwrap_or_default()
        }
    }
}

fn item_use(item: Item, rules: &Adventure, state: &State) -> String {
    let (items, delve) = (rules.items(), rules.delve());
    let special = delve.and_then(|delve| effect(item, &delve.rules));
    match (item, items.food(item).map(|food| food.energy), items.enhancement(item)) {
        (Item::Sword, ..) => {
            let Stats { damage, durability } = items.sword;
            tr!("Damage {damage}, durability {durability}.", damage, durability)
        }
        (Item::Ham, Some(energy), _) => tr!(
            "Food, with {energy} energy. As a weapon it has {energy} damage and no durability.",
            energy
        ),
        (_, Some(energy), _) => tr!("Food, with {energy} energy.", energy),
        (_, _, Some(enhancement)) => {
            let Stats { damage, durability } = enhancement.adds;
            let adds = tr!(
                "Adds {damage} damage and {durability} durability to a weapon.",
                damage,
                durability
            );
            let unarmed =
                state.weapons().next().is_none().then(|| tr!("You have no weapon to put it on."));
            let gilding = delve.filter(|_| item == Item::Gold).map(|delve| {
                let more = delve.rules.combat.gilding;
                tr!("On the sword, it adds {more} more durability on every stair.", more)
            });
            joined([adds].into_iter().chain(gilding).chain(special).chain(unarmed), " ")
        }
        (Item::Jar, ..) => {
            tr!("Of the dungeon’s {n} jar still sealed, one holds poison and the rest magic."
                | "Of the dungeon’s {n} jars still sealed, one holds poison and the rest magic."
                    % delve
                        .map_or(1, |delve| delve.view(state.floor).poison_odds(&state.position())))
        }
        _ => special.unwrap_or_else(|| tr!("Taking it ends the run.")),
    }
}

/// Who guards a door, and what is behind it.
pub fn door(door: &Door, rules: &DelveRules) -> String {
    let guard = match (door.guard, rules.opponent(door)) {
        (None, _) => tr!("Unguarded."),
        (Some(guard), None) => tr!("A charmed {guard} will let you pass.", guard = guard.kind),
        (Some(Monster { kind, health, attack }), _) => {
            let guard = capitalised(&kind.to_string());
            tr!("{guard} with {health} health and {attack} attack.", guard, health, attack)
        }
    };
    let behind = match door.loot {
        Some(loot) => tr!("Loot: {an_item}.", an_item = an_item(loot)),
        None => tr!("Beyond lies the way out."),
    };
    format!("{guard} {behind}")
}

/// What a choice's card says besides its [`detail`].
pub fn more_detail(subject: Subject, rules: &Adventure) -> Vec<String> {
    match (subject, rules.delve().filter(|_| subject.item().is_none())) {
        (Subject::Door(_, door) | Subject::Lair(door), Some(delve)) => {
            door_rules(&door, &delve.rules)
        }
        _ => Vec::new(),
    }
}

/// The rule of a door's guard, and what its loot does, where there is more to say than their names.
pub fn door_rules(door: &Door, rules: &DelveRules) -> Vec<String> {
    let guard = rules.opponent(door).and_then(|guard| {
        let (name, rule) = (capitalised(&guard.kind.to_string()), guard.kind.rule()?);
        Some(format!("{name}: {}", guard_rule(rule, &rules.depth)))
    });
    let loot = door.loot.and_then(|loot| {
        Some(format!("{}: {}", capitalised(&loot.to_string()), effect(loot, rules)?))
    });
    guard.into_iter().chain(loot).collect()
}

/// The label of an answer to `offer`, or to a door: `Eat it`.
pub fn choice_name(answer: Answer, offer: Option<Item>) -> String {
    capitalised(&match answer {
        Answer::Door(_, None) if offer.is_some() => tr!("take it"),
        Answer::Door(_, None) => tr!("walk in"),
        Answer::Door(_, Some(arm)) => action(Answer::With(arm), None),
        _ => action(answer, offer),
    })
}

/// An answer as something that one does, to follow "you chose to".
pub fn action(answer: Answer, offer: Option<Item>) -> String {
    match (answer, offer) {
        (Answer::Take, Some(Item::Bread | Item::Ham | Item::Pizza)) => tr!("eat it"),
        (Answer::Take, Some(Item::Jar)) => tr!("open it"),
        (Answer::Take, Some(Item::Kitchen)) => tr!("cook the ham"),
        (Answer::Eat, _) => tr!("eat it"),
        (Answer::With(arm), Some(Item::Forge)) => {
            tr!("move a layer to {weapon}", weapon = the_weapon(arm))
        }
        (Answer::With(arm), Some(Item::Altar)) => {
            tr!("pay for magic on {weapon}", weapon = the_weapon(arm))
        }
        (Answer::Take, _) => tr!("take it"),
        (Answer::Wield, _) => tr!("wield it"),
        (Answer::Leave, _) => tr!("leave it"),
        (Answer::Retire, _) => tr!("retire"),
        (Answer::With(arm), Some(_)) => tr!("put it on {weapon}", weapon = the_weapon(arm)),
        (Answer::With(arm), None) => tr!("fight with {weapon}", weapon = the_weapon(arm)),
        (Answer::Door(side, arm), _) => match (side, arm.map(the_weapon)) {
            (Side::Left, None) => tr!("go left"),
            (Side::Right, None) => tr!("go right"),
            (Side::Left, Some(weapon)) => tr!("go left and fight with {weapon}", weapon),
            (Side::Right, Some(weapon)) => tr!("go right and fight with {weapon}", weapon),
        },
    }
}

impl fmt::Display for Preview {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (fight, before, after) = match self {
            Self::Fatal => return out.write_str(&tr!("Fatal: this ends the run")),
            Self::Jar { poison_one_in: jars } => {
                return out.write_str(&tr!("1 in {jars} is poison", jars));
            }
            Self::Safe { fight, before, after } => (fight, before, after),
        };
        let (old, new) = (before.health, after.health);
        let parts = [
            fight.map(|fight| tr!("{n} strike" | "{n} strikes" % fight.strikes)),
            fight.filter(|fight| fight.hurt == 0).map(|_| tr!("unhurt")),
            (old != new).then(|| tr!("health {old} → {new}", old, new)),
        ];
        let weapons = WeaponKind::WEAPONS.map(|arm| {
            let (old, new) = (before.weapons[arm as usize], after.weapons[arm as usize]);
            (old != new).then(|| match (before.holds(arm), after.holds(arm)) {
                (false, _) => format!("{arm} {new}"),
                (_, false) if fight.is_none() => tr!("the {weapon} is gone", weapon = arm),
                (_, false) => tr!("the {weapon} breaks", weapon = arm),
                _ => format!("{arm} {old} → {new}"),
            })
        });
        out.write_str(&capitalised(&joined(parts.into_iter().chain(weapons).flatten(), ", ")))
    }
}

display!(IllegalMove, |error| match error {
    Self::RunOver => tr!("The run is over."),
    Self::NotAChoice { typed, options } => {
        let (typed, options) = (quoted(typed.trim()), options.iter().map(Answer::to_string));
        tr!("{typed} is not a choice here. Answer {any}.", typed, any = one_of(options))
    }
});

/// Why the item with that `number` in `--items` cannot be offered.
pub fn unusable_item(number: usize, item: Item, objection: Objection) -> String {
    let item = item.id();
    match objection {
        Objection::HasSword => {
            tr!("Item {number} of --items is {item}, but you hold a sword already.", number, item)
        }
        Objection::HasNoWeapon => tr!(
            "Item {number} of --items is {item}, but you hold no weapon to put it on.",
            number,
            item
        ),
    }
}
