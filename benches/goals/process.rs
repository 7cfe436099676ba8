//! What one run of a program costs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{Figure, Goal, Outcome, quantile};

pub const HEARTHSIDE: &str = env!("CARGO_BIN_EXE_hearthside");

const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    pub megabytes: f64,
}

/// Runs `words` with its data in `home`, under GNU time, which reports the peak resident set.
pub fn cost(home: &Path, words: &[&str]) -> Outcome<Cost> {
    let began = Instant::now();
    let done = Command::new("time")
        .args(["-f", "%M"])
        .args(words)
        .env("XDG_DATA_HOME", home)
        .current_dir(home)
        .stdout(Stdio::null())
        .output()?;
    let (milliseconds, said) =
        (began.elapsed().as_secs_f64() * 1e3, String::from_utf8(done.stderr)?);
    if !done.status.success() {
        return Err(format!("{words:?} failed: {said}").into());
    }
    Ok(Cost {
        milliseconds,
        megabytes: said.lines().last().unwrap_or_default().parse::<f64>()? / 1024.0,
    })
}

/// The medians of two things, run turn about.
pub fn side_by_side(mut run: impl FnMut(usize) -> Outcome<Cost>) -> Outcome<[Cost; 2]> {
    let rounds = (0..ROUNDS).map(|_| Ok([run(0)?, run(1)?])).collect::<Outcome<Vec<_>>>()?;
    let median = |which: usize, part: fn(Cost) -> f64| {
        quantile(rounds.iter().map(|round| part(round[which])), 0.5)
    };
    Ok([0, 1].map(|which| Cost {
        milliseconds: median(which, |cost| cost.milliseconds),
        megabytes: median(which, |cost| cost.megabytes),
    }))
}

/// Ten times the work may take twelve times the time and the memory.
pub fn tenfold(what: &'static str, [small, large]: [Cost; 2]) -> [Figure; 2] {
    let figure = |what, unit, ours, baseline| Figure {
        what,
        unit,
        ours,
        baseline,
        goal: Goal::AtMost(12.0),
    };
    [
        figure(what, "ms", large.milliseconds, small.milliseconds),
        figure("Peak memory of that", "MB", large.megabytes, small.megabytes),
    ]
}
