//! Actors of Foundry VTT's dnd5e system, from version 1 to version 5.

mod actions;
mod activities;
mod actor;
mod classes;
mod description;
mod effects;
mod enchantments;
mod gear;
mod items;
mod monster;
mod numbers;
mod traits;
mod write;

use serde_json::Value;

pub use write::write;

use self::actor::{Actor, system};
use super::fifth::Imported5e;
use super::lenient::Lenient;
use super::{ExchangeError, LeftOut};
use crate::text;

/// Systems whose actors have the six scores too, and other rules for everything else.
const OTHER_GAMES: [&str; 4] = ["pf1", "pf2e", "D35E", "sfrpg"];

pub fn read(root: &Value) -> Option<Result<Imported5e, ExchangeError>> {
    let kind = root["type"].as_str().filter(|_| system(root).is_object())?.trim();
    if !["character", "npc"].contains(&kind) {
        return Some(Err(ExchangeError::FoundryItem { kind: kind.into() }));
    }
    let other =
        root.at("_stats.systemId").as_str().or(root.at("flags.exportSource.system").as_str());
    let other = other.filter(|system| *system != "dnd5e").map(str::to_owned);
    if system(root).at("abilities.str").get("value").is_none()
        || other.as_ref().is_some_and(|id| OTHER_GAMES.contains(&id.as_str()))
    {
        return Some(Err(ExchangeError::FoundryOtherSystem(other)));
    }
    let enchanted = enchantments::apply(root);
    let actor = Actor::new(&enchanted);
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
    let biography = ["biography.value", "biography.public"]
        .map(|path| description::plain(details.at(path).text(), &|_| None));
    let mut imported = Imported5e {
        tool: "Foundry VTT",
        is_2024: actor
            .items("class")
            .chain(actor.is_npc().then_some(root))
            .any(|one| system(one).at("source.rules").integer() == Some(2024)),
        name: root["name"].text().into(),
        race: linked("race"),
        background: linked("background"),
        classes: classes::classes(&actor),
        biography: text::joined(
            &biography[..if biography[0] == biography[1] { 1 } else { 2 }],
            "\n\n",
        ),
        proficiencies: traits::proficiencies(&actor),
        ..Imported5e::default()
    };
    numbers::read(&actor, &mut imported);
    items::read(&actor, &mut imported);
    match actor.is_npc() {
        true => monster::read(&actor, &mut imported),
        false => imported.traits = traits::read(&actor),
    }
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
        imported.experience(details.at("xp.value"));
    }
    imported.conditions.clone_from(&actor.statuses);
    imported.left_out.extend(actor.unread());
    imported.left_out.extend(
        (!root["img"].text().is_empty() && !root["img"].text().starts_with("icons/svg/"))
            .then_some(LeftOut::Picture),
    );
    Some(Ok(imported))
}
