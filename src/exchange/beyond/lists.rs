//! Gear, proficiencies, features and spells.

use serde_json::Value;

use super::modifiers::{Modifiers, is_conditional, is_in_use};
use super::{custom, id};
use crate::exchange::fifth::{ABILITIES, Armor, Imported5e, Item, SKILLS, proficiency_bonus};
use crate::exchange::json::Loose;
use crate::rules::Operation;
use crate::text::{self, loose};

/// Lines of a class's or race's page that are listed as features, but are only its numbers.
const NO_FEATURES: [&str; 12] = [
    "Hit Points",
    "Proficiencies",
    "Equipment",
    "Ability Score Improvement",
    "Ability Score Increase",
    "Ability Score Increases",
    "Age",
    "Alignment",
    "Size",
    "Speed",
    "Languages",
    "Creature Type",
];

pub fn armor(definition: &Value) -> Option<(Armor, i64)> {
    let kinds = [Armor::Light, Armor::Medium, Armor::Heavy, Armor::Shield];
    Some((
        *kinds.get((definition["armorTypeId"].whole()? - 1) as usize)?,
        definition["armorClass"].whole()?,
    ))
}

pub fn read(file: &Value, classes: &[&Value], modifiers: &Modifiers, hero: &mut Imported5e) {
    hero.items
        .extend(file["inventory"].each().into_iter().take(5_000).map(|item| gear(file, item)));
    let made_up = |item: &Value| {
        Item::new(item["name"].words(), item["quantity"].whole(), item["weight"].real(), false)
    };
    let listed: std::collections::HashSet<String> =
        hero.items.iter().map(|item| item.entry.name.clone()).collect();
    hero.items.extend(
        file["customItems"]
            .each()
            .into_iter()
            .map(made_up)
            .filter(|item| !listed.contains(&item.entry.name)),
    );

    let is_number = |subject: &str| {
        subject.contains("saving-throws")
            || subject == "self"
            || subject == "initiative"
            || subject.starts_with("choose-")
            || SKILLS.iter().any(|skill| loose(skill.0) == loose(subject))
    };
    for one in modifiers
        .0
        .iter()
        .filter(|one| ["proficiency", "language"].contains(&one.kind) && !is_number(one.subject))
    {
        hero.proficiencies.push(
            one.source["friendlySubtypeName"]
                .as_str()
                .map_or_else(|| text::capitalised(&one.subject.replace('-', " ")), str::to_owned),
        );
    }
    hero.proficiencies.extend(
        file["customProficiencies"].each().iter().map(|one| one["name"].words().to_owned()),
    );

    let mut features: Vec<(&str, &Value)> =
        file["feats"].each().into_iter().map(|feat| ("feat", feat)).collect();
    for class in classes {
        let reached = class["classFeatures"]
            .each()
            .into_iter()
            .filter(|one| one.at("definition.requiredLevel").or_zero() <= class["level"].or_zero());
        features.extend(reached.map(|feature| ("feature", feature)));
    }
    let chosen = file["options"].each().into_iter().flat_map(Loose::each);
    features.extend(
        file.at("race.racialTraits").each().into_iter().chain(chosen).map(|one| ("feature", one)),
    );
    let actions: Vec<&Value> = file["actions"]
        .each()
        .into_iter()
        .flat_map(Loose::each)
        .filter(|one| one["limitedUse"].is_object())
        .take(200)
        .collect();
    let proficiency = proficiency_bonus(hero.level());
    for (kind, feature) in features.into_iter().take(5_000) {
        let name = feature.at("definition.name").words();
        if NO_FEATURES.contains(&name) || feature.at("definition.hideInSheet").is_on() {
            continue;
        }
        let entry = hero.entry(kind, name);
        if let Some(uses) =
            actions.iter().find(|action| action["name"] == name).map(|action| &action["limitedUse"])
        {
            let most = uses["maxUses"].or_zero()
                + i64::from(uses["useProficiencyBonus"].is_on()) * proficiency;
            let ability =
                uses["statModifierUsesId"].whole().and_then(|id| ABILITIES.get((id - 1) as usize));
            entry.uses = ability
                .map_or(most.to_string(), |ability| format!("max({most} + {ability}_modifier, 1)"));
            entry.spent = uses["numberUsed"].or_zero().max(0) as u32;
            entry.rest =
                Some(if uses["resetType"].whole() == Some(1) { "short" } else { "long" }.into());
        }
    }
    actions.iter().for_each(|action| {
        hero.spend(action["name"].words(), action.at("limitedUse.numberUsed").or_zero())
    });

    let learned = file["classSpells"].each().into_iter().flat_map(|class| class["spells"].each());
    for spell in learned.chain(file["spells"].each().into_iter().flat_map(Loose::each)) {
        hero.entry("spell", spell.at("definition.name").words()).level =
            Some(spell.at("definition.level").or_zero().clamp(0, 9) as u32);
    }
    for action in file["customActions"].each() {
        hero.entry("feature", action["name"].words());
    }
}

fn gear(file: &Value, source: &Value) -> Item {
    let definition = &source["definition"];
    let typed = |kind| custom(file, kind, Some(id(&source["id"]).unwrap_or(-1)));
    let name =
        [typed(8).words(), definition["name"].words()].into_iter().find(|name| !name.is_empty());
    let each = definition["weight"]
        .real()
        .map(|weight| weight / definition["bundleSize"].real().unwrap_or(1.0).max(1.0));
    let mut item = Item::new(
        name.unwrap_or_default(),
        source["quantity"].whole(),
        typed(22).real().or(each),
        source["equipped"].is_on(),
    );
    item.entry.text = text::head(typed(9).words(), 10_000).into();
    item.is_weapon = definition["filterType"] == "Weapon";
    item.armor = armor(definition);
    item.base = definition[if item.is_weapon { "type" } else { "baseArmorName" }].words().into();
    if item.is_weapon {
        item.entry.dice = definition.at("damage.diceString").words().into();
        item.give("to_hit", Operation::Add, typed(12).or_zero());
        item.give("damage", Operation::Add, typed(10).or_zero());
    }
    // Unattuned gear may be worn, and then must give no bonus here either.
    let can_give = is_in_use(source) || (!item.entry.active && !definition["isConsumable"].is_on());
    for granted in definition["grantedModifiers"]
        .each()
        .into_iter()
        .filter(|one| can_give && !is_conditional(one))
    {
        let (subject, Some(amount)) = (granted["subType"].words(), granted["value"].whole()) else {
            continue;
        };
        let score = subject.strip_suffix("-score").filter(|key| ABILITIES.contains(key));
        match (granted["type"].words(), subject, score) {
            ("set", _, Some(score)) => item.give(score, Operation::AtLeast, amount),
            ("bonus", _, Some(score)) => item.give(score, Operation::Add, amount),
            ("bonus", "magic", _) if item.is_weapon => item.enchant(amount),
            ("bonus", "armor-class", _) => item.give("armor_class", Operation::Add, amount),
            ("bonus", "unarmored-armor-class", _) if item.entry.bonuses.len() < 50 => {
                let formula = format!("if(has(armor) or has(shield), 0, {amount})");
                item.entry.bonuses.push(crate::rules::Bonus::new(
                    "armor_class",
                    Operation::Add,
                    formula,
                ));
            }
            ("bonus", "saving-throws", _) => item.give("saves", Operation::Add, amount),
            ("bonus", "ability-checks", _) => item.give("skills", Operation::Add, amount),
            ("bonus", "spell-attacks", _) => item.give("spell_attacks", Operation::Add, amount),
            ("bonus", "spell-save-dc", _) => item.give("spell_dcs", Operation::Add, amount),
            _ => {}
        }
    }
    item
}
