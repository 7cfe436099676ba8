//! The user's files in words: what failed, what the rosters and their backups hold, and what an
//! edit did.

mod errors;
mod notices;
mod rosters;
mod store;

pub use notices::{collisions, saved};
pub use rosters::{backup, characters, other_copy, roster_size};
