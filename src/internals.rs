//! What the benchmarks time from inside. It is offered to nobody else.

use crate::dice::Seed;
use crate::games::adventure::Delve;

/// Deals and proves the seed's dungeon.
pub fn deal(seed: &str) {
    std::hint::black_box(Delve::deal(&Seed::new(seed), None));
}
