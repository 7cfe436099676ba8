//! D&D Beyond's character JSON, under the 2014 rules and the 2024.

mod actions;
mod custom;
mod gear;
mod lists;
mod modifiers;
mod numbers;
mod spells;

use serde_json::Value;

use self::modifiers::Modifiers;
use super::fifth::{Imported5e, ImportedClass};
use super::lenient::Lenient;
use super::prose::terms::CONDITIONS;
use super::{ExchangeError, LeftOut, Notice, html};
use crate::text;

/// D&D Beyond's numbers for the books of the 2024 rules.
const BOOKS_OF_2024: std::ops::RangeInclusive<i64> = 145..=149;
/// Books are numbered as they come out, so a class that is in no earlier one is for those rules too.
const FIRST_BOOK_OF_2024: i64 = *BOOKS_OF_2024.start();

const ALIGNMENTS: [&str; 9] = [
    "Lawful Good",
    "Neutral Good",
    "Chaotic Good",
    "Lawful Neutral",
    "Neutral",
    "Chaotic Neutral",
    "Lawful Evil",
    "Neutral Evil",
    "Chaotic Evil",
];

pub fn read(root: &Value) -> Option<Result<Imported5e, ExchangeError>> {
    if root["success"] == false {
        let message = root["message"].text().into();
        return Some(Err(ExchangeError::BeyondRefusal { message }));
    }
    let is_character = |one: &&Value| one["stats"].is_array() && one["classes"].is_array();
    let file = [root, &root["data"], &root["character"]].into_iter().find(is_character)?;
    let mut classes: Vec<&Value> = file["classes"].children().into_iter().take(20).collect();
    classes.sort_by_key(|class| !class["isStartingClass"].is_truthy());
    let is_new = |definition: &Value| {
        let books = definition["sources"].children().into_iter().chain([definition]);
        let books: Vec<_> = books.filter_map(|book| book["sourceId"].integer()).collect();
        books.iter().any(|book| BOOKS_OF_2024.contains(book))
            || books.iter().min().is_some_and(|first| *first >= FIRST_BOOK_OF_2024)
    };
    let background = &file["background"];
    let is_custom =
        background["hasCustomBackground"].is_truthy() || background["definition"].is_null();
    let mut imported = Imported5e {
        tool: "D&D Beyond",
        is_2024: classes.iter().any(|class| is_new(&class["definition"])),
        name: file["name"].text().into(),
        race: file.at("race.fullName").as_str().unwrap_or(file.at("race.baseName").text()).into(),
        background: background
            .at(if is_custom { "customBackground.name" } else { "definition.name" })
            .text()
            .into(),
        classes: classes.iter().map(|class| read_class(class)).collect(),
        biography: html::to_text(file.at("notes.backstory").text()),
        ..Imported5e::default()
    };
    let is_older_species = imported.is_2024 && file.at("race.isLegacy").is_truthy();
    imported.notices.extend(is_older_species.then_some(Notice::OlderSpecies));
    let modifiers = Modifiers::of(file, &classes, imported.level());
    numbers::read(file, &modifiers, &mut imported);
    lists::read(file, &classes, &modifiers, &mut imported);
    for condition in file["conditions"].children() {
        match CONDITIONS.get((condition["id"].or_zero() - 1) as usize) {
            Some(&"exhaustion") => {
                imported.resources.insert(0, ("exhaustion".into(), condition["level"].or_zero()))
            }
            name => imported.conditions.extend(name.map(|name| (*name).to_owned())),
        }
    }
    if let Some(alignment) = ALIGNMENTS.get((file["alignmentId"].or_zero() - 1) as usize) {
        imported.note("Alignment", &(*alignment).into());
    }
    if file["currentXp"].is_truthy() {
        imported.experience(&file["currentXp"]);
    }
    for key in ["faith", "gender", "age", "height", "weight", "eyes", "skin", "hair"] {
        imported.note(&text::capitalised(key), &file[key]);
    }
    for (heading, path) in [
        ("Appearance", "traits.appearance"),
        ("Personality", "traits.personalityTraits"),
        ("Ideals", "traits.ideals"),
        ("Bonds", "traits.bonds"),
        ("Flaws", "traits.flaws"),
        ("Allies", "notes.allies"),
        ("Enemies", "notes.enemies"),
        ("Organisations", "notes.organizations"),
        ("Possessions", "notes.personalPossessions"),
        ("Holdings", "notes.otherHoldings"),
        ("Other notes", "notes.otherNotes"),
    ] {
        imported.note(heading, file.at(path));
    }
    for (key, what) in [
        ("creatures", LeftOut::Creatures),
        ("vehicles", LeftOut::Vehicles),
        ("customSpeeds", LeftOut::CustomSpeeds),
    ] {
        imported.left_out.extend((!file[key].children().is_empty()).then_some(what));
    }
    let picture = [file.at("decorations.avatarUrl"), &file["avatarUrl"]];
    imported
        .left_out
        .extend(picture.iter().any(|link| link.is_truthy()).then_some(LeftOut::Picture));
    Some(Ok(imported))
}

fn read_class(class: &Value) -> ImportedClass {
    let (definition, subclass) = (&class["definition"], &class["subclassDefinition"]);
    let casts_with = |one: &Value| {
        let ability = one["spellCastingAbilityId"]
            .integer()
            .filter(|id| (1..=6).contains(id) && one["canCastSpells"].is_truthy());
        ability.map(|id| id as usize - 1)
    };
    let share = definition
        .at("spellRules.multiClassSpellSlotDivisor")
        .integer()
        .map_or(2, |share| share.clamp(1, 2) as u32);
    ImportedClass {
        subclass: subclass["name"].text().into(),
        casting: casts_with(definition)
            .map(|ability| (ability, share))
            .or(casts_with(subclass).map(|ability| (ability, 3))),
        ..ImportedClass::new(
            definition["name"].text(),
            class["level"].or_zero(),
            definition["hitDice"].integer(),
        )
    }
}
