//! A 5E character as an actor of the dnd5e system, version 5.

use serde_json::{Map, Value, json};

use super::PROFICIENCIES;
use crate::dice::Expression;
use crate::exchange::fifth::{ABILITIES, Armor, COINS, SKILLS, armor_class};
use crate::exchange::{ExchangeError, html};
use crate::roster::Character;
use crate::rules::{AND, Class, Entry, Operation, PROFESSION, RACE, Ruleset, Sheet};
use crate::text::{self, loose};

/// `rules` must be 5E's.
pub fn write(character: &Character, rules: &Ruleset) -> Result<Vec<u8>, ExchangeError> {
    // Foundry takes exhaustion off by itself, and conditions are its own affair.
    let mut fresh = character.clone();
    fresh.change_details(|details| {
        details.conditions.clear();
        details.marks.remove("exhaustion");
    });
    let sheet = fresh.sheet(rules);
    let mut items =
        Items { list: Vec::new(), rules: if rules.id == "5e-2024" { "2024" } else { "2014" } };
    let links = items.fill(character, &sheet);
    let mut actor = json!({
        "name": character.name,
        "type": "character",
        "img": "icons/svg/mystery-man.svg",
        "system": system(character, &sheet, links),
        "prototypeToken": { "name": character.name, "actorLink": true, "disposition": 1 },
        "items": items.list,
        "effects": [],
        "flags": {},
        "_stats": { "coreVersion": "13.351", "systemId": "dnd5e", "systemVersion": "5.3.0" },
    });
    make_up_differences(&mut actor, &sheet);
    serde_json::to_vec_pretty(&actor).map_err(ExchangeError::unwritable)
}

fn object<K: ToString>(pairs: impl IntoIterator<Item = (K, Value)>) -> Value {
    pairs.into_iter().map(|(key, value)| (key.to_string(), value)).collect::<Map<_, _>>().into()
}

fn system(character: &Character, sheet: &Sheet, [race, background, class]: [Value; 3]) -> Value {
    let rules = sheet.rules;
    let now = character.sheet(rules);
    let stock = |key: &str| rules.resource_at(key).map_or(0, |at| now.resource_amount(at).0);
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
    json!({
        "abilities": object(abilities),
        "skills": object(skills),
        "attributes": {
            "hp": { "value": stock("hp"), "max": sheet.get("max_hp").map(|most| most.max(0)), "temp": stock("temporary_hp") },
            "ac": { "calc": "default" },
            "movement": { "walk": sheet.get("speed").unwrap_or(30).to_string(), "units": "ft" },
            "spellcasting": casting.map_or("", |key| &key[..3]),
            "death": { "success": stock("death_successes"), "failure": stock("death_failures") },
            "exhaustion": stock("exhaustion"),
            "inspiration": stock("inspiration") > 0,
        },
        "details": {
            "biography": { "value": html::from_text(&text::joined([&character.description, &sheet.details.notes], "\n\n")), "public": "" },
            "race": race,
            "background": background,
            "originalClass": class.as_str().unwrap_or_default(),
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
    json!({
        "weaponProf": { "value": weapons, "custom": "" },
        "armorProf": { "value": armor, "custom": "" },
        "languages": { "value": [], "custom": others.join("; ") },
    })
}

/// Works the actor out as Foundry would, and gives each number the bonus that makes it ours.
fn make_up_differences(actor: &mut Value, sheet: &Sheet) {
    let gap = |actor: &Value, key: &str| {
        let shown = super::read(actor)?.ok()?.shown.into_iter().find(|(own, _)| own == key)?.1;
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

struct Items {
    list: Vec<Value>,
    rules: &'static str,
}

impl Items {
    /// Gives the item's id.
    fn add(&mut self, kind: &str, name: &str, text: &str, mut system: Value) -> Value {
        let id = format!("hearthside{:06}", self.list.len());
        system["description"] = json!({ "value": html::from_text(text) });
        system["source"] = json!({ "rules": self.rules });
        self.list.push(
            json!({ "_id": id, "name": name, "type": kind, "system": system, "effects": [] }),
        );
        id.into()
    }

    /// Gives the ids of the race, the background and the first class.
    fn fill(&mut self, character: &Character, sheet: &Sheet) -> [Value; 3] {
        let mut origin = |key: &str| {
            character.choice(key).map_or(Value::Null, |name| self.add(key, name, "", json!({})))
        };
        let (race, background) = (origin(RACE), origin("background"));
        let classes: Vec<Value> = sheet
            .classes()
            .iter()
            .enumerate()
            .map(|(at, class)| self.class(class, at == 0, sheet))
            .collect();
        for name in character.choice("subclass").into_iter().flat_map(|all| all.split(AND)) {
            let of =
                sheet.rules.choice("subclass").and_then(|choice| choice.find(name)?.of.as_deref());
            let class = of.or(character.choice(PROFESSION)).unwrap_or_default();
            self.add(
                "subclass",
                name,
                "",
                json!({ "identifier": identifier(name), "classIdentifier": identifier(class) }),
            );
        }
        for name in sheet.features().into_iter().flat_map(|(_, names)| names) {
            self.add("feat", name, "", json!({ "type": { "value": "class" } }));
        }
        for entry in &sheet.details.entries {
            let (kind, mut system) = match entry.kind.as_str() {
                _ if entry.is_gear() => gear(entry, sheet),
                "spell" => (
                    "spell",
                    json!({ "level": entry.level.unwrap_or(0).min(9), "method": "spell" }),
                ),
                kind => (
                    "feat",
                    json!({ "type": { "value": if kind == "feat" { "feat" } else { "class" } } }),
                ),
            };
            if let Some((_, most)) = sheet.uses(entry).filter(|_| kind != "loot") {
                let recovery = entry.rest.iter().map(|rest| json!({ "period": if rest == "short" { "sr" } else { "lr" }, "type": "recoverAll" }));
                system["uses"] = json!({ "max": most.to_string(), "spent": entry.spent, "recovery": recovery.collect::<Vec<_>>() });
            }
            self.add(kind, &entry.name, &entry.text, system);
        }
        [race, background, classes.into_iter().next().unwrap_or_default()]
    }

    fn class(&mut self, class: &Class, is_first: bool, sheet: &Sheet) -> Value {
        let gain = |level: u32| match class.rolls.get(level as usize) {
            Some(Some(rolled)) => json!(rolled),
            _ => json!(if is_first && level == 0 { "max" } else { "avg" }),
        };
        let option = sheet.rules.choice(PROFESSION).and_then(|choice| choice.find(&class.name));
        let effects = option.into_iter().flat_map(|option| &option.grants.effects);
        let raised: Vec<&str> = effects
            .flat_map(|effect| &effect.to.at)
            .map(|at| sheet.rules.values[*at].key.as_str())
            .collect();
        let ways = [
            ("full_caster_levels", "full"),
            ("half_caster_levels", "half"),
            ("pact_slot_level", "pact"),
        ];
        let progression =
            ways.iter().find(|(key, _)| raised.contains(key)).map_or("none", |(_, way)| way);
        let ability =
            raised.iter().find(|key| key.ends_with("_casting")).and_then(|key| key.get(..3));
        let gains = object((0..class.level.min(20)).map(|level| (level + 1, gain(level))));
        let die = sheet.die_of(class);
        let spent = sheet
            .rules
            .resource_at(&format!("hit_dice_d{die}"))
            .map(|at| sheet.resource_amount(at));
        let is_holder = sheet
            .classes()
            .iter()
            .find(|other| sheet.die_of(other) == die)
            .is_some_and(|first| first.name == class.name);
        let spent = spent.filter(|_| is_holder).map_or(0, |(now, most)| most.unwrap_or(now) - now);
        let system = json!({
            "identifier": identifier(&class.name),
            "levels": class.level,
            "hd": { "denomination": format!("d{die}"), "spent": spent.min(class.level.into()) },
            "spellcasting": { "progression": progression, "ability": ability.unwrap_or_default() },
            "advancement": [{ "_id": "hearthsideHealth", "type": "HitPoints", "configuration": {}, "value": gains }],
        });
        self.add("class", &class.name, "", system)
    }
}

/// Foundry allows only ASCII letters, digits and hyphens in one.
fn identifier(name: &str) -> String {
    let words =
        text::joined(text::fold(name).split(|letter: char| !letter.is_ascii_alphanumeric()), "-");
    if words.is_empty() { "custom".into() } else { words }
}

/// The plain bonus that an entry gives to a value.
fn magic<'a>(entry: &'a Entry, to: &str) -> Option<&'a str> {
    let mut added =
        entry.bonuses.iter().filter(|bonus| bonus.to == to && bonus.how == Operation::Add);
    added
        .find(|bonus| text::parse_number::<u8>(&bonus.amount).is_some())
        .map(|bonus| bonus.amount.as_str())
}

fn gear(entry: &Entry, sheet: &Sheet) -> (&'static str, Value) {
    let known = entry.gear(sheet.rules);
    let each = entry.weight.or(known.map(|gear| gear.weight)).unwrap_or(0.0);
    let mut system =
        json!({ "quantity": entry.quantity, "weight": { "value": each, "units": "lb" } });
    let base = known
        .map(|gear| {
            loose(&gear.name).trim_end_matches("armor").replace("studdedleather", "studded")
        })
        .unwrap_or_default();
    let armor = known
        .filter(|gear| gear.slot.is_some())
        .and_then(|gear| Some((Armor::called(&gear.kind)?, armor_class(gear)?)));
    if !entry.is_weapon(sheet.rules)
        && armor.is_none()
        && entry.bonuses.is_empty()
        && entry.uses.is_empty()
    {
        return ("loot", system);
    }
    system["equipped"] = entry.active.into();
    if let Some((kind, class)) = armor {
        system["type"] = json!({ "value": format!("{kind:?}").to_lowercase(), "baseItem": base });
        system["armor"] = json!({ "value": class, "dex": (kind == Armor::Medium).then_some(2) });
        if let Some(bonus) = magic(entry, "armor_class") {
            system["armor"]["magicalBonus"] = bonus.into();
            system["properties"] = json!(["mgc"]);
        }
    } else if entry.is_weapon(sheet.rules) {
        let has = |tag: &str| known.is_some_and(|gear| gear.tags.iter().any(|own| own == tag));
        let training = if known.is_some_and(|gear| gear.kind.starts_with("Martial")) {
            "martial"
        } else {
            "simple"
        };
        system["type"] = json!({ "value": format!("{training}{}", if has("ranged") { "R" } else { "M" }), "baseItem": base });
        let properties = [
            ("finesse", "fin"),
            ("heavy", "hvy"),
            ("light", "lgt"),
            ("thrown", "thr"),
            ("two_handed", "two"),
        ];
        system["properties"] =
            properties.iter().filter(|(tag, _)| has(tag)).map(|(_, theirs)| *theirs).collect();
        let dice = match entry.dice.as_str() {
            "" => known.and_then(|gear| Some(gear.damage.as_ref()?.0.clone())),
            own => Expression::parse(own).ok(),
        };
        let plain = dice.as_ref().and_then(Expression::as_plain_dice);
        let formula = dice.filter(|_| plain.is_none()).map(|dice| dice.to_string());
        system["damage"] = json!({ "base": {
            "number": plain.map(|plain| plain.0),
            "denomination": plain.map(|plain| plain.1),
            "types": known.map(|gear| &gear.damage_type).into_iter().filter(|kind| !kind.is_empty()).collect::<Vec<_>>(),
            "custom": { "enabled": plain.is_none(), "formula": formula.unwrap_or_default() },
        } });
        if let Some(bonus) = magic(entry, "to_hit") {
            system["magicalBonus"] = bonus.into();
            system["properties"]
                .as_array_mut()
                .into_iter()
                .for_each(|properties| properties.push("mgc".into()));
        }
        return ("weapon", system);
    } else {
        system["type"] = json!({ "value": "trinket", "baseItem": "" });
    }
    ("equipment", system)
}
