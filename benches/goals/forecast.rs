//! `forecast`, start-up included: a real party against plain monsters, and two threads against one.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::{Figure, Goal, Outcome, quantile};

const ROUNDS: usize = 7;
const PLAIN: &str = "--ruleset 5e-2014 --party Orc=4 --foe Hobgoblin=4";
const PARTY: &str = "--ruleset 5e-2024 --party Wizard --party Cleric --party Fighter --party Rogue \
    --foe Troll=2 --foe Ghoul=4";
/// The window shows its first figure after so many fights.
const FIRST_STAGE: u32 = 200;

pub fn measure() -> Outcome<Vec<Figure>> {
    let folder = tempfile::tempdir()?;
    let data = folder.path();
    for (class, best) in [
        ("Wizard", "intelligence"),
        ("Cleric", "wisdom"),
        ("Fighter", "strength"),
        ("Rogue", "dexterity"),
    ] {
        let scores = format!("--set {best}=15 --set constitution=14");
        let calling = format!("--ruleset 5e-2024 --race Human --profession {class} --level 5");
        seconds(data, &format!("add --name {class} {calling} {scores}"))?;
        seconds(data, &format!("sheet {class} choose --auto --seed 1"))?;
    }
    let runs = [
        (PLAIN, 1_000_000, 1),
        (PARTY, 1_000_000, 1),
        (PARTY, 1_000_000, 2),
        (PARTY, FIRST_STAGE, 2),
    ];
    let mut times: [Vec<f64>; 4] = Default::default();
    for _ in 0..ROUNDS {
        for ((sides, fights, threads), times) in runs.iter().zip(&mut times) {
            let flags = format!("--fights {fights} --threads {threads} --seed 1 --json");
            times.push(seconds(data, &format!("forecast {sides} {flags}"))?);
        }
    }
    // The seconds for a million fights are the microseconds for one.
    let [plain, party, on_two, first] = times.map(|times| quantile(times, 0.5));
    Ok(vec![
        Figure {
            what: "A forecast fight of four level 5 characters against six monsters, against a plain one",
            unit: "µs",
            ours: party,
            baseline: plain,
            goal: Goal::AtMost(10.0),
        },
        Figure {
            what: "Forecast fights on two threads, against one",
            unit: "k/s",
            ours: 1e3 / on_two,
            baseline: 1e3 / party,
            goal: Goal::AtLeast(1.7),
        },
        Figure {
            what: "A forecast's first figure, against a key press",
            unit: "ms",
            ours: first * 1e3,
            baseline: 100.0,
            goal: Goal::AtMost(1.0),
        },
    ])
}

fn seconds(data: &Path, arguments: &str) -> Outcome<f64> {
    let began = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hearthside"));
    let done = command.env("XDG_DATA_HOME", data).args(arguments.split_whitespace()).output()?;
    if !done.status.success() {
        return Err(String::from_utf8_lossy(&done.stderr).into_owned().into());
    }
    Ok(began.elapsed().as_secs_f64())
}
