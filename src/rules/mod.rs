//! Rulesets, their formulas and their compendiums, and the sheet that they make of a character.

mod built_in;
pub mod compendium;
mod details;
mod entry;
mod formula;
mod keyed;
mod lookup;
mod ruleset;
mod rulesets;
mod sheet;

pub use built_in::BuiltIn;
pub use details::{Adjustment, Class, Details};
pub use entry::{Bonus, Entry, EntryId};
pub use formula::{
    Comparison, EvalError, Expected, Formula, FormulaError, FormulaErrorKind, Kind as FormulaKind,
    Node, Symbol, arithmetic,
};
pub use keyed::{Keyed, Score};
pub use lookup::{NameKind, NotFound};
#[cfg(test)]
pub use ruleset::RulesetPack;
pub use ruleset::{
    Attribute, Choice, GEAR, Gear, Generation, Health, KnownEntry, Method, Operation, Part, Pick,
    Ruleset, RulesetError, RulesetProblem, Section,
};
pub use rulesets::Rulesets;
pub use sheet::{
    AdjustmentKind, Block, Breakdown, EntrySummary, Line, NotComputable, Note, Placing, RollError,
    Rolled, Sheet, SheetWarning, Subject, Term, TermName, ValueRef, Verdict, Weapon, Working,
};

/// The keys of the two choices that lists show and sort by, in a ruleset that has them.
pub const PROFESSION: &str = "profession";
pub const RACE: &str = "race";

/// Parts the options of a choice that a character has one of for each class.
pub const AND: &str = " / ";
