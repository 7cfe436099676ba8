//! An actor's classes, and the hit points that each gave.

use serde_json::Value;

use super::actor::{Actor, system};
use crate::exchange::fifth::{ABILITIES, ImportedClass};
use crate::exchange::lenient::Lenient;
use crate::text::{loose, parse_number};

pub fn die(class: &Value) -> Option<i64> {
    let named = class["hitDice"].as_str().or(class.at("hd.denomination").as_str())?;
    parse_number(named.trim_start_matches('d')).filter(|die| (1..=1_000).contains(die))
}

/// What a class's `HitPoints` advancement records, level by level.
fn recorded(class: &Value) -> Vec<&Value> {
    let advancement =
        class["advancement"].children().into_iter().find(|one| one["type"] == "HitPoints");
    let levels = 1..=class["levels"].or_zero().min(100);
    advancement
        .map(|own| levels.map(|level| &own["value"][level.to_string()]).collect())
        .unwrap_or_default()
}

/// The hit points of each level, without Constitution, where they have been settled.
pub fn gains(class: &Value) -> Vec<Option<i64>> {
    let gain = |recorded: &Value| match recorded.text() {
        "max" => die(class),
        "avg" => die(class).map(|die| die / 2 + 1),
        _ => recorded.integer(),
    };
    recorded(class).into_iter().map(gain).collect()
}

/// The first class first.
pub fn classes(actor: &Actor) -> Vec<ImportedClass> {
    let mut items: Vec<&Value> = actor.items("class").take(20).collect();
    items.sort_by_key(|item| item["_id"] != *actor.system.at("details.originalClass"));
    let read = |(place, item): (usize, &Value)| {
        let own = system(item);
        let mut taken = ImportedClass::new(item["name"].text(), own["levels"].or_zero(), die(own));
        let is_own = |subclass: &&Value| {
            let class = loose(system(subclass)["classIdentifier"].text());
            [own["identifier"].text(), item["name"].text()].iter().any(|name| loose(name) == class)
        };
        let subclass = actor.items("subclass").find(is_own);
        taken.subclass =
            subclass.map_or(own["subclass"].text(), |subclass| subclass["name"].text()).into();
        taken.casting = subclass.map(system).into_iter().chain([own]).find_map(|caster| {
            let casting = &caster["spellcasting"];
            let share = match casting["progression"].as_str().or(casting.as_str())? {
                "full" => 1,
                "half" | "artificer" => 2,
                "third" => 3,
                _ => return None,
            };
            let named = [casting["ability"].text(), actor.text("attributes.spellcasting")];
            named
                .iter()
                .find_map(|short| ABILITIES.iter().position(|key| key[..3] == **short))
                .map(|ability| (ability, share))
        });
        let roll = |(level, (recorded, gain)): (usize, (&Value, Option<i64>))| {
            let usual = if place == 0 && level == 0 { "max" } else { "avg" };
            gain.filter(|_| recorded.text() != usual).and_then(|gain| u32::try_from(gain).ok())
        };
        let rolls = &mut taken.class.rolls;
        rolls.extend(recorded(own).into_iter().zip(gains(own)).enumerate().map(roll));
        rolls.truncate(rolls.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        taken
    };
    items.into_iter().enumerate().map(read).collect()
}
