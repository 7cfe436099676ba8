//! Two machines, sync tools, and a wrong clock.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::home::{Home, adding};

const MAIN: &str = "rosters/Main.json";
const SYNCTHING: &str = "rosters/Main.sync-conflict-20261226-193000-ABCDEFG.json";
const RELEASED: &str = include_str!("../fixtures/v1/roster.json");

/// A second machine, which gets the roster file and no backups.
fn synced_from(home: &Home) -> Home {
    let other = Home::new();
    other.write(MAIN, home.read(MAIN));
    other
}

fn warnings(home: &Home, arguments: &[&str]) -> String {
    let output = home.run(arguments);
    assert!(output.status.success());
    String::from_utf8(output.stderr).expect("UTF-8")
}

/// The path in the command that a warning suggests.
fn suggested(warning: &str) -> &str {
    warning.split('\'').nth(1).expect("a quoted path")
}

fn burst_of_edits(home: &Home, who: &str) {
    for score in 1..=15 {
        home.text(&["edit", who, "--set", &format!("strength={score}")]);
    }
}

#[test]
fn what_two_machines_did_merges_into_one_roster() {
    let here = Home::with(&["Ash", "Mira", "Thug"]);
    let there = synced_from(&here);
    burst_of_edits(&here, "Mira");
    here.text(&["delete", "Ash", "--yes"]);
    there.text(&["edit", "Mira", "--set", "agility=72"]);
    there.text(&["delete", "Thug", "--yes"]);
    there.add("Zoë", &[]);
    let (copy, before) = (there.path(MAIN), here.read(MAIN));
    let merge = ["merge", copy.to_str().unwrap()];

    let expected = json!({
        "name": "Main", "added": 1, "changed": 1, "removed": 1, "conflicts": [], "set_aside": null,
    });
    assert_eq!(here.json(&[&merge[..], &["--dry-run"]].concat()), expected);
    assert_eq!(here.read(MAIN), before);
    assert_eq!(here.json(&merge), expected);
    assert_eq!(here.names(&[]), ["Mira", "Zoë"]);
    let scores = &here.json(&["show", "Mira"])["attributes"];
    assert_eq!([&scores["strength"], &scores["agility"]], [15, 72]);
    assert!(copy.exists());
    assert!(here.text(&merge).contains("nothing new"));
}

#[test]
fn a_field_changed_two_ways_keeps_both_values_until_one_is_picked() {
    let here = Home::with(&["Mira"]);
    let there = synced_from(&here);
    here.text(&["edit", "Mira", "--set", "agility=10", "--description", "Here"]);
    there.text(&["edit", "Mira", "--set", "agility=90", "--description", "There"]);
    let merged = here.json(&["merge", there.path(MAIN).to_str().unwrap()]);
    let values = |one: &Value| json!([one["field"], one["current"], one["other"]]);
    assert_eq!(
        merged["conflicts"].as_array().unwrap().iter().map(values).collect::<Value>(),
        json!([["Agility", "10", "90"], ["Description", "Here", "There"]])
    );
    assert_eq!(here.json(&["conflicts"]), merged["conflicts"]);
    assert!(here.text(&["show", "Mira"]).contains("! Agility was changed two ways"));

    here.refuses(&["conflicts", "3", "--keep", "other"], 1, "no conflict 3");
    here.text(&["conflicts", "2", "--keep", "other"]);
    assert_eq!(here.json(&["conflicts", "--keep", "current"]), json!([]));
    let [mira] = &here.json(&["list"]).as_array().unwrap().clone()[..] else { panic!("a clone") };
    assert_eq!(
        [&mira["attributes"]["agility"], &mira["description"]],
        [&json!(10), &json!("There")]
    );
}

#[test]
fn a_stored_history_and_conflict_still_serve_a_merge() {
    let here = Home::new();
    here.write(MAIN, include_str!("../fixtures/v2/merged.json"));
    let [conflict] = &here.json(&["conflicts"]).as_array().unwrap().clone()[..] else { panic!() };
    assert_eq!([&conflict["current"], &conflict["other"]], ["10", "90"]);

    // This copy parted before Ash was deleted and Mira was changed, and has only renamed her.
    let older = here.write("older.json", include_str!("../fixtures/v2/merged-copy.json"));
    assert_eq!(here.json(&["merge", &older])["conflicts"], json!([]));
    assert_eq!(here.names(&[]), ["Wren"]);
    assert_eq!(here.json(&["show", "Wren"])["attributes"]["agility"], 10);
}

#[test]
fn a_conflict_copy_is_no_roster_and_is_set_aside_once_merged() {
    for name in [
        "North.sync-conflict-20261226-193000-ABCDEFG.json",
        "North (conflicted copy 2026-12-26 193000).json",
        "North (Mira's conflicted copy 2026-12-26).json",
    ] {
        let (here, there, north) = (Home::new(), Home::new(), ["--roster", "North"]);
        here.add("Ash", &north);
        there.write("rosters/North.json", here.read("rosters/North.json"));
        there.add("Zoë", &north);
        let copy = here.write(&format!("rosters/{name}"), there.read("rosters/North.json"));
        assert_eq!(
            here.json(&["rosters"]),
            json!([
                {"name": "Main", "characters": 0, "conflict_copies": []},
                {"name": "North", "characters": 1, "conflict_copies": [copy]},
            ])
        );
        assert!(warnings(&here, &["list", "--roster", "North"]).contains("conflict copy"));

        let merged = here.json(&["merge", &copy]);
        assert_eq!(here.names(&north), ["Ash", "Zoë"]);
        let kept = fs::read_to_string(merged["set_aside"].as_str().unwrap()).unwrap();
        assert_eq!(kept, there.read("rosters/North.json"));
        assert_eq!(warnings(&here, &["rosters"]), "");
    }
}

#[test]
fn the_copy_may_be_our_own_file_which_the_sync_tool_has_moved_aside() {
    let here = Home::with(&["Mira"]);
    let there = synced_from(&here);
    here.text(&["edit", "Mira", "--set", "strength=11"]);
    there.text(&["edit", "Mira", "--set", "agility=72"]);
    let copy = here.write(SYNCTHING, here.read(MAIN));
    here.write(MAIN, there.read(MAIN));
    assert_eq!(warnings(&here, &["list"]).matches("hearthside merge").count(), 1);
    assert_eq!(here.json(&["merge", &copy])["conflicts"], json!([]));
    let scores = &here.json(&["show", "Mira"])["attributes"];
    assert_eq!([&scores["strength"], &scores["agility"]], [11, 72]);
    assert_eq!(warnings(&here, &["list"]), "");
}

#[test]
fn a_roster_that_is_only_named_like_a_copy_or_has_no_original_stays_a_roster() {
    let home = Home::with(&["Ash"]);
    home.add("Mira", &["--roster", "Main (border conflict 1204-03-01)"]);
    let orphan = home.write("rosters/Gone (conflicted copy 2026-12-26).json", RELEASED);
    assert_eq!(home.json(&["rosters"]).as_array().unwrap().len(), 3);
    home.refuses(&["merge", &orphan], 1, "“Gone”");
}

#[test]
fn copies_that_an_editor_changed_merge_too() {
    let home = Home::with(&["Mira"]);
    let start = home.read(MAIN);
    home.write(MAIN, start.replace("\"agility\": 50", "\"agility\": 72"));
    assert_eq!(warnings(&home, &["list"]), "");
    let copy = home.write(SYNCTHING, start.replace("\"strength\": 50", "\"strength\": 11"));
    assert_eq!(home.json(&["merge", &copy])["conflicts"], json!([]));
    let scores = &home.json(&["show", "Mira"])["attributes"];
    assert_eq!([&scores["strength"], &scores["agility"]], [11, 72]);
}

#[test]
fn two_machines_that_start_from_a_roster_with_no_history_merge() {
    let here = Home::new();
    here.write(MAIN, RELEASED);
    let there = synced_from(&here);
    here.text(&["edit", "Borin", "--set", "strength=11"]);
    there.text(&["edit", "Borin", "--name", "Borin II"]);
    assert_eq!(here.json(&["merge", there.path(MAIN).to_str().unwrap()])["conflicts"], json!([]));
    assert_eq!(here.json(&["show", "Borin II"])["attributes"]["strength"], 11);
}

#[test]
fn a_copy_that_cannot_be_read_changes_nothing_and_can_be_declined() {
    let home = Home::with(&["Ash"]);
    let (before, copy) = (home.read(MAIN), home.write(SYNCTHING, "{oops"));
    home.refuses(&["merge", &copy], 1, "may still be syncing");
    home.write(SYNCTHING, before.replace("\"version\": 2", "\"version\": 99"));
    home.refuses(&["merge", &copy], 1, "newer Hearthside");
    home.refuses(&["merge", "nowhere.json"], 1, "There is no file");
    home.refuses(&["merge", "Main.json", "--decline"], 1, "neither a conflict copy");
    home.text(&["merge", &copy, "--decline"]);
    assert_eq!((home.read(MAIN), warnings(&home, &["list"])), (before, String::new()));
}

#[test]
fn a_roster_that_has_gone_back_is_noticed_and_its_newer_state_outlasts_any_edits() {
    let home = Home::with(&["Ash"]);
    let older = home.read(MAIN);
    home.add("Mira", &[]);
    home.text(&["edit", "Ash", "--set", "agility=72"]);
    home.write(MAIN, older);

    // The first command to come may be one that saves.
    assert!(warnings(&home, &adding("Zoë")).contains("has gone back"));
    burst_of_edits(&home, "Ash");
    let warning = warnings(&home, &["list", "--json"]);
    assert_eq!(home.json(&["merge", suggested(&warning)])["conflicts"], json!([]));
    assert_eq!(home.names(&[]), ["Ash", "Mira", "Zoë"]);
    let scores = &home.json(&["show", "Ash"])["attributes"];
    assert_eq!([&scores["strength"], &scores["agility"]], [15, 72]);
    assert_eq!(warnings(&home, &["list"]), "");
}

#[test]
fn a_newer_state_that_is_declined_stays_among_the_backups() {
    let home = Home::new();
    home.write(MAIN, RELEASED);
    home.add("Mira", &[]);
    home.write(MAIN, RELEASED);
    home.text(&["merge", suggested(&warnings(&home, &["list"])), "--decline"]);
    burst_of_edits(&home, "Borin");
    assert_eq!(warnings(&home, &["list"]), "");
    assert!(home.json(&["restore"]).as_array().unwrap().iter().any(|one| one["characters"] == 3));
}

#[test]
fn another_machine_s_work_that_was_only_read_here_is_kept_too() {
    let here = Home::with(&["Ash"]);
    let (older, there) = (here.read(MAIN), synced_from(&here));
    there.add("Mira", &[]);
    here.write(MAIN, there.read(MAIN));
    assert_eq!(warnings(&here, &["list"]), "");
    here.write(MAIN, older);
    assert!(warnings(&here, &["list"]).contains("changes to “Mira”"));

    // The sync tool thinks better of it, and nothing is left to merge.
    here.write(MAIN, there.read(MAIN));
    assert_eq!(warnings(&here, &["list"]), "");
}

#[test]
fn an_older_folder_copied_over_the_data_folder_is_noticed_whether_or_not_it_keeps_its_dates() {
    for flags in ["-aT", "-rT"] {
        let (home, spare) = (Home::with(&["Ash"]), Home::new());
        let copy = |from: &Home, to: &Home| {
            let status = from.program("cp").arg(flags).args([from.path(""), to.path("")]).status();
            assert!(status.unwrap().success());
        };
        copy(&home, &spare);
        home.add("Mira", &[]);
        let there = synced_from(&home);
        there.add("Zoë", &[]);
        home.text(&["merge", there.path(MAIN).to_str().unwrap()]);
        copy(&spare, &home);
        assert!(warnings(&home, &["list"]).contains("has gone back"), "{flags}");
    }
}

#[test]
fn a_hand_edit_that_an_older_copy_replaces_is_offered_back() {
    let home = Home::with(&["Mira"]);
    let older = home.read(MAIN);
    home.write(MAIN, older.replace("\"description\": \"\"", "\"description\": \"A long story\""));
    assert_eq!(warnings(&home, &["list"]), "");
    home.write(MAIN, older);
    burst_of_edits(&home, "Mira");
    assert_eq!(
        home.json(&["merge", suggested(&warnings(&home, &["list"]))])["conflicts"],
        json!([])
    );
    assert_eq!(home.json(&["show", "Mira"])["description"], "A long story");
}

/// The roster at `MAIN` without its first character.
fn delete_first_by_hand(home: &Home) {
    let mut roster: Value = serde_json::from_str(&home.read(MAIN)).expect("JSON");
    roster["characters"].as_array_mut().expect("a list").remove(0);
    home.write(MAIN, roster.to_string());
}

#[test]
fn a_deletion_by_hand_is_no_going_back_and_a_merge_respects_it() {
    let here = Home::with(&["Ash", "Mira"]);
    let there = synced_from(&here);
    delete_first_by_hand(&here);
    assert_eq!(warnings(&here, &["edit", "Mira", "--name", "Wren"]), "");
    here.text(&["merge", there.path(MAIN).to_str().unwrap()]);
    assert_eq!(here.names(&[]), ["Wren"]);

    let upgraded = Home::new();
    upgraded.write("backups/Main/latest.json", RELEASED);
    upgraded.write(MAIN, RELEASED);
    for _ in 0..2 {
        delete_first_by_hand(&upgraded);
        assert_eq!(warnings(&upgraded, &["list"]), "");
    }
}

#[test]
fn a_new_roster_in_the_place_of_a_deleted_file_has_not_gone_back() {
    let home = Home::with(&["Ash"]);
    fs::remove_file(home.path(MAIN)).unwrap();
    assert!(!warnings(&home, &adding("Zoë")).contains("gone back"));
    home.write(MAIN, home.read(MAIN).replace("Zoë", "Zoe"));
    assert_eq!(warnings(&home, &["list"]), "");
}

#[test]
fn a_restore_on_another_machine_is_not_taken_for_going_back() {
    let here = Home::with(&["Ash", "Mira"]);
    let there = synced_from(&here);
    there.text(&["restore", &there.write("copy.json", RELEASED)]);
    here.write(MAIN, there.read(MAIN));
    assert_eq!(warnings(&here, &["list"]), "");
}

#[test]
fn a_save_two_years_after_the_last_deletes_no_daily_backup() {
    let home = Home::with(&["Ash"]);
    let two_years_ago = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(2 * 365 * 24);
    let backup = |days: i64| {
        let day = two_years_ago - jiff::SignedDuration::from_hours(24 * days);
        home.write(&format!("backups/Main/{}.json", day.strftime("%FT%H-%M-%S.000Z")), RELEASED)
    };
    let dailies: Vec<String> = (0..25).map(backup).collect();
    burst_of_edits(&home, "Ash");
    assert!(dailies.iter().all(|path| fs::exists(path).unwrap()));
}

#[test]
fn new_data_folders_are_private() {
    let home = Home::with(&["Ash", "Mira"]);
    for folder in ["", "rosters", "backups", "backups/Main"] {
        let mode = fs::metadata(home.path(folder)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o700, "{folder}");
    }
}

#[test]
fn gear_added_on_two_machines_counts_once_and_each_dagger_keeps_its_own_bonus() {
    let (here, there) = (Home::new(), Home::new());
    let play = |home: &Home, words: &[&str]| home.json(&[&["sheet", "Vex"], words].concat());
    here.text(&[
        "add",
        "--name",
        "Vex",
        "--ruleset",
        "5e-2024",
        "--profession",
        "Fighter",
        "--race",
        "Elf",
    ]);
    play(&here, &["add", "Dagger"]);
    play(&here, &["add", "Dagger", "--bonus", "damage=1"]);
    there.write(MAIN, here.read(MAIN));
    play(&here, &["add", "Shield", "--equip"]);
    play(&here, &["bonus", "to_hit", "1", "--weapon", "Dagger 1"]);
    play(&there, &["add", "Shield"]);
    play(&there, &["equip", "Shield"]);
    play(&there, &["bonus", "to_hit", "3", "--weapon", "Dagger 2"]);

    assert_eq!(here.json(&["merge", there.path(MAIN).to_str().unwrap()])["conflicts"], json!([]));
    assert_eq!(here.json(&["show", "Vex"])["derived"]["armor_class"], 12);
    let rolls = ["Dagger 1", "Dagger 2"]
        .map(|it| play(&here, &["roll", "to_hit", "--weapon", it])["expression"].take());
    assert_eq!(rolls, ["1d20 + 3", "1d20 + 5"]);
}
