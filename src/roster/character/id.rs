//! What a character is known by, whatever else about them changes.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

/// New ids are 16 hexadecimal digits, but any text in a file is accepted as one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CharacterId(SmolStr);

impl CharacterId {
    pub fn from_bits(bits: u64) -> Self {
        Self(format_smolstr!("{bits:016x}"))
    }

    /// An id that every process works out alike from this one and `salt`.
    pub fn derive(&self, salt: &[u8]) -> Self {
        Self::from_bits(xxhash_rust::xxh3::xxh3_64_with_seed(salt, self.digest()))
    }

    /// A number that stays the same for this id, to pick a colour by.
    pub fn digest(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.0.as_bytes())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for CharacterId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for CharacterId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
