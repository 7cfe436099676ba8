//! Where a run stands, and how it went.

use tr::tr;

use super::choices::{action, door, door_rules};
use super::depths::effect;
use super::help::knack_effect;
use super::names::{all_layers, an_item, summary};
use crate::games::adventure::{
    Adventure, DelveRules, Door, FloorView, HeldWeapon, Item, LastChance, MonsterKind, Outcome,
    Run, State, Stats,
};
use crate::text::{grouped, joined};

/// Health and a summary of each weapon, a line each.
pub fn status(state: &State) -> String {
    status_with(state, summary)
}

/// The status with every layer in order.
pub fn full_status(state: &State) -> String {
    status_with(state, all_layers)
}

fn status_with(state: &State, layers: fn(&HeldWeapon) -> String) -> String {
    let weapons = state.weapons().map(|(_, weapon)| {
        let (Stats { damage, durability }, what) = (weapon.stats(), layers(weapon));
        tr!("Weapon: {what} (damage {damage}, durability {durability})", what, damage, durability)
    });
    joined([tr!("Health: {health}", health = state.health)].into_iter().chain(weapons), "\n")
}

/// How far the run has come.
pub fn place(rules: &Adventure, state: &State) -> String {
    let Some(delve) = rules.delve() else {
        let number = grouped(state.answered as u64 + u64::from(!state.is_over()));
        return tr!("Offer {number}", number);
    };
    let (floor, floors) = (state.floor + 1, delve.floors.len());
    let forks = delve.floors[state.floor].forks.len();
    match state.path.len() + usize::from(state.offer.is_none() && !state.is_over()) {
        0 => tr!("Floor {floor} of {floors}, the entrance", floor, floors),
        fork if fork > forks => tr!("Floor {floor} of {floors}, the lair", floor, floors),
        fork => {
            tr!("Floor {floor} of {floors}, fork {fork} of {forks}", floor, floors, fork, forks)
        }
    }
}

/// The rooms of a floor after the first `passed`, a line for each.
fn rooms(view: FloorView, passed: usize) -> String {
    let in_full = |one: &Door, rules: &DelveRules| {
        let more = door_rules(one, rules).into_iter().filter(|_| rules.depth.number > 0);
        joined([door(one, rules)].into_iter().chain(more), " ")
    };
    let fork = |(number, doors): (usize, &[Door; 2])| {
        let [left, right] = doors.map(|one| in_full(&one, view.rules));
        tr!("Fork {number}. Left: {left} Right: {right}", number, left, right)
    };
    let forks = (1..).zip(&view.floor.forks).skip(passed).map(fork);
    let lair = tr!("Lair. {boss}", boss = in_full(&view.floor.boss, view.rules));
    joined(forks.chain([lair]), "\n")
}

/// The floors to come, to follow [`describe`].
pub fn floors_below(run: &Run) -> String {
    let Some(delve) = run.rules().delve().filter(|_| !run.state().is_over()) else {
        return String::new();
    };
    let floor = |at: usize| {
        format!("\n\n{}\n{}", tr!("Floor {number}", number = at + 1), rooms(delve.view(at), 0))
    };
    (run.state().floor + 1..delve.floors.len()).map(floor).collect()
}

/// The whole position as text to read or copy.
pub fn describe(run: &Run) -> String {
    let (rules, state) = (run.rules(), run.state());
    let knack = rules.delve().and_then(|delve| {
        let knack = delve.rules.knack?;
        let effect = knack_effect(knack, &delve.rules.combat);
        Some(tr!("Knack: {knack}. {effect}.", knack, effect))
    });
    let seed = tr!("Seed: {seed}", seed = run.record.seed());
    let relics = state.relics.iter().filter_map(|relic| {
        let effect = effect(Item::Relic(*relic), &rules.delve()?.rules)?;
        Some(tr!("Relic: {relic}. {effect}", relic, effect))
    });
    let lines = [seed, knack.unwrap_or_default(), place(rules, state), full_status(state)];
    let delve = rules.delve().filter(|_| !state.is_over());
    let ahead = delve.map(|delve| rooms(delve.view(state.floor), state.path.len()));
    joined([joined(lines.into_iter().chain(relics), "\n")].into_iter().chain(ahead), "\n\n")
}

pub fn last_chance(
    LastChance { state, chosen, instead, .. }: &LastChance,
    rules: &Adventure,
) -> String {
    let (place, chosen) = (place(rules, state), action(*chosen, state.offer));
    let then = match state.offer.map(an_item) {
        Some(item) => {
            tr!("{place}, with {item} before you: you chose to {chosen}.", place, item, chosen)
        }
        None => tr!("{place}: you chose to {chosen}.", place, chosen),
    };
    let instead = action(*instead, state.offer);
    joined([then, tr!("A win was still there if you chose to {instead}.", instead)], " ")
}

/// How the finished run went, with its depth and a summary of each weapon.
pub fn result(run: &Run) -> String {
    result_with(run, summary)
}

/// The result with every layer in order, for a record that outlasts the run.
pub fn full_result(run: &Run) -> String {
    result_with(run, all_layers)
}

/// Who holds the record, and with what.
pub fn best_run(run: &Run) -> String {
    format!("{}. {}.", run.identity.short_name(), result(run))
}

pub(super) fn last_boss(run: &Run) -> Option<MonsterKind> {
    Some(run.rules().delve()?.floors.last()?.boss.guard?.kind)
}

/// How the run went, in few words, for the records and the end of the run.
pub fn headline(run: &Run) -> String {
    let headline = match last_boss(run).filter(|_| run.state().outcome == Outcome::Won) {
        Some(boss) => tr!(
            "{won}, beating the {boss} and scoring {score}",
            won = ending(run),
            boss,
            score = run.state().score()
        ),
        None => ending(run),
    };
    if run.assisted { tr!("{result} (assisted)", result = headline) } else { headline }
}

fn ending(run: &Run) -> String {
    let (state, offers) = (run.state(), run.state().answered);
    let count = grouped(offers as u64);
    match (run.rules().delve(), state.outcome) {
        (None, Outcome::Won) => tr!(
            "Retired from Classic after {count} offer, scoring {score}"
                | "Retired from Classic after {count} offers, scoring {score}" % offers,
            count,
            score = state.score()
        ),
        (None, _) => tr!(
            "Took poison in Classic after {count} offer"
                | "Took poison in Classic after {count} offers" % offers,
            count
        ),
        (Some(_), Outcome::Unfinished) => {
            tr!(
                "Gave up a Delve on {place}",
                place = crate::text::mid_sentence(&place(run.rules(), state))
            )
        }
        (Some(delve), Outcome::Won) if delve.depth() > 0 => {
            tr!("Won a Delve at depth {depth}", depth = delve.depth())
        }
        (Some(delve), Outcome::Won) => {
            tr!("Won a Delve, all {n} floor" | "Won a Delve, all {n} floors" % delve.floors.len())
        }
        (Some(delve), _) => {
            match (
                delve.depth(),
                run.is_poisoned(),
                crate::text::mid_sentence(&place(run.rules(), state)),
            ) {
                (0, false, place) => tr!("Fell in a Delve on {place}", place),
                (0, true, place) => tr!("Died of poison from a jar in a Delve, on {place}", place),
                (depth, false, place) => tr!("Fell at depth {depth} on {place}", depth, place),
                (depth, true, place) => {
                    tr!("Died of poison from a jar at depth {depth}, on {place}", depth, place)
                }
            }
        }
    }
}

fn result_with(run: &Run, layers: fn(&HeldWeapon) -> String) -> String {
    let (state, ending) = (run.state(), ending(run));
    let mut weapons = state.weapons().map(|(_, one)| format!("{} ({})", layers(one), one.stats()));
    let result = match (weapons.next(), weapons.next()) {
        (Some(sword), Some(ham)) => tr!("{ending}, with {sword} and {ham}", ending, sword, ham),
        (Some(weapon), None) => tr!("{ending}, with {weapon}", ending, weapon),
        (None, _) => tr!("{ending}, bare-handed", ending),
    };
    if run.assisted { tr!("{result} (assisted)", result) } else { result }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::adventure::Item::{Gold, Ham, Iron, Sword};
    use crate::games::adventure::tests::answered;

    #[test]
    fn a_result_lists_each_weapons_layers_or_counts_them_if_they_are_many() {
        assert_eq!(
            result(&answered(&[Ham, Ham, Iron, Sword, Gold], "wield take take take ham retire")),
            "Retired from Classic after 5 offers, scoring 13, with sword (2/1) and gold, iron, ham (4/3)"
        );
        let offers = [vec![Sword], [Iron, Gold].repeat(1_000)].concat();
        let long = result(&answered(&offers, &("take ".repeat(offers.len()) + "retire")));
        assert!(long.ends_with("with gold ×1,000, iron ×1,000, sword (2002/3001)"), "{long}");
    }
}
