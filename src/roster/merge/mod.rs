//! Merging what two writers have done, so that only a field changed two ways needs the user.

mod conflict;
mod copies;
mod fields;
mod history;
mod table;
#[cfg(test)]
mod tests;
mod three_way;

pub use conflict::Version;
pub use copies::changes_to_merge;
pub use history::History;

use super::{Character, Table};

/// Merges two versions of a character that were both made from `base`, if that is known.
pub fn merge_versions(base: Option<&Character>, ours: &Character, theirs: &Character) -> Character {
    let mut merged = three_way::merge(ours, theirs, &base.map(fields::tree_of));
    // Undo takes the time back too, so that the steps before it find the character as they left them.
    if base.is_some_and(|base| base.modified == theirs.modified) {
        merged.modified = ours.modified;
    }
    merged
}

/// Merges two versions of a roster's table that were both made from `base`.
pub fn merge_tables(base: &Table, ours: &Table, theirs: &Table) -> Table {
    table::merge(ours, theirs, &Some(table::tree_of(base)))
}
