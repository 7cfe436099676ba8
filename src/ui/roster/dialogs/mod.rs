//! The dialogs of the roster page.

pub mod conflicts;
pub mod generate;
