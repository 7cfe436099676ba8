//! A window that is left alone, and one that is used for a long time.

use std::thread::sleep;
use std::time::Duration;

use crate::roster::Kind;
use crate::window::{MAIN, Window};
use crate::{Figure, Goal, Outcome};

/// New, edit, generate, export, party, find a number, level up, switch roster, delete and about.
const DIALOGS: [&str; 10] = [
    "ctrl+n",
    "ctrl+o",
    "ctrl+shift+g",
    "ctrl+e",
    "ctrl+t",
    "ctrl+k",
    "ctrl+l",
    "ctrl+shift+o",
    "Delete",
    "F1",
];

pub fn idle() -> Outcome<Vec<Figure>> {
    let (window, mut wakings) = (Window::open(Kind::Fifth, 10_000, true)?, 0.0);
    for keys in [
        &["Down"][..],
        &["alt+2", "Return", "A", "Return", "1"],
        &["alt+3", "space", "A", "Return", "space"],
        &["alt+4", "f", "Down"],
    ] {
        window.press(keys, 300)?;
        window.expect(|title| title == MAIN)?;
        // For animations to end, the focus ring to fade, and pools to let their spare threads go.
        sleep(Duration::from_secs(25));
        let before = window.all_threads()?.1;
        sleep(Duration::from_secs(10));
        wakings += (window.all_threads()?.1 - before).abs();
    }
    for game in ["games/adventure.json", "games/payday.json"] {
        window.stored(game, |saved| saved["record"]["history"][0].is_object())?;
    }
    let what = "Wakings of an idle window, on each page for 10 s, against one";
    Ok(vec![Figure { what, unit: "", ours: wakings, baseline: 1.0, goal: Goal::AtMost(0.0) }])
}

pub fn memory() -> Outcome<Vec<Figure>> {
    let window = Window::open(Kind::Fifth, 100, false)?;
    let dialogs = levelling("Memory after 200 dialogs, against after 100", &window, 200, |at| {
        visit(&window, DIALOGS[at % DIALOGS.len()], &["Escape"])
    })?;
    let games =
        levelling("Memory after 50 games, against after 25", &window, 50, |at| match at % 2 {
            0 => window.press(&["alt+3"], 100).and(play(&window, "ctrl+g", "space", "payday")),
            _ => window.press(&["alt+2", "ctrl+g"], 100).and(play(
                &window,
                "Return",
                "1",
                "adventure",
            )),
        })?;
    Ok(vec![dialogs, games])
}

/// In Classic, taking everything soon means taking poison.
fn play(window: &Window, start: &str, key: &str, game: &str) -> Outcome<()> {
    visit(window, start, &["ctrl+a", "A", "Return"])?;
    let file = format!("games/{game}.json");
    window.stored(&file, |saved| saved["record"]["history"][0].is_null())?;
    for _ in 0..1_000 {
        window.press(&[key], 30)?;
        let state = &window.stored(&file, |_| true)?["record"]["state"];
        if state["phase"] == "over" {
            window.expect(|title| title == "Game Over")?;
            return leave(window, &["Escape"]);
        } else if state["outcome"] == "lost" {
            return Ok(());
        }
    }
    Err("a game did not end".into())
}

fn visit(window: &Window, key: &str, then: &[&str]) -> Outcome<()> {
    window.press(&[key], 40)?;
    window.expect(|title| !title.is_empty() && title != MAIN)?;
    leave(window, then)
}

fn leave(window: &Window, keys: &[&str]) -> Outcome<()> {
    window.press(keys, 40)?;
    window.expect(|title| title == MAIN)
}

fn levelling(
    what: &'static str,
    window: &Window,
    times: usize,
    once: impl Fn(usize) -> Outcome<()>,
) -> Outcome<Figure> {
    (0..times / 2).try_for_each(&once)?;
    let baseline = window.program.megabytes("RssAnon:")?;
    (times / 2..times).try_for_each(&once)?;
    let ours = window.program.megabytes("RssAnon:")?;
    Ok(Figure { what, unit: "MB", ours, baseline, goal: Goal::AtMost(1.05) })
}
