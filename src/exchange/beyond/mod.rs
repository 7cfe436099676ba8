//! D&D Beyond's character JSON, under the 2014 rules and the 2024.

mod lists;
mod modifiers;
mod numbers;

use serde_json::Value;

use self::modifiers::Modifiers;
use super::fifth::{Calling, Imported5e};
use super::json::Loose;
use super::{ExchangeError, html};
use crate::text::{self, quoted};

/// D&D Beyond's numbers for the books of the 2024 rules.
const BOOKS_OF_2024: std::ops::RangeInclusive<i64> = 145..=149;

const CONDITIONS: [&str; 15] = [
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
];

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
        let why = quoted(root["message"].words());
        return Some(Err(ExchangeError::new(format!(
            "is D&D Beyond’s refusal, {why}. Make the character public, and save it again"
        ))));
    }
    let is_character = |one: &&Value| one["stats"].is_array() && one["classes"].is_array();
    let file = [root, &root["data"], &root["character"]].into_iter().find(is_character)?;
    let mut classes: Vec<&Value> = file["classes"].each().into_iter().take(20).collect();
    classes.sort_by_key(|class| !class["isStartingClass"].is_on());
    let is_new = |definition: &Value| {
        let books = definition["sources"].each().into_iter().chain([definition]);
        books.filter_map(|book| book["sourceId"].whole()).any(|book| BOOKS_OF_2024.contains(&book))
    };
    let background = &file["background"];
    let is_custom = background["hasCustomBackground"].is_on() || background["definition"].is_null();
    let mut hero = Imported5e {
        tool: "D&D Beyond",
        is_2024: classes.iter().any(|class| is_new(&class["definition"])),
        name: file["name"].words().into(),
        race: file.at("race.fullName").as_str().unwrap_or(file.at("race.baseName").words()).into(),
        background: background
            .at(if is_custom { "customBackground.name" } else { "definition.name" })
            .words()
            .into(),
        classes: classes.iter().map(|class| calling(class)).collect(),
        biography: html::to_text(file.at("notes.backstory").words()),
        ..Imported5e::default()
    };
    let modifiers = Modifiers::of(file, &classes, hero.level());
    numbers::read(file, &modifiers, &mut hero);
    lists::read(file, &classes, &modifiers, &mut hero);
    for condition in file["conditions"].each() {
        match CONDITIONS.get((condition["id"].or_zero() - 1) as usize) {
            Some(&"exhaustion") => {
                hero.stocks.insert(0, ("exhaustion".into(), condition["level"].or_zero()))
            }
            name => hero.conditions.extend(name.map(|name| (*name).to_owned())),
        }
    }
    if let Some(alignment) = ALIGNMENTS.get((file["alignmentId"].or_zero() - 1) as usize) {
        hero.note("Alignment", &(*alignment).into());
    }
    if file["currentXp"].is_on() {
        hero.note("Experience", &file["currentXp"]);
    }
    for key in ["faith", "gender", "age", "height", "weight", "eyes", "skin", "hair"] {
        hero.note(&text::capitalised(key), &file[key]);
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
        hero.note(heading, file.at(path));
    }
    for (key, what) in [
        ("creatures", "companions and other creatures"),
        ("vehicles", "vehicles"),
        ("customSpeeds", "custom speeds"),
    ] {
        hero.left_out.extend((!file[key].each().is_empty()).then(|| what.into()));
    }
    Some(Ok(hero))
}

fn calling(class: &Value) -> Calling {
    let (definition, subclass) = (&class["definition"], &class["subclassDefinition"]);
    let casts_with = |one: &Value| {
        let ability = one["spellCastingAbilityId"]
            .whole()
            .filter(|id| (1..=6).contains(id) && one["canCastSpells"].is_on());
        ability.map(|id| id as usize - 1)
    };
    let share = definition
        .at("spellRules.multiClassSpellSlotDivisor")
        .whole()
        .map_or(2, |share| share.clamp(1, 2) as u32);
    Calling {
        subclass: subclass["name"].words().into(),
        casting: casts_with(definition)
            .map(|ability| (ability, share))
            .or(casts_with(subclass).map(|ability| (ability, 3))),
        ..Calling::new(
            definition["name"].words(),
            class["level"].or_zero(),
            definition["hitDice"].whole(),
        )
    }
}

/// What the player has typed over, as the value of a type and for one thing or for the character.
fn custom(file: &Value, kind: i64, of: Option<i64>) -> &Value {
    let is_it = |one: &&Value| {
        one["typeId"].whole() == Some(kind) && of.is_none_or(|of| id(&one["valueId"]) == Some(of))
    };
    file["characterValues"]
        .as_array()
        .into_iter()
        .flatten()
        .take(1_000)
        .find(is_it)
        .map_or(&Value::Null, |one| &one["value"])
}

/// An id, which may be too large for [`Loose::whole`], and may be written as text.
fn id(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.words().parse().ok())
}
