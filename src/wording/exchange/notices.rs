//! What an import left out, adjusted or could not accept.

use std::fmt;

use tr::tr;

use super::packs;
use crate::exchange::{BadRow, CellError, LeftOut, Missing, Notice};
use crate::roster::{DESCRIPTION_LIMIT, ImportChange};
use crate::text::{clip, grouped, joined, one_of, quoted};

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::GuessedEncoding(encoding) => tr!("The encoding is guessed to be {encoding}. If letters look wrong, name another.", encoding),
            Self::RowsAboveHeadings { from } => tr!("Left out: what stands above the headings, from row {from}.", from),
            Self::FormulaWithoutResult { cell } => tr!("Formulas with no saved result, such as that in {cell}, count as empty. Open the file in a spreadsheet program and save it to have them worked out.", cell),
            Self::OtherSheets { read, left_out } => {
                let others = joined(left_out.iter().map(|name| quoted(name)), ", ");
                tr!("Only the sheet {name} was read. Left out: {others}.", name = quoted(read), others)
            }
            Self::IgnoredColumns(columns) => tr!("These columns are left out: {columns}.", columns = columns.join(", ")),
            Self::DefaultScores(scores) => {
                let scores = joined(scores.iter().map(|(name, score)| format!("{name} {score}")), ", ");
                tr!("With no column for them, everybody has {scores}.", scores)
            }
            Self::RulesetMissing(id) => tr!("The ruleset {id} is not installed. They come in whole, and their sheet shows once it is added.", id = quoted(id)),
            Self::RulesetKept(ruleset) => tr!("They stay under {ruleset}, which their hearthside_data is for.", ruleset),
            Self::NoName => tr!("They have no name in the file."),
            Self::NoPlaceFor { value, column, ruleset } => tr!("{value} is left out of column {column}: {ruleset} has no place for it.", value = quoted(value), column, ruleset),
            Self::Difference(note) => note.to_string(),
            Self::NotSet(why) => why.to_string(),
            Self::LeftOut(what) => left_out(what),
            Self::ReplacingLosesEntries => tr!("Replacing them loses what is only on their sheet, such as gear and spells."),
            Self::NameRepeated => tr!("Somebody of the same name comes earlier in this import."),
            Self::ScoreFromModifier(key) => tr!("The sheet has only the modifier for {key}. The score is the lowest that gives it.", key),
            Self::NoSpellMarked => tr!("No spell is marked as prepared, so all come in ready to cast."),
            Self::ScoreFromItem(key) => tr!("An item sets their {key}, and the sheet does not say what it is without. Set that with Edit.", key),
            Self::OlderSpecies => tr!("Their species is from the 2014 rules. The traits that it has in 2024 too work as they do there."),
            Self::UnknownPage(number) => tr!("Page {number} is not laid out as we expect. Its words are in their notes, and any spells that the compendium has are on their sheet.", number),
            Self::SpellLevelUnknown(name) => tr!("The file does not give the level of {name}, so it comes in as level 1.", name = quoted(name)),
            Self::Change(one) => change(one),
            Self::Kept(names) => tr!("Added here, and kept if they are replaced: {names}.", names = listed(names)),
            Self::Entry { name, line, trouble } => packs::entry_trouble(name, *line, trouble),
            Self::MoreEntries(number) => tr!("{count} more note like these is not shown." | "{count} more notes like these are not shown." % *number, count = grouped(*number as u64)),
            Self::KindsLeftOut(kinds) => tr!("Left out, as kinds that are not imported: {kinds}.", kinds = packs::counted(kinds)),
        })
    }
}

/// The first of a list that may be long.
fn listed(names: &[String]) -> String {
    const MOST: usize = 12;
    let first = joined(names.iter().take(MOST).map(|name| clip(name, 60)), ", ");
    match names.len().saturating_sub(MOST) {
        0 => first,
        more => tr!("{first} and {more} more", first, more),
    }
}

fn change(change: &ImportChange) -> String {
    match change {
        ImportChange::Calling { before, after } => {
            tr!("Changes: {before} → {after}.", before, after)
        }
        ImportChange::Numbers(all) => {
            let each = all.iter().map(|[name, before, after]| format!("{name} {before} → {after}"));
            tr!("Changes: {numbers}.", numbers = listed(&each.collect::<Vec<_>>()))
        }
        ImportChange::Gained(names) => tr!("Gains {names}.", names = listed(names)),
        ImportChange::Lost(names) => tr!("Loses {names}.", names = listed(names)),
    }
}

fn left_out(what: &LeftOut) -> String {
    use LeftOut::*;
    let limit = grouped(DESCRIPTION_LIMIT as u64);
    match what {
        Picture => tr!("Left out: the picture. You can add one with Edit."),
        PartOf(name) => tr!(
            "Left out: a part of {name}, which is too long or cannot be played by our rules.",
            name = quoted(name)
        ),
        SpellText(names) => tr!(
            "These spells come in by name only, since neither the file nor the compendium says what they do: {names}.",
            names = clip(names, 600)
        ),
        SpentUses(name) => tr!(
            "Left out: the spent uses of {name}, which our rules do not count.",
            name = quoted(name)
        ),
        DamagedFields(count) => tr!("Left out: {n} field that is damaged."
            | "Left out: {n} fields that are damaged." % *count),
        SpentSlots => tr!(
            "Left out: the slots that are spent, since players write either those or the ones left in that box."
        ),
        NotInFile(Missing::Gear) => tr!("The file lists no gear but weapons."),
        NotInFile(Missing::Classes) => tr!("The file names no class that can be read."),
        Portrait => tr!("Left out: the portrait, which is not in the file or cannot be read."),
        Score(key) => {
            tr!("Left out: the {key} score, which is not a number. It counts as 10.", key)
        }
        EndOfBiography => tr!("Left out: the biography past {limit} characters.", limit),
        EndOfNotes => tr!("Left out: the notes past {limit} characters.", limit),
        Entries(count) => tr!("Left out: {n} entry past the first 2,000."
            | "Left out: {n} entries past the first 2,000." % *count),
        Item { name, kind } => {
            tr!("Left out: {name}, which is a {kind}.", name = quoted(name), kind = quoted(kind))
        }
        Formula(text) => {
            tr!("Left out: the formula {text}, which is not a plain number.", text = quoted(text))
        }
        ScriptedEffect(name) => tr!(
            "Left out: the part of the effect {name} that a script works out.",
            name = quoted(name)
        ),
        Creatures => tr!("Left out: companions and other creatures."),
        Vehicles => tr!("Left out: vehicles."),
        CustomSpeeds => tr!("Left out: custom speeds."),
        GameMasterNotes => tr!("Left out: the game master’s notes."),
        Macros => tr!("Left out: macros."),
        List(name) => tr!("Left out: the list {name}.", name = quoted(name)),
    }
}

impl fmt::Display for BadRow {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { row, column, value, error } = self;
        let place = match value.as_str() {
            "" => tr!("Row {row}, column {column}, is empty.", row, column),
            _ => tr!("Row {row}, column {column}, is {value}.", row, column, value = quoted(value)),
        };
        write!(out, "{place} {}", cell_error(error))
    }
}

fn cell_error(error: &CellError) -> String {
    use CellError::*;
    match error {
        CutOff => tr!("The file is cut off in this row, or a quotation mark is not closed."),
        NoHeading => tr!(
            "No heading stands over it. A separator inside a cell needs quotation marks around the cell."
        ),
        DamagedData => tr!("It must be as Hearthside wrote it, or empty."),
        UnknownRuleset { known } => tr!("It must be {ids}.", ids = one_of(known)),
        HealthLeft => tr!("Hit points must be a whole number, 0 or more."),
        Health => {
            tr!("Hit points must be a whole number, or what is left and the most, as in 20/28.")
        }
        Modifier { name } => tr!(
            "With its sign, that is a modifier. {name} must be the score itself, such as 16.",
            name
        ),
        NotWhole { name } => tr!("{name} must be a whole number.", name),
        Invalid(error) => error.to_string(),
    }
}
