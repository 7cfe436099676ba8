//! What is known to lose from one place. A long search spends nearly all its time comparing
//! positions with these.

use crate::games::adventure::{Position, Powers, Relics};

/// All that a player has. The rules see to it that more of any of it never hurts, so whoever has
/// no more than a loser had will lose too.
#[derive(Clone, Copy, Debug)]
pub struct Resources([i64; 7], [Powers; 2], Relics);

impl Resources {
    pub fn of(position: &Position) -> Self {
        let Position { health, weapons: [sword, ham], gilding, powers, relics, .. } = *position;
        // Fewer opened jars are better. `Packed` cannot tell negative numbers apart.
        let jars = i64::from(u8::MAX - position.jars_opened);
        let numbers =
            [health, sword.damage, sword.durability, gilding, ham.damage, ham.durability, jars];
        Self(numbers, powers, relics)
    }

    fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(ours, theirs)| *ours >= theirs)
            && self.1.iter().zip(other.1).all(|(ours, theirs)| ours.includes(theirs))
            && self.2.includes(other.2)
    }
}

/// The numbers of some [`Resources`] in one word, so that one subtraction compares them all. Each is
/// held to 0 to 255, and has a spare bit above it.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const SPARE_BITS: u64 = 0o400_400_400_400_400_400_400;

    fn of(resources: &Resources) -> Self {
        Self(resources.0.iter().fold(0, |word, number| word << 9 | (*number).clamp(0, 255) as u64))
    }

    /// A number that is smaller than the other's borrows its spare bit.
    fn may_cover(self, other: Self) -> bool {
        ((self.0 | Self::SPARE_BITS) - other.0) & Self::SPARE_BITS == Self::SPARE_BITS
    }
}

/// The best resources that have lost, each of them both packed and whole.
#[derive(Default)]
pub struct Losers {
    packed: Vec<Packed>,
    whole: Vec<Resources>,
}

impl Losers {
    pub fn any_covers(&self, resources: &Resources) -> bool {
        let packed = Packed::of(resources);
        let mut newest_first = self.packed.iter().zip(&self.whole).rev();
        newest_first.any(|(loser, whole)| loser.may_cover(packed) && whole.covers(resources))
    }

    /// Those that it covers have nothing more to tell, and are dropped.
    pub fn add(&mut self, resources: Resources) {
        let (packed, mut end) = (Packed::of(&resources), self.packed.len());
        while let Some(at) = self.packed[..end].iter().rposition(|loser| packed.may_cover(*loser)) {
            if resources.covers(&self.whole[at]) {
                self.packed.swap_remove(at);
                self.whole.swap_remove(at);
            }
            end = at;
        }
        self.packed.push(packed);
        self.whole.push(resources);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, ..crate::testing::seeded() })]

        #[test]
        fn packing_changes_no_answer(
            all in prop::collection::vec(
                prop::array::uniform7(prop::sample::select(vec![-1, 0, 255, 256, i64::MAX])),
                1..200,
            ),
        ) {
            let (mut losers, mut earlier) = (Losers::default(), Vec::<Resources>::new());
            for numbers in all {
                let next = Resources(numbers, Default::default(), Relics::default());
                prop_assert_eq!(losers.any_covers(&next), earlier.iter().any(|one| one.covers(&next)));
                losers.add(next);
                earlier.push(next);
            }
        }
    }
}
