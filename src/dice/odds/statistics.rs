//! What people read off a distribution: its mean, the chance of a target, and bars for a chart.

use super::Odds;

/// Neighbouring totals, taken together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub lowest: i64,
    pub highest: i64,
    pub chance: f64,
}

impl Odds {
    pub fn mean(&self) -> f64 {
        self.outcomes.iter().map(|(total, chance)| *total as f64 * chance).sum()
    }

    pub fn at_least(&self, target: i64) -> f64 {
        if target <= self.min() {
            return 1.0;
        }
        self.between(target, i64::MAX).min(1.0)
    }

    pub fn between(&self, lowest: i64, highest: i64) -> f64 {
        let from = &self.outcomes[self.outcomes.partition_point(|(total, _)| *total < lowest)..];
        from.iter().take_while(|(total, _)| *total <= highest).fold(0.0, |sum, (_, one)| sum + one)
    }

    /// At most `most` bars of equal width. Where there is not room for every total, the ends that
    /// would be too low to see are left out.
    pub fn bars(&self, most: usize) -> Vec<Bar> {
        const UNSEEN: f64 = 0.002;
        let (mut first, mut last) = (self.min(), self.max());
        if last.abs_diff(first) >= most as u64 {
            let peak = self.outcomes.iter().fold(0.0, |peak, (_, chance)| chance.max(peak));
            let mut seen = self.outcomes.iter().filter(|(_, chance)| *chance >= peak * UNSEEN);
            first = seen.next().map_or(first, |(total, _)| *total);
            last = seen.next_back().map_or(first, |(total, _)| *total);
        }
        let (start, end) = (i128::from(first), i128::from(last));
        let mut width = (end - start) / most as i128 + 1;
        if width > 1 {
            // Were only every other total possible, bars three wide would make a saw of the chart.
            let gaps = self.outcomes.windows(2).map(|pair| pair[1].0.abs_diff(pair[0].0));
            let stride = i128::from(gaps.min().unwrap_or(1));
            width = (width + stride - 1) / stride * stride;
        }
        let bar = |index: i128| {
            let lowest = (start + index * width) as i64;
            let highest = (start + (index + 1) * width - 1).min(self.max().into()) as i64;
            Bar { lowest, highest, chance: self.between(lowest, highest) }
        };
        (0..=(end - start) / width).map(bar).collect()
    }
}
