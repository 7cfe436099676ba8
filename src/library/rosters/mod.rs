//! What the library does with rosters.

pub mod characters;
pub mod chronicle;
pub mod copies;
pub mod listing;
mod manage;
pub mod merge;
pub mod name;
pub mod recovery;
