//! `payday play` and `payday simulate`.

use serde_json::json;

use crate::home::Home;

const MINI: &str = include_str!("../../resources/boards/mini.json");
const WORKED: [&str; 6] =
    ["payday", "play", "--dice", "4,5,5,6,4,5,5,2,4,3,5,6,6,3,3,3,1,1", "--mail", "1,2"];

#[test]
fn the_worked_game_prints_the_promised_keys() {
    let game = Home::new().json(&WORKED);
    let players = json!([{"name": "Player", "cash": 3100, "loan": 0}, {"name": "Computer", "cash": 700, "loan": 0}]);
    assert_eq!(
        [&game["players"], &game["jackpot"], &game["winner"], &game["turns"]],
        [&players, &json!(500), &json!(0), &json!(14)]
    );
    assert_eq!(game["events"][0], json!({"event": "rolled", "seat": 0, "roll": 4}));
    let told = Home::new().text(&[&WORKED[..], &["--name", "Mira"]].concat());
    assert!(
        told.ends_with("Game over. Mira wins! Cash minus loan: Mira $3,100, Computer $700.\n"),
        "{told}"
    );
}

#[test]
fn a_seed_gives_the_same_game_in_every_release_and_takes_over_from_a_short_list() {
    let home = Home::new();
    let game = home.json(&["payday", "play", "--seed", "14"]);
    assert_eq!(
        [&game["turns"], &game["players"][0]["cash"], &game["players"][1]["cash"]],
        [16, 780, 1600]
    );
    let led = home.json(&["payday", "play", "--seed", "14", "--dice", "4"]);
    assert_eq!(
        [&led["events"][0]["roll"], &led["events"][4]["roll"]],
        [&json!(4), &game["events"][0]["roll"]]
    );
}

#[test]
fn bad_lists_and_boards_are_refused_with_the_place() {
    let home = Home::new();
    home.refuses(
        &["payday", "play", "--dice", "1,2,7"],
        1,
        "Item 3 of --dice is “7”, but a die shows 1 to 6.",
    );
    home.refuses(
        &["payday", "play", "--mail", "0"],
        1,
        "Item 1 of --mail is “0”, but the cards are numbered 1 to 5.",
    );
    home.refuses(&["payday", "play", "--name", " "], 1, "name is required");
    home.refuses(&["payday", "play", "--board", "nowhere"], 1, "no board nowhere");
    home.refuses(&["payday", "simulate", "--games", "1", "--players", "easy"], 1, "2 to 6");
    for (from, to, place) in [
        ("\"gamble\"", "\"gambol\"", "in squares[11].kind"),
        ("600", "-600", "squares[3].amount is -600"),
        ("\"jackpot_roll\": 6", "\"jackpot_roll\": 7", "in jackpot_roll"),
        ("\"wages\"", "\"wagse\"", "unknown field `wagse`"),
    ] {
        home.refuses(
            &["payday", "play", "--board", &home.write("board.json", MINI.replace(from, to))],
            1,
            place,
        );
    }
}

#[test]
fn a_board_file_sets_the_amounts() {
    let home = Home::new();
    let board = home.write("board.json", MINI.replace("\"amount\": 400", "\"amount\": 450.0"));
    assert_eq!(
        home.json(&[&WORKED[..], &["--board", &board]].concat())["players"][0]["cash"],
        3150
    );
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    let home = Home::new();
    let on = |threads| {
        home.json(&["payday", "simulate", "--games", "20000", "--seed", "x", "--threads", threads])
    };
    let totals = on("1");
    assert_eq!(totals, on("3"));
    let counts = [&totals["wins"][0], &totals["wins"][1], &totals["draws"]];
    assert_eq!(counts.iter().flat_map(|count| count.as_u64()).sum::<u64>(), 20_000);
}

#[test]
fn the_full_month_repeats_from_its_seed_with_any_players() {
    let home = Home::new();
    let game = [
        "payday",
        "play",
        "--board",
        "month",
        "--months",
        "1",
        "--players",
        "easy,hard,normal",
        "--seed",
        "1",
    ];
    let played = home.json(&game);
    assert_eq!(played["players"].as_array().unwrap().len(), 3);
    assert_eq!(played, home.json(&game));
    home.refuses(&["payday", "play", "--players", "easy,wise"], 2, "easy, normal or hard");
}

#[test]
fn the_manual_s_board_plays_and_its_faults_are_placed() {
    let manual = include_str!("../../docs/payday.md");
    let example = manual.split("```json\n").nth(1).unwrap().split("```").next().unwrap();
    let home = Home::new();
    for board in [example, include_str!("../fixtures/v2/board.json")] {
        let file = home.write("board.json", board);
        assert!(home.json(&["payday", "play", "--board", &file])["turns"].as_u64().unwrap() > 1);
    }
    for (from, to, place) in [
        ("\"buyer\"", "\"rest\"", "squares[1] offers deals"),
        ("\"payday\"", "\"rest\"", "could never end"),
        ("\"covers\": \"boat\"", "\"covers\": \"goat\"", "policies[0].covers"),
    ] {
        let file = home.write("board.json", example.replace(from, to));
        home.refuses(&["payday", "play", "--board", &file], 1, place);
    }
}
