//! Files from released versions, from editors, and from accidents.

use serde_json::{Value, json};

use crate::home::{Home, adding};

const MAIN: &str = "rosters/Main.json";
const VERSION_1: &str = include_str!("../fixtures/v1/roster.json");

#[test]
fn a_roster_of_format_version_1_opens_whole() {
    let home = Home::new();
    home.write(MAIN, VERSION_1);
    assert_eq!(home.names(&[]), ["Borin", "Zoë 🐉"]);
    let zoe = home.json(&["show", "zoe 🐉"]);
    assert_eq!(zoe["attributes"]["agility"], 72);
    assert_eq!(
        [&zoe["race"], &zoe["tags"], &zoe["description"]],
        [&json!("Half Elf"), &json!(["party", "sly"]), &json!("Two\nlines")]
    );

    home.add("Ash", &[]);
    let characters = |text: &str| {
        serde_json::from_str::<Value>(text).unwrap()["characters"].as_array().unwrap()[..2].to_vec()
    };
    assert_eq!(characters(&home.read(MAIN)), characters(VERSION_1));
}

#[test]
fn a_pack_of_format_version_1_opens_whole() {
    let home = Home::new();
    home.write("packs/thursday.json", include_str!("../fixtures/v1/pack.json"));
    let spell = home.json(&["compendium", "show", "Ember Rain", "--ruleset", "5e-2024"]);
    assert_eq!(spell["damage"], json!([{"dice": "3d8", "type": "fire"}]));
    assert_eq!(home.json(&["packs"]).as_array().unwrap().last().unwrap()["entries"], 2);
}

#[test]
fn a_stored_copy_of_a_packs_entry_counts_without_the_pack() {
    let (home, stored) = (Home::new(), include_str!("../fixtures/v2/linked-entries.json"));
    home.write(MAIN, stored);
    let wren = home.json(&["sheet", "Wren", "notes", "Likes herons"]);
    assert_eq!(wren["derived"]["armor_class"], 11, "10 and the cloak's 1");
    let before: Value = serde_json::from_str(stored).unwrap();
    assert_eq!(wren["sheet"]["entries"], before["characters"][0]["sheet"]["entries"]);
}

#[test]
fn a_party_stored_in_the_middle_of_a_fight_plays_on() {
    let (home, stored) = (Home::new(), include_str!("../fixtures/v2/in-a-fight.json"));
    home.write(MAIN, stored);
    let before: Value = serde_json::from_str(stored).unwrap();
    for character in before["characters"].as_array().unwrap() {
        let shown = home.json(&["show", character["id"].as_str().unwrap()]);
        assert_eq!(shown["sheet"], character["sheet"]);
    }
    let armor = || home.json(&["show", "Fern"])["derived"]["armor_class"].clone();
    assert_eq!(armor(), 14, "a wolf's 12, and 2 for Shield of Faith");
    home.text(&["sheet", "Odo", "end", "concentration"]);
    assert_eq!(armor(), 12);
}

#[test]
fn a_roster_edited_by_hand_opens_and_keeps_its_unknown_keys() {
    let home = Home::new();
    let by_hand = VERSION_1
        .replace("\"characters\"", "\"notes\": {\"gm\": [1, 2.5]}, \"characters\"")
        .replace("\"ruleset\"", "\"pet\": \"owl\", \"ruleset\"")
        .replace("\"strength\"", "\"luck\": 7, \"strength\"")
        .replace('\n', "\r\n");
    home.write(MAIN, format!("\u{FEFF}{by_hand}"));
    home.text(&["edit", "Borin", "--name", "Borin II"]);
    let saved: Value = serde_json::from_str(&home.read(MAIN)).unwrap();
    assert_eq!(saved["notes"], json!({"gm": [1, 2.5]}));
    for character in saved["characters"].as_array().unwrap() {
        assert_eq!(
            (&character["pet"], &character["attributes"]["luck"]),
            (&json!("owl"), &json!(7))
        );
    }
}

#[test]
fn a_character_whose_ruleset_is_missing_opens_and_loses_nothing() {
    let home = Home::new();
    home.write(MAIN, VERSION_1.replace("classic", "homebrew"));
    let borin = home.json(&["edit", "Borin", "--name", "Borin II"]);
    assert_eq!(
        (&borin["ruleset"], &borin["attributes"]["strength"]),
        (&json!("homebrew"), &json!(90))
    );
}

#[test]
fn a_damaged_roster_is_left_alone_until_a_backup_is_restored() {
    let home = Home::with(&["Ash", "Mira"]);
    let cut = &home.read(MAIN)[..200];
    home.write(MAIN, cut);
    home.refuses(&["list"], 1, "Main.json is damaged: it is cut off at line");
    home.refuses(&adding("Zoë"), 1, "hearthside restore latest");
    assert_eq!(home.read(MAIN), cut);
    assert_eq!(home.json(&["rosters"])[0]["characters"], Value::Null);

    let restored = home.json(&["restore", "latest"]);
    assert_eq!(home.names(&[]), ["Ash", "Mira"]);
    assert_eq!(std::fs::read_to_string(restored["set_aside"].as_str().unwrap()).unwrap(), cut);
}

#[test]
fn a_roster_whose_file_has_gone_names_its_backup() {
    let home = Home::with(&["Ash", "Mira"]);
    std::fs::remove_file(home.path(MAIN)).unwrap();
    home.refuses(&["show", "Ash"], 1, "Its newest backup has 2 characters");
    let listed = home.run(&["list", "--json"]);
    assert!(listed.status.success());
    assert!(String::from_utf8_lossy(&listed.stderr).contains("hearthside restore latest"));
    home.text(&["restore", "latest"]);
    assert_eq!(home.names(&[]), ["Ash", "Mira"]);
}

#[test]
fn a_damaged_backup_is_not_offered() {
    let home = Home::with(&["Ash", "Mira"]);
    home.write(MAIN, "");
    home.write("backups/Main/latest.json", "{");
    home.refuses(&["list"], 1, "The newest good backup has 1 character,");
    home.refuses(&["restore", "latest"], 1, "latest.json is damaged");
}

#[test]
fn restoring_keeps_what_it_replaces() {
    let home = Home::with(&["Ash", "Mira"]);
    for expected in [&["Ash"][..], &["Ash", "Mira"]] {
        home.text(&["restore", home.json(&["restore"])[0]["id"].as_str().unwrap()]);
        assert_eq!(home.names(&[]), expected);
    }
    home.refuses(&["restore", "../../rosters/Main"], 1, "has no backup");
}

#[test]
fn a_newer_roster_is_refused_untouched() {
    let home = Home::with(&["Ash"]);
    let newer = r#"{"format": "hearthside-roster", "version": 99, "people": {}}"#;
    home.write(MAIN, newer);
    for command in [&["list"][..], &adding("Zoë"), &["restore", "latest"]] {
        home.refuses(command, 1, "newer Hearthside");
    }
    assert_eq!(home.read(MAIN), newer);
}

#[test]
fn what_a_restore_replaced_outlasts_a_burst_of_edits() {
    let home = Home::with(&["Ash", "Mira", "Zoë"]);
    home.text(&["restore", home.json(&["restore"])[1]["id"].as_str().unwrap()]);
    for score in 1..15 {
        home.text(&["edit", "Ash", "--set", &format!("agility={score}")]);
    }
    assert!(
        home.json(&["restore"]).as_array().unwrap().iter().any(|backup| backup["characters"] == 3)
    );
}

#[test]
fn a_failed_restore_leaves_the_damage_in_view() {
    let home = Home::with(&["Ash"]);
    home.write(MAIN, "{oops");
    home.write("rosters/.Main.json.tmp/obstacle", "");
    home.refuses(&["restore", "latest"], 1, "Could not save");
    home.refuses(&["list"], 1, "hearthside restore latest");
}

#[test]
fn a_copy_from_anywhere_can_be_restored_with_its_numbers_in_any_form() {
    let home = Home::with(&["Ash"]);
    let copy =
        home.write("copy.json", VERSION_1.replace(": 1,", ": 1.0,").replace(": 72", ": \"72\""));
    home.text(&["restore", &copy]);
    assert_eq!(home.json(&["list"])[1]["attributes"]["agility"], 72);
}
