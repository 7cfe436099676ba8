//! Characters and rosters of them: validation, edits and their inverses, merging, and search.

mod builder;
mod character;
mod limits;
mod members;
mod merge;
mod play;

#[cfg(test)]
pub use builder::sample;
pub use builder::{Draft, Field, Problem, generate, split_tags};
pub use character::{Character, CharacterId, Conflict, Deed, NameError, check_name};
pub use limits::{DESCRIPTION_LIMIT, MOST_GENERATED};
pub use members::{
    Applied, Catalogue, Change, Collision, Listing, Order, Party, Query, Roster, collation_key,
};
pub use merge::{ConflictWords, History, Version, changes_to_merge};
pub use play::{ELSEWHERE, LevelUp, PlayAction};
