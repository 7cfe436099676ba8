//! Roll20's fifth-edition sheet, as the VTT Enhancement Suite exports it: a flat list of fields.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::Value;

use super::fifth::{ABILITIES, Armor, COINS, Calling, Imported5e, Item, SKILLS};
use super::json::Loose;
use super::{ExchangeError, html};
use crate::rules::{Operation, arithmetic};
use crate::text;

#[derive(Default)]
struct Fields<'a>(HashMap<&'a str, &'a Value>);

impl Fields<'_> {
    fn get(&self, name: &str) -> &Value {
        self.0.get(name).map_or(&Value::Null, |field| &field["current"])
    }

    fn number(&self, name: &str) -> Option<i64> {
        sum(self.get(name))
    }

    fn most(&self, name: &str) -> Option<i64> {
        sum(&self.0.get(name)?["max"])
    }
}

/// A field holds what was typed, which may be `32-6`.
fn sum(value: &Value) -> Option<i64> {
    value.whole().or_else(|| arithmetic(value.words()))
}

pub fn read(root: &Value) -> Option<Result<Imported5e, ExchangeError>> {
    let file = if root["character"].is_object() { &root["character"] } else { root };
    let (mut sheet, mut rows) = (Fields::default(), IndexMap::<(&str, &str), Fields>::new());
    for field in file["attribs"].as_array()? {
        let name = field["name"].words();
        match name.strip_prefix("repeating_").and_then(repeating) {
            Some((section, id, part)) => {
                rows.entry((section, id)).or_default().0.insert(part, field)
            }
            None => sheet.0.insert(name, field),
        };
    }
    if ABILITIES.iter().all(|key| sheet.number(key).is_none()) {
        return Some(Err(ExchangeError::new(
            "is a Roll20 character with no ability scores. Only the D&D 5E (2014) sheet can be read",
        )));
    }
    let bio = file["bio"].words();
    // Older exports write the biography as a web address would.
    let bio = if bio.contains("%3C") {
        percent_encoding::percent_decode_str(bio).decode_utf8_lossy()
    } else {
        bio.into()
    };
    let race = ["race_display", "subrace", "race"]
        .iter()
        .map(|key| sheet.get(key).words())
        .find(|race| !race.is_empty());
    let mut hero = Imported5e {
        tool: "Roll20",
        name: file["name"].words().into(),
        race: race.unwrap_or_default().into(),
        background: sheet.get("background").words().into(),
        classes: classes(&sheet),
        biography: text::joined(
            [html::to_text(&bio), html::to_text(sheet.get("character_backstory").words())],
            "\n\n",
        ),
        ..Imported5e::default()
    };
    numbers(&sheet, &mut hero);
    for ((section, _), row) in &rows {
        list(section, row, &rows, &mut hero);
    }
    for key in [
        "alignment",
        "experience",
        "age",
        "height",
        "weight",
        "eyes",
        "skin",
        "hair",
        "character_appearance",
        "personality_traits",
        "ideals",
        "bonds",
        "flaws",
        "allies_and_organizations",
        "additional_feature_and_traits",
        "treasure",
        "features_and_traits",
        "other_proficiencies_and_languages",
        "equipment",
    ] {
        hero.note(&text::capitalised(&key.replace('_', " ")), sheet.get(key));
    }
    hero.left_out.extend(file["gmnotes"].is_on().then(|| "the game master’s notes".into()));
    hero.left_out.extend((!file["abilities"].each().is_empty()).then(|| "macros".into()));
    Some(Ok(hero))
}

/// The section, row and field of `inventory_<id>_itemname`. An id has 20 characters, and may hold `_`.
fn repeating(name: &str) -> Option<(&str, &str, &str)> {
    let (section, rest) = name.split_once('_')?;
    let whole = rest
        .split_at_checked(20)
        .and_then(|(id, rest)| Some((id, rest.strip_prefix('_')?)))
        .filter(|_| rest.starts_with('-'));
    whole.or_else(|| rest.split_once('_')).map(|(id, part)| (section, id, part))
}

fn classes(sheet: &Fields) -> Vec<Calling> {
    let mut others = Vec::new();
    for key in ["multiclass1", "multiclass2", "multiclass3"]
        .into_iter()
        .filter(|key| sheet.get(&format!("{key}_flag")).is_on())
    {
        let calling = Calling::new(
            &text::capitalised(sheet.get(key).words()),
            sheet.number(&format!("{key}_lvl")).unwrap_or(1),
            None,
        );
        others.push(Calling {
            subclass: sheet.get(&format!("{key}_subclass")).words().into(),
            ..calling
        });
    }
    let taken: i64 = others.iter().map(|calling| i64::from(calling.class.level)).sum();
    let level = sheet
        .number("base_level")
        .or(sheet.number("level").map(|level| level - taken))
        .unwrap_or(1);
    let mut first = match sheet.get("custom_class").is_on() {
        true => Calling::new(
            sheet.get("cust_classname").words(),
            level,
            sheet.number("cust_hitdietype"),
        ),
        false => Calling::new(sheet.get("class").words(), level, sheet.number("hitdietype")),
    };
    first.subclass = sheet.get("subclass").words().into();
    let ability =
        ABILITIES.iter().position(|key| sheet.get("spellcasting_ability").words().contains(key));
    let is_third = ["arcane_fighter", "arcane_rogue"].iter().any(|key| sheet.get(key).is_on());
    first.casting = ability.map(|ability| {
        (
            ability,
            if is_third {
                3
            } else if sheet.get("cust_spellslots").words() == "full" {
                1
            } else {
                2
            },
        )
    });
    [first].into_iter().chain(others).collect()
}

/// The sheet stores every total, so none is worked out here.
fn numbers(sheet: &Fields, hero: &mut Imported5e) {
    for (at, key) in ABILITIES.iter().enumerate() {
        let score = sheet.number(key).unwrap_or(10);
        hero.own_scores[at] = score;
        hero.ranks.push((
            format!("{key}_save"),
            f64::from(sheet.get(&format!("{key}_save_prof")).is_on()),
        ));
        hero.show(&format!("{key}_save"), sheet.number(&format!("{key}_save_bonus")));
    }
    for (key, ..) in SKILLS {
        let times = sheet.number(&format!("{key}_type")).unwrap_or(1).max(1);
        hero.ranks.push((
            key.into(),
            if sheet.get(&format!("{key}_prof")).is_on() { times as f64 } else { 0.0 },
        ));
        hero.show(key, sheet.number(&format!("{key}_bonus")));
    }
    let speed = || {
        sheet
            .get("speed")
            .words()
            .split(|letter: char| !letter.is_ascii_digit())
            .next()?
            .parse::<u16>()
            .ok()
            .map(i64::from)
    };
    hero.show("speed", sheet.number("speed").or_else(speed));
    hero.show("max_hp", sheet.most("hp").or(sheet.number("hp")));
    hero.show("armor_class", sheet.number(if sheet.get("npc").is_on() { "npc_ac" } else { "ac" }));
    for (ours, theirs) in [
        ("initiative", "initiative_bonus"),
        ("passive_perception", "passive_wisdom"),
        ("proficiency_bonus", "pb"),
    ] {
        hero.show(ours, sheet.number(theirs));
    }
    if let Some(dc) = sheet.number("spell_save_dc").filter(|dc| *dc > 0) {
        hero.show("spell_save_dc", dc);
        hero.show("spell_attack", sheet.number("spell_attack_bonus"));
    }
    hero.resource_amount("hp", sheet.number("hp").map(|hp| hp.max(0)));
    hero.resource_amount("temporary_hp", sheet.number("hp_temp"));
    hero.resource_amount("exhaustion", sheet.number("exhaustion_level"));
    hero.resource_amount("inspiration", i64::from(sheet.get("inspiration").is_on()));
    for key in ["class_resource", "other_resource"] {
        hero.count(sheet.get(&format!("{key}_name")).words(), sheet.number(key), sheet.most(key));
    }
    if let ([only], Some(left)) = (&hero.classes[..], sheet.number("hit_dice")) {
        hero.resource_amount(&format!("hit_dice_d{}", only.class.die.unwrap_or(8)), left.max(0));
    }
    COINS
        .iter()
        .for_each(|coin| hero.resource_amount(coin, sheet.number(coin).map(|coins| coins.max(0))));
    // In spite of its name, this field counts the slots that are left.
    (1..=9).for_each(|level| {
        hero.resource_amount(
            &format!("spell_slots_{level}"),
            sheet.number(&format!("lvl{level}_slots_expended")),
        )
    });
}

fn list(section: &str, row: &Fields, rows: &IndexMap<(&str, &str), Fields>, hero: &mut Imported5e) {
    match (section, section.strip_prefix("spell-")) {
        ("inventory", _) => {
            let is_equipped = row.get("equipped").is_null() || row.get("equipped").is_on();
            let mut item = Item::new(
                row.get("itemname").words(),
                row.number("itemcount"),
                row.get("itemweight").real(),
                is_equipped,
            );
            let marks: Vec<(&str, &str)> = row
                .get("itemmodifiers")
                .words()
                .split(',')
                .filter_map(|mark| mark.split_once(':'))
                .collect();
            let mark = |name: &str| {
                marks
                    .iter()
                    .find(|(own, _)| own.trim().eq_ignore_ascii_case(name))
                    .map(|(_, value)| value.trim())
            };
            item.armor = mark("Item Type")
                .filter(|kind| !kind.contains("Weapon"))
                .and_then(Armor::called)
                .zip(mark("AC").and_then(arithmetic));
            let attack = rows.get(&("attack", row.get("itemattackid").words()));
            item.is_weapon =
                attack.is_some() || mark("Item Type").is_some_and(|kind| kind.contains("Weapon"));
            if item.is_weapon {
                item.entry.dice = attack
                    .map(|attack| attack.get("dmgbase").words())
                    .or(mark("Damage"))
                    .unwrap_or_default()
                    .into();
                item.enchant(attack.and_then(|attack| attack.number("atkmagic")).unwrap_or(0));
            } else if item.armor.is_none() {
                item.give(
                    "armor_class",
                    Operation::Add,
                    mark("AC").and_then(arithmetic).unwrap_or(0),
                );
            }
            hero.items.push(item);
        }
        ("attack", _) if !row.get("itemid").is_on() && !row.get("spellid").is_on() => {
            let dice = crate::dice::Expression::parse(row.get("dmgbase").words())
                .map(|dice| dice.to_string());
            hero.entry("feature", row.get("atkname").words()).dice = dice.unwrap_or_default();
        }
        ("traits", _) => {
            hero.entry(
                if row.get("source").words() == "Feat" { "feat" } else { "feature" },
                row.get("name").words(),
            );
        }
        ("proficiencies", _) => hero.proficiencies.push(row.get("name").words().into()),
        ("tool", _) => hero.proficiencies.push(row.get("toolname").words().into()),
        (_, Some(level)) => {
            hero.entry("spell", row.get("spellname").words()).level =
                Some(level.parse::<u8>().map_or(0, |level| level.min(9).into()))
        }
        ("attack" | "hpmod", _) => {}
        (other, _) => {
            let what = format!("the list {}", text::quoted(other));
            if hero.left_out.len() < 50 && !hero.left_out.contains(&what) {
                hero.left_out.push(what);
            }
        }
    }
}
