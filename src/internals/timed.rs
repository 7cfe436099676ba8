//! What the benchmarks time from inside.

use crate::dice::{Expression, Seed};
use crate::games::adventure::Delve;

/// Deals and proves the seed's dungeon.
pub fn deal(seed: &str, depth: u8) {
    std::hint::black_box(Delve::deal(&Seed::new(seed), depth, None));
}

/// Reads an expression, works out its whole distribution, and gives the mean.
pub fn mean(typed: &str) -> Result<f64, Box<dyn std::error::Error>> {
    Ok(Expression::parse(typed)?.odds()?.mean())
}

/// Plays a Full Month, and hands over Hard's work at each decision.
pub fn each_hard_decision(
    players: usize,
    months: u8,
    visit: &mut dyn FnMut(&dyn Fn()),
) -> Result<(), Box<dyn std::error::Error>> {
    use crate::games::Record;
    use crate::games::payday::{PayDay, Style};
    let mut record = Record::new(PayDay::month(months, players)?, crate::dice::Seed::new("1"));
    while record.play(Style::Normal.choose(record.rules(), record.state())).is_ok() {
        if record.state().phase.is_decision() {
            visit(&|| _ = std::hint::black_box(Style::Hard.choose(record.rules(), record.state())));
        }
    }
    Ok(())
}
