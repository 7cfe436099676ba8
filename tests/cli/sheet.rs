//! 5E and Cairn characters, from the command line.

use serde_json::{Value, json};

use crate::home::{Home, assert_kept};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_5e_character_has_the_promised_keys() {
    let home = Home::new();
    let mut adding = words(
        "add --ruleset 5e-2014 --name Xyr --race half-orc --set strength=15 --set wisdom=9 --profession",
    );
    adding.push("Druid 5 / Barbarian 5");
    let xyr = home.json(&adding);
    assert_eq!(
        [&xyr["profession"], &xyr["level"], &xyr["attributes"]["strength"]],
        [&json!("Druid 5 / Barbarian 5"), &json!(10), &json!(17)]
    );
    for (key, number) in [
        ("max_hp", 63),
        ("armor_class", 10),
        ("initiative", 0),
        ("speed", 40),
        ("proficiency_bonus", 4),
        ("passive_perception", 9),
        ("wisdom_modifier", -1),
        ("wisdom_save", 3),
        ("intimidation", 4),
        ("sleight_of_hand", 0),
    ] {
        assert_eq!(xyr["derived"][key], number, "{key}");
    }
    home.refuses(&words("edit Xyr --level 11"), 1, "give the level of each");
    home.refuses(&words("edit Xyr --race Tortle"), 1, "Race must be");
    assert_eq!(home.json(&words("edit Xyr --race Tortle --custom"))["race"], "Tortle");
}

#[test]
fn an_evening_can_be_played_and_every_number_explained() {
    let home = Home::new();
    home.text(&words("add --ruleset 5e-2024 --name Akra --race Orc --profession Cleric --level 5 --set dexterity=16"));
    home.text(&words("sheet Akra add chain-shirt --equip"));
    home.text(&words("sheet Akra add shield --equip"));
    assert!(
        home.text(&words("show Akra --explain"))
            .contains("AC 17 = Chain Shirt 13 + Dexterity 2 (at most 2) + Shield 2")
    );
    let explained = home.json(&words("show Akra --explain"));
    assert_eq!(
        explained["explain"]["armor_class"]["terms"][1],
        json!({"name": "Dexterity", "amount": 2, "note": "at most 2"})
    );
    assert_eq!(home.text(&words("sheet Akra damage 9")), "Took 9 damage. Hit Points: 19 of 28.\n");
    home.refuses(&words("sheet Akra spend spell_slots_3 3"), 1, "Level 3 Slots: 2 of 2");
    assert_eq!(home.json(&words("sheet Akra spend hit_dice_d8"))["resources"]["hit_dice_d8"], 4);
    assert_eq!(home.json(&words("sheet Akra rest long"))["resources"]["hp"], 28);
    assert_eq!(
        home.json(&words("sheet Akra level-up --dry-run"))[0],
        json!({"name": "Hit Points", "before": "28", "after": "33"})
    );
    assert_eq!(home.json(&words("show Akra"))["level"], 5);
}

#[test]
fn cairn_asks_for_no_race_or_profession() {
    let home = Home::new();
    let wren = home
        .json(&words("add --ruleset cairn --name Wren --scores roll --seed 1 --set strength=12"));
    assert_eq!([&wren["race"], &wren["profession"]], [&Value::Null; 2]);
    assert_eq!(
        wren["attributes"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["strength", "dexterity", "willpower"]
    );
    assert_eq!([&wren["derived"]["strength_save"], &wren["derived"]["slots"]], [12, 10]);
    assert!(!home.text(&["list"]).contains("RACE"));
    home.refuses(
        &words("add --ruleset cairn --name Elf --race Elf"),
        1,
        "Cairn characters have no race",
    );
}

#[test]
fn a_seed_generates_the_same_characters_anywhere() {
    let made = |seed: &str| {
        let mut made = Home::new().json(&words(&format!(
            "generate --count 50 --ruleset 5e-2024 --level 3 --seed {seed}"
        )));
        for character in made.as_array_mut().unwrap() {
            (character["id"], character["modified"]) = (Value::Null, Value::Null);
        }
        made
    };
    let first = made("1");
    assert_eq!(first, made("1"));
    assert_ne!(first, made("2"));
    let names: std::collections::HashSet<_> =
        first.as_array().unwrap().iter().map(|one| one["name"].as_str()).collect();
    assert_eq!(names.len(), 50);
    Home::new().refuses(&words("generate --count 1001"), 1, "from 1 to 1,000");
}

#[test]
fn sheets_of_format_version_1_open_whole() {
    let (home, stored) = (Home::new(), include_str!("../fixtures/v1/sheets.json"));
    home.write("rosters/Main.json", stored);
    let akra = home.json(&words("show Akra"));
    assert_eq!(
        [&akra["derived"]["max_hp"], &akra["derived"]["speed"], &akra["resources"]["hp"]],
        [61, 35, 54]
    );
    home.add("Ash", &[]);
    let characters = |text: &str| {
        Value::from(
            &serde_json::from_str::<Value>(text).unwrap()["characters"].as_array().unwrap()[..2],
        )
    };
    assert_kept(&characters(stored), &characters(&home.read("rosters/Main.json")), "");
}

#[test]
fn adding_armour_says_that_it_is_not_worn_yet() {
    let home = Home::new();
    home.add("Akra", &["--ruleset", "5e-2024"]);
    assert!(home.text(&["sheet", "Akra", "add", "Chain Mail"]).contains("not yet equipped"));
    assert!(!home.text(&["sheet", "Akra", "add", "Shield", "--equip"]).contains("not yet"));
    assert!(!home.text(&["sheet", "Akra", "add", "Rope"]).contains("not yet"));
}
