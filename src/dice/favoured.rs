//! Exact odds of a few dice that a feature rerolls or raises.

use super::{Chance, Die, Expression, Favour};

/// Enough for a weapon's dice, or two d20s.
const MOST_WAYS: usize = 20_000;

/// Gives every way that the dice can fall, one roll after another.
#[derive(Default)]
struct EveryWay {
    /// Each throw of the roll under way: the face, counted from 0, and how many faces there are.
    throws: Vec<(usize, usize)>,
    next: usize,
}

impl Chance for EveryWay {
    fn roll(&mut self) -> Die {
        Die::FACES[self.pick(6)]
    }

    fn pick(&mut self, count: usize) -> usize {
        if self.next == self.throws.len() {
            self.throws.push((0, count));
        }
        self.next += 1;
        self.throws[self.next - 1].0
    }
}

impl Expression {
    /// Totals, each with its chance. One may be listed several times. `None` if there are too many.
    pub fn outcomes_with(&self, favour: Favour) -> Option<Vec<(i64, f64)>> {
        if favour == Favour::default() {
            return Some(self.odds().ok()?.outcomes().to_vec());
        }
        let (mut ways, mut outcomes) = (EveryWay::default(), Vec::new());
        while outcomes.len() < MOST_WAYS {
            let total = self.roll_with(favour, &mut ways).ok()?.total;
            outcomes
                .push((total, ways.throws.iter().map(|(_, faces)| 1.0 / *faces as f64).product()));
            while ways.throws.pop_if(|(face, faces)| *face + 1 == *faces).is_some() {}
            let Some((face, _)) = ways.throws.last_mut() else { return Some(outcomes) };
            (*face, ways.next) = (*face + 1, 0);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rerolling_ones_and_twos_makes_each_d6_worth_25_sixths() {
        let favour = Favour { reroll_up_to: Some(2), at_least: None };
        let outcomes = Expression::parse("2d6").unwrap().outcomes_with(favour).unwrap();
        let mean: f64 = outcomes.iter().map(|(total, chance)| *total as f64 * chance).sum();
        assert!((mean - 25.0 / 3.0).abs() < 1e-9);
    }
}
