//! Characters and rosters of them: validation, edits and their inverses, merging, and search.

mod catalogue;
mod change;
mod character;
mod chronicle;
mod classes;
mod draft;
mod fitting;
mod generate;
mod id;
mod members;
mod merge;
mod naming;
mod outline;
mod party;
mod play;
mod search;

pub use catalogue::{Catalogue, Listing, Order};
pub use change::{Applied, Change, Collision};
pub use character::Character;
pub use chronicle::Deed;
pub use draft::{DESCRIPTION_LIMIT, Draft, Field, Problem, split_tags};
pub use generate::{MOST_GENERATED, generate};
pub use id::CharacterId;
pub use members::Roster;
pub use merge::{Conflict, ConflictWords, History, Version, changes_to_merge};
pub use naming::{NameError, check_name};
pub use party::Party;
pub use play::{ELSEWHERE, LevelUp, PlayAction};
pub use search::{Query, collation_key};

#[cfg(test)]
pub use character::sample;
