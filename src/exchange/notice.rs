//! What an import left out, adjusted or could not accept.

use smol_str::SmolStr;

use crate::roster::{Difference, DraftError, ImportChange, PlayError};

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
    /// The key of an ability of which the sheet has only the modifier.
    ScoreFromModifier(&'static str),
    /// The key of an ability whose score an item sets, on a sheet that has no other.
    ScoreFromItem(&'static str),
    /// Their species is of the 2014 rules, and the rest of them of the 2024 rules.
    OlderSpecies,
    /// The number of a page of a PDF whose fields are not those of a sheet that we know.
    UnknownPage(usize),
    /// The name of a spell that the compendium lacks, and whose level the file does not give.
    SpellLevelUnknown(String),
    /// No spell is marked as prepared, so all count as that.
    NoSpellMarked,
    /// One way in which somebody who is already there differs from the file's copy of them.
    Change(ImportChange),
    /// The names of what replacing them keeps, since it was added here.
    Kept(Vec<String>),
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
    /// One that the file links to, or holds in a way that we do not read.
    Picture,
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
    /// Some of what the entry of this name says or does.
    PartOf(String),
    /// What the spells of these names do.
    SpellText(String),
    /// That some uses of the feature of this name are gone.
    SpentUses(String),
    /// A count of slots that may be of those spent or of those left.
    SpentSlots,
    DamagedFields(usize),
    /// What a tool has no place for, such as gear.
    NotInFile(Missing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Missing {
    Gear,
    Classes,
}

impl LeftOut {
    /// At most `most` of them, each once, with the spells that lack their text named together.
    pub(super) fn gathered(all: Vec<Self>, most: usize) -> impl Iterator<Item = Self> {
        let (mut spells, mut others) = (Vec::new(), Vec::new());
        for one in all {
            match one {
                Self::SpellText(name) => spells.push(name),
                other if others.len() < most && !others.contains(&other) => others.push(other),
                _ => {}
            }
        }
        spells.dedup();
        let spells = (!spells.is_empty()).then(|| Self::SpellText(spells.join(", ")));
        spells.into_iter().chain(others)
    }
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
