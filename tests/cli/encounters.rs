//! Encounters and forecasts. The monsters' numbers and the budgets are those of SRD 5.2.

use serde_json::{Value, json};

use crate::home::Home;

const MAIN: &str = "rosters/Main.json";
const STORED: &str = include_str!("../fixtures/v2/encounter.json");

/// Two fighters of level 1, with 10 hit points each, against these.
fn ambush(foes: &str) -> Home {
    let home = Home::new();
    for name in ["Ash", "Bo"] {
        let fighter = ["--ruleset", "5e-2024", "--profession", "Fighter", "--race", "Human"];
        home.text(&[&["add", "--name", name, "--set", "constitution=10"][..], &fighter].concat());
    }
    let sides = ["--party", "Ash", "--party", "Bo", "--foe", foes];
    home.text(&[&["encounter", "new", "Ambush", "--ruleset", "5e-2024"][..], &sides].concat());
    home
}

fn step(home: &Home, command: &str, more: &[&str]) -> Value {
    home.json(&[&["encounter", command, "Ambush"], more].concat())
}

fn each(encounter: &Value, key: &str) -> Value {
    encounter["combatants"].as_array().expect("a list").iter().map(|one| one[key].clone()).collect()
}

fn named<'a>(encounter: &'a Value, name: &str) -> &'a Value {
    let mut all = encounter["combatants"].as_array().expect("a list").iter();
    all.find(|one| one["name"] == name).expect("a combatant of that name")
}

fn stored() -> Home {
    let home = Home::new();
    home.write(MAIN, STORED);
    home
}

#[test]
fn an_encounter_is_rated_by_the_partys_budget() {
    // A wolf is worth 50, and two characters of level 1 have budgets of 100, 150 and 200.
    for (foes, xp, difficulty) in
        [("Wolf=2", 100, "low"), ("Wolf=3", 150, "moderate"), ("Wolf=4", 200, "high")]
    {
        let shown = step(&ambush(foes), "show", &[]);
        assert_eq!([&shown["xp"], &shown["difficulty"]], [&json!(xp), &json!(difficulty)]);
    }
    let shown = step(&ambush("wolf=2"), "show", &[]);
    assert_eq!(each(&shown, "name"), json!(["Ash", "Bo", "Wolf 1", "Wolf 2"]));
    assert_eq!(each(&shown, "side"), json!(["party", "party", "foe", "foe"]));
    assert_eq!(each(&shown, "max_hp"), json!([10, 10, 11, 11]));
}

#[test]
fn a_seed_fixes_the_order_and_turns_go_round_it() {
    let (home, other) = (ambush("Wolf=2"), ambush("Wolf=2"));
    let [started, again] = [&home, &other].map(|home| step(home, "start", &["--seed", "7"]));
    assert_eq!(each(&started, "name"), each(&again, "name"));
    let rolled: Vec<i64> = serde_json::from_value(each(&started, "initiative")).unwrap();
    assert!(rolled.is_sorted_by(|a, b| a >= b), "{rolled:?}");
    let place = |encounter: Value| json!([encounter["round"], encounter["turn"]]);
    assert_eq!(place(started), json!([1, 0]));
    let later: Value = (0..4).map(|_| place(step(&home, "next", &[]))).collect();
    assert_eq!(later, json!([[1, 1], [1, 2], [1, 3], [2, 0]]));
}

#[test]
fn damage_is_on_the_sheet_and_the_end_shares_out_the_spoils() {
    let home = ambush("Skeleton");
    step(&home, "start", &[]);
    step(&home, "damage", &["Ash", "4"]);
    assert_eq!(home.json(&["show", "Ash"])["resources"]["hp"], 6);
    home.text(&["sheet", "Ash", "damage", "2"]);
    assert_eq!(named(&step(&home, "heal", &["Ash", "1"]), "Ash")["hp"], 5);

    // A skeleton has 13 hit points, is immune to poison, and is vulnerable to bludgeoning.
    let left = |amount, kind| {
        named(&step(&home, "damage", &["Skeleton", amount, "--type", kind]), "Skeleton")["hp"]
            .clone()
    };
    assert_eq!([left("9", "poison"), left("3", "Bludgeoning"), left("9", "fire")], [13, 7, 0]);
    step(&home, "end", &["--treasure", "20"]);
    let bo = home.text(&["show", "Bo"]);
    assert!(bo.contains("Won “Ambush” in 1 round, and gained 25 Experience"), "{bo}");
}

#[test]
fn a_bite_deals_its_printed_damage_or_none() {
    // A wolf's bite is +4 to hit, for 1d6 + 2, or 2d6 + 2 on a 20.
    let (home, mut dealt) = (ambush("Wolf"), Vec::new());
    step(&home, "initiative", &["Wolf", "99"]);
    step(&home, "start", &[]);
    let before = home.read(MAIN);
    for seed in 0..12 {
        let home = Home::new();
        home.write(MAIN, &before);
        let after = step(&home, "act", &["bite", "--on", "Ash", "--seed", &seed.to_string()]);
        let (ash, prone) = (named(&after, "Ash"), json!("prone"));
        dealt.push(10 - ash["hp"].as_i64().unwrap());
        assert_eq!(ash["conditions"].as_array().unwrap().contains(&prone), ash["hp"] != 10);
    }
    assert!(dealt.iter().all(|amount| *amount == 0 || *amount >= 3), "{dealt:?}");
    assert!(dealt.contains(&0) && dealt.iter().any(|amount| *amount > 0), "{dealt:?}");
}

#[test]
fn what_cannot_be_done_is_refused_and_changes_nothing() {
    let home = ambush("Wolf=2");
    let before = home.read(MAIN);
    let new = |foe| ["encounter", "new", "Other", "--ruleset", "5e-2024", "--foe", foe];
    home.refuses(&new("Wolfe"), 1, "did you mean “Wolf”");
    home.refuses(&new("Wolf=101"), 1, "at most 100");
    home.refuses(&new("Wolf=0"), 2, "from 1 to 100");
    home.refuses(&["encounter", "new", "ambush", "--ruleset", "cairn"], 1, "already an encounter");
    home.refuses(&["encounter", "next", "Ambush"], 1, "not under way");
    home.refuses(&["encounter", "damage", "Ambush", "Wolf", "1"], 1, "Nobody in this encounter");
    home.refuses(&["encounter", "add", "Ambush", "--foe", "Rat=97"], 1, "at most 100");
    home.refuses(&["forecast", "Ambush", "--fights", "1000001"], 2, "1,000,000");
    home.refuses(&["forecast", "Nothing"], 1, "no encounter");
    assert_eq!(home.read(MAIN), before);
}

#[test]
fn a_forecast_changes_nothing_and_is_the_same_on_any_number_of_threads() {
    let home = ambush("Wolf=2");
    let before = home.read(MAIN);
    let on = |threads| {
        home.json(&["forecast", "Ambush", "--fights", "450", "--seed", "1", "--threads", threads])
    };
    let forecast = on("1");
    assert_eq!(forecast, on("3"));
    assert_eq!(home.read(MAIN), before);
    assert_eq!([&forecast["fights"], &forecast["party"][0]["name"]], [&json!(450), &json!("Ash")]);
    let ash = &forecast["party"][0];
    assert!(ash["dead"].as_f64().unwrap() <= ash["down"].as_f64().unwrap());
}

#[test]
fn like_sides_win_half_of_their_fights_and_wounds_change_the_forecast() {
    let sides = ["--ruleset", "5e-2024", "--party", "Ogre", "--foe", "Ogre"];
    let (home, many) = (Home::new(), ["--fights", "10000", "--seed", "1"]);
    let even = home.json(&[&["forecast"][..], &sides, &many].concat())["wins"].as_i64().unwrap();
    assert!((even - 5_000).abs() < 200, "{even} is over four standard errors from a half");

    home.text(&[&["encounter", "new", "Ambush"][..], &sides].concat());
    step(&home, "start", &[]);
    step(&home, "damage", &["Ogre 2", "67"]);
    let wins = home.json(&[&["forecast", "Ambush"][..], &many].concat())["wins"].as_i64().unwrap();
    assert!(wins > 9_900, "an ogre of 68 hit points wins only {wins} against one of 1");
}

#[test]
fn a_stored_fight_opens_whole_and_plays_on() {
    let home = stored();
    let bridge = home.json(&["encounter", "show", "Bridge"]);
    assert_eq!(each(&bridge, "name"), json!(["Odo", "Bandit 1", "Bandit 2", "Hell Hound"]));
    assert_eq!(each(&bridge, "hp"), json!([24, 11, 0, 58]));
    let is_held = |bridge: &Value| {
        named(bridge, "Bandit 1")["conditions"].as_array().unwrap().contains(&json!("paralyzed"))
    };
    assert!(is_held(&bridge));
    let breath = ["encounter", "act", "Bridge", "Fire Breath", "--by", "Hell Hound", "--on", "Odo"];
    home.refuses(&breath, 1, "recharge");

    home.add("Ash", &[]);
    let table = |text: &str| serde_json::from_str::<Value>(text).unwrap()["table"].take();
    assert_eq!(table(&home.read(MAIN)), table(STORED));
    home.text(&["sheet", "Odo", "end", "concentration"]);
    assert!(!is_held(&home.json(&["encounter", "show", "Bridge"])));
}

#[test]
fn a_fight_goes_on_when_one_of_its_characters_is_deleted() {
    let home = stored();
    home.text(&["delete", "Odo", "--yes"]);
    let bridge = home.json(&["encounter", "next", "Bridge"]);
    assert_eq!(each(&bridge, "name"), json!(["Bandit 1", "Bandit 2", "Hell Hound"]));
    assert_eq!(
        named(&bridge, "Bandit 1")["conditions"],
        json!([]),
        "the spell goes with its caster"
    );
}

#[test]
fn two_machines_encounters_merge_and_a_dispute_keeps_both() {
    let here = ambush("Wolf=2");
    step(&here, "start", &[]);
    let there = Home::new();
    there.write(MAIN, here.read(MAIN));
    let merge = || here.text(&["merge", there.path(MAIN).to_str().unwrap()]);
    let names = || -> Value {
        let all = here.json(&["encounter", "list"]);
        all.as_array().unwrap().iter().map(|one| one["name"].clone()).collect()
    };
    let wolves = |name| {
        let shown = here.json(&["encounter", "show", name]);
        ["Wolf 1", "Wolf 2"].map(|wolf| named(&shown, wolf)["hp"].clone())
    };
    step(&here, "damage", &["Wolf 1", "3"]);
    step(&there, "damage", &["Wolf 2", "5"]);
    there.text(&["encounter", "new", "Cave", "--ruleset", "5e-2024", "--foe", "Bat"]);
    merge();
    assert_eq!(names(), json!(["Ambush", "Cave"]));
    assert_eq!(wolves("Ambush"), [8, 6]);

    there.write(MAIN, here.read(MAIN));
    step(&here, "damage", &["Wolf 1", "1"]);
    step(&there, "damage", &["Wolf 1", "2"]);
    step(&there, "damage", &["Wolf 2", "2"]);
    assert!(merge().contains("1 encounter added"));
    merge();
    assert_eq!(names(), json!(["Ambush", "Cave", "Ambush 2"]));
    assert_eq!([wolves("Ambush"), wolves("Ambush 2")], [[7, 6], [6, 4]]);

    there.write(MAIN, here.read(MAIN));
    for home in [&here, &there] {
        home.text(&["encounter", "new", "Pit", "--ruleset", "cairn"]);
    }
    merge();
    assert!(["Pit", "Pit 2"].iter().all(|name| names().as_array().unwrap().contains(&json!(name))));
}

#[test]
fn a_deleted_encounter_comes_back_from_a_backup() {
    let home = ambush("Wolf=2");
    home.text(&["encounter", "delete", "Ambush"]);
    assert_eq!(home.json(&["encounter", "list"]), json!([]));
    let backups = home.json(&["restore"]);
    home.text(&["restore", backups[0]["id"].as_str().unwrap()]);
    assert_eq!(each(&step(&home, "show", &[]), "name"), json!(["Ash", "Bo", "Wolf 1", "Wolf 2"]));
}

#[test]
fn sneak_attack_comes_once_in_anybodys_turn() {
    let home = ambush("Ogre");
    let rogue = ["--ruleset", "5e-2024", "--profession", "Rogue", "--race", "Human"];
    home.text(&[&["add", "--name", "Pip"][..], &rogue].concat());
    home.text(&["sheet", "Pip", "add", "Dagger", "--equip"]);
    step(&home, "add", &["--party", "Pip"]);
    step(&home, "start", &[]);
    let stab = ["encounter", "act", "Ambush", "Dagger", "--by", "Pip", "--on", "Ogre"];
    let stab =
        [&stab[..], &["--with", "Sneak Attack", "--mode", "advantage", "--seed", "2"]].concat();
    assert!(home.text(&stab).contains("from Sneak Attack"));
    home.refuses(&stab, 1, "has been used this turn");
    step(&home, "next", &[]);
    home.text(&stab);
}

#[test]
fn a_table_edited_by_hand_neither_hangs_a_forecast_nor_overwrites_a_character() {
    let (home, mut file) = (Home::new(), serde_json::from_str::<Value>(STORED).unwrap());
    let bridge = &mut file["table"]["encounters"][0];
    let odo = bridge["combatants"].as_array_mut().unwrap().remove(0)["id"].take();
    bridge["combatants"][2]["id"] = odo;
    home.write(MAIN, file.to_string());
    home.text(&["encounter", "next", "Bridge"]);
    assert_eq!(home.names(&[]), ["Odo"]);

    let frogs = ["--ruleset", "5e-2014", "--party", "Frog", "--foe", "Frog"];
    home.text(&[&["encounter", "new", "Ambush"][..], &frogs].concat());
    step(&home, "start", &[]);
    home.write(MAIN, home.read(MAIN).replace("\"round\": 1,", "\"round\": 4294967295,"));
    assert_eq!(step(&home, "show", &[])["round"], u32::MAX);
    assert_eq!(home.json(&["forecast", "Ambush", "--fights", "5"])["draws"], 5);
}
