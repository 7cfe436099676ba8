//! Hints, warnings, and the tips that teach a first game.

use tr::tr;

use super::choices::action;
use super::names::the_weapon;
use super::status::last_boss;
use crate::games::adventure::{Hint, Item, Outlook, Run, WeaponKind};
use crate::text::joined;

/// The choice, how sure it is, and why.
pub fn hint(Hint { answer, outlook }: Hint, run: &Run) -> String {
    let why = match outlook {
        Outlook::Sure { finisher, others, losing } => {
            let boss = last_boss(run).map(|boss| boss.to_string()).unwrap_or_default();
            let sure = tr!(
                "This is certain: there is a win from here that needs no luck, and beats the {boss} with {weapon}.",
                boss,
                weapon = the_weapon(finisher)
            );
            let rest = match losing {
                0 => String::new(),
                _ if losing == others => tr!("Any other choice loses."),
                _ => tr!(
                    "{n} of the other {others} choices loses."
                        | "{n} of the other {others} choices lose." % losing,
                    others
                ),
            };
            joined([sure, rest], " ")
        }
        Outlook::Gamble { jars, sealed } => tr!(
            "This is a gamble, at {percent}%: the best way that was found needs magic from {jars} of the {sealed} sealed jars.",
            jars,
            percent = 100 * sealed.saturating_sub(jars.into()) / sealed,
            sealed
        ),
        Outlook::Guess => {
            tr!("This is a guess: no win was found, and it looks best on this floor.")
        }
        Outlook::Lost => return hopeless(),
    };
    let mut groups = run.rules().choice_groups(run.state()).into_iter();
    let group = groups.find(|group| group.choices.iter().any(|choice| choice.answer == answer));
    let action = match group.and_then(|group| group.subject.item()) {
        Some(Item::Relic(relic)) => tr!("take the {relic}", relic),
        offer => action(answer, offer),
    };
    tr!("Hint: {action}. {why}", action, why)
}

pub fn hopeless() -> String {
    tr!("This run can no longer be won, even with lucky jars.")
}

pub fn breakage(arm: WeaponKind) -> String {
    tr!("This breaks {weapon}.", weapon = the_weapon(arm))
}

/// The tips that suit the position, the most pressing first. Each has an id.
pub fn tips(run: &Run) -> Vec<(&'static str, String)> {
    let (state, delve) = (run.state(), run.rules().delve());
    let offers = |wanted: fn(Item) -> bool| state.offer.is_some_and(wanted);
    let at_doors = delve.filter(|_| state.offer.is_none() && !state.is_over());
    let fork = at_doors.map(|delve| delve.floors[state.floor].forks.get(state.path.len()));
    let doors = || fork.flatten().into_iter().flatten();
    let all = [
        ("choose", offers(|_| true), tr!("Click a choice, or press its number.")),
        (
            "layer",
            offers(Item::is_enhancement),
            tr!(
                "A weapon’s numbers are its damage and its durability, and each layer adds to them."
            ),
        ),
        (
            "ham",
            offers(|item| item == Item::Ham),
            tr!("A ham is a meal, or a second weapon that takes layers too."),
        ),
        (
            "poison",
            offers(|item| item == Item::Poison),
            tr!("Leave the poison, and retire whenever you like to keep your score."),
        ),
        (
            "jar",
            offers(|item| item == Item::Jar),
            tr!("You never need a jar to win, but most hold the best layer of all."),
        ),
        (
            "relic",
            doors().any(|door| matches!(door.loot, Some(Item::Relic(_)))),
            tr!(
                "You keep one of these relics for the whole run, so see what suits the rooms ahead."
            ),
        ),
        (
            "door",
            doors().next().is_some(),
            tr!(
                "Pick one of the two lit doors; the map shows each guard’s health, and its loot below."
            ),
        ),
        (
            "fight",
            doors().any(|door| door.guard.is_some()),
            tr!("Fights have no dice: you strike, and a guard that survives hits back."),
        ),
        (
            "wear",
            doors().any(|door| door.guard.is_some()),
            tr!("Each strike costs 1 durability, and with none left it costs damage."),
        ),
        (
            "floors",
            doors().next().is_some() && state.path.len() > 2,
            tr!("The numbers above the map show the floors to come."),
        ),
        (
            "boss",
            fork == Some(None),
            tr!("Beat the boss to go down, where a broken sword is replaced."),
        ),
    ];
    all.into_iter().filter(|(_, suits, _)| *suits).map(|(id, _, tip)| (id, tip)).collect()
}
