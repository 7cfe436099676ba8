//! Measures how often each relic is the better of the two that are offered.

use rayon::prelude::*;

use super::bots::nth_seed;
use super::pathfinder::find_path;
use super::plan::PROOF_WIDTH;
use super::{Delve, Door};
use crate::dice::Seed;
use crate::games::adventure::{Item, Relic};

/// For each of [`Relic::ALL`], in how many of its offers it was better, and in how many worse. The
/// better one is that with which the best line found ends with more health, or wins at all.
pub fn try_relics(
    depth: u8,
    games: u64,
    seed: &Seed,
    progress: impl Fn() + Sync,
) -> [[u64; 2]; Relic::ALL.len()] {
    let none = || [[0; 2]; Relic::ALL.len()];
    let trial = |mut counts: [[u64; 2]; Relic::ALL.len()], number| {
        let delve = Delve::deal(&nth_seed(seed, number), depth, None);
        for (floor, shrine) in delve.floors.iter().map(|floor| floor.forks[0]).enumerate() {
            let health = shrine.map(|door| {
                let mut forced = delve.clone();
                forced.floors[floor].forks[0] = [door; 2];
                find_path(&forced, &forced.entrance(), 4 * PROOF_WIDTH, 0)
                    .map(|path| path.end.health)
            });
            for (side, Door { loot, .. }) in shrine.into_iter().enumerate() {
                if let Some(Item::Relic(relic)) = loot.filter(|_| health[0] != health[1]) {
                    counts[relic as usize][usize::from(health[side] < health[1 - side])] += 1;
                }
            }
        }
        progress();
        counts
    };
    (1..=games).into_par_iter().fold(none, trial).reduce(none, |ours, theirs| {
        std::array::from_fn(|relic| [0, 1].map(|kind| ours[relic][kind] + theirs[relic][kind]))
    })
}
