//! All that the main thread does because of one key, drawing included, against a frame.

use crate::roster::Kind;
use crate::window::{MAIN, Window};
use crate::{Figure, Goal, Outcome, quantile};

const ROUNDS: usize = 5;

pub fn measure() -> Outcome<Vec<Figure>> {
    let mut figures = Vec::new();
    for (kind, [selection, search, edit]) in [
        (Kind::Classic, ["A selection, among 10,000", "A search keystroke", "An edit"]),
        (Kind::Fifth, ["A selection, in 5E", "A search keystroke, in 5E", "An edit, in 5E"]),
    ] {
        let window = Window::open(kind, 10_000, false)?;
        figures.push(figure(selection, &window, &["Down", "Down", "Down", "Up"])?);
        window.press(&["ctrl+f"], 150)?;
        let erase = ["BackSpace"; 5];
        figures.push(figure(search, &window, &[["t", "h", "o", "r", "n"], erase].concat())?);
        window.press(&["Escape", "ctrl+o"], 300)?;
        window.expect(|title| title == "Edit Character")?;
        window.press(&["End", "x", "Return"], 300)?;
        window.expect(|title| title == MAIN)?;
        // The same edit as the form's, with no dialog to close.
        figures.push(figure(edit, &window, &["ctrl+z", "ctrl+shift+z"])?);
        let is_edited =
            |one: &serde_json::Value| one["name"].as_str().is_some_and(|name| name.ends_with('x'));
        window.press(&["ctrl+z"], 300)?;
        window.stored("rosters/Main.json", |roster| {
            roster["characters"].as_array().is_some_and(|all| !all.iter().any(is_edited))
        })?;
    }
    Ok(figures)
}

/// The keys find each control by its place after the field for damage.
pub fn play() -> Outcome<Vec<Figure>> {
    let window = Window::open(Kind::Casters, 10_000, false)?;
    let selection = figure(
        "A selection, among 10,000 level 20 casters",
        &window,
        &["Down", "Down", "Up", "Up"],
    )?;
    window.press(&["ctrl+j"], 300)?;
    let damage = figure_after("Taking damage there", &window, &["1"], &["Return"])?;
    // Past the type, Damage, Heal, Temp and Condition, to the level 1 slots.
    window.press(&["Tab"; 6], 150)?;
    let slot = figure("Spending a slot, and undoing that", &window, &["Return", "ctrl+z"])?;
    window
        .press(&["ctrl+j", "shift+Tab", "shift+Tab", "shift+Tab", "shift+Tab", "shift+Tab"], 150)?;
    let roll = figure("Rolling initiative into the log", &window, &["Return"])?;
    window.stored("rosters/Main.json", |roster| {
        let is_hurt =
            |one: &serde_json::Value| one["sheet"]["marks"] == serde_json::json!({ "hp": ROUNDS });
        roster["characters"].as_array().is_some_and(|all| all.iter().any(is_hurt))
    })?;
    Ok(vec![selection, damage, slot, roll])
}

/// The other pages, each with the same 10,000 characters behind it.
pub fn pages() -> Outcome<Vec<Figure>> {
    let window = Window::open(Kind::Fifth, 10_000, false)?;
    let typing = [["t", "h", "o", "r", "n"], ["BackSpace"; 5]].concat();
    let search = |what, keys: &[&str], title| -> Outcome<Figure> {
        window.press(keys, 400)?;
        window.expect(|shown| shown == title)?;
        figure(what, &window, &typing)
    };
    window.press(&["alt+4", "Down"], 500)?;
    let entry = figure("A selection in the compendium", &window, &["Down", "Down", "Up", "Up"])?;
    let member = search(
        "A search keystroke, for a member of the party",
        &["alt+5", "p"],
        "Add to the Party",
    )?;
    window.press(&["Return", "p", "Return", "p", "Return", "p", "Return"], 400)?;
    let edit = figure("An edit at the table", &window, &["ctrl+z", "ctrl+shift+z"])?;
    window.stored("rosters/Main.json", |roster| roster["table"]["party"][3].is_string())?;
    window.press(&["alt+3", "ctrl+g"], 400)?;
    let player = search(
        "A search keystroke, for a player of a game",
        &["ctrl+a", "BackSpace"],
        "New Game of PayDay",
    )?;
    Ok(vec![entry, member, edit, player])
}

fn figure(what: &'static str, window: &Window, keys: &[&str]) -> Outcome<Figure> {
    figure_after(what, window, &[], keys)
}

/// The slowest of `keys`, each taken at its median. Each round begins with `first`, which is not timed.
fn figure_after(
    what: &'static str,
    window: &Window,
    first: &[&str],
    keys: &[&str],
) -> Outcome<Figure> {
    let mut costs = vec![Vec::new(); keys.len()];
    for _ in 0..ROUNDS {
        window.press(first, 200)?;
        for (key, costs) in keys.iter().zip(&mut costs) {
            let before = window.main_thread()?;
            window.press(&[key], 200)?;
            costs.push(window.main_thread()? - before);
        }
    }
    // Nothing is drawn in less.
    if costs.iter().flatten().any(|cost| *cost < 1.0) {
        return Err(format!("{what}: a key did nothing").into());
    }
    let ours = quantile(costs.into_iter().map(|costs| quantile(costs, 0.5)), 1.0);
    Ok(Figure { what, unit: "ms", ours, baseline: 16.0, goal: Goal::AtMost(1.0) })
}
