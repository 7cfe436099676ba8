//! Adding, finding, changing and deleting characters.

use serde_json::json;

use crate::home::{Home, adding};

#[test]
fn a_character_is_printed_with_the_promised_keys() {
    let home = Home::new();
    let mira = home.add("Mira", &["--set", "agility=72"]);
    let promised = json!({"name": "Mira", "ruleset": "classic", "profession": "Rogue", "race": "Elf", "level": 1,
        "description": "", "derived": {},
        "attributes": {"strength": 50, "intelligence": 50, "agility": 72, "constitution": 50, "charisma": 50}});
    for (key, value) in promised.as_object().unwrap() {
        assert_eq!(mira[key], *value, "{key}");
    }
    assert_eq!(home.json(&["show", mira["id"].as_str().unwrap()]), mira);
    assert_eq!(home.json(&["list"]), json!([mira]));
    assert!(
        home.text(&["show", "mira", "--explain"])
            .contains("Agility 72 = base score 72 (on a scale from 1 to 100)")
    );
}

#[test]
fn an_edit_changes_only_what_it_names() {
    let home = Home::new();
    let mut mira = home.add("Mira", &["--set", "agility=72", "--description", "- sly"]);
    let edited = home.json(&["edit", "Mira", "--race", "half-elf", "--set", "STR=9"]);
    mira["race"] = "Half Elf".into();
    mira["attributes"]["strength"] = 9.into();
    mira["modified"] = edited["modified"].clone();
    assert_eq!(edited, mira);
}

#[test]
fn bad_values_are_refused_with_their_cause_and_change_nothing() {
    let home = Home::with(&["Mira"]);
    let before = home.read("rosters/Main.json");
    let (long, longer) = ("é".repeat(201), "x".repeat(100_001));
    for (flag, value, cause) in [
        ("--name", " ", "A name is required"),
        ("--name", &long, "at most 200"),
        ("--description", &longer, "at most 100,000"),
        ("--race", "Orc", "Dwarf, Elf, Gnome, Half Elf or Human"),
        ("--set", "agility=101", "from 1 to 100"),
        ("--set", "luck=1", "“luck” is not an attribute"),
        ("--level", "2", "always level 1"),
        ("--ruleset", "other", "classic"),
        ("--portrait", "nowhere.png", "no such file"),
    ] {
        home.refuses(&["edit", "Mira", flag, value], 1, cause);
    }
    home.refuses(&[&adding("Ash")[..], &["--set", "agility=0"]].concat(), 1, "from 1 to 100");
    home.refuses(&["add", "--name", "Ash"], 2, "--profession");
    home.refuses(&["edit", "Mira", "--set", "agility"], 2, "ATTRIBUTE=VALUE");
    home.refuses(&["edit", "Mira"], 2, "say what to change");
    home.refuses(&["delete", "Mira"], 1, "--yes");
    assert_eq!(home.read("rosters/Main.json"), before);
}

#[test]
fn a_shared_name_is_an_error_that_lists_the_ids() {
    let home = Home::with(&["Thug"]);
    let second = home.add("Thug", &[]);
    let id = second["id"].as_str().unwrap();
    home.refuses(&["delete", "Thug", "--yes"], 1, id);
    home.text(&["delete", id, "--yes"]);
    assert_eq!(home.names(&[]), ["Thug"]);
}

#[test]
fn the_list_is_sorted_and_searched_without_regard_to_case_or_accents() {
    let home = Home::with(&["Zoë", "Émile", "ash"]);
    assert_eq!(home.names(&[]), ["ash", "Émile", "Zoë"]);
    assert_eq!(home.names(&["--search", "ZOE"]), ["Zoë"]);
}

#[test]
fn only_adding_makes_a_roster() {
    let home = Home::new();
    assert!(home.names(&[]).is_empty());
    for command in [
        &["list"][..],
        &["show", "x"],
        &["edit", "x", "--name", "y"],
        &["delete", "x", "--yes"],
        &["restore"],
    ] {
        home.refuses(&[command, &["--roster", "North"]].concat(), 1, "no roster called “North”");
    }
    assert!(!home.path("").exists());
    home.add("Finn", &["--roster", "North"]);
    home.add("Gil", &["--roster", "north"]);
    assert_eq!(
        home.json(&["rosters"]),
        json!([
            {"name": "Main", "characters": 0, "conflict_copies": []},
            {"name": "North", "characters": 2, "conflict_copies": []},
        ])
    );
}

#[test]
fn any_name_is_just_text() {
    let home = Home::new();
    let longest = "🐉".repeat(200);
    for name in ["../x", "/etc/x", "..", "<b>&", "-n", "100%2F", "مريم", "\x1b[2Jboo", &longest]
    {
        home.add(name, &["--roster", name]);
        assert_eq!(home.names(&["--roster", name]), [name]);
        assert!(
            home.json(&["rosters"])
                .as_array()
                .unwrap()
                .contains(&json!({"name": name, "characters": 1, "conflict_copies": []}))
        );
        assert!(!home.text(&["list", "--roster", name]).contains('\x1b'));
    }
    let folders = std::fs::read_dir(home.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(folders.into_iter().all(|folder| folder == "rosters" || folder == "backups"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let home = Home::with(&["Mira"]);
    for arguments in [&["list"][..], &["list", "--json"], &["manual"], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = home.command(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn the_window_without_a_display_says_so() {
    Home::new().refuses(&[], 1, "no display");
}

#[test]
fn deleting_needs_the_accents_right() {
    let home = Home::with(&["Rene", "René"]);
    home.text(&["delete", "rene", "--yes"]);
    home.refuses(&["delete", "rene", "--yes"], 1, "Did you mean “René”?");
}

#[test]
fn a_search_finds_a_tag_as_it_is_shown() {
    let home = Home::with(&["Party Animal", "Guard #2"]);
    home.add("Mira", &["--tags", "party, old guard"]);
    assert_eq!(home.names(&["--search", "#party"]), ["Mira"]);
    assert_eq!(home.names(&["--search", "#old\u{A0}guard"]), ["Mira"]);
    assert_eq!(home.names(&["--search", "party"]), ["Mira", "Party Animal"]);
    assert_eq!(home.names(&["--search", "#2"]), ["Guard #2"]);
    let file = home.write("party.csv", "");
    let export = ["export", "--format", "csv", "--output", &file, "--search", "#party"];
    assert_eq!(home.json(&export)["characters"], 1);
}

#[test]
fn a_long_list_is_the_same_json_as_a_short_one() {
    let home = Home::new();
    home.text(&["generate", "--count", "600", "--seed", "1"]);
    let printed = home.text(&["list", "--json"]);
    let listed: Vec<serde_json::Value> = serde_json::from_str(&printed).unwrap();
    assert_eq!(listed.len(), 600);
    assert_eq!(printed.trim_end(), serde_json::to_string_pretty(&listed).unwrap());
    assert_eq!(listed[599], home.json(&["show", listed[599]["id"].as_str().unwrap()]));
}
