//! Actors of Foundry VTT's dnd5e system, from version 1 to version 5.

mod actor;
mod items;
mod numbers;
mod write;

use serde_json::Value;

pub use write::write;

use self::actor::{Actor, system};
use super::fifth::Imported5e;
use super::lenient::Lenient;
use super::{ExchangeError, html};
use crate::text;

/// Foundry's keys for the proficiencies that are not simply a weapon's or a language's name.
const PROFICIENCIES: [(&str, &str); 19] = [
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

pub fn read(root: &Value) -> Option<Result<Imported5e, ExchangeError>> {
    let kind = root["type"].as_str().filter(|_| system(root).is_object())?.trim();
    if !["character", "npc"].contains(&kind) {
        return Some(Err(ExchangeError::FoundryItem { kind: kind.into() }));
    }
    if system(root).at("abilities.str").get("value").is_none() {
        return Some(Err(ExchangeError::FoundryOtherSystem));
    }
    let actor = Actor::new(root);
    let details = &actor.system["details"];
    let linked = |kind: &str| {
        let named = details[kind].text();
        let item = actor
            .items(kind)
            .find(|item| item["_id"].text() == named)
            .or_else(|| actor.items(kind).next());
        // An id whose item is gone is no name.
        let is_id = named.len() == 16
            && named.chars().all(|one| one.is_ascii_alphanumeric())
            && named[1..].contains(|one: char| !one.is_ascii_lowercase());
        item.map_or(if is_id { "" } else { named }, |item| item["name"].text()).to_owned()
    };
    let biography =
        ["biography.value", "biography.public"].map(|path| html::to_text(details.at(path).text()));
    let mut imported = Imported5e {
        tool: "Foundry VTT",
        is_2024: actor
            .items("class")
            .any(|class| system(class).at("source.rules").integer() == Some(2024)),
        name: root["name"].text().into(),
        race: linked("race"),
        background: linked("background"),
        classes: items::classes(&actor),
        biography: text::joined(
            &biography[..if biography[0] == biography[1] { 1 } else { 2 }],
            "\n\n",
        ),
        proficiencies: proficiencies(&actor),
        ..Imported5e::default()
    };
    numbers::read(&actor, &mut imported);
    items::read(&actor, &mut imported);
    for key in [
        "alignment",
        "faith",
        "gender",
        "age",
        "height",
        "weight",
        "eyes",
        "skin",
        "hair",
        "appearance",
        "trait",
        "ideal",
        "bond",
        "flaw",
    ] {
        imported.note(&text::capitalised(key), &details[key]);
    }
    if details.at("xp.value").is_truthy() {
        imported.note("Experience", details.at("xp.value"));
    }
    imported.conditions.clone_from(&actor.statuses);
    imported.left_out.extend(actor.unread());
    Some(Ok(imported))
}

fn proficiencies(actor: &Actor) -> Vec<String> {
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
