//! Rulesets, their formulas and their compendiums, and the sheet that they make of a character.

mod active_effect;
mod added_option;
mod built_in;
pub mod compendium;
mod details;
mod entry;
mod formula;
mod keyed;
mod lookup;
mod ruleset;
mod rulesets;
mod scroll;
mod sheet;

pub use active_effect::ActiveEffect;
pub use added_option::AddedOption;
pub use built_in::BuiltIn;
pub use details::{Adjustment, Class, Details};
pub use entry::{Bonus, Entry, EntryId, is_default};
pub use formula::{
    Comparison, EvalError, Expected, Formula, FormulaError, FormulaErrorKind, Kind as FormulaKind,
    Node, Symbol, arithmetic,
};
pub use keyed::{Keyed, Score};
pub use lookup::{NameKind, NotFound};
#[cfg(test)]
pub use ruleset::RulesetPack;
pub use ruleset::{
    Attribute, Choice, GEAR, Gear, Generation, Health, KnownEntry, Method, Mode, Operation, Part,
    Pick, ReadyMade, Rest, Ruleset, RulesetError, RulesetProblem, Section, Situation, Situations,
};
pub use rulesets::Rulesets;
pub use sheet::{
    AdjustmentKind, Asks, Block, Breakdown, BuildChoice, BuildOption, Casting, ClassSpells, Cost,
    Counter, Defence, DefenceKind, EffectSummary, EntrySummary, ExtraDamage, Judge, Limited, Line,
    ModeCall, NotComputable, Note, Obstacle, OptionKind, Payment, Placing, PlannedRoll, Portion,
    Power, PowerKind, Purpose, Readiness, Reason, ReasonKind, RollError, RollOffer, RollRequest,
    Rolled, SaveDc, Sheet, SheetWarning, SpellSummary, Subject, Term, TermName, Traits,
    TraitsHeading, Usable, ValueRef, Verdict, Way, Weapon, Working, usable_named,
};

/// The id of the ruleset that has nothing but attributes, a race and a profession.
pub const CLASSIC: &str = "classic";

/// The keys of the two choices that lists show and sort by, in a ruleset that has them.
pub const PROFESSION: &str = "profession";
pub const RACE: &str = "race";

/// Parts the options of a choice that a character has one of for each class.
pub const AND: &str = " / ";
