//! What an import left out, adjusted or could not accept.

use smol_str::SmolStr;

use crate::roster::{Difference, DraftError, PlayError};

/// Something worth knowing about a file, or about one character in it.
#[derive(Clone, Debug)]
pub enum Notice {
    GuessedEncoding(&'static str),
    RowsAboveHeadings {
        from: usize,
    },
    FormulaWithoutResult {
        cell: String,
    },
    OtherSheets {
        read: String,
        left_out: Vec<String>,
    },
    IgnoredColumns(Vec<String>),
    /// Each score that has no column, and what it is set to.
    DefaultScores(Vec<(String, i32)>),
    RulesetMissing(SmolStr),
    RulesetKept(String),
    NoName,
    NoPlaceFor {
        value: String,
        column: String,
        ruleset: String,
    },
    Difference(Difference),
    NotSet(PlayError),
    LeftOut(LeftOut),
    ReplacingLosesEntries,
    NameRepeated,
    /// About one entry of a pack. The name is empty if it has none, or could not be read.
    Entry {
        name: String,
        line: usize,
        trouble: EntryTrouble,
    },
    /// How many more notices about entries there would have been.
    MoreEntries(usize),
    /// Each as the file calls it, with how many it has.
    KindsLeftOut(Vec<(String, usize)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryTrouble {
    NoName,
    Unreadable,
    TooLarge,
    Clipped,
    PartlyText,
    ParentMissing(String),
    ChangesNotMade(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    PictureAndRulesText,
    Portrait,
    /// An ability score that is missing or is no number, by its key.
    Score(&'static str),
    EndOfBiography,
    EndOfNotes,
    Entries(usize),
    Item {
        name: String,
        kind: String,
    },
    Formula(String),
    ScriptedEffect(String),
    Creatures,
    Vehicles,
    CustomSpeeds,
    GameMasterNotes,
    Macros,
    List(String),
}

#[derive(Clone, Debug)]
pub struct BadRow {
    /// As a spreadsheet numbers it.
    pub row: usize,
    pub column: String,
    pub value: String,
    pub error: CellError,
}

#[derive(Clone, Debug)]
pub enum CellError {
    CutOff,
    NoHeading,
    DamagedData,
    UnknownRuleset { known: Vec<SmolStr> },
    HealthLeft,
    Health,
    NotWhole { name: String },
    Modifier { name: String },
    Invalid(DraftError),
}
