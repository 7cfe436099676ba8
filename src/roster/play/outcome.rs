//! What an action on a sheet did, or why it could not be done.

use smol_str::SmolStr;

use crate::dice::NotationError;
use crate::roster::NameError;
use crate::rules::{EvalError, NotFound, RulesetProblem};

/// All that one action did, in the order in which it is told.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayEvents(pub Vec<PlayEvent>);

#[derive(Clone, Debug, PartialEq)]
pub enum PlayEvent {
    Damaged {
        taken: i64,
        stopped: i64,
    },
    Healed(i64),
    /// Healing has cleared this count, which was full, and so had meant death.
    Revived(ResourceAmount),
    ResourceIsNow(ResourceAmount),
    ValueIsNow {
        name: String,
        shown: String,
    },
    ConditionBegan(String),
    ConditionEnded(String),
    Rested(String),
    Restored(Vec<ResourceAmount>),
    NothingToRestore,
    /// The character is still hurt, and has some of this resource that heals.
    CanRollToHeal(String),
    Trained {
        value: String,
        rank: Option<String>,
        shown: String,
    },
    PointsPlaced {
        left: usize,
    },
    Added(String),
    AddedUnequipped(String),
    AlreadyHeld(String),
    Saved(String),
    Removed(String),
    Equipped(String),
    PutAway(String),
    SwitchedOn(String),
    SwitchedOff(String),
    UsesLeft {
        entry: String,
        left: i64,
        most: i64,
    },
    NotesSaved,
    ProficienciesSaved,
    /// `class` is the one that the level was gained in, with the level in it.
    LevelReached {
        level: u32,
        class: Option<(SmolStr, u32)>,
        points_to_place: usize,
    },
    /// A warning or a reminder, in the ruleset's own words.
    FromRuleset(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResourceAmount {
    pub name: String,
    pub now: i64,
    pub most: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayError {
    NotFound(#[from] NotFound),
    Name(#[from] NameError),
    /// In the ruleset's own words.
    Forbidden(String),
    NoHealthRules {
        ruleset: String,
    },
    AmountOutOfRange {
        most: i64,
    },
    ResourceOutOfRange {
        resource: String,
        most: i64,
    },
    NothingToHeal(ResourceAmount),
    NoneLeft(ResourceAmount),
    NotEnough(ResourceAmount),
    AlreadyFull(ResourceAmount),
    HealingDiceOneAtATime,
    NotesTooLong {
        most: usize,
    },
    TooManyProficiencies {
        most: usize,
        longest: usize,
    },
    CannotBeTrained {
        value: String,
    },
    NeedsWeapon {
        value: String,
    },
    TakesNoWeapon {
        value: String,
    },
    TooManyAdjustments {
        most: usize,
    },
    NotOnSheet {
        name: String,
    },
    PointsNotWhole,
    PointsNotFor {
        offer: String,
        attributes: Vec<String>,
    },
    TooManyPoints {
        offer: String,
        points: i32,
        each: i32,
    },
    PastCap {
        offer: String,
        attribute: String,
        cap: i64,
    },
    EntryGone,
    NothingToLink(String),
    TooManyEntries {
        most: usize,
    },
    TextTooLong {
        most: usize,
    },
    QuantityOutOfRange {
        most: u32,
    },
    WeightOutOfRange {
        most: u32,
    },
    LevelOutOfRange {
        most: u32,
    },
    TooManyBonuses {
        most: usize,
    },
    BadDice(NotationError),
    BadUses(Box<RulesetProblem>),
    BadBonus(Box<RulesetProblem>),
    BreaksValue {
        value: String,
        why: EvalError,
    },
    NoUses {
        entry: String,
    },
    UsesOutOfRange {
        entry: String,
        left: i64,
        most: i64,
    },
    AtHighestLevel {
        ruleset: String,
        level: u32,
    },
    NotOnDie {
        sides: u32,
    },
    OptionNotOpen {
        option: SmolStr,
        class: SmolStr,
        level: u32,
    },
}

/// Goes on only if `holds`.
pub(super) fn require(holds: bool, otherwise: PlayError) -> Result<(), PlayError> {
    if holds { Ok(()) } else { Err(otherwise) }
}
