//! Packs cost nothing until they are needed, and a search among 20,000 entries fits in a frame.

use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::launch::Subject;
use crate::process::{HEARTHSIDE, cost};
use crate::roster::{self, Kind};
use crate::screen::Screen;
use crate::window::Window;
use crate::{Figure, Goal, Outcome, median_round, quantile};

const ENTRIES: usize = 20_000;
const ROUNDS: usize = 41;

pub fn measure() -> Outcome<Vec<Figure>> {
    // An earlier build, to be the baseline in the place of this one with no pack added.
    let before = std::env::var("BEFORE").unwrap_or(HEARTHSIDE.into());
    let (with_pack, without) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let sides = [(HEARTHSIDE, with_pack.path()), (before.as_str(), without.path())];
    sides.iter().try_for_each(|(_, home)| roster::write(home, Kind::Fifth, 10_000).map(drop))?;
    // An earlier build may open at another size.
    let settings =
        json!({ "format": "hearthside-settings", "version": 1, "width": 1280, "height": 720 });
    for (_, home) in sides {
        std::fs::write(home.join("hearthside/settings.json"), settings.to_string())?;
    }
    add_large_pack(with_pack.path())?;
    let figure = |what, [ours, baseline]: [Vec<f64>; 2]| {
        let (ours, baseline) = median_round(&ours, &baseline);
        Figure { what, unit: "ms", ours, baseline, goal: Goal::AtMost(1.05) }
    };
    Ok(vec![
        figure("Launch with a pack of 20,000 entries, against with none", launches(sides)?),
        figure("`list` likewise", lists(sides)?),
        keystroke()?,
    ])
}

/// Copies of the 2024 SRD's entries under new names, each with its description as a book's text.
fn add_large_pack(home: &Path) -> Outcome<()> {
    let mut list = Command::new(HEARTHSIDE);
    list.args(["compendium", "list", "--ruleset", "5e-2024", "--json"]).env("XDG_DATA_HOME", home);
    let shipped: Vec<Value> = serde_json::from_slice(&list.output()?.stdout)?;
    let mut kinds = Map::new();
    for (number, entry) in shipped.iter().cycle().take(ENTRIES).enumerate() {
        // A word of its own, so that there are as many words to search as in real books.
        let word: String = format!("{:x}", number * 7919).chars().map(letter).collect();
        let mut copy = entry["mechanics"].clone();
        copy["name"] = format!("{word} {}", entry["name"].as_str().unwrap_or_default()).into();
        (copy["id"], copy["like"], copy["text"]) = ("".into(), Value::Null, entry["text"].clone());
        let list = kinds.entry(entry["kind"].as_str().unwrap_or_default()).or_insert(json!([]));
        list.as_array_mut().ok_or("no list")?.push(copy);
    }
    let pack = json!({
        "format": "hearthside-pack", "version": 1, "id": "large", "rulesets": ["5e-2024"], "compendium": kinds,
    });
    std::fs::write(home.join("large.json"), pack.to_string())?;
    cost(home, &[HEARTHSIDE, "packs", "add", "large.json"]).map(drop)
}

fn letter(digit: char) -> char {
    b"etaoinshrdlcumfg"[digit.to_digit(16).unwrap_or(0) as usize].into()
}

fn launches(sides: [(&str, &Path); 2]) -> Outcome<[Vec<f64>; 2]> {
    let screen = Screen::start(sides[0].1)?;
    let [ours, baseline] = sides.map(|(program, home)| {
        let mut command = Command::new(program);
        command.env("XDG_DATA_HOME", home).env("XDG_CACHE_HOME", home.join("cache"));
        Subject::learn(command, 260, &screen)
    });
    let mut subjects = [ours?, baseline?];
    for _ in 0..ROUNDS {
        subjects.iter_mut().try_for_each(|subject| subject.time(&screen))?;
    }
    Ok(subjects.map(|subject| subject.milliseconds))
}

fn lists(sides: [(&str, &Path); 2]) -> Outcome<[Vec<f64>; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for ((program, home), times) in sides.iter().zip(&mut times) {
            times.push(cost(home, &[program, "list"])?.milliseconds);
        }
    }
    Ok(times)
}

/// The slowest key of a search with a slip in it. The card is drawn only once typing has paused.
fn keystroke() -> Outcome<Figure> {
    let window = Window::open(Kind::Fifth, 1, false)?;
    add_large_pack(window.folder.path())?;
    window.press(&["alt+4"], 500)?;
    let keys = [["f", "i", "e", "r", "b", "a", "l", "l"], ["BackSpace"; 8]].concat();
    let mut costs = vec![Vec::new(); keys.len()];
    for _ in 0..5 {
        for (key, costs) in keys.iter().zip(&mut costs) {
            let before = window.main_thread()?;
            window.screen.xdotool(&["key", key])?;
            sleep(Duration::from_millis(100));
            costs.push(window.main_thread()? - before);
            sleep(Duration::from_millis(400));
        }
    }
    // Nothing is drawn in less.
    if costs.iter().flatten().any(|cost| *cost < 1.0) {
        return Err("a key in the compendium's search did nothing".into());
    }
    let ours = quantile(costs.into_iter().map(|costs| quantile(costs, 0.5)), 1.0);
    let what = "A search keystroke, among 20,000 compendium entries";
    Ok(Figure { what, unit: "ms", ours, baseline: 16.0, goal: Goal::AtMost(1.0) })
}
