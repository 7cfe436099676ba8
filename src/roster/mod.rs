//! Characters and rosters of them: validation, edits and their inverses, and search.

mod catalogue;
mod change;
mod character;
mod chronicle;
mod draft;
mod id;
mod keyed;
mod members;
mod naming;
mod search;

pub use catalogue::{Catalogue, Order};
pub use change::{Applied, Change, Conflict};
pub use character::{Character, PROFESSION, RACE, Scored};
pub use chronicle::Deed;
pub use draft::{Draft, Field, Problem};
pub use id::CharacterId;
pub use members::Roster;
pub use naming::{NameError, check_name};
pub use search::{Query, collation_key};

#[cfg(test)]
pub use character::sample;
