//! Somebody's rolls, set against what fair dice do.

use std::ops::RangeInclusive;

use super::Die;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally([usize; 6]);

impl Tally {
    pub fn count(&self, face: Die) -> usize {
        self.0[usize::from(face.pips()) - 1]
    }

    pub fn rolls(&self) -> usize {
        self.0.iter().sum()
    }

    /// The sum of all the rolls.
    pub fn total(&self) -> usize {
        self.0.iter().zip(1..).map(|(count, pips)| count * pips).sum()
    }

    /// The totals that this many fair rolls stay within at least 19 times in 20, worked out exactly.
    pub fn usual_totals(&self) -> RangeInclusive<usize> {
        let rolls = self.rolls();
        // The chance of each total, from the lowest possible up.
        let mut chances = vec![1.0_f64];
        for _ in 0..rolls {
            let sixths = |at: usize| {
                chances[at.saturating_sub(5)..chances.len().min(at + 1)].iter().sum::<f64>() / 6.0
            };
            chances = (0..chances.len() + 5).map(sixths).collect();
        }
        let mut tail = 0.0;
        let rare = chances.iter().take_while(|chance| {
            tail += **chance;
            tail <= 0.025
        });
        let rare = rare.count();
        rolls + rare..=6 * rolls - rare
    }
}

impl FromIterator<Die> for Tally {
    fn from_iter<T: IntoIterator<Item = Die>>(rolls: T) -> Self {
        let mut tally = Self::default();
        for roll in rolls {
            tally.0[usize::from(roll.pips()) - 1] += 1;
        }
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_totals_leave_out_the_rarest_fortieth_at_each_end() {
        let usual = |rolls| std::iter::repeat_n(Die(6), rolls).collect::<Tally>().usual_totals();
        // Of 216 throws of three dice, 4 give less than 5 and 10 give less than 6.
        assert_eq!([0, 1, 2, 3].map(usual), [0..=0, 1..=6, 2..=12, 5..=16]);
    }
}
