//! A limit on the work of exact odds. It counts steps, so that every machine refuses the same rolls.

use crate::dice::DiceProblem;

/// In multiplications along an array: about half a second.
const STEPS: f64 = 1e9;
const MOST_TOTALS: f64 = 1e6;

pub struct Budget(f64);

impl Budget {
    pub fn new() -> Self {
        Self(STEPS)
    }

    /// Asks, before starting, for work of `steps` that gives at most `totals` different totals.
    pub fn spend(&mut self, steps: f64, totals: f64) -> Result<(), DiceProblem> {
        /// For making room for a total and copying it about.
        const STEPS_A_TOTAL: f64 = 50.0;
        self.0 -= steps + STEPS_A_TOTAL * totals;
        if self.0 < 0.0 || totals > MOST_TOTALS { Err(DiceProblem::OddsTooCostly) } else { Ok(()) }
    }
}
