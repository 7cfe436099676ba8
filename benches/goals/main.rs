//! The speed goals, each as a ratio between two things measured in this run.

mod bare;
mod compendium;
mod delve;
mod forecast;
mod import;
mod lasting;
mod launch;
mod odds;
mod payday;
mod process;
mod response;
mod rest;
mod roster;
mod saving;
mod scale;
mod screen;
mod window;

use std::process::ExitCode;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Benchmark = fn() -> Outcome<Vec<Figure>>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("launch", launch::measure),
    ("response", response::measure),
    ("pages", response::pages),
    ("play", response::play),
    ("compendium", compendium::measure),
    ("rest", rest::measure),
    ("saving", saving::measure),
    ("scale", scale::measure),
    ("idle", lasting::idle),
    ("memory", lasting::memory),
    ("payday", payday::measure),
    ("delve", delve::measure),
    ("forecast", forecast::measure),
    ("odds", odds::measure),
    ("import", import::measure),
];

struct Figure {
    what: &'static str,
    unit: &'static str,
    ours: f64,
    baseline: f64,
    goal: Goal,
}

enum Goal {
    AtMost(f64),
    AtLeast(f64),
    /// The figure is only for the record.
    None,
}

fn main() -> Outcome<ExitCode> {
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if asked == [bare::FLAG] {
        bare::run();
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(unknown) = asked.iter().find(|word| BENCHMARKS.iter().all(|(name, _)| name != word))
    {
        return Err(format!("there is no benchmark called {unknown}").into());
    }
    println!("| Work | Ours | Baseline | Ratio | Goal | Met |\n|---|---|---|---|---|---|");
    let mut all_met = true;
    for (_, measure) in BENCHMARKS
        .iter()
        .filter(|(name, _)| asked.is_empty() || asked.iter().any(|word| word == name))
    {
        for Figure { what, unit, ours, baseline, goal } in measure()? {
            let ratio = ours / baseline;
            let (goal, met) = match goal {
                Goal::AtMost(most) => (format!("≤ {most}"), ratio <= most),
                Goal::AtLeast(least) => (format!("≥ {least}"), ratio >= least),
                Goal::None => ("none".into(), true),
            };
            let verdict = if goal == "none" {
                ""
            } else if met {
                "yes"
            } else {
                "NO"
            };
            println!(
                "| {what} | {ours:.1} {unit} | {baseline:.1} {unit} | {ratio:.2} | {goal} | {verdict} |"
            );
            all_met &= met;
        }
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Of rounds that each measured both sides, the one whose ratio is the median. A machine whose speed
/// swings from second to second would put two separate medians further apart than the sides are.
fn median_round(ours: &[f64], baseline: &[f64]) -> (f64, f64) {
    let mut rounds: Vec<_> = ours.iter().copied().zip(baseline.iter().copied()).collect();
    rounds.sort_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
    rounds[rounds.len() / 2]
}

/// The value that `fraction` of `values` lie below.
fn quantile(values: impl IntoIterator<Item = f64>, fraction: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * fraction).round() as usize]
}
