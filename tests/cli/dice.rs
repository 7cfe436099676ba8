//! `roll` and `odds`.

use serde_json::json;

use crate::home::Home;

#[test]
fn a_seeded_roll_shows_each_die() {
    let (home, roll) = (Home::new(), ["roll", "4D6 kh3", "+", "2", "--seed", "1"]);
    assert_eq!(home.text(&roll), "4d6kh3 [5, 6, 3, ~2~] + 2 = 16\n");
    let rolled = home.json(&roll);
    assert_eq!([&rolled["total"], &rolled["seed"]], [&json!(16), &json!("1")]);
    let throws = json!([{"face": 2, "rerolled": false, "exploded": false}]);
    assert_eq!(rolled["terms"][0]["dice"][3], json!({"value": 2, "kept": false, "throws": throws}));
}

#[test]
fn a_roll_without_a_seed_can_be_repeated_from_the_one_it_gives() {
    let home = Home::new();
    let first = home.json(&["roll", "40d%"]);
    assert_eq!(home.json(&["roll", "40d%", "--seed", first["seed"].as_str().unwrap()]), first);
    assert_ne!(home.json(&["roll", "40d%"])["terms"], first["terms"]);
}

#[test]
fn a_minus_sign_is_not_taken_for_a_flag() {
    let home = Home::new();
    let rolled = home.json(&["--roster", "roll", "roll", "-d1", "-", "2", "-3d1", "--seed", "-5"]);
    assert_eq!([&rolled["total"], &rolled["seed"]], [&json!(-6), &json!("-5")]);
    assert_eq!(home.json(&["odds", "--target", "-2", "-1d4"])["chance"], 0.5);
    home.refuses(&["roll", "d6", "--sede", "1"], 2, "--seed");
}

#[test]
fn odds_give_the_whole_distribution() {
    let odds = Home::new().json(&["odds", "4d6kh3"]);
    assert_eq!([&odds["min"], &odds["max"], &odds["cut"]], [&json!(3), &json!(18), &json!(0.0)]);
    assert!((odds["mean"].as_f64().unwrap() - 12.2446).abs() < 1e-4);
    assert!((odds["distribution"]["18"].as_f64().unwrap() - 21.0 / 1296.0).abs() < 1e-15);
    assert_eq!(odds["distribution"].as_object().unwrap().len(), 16);
}

#[test]
fn odds_for_people_give_the_mean_the_target_and_the_cut_tail() {
    let printed = Home::new().text(&["odds", "d6!", "--target", "7"]);
    for words in ["mean 4.2\n", "7 or more: 16.67%", "a chance of 3.5e-13", "█"] {
        assert!(printed.contains(words), "{printed}");
    }
}

#[test]
fn a_refusal_has_a_caret_under_its_place() {
    let (home, brackets) = (Home::new(), "(".repeat(10_000));
    for command in ["roll", "odds"] {
        home.refuses(&[command, "1d0"], 1, "one side.\n  1d0\n    ^\n");
        home.refuses(&[command, "1/0"], 1, "zero.\n  1/0\n   ^\n");
        home.refuses(&[command, "1d1!"], 1, "\n  1d1!\n     ^\n");
        home.refuses(&[command, "1000000000d6"], 1, "10,000.\n  1000000000d6\n  ^\n");
        home.refuses(&[command, &brackets], 1, &format!("(…\n  {}^\n", " ".repeat(32)));
    }
    home.refuses(&["odds", "9999d100"], 1, "it can be rolled");
}
