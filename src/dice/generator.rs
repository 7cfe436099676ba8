//! Random numbers that a seed fixes for good, on every machine.
//!
//! Hashing the seed and sampling a range are done here and pinned by tests, because libraries may
//! change how they do either.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Die;
use crate::text;

/// Any text. Space around it, and how its accents are encoded, make no difference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(String);

impl Seed {
    pub fn new(typed: &str) -> Self {
        Self(typed.trim().nfc().collect())
    }

    /// A seed that is easy to read out, from bits that are not.
    pub fn from_entropy(bits: u64) -> Self {
        Self((100_000_000 + bits % 900_000_000).to_string())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&text::line(&text::clip(&self.0, text::NAME_LIMIT)))
    }
}

/// Where a game's luck comes from.
pub trait Chance {
    fn roll(&mut self) -> Die;

    /// One of `0..count`, each as likely as the next. `count` is at least 1.
    fn pick(&mut self, count: usize) -> usize;

    /// A card's number: one of those `left` in a deck, or if none is, one of `0..size`.
    #[inline]
    fn draw(&mut self, left: &[u8], size: usize) -> usize {
        if left.is_empty() { self.pick(size) } else { left[self.pick(left.len())].into() }
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.pick(last + 1));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Generator(Xoshiro256PlusPlus);

impl Generator {
    pub fn new(seed: &Seed) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many unrelated generators that a seed gives, for work that is done in parts.
    pub fn stream(seed: &Seed, number: u64) -> Self {
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed(seed.0.as_bytes(), number);
        Self(Xoshiro256PlusPlus::seed_from_u64(hash))
    }
}

impl Chance for Generator {
    #[inline]
    fn roll(&mut self) -> Die {
        Die(self.pick(6) as u8 + 1)
    }

    /// Scaling 64 bits down favours no value by more than `count` parts in 2⁶⁴.
    #[inline]
    fn pick(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(seed: &str) -> String {
        let mut generator = Generator::new(&Seed::new(seed));
        (0..12).map(|_| generator.roll().to_string()).collect()
    }

    #[test]
    fn a_seed_means_the_same_in_every_release() {
        assert_eq!([rolls("1"), rolls("Zoë")], ["563236241334", "645651531162"]);
        assert_eq!(rolls(" Zoe\u{308} "), rolls("Zoë"));
    }

    #[test]
    fn every_face_comes_up_a_sixth_of_the_time() {
        let mut generator = Generator::new(&Seed::new("fair"));
        let mut counts = [0_i32; 6];
        for _ in 0..60_000 {
            counts[usize::from(generator.roll().pips()) - 1] += 1;
        }
        // Four standard deviations.
        assert!(counts.iter().all(|count| (count - 10_000).abs() < 365), "{counts:?}");
    }
}
