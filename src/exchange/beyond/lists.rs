//! Gear, proficiencies, features and spells.

use serde_json::Value;

use super::custom::{custom, id};
use super::modifiers::{Modifiers, is_conditional, is_in_use};
use crate::exchange::fifth::{ABILITIES, Armor, Imported5e, Item, SKILLS, proficiency_bonus};
use crate::exchange::lenient::Lenient;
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
        *kinds.get((definition["armorTypeId"].integer()? - 1) as usize)?,
        definition["armorClass"].integer()?,
    ))
}

pub fn read(file: &Value, classes: &[&Value], modifiers: &Modifiers, imported: &mut Imported5e) {
    imported
        .items
        .extend(file["inventory"].children().into_iter().take(5_000).map(|item| gear(file, item)));
    let made_up = |item: &Value| {
        Item::new(item["name"].text(), item["quantity"].integer(), item["weight"].float(), false)
    };
    let listed: std::collections::HashSet<String> =
        imported.items.iter().map(|item| item.entry.name.clone()).collect();
    imported.items.extend(
        file["customItems"]
            .children()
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
        imported.proficiencies.push(
            one.source["friendlySubtypeName"]
                .as_str()
                .map_or_else(|| text::capitalised(&one.subject.replace('-', " ")), str::to_owned),
        );
    }
    imported.proficiencies.extend(
        file["customProficiencies"].children().iter().map(|one| one["name"].text().to_owned()),
    );

    imported.proficiencies.extend(weapons_learned_by_hand(file));

    let feats = file["feats"].children().into_iter().filter(|feat| !is_placeholder(feat));
    let mut features: Vec<(&str, &Value)> = feats.map(|feat| ("feat", feat)).collect();
    for class in classes {
        let reached = class["classFeatures"]
            .children()
            .into_iter()
            .filter(|one| one.at("definition.requiredLevel").or_zero() <= class["level"].or_zero());
        features.extend(reached.map(|feature| ("feature", feature)));
    }
    let chosen = file["options"].children().into_iter().flat_map(Lenient::children);
    features.extend(
        file.at("race.racialTraits")
            .children()
            .into_iter()
            .chain(chosen)
            .map(|one| ("feature", one)),
    );
    let actions: Vec<&Value> = file["actions"]
        .children()
        .into_iter()
        .flat_map(Lenient::children)
        .filter(|one| one["limitedUse"].is_object())
        .take(200)
        .collect();
    let proficiency = proficiency_bonus(imported.level());
    let styles = features.iter().filter(|(_, one)| one.at("definition.name") == "Fighting Style");
    let styles: Vec<_> =
        styles.filter_map(|(_, one)| id(one.at("definition.id"))).take(20).collect();
    for (kind, feature) in features.into_iter().take(5_000) {
        let name = feature.at("definition.name").text();
        if NO_FEATURES.contains(&name) || feature.at("definition.hideInSheet").is_truthy() {
            continue;
        }
        // The action that counts a feature's uses may go by another name, such as Lay on Hands Pool.
        let own = id(feature.at("definition.id"));
        let mut its_own =
            actions.iter().filter(|one| own.is_some() && id(&one["componentId"]) == own);
        let action = actions
            .iter()
            .find(|action| action["name"] == name)
            .or(its_own.next().filter(|_| its_own.next().is_none()));
        imported
            .spend(name, action.map_or(0, |action| action.at("limitedUse.numberUsed").or_zero()));
        let is_style = kind == "feature"
            && !imported.is_2024
            && id(&feature["componentId"]).is_some_and(|of| styles.contains(&of));
        let entry = match is_style {
            true => imported.entry(kind, &format!("Fighting Style: {name}")),
            false => imported.entry(kind, name),
        };
        if let Some(uses) = action.map(|action| &action["limitedUse"]) {
            let most = uses["maxUses"].or_zero()
                + i64::from(uses["useProficiencyBonus"].is_truthy()) * proficiency;
            let ability = uses["statModifierUsesId"]
                .integer()
                .and_then(|id| ABILITIES.get((id - 1) as usize));
            entry.uses = ability
                .map_or(most.to_string(), |ability| format!("max({most} + {ability}_modifier, 1)"));
            entry.spent = uses["numberUsed"].or_zero().max(0) as u32;
            entry.rest =
                Some(if uses["resetType"].integer() == Some(1) { "short" } else { "long" }.into());
        }
    }
    actions.iter().for_each(|action| {
        imported.spend(action["name"].text(), action.at("limitedUse.numberUsed").or_zero())
    });

    let learned =
        file["classSpells"].children().into_iter().flat_map(|class| class["spells"].children());
    for spell in learned.chain(file["spells"].children().into_iter().flat_map(Lenient::children)) {
        imported.entry("spell", spell.at("definition.name").text()).level =
            Some(spell.at("definition.level").or_zero().clamp(0, 9) as u32);
    }
    for action in file["customActions"].children() {
        imported.entry("feature", action["name"].text());
    }
}

/// D&D Beyond keeps some of its own settings as feats.
fn is_placeholder(feat: &Value) -> bool {
    let tags = feat.at("definition.categories").children();
    tags.iter().any(|tag| ["__DISGUISE_FEAT", "__INITIAL_ASI"].contains(&tag["tagName"].text()))
}

/// A character value of type 33 is a weapon's training, and 3 is proficiency. The file names only weapons that are carried.
fn weapons_learned_by_hand(file: &Value) -> impl Iterator<Item = String> {
    let definitions =
        file["inventory"].children().into_iter().take(500).map(|item| &item["definition"]);
    let is_learned = |one: &&Value| {
        one["filterType"] == "Weapon"
            && id(&one["baseItemId"])
                .is_some_and(|base| custom(file, 33, Some(base)).integer() == Some(3))
    };
    definitions.filter(is_learned).map(|one| one["type"].text().to_owned())
}

fn gear(file: &Value, source: &Value) -> Item {
    let definition = &source["definition"];
    let typed = |kind| custom(file, kind, Some(id(&source["id"]).unwrap_or(-1)));
    let name =
        [typed(8).text(), definition["name"].text()].into_iter().find(|name| !name.is_empty());
    let each = definition["weight"]
        .float()
        .map(|weight| weight / definition["bundleSize"].float().unwrap_or(1.0).max(1.0));
    let mut item = Item::new(
        name.unwrap_or_default(),
        source["quantity"].integer(),
        typed(22).float().or(each),
        source["equipped"].is_truthy(),
    );
    item.entry.text = text::head(typed(9).text(), 10_000).into();
    let charges = &source["limitedUse"];
    if let Some(most) = charges["maxUses"].integer().filter(|most| *most > 1) {
        (item.entry.uses, item.entry.spent) =
            (most.to_string(), charges["numberUsed"].or_zero().clamp(0, most) as u32);
    }
    item.is_weapon = definition["filterType"] == "Weapon";
    item.armor = armor(definition);
    item.base = definition[if item.is_weapon { "type" } else { "baseArmorName" }].text().into();
    if item.is_weapon {
        item.entry.dice = definition.at("damage.diceString").text().into();
        item.give("to_hit", Operation::Add, typed(12).or_zero());
        item.give("damage", Operation::Add, typed(10).or_zero());
    }
    // Unattuned gear may be worn, and then must give no bonus here either.
    let can_give =
        is_in_use(source) || (!item.entry.active && !definition["isConsumable"].is_truthy());
    for granted in definition["grantedModifiers"]
        .children()
        .into_iter()
        .filter(|one| can_give && !is_conditional(one))
    {
        let (subject, Some(amount)) = (granted["subType"].text(), granted["value"].integer())
        else {
            continue;
        };
        let score = subject.strip_suffix("-score").filter(|key| ABILITIES.contains(key));
        match (granted["type"].text(), subject, score) {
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
            ("bonus", "ability-checks", _) => {
                ["skills", "initiative"].iter().for_each(|to| item.give(to, Operation::Add, amount))
            }
            ("bonus", "initiative", _) => item.give("initiative", Operation::Add, amount),
            ("bonus", "spell-attacks", _) => item.give("spell_attacks", Operation::Add, amount),
            ("bonus", "spell-save-dc", _) => item.give("spell_dcs", Operation::Add, amount),
            _ => {}
        }
    }
    item
}
