use jiff::civil::{Date, date};

use super::{Achievement, Daily, Ending, Game, GameResult, Mode, Moment, Records, Streak};
use crate::dice::Seed;
use crate::games::adventure::Item;
use crate::games::adventure::tests::answered;

fn delve(id: usize, day: Date, outcome: Ending, assisted: bool) -> GameResult {
    GameResult {
        id: id.to_string(),
        seat: 0,
        mode: Mode { game: Game::Adventure, depth: Some(0), board: String::new() },
        ended: Moment { when: jiff::Timestamp::UNIX_EPOCH, date: day },
        seed: Seed::new(&format!("daily-{day}")),
        player: "Mira".into(),
        outcome,
        score: id as i64,
        assisted,
        text: format!("{outcome:?}"),
        achievements: Vec::new(),
    }
}

/// A daily for each letter, from 28 December 2026: won, assisted or lost, or with a dot, not played.
fn dailies(days: &str) -> Records {
    let dates = date(2026, 12, 28).series(jiff::Span::new().days(1));
    let played = days.chars().zip(dates).enumerate().filter(|(_, (how, _))| *how != '.');
    let result = |(id, (how, day))| {
        delve(id, day, if how == 'l' { Ending::Lost } else { Ending::Won }, how == 'a')
    };
    Records { games: played.map(result).collect() }
}

#[test]
fn only_unassisted_wins_make_a_best_or_a_streak() {
    let records = dailies("wwwlwa");
    let standing = records.standings().into_values().next().unwrap();
    assert_eq!((standing.played, standing.won, standing.best.unwrap().score), (6, 5, 4));
    assert_eq!(standing.streak, Streak { current: 0, longest: 3 });
    assert_eq!(records.achievements(), [Achievement::ThreeWins, Achievement::ThreeDailies]);
}

#[test]
fn a_daily_streak_crosses_the_new_year_and_waits_for_todays_game() {
    let streak = |days, today| dailies(days).daily_streak(date(2027, 1, today));
    assert_eq!(streak("w.www", 2), Streak { current: 3, longest: 3 });
    assert_eq!(streak("w.www", 3), Streak { current: 0, longest: 3 });
    assert_eq!(streak("wwaww", 1), Streak { current: 2, longest: 2 });
}

#[test]
fn an_old_dailys_seed_is_no_daily_and_a_day_keeps_its_best() {
    let mut records = dailies("l");
    let won = delve(1, date(2026, 12, 28), Ending::Won, false);
    records
        .add(GameResult { ended: Moment { date: date(2026, 12, 30), ..won.ended }, ..won.clone() });
    assert!(records.dailies().into_values().eq([Daily::Lost]));
    records.add(GameResult { id: "2".into(), ..won });
    assert!(records.dailies().into_values().eq([Daily::Won]));
}

#[test]
fn a_game_counts_once_and_any_win_opens_the_next_depth() {
    let mut records = dailies("l");
    assert_eq!((records.add(records.games[0].clone()), records.deepest_open()), (false, 0));
    assert!(records.add(delve(0, date(2026, 12, 28), Ending::Won, true)));
    assert_eq!((records.games.len(), records.deepest_open()), (1, 1));
    records.games[0].mode.depth = Some(5);
    assert_eq!(records.deepest_open(), 5);
}

#[test]
fn people_at_one_table_make_one_game() {
    let first = delve(1, date(2026, 12, 28), Ending::Lost, false);
    let second = GameResult { seat: 1, outcome: Ending::Won, score: 9, ..first.clone() };
    let records = Records { games: vec![first, second.clone()] };
    assert!(records.each_game().eq([&second]));
}

#[test]
fn a_run_earns_what_it_did_unless_it_was_assisted() {
    // A sword of 2/1 with twenty layers of 3/3 scores 123, and 1 for health.
    let earned = |layers: usize, assisted| {
        let offers = [vec![Item::Sword], vec![Item::Magic; layers]].concat();
        let mut run = answered(&offers, &("take ".repeat(offers.len()) + "retire"));
        run.assisted = assisted;
        Achievement::of_run(&run)
    };
    assert_eq!(earned(20, false), [Achievement::TwentyLayers, Achievement::ClassicHundred]);
    assert_eq!(earned(16, false), [Achievement::ClassicHundred]);
    assert_eq!([earned(15, false), earned(20, true)], [[], []]);
}
