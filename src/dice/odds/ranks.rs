//! The sum of the dice that are kept, without listing the ways that a pool can fall.
//!
//! The faces are dealt out from the highest down. After each, all that matters is how many dice
//! have a face so far and what the kept ones among them add up to. Once the last kept die has its
//! face, the rest make no difference.

use std::ops::Range;

use super::budget::Budget;
use super::run::{Run, add_scaled};
use crate::dice::DiceProblem;

/// The sum of those of `count` dice whose ranks, from the lowest up, are `kept`.
pub fn sum(
    die: Run,
    count: usize,
    kept: Range<usize>,
    budget: &mut Budget,
) -> Result<Run, DiceProblem> {
    let (below, above) = (kept.start, count - kept.end);
    if above > below {
        // Starting from the nearer end deals fewer dice.
        return sum(die.negated(), count, above..count - below, budget).map(Run::negated);
    }
    let (enough, faces) = (count - below, die.chances.len());
    let totals = kept.len() * (faces - 1) + 1;
    let (width, size, states) = (die.width(), kept.len() as f64, enough as f64);
    let adding = width * width * size * (size * size - 1.0) / 12.0;
    let counting = width * states * (20.0 * count as f64 + 20.0 * states + 100.0);
    budget.spend(adding + counting, totals as f64)?;

    let running = |sum: &mut f64, chance: &f64| {
        *sum += chance;
        Some(*sum)
    };
    let up_to: Vec<f64> = die.chances.iter().scan(0.0, running).collect();
    // By dice dealt, then by how far the kept ones fall short of showing the highest face.
    let mut dealt = vec![Vec::new(); enough + 1];
    dealt[0].push(1.0);
    for (short, face) in (0..faces).rev().enumerate().filter(|(_, face)| die.chances[*face] > 0.0) {
        let lower = face.checked_sub(1).map_or(0.0, |face| up_to[face]);
        for before in (0..enough).rev() {
            let (earlier, later) = dealt.split_at_mut(before + 1);
            let from = &mut earlier[before];
            if from.is_empty() {
                continue;
            }
            let mut showing = binomial(count - before, die.chances[face], lower);
            showing[enough - before] = showing[enough - before..].iter().sum();
            for ((after, to), weight) in (before + 1..).zip(later).zip(&showing[1..]) {
                let shift = short * after.saturating_sub(before.max(above));
                to.resize(to.len().max(shift + from.len()), 0.0);
                add_scaled(&mut to[shift..], from, *weight);
            }
            from.iter_mut().for_each(|chance| *chance *= showing[0]);
        }
    }
    let mut chances = dealt.swap_remove(enough);
    chances.resize(totals, 0.0);
    chances.reverse();
    Ok(Run { lowest: die.lowest * kept.len() as i64, chances })
}

/// The chance of each number of hits in `tries`, at odds of `hit` to `miss`.
fn binomial(tries: usize, hit: f64, miss: f64) -> Vec<f64> {
    // Working outwards from the likeliest number, nothing overflows however many dice there are.
    let likeliest = (((tries + 1) as f64 * hit / (hit + miss)) as usize).min(tries);
    let mut chances = vec![0.0; tries + 1];
    chances[likeliest] = 1.0;
    for hits in likeliest..tries {
        chances[hits + 1] =
            chances[hits] * ((tries - hits) as f64 * hit / ((hits + 1) as f64 * miss));
    }
    for hits in (0..likeliest).rev() {
        chances[hits] =
            chances[hits + 1] * ((hits + 1) as f64 * miss / ((tries - hits) as f64 * hit));
    }
    let whole: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= whole);
    chances
}
