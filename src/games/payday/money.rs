//! Whole dollars.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

// A board's limits keep every real game far from overflow. Arithmetic wraps so that a save that
// was edited gives nonsense and not a panic.
/// Whole dollars.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
#[serde(transparent)]
pub struct Money(#[serde(deserialize_with = "crate::text::whole_number")] pub i64);

impl Money {
    pub const ZERO: Self = Self(0);

    /// This rounded down to whole `step`s. A shortfall rounds to the fewest steps that cover it.
    #[inline]
    pub(super) fn floor_to(self, step: Self) -> Self {
        step * self.0.div_euclid(step.0)
    }

    /// Rounded down to a dollar.
    #[inline]
    pub fn percent(self, percent: u8) -> Self {
        Self((self * percent.into()).0 / 100)
    }

    /// `+$400` or `−$600`.
    pub fn signed(self) -> String {
        if self > Self::ZERO { format!("+{self}") } else { self.to_string() }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "−" } else { "" };
        write!(formatter, "{sign}${}", crate::text::grouped(self.0.unsigned_abs()))
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<i64> for Money {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self(self.0.wrapping_mul(times))
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Money {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}
