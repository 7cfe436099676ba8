//! Dealing and proving a dungeon, against the length of a frame.

use std::time::Instant;

use crate::{Figure, Goal, Outcome, quantile};

const SEEDS: u32 = 2_000;

pub fn measure() -> Outcome<Vec<Figure>> {
    let time = |depth: u8, seed: u32| {
        let began = Instant::now();
        hearthside::internals::deal(&seed.to_string(), depth);
        began.elapsed().as_secs_f64() * 1e3
    };
    let times: Vec<f64> = (0..SEEDS).map(|seed| time(0, seed)).collect();
    let slow_at = |depth| quantile((0..SEEDS / 4).map(|seed| time(depth, seed)), 0.99);
    let deeper = Figure {
        what: "Dealing at the slowest of depths 1 to 5, 99th percentile, against its allowance",
        unit: "ms",
        ours: (1..=5).map(slow_at).fold(0.0, f64::max),
        baseline: 250.0,
        goal: Goal::AtMost(1.0),
    };
    let figure = |what, fraction, baseline| Figure {
        what,
        unit: "ms",
        ours: quantile(times.iter().copied(), fraction),
        baseline,
        goal: Goal::AtMost(1.0),
    };
    Ok(vec![
        figure("Dealing a dungeon, median, against a frame", 0.5, 16.0),
        figure("Dealing a dungeon, 99th percentile, against its allowance", 0.99, 250.0),
        deeper,
    ])
}
