//! What a six-sided die shows.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Die(pub(super) u8);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub struct NoSuchFace;

impl Die {
    pub const FACES: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    pub fn pips(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Die {
    type Error = NoSuchFace;

    fn try_from(pips: u8) -> Result<Self, NoSuchFace> {
        (1..=6).contains(&pips).then_some(Self(pips)).ok_or(NoSuchFace)
    }
}

impl<'de> Deserialize<'de> for Die {
    fn deserialize<D: serde::Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        crate::text::whole_number::<_, u8>(json)?.try_into().map_err(serde::de::Error::custom)
    }
}

impl FromStr for Die {
    type Err = NoSuchFace;

    fn from_str(typed: &str) -> Result<Self, NoSuchFace> {
        crate::text::parse_number::<u8>(typed).ok_or(NoSuchFace)?.try_into()
    }
}

impl fmt::Display for Die {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
