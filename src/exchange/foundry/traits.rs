//! An actor's senses, speeds, defences and proficiencies.

use serde_json::Value;
use smol_str::SmolStr;

use super::actor::{Actor, Change, is_gear, system};
use crate::exchange::lenient::Lenient;
use crate::exchange::prose::stats::{Defence, SENSES, SPEEDS};
use crate::exchange::prose::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::rules::compendium::Grants;
use crate::text;

pub const DEFENCES: [(&str, Defence); 4] = [
    ("dr", Defence::Resistance),
    ("di", Defence::Immunity),
    ("dv", Defence::Vulnerability),
    ("ci", Defence::ConditionImmunity),
];

/// Foundry's keys for the proficiencies that are not simply a weapon's or a language's name.
pub const PROFICIENCIES: [(&str, &str); 19] = [
    ("sim", "Simple weapons"),
    ("mar", "Martial weapons"),
    ("lgt", "Light armour"),
    ("med", "Medium armour"),
    ("hvy", "Heavy armour"),
    ("shl", "Shields"),
    ("cant", "Thieves’ Cant"),
    ("deep", "Deep Speech"),
    ("sign", "Common Sign Language"),
    ("art", "Artisan’s Tools"),
    ("disg", "Disguise Kit"),
    ("forg", "Forgery Kit"),
    ("game", "Gaming Sets"),
    ("herb", "Herbalism Kit"),
    ("music", "Musical Instruments"),
    ("navg", "Navigator's Tools"),
    ("pois", "Poisoner's Kit"),
    ("thief", "Thieves' Tools"),
    ("vehicle", "Vehicles"),
];

const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];

/// In the words of the packs, by which the tracker knows the limit.
pub const NONMAGICAL: &str = "against nonmagical attacks";

fn known(key: &str) -> Option<SmolStr> {
    DAMAGE_TYPES.iter().chain(&CONDITIONS).find(|own| **own == key).map(|own| (*own).into())
}

/// Those that come from no gear.
pub fn read(actor: &Actor) -> Grants {
    let mut grants = Grants::default();
    for (key, defence) in DEFENCES {
        let listed = &actor.system["traits"][key];
        let mut all: Vec<SmolStr> = listed["value"]
            .children()
            .into_iter()
            .take(50)
            .filter_map(|one| known(one.text()))
            .collect();
        let mut limited: Vec<SmolStr> = Vec::new();
        if listed["value"].children().contains(&&Value::from("physical")) {
            limited.extend(PHYSICAL.map(Into::into));
        } else if !listed["bypasses"].children().is_empty() {
            limited.extend(all.extract_if(.., |one| PHYSICAL.contains(&one.as_str())));
        }
        *defence.list(&mut grants) = all;
        if !limited.is_empty() {
            let mut more = Grants { only: NONMAGICAL.into(), ..Grants::default() };
            *defence.list(&mut more) = limited;
            grants.also.push(more);
        }
    }
    for own in actor.items("race").map(system).chain([&actor.system["attributes"]]) {
        for sense in SENSES {
            let far = own["senses"]["ranges"].get(sense).unwrap_or(&own["senses"][sense]);
            feet(far, &own["senses"]["units"]).inspect(|feet| grants.senses.set(sense, *feet));
        }
        for way in SPEEDS {
            feet(&own["movement"][way], &own["movement"]["units"])
                .inspect(|feet| grants.speeds.set(way, *feet));
        }
        grants.hovers |= own.at("movement.hover").is_truthy();
    }
    // What a spell or a rage gives for a while is no trait.
    let lasting = actor
        .changes
        .iter()
        .filter(|one| one.item.is_some_and(|item| !is_gear(item) && item["type"] != "spell"));
    lasting.for_each(|change| add_change(&mut grants, change));
    grants
}

/// A distance that is more than nothing.
pub fn feet(distance: &Value, units: &Value) -> Option<u32> {
    let each = match units.text() {
        "m" => 1.0 / 0.3,
        "mi" => 5_280.0,
        _ => 1.0,
    };
    distance.float().map(|far| (far * each).round().min(1e6) as u32).filter(|feet| *feet > 0)
}

/// Adds what one change of an effect gives, if that is a defence or a sense.
pub fn add_change(grants: &mut Grants, change: &Change) {
    match change.path.split('.').collect::<Vec<_>>()[..] {
        ["traits", key, "value"] => {
            let defence = DEFENCES.iter().find(|(own, _)| *own == key);
            defence.inspect(|(_, defence)| defence.list(grants).extend(known(change.value.text())));
        }
        ["attributes", "senses", .., sense] if SENSES.contains(&sense) => {
            feet(change.value, &Value::Null).inspect(|feet| grants.senses.set(sense, *feet));
        }
        _ => {}
    }
}

pub fn proficiencies(actor: &Actor) -> Vec<String> {
    let mut keys: Vec<&str> = actor.system["tools"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, tool)| tool["value"].is_truthy())
        .map(|(key, _)| key.as_str())
        .collect();
    for list in ["weaponProf", "armorProf", "toolProf", "languages"] {
        let listed = &actor.system["traits"][list];
        keys.extend(listed["value"].children().into_iter().map(Lenient::text));
        keys.extend(actor.added_to(&format!("traits.{list}.value")));
        keys.extend(listed["custom"].text().split(';').map(str::trim));
    }
    let name = |key: &str| {
        PROFICIENCIES
            .iter()
            .find(|(own, _)| *own == key)
            .map_or_else(|| text::capitalised(key), |(_, name)| (*name).into())
    };
    keys.into_iter().map(name).collect()
}
