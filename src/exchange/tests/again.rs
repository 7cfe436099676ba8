//! Importing a newer copy of somebody who is already here.

use serde_json::json;

use super::{foundry, one};
use crate::roster::ImportChange;
use crate::rules::{Adjustment, Entry, GEAR, Rulesets, Score};

#[test]
fn what_was_added_here_stays_and_what_the_file_has_dropped_goes() {
    let loot = |name: &str| json!({ "name": name, "type": "loot", "system": {} });
    let mut file = foundry::actor();
    file["items"].as_array_mut().unwrap().push(loot("Old Map"));
    let mut here = one(&file).character;
    here.description.push_str("\nOwes Mira money.");
    here.change_details(|details| {
        details.entries.push(Entry::new(GEAR, "Moth Jar"));
        details.adjustments.push(Adjustment {
            to: "speed".into(),
            name: "Blessing".into(),
            amount: 5,
            ..Adjustment::default()
        });
    });
    *file["items"].as_array_mut().unwrap().last_mut().unwrap() = loot("New Map");
    (file["items"][1]["system"]["levels"], file["system"]["details"]["biography"]["value"]) =
        (4.into(), "C".into());
    file["system"]["attributes"]["hp"]["max"] = 24.into();

    let (newer, kept) = one(&file).character.with_additions_of(&here, |_| false);
    assert_eq!(
        (kept, newer.description.as_str()),
        (vec!["Moth Jar".to_owned(), "Blessing".into()], "C\nOwes Mira money.")
    );
    let changes = here.changes_to(&newer, &Rulesets::default().or_missing("5e-2014"));
    let calling = |level: u8| format!("Hill Dwarf Sorcerer {level}");
    assert_eq!(changes[0], ImportChange::Calling { before: calling(3), after: calling(4) });
    assert_eq!(
        changes[2..],
        [ImportChange::Gained(vec!["New Map".into()]), ImportChange::Lost(vec!["Old Map".into()])]
    );
    let newer = super::Imported { character: newer, notes: String::new() };
    assert_eq!(newer.numbers(["max_hp", "speed"]), [24, 30]);
    // It stays however often they come again.
    assert_eq!(
        one(&file).character.with_additions_of(&newer.character, |_| false).0,
        newer.character
    );
}

#[test]
fn what_was_set_here_stays_unless_the_file_has_changed_it_too() {
    let with = |arrows: u8, potions: u8| {
        let mut file = foundry::actor();
        let stacks = [("Arrows", arrows), ("Potion of Healing", potions)]
            .into_iter()
            .filter(|(_, count)| *count > 0);
        file["items"].as_array_mut().unwrap().extend(stacks.map(|(name, count)| json!({ "name": name, "type": "loot", "system": { "quantity": count } })));
        one(&file).character
    };
    let mut here = with(20, 0);
    here.choices.set("background", "Acolyte".into());
    here.change_details(|details| {
        details.training.set("arcana", Score(1));
        details.entries[0].quantity = 35;
        details.entries.push(Entry { quantity: 5, ..Entry::new(GEAR, "Potion of Healing") });
    });
    let after = |file: crate::roster::Character| super::Imported {
        character: file.with_additions_of(&here, |_| false).0,
        notes: String::new(),
    };
    let same = after(with(20, 1));
    assert_eq!(
        (same.character.choice("background"), same.numbers(["arcana"])),
        (Some("Acolyte"), [2])
    );
    assert_eq!(
        [
            same.entry("Arrows").quantity,
            same.entry("Potion of Healing").quantity,
            after(with(8, 0)).entry("Arrows").quantity
        ],
        [35, 5, 8]
    );
}

#[test]
fn coins_and_conditions_gained_here_stay_unless_the_file_has_other_coins() {
    let with = |gold: u32| {
        let mut file = foundry::actor();
        file["system"]["currency"]["gp"] = gold.into();
        one(&file).character
    };
    let mut here = with(12);
    here.change_details(|details| {
        details.marks.set("gp", Score(512));
        details.conditions.push("concentrating".into());
    });
    let rules = Rulesets::default().or_missing(&here.ruleset);
    let [same, richer] = [12, 50].map(|gold| with(gold).with_additions_of(&here, |_| false).0);
    assert_eq!(here.changes_to(&same, &rules), []);
    assert_eq!(same.details().conditions, ["concentrating"]);
    let changes = here.changes_to(&richer, &rules);
    let [ImportChange::Numbers(numbers)] = &changes[..] else { panic!("{changes:?}") };
    assert_eq!(numbers[0][1..], ["512", "50"]);
}

#[test]
fn coins_that_were_all_spent_here_do_not_come_back() {
    let mut file = foundry::actor();
    file["system"]["currency"]["gp"] = 12.into();
    let mut here = one(&file).character;
    here.change_details(|details| details.marks.remove("gp"));
    let again = one(&file).character.with_additions_of(&here, |_| false).0;
    assert_eq!(again.details().marks.get("gp"), None);
}
