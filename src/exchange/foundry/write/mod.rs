//! A 5E character or monster as an actor of the dnd5e system, version 5.

mod activities;
mod gear;
mod items;
mod monster;

use std::sync::Arc;

use serde_json::{Value, json};

use self::activities::object;
use self::items::Items;
use super::numbers;
use super::traits::PROFICIENCIES;
use crate::exchange::fifth::{ABILITIES, COINS, SKILLS};
use crate::exchange::prose::stats::{SENSES, SPEEDS};
use crate::exchange::prose::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::exchange::{ExchangeError, html};
use crate::roster::Character;
use crate::rules::compendium::Compendium;
use crate::rules::{DefenceKind, Ruleset, Sheet};
use crate::text::{self, loose};

/// `rules` must be 5E's. A sheet with a stat block becomes an NPC.
pub fn write(character: &Character, rules: &Arc<Ruleset>) -> Result<Vec<u8>, ExchangeError> {
    // Foundry takes exhaustion off by itself, and conditions and effects are its own affair.
    let mut fresh = character.clone();
    fresh.change_details(|details| {
        (details.conditions, details.effects) = Default::default();
        details.marks.remove("exhaustion");
    });
    let (sheet, compendium) = (fresh.sheet(rules), Compendium::new(rules.clone(), Vec::new()));
    let mut items = Items::new(&fresh, &sheet, &compendium);
    let mut system = system(character, &sheet);
    match sheet.stat_block() {
        Some(block) => monster::fill(block, &mut system, &mut items),
        None => {
            let [race, background, class] = items.fill();
            let details = &mut system["details"];
            (details["race"], details["background"]) = (race, background);
            details["originalClass"] = class.as_str().unwrap_or_default().into();
            details["xp"] = json!({ "value": stock(&sheet, "xp") });
            system["attributes"]["inspiration"] = (stock(&sheet, "inspiration") > 0).into();
        }
    }
    let is_monster = sheet.stat_block().is_some();
    let mut actor = json!({
        "name": character.name,
        "type": if is_monster { "npc" } else { "character" },
        "img": "icons/svg/mystery-man.svg",
        "system": system,
        "prototypeToken": { "name": character.name, "actorLink": !is_monster, "disposition": if is_monster { -1 } else { 1 } },
        "items": items.list,
        "effects": [],
        "flags": {},
        "_stats": { "coreVersion": "13.351", "systemId": "dnd5e", "systemVersion": "5.3.3" },
    });
    make_up_differences(&mut actor, &sheet);
    serde_json::to_vec_pretty(&actor).map_err(ExchangeError::unwritable)
}

fn stock(sheet: &Sheet, key: &str) -> i64 {
    sheet.rules.resource_at(key).map_or(0, |at| sheet.resource_amount(at).0)
}

fn system(character: &Character, sheet: &Sheet) -> Value {
    let rules = sheet.rules;
    let now = character.sheet(rules);
    let stock = |key: &str| stock(&now, key);
    let rank = |key: &str| rules.value_at(key).map_or(0, |at| sheet.rank(at));
    let abilities = ABILITIES.map(|key| (&key[..3], json!({ "value": sheet.get(key).map(|score| score.max(0)), "proficient": rank(&format!("{key}_save")).min(1) })));
    let skills = SKILLS.map(|(key, ability, short, _)| {
        (short, json!({ "value": rank(key).min(2), "ability": &ABILITIES[ability][..3] }))
    });
    let slots = (1..=9)
        .map(|level| (format!("spell{level}"), format!("spell_slots_{level}")))
        .chain([("pact".into(), "pact_slots".into())]);
    let slots = slots.map(|(theirs, ours)| {
        let is_adjusted = sheet.details.adjustments.iter().any(|one| one.to == "caster_level" || one.to.starts_with(&ours));
        (theirs, json!({ "value": stock(&ours), "override": sheet.get(&format!("{ours}_max")).filter(|_| is_adjusted) }))
    });
    let casting = ABILITIES
        .iter()
        .find(|key| sheet.get(&format!("{key}_casting")).is_some_and(|casts| casts > 0));
    let [senses, speeds] = sheet.senses_and_speeds();
    let mut movement = object(
        speeds
            .iter()
            .filter(|(way, _)| SPEEDS.contains(&way.as_str()))
            .map(|(way, feet)| (way, feet.to_string().into())),
    );
    (movement["walk"], movement["units"]) =
        (sheet.get("speed").unwrap_or(30).to_string().into(), "ft".into());
    let ranges = senses
        .iter()
        .filter(|(sense, _)| SENSES.contains(&sense.as_str()))
        .map(|(sense, feet)| (sense, (*feet).into()));
    json!({
        "abilities": object(abilities),
        "skills": object(skills),
        "attributes": {
            "hp": { "value": stock("hp"), "max": sheet.get("max_hp").map(|most| most.max(0)), "temp": stock("temporary_hp") },
            "ac": { "calc": "default" },
            "movement": movement,
            "senses": { "ranges": object(ranges), "units": "ft" },
            "spellcasting": casting.map_or("", |key| &key[..3]),
            "death": { "success": stock("death_successes"), "failure": stock("death_failures") },
            "exhaustion": stock("exhaustion"),
        },
        "details": {
            "biography": { "value": html::from_text(&text::joined([&character.description, &sheet.details.notes], "\n\n")), "public": "" },
        },
        "traits": traits(sheet),
        "currency": object(COINS.map(|coin| (coin, stock(coin).into()))),
        "spells": object(slots),
    })
}

/// What Foundry has no key for stays in sight, among the custom languages.
fn traits(sheet: &Sheet) -> Value {
    let (mut weapons, mut armor, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for name in sheet.proficiencies() {
        match PROFICIENCIES[..6].iter().position(|(_, own)| loose(own) == loose(name)) {
            Some(at @ 0..2) => weapons.push(PROFICIENCIES[at].0.to_owned()),
            Some(at) => armor.push(PROFICIENCIES[at].0),
            None if sheet.rules.gear.named(name).is_some_and(|gear| gear.damage.is_some()) => {
                weapons.push(loose(name))
            }
            None => others.push(name),
        }
    }
    let defended = |kind| json!({ "value": sheet.defended(kind).into_iter().filter(|one| DAMAGE_TYPES.contains(&one.as_str())).collect::<Vec<_>>() });
    let immunities: Vec<_> =
        CONDITIONS.into_iter().filter(|key| sheet.immunity_to(key).is_some()).collect();
    json!({
        "dr": defended(DefenceKind::Resistance),
        "di": defended(DefenceKind::Immunity),
        "dv": defended(DefenceKind::Vulnerability),
        "ci": { "value": immunities },
        "weaponProf": { "value": weapons, "custom": "" },
        "armorProf": { "value": armor, "custom": "" },
        "languages": { "value": [], "custom": others.join("; ") },
    })
}

/// Works the actor out as Foundry would, and gives each number the bonus that makes it ours.
fn make_up_differences(actor: &mut Value, sheet: &Sheet) {
    let gap = |actor: &Value, key: &str| {
        let shown = numbers::of(actor, sheet.rules.id == "5e-2024").shown_as(key)?;
        Some(sheet.get(key)?.saturating_sub(shown)).filter(|gap| *gap != 0)
    };
    let saves = ABILITIES
        .map(|key| (format!("{key}_save"), format!("abilities.{}.bonuses.save", &key[..3])));
    let skills =
        SKILLS.map(|(key, _, short, _)| (key.to_owned(), format!("skills.{short}.bonuses.check")));
    let others = [
        ("initiative", "attributes.init.bonus"),
        ("passive_perception", "skills.prc.bonuses.passive"),
    ];
    // Foundry has one bonus for all of a caster's classes.
    let in_use = |ending: &str| {
        let mut values = sheet.rules.values.iter().enumerate();
        let found = values.find(|(at, value)| value.key.ends_with(ending) && sheet.applies(*at));
        found.map(|(_, value)| value.key.to_string())
    };
    let spells = [
        ("spell_save_dc", "bonuses.spell.dc"),
        ("spell_attack", "bonuses.msak.attack"),
        ("spell_attack", "bonuses.rsak.attack"),
    ];
    let spells = spells.into_iter().filter_map(|(key, path)| Some((in_use(key)?, path.into())));
    let others = others.map(|(key, path)| (key.into(), path.into()));
    for (key, path) in saves.into_iter().chain(skills).chain(others).chain(spells) {
        if let Some(gap) = gap(actor, &key) {
            *path.split('.').fold(&mut actor["system"], |value, step| &mut value[step]) =
                gap.to_string().into();
        }
    }
    if sheet.stat_block().is_some() {
        return;
    }
    for way in ["default", "unarmoredBarb", "unarmoredMonk", "unarmoredBard", "draconic", "default"]
    {
        actor["system"]["attributes"]["ac"]["calc"] = way.into();
        if gap(actor, "armor_class").is_none() {
            return;
        }
    }
    let change = json!({ "key": "system.attributes.ac.bonus", "mode": 2, "value": gap(actor, "armor_class").unwrap_or(0).to_string() });
    actor["effects"] = json!([{ "_id": "hearthsideArmour", "name": "Other Armour Class", "disabled": false, "transfer": false, "changes": [change] }]);
}
