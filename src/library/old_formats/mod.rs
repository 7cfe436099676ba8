//! Stored formats as earlier releases wrote them, a module for each version.

mod roster_1;

pub use roster_1::Roster1;
