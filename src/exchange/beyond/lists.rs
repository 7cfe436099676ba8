//! What a character has: gear, proficiencies, features and spells.

use serde_json::Value;

use super::custom::{custom, id};
use super::modifiers::Modifiers;
use super::{actions, gear, spells};
use crate::exchange::fifth::{COINS, Imported5e, Item, SKILLS, typed};
use crate::exchange::lenient::Lenient;
use crate::exchange::{Label, html};
use crate::rules::{Bonus, Operation};
use crate::text::{self, loose};

pub fn read(file: &Value, classes: &[&Value], modifiers: &Modifiers, imported: &mut Imported5e) {
    imported.items.extend(
        file["inventory"]
            .children()
            .into_iter()
            .take(5_000)
            .map(|item| gear::read(file, item, modifiers)),
    );
    let made_up = |item: &Value| {
        let mut made = Item::new(
            item["name"].text(),
            item["quantity"].integer(),
            item["weight"].float(),
            false,
        );
        made.own.text = html::entry_text(item["description"].text());
        made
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
    let actions: Vec<&Value> =
        file["actions"].children().into_iter().flat_map(Lenient::children).take(200).collect();
    let styles = features.iter().filter(|(_, one)| one.at("definition.name") == "Fighting Style");
    let styles: Vec<_> =
        styles.filter_map(|(_, one)| id(one.at("definition.id"))).take(20).collect();
    for (kind, feature) in features.into_iter().take(5_000) {
        let name = feature.at("definition.name").text();
        if typed::is_only_numbers(name) || feature.at("definition.hideInSheet").is_truthy() {
            continue;
        }
        // The action that counts a feature's uses may go by another name, such as Lay on Hands Pool.
        let own = id(feature.at("definition.id"));
        let its_own: Vec<&Value> = actions
            .iter()
            .copied()
            .filter(|one| own.is_some() && id(&one["componentId"]) == own || one["name"] == name)
            .collect();
        let limited: Vec<&Value> =
            its_own.iter().copied().filter(|one| one["limitedUse"].is_object()).collect();
        let counter = limited
            .iter()
            .find(|one| one["name"] == name)
            .or(limited.first().filter(|_| limited.len() == 1));
        let limit = counter.and_then(|action| actions::limit(&action["limitedUse"], imported));
        let taken: Vec<_> = its_own
            .iter()
            .take(10)
            .filter_map(|one| actions::action(one, counter.is_none(), imported))
            .collect();
        let is_style = kind == "feature"
            && !imported.is_2024
            && id(&feature["componentId"]).is_some_and(|of| styles.contains(&of));
        let entry = match is_style {
            true => imported.entry(kind, &format!("Fighting Style: {name}")),
            false => imported.entry(kind, name),
        };
        entry
            .limited(limit)
            .described(html::entry_text(feature.at("definition.description").text()))
            .with_actions(taken);
    }
    actions.iter().for_each(|action| {
        imported.spend(action["name"].text(), action.at("limitedUse.numberUsed").or_zero())
    });

    spells::read(file, classes, imported);
    for action in file["customActions"].children().into_iter().take(100) {
        let taken = actions::action(action, true, imported);
        imported
            .entry("feature", action["name"].text())
            .described(html::entry_text(action["description"].text()))
            .with_actions(taken);
    }
    let coins: i64 = imported
        .resources
        .iter()
        .filter(|(key, _)| COINS.contains(&&**key))
        .map(|(_, count)| count)
        .sum();
    if file.at("preferences.ignoreCoinWeight").is_truthy() && coins >= 50 {
        let coins = format!("0 - ({}) / 50", COINS.join(" + "));
        let entry = &mut imported.entry("feature", &Label::WeightlessCoins.to_string()).entry;
        entry.bonuses.push(Bonus::new("carried_weight", Operation::Add, coins));
    }
    let lasting = modifiers.0.iter().filter(|one| !one.is_from_item);
    lasting.for_each(|one| gear::add_trait(&mut imported.traits, one.source));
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
