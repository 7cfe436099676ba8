//! A piece of gear as an item, and a weapon's attack.

use serde_json::{Value, json};

use super::activities::{part, put};
use crate::exchange::fifth::{Armor, armor_class, modifier};
use crate::rules::{Entry, Gear, Operation, Power, Sheet, Weapon};
use crate::text::{self, loose};

/// Each weapon's range and long range in feet, by Foundry's name for it.
const RANGES: [(&str, u32, u32); 17] = [
    ("blowgun", 25, 100),
    ("dagger", 20, 60),
    ("dart", 20, 60),
    ("handaxe", 20, 60),
    ("handcrossbow", 30, 120),
    ("heavycrossbow", 100, 400),
    ("javelin", 30, 120),
    ("lightcrossbow", 80, 320),
    ("lighthammer", 20, 60),
    ("longbow", 150, 600),
    ("musket", 40, 120),
    ("net", 5, 15),
    ("pistol", 30, 90),
    ("shortbow", 80, 320),
    ("sling", 30, 120),
    ("spear", 20, 60),
    ("trident", 20, 60),
];
const WITH_REACH: [&str; 5] = ["glaive", "halberd", "lance", "pike", "whip"];

/// Foundry's properties by our tags.
const PROPERTIES: [(&str, &str); 5] = [
    ("finesse", "fin"),
    ("heavy", "hvy"),
    ("light", "lgt"),
    ("thrown", "thr"),
    ("two_handed", "two"),
];

fn base_item(gear: Option<&Gear>) -> String {
    let plain = gear.filter(|gear| !gear.innate).map(|gear| loose(&gear.name)).unwrap_or_default();
    plain.trim_end_matches("armor").replace("studdedleather", "studded")
}

/// The plain bonus that an entry, or the magic item that it is, gives to a value.
fn magic(entry: &Entry, to: &str, sheet: &Sheet) -> i64 {
    let typed = entry
        .bonuses
        .iter()
        .filter(|bonus| bonus.to == to && bonus.how == Operation::Add)
        .map(|bonus| bonus.amount.as_str());
    let effects = entry
        .content(sheet.rules)
        .and_then(|content| content.grants.as_ref())
        .into_iter()
        .flat_map(|grants| &grants.effects);
    let given = effects.filter(|one| {
        one.to.iter().any(|own| own == to) && one.when.is_none() && one.only.is_empty()
    });
    let mut all = typed.chain(given.filter_map(|one| Some(one.add.as_ref()?.text())));
    all.find_map(text::parse_number::<u8>).map_or(0, Into::into)
}

/// Its type and its data. `power` is what it can do.
pub fn of(entry: &Entry, sheet: &Sheet, power: Option<&Power>) -> (&'static str, Value) {
    let (rules, known) = (sheet.rules, entry.gear(sheet.rules));
    let each = entry.weight.or(known.map(|gear| gear.weight)).unwrap_or(0.0);
    let mut system =
        json!({ "quantity": entry.quantity, "weight": { "value": each, "units": "lb" } });
    let armor = known
        .filter(|gear| gear.slot.is_some())
        .and_then(|gear| Armor::called(&gear.kind).zip(armor_class(gear)));
    let is_ammunition = known.is_some_and(|gear| {
        rules.gear.iter().any(|one| one.ammunition.as_ref() == Some(&gear.name))
    });
    let is_used_up = is_ammunition || power.is_some_and(Power::is_consumable);
    let acts = power
        .is_some_and(|power| !power.content.actions.is_empty() || power.content.grants.is_some());
    if !entry.is_weapon(rules)
        && armor.is_none()
        && !is_used_up
        && !acts
        && entry.bonuses.is_empty()
        && entry.uses.is_empty()
    {
        return ("loot", system);
    }
    system["equipped"] = entry.active.into();
    if entry.needs_attunement(rules) {
        (system["attunement"], system["attuned"]) = ("required".into(), entry.attuned.into());
    }
    if let Some((kind, class)) = armor {
        system["type"] =
            json!({ "value": format!("{kind:?}").to_lowercase(), "baseItem": base_item(known) });
        system["armor"] = json!({ "value": class, "dex": (kind == Armor::Medium).then_some(2) });
        if let bonus @ 1.. = magic(entry, "armor_class", sheet) {
            (system["armor"]["magicalBonus"], system["properties"]) =
                (bonus.to_string().into(), json!(["mgc"]));
        }
        return ("equipment", system);
    }
    // Of several weapons that are alike, the sheet lists one.
    let mut weapons = sheet.weapons();
    weapons.sort_by_key(|weapon| weapon.id != entry.id);
    if let Some(weapon) =
        weapons.iter().find(|weapon| weapon.plain_name == entry.name && entry.is_weapon(rules))
    {
        let is_dormant = entry.needs_attunement(rules) && !entry.attuned;
        add_weapon(
            &mut system,
            weapon,
            sheet,
            if is_dormant { 0 } else { magic(entry, "to_hit", sheet) },
        );
        return ("weapon", system);
    }
    if is_used_up {
        let category =
            power.and_then(|power| power.content.item.as_ref()).map_or("", |item| &item.category);
        let kind =
            ["potion", "scroll"].into_iter().find(|kind| *kind == category).unwrap_or("trinket");
        system["type"] = json!({ "value": if is_ammunition { "ammo" } else { kind } });
        if !is_ammunition {
            system["uses"] = json!({ "max": "1", "spent": 0, "recovery": [], "autoDestroy": true });
        }
        return ("consumable", system);
    }
    system["type"] = json!({ "value": "trinket", "baseItem": "" });
    ("equipment", system)
}

/// Gives an item a weapon's numbers, and an attack that comes to the sheet's own bonuses.
pub fn add_weapon(system: &mut Value, weapon: &Weapon, sheet: &Sheet, magic: i64) {
    let (gear, base) = (weapon.gear, base_item(weapon.gear));
    let has = |tag: &str| gear.is_some_and(|gear| gear.tags.iter().any(|own| own == tag));
    let training = if gear.is_some_and(|gear| gear.kind.starts_with("Martial")) {
        "martial"
    } else {
        "simple"
    };
    let kind = if weapon.entry.is_none() {
        "natural".into()
    } else {
        format!("{training}{}", if has("ranged") { "R" } else { "M" })
    };
    system["type"] = json!({ "value": kind, "baseItem": base });
    let two_hands = gear.and_then(|gear| gear.modes.first());
    let has_reach = WITH_REACH.contains(&&*base);
    let others = [
        (magic > 0, "mgc"),
        (two_hands.is_some(), "ver"),
        (has_reach, "rch"),
        (gear.is_some_and(|gear| gear.ammunition.is_some()), "amm"),
    ];
    let properties = PROPERTIES.map(|(tag, theirs)| (has(tag), theirs)).into_iter().chain(others);
    system["properties"] =
        properties.filter(|(is_so, _)| *is_so).map(|(_, theirs)| theirs).collect();
    let range = RANGES.iter().find(|(name, ..)| *name == base);
    system["range"] = json!({ "value": range.map(|one| one.1), "long": range.map(|one| one.2), "reach": has_reach.then_some(10), "units": "ft" });
    if magic > 0 {
        system["magicalBonus"] = magic.to_string().into();
    }
    if let Some(mastery) = gear.and_then(|gear| gear.mastery.as_ref()) {
        system["mastery"] = mastery.as_str().into();
    }
    let [strength, dexterity] =
        ["strength", "dexterity"].map(|key| sheet.get(key).map_or(0, modifier));
    let may_be_nimble = has("finesse") || has("monk") && sheet.get("martial_arts_die") > Some(0);
    let is_nimble = if may_be_nimble { dexterity > strength } else { has("ranged") };
    let (ability, bonus) = if is_nimble { ("dex", dexterity) } else { ("str", strength) };
    let is_trained = gear.is_none_or(|gear| gear.innate || sheet.is_trained_with(gear));
    system["proficient"] = u8::from(is_trained).into();
    let proficiency = sheet.get("proficiency_bonus").filter(|_| is_trained).unwrap_or(0);
    let [to_hit, damage] = [sheet.to_hit(weapon), sheet.damage(weapon)]
        .map(|found| found.and_then(|(_, breakdown)| breakdown.total).unwrap_or(0));
    let written = |gap: i64| if gap == 0 { String::new() } else { gap.to_string() };
    // Foundry adds no modifier to damage that has no dice.
    let added = magic + if weapon.dice.constant().is_some() { 0 } else { bonus };
    let damage_type = sheet.damage_type(weapon, &[]);
    system["damage"] =
        json!({ "base": part(&weapon.dice.to_string(), &written(damage - added), &damage_type) });
    if let Some(mode) = two_hands {
        system["damage"]["versatile"] =
            part(&mode.dice.0.to_string(), &written(damage - added), &damage_type);
    }
    let content = weapon.entry.and_then(|at| sheet.details.entries[at].content(sheet.rules));
    let extra = content
        .and_then(|content| content.grants.as_ref())
        .into_iter()
        .flat_map(|grants| &grants.extra_damage);
    let extra = extra
        .filter(|one| one.only.is_empty() && one.when.is_none())
        .filter_map(|one| Some(part(one.dice.as_ref()?.text(), "", &one.damage_type)));
    let way = json!({ "value": "", "classification": if weapon.entry.is_none() { "unarmed" } else { "weapon" } });
    put(
        system,
        json!({
            "type": "attack",
            "activation": { "type": "action" },
            "attack": { "ability": ability, "bonus": written(to_hit - bonus - proficiency - magic), "type": way },
            "damage": { "includeBase": true, "parts": extra.collect::<Vec<_>>() },
        }),
    );
}
