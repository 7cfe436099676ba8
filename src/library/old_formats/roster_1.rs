//! Roster format 1, in which an entry had no id, and was known only by its name.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::roster::Roster;
use crate::store::{Unknown, Version};

#[derive(Deserialize)]
pub struct Roster1 {
    #[serde(default)]
    pub name: String,
    /// Format 2 only adds keys to a character, so today's type reads these too.
    characters: Roster,
    /// This key is format 2's, and must not be kept as an unknown one.
    #[serde(default, rename = "merge_history")]
    _history: IgnoredAny,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Version for Roster1 {
    const NUMBER: u64 = 1;
    type Previous = Self;
}

impl Roster1 {
    /// The characters as format 2 has them.
    pub fn take_characters(&mut self) -> Roster {
        let characters: Vec<_> = std::mem::take(&mut self.characters).iter().cloned().collect();
        let linked = characters.into_iter().map(|mut character| {
            let old = Arc::make_mut(&mut character);
            // A release of format 1 keeps these from an export, but does not keep them true.
            let entries = old.details.iter_mut().flat_map(|details| &mut details.entries);
            entries.for_each(|entry| entry.content_id = None);
            old.link_to_built_in_content();
            character
        });
        linked.collect()
    }
}
