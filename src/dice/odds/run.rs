//! The chances of a run of consecutive totals, which is the quick form for adding dice.

#[derive(Clone)]
pub struct Run {
    pub lowest: i64,
    /// Never empty.
    pub chances: Vec<f64>,
}

impl Run {
    pub fn certain(total: i64) -> Self {
        Self { lowest: total, chances: vec![1.0] }
    }

    /// Without the impossible totals at either end.
    pub fn trimmed(lowest: i64, chances: &[f64]) -> Self {
        let first = chances.iter().position(|chance| *chance > 0.0).unwrap_or(0);
        let last = chances.iter().rposition(|chance| *chance > 0.0).unwrap_or(0);
        Self { lowest: lowest + first as i64, chances: chances[first..=last].to_vec() }
    }

    pub fn highest(&self) -> i64 {
        self.lowest + self.chances.len() as i64 - 1
    }

    pub fn width(&self) -> f64 {
        self.chances.len() as f64
    }

    pub fn negated(mut self) -> Self {
        self.lowest = -self.highest();
        self.chances.reverse();
        self
    }

    /// The sum of this and an independent `other`.
    pub fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (shift, weight) in self.chances.iter().enumerate() {
            add_scaled(&mut chances[shift..], &other.chances, *weight);
        }
        Self { lowest: self.lowest + other.lowest, chances }
    }

    /// The sum of `count` like this, by repeated doubling.
    pub fn times(&self, count: usize) -> Self {
        if count == 0 {
            return Self::certain(0);
        }
        let half = self.times(count / 2);
        let even = half.plus(&half);
        if count.is_multiple_of(2) { even } else { even.plus(self) }
    }

    /// Either this or `other`, where the two cannot both happen.
    pub fn or(&self, other: &Self) -> Self {
        let lowest = self.lowest.min(other.lowest);
        let mut chances = vec![0.0; (self.highest().max(other.highest()) - lowest) as usize + 1];
        for run in [self, other] {
            add_scaled(&mut chances[(run.lowest - lowest) as usize..], &run.chances, 1.0);
        }
        Self { lowest, chances }
    }
}

/// Nearly all the time that odds take is spent here.
pub fn add_scaled(sums: &mut [f64], chances: &[f64], weight: f64) {
    if weight < f64::MIN_POSITIVE {
        return;
    }
    // Products that underflow are many times slower, and in a large pool the ends are full of them.
    let least = f64::MIN_POSITIVE / weight;
    let start = chances.iter().position(|chance| *chance >= least).unwrap_or(0);
    let end = chances.iter().rposition(|chance| *chance >= least).map_or(0, |last| last + 1);
    for (sum, chance) in sums[start..end].iter_mut().zip(&chances[start..end]) {
        *sum += weight * chance;
    }
}
