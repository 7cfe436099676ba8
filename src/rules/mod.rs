//! Rulesets, their formulas, and the sheet that they make of a character.

mod details;
mod formula;
mod keyed;
mod ruleset;
mod rulesets;
mod sheet;

pub use details::{Adjustment, Bonus, Class, Details, Entry};
pub use formula::{EvalError, Expected, FormulaError, FormulaErrorKind, arithmetic};
pub use keyed::{Keyed, Score};
pub use ruleset::{
    Attribute, Choice, GEAR, Gear, Generation, Method, Operation, Part, Pick, Ruleset, Section,
};
pub use rulesets::Rulesets;
pub use sheet::{Block, Breakdown, Line, Placing, Rolled, Sheet, Subject, Term, ValueRef};

/// The keys of the two choices that lists show and sort by, in a ruleset that has them.
pub const PROFESSION: &str = "profession";
pub const RACE: &str = "race";

/// Parts the options of a choice that a character has one of for each class.
pub const AND: &str = " / ";
