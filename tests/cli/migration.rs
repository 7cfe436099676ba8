//! Rosters of format 1. The fixtures were written, and printed, by the release at `57df6c2`.

use std::fs;

use serde_json::{Value, json};

use crate::home::{Home, assert_kept};

const MAIN: &str = "rosters/Main.json";
const ROSTER: &str = include_str!("../fixtures/v1/entries.json");
/// What `list --json` printed for that roster.
const LISTED: &str = include_str!("../fixtures/v1/entries-listed.json");

fn old_home() -> Home {
    let home = Home::new();
    home.write(MAIN, ROSTER);
    home.write("rulesets/approaches.json", include_str!("../fixtures/v1/ruleset.json"));
    home
}

fn old_formats(home: &Home) -> Vec<String> {
    let files = fs::read_dir(home.path("old-formats")).into_iter().flatten().flatten();
    files.flat_map(|file| fs::read_to_string(file.path())).collect()
}

fn to_hit(home: &Home, weapon: &str) -> Value {
    home.json(&["sheet", "Vex", "roll", "to_hit", "--weapon", weapon])["expression"].take()
}

#[test]
fn every_key_and_number_is_as_it_was_both_before_the_first_save_and_after() {
    let (home, listed) = (old_home(), serde_json::from_str::<Value>(LISTED).unwrap());
    assert_kept(&listed, &home.json(&["list"]), "");
    assert_eq!((home.read(MAIN).as_str(), old_formats(&home)), (ROSTER, vec![]));

    home.add("Zed", &[]);
    home.text(&["delete", "Zed", "--yes"]);
    assert_kept(&listed, &home.json(&["list"]), "");
    let [old, new] =
        [ROSTER, &home.read(MAIN)].map(|file| serde_json::from_str::<Value>(file).unwrap());
    assert_kept(&old["characters"], &new["characters"], "");
    assert_eq!(new["version"], 2);
}

#[test]
fn the_old_file_is_kept_once_whatever_first_replaces_it() {
    for first in [&["sheet", "Vex", "damage", "1"][..], &["restore", "latest"]] {
        let home = old_home();
        home.write("backups/Main/latest.json", include_str!("../fixtures/v1/roster.json"));
        home.text(first);
        home.add("Zed", &[]);
        assert_eq!(old_formats(&home), [ROSTER], "{first:?}");
    }
}

#[test]
fn nothing_is_saved_if_the_old_file_cannot_be_kept() {
    let home = old_home();
    home.write("old-formats", "A file is in the folder's place.");
    home.refuses(&["sheet", "Vex", "damage", "1"], 1, "old-formats");
    assert_eq!(home.read(MAIN), ROSTER);
}

#[test]
fn the_second_of_two_old_daggers_can_be_rolled_and_removed() {
    // Dexterity +3, proficiency +2. The second dagger adds 1, and Dawn has a bonus of 2 by hand.
    let home = old_home();
    let rolls = ["Dagger", "Dagger 2", "Dawn"].map(|weapon| to_hit(&home, weapon));
    assert_eq!(rolls, ["1d20 + 5", "1d20 + 6", "1d20 + 7"]);
    home.text(&["sheet", "Vex", "remove", "Dagger 1"]);
    assert_eq!(to_hit(&home, "Dagger"), "1d20 + 6");
}

#[test]
fn an_old_copy_of_a_migrated_roster_brings_nothing_twice() {
    let home = old_home();
    home.text(&["sheet", "Vex", "unequip", "Dawn"]);
    let before = home.json(&["show", "Vex"]);
    let merged = home.json(&["merge", &home.write("copy.json", ROSTER)]);
    assert_eq!((&merged["conflicts"], home.json(&["show", "Vex"])), (&json!([]), before));
}

#[test]
fn gear_that_its_ruleset_renames_stays_with_those_who_hold_it() {
    let home = Home::new();
    let mut rules: Value =
        serde_json::from_str(&home.text(&["rulesets", "show", "5e-2024"])).unwrap();
    rules["id"] = "mine".into();
    home.text(&["rulesets", "add", &home.write("mine.json", rules.to_string())]);
    home.text(&[
        "add",
        "--name",
        "Vex",
        "--ruleset",
        "mine",
        "--profession",
        "Fighter",
        "--race",
        "Elf",
    ]);
    home.text(&["sheet", "Vex", "add", "Longsword"]);

    let renamed = rules.to_string().replace("\"Longsword\"", "\"Arming Sword\"");
    home.text(&["rulesets", "add", &home.write("mine.json", renamed)]);
    assert_eq!(to_hit(&home, "Longsword"), "1d20 + 2");
}

#[test]
fn whole_numbers_that_a_tool_has_rewritten_with_a_fraction_read_the_same() {
    let home = Home::new();
    let sheet = |three: Value| {
        json!({
            "classes": [{ "name": "Bard", "level": 2, "die": three, "rolls": [null, three] }],
            "entries": [{ "kind": "spell", "name": "Fly", "level": three }],
        })
    };
    let vex = json!({ "name": "Vex", "ruleset": "5e-2024", "sheet": sheet(json!(3.0)) });
    home.write(
        MAIN,
        json!({ "format": "hearthside-roster", "version": 1, "characters": [vex] }).to_string(),
    );
    assert_kept(&sheet(json!(3)), &home.json(&["show", "Vex"])["sheet"], "");
}

#[test]
fn a_released_ruleset_added_under_a_new_id_gives_the_numbers_that_it_gave() {
    let (home, with_new_id) = (old_home(), |file: &str| file.replace("\"5e-2024\"", "\"mine\""));
    let rules = with_new_id(include_str!("../fixtures/v1/ruleset-5e-2024.json"));
    home.text(&["rulesets", "add", &home.write("mine.json", rules)]);
    home.write(MAIN, with_new_id(ROSTER));
    assert_kept(&serde_json::from_str(&with_new_id(LISTED)).unwrap(), &home.json(&["list"]), "");
}
