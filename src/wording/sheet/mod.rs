//! What rulesets, sheets and play from a sheet report.

mod breakdown;
mod play;
mod refusals;
mod rulesets;
mod standing;
mod summary;

pub use play::SheetChangeRow;
pub use standing::{activation_heading, at_a_glance, numbers, weapon_remarks};
pub use summary::spell_level;
