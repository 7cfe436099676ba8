//! Roll20's fifth-edition sheet, as the VTT Enhancement Suite exports it: a flat list of fields.

mod fields;
mod gear;
mod lists;

use indexmap::IndexMap;
use serde_json::Value;

use self::fields::Fields;
use super::fifth::{ABILITIES, COINS, Comeback, Imported5e, ImportedClass, SKILLS};
use super::lenient::Lenient;
use super::{ExchangeError, LeftOut, html};
use crate::text;

pub fn read(root: &Value) -> Option<Result<Imported5e, ExchangeError>> {
    let file = if root["character"].is_object() { &root["character"] } else { root };
    let (mut sheet, mut rows) = (Fields::default(), IndexMap::<(&str, &str), Fields>::new());
    for field in file["attribs"].as_array()? {
        let name = field["name"].text();
        match name.strip_prefix("repeating_").and_then(repeating) {
            Some((section, id, part)) => {
                rows.entry((section, id)).or_default().0.insert(part, field)
            }
            None => sheet.0.insert(name, field),
        };
    }
    // The 2024 sheet keeps everything in one field.
    let store = sheet.get("store");
    if store.get("integrants").is_some()
        || store.text().contains("integrants")
        || file["charactersheetname"] == "dnd2024byroll20"
    {
        return Some(Err(ExchangeError::Roll20Of2024));
    }
    if ABILITIES.iter().all(|key| sheet.number(key).is_none()) {
        return Some(Err(ExchangeError::Roll20OtherSheet));
    }
    let bio = file["bio"].text();
    // Older exports write the biography as a web address would.
    let bio = if bio.contains("%3C") {
        percent_encoding::percent_decode_str(bio).decode_utf8_lossy()
    } else {
        bio.into()
    };
    let race = ["race_display", "subrace", "race"]
        .iter()
        .map(|key| sheet.get(key).text())
        .find(|race| !race.is_empty());
    let mut imported = Imported5e {
        tool: "Roll20",
        name: file["name"].text().into(),
        race: race.unwrap_or_default().into(),
        background: sheet.get("background").text().into(),
        classes: classes(&sheet),
        scores_include_gear: true,
        biography: text::joined(
            [html::to_text(&bio), html::to_text(sheet.get("character_backstory").text())],
            "\n\n",
        ),
        ..Imported5e::default()
    };
    numbers(&sheet, &mut imported);
    for ((section, _), row) in &rows {
        lists::read(section, row, &rows, &mut imported);
    }
    imported.experience(sheet.get("experience"));
    for key in [
        "alignment",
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
        imported.note(&text::capitalised(&key.replace('_', " ")), sheet.get(key));
    }
    imported.left_out.extend(file["gmnotes"].is_truthy().then_some(LeftOut::GameMasterNotes));
    imported.left_out.extend((!file["abilities"].children().is_empty()).then_some(LeftOut::Macros));
    imported.left_out.extend(file["avatar"].is_truthy().then_some(LeftOut::Picture));
    Some(Ok(imported))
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

fn classes(sheet: &Fields) -> Vec<ImportedClass> {
    let mut others = Vec::new();
    for key in ["multiclass1", "multiclass2", "multiclass3"]
        .into_iter()
        .filter(|key| sheet.get(&format!("{key}_flag")).is_truthy())
    {
        let other = ImportedClass::new(
            &text::capitalised(sheet.get(key).text()),
            sheet.number(&format!("{key}_lvl")).unwrap_or(1),
            None,
        );
        others.push(ImportedClass {
            subclass: sheet.get(&format!("{key}_subclass")).text().into(),
            ..other
        });
    }
    let taken: i64 = others.iter().map(|other| i64::from(other.class.level)).sum();
    let level = sheet
        .number("base_level")
        .or(sheet.number("level").map(|level| level - taken))
        .unwrap_or(1);
    let mut first = match sheet.get("custom_class").is_truthy() {
        true => ImportedClass::new(
            sheet.get("cust_classname").text(),
            level,
            sheet.number("cust_hitdietype"),
        ),
        false => ImportedClass::new(sheet.get("class").text(), level, sheet.number("hitdietype")),
    };
    first.subclass = sheet.get("subclass").text().into();
    let ability =
        ABILITIES.iter().position(|key| sheet.get("spellcasting_ability").text().contains(key));
    let is_third = ["arcane_fighter", "arcane_rogue"].iter().any(|key| sheet.get(key).is_truthy());
    first.casting = ability.map(|ability| {
        (
            ability,
            if is_third {
                3
            } else if sheet.get("cust_spellslots").text() == "full" {
                1
            } else {
                2
            },
        )
    });
    [first].into_iter().chain(others).collect()
}

/// The sheet stores every total, so none is worked out here.
fn numbers(sheet: &Fields, imported: &mut Imported5e) {
    for (at, key) in ABILITIES.iter().enumerate() {
        // Roll20 stores no field that still has the sheet's default.
        let given = if sheet.get(key).is_null() { Some(10) } else { sheet.number(key) };
        let score = imported.score_or_ten(at, given);
        imported.own_scores[at] = score;
        imported.ranks.push((
            format!("{key}_save"),
            f64::from(sheet.get(&format!("{key}_save_prof")).is_truthy()),
        ));
        imported.show(&format!("{key}_save"), sheet.number(&format!("{key}_save_bonus")));
    }
    for (key, ..) in SKILLS {
        let times = sheet.number(&format!("{key}_type")).unwrap_or(1).max(1);
        imported.ranks.push((
            key.into(),
            if sheet.get(&format!("{key}_prof")).is_truthy() { times as f64 } else { 0.0 },
        ));
        imported.show(key, sheet.number(&format!("{key}_bonus")));
    }
    let digits = sheet.get("speed").text().split(|letter: char| !letter.is_ascii_digit()).next();
    let speed = digits.and_then(text::parse_number::<u16>).map(i64::from);
    imported.show("speed", sheet.number("speed").or(speed));
    imported.show("max_hp", sheet.most("hp").or(sheet.number("hp")));
    imported.show(
        "armor_class",
        sheet.number(if sheet.get("npc").is_truthy() { "npc_ac" } else { "ac" }),
    );
    for (ours, theirs) in [
        ("initiative", "initiative_bonus"),
        ("passive_perception", "passive_wisdom"),
        ("proficiency_bonus", "pb"),
    ] {
        imported.show(ours, sheet.number(theirs));
    }
    if let Some(dc) = sheet.number("spell_save_dc").filter(|dc| *dc > 0) {
        imported.show("spell_save_dc", dc);
        imported.show("spell_attack", sheet.number("spell_attack_bonus"));
    }
    imported.resource_amount("hp", sheet.number("hp").map(|hp| hp.max(0)));
    imported.resource_amount("temporary_hp", sheet.number("hp_temp"));
    imported.resource_amount("exhaustion", sheet.number("exhaustion_level"));
    imported.resource_amount("inspiration", i64::from(sheet.get("inspiration").is_truthy()));
    for key in ["class_resource", "other_resource"]
        .into_iter()
        .filter(|key| !sheet.get(&format!("{key}_itemid")).is_truthy())
    {
        imported.count(
            sheet.get(&format!("{key}_name")).text(),
            sheet.number(key),
            sheet.most(key),
            Comeback::Never,
        );
    }
    if let ([only], Some(left)) = (&imported.classes[..], sheet.number("hit_dice")) {
        imported
            .resource_amount(&format!("hit_dice_d{}", only.class.die.unwrap_or(8)), left.max(0));
    }
    COINS.iter().for_each(|coin| {
        imported.resource_amount(coin, sheet.number(coin).map(|coins| coins.max(0)))
    });
    // In spite of its name, this field counts the slots that are left.
    (1..=9).for_each(|level| {
        imported.resource_amount(
            &format!("spell_slots_{level}"),
            sheet.number(&format!("lvl{level}_slots_expended")),
        )
    });
}
