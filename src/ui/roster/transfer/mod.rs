//! Characters on their way in and out: importing, exporting, printing and the party view.

mod checklist;
pub mod export;
pub mod import;
pub mod party;
pub mod print;
