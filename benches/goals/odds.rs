//! Exact odds against icepool's, with start-up left out on both sides.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use crate::{Figure, Goal, Outcome, quantile};

const ROUNDS: usize = 7;

pub fn measure() -> Outcome<Vec<Figure>> {
    Ok(vec![
        figure("Odds of 60d20kh30, against icepool's", "60d20kh30", ["60", "20", "30"])?,
        figure("Odds of 300d6, against icepool's", "300d6", ["300", "6", "300"])?,
    ])
}

/// `pool` is the same roll as `typed`: how many dice, their sides, and how many are kept.
fn figure(what: &'static str, typed: &str, pool: [&str; 3]) -> Outcome<Figure> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (seconds, expected) = icepool(pool)?;
        theirs.push(1.0 / seconds);
        let began = Instant::now();
        let mean = hearthside::internals::mean(black_box(typed))?;
        ours.push(1.0 / began.elapsed().as_secs_f64());
        if (mean - expected).abs() > 1e-9 {
            return Err(
                format!("the mean of {typed} is {mean}, but icepool gives {expected}").into()
            );
        }
    }
    let [ours, baseline] = [ours, theirs].map(|rates| quantile(rates, 0.5));
    Ok(Figure { what, unit: "/s", ours, baseline, goal: Goal::AtLeast(20.0) })
}

/// Its seconds and its mean. Each round has a new process, because icepool remembers its answers.
fn icepool(pool: [&str; 3]) -> Outcome<(f64, f64)> {
    let printed = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/odds.py"))
        .args(pool)
        .output()?;
    serde_json::from_slice(&printed.stdout)
        .map_err(|_| String::from_utf8_lossy(&printed.stderr).into_owned().into())
}
