//! CSV that a spreadsheet opens right, and that comes back whole.

use std::sync::Arc;

use super::columns::{Column, Matched, Matching};
use super::grid::Row;
use super::{cells, rows};
use crate::exchange::{ExchangeError, Progress};
use crate::roster::Character;
use crate::rules::{PROFESSION, Rulesets, Sheet};

/// What a column holds for one character.
pub fn cell(character: &Character, sheet: &Sheet, column: &Column) -> String {
    cells::guarded(&match column {
        Column::Ignored | Column::Data => return String::new(),
        Column::HealthLeft => {
            let left = sheet
                .rules
                .health
                .as_ref()
                .map(|health| sheet.resource_amount(health.resource.at).0);
            return left.map(|left| left.to_string()).unwrap_or_default();
        }
        Column::Level => return character.level.to_string(),
        Column::Number(key) => {
            let is_own = sheet.rules.attributes.iter().any(|attribute| attribute.key == *key);
            let stored = || character.attributes.get(key).map(|score| score.0.into());
            return sheet
                .get(key)
                .filter(|_| is_own)
                .or_else(stored)
                .map(|score| score.to_string())
                .unwrap_or_default();
        }
        Column::Name => character.name.clone(),
        Column::Ruleset => character.ruleset.to_string(),
        Column::Description => character.description.clone(),
        Column::Tags => character.tags.join(", "),
        Column::Id => character.id.to_string(),
        Column::Choice(key) if key == PROFESSION => {
            character.profession().unwrap_or_default().into()
        }
        Column::Choice(key) => character.choice(key).unwrap_or_default().into(),
    })
}

pub fn write(
    characters: &[Arc<Character>],
    rulesets: &Rulesets,
    progress: Progress,
) -> Result<Vec<u8>, ExchangeError> {
    let matching = columns(characters, rulesets);
    let failed = |error: csv::Error| ExchangeError::new(format!("cannot be written: {error}"));
    // Without the mark, Excel takes UTF-8 for an older encoding.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(b"\xEF\xBB\xBF".to_vec());
    writer.write_record(matching.columns.iter().map(|one| &one.heading)).map_err(failed)?;
    for (at, character) in characters.iter().enumerate() {
        ExchangeError::unless_going_on(progress, at, characters.len(), 512)?;
        let rules = rulesets.or_missing(&character.ruleset);
        let sheet = character.sheet(&rules);
        let mut row = Row {
            number: at,
            cells: matching
                .columns
                .iter()
                .map(|one| cell(character, &sheet, &one.column).into())
                .collect(),
        };
        let timeless = Character { modified: None, ..(**character).clone() };
        // Reading the row back is the surest way to know whether it says everything.
        if rows::arrival(&row, &matching, rulesets).is_ok_and(|back| *back.character == timeless) {
            writer.write_record(row.cells.iter().map(|cell| cell.as_str())).map_err(failed)?;
            continue;
        }
        row.cells.pop();
        let data = serde_json::to_string(&timeless)
            .map_err(|error| ExchangeError::new(format!("cannot be written: {error}")))?;
        writer
            .write_record(row.cells.iter().map(|cell| cell.replace('\0', "")).chain([data]))
            .map_err(failed)?;
    }
    writer.into_inner().map_err(|error| ExchangeError::new(format!("cannot be written: {error}")))
}

/// The columns of every ruleset among the characters, with the data last.
fn columns(characters: &[Arc<Character>], rulesets: &Rulesets) -> Matching {
    let ids: indexmap::IndexSet<&str> =
        characters.iter().map(|character| character.ruleset.as_str()).collect();
    let used: Vec<_> = ids.iter().filter_map(|id| rulesets.get(id)).collect();
    let choices = used
        .iter()
        .flat_map(|rules| &rules.choices)
        .map(|one| (one.key.as_str(), Column::Choice(one.key.clone())));
    let scores = used
        .iter()
        .flat_map(|rules| &rules.attributes)
        .map(|one| (one.key.as_str(), Column::Number(one.key.clone())));
    let first = [("name", Column::Name), ("ruleset", Column::Ruleset), ("level", Column::Level)];
    let last = [
        ("description", Column::Description),
        ("tags", Column::Tags),
        ("hearthside_id", Column::Id),
        ("hearthside_data", Column::Data),
    ];
    // A key that would be read back as something else gets no column, and travels in the data.
    let reads_back = |(heading, column): &(&str, Column)| {
        rulesets
            .iter()
            .filter_map(|rules| Column::called(heading, rules))
            .all(|read| read == *column)
    };
    let mut columns: Vec<Matched> = Vec::new();
    for (heading, column) in
        first.into_iter().chain(choices.chain(scores).filter(reads_back).take(190)).chain(last)
    {
        if columns.iter().all(|other| other.column != column) {
            columns.push(Matched {
                at: columns.len(),
                letters: String::new(),
                heading: heading.into(),
                column,
            });
        }
    }
    Matching { ruleset: rulesets.usual().clone(), columns }
}
