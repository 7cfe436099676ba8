//! All that the main thread does because of one key, drawing included, against a frame.

use crate::roster::Kind;
use crate::window::Window;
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
        window.press(&["Escape", "ctrl+o", "End", "x", "Return"], 300)?;
        // The same edit as the form's, with no dialog to close.
        figures.push(figure(edit, &window, &["ctrl+z", "ctrl+shift+z"])?);
    }
    Ok(figures)
}

/// The slowest of `keys`, each taken at its median.
fn figure(what: &'static str, window: &Window, keys: &[&str]) -> Outcome<Figure> {
    let mut costs = vec![Vec::new(); keys.len()];
    for _ in 0..ROUNDS {
        for (key, costs) in keys.iter().zip(&mut costs) {
            let before = window.main_thread()?;
            window.press(&[key], 200)?;
            costs.push(window.main_thread()? - before);
        }
    }
    let ours = quantile(costs.into_iter().map(|costs| quantile(costs, 0.5)), 1.0);
    Ok(Figure { what, unit: "ms", ours, baseline: 16.0, goal: Goal::AtMost(1.0) })
}
