//! What rulesets, sheets and play from a sheet report.

mod breakdown;
mod play;
mod rulesets;
mod summary;

pub use play::SheetChangeRow;
