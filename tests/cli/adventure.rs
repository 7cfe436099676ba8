//! `adventure play`, `solve` and `simulate`, and the `records` that they leave.

use serde_json::{Value, json};

use crate::home::Home;

/// The result, and what was said on the way.
fn play(home: &Home, arguments: &[&str], answers: &str) -> (Value, String) {
    let input = std::fs::File::open(home.write("answers.txt", answers)).expect("the answers");
    let output = home
        .command(&[&["adventure", "play", "--json"], arguments].concat())
        .stdin(input)
        .output()
        .expect("the program");
    (
        serde_json::from_slice(&output.stdout).unwrap_or_default(),
        String::from_utf8_lossy(&output.stderr).into_owned(),
    )
}

#[test]
fn classic_prints_the_promised_keys() {
    let (run, _) = play(
        &Home::new(),
        &["--items", "sword,gold,iron,ham,iron,magic"],
        "take\ntake\nsword\ntake\r\n TAKE \ntake",
    );
    let weapons =
        json!([{"description": "magic, iron, iron, gold, sword", "damage": 8, "durability": 8}]);
    assert_eq!(
        [&run["health"], &run["alive"], &run["outcome"], &run["weapons"]],
        [&json!(3), &json!(true), &json!("unfinished"), &weapons]
    );
}

#[test]
fn a_wrong_answer_is_explained_and_asked_again() {
    let answers = format!("eat\n{}\nwield\nwield\ntake\ntake\n", "x".repeat(1_000));
    let (run, said) = play(&Home::new(), &["--items", "ham,ham,poison,bread"], &answers);
    assert!(
        said.contains("“eat” is not a choice here. Answer take, wield, leave or retire."),
        "{said}"
    );
    assert_eq!(said.matches("is not a choice here").count(), 3);
    assert_eq!(
        [&run["alive"], &run["outcome"], &run["weapons"][0]["description"]],
        [&json!(false), &json!("lost"), &json!("ham")]
    );
}

#[test]
fn an_item_that_cannot_be_offered_is_an_error() {
    let home = Home::new();
    home.refuses(
        &["adventure", "play", "--json", "--items", "iron"],
        1,
        "Item 1 of --items is iron, but you hold no weapon",
    );
    home.refuses(&["adventure", "play", "--items", "sword,axe"], 1, "Item 2 of --items is “axe”");
    home.refuses(&["adventure", "play", "--mode", "delve", "--items", "sword"], 2, "Classic only");
    assert!(
        play(&home, &["--items", "sword,sword"], "take\n")
            .1
            .contains("Item 2 of --items is sword, but you hold a sword already")
    );
    assert_eq!(
        play(&home, &["--items", "sword,sword"], "leave\ntake\n").0["weapons"][0]["damage"],
        2
    );
}

#[test]
fn the_solvers_moves_win_and_the_run_is_chronicled() {
    let home = Home::new();
    home.add("Mira", &["--set", "charisma=90"]);
    let dungeon = ["--seed", "a seed", "--character", "Mira"];
    let solved = home.json(&[&["adventure", "solve"][..], &dungeon].concat());
    let moves: Vec<&str> =
        solved["moves"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    let (run, _) = play(&home, &[&["--mode", "delve"][..], &dungeon].concat(), &moves.join("\n"));
    assert_eq!(run["outcome"], "won");
    assert!(home.text(&["show", "Mira"]).contains("Won a Delve, all 3 floors, with "));
    home.refuses(
        &["adventure", "solve", "--seed", "1", "--character", "Mira", "--knack", "might"],
        1,
        "do not give might",
    );
}

#[test]
fn the_best_retirement_is_kept() {
    let home = Home::new();
    let (_, said) = play(&home, &["--seed", "1"], "take\nretire\n");
    assert!(said.contains("retire       End the run, scoring 4."), "{said}");
    play(&home, &["--seed", "1"], "retire\n");
    play(&home, &["--items", "pizza,pizza,pizza"], "take\ntake\nretire\n");
    assert_eq!(
        serde_json::from_str::<Value>(&home.read("settings.json")).unwrap()["best_run"]["score"],
        4
    );
}

#[test]
fn a_run_that_cannot_be_chronicled_still_gives_its_result() {
    let home = Home::with(&["Mira"]);
    home.write("rosters/.Main.json.tmp/obstacle", "");
    let (run, said) = play(&home, &["--character", "Mira"], "retire\n");
    assert!(
        run["outcome"] == "won" && said.contains("could not be added to the chronicle"),
        "{said}"
    );
}

#[test]
fn a_simulation_repeats_with_its_seed() {
    let home = Home::new();
    let greedy =
        || home.json(&["adventure", "simulate", "--games", "12", "--bot", "greedy", "--seed", "1"]);
    let totals = greedy();
    assert_eq!(totals, greedy());
    assert!(
        totals["games"] == 12 && (1..12).contains(&totals["wins"].as_u64().unwrap()),
        "{totals}"
    );
}

#[test]
fn a_long_weapon_is_given_in_order_when_asked_at_the_end_and_in_the_chronicle() {
    let home = Home::with(&["Mira"]);
    let items = format!("sword,{}bread", "iron,gold,magic,".repeat(20));
    let (taken, whole) = ("take\n".repeat(61), "magic, gold, iron, ".repeat(20) + "sword");
    let arguments = ["--items", &items, "--character", "Mira"];
    assert!(!play(&home, &arguments, &taken).1.contains(&whole));
    assert!(play(&home, &arguments, &format!("{taken}show\n")).1.contains(&whole));
    for ending in ["", "retire\n"] {
        let answers = std::fs::File::open(home.write("answers.txt", taken.clone() + ending));
        let mut command = home.command(&[&["adventure", "play"], &arguments[..]].concat());
        let printed = command.stdin(answers.unwrap()).output().unwrap().stdout;
        assert!(String::from_utf8_lossy(&printed).contains(&whole), "{ending:?}");
    }
    assert!(
        home.json(&["show", "Mira"])["chronicle"][0]["text"].as_str().unwrap().contains(&whole)
    );
}

fn solution(home: &Home, dungeon: &[&str]) -> String {
    home.text(&[&["adventure", "solve"], dungeon].concat())
}

#[test]
fn a_depth_needs_nothing_unlocked_and_its_win_is_recorded() {
    let home = Home::with(&["Mira"]);
    let dungeon = ["--seed", "1", "--depth", "3", "--character", "Mira"];
    let (run, _) = play(&home, &dungeon, &solution(&home, &dungeon));
    assert_eq!([&run["outcome"], &run["depth"]], [&json!("won"), &json!(3)]);
    assert_eq!(run["relics"].as_array().unwrap().len(), 3);
    let records = home.json(&["records"]);
    assert_eq!([&records["deepest_open"], &records["bests"][0]["won"]], [4, 1]);
    let deed = &home.json(&["show", "Mira"])["chronicle"][0];
    assert!(deed["achievements"].as_array().unwrap().contains(&json!("win-depth-3")), "{deed}");
    assert!(home.text(&["records"]).contains("✓ Deeper Still"));
    home.refuses(&["adventure", "solve", "--seed", "1", "--depth", "6"], 2, "0..=5");
    home.refuses(&["adventure", "play", "--mode", "classic", "--depth", "1"], 2, "Delve only");
}

#[test]
fn a_hint_marks_the_daily_as_assisted_in_its_lines_and_its_calendar() {
    let home = Home::new();
    let seed = play(&home, &["--daily"], "").0["seed"].as_str().unwrap().to_owned();
    let answers = format!("hint\n{}", solution(&home, &["--seed", &seed]));
    let (run, said) = play(&home, &["--mode", "delve", "--seed", &seed], &answers);
    assert!(said.contains("This is certain"), "{said}");
    let lines: Vec<_> = run["share"].as_str().unwrap().lines().collect();
    assert_eq!(lines[0], seed.replace("daily-", "Hearthside daily, "));
    assert!(
        lines[1..4].iter().all(|floor| floor.chars().count() == 8)
            && lines[4].ends_with("(assisted)")
    );
    let records = home.json(&["records"]);
    assert_eq!(records["dailies"][&seed["daily-".len()..]], "assisted");
    assert!(records["achievements"].as_array().unwrap().iter().all(|one| one["earned"] == false));
}

#[test]
fn a_hopeless_run_says_so_and_steps_back_to_where_it_could_be_won() {
    let answers = "leave\nleft\nleave\nleft\nleave\nback\nhint\n";
    let (run, said) = play(&Home::new(), &["--mode", "delve", "--seed", "1"], answers);
    let (_, after) = said.split_once("can no longer be won").expect(&said);
    assert!(after.contains("This is certain") && run["assisted"] == true, "{said}");
}

#[test]
fn damaged_records_are_named_and_then_set_aside_and_newer_ones_left_alone() {
    let home = Home::new();
    home.write("games/records.json", "{oops");
    home.refuses(&["records"], 1, "records.json");
    assert!(play(&home, &["--seed", "1"], "retire\n").1.contains("The records were damaged"));
    assert_eq!(home.json(&["records"])["games"].as_array().unwrap().len(), 1);
    assert_eq!(std::fs::read_dir(home.path("set-aside")).unwrap().count(), 1);

    let newer = r#"{"format": "hearthside-records", "version": 99}"#;
    home.write("games/records.json", newer);
    assert!(play(&home, &["--seed", "1"], "retire\n").1.contains("newer"));
    assert_eq!(home.read("games/records.json"), newer);
}

#[test]
fn records_of_format_version_1_open_whole() {
    let (home, stored) = (Home::new(), include_str!("../fixtures/v1/records.json"));
    home.write("games/records.json", stored);
    assert_eq!(
        home.json(&["records"])["games"],
        serde_json::from_str::<Value>(stored).unwrap()["games"]
    );
}
