//! `import` and `export`.

use std::process::Command;

use serde_json::Value;

use crate::home::{Home, assert_kept};

const PARTY: &str = "name,class,race,str\nMira,Rogue,Elf,41\nŁucja Żółć,Wizard,Gnome,22\n";

fn output(home: &Home, name: &str) -> String {
    home.write(name, "what was there")
}

fn pages(pdf: &str) -> Vec<String> {
    let text = Command::new("pdftotext")
        .args([pdf, "-"])
        .output()
        .expect("poppler-utils is installed")
        .stdout;
    String::from_utf8_lossy(&text).split_terminator('\u{C}').map(str::to_owned).collect()
}

#[test]
fn a_dry_run_changes_nothing_and_an_import_makes_its_roster() {
    let home = Home::new();
    let file = home.write("party.pdf", PARTY);
    assert_eq!(
        home.json(&["import", &file, "--dry-run", "--roster", "New"])[1]["name"],
        "Łucja Żółć"
    );
    home.refuses(&["list", "--roster", "New"], 1, "no roster");
    home.text(&["import", &file, "--roster", "New"]);
    assert_eq!(home.names(&["--roster", "New"]), ["Łucja Żółć", "Mira"]);
}

#[test]
fn a_bad_row_or_file_stops_everything_unless_rows_are_skipped() {
    let home = Home::new();
    let (good, bad) = (
        home.write("good.csv", PARTY),
        home.write("bad.csv", format!("{PARTY}Ash,Rogue,Elf,lots\n")),
    );
    home.refuses(
        &["import", &good, &bad],
        1,
        "Row 4, column D (str), is “lots”. Strength must be a whole number from 1 to 100.",
    );
    home.refuses(&["import", &good, "no-such-file"], 1, "There is no file");
    assert_eq!(home.names(&[]), [""; 0]);
    assert!(home.run(&["import", &bad, "--skip-bad-rows"]).status.success());
    assert_eq!(home.names(&[]).len(), 2);
    home.refuses(&["lsit"], 2, "did you mean “list”?");
}

#[test]
fn somebody_already_there_is_skipped_replaced_or_kept_twice() {
    let home = Home::new();
    let first = home.json(&["import", &home.write("party.csv", PARTY)]);
    home.text(&["edit", "Mira", "--tags", "mine"]);
    let file = home.write("party.csv", PARTY.replace("41", "42"));
    let outcomes = |more: &[&str]| {
        let read = home.json(&[&["import", &file], more].concat());
        [0, 1].map(|at| read[at]["outcome"].as_str().unwrap().to_owned())
    };
    assert_eq!(outcomes(&["--dry-run"]), ["kept twice", "skipped"]);
    assert_eq!(outcomes(&["--existing", "skip"]), ["skipped"; 2]);
    assert_eq!(outcomes(&["--existing", "replace"]), ["replaced"; 2]);
    let mira = home.json(&["show", "Mira"]);
    assert_eq!(
        (&mira["id"], &mira["attributes"]["strength"], &mira["tags"][0]),
        (&first[0]["id"], &42.into(), &"mine".into())
    );
    outcomes(&["--existing", "keep"]);
    assert_eq!(home.names(&[]).len(), 4);
}

#[test]
fn an_export_of_format_version_1_opens_whole_and_goes_out_the_same() {
    let (home, stored) = (Home::new(), include_str!("../fixtures/v1/export.json"));
    let read = home.json(&["import", &home.write("in.json", stored)]);
    assert!(home.path(&format!("portraits/{}", read[0]["portrait"].as_str().unwrap())).is_file());
    home.text(&["export", "--format", "json", "--output", &output(&home, "out.json")]);
    let [ours, theirs] =
        [&home.read("out.json"), stored].map(|text| serde_json::from_str::<Value>(text).unwrap());
    assert_kept(&theirs["characters"], &ours["characters"], "");
    let names = |export: &Value| {
        export["portraits"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(names(&ours), names(&theirs));
}

#[test]
fn a_path_named_in_a_file_is_not_followed() {
    let home = Home::new();
    let roster = r#"{"format": "hearthside-roster", "version": 1, "characters": [{"name": "A", "ruleset": "classic", "portrait": "../secret.png"}]}"#;
    let read = home.json(&["import", &home.write("theirs.json", roster)]);
    assert_eq!(read[0]["portrait"], Value::Null);
    assert!(read[0]["notes"][0].as_str().unwrap().contains("portrait"));
}

#[test]
fn a_failed_export_harms_no_file() {
    let home = Home::with(&["Mira"]);
    let file = output(&home, "kept.json");
    home.refuses(&["export", "--format", "foundry", "--output", &file], 1, "5E characters only");
    home.refuses(&["export", "Nobody", "--format", "json", "--output", &file], 1, "Nobody");
    assert_eq!(home.read("kept.json"), "what was there");
    home.refuses(
        &[
            "export",
            "--format",
            "csv",
            "--output",
            home.path("rosters/Main.json").to_str().unwrap(),
        ],
        1,
        "its own files",
    );
    home.refuses(
        &["export", "--format", "csv", "--output", "/dev/null"],
        1,
        "not an ordinary file",
    );
    assert_eq!(home.names(&[]), ["Mira"]);
}

#[test]
fn several_actors_go_into_a_folder_under_safe_names() {
    let home = Home::new();
    for _ in 0..2 {
        home.text(&[
            "add",
            "--ruleset",
            "5e-2024",
            "--name",
            "../up",
            "--race",
            "Orc",
            "--profession",
            "Monk",
        ]);
    }
    home.text(&[
        "export",
        "--format",
        "foundry",
        "--output",
        home.path("actors").to_str().unwrap(),
    ]);
    assert!(home.path("actors/up.json").is_file() && home.path("actors/up 2.json").is_file());
}

#[test]
fn a_casters_sheet_says_what_everything_does_and_their_spells_are_nine_cards_to_a_page() {
    let home = Home::new();
    let calling = ["--ruleset", "5e-2024", "--profession", "Wizard 5", "--race", "Human"];
    home.text(&[&["add", "--name", "Ilse", "--set", "intelligence=16"][..], &calling].concat());
    let file = output(&home, "ilse.pdf");
    home.refuses(&["export", "--format", "spell-cards", "--output", &file], 1, "no spells");
    let spells = "Light,Shield,Sleep,Web,Blur,Knock,Fly,Haste,Slow,Fireball";
    spells
        .split(',')
        .for_each(|name| drop(home.text(&["sheet", "Ilse", "add", name, "--kind", "spell"])));
    let printed = |format| -> Vec<String> {
        home.text(&["export", "--format", format, "--output", &file]);
        let one_line = |page: &String| page.split_whitespace().collect::<Vec<_>>().join(" ");
        pages(&file).iter().map(one_line).collect()
    };
    // The DC is 8 + 3 for Intelligence + 3 for level 5.
    let fireball = "8d6 fire · DC 14 Dexterity save";
    let sheet = printed("pdf").join(" ");
    for words in
        ["Temporary Hit Points", "Death Save Failures", "brings back spent spell slots", fireball]
    {
        assert!(sheet.to_lowercase().contains(&words.to_lowercase()), "{words} is not in {sheet}");
    }
    let cards = printed("spell-cards");
    assert_eq!(
        cards.iter().map(|page| page.matches("Casting Time").count()).collect::<Vec<_>>(),
        [9, 1]
    );
    assert!(cards[0].contains(fireball), "{}", cards[0]);
}

#[test]
fn a_long_biography_flows_onto_more_pages_and_a_party_is_ten_to_one() {
    let home = Home::new();
    let words: Vec<String> = (0..3_000).map(|number| format!("word{number}")).collect();
    home.add("Łucja Иванова", &["--description", &words.join(" ")]);
    let file = output(&home, "sheet.pdf");
    home.text(&["export", "--format", "pdf", "--output", &file]);
    let sheet = pages(&file);
    assert!(sheet.len() > 2 && sheet[0].contains("Łucja Иванова") && sheet[0].contains("Agility"));
    assert_eq!(
        sheet
            .concat()
            .split_whitespace()
            .filter(|word| word.starts_with("word"))
            .collect::<Vec<_>>(),
        words
    );

    home.text(&["generate", "--count", "20", "--ruleset", "5e-2024", "--tags", "party"]);
    for paper in ["a4", "letter"] {
        home.text(&[
            "export",
            "--search",
            "party",
            "--format",
            "party-pdf",
            "--paper",
            paper,
            "--output",
            &file,
        ]);
        assert_eq!(
            pages(&file).iter().map(|page| page.matches("Initiative").count()).collect::<Vec<_>>(),
            [10, 10]
        );
    }
}

#[test]
fn a_repeated_name_and_a_replacement_that_loses_gear_are_warned_of() {
    let home = Home::new();
    let file = home.write("party.csv", PARTY);
    assert!(
        home.text(&["import", &file, &file, "--dry-run"]).contains("comes earlier in this import")
    );
    home.text(&["generate", "--ruleset", "5e-2024", "--seed", "1"]);
    let row = home.write("row.csv", format!("name,ruleset\n{},5e-2024\n", home.names(&[])[0]));
    assert!(
        home.text(&["import", &row, "--existing", "replace", "--dry-run"])
            .contains("Replacing them loses")
    );
}

fn with_two_heroes() -> Home {
    let home = Home::new();
    home.add("Mira", &["--ruleset", "5e-2014", "--description", "Red \u{1B}[31m hair"]);
    home.add("Łucja", &["--ruleset", "5e-2014"]);
    home
}

#[test]
fn a_dash_sends_every_format_to_standard_output_and_makes_no_file() {
    let (home, here) = (with_two_heroes(), tempfile::tempdir().unwrap());
    let export = |format: &str, to: &str| {
        let mut command = home.command(&["export", "Mira", "--format", format, "--output", to]);
        let done = command.current_dir(&here).output().unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
        done.stdout
    };
    for format in ["json", "csv", "markdown", "foundry", "pdf", "party-pdf"] {
        let printed = export(format, "-");
        assert_eq!(std::fs::read_dir(&here).unwrap().count(), 0, "{format}");
        let file = output(&home, "file");
        export(format, &file);
        if format.ends_with("pdf") {
            // A PDF holds the time at which it was made.
            assert!(printed.starts_with(b"%PDF") && printed.ends_with(b"%%EOF\n"));
            assert_eq!(pages(&home.write("printed.pdf", printed)), pages(&file));
        } else {
            assert_eq!(String::from_utf8(printed).unwrap(), home.read("file"), "{format}");
        }
    }
    export("csv", "./-");
    assert!(here.path().join("-").is_file());
}

#[test]
fn standard_output_takes_one_file_and_with_json_only_json() {
    let home = with_two_heroes();
    let export = |format| ["export", "--output", "-", "--format", format];
    home.refuses(&[&export("csv")[..], &["--json"]].concat(), 2, "not JSON");
    home.refuses(&export("foundry"), 1, "one actor from a file");
    assert_eq!(home.json(&export("json"))["characters"].as_array().unwrap().len(), 2);

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let unread = home.command(&export("pdf")).stdout(writer).output().unwrap();
    assert!(unread.status.success() && unread.stderr.is_empty(), "{unread:?}");
}

#[test]
fn a_terminal_is_sent_no_pdf_and_no_control_codes() {
    let home = with_two_heroes();
    let on_terminal = |format: &str| {
        let line = format!("\"$PROGRAM\" export --output - --format {format}");
        let mut script = home.program("script");
        script.env("PROGRAM", env!("CARGO_BIN_EXE_hearthside")).env("TERM", "dumb");
        let done = script.current_dir(home.path("")).args(["-qec", &line, "/dev/null"]).output();
        let done = done.expect("script, from util-linux");
        (done.status.code(), String::from_utf8_lossy(&done.stdout).into_owned())
    };
    let (status, shown) = on_terminal("pdf");
    assert!(status == Some(1) && shown.contains("cannot show a PDF"), "{shown}");
    let (status, shown) = on_terminal("csv");
    assert!(status == Some(0) && shown.contains("Red \u{FFFD}[31m hair"), "{shown}");
}
