//! The odds of one dice term: one throw, then one die with its explosions, then the pool.

use super::budget::Budget;
use super::ranks;
use super::run::Run;
use crate::dice::DiceProblem;
use crate::dice::pool::{Faces, Pool};

/// The most chance that one term may lose by not following explosions for ever.
const TAIL: f64 = 1e-12;

/// The chances given that no die explodes further than is followed, and the chance that one does.
pub fn chances(pool: &Pool, budget: &mut Budget) -> Result<(Run, f64), DiceProblem> {
    if pool.count == 0 {
        return Ok((Run::certain(0), 0.0));
    }
    let (die, cut) = die(pool, budget)?;
    let run = if pool.kept().len() == pool.count {
        let totals = pool.count as f64 * (die.width() - 1.0) + 1.0;
        // Doubling costs a third of the square, and an odd die is added on top.
        let added = (pool.count - 1) as f64 * die.width();
        budget.spend(totals * added / 2.0, totals)?;
        die.times(pool.count)
    } else {
        ranks::sum(die, pool.count, pool.kept(), budget)?
    };
    Ok((run, -(pool.count as f64 * (-cut).ln_1p()).exp_m1()))
}

fn die(pool: &Pool, budget: &mut Budget) -> Result<(Run, f64), DiceProblem> {
    let sides = pool.sides.count() as f64;
    budget.spend(sides * 50.0, sides)?;
    let throw = |exploding: bool| {
        let chance = |face| {
            let explodes = pool.explode.is_some_and(|faces| faces.include(face));
            if explodes == exploding { pool.chance_of(Faces::Exactly(face)) } else { 0.0 }
        };
        let chances: Vec<f64> = pool.sides.faces().map(chance).collect();
        Run::trimmed(*pool.sides.faces().start(), &chances)
    };
    let resting = throw(false);
    let again = pool.explode.map_or(0.0, |faces| pool.chance_of(faces));
    if again == 0.0 {
        return Ok((resting, 0.0));
    }
    let exploding = throw(true);
    let throws = ((TAIL / pool.count as f64).ln() / again.ln()).ceil();
    let totals = throws * (exploding.highest().abs().max(1) as f64) + sides;
    budget.spend(throws * totals * (exploding.width() + 8.0) / 2.0, totals)?;
    let mut die = resting.clone();
    for _ in 1..throws as usize {
        die = resting.or(&exploding.plus(&die));
    }
    let cut = again.powf(throws);
    die.chances.iter_mut().for_each(|chance| *chance /= 1.0 - cut);
    Ok((die, cut))
}
