//! A checksum of a roster's contents, whatever their order. It is stored, so it must never change.

use std::sync::Arc;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{Change, MANY, Members, Roster};
use crate::roster::{Character, Table};

impl Roster {
    pub fn checksum(&self) -> u64 {
        let work_out = || {
            let all: Vec<_> = self.iter().collect();
            match all.len() {
                ..MANY => sum(all),
                _ => all
                    .par_chunks(MANY)
                    .map(|some| sum(some.iter().copied()))
                    .reduce(|| 0, |a, b| a ^ b),
            }
        };
        self.members.checksum.get_or_init(work_out) ^ hash_of_table(&self.table)
    }
}

impl Members {
    /// For characters who have just come or gone.
    pub(super) fn toggle_in_checksum<'a>(
        &mut self,
        characters: impl IntoIterator<Item = &'a Arc<Character>>,
    ) {
        if let Some(checksum) = self.checksum.get_mut() {
            *checksum ^= sum(characters);
        }
    }
}

impl Change {
    /// The checksum of a roster after this change, given the one before.
    pub fn applied_to_checksum(&self, checksum: u64) -> u64 {
        checksum
            ^ match self {
                Self::Add(one) | Self::Remove(one) => sum([one]),
                Self::Edit { before, after } => sum([before, after]),
                Self::Table { before, after } => hash_of_table(before) ^ hash_of_table(after),
            }
    }
}

fn sum<'a>(characters: impl IntoIterator<Item = &'a Arc<Character>>) -> u64 {
    characters.into_iter().fold(0, |sum, character| sum ^ hash(character))
}

/// An empty table, which is not stored, counts for nothing.
fn hash_of_table(table: &Table) -> u64 {
    if table.is_empty() { 0 } else { hash(table) }
}

fn hash(stored: &impl serde::Serialize) -> u64 {
    xxh3_64(&serde_json::to_vec(stored).unwrap_or_default())
}
