//! The spells of a character's classes, and those that a species, a feat or a feature gives.

use serde_json::Value;

use super::actions::{DAMAGE_TYPES, limit, numbered};
use super::custom::id;
use crate::exchange::fifth::{ABILITIES, Imported5e, ImportedEntry, SpellHeader};
use crate::exchange::html;
use crate::exchange::lenient::{Lenient, clean_name};
use crate::rules::compendium::{Action, Amount, AttackKind, Dice, Outcome};

const MOST_SPELLS: usize = 1_000;

pub fn read(file: &Value, classes: &[&Value], imported: &mut Imported5e) {
    for list in file["classSpells"].children().into_iter().take(20) {
        let class = classes.iter().find(|class| id(&class["id"]) == id(&list["characterClassId"]));
        let definition = class.map_or(&Value::Null, |class| &class["definition"]);
        // A class that prepares nothing has all its spells ready.
        let prepares = !definition["spellPrepareType"].is_null();
        for source in list["spells"].children().into_iter().take(MOST_SPELLS) {
            let spell = add(source, imported);
            spell.entry.unprepared = prepares && !source["prepared"].is_truthy();
            spell.is_always_prepared = source["alwaysPrepared"].is_truthy();
            spell.entry.cast_as = definition["name"].as_str().map(|name| clean_name(name).into());
        }
    }
    // Those of items come and go with them.
    for (giver, list) in
        file["spells"].as_object().into_iter().flatten().filter(|(giver, _)| *giver != "item")
    {
        for source in list.children().into_iter().take(MOST_SPELLS) {
            let given_by = Some(&imported.race)
                .filter(|race| giver == "race" && !race.is_empty())
                .map(|race| clean_name(race).into());
            let spell = add(source, imported);
            (spell.is_always_prepared, spell.entry.given_by) = (true, given_by);
            spell.entry.cast_as =
                numbered(&ABILITIES, &source["spellCastingAbilityId"]).map(Into::into);
        }
    }
}

fn add<'a>(source: &Value, imported: &'a mut Imported5e) -> &'a mut ImportedEntry {
    let (definition, limit) = (&source["definition"], limit(&source["limitedUse"], imported));
    let units = ["action", "", "bonus action", "reaction", "", "minute", "hour"];
    let unit = numbered(&units, definition.at("activation.activationType")).unwrap_or_default();
    let time = if unit.is_empty() {
        String::new()
    } else {
        format!("{} {unit}", definition.at("activation.activationTime").or_zero().max(1))
    };
    let range = match definition.at("range.rangeValue").or_zero() {
        0 => definition.at("range.origin").text().to_owned(),
        feet => format!("{feet} feet"),
    };
    let duration = match definition.at("duration.durationInterval").or_zero() {
        0 => definition.at("duration.durationType").text().to_owned(),
        count => format!("{count} {}", definition.at("duration.durationUnit").text()),
    };
    let header = SpellHeader {
        school: definition["school"].text(),
        time: &time,
        range: &range,
        duration: &duration,
        is_ritual: definition["ritual"].is_truthy(),
        needs_concentration: definition["concentration"].is_truthy(),
    };
    let spell = imported.spell(definition["name"].text(), definition["level"].or_zero(), true);
    spell.limited(limit).read_spell(&header, html::entry_text(definition["description"].text()));
    let casting = spell.own.actions.first_mut();
    if let Some(casting) = casting.filter(|one| !one.is_rolled() && one.result.is_none()) {
        read_rolls(definition, casting);
    }
    spell
}

/// From the file's own fields, which say less than a spell's text does: not what a passed save
/// still takes. So they serve only where the text gave no roll.
fn read_rolls(definition: &Value, casting: &mut Action) {
    let outcome = Some(damage(definition))
        .filter(|damage| !damage.is_empty())
        .map(|damage| Box::new(Outcome { damage, ..Outcome::default() }));
    if definition["requiresAttackRoll"].is_truthy() {
        let kinds = [AttackKind::MeleeSpell, AttackKind::RangedSpell];
        casting.attack = numbered(&kinds, &definition["attackType"]);
        casting.hit = casting.attack.and(outcome);
    } else if definition["requiresSavingThrow"].is_truthy() {
        casting.save = numbered(&ABILITIES, &definition["saveDcAbilityId"]).map(Into::into);
        casting.failure = casting.save.as_ref().and(outcome);
    }
}

/// The fields do not say whether several amounts add up or are a choice. So this is empty unless
/// there is one amount, or the same dice under three types or more, which are always a choice.
/// What is marked `additional` adds to that.
fn damage(definition: &Value) -> Vec<Amount> {
    let read = |source: &Value| {
        let dice = Dice::new(source.at("die.diceString").text()).ok();
        let dice = dice.filter(|_| source["type"].text() == "damage")?;
        let damage_type = source["subType"].text().into();
        let mut amount = Amount { dice: Some(dice), damage_type, ..Amount::default() };
        read_growth(source, definition["scaleType"].text(), &mut amount);
        Some(amount)
    };
    let all = definition["modifiers"].children().into_iter().take(40).filter_map(read);
    let (added, typed): (Vec<_>, Vec<_>) = all.partition(|one| one.damage_type == "additional");
    let Some((first, others)) = typed.split_first() else { return Vec::new() };
    let is_plain = |(at, one): (usize, &Amount)| {
        DAMAGE_TYPES.contains(&one.damage_type.as_str())
            && one.dice == first.dice
            && typed[..at].iter().all(|earlier| earlier.damage_type != one.damage_type)
    };
    if others.len() == 1 || !typed.iter().enumerate().all(is_plain) {
        return Vec::new();
    }
    let with_types = |amount| Amount {
        damage_type: first.damage_type.clone(),
        or_types: others.iter().map(|other| other.damage_type.clone()).collect(),
        ..amount
    };
    [first.clone()].into_iter().chain(added).map(with_types).collect()
}

/// With the caster's level for a cantrip, and otherwise with the slot.
fn read_growth(source: &Value, scale: &str, amount: &mut Amount) {
    for step in source.at("atHigherLevels.higherLevelDefinitions").children().into_iter().take(20) {
        match (scale, step["level"].or_zero(), Dice::new(step.at("dice.diceString").text())) {
            ("characterlevel", level @ 1..=20, Ok(dice)) => {
                amount.by_level.insert(level as u32, dice);
            }
            ("spellscale", 1, Ok(dice)) => amount.per_slot = Some(dice),
            _ => {}
        }
    }
}
