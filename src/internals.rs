//! What the benchmarks time from inside. It is offered to nobody else.

use crate::dice::{Expression, Seed};
use crate::games::adventure::Delve;

/// Deals and proves the seed's dungeon.
pub fn deal(seed: &str) {
    std::hint::black_box(Delve::deal(&Seed::new(seed), None));
}

/// Reads an expression, works out its whole distribution, and gives the mean.
pub fn mean(typed: &str) -> Result<f64, Box<dyn std::error::Error>> {
    Ok(Expression::parse(typed)?.odds()?.mean())
}
