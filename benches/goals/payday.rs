//! `payday simulate`, start-up included, against OpenSpiel's rollouts and against itself.

use std::process::Command;
use std::time::Instant;

use crate::{Figure, Goal, Outcome, quantile};

const ROUNDS: usize = 7;

pub fn measure() -> Outcome<Vec<Figure>> {
    let (mut pig, mut one, mut two) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let printed = Command::new("python3")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/pig.py"))
            .output()?;
        let steps = String::from_utf8(printed.stdout)?.trim().parse::<f64>();
        pig.push(steps.map_err(|_| String::from_utf8_lossy(&printed.stderr).into_owned())? / 1e6);
        one.push(millions_of_turns_a_second("1")?);
        two.push(millions_of_turns_a_second("2")?);
    }
    let [pig, one, two] = [pig, one, two].map(|rates| quantile(rates, 0.5));
    Ok(vec![
        Figure {
            what: "Hard's slowest decision, against its allowance",
            unit: "ms",
            ours: slowest_decision()?,
            baseline: 200.0,
            goal: Goal::AtMost(1.0),
        },
        Figure {
            what: "PayDay turns on one thread, against Pig's steps",
            unit: "M/s",
            ours: one,
            baseline: pig,
            goal: Goal::AtLeast(2.0),
        },
        Figure {
            what: "PayDay turns on two threads, against one",
            unit: "M/s",
            ours: two,
            baseline: one,
            goal: Goal::AtLeast(1.7),
        },
    ])
}

/// Over whole games at the smallest table and the largest, each the quickest of three tries.
fn slowest_decision() -> Outcome<f64> {
    let mut slowest = 0.0_f64;
    for (players, months) in [(2, 1), (2, 3), (6, 6)] {
        hearthside::internals::each_hard_decision(players, months, &mut |decide| {
            let timed = |_| {
                let began = Instant::now();
                decide();
                began.elapsed().as_secs_f64() * 1e3
            };
            slowest = slowest.max((0..3).map(timed).fold(f64::MAX, f64::min));
        })?;
    }
    Ok(slowest)
}

fn millions_of_turns_a_second(threads: &str) -> Outcome<f64> {
    let began = Instant::now();
    let arguments =
        ["payday", "simulate", "--games", "4000000", "--seed", "1", "--json", "--threads", threads];
    let printed = Command::new(env!("CARGO_BIN_EXE_hearthside")).args(arguments).output()?;
    let seconds = began.elapsed().as_secs_f64();
    let totals: serde_json::Value = serde_json::from_slice(&printed.stdout)?;
    Ok(totals["turns"].as_f64().ok_or("no turns")? / seconds / 1e6)
}
