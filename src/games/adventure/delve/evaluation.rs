//! How good a position is, by rule of thumb.
//!
//! These weights decide which dungeon a seed gives at depths 1 to 5, so they cannot change.

use super::FloorView;
use crate::games::adventure::{Item, Outcome, Position, Stats};

/// What a point of health is worth, beside the weights below.
const HEALTH: i64 = 20;
const POWER: i64 = 60;

/// What a point of the sword's and the ham's damage and durability is worth, to somebody building
/// up the sword and to somebody building up the ham. A player is worth the better of the two.
/// Each row is where greedy play won most, in a hill climb from that side.
pub(super) const BUILDS: [Build; 2] = [[(35, 11), (12, 4)], [(8, 5), (39, 18)]];

type Build = [(i64, i64); 2];

/// How well off a player is, once they have made the best of any offer but a jar.
pub(super) fn worth(view: &FloorView, position: &Position) -> i64 {
    match (position.outcome, position.offer) {
        (Outcome::Lost, _) => -1,
        (Outcome::Unfinished, Some(item)) if item != Item::Jar => view
            .options(position)
            .map(|answer| worth(view, &view.after(position, answer)))
            .max()
            .unwrap_or(0),
        _ => BUILDS.into_iter().map(|build| worth_to(build, view, position)).max().unwrap_or(0),
    }
}

/// How well off a player is who builds up one weapon.
pub(super) fn worth_to(build: Build, view: &FloorView, position: &Position) -> i64 {
    let mut weapons = position.weapons;
    weapons[0].durability += view.rules.mending(position) * (view.stairs_below(position) as i64);
    let weigh = |(stats, (damage, durability)): (&Stats, (i64, i64))| {
        damage * stats.damage + durability * stats.durability
    };
    let powers = position.powers.iter().flat_map(|powers| powers.iter()).count() as i64;
    HEALTH * position.health + weapons.iter().zip(build).map(weigh).sum::<i64>() + POWER * powers
}

/// The first of the best.
pub(super) fn best<T, R: PartialOrd>(rated: impl Iterator<Item = (T, R)>) -> Option<(T, R)> {
    rated.reduce(|best, next| if next.1 > best.1 { next } else { best })
}
