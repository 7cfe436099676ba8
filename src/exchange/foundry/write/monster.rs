//! A stat block as an NPC's data and items.

use serde_json::{Value, json};

use super::activities;
use super::items::Items;
use crate::exchange::fifth::{ABILITIES, SKILLS, modifier};
use crate::exchange::foundry::monster::SIZES;
use crate::exchange::foundry::traits::DEFENCES;
use crate::exchange::html;
use crate::exchange::prose::terms::{self, DAMAGE_TYPES};
use crate::rules::compendium::{Action, Activation, AttackKind, CompendiumEntry, Monster, Range};
use crate::rules::{Counter, Sheet};
use crate::text;

const TYPES: [&str; 14] = [
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
];

/// `system` has what a character and a monster have alike.
pub fn fill(block: &CompendiumEntry, system: &mut Value, items: &mut Items) {
    let (sheet, monster) = (items.sheet, block.monster.as_deref().cloned().unwrap_or_default());
    describe(block, &monster, system);
    system["source"] = json!({ "rules": items.edition() });
    system["attributes"]["ac"] =
        json!({ "calc": "natural", "flat": sheet.get("armor_class").map(|class| class.max(0)) });
    system["attributes"]["hp"]["formula"] =
        monster.hit_dice.as_ref().map_or("", |dice| dice.text()).into();
    system["attributes"]["movement"]["hover"] =
        block.grants.as_ref().is_some_and(|grants| grants.hovers).into();
    // The sheet's speed is a monster's fastest, of whichever kind.
    let walk = block
        .grants
        .as_ref()
        .filter(|grants| grants.speeds.iter().next().is_some())
        .map(|grants| grants.speeds.get("walk").copied().unwrap_or(0));
    if let Some(walk) = walk {
        system["attributes"]["movement"]["walk"] = walk.to_string().into();
    }
    let proficiency = i64::from(monster.proficiency_bonus());
    let rank = |bonus: i32, ability: &str| {
        (i64::from(bonus) - sheet.get(ability).map_or(0, modifier)) / proficiency
    };
    for (key, bonus) in monster.saves.iter().filter(|(key, _)| ABILITIES.contains(&key.as_str())) {
        system["abilities"][&key[..3]]["proficient"] = rank(*bonus, key).clamp(0, 1).into();
    }
    for (key, ability, short, _) in SKILLS {
        system["skills"][short]["value"] = monster
            .skills
            .get(key)
            .map_or(0, |bonus| rank(*bonus, ABILITIES[ability]).clamp(0, 2))
            .into();
    }
    add_limited_defences(block, system);
    add_casting(block, sheet, proficiency, system);
    system["resources"]["legact"] =
        json!({ "max": monster.legendary_actions.unwrap_or(0), "spent": 0 });
    let Some(power) = sheet.held_powers().into_iter().find(|power| power.entry == Some(0)) else {
        return;
    };
    let usables = sheet.actions_of(&power);
    for (at, action) in block.actions.iter().enumerate() {
        let is_weapon = action.attack.is_some_and(|kind| !kind.is_spell());
        let mut own =
            if is_weapon { weapon(action) } else { json!({ "type": { "value": "monster" } }) };
        if action.activation == Activation::Trait && !is_weapon {
            own["properties"] = json!(["trait"]);
        }
        if let Some(usable) = usables.iter().find(|usable| usable.at == at) {
            activities::add(&mut own, sheet, usable, &|_| None);
            let counted = sheet
                .ways(usable)
                .into_iter()
                .flat_map(|way| way.costs)
                .find(|cost| matches!(cost.counter, Counter::Spent(_)));
            if action.name.starts_with("Legendary Resistance") {
                system["resources"]["legres"] =
                    json!({ "max": counted.and_then(|cost| cost.most).unwrap_or(0), "spent": 0 });
            }
        }
        let alone = CompendiumEntry {
            id: block.id.clone(),
            actions: vec![Action { name: String::new(), ..action.clone() }],
            ..CompendiumEntry::default()
        };
        let text =
            if action.text.is_empty() { items.description(&alone) } else { action.text.clone() };
        items.add(
            if is_weapon { "weapon" } else { "feat" },
            if action.name.is_empty() { &block.name } else { &action.name },
            &text,
            own,
        );
    }
    sheet.spells().iter().for_each(|spell| items.spell(spell));
}

fn describe(block: &CompendiumEntry, monster: &Monster, system: &mut Value) {
    let rating = match monster.challenge.split_once('/') {
        Some((_, parts)) => {
            parts.parse::<u8>().ok().filter(|parts| *parts > 0).map(|parts| 1.0 / f64::from(parts))
        }
        None => monster.challenge.parse::<u8>().ok().map(f64::from),
    };
    let kind = monster.creature_type.as_str();
    let details = &mut system["details"];
    details["type"] = match TYPES.contains(&kind) {
        true => json!({ "value": kind, "subtype": monster.tags }),
        false => json!({ "value": "custom", "custom": kind, "subtype": monster.tags }),
    };
    (details["cr"], details["alignment"]) =
        (json!(rating), text::capitalised(&monster.alignment).into());
    if details["biography"]["value"] == "" {
        details["biography"]["value"] =
            html::from_text(&text::joined([&block.text, &block.note], "\n\n")).into();
    }
    let size = SIZES.iter().find(|(_, size)| monster.size.first().is_some_and(|own| own == size));
    if let Some(traits) = system["traits"].as_object_mut() {
        traits.retain(|key, _| !key.ends_with("Prof"));
    }
    system["traits"]["size"] = size.map_or("med", |(key, _)| key).into();
    system["traits"]["languages"]["custom"] = monster.languages.replace(',', ";").into();
}

/// Foundry has one limit, on damage from weapons that are not magical. Any other stays in words.
fn add_limited_defences(block: &CompendiumEntry, system: &mut Value) {
    for mut more in block
        .grants
        .iter()
        .flat_map(|grants| grants.also.clone())
        .filter(|more| !more.only.is_empty())
    {
        let only = more.only.clone();
        for (key, defence) in &DEFENCES[..3] {
            let (listed, own) = (defence.list(&mut more), &mut system["traits"][key]);
            if listed.is_empty() {
                continue;
            } else if only.contains("nonmagical")
                && let Some(all) = own["value"].as_array_mut()
            {
                let new: Vec<Value> = listed
                    .iter()
                    .filter(|one| DAMAGE_TYPES.contains(&one.as_str()))
                    .map(|one| one.as_str().into())
                    .filter(|one| !all.contains(one))
                    .collect();
                all.extend(new);
                let metals = [("silver", "sil"), ("adamantine", "ada")]
                    .into_iter()
                    .filter(|(name, _)| only.contains(name));
                own["bypasses"] = ["mgc"].into_iter().chain(metals.map(|(_, key)| key)).collect();
            } else {
                own["custom"] = format!("{} {only}", listed.join(", ")).into();
            }
        }
    }
}

fn add_casting(block: &CompendiumEntry, sheet: &Sheet, proficiency: i64, system: &mut Value) {
    let mut casting = block.actions.iter().filter(|action| !action.casts.is_empty());
    let Some((action, ability)) =
        casting.find_map(|action| Some((action, terms::ability(action.ability.as_ref()?)?)))
    else {
        return;
    };
    system["attributes"]["spellcasting"] = ability[..3].into();
    system["attributes"]["spell"] = json!({ "level": action.caster_level.unwrap_or(0) });
    let usual = proficiency + sheet.get(ability).map_or(0, modifier);
    let stated = [
        ("spell", "dc", action.dc.as_ref().map(|dc| sheet.entry_amount(dc) - 8)),
        ("msak", "attack", action.to_hit.map(Into::into)),
        ("rsak", "attack", action.to_hit.map(Into::into)),
    ];
    for (kind, key, number) in stated {
        if let Some(gap) = number.map(|number: i64| number - usual).filter(|gap| *gap != 0) {
            system["bonuses"][kind][key] = gap.to_string().into();
        }
    }
    for level in 1..=9 {
        system["spells"][format!("spell{level}")]["override"] =
            sheet.get(&format!("spell_slots_{level}_max")).unwrap_or(0).max(0).into();
    }
}

fn weapon(action: &Action) -> Value {
    let range = action
        .range
        .and_then(|range| if let Range::Feet(feet) = range { Some(feet) } else { None });
    let reach = action.reach.filter(|_| action.attack != Some(AttackKind::Ranged));
    json!({ "type": { "value": "natural" }, "equipped": true, "range": { "value": range, "long": action.long_range, "reach": reach, "units": "ft" } })
}
