//! What an action on a sheet costs must not depend on how much content is installed.

use std::time::Instant;

use crate::{Figure, Goal, Outcome, quantile};

const ROUNDS: usize = 301;

pub fn measure() -> Outcome<Vec<Figure>> {
    let rests = [hearthside::internals::long_rest(2_000)?, hearthside::internals::long_rest(20)?];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (rest, times) in rests.iter().zip(&mut times) {
            let began = Instant::now();
            rest();
            times.push(began.elapsed().as_secs_f64() * 1e6);
        }
    }
    let [ours, baseline] = times.map(|times| quantile(times, 0.5));
    let what = "A long rest where the ruleset knows 2,000 spells, against 20";
    Ok(vec![Figure { what, unit: "µs", ours, baseline, goal: Goal::AtMost(1.1) }])
}
