//! CSV that a spreadsheet opens right, and that comes back whole.

use std::sync::Arc;

use super::columns::Column;
use super::grid::Row;
use super::mapping::{ColumnMapping, MappedColumn};
use super::{cells, rows};
use crate::exchange::error::report;
use crate::exchange::{ExchangeError, Progress};
use crate::roster::Character;
use crate::rules::Rulesets;

pub fn write(
    characters: &[Arc<Character>],
    rulesets: &Rulesets,
    progress: Progress,
) -> Result<Vec<u8>, ExchangeError> {
    let mapping = columns(characters, rulesets);
    let failed = ExchangeError::unwritable;
    // Without the mark, Excel takes UTF-8 for an older encoding.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(b"\xEF\xBB\xBF".to_vec());
    writer.write_record(mapping.columns.iter().map(|one| &one.heading)).map_err(failed)?;
    for (at, character) in characters.iter().enumerate() {
        report(progress, at, characters.len(), 512)?;
        let rules = rulesets.or_missing(&character.ruleset);
        let sheet = character.sheet(&rules);
        let mut row = Row {
            number: at,
            cells: mapping
                .columns
                .iter()
                .map(|one| cells::of(character, &sheet, &one.column).into())
                .collect(),
        };
        let timeless = Character { modified: None, ..(**character).clone() };
        // Reading the row back is the surest way to know whether it says everything.
        if rows::read_row(&row, &mapping, rulesets).is_ok_and(|back| *back.character == timeless) {
            writer.write_record(row.cells.iter().map(|cell| cell.as_str())).map_err(failed)?;
            continue;
        }
        row.cells.pop();
        let data = serde_json::to_string(&timeless).map_err(ExchangeError::unwritable)?;
        writer
            .write_record(row.cells.iter().map(|cell| cell.replace('\0', "")).chain([data]))
            .map_err(failed)?;
    }
    writer.into_inner().map_err(ExchangeError::unwritable)
}

/// The columns of every ruleset among the characters, with the data last.
fn columns(characters: &[Arc<Character>], rulesets: &Rulesets) -> ColumnMapping {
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
    let mut columns: Vec<MappedColumn> = Vec::new();
    for (heading, column) in
        first.into_iter().chain(choices.chain(scores).filter(reads_back).take(190)).chain(last)
    {
        if columns.iter().all(|other| other.column != column) {
            columns.push(MappedColumn {
                at: columns.len(),
                letters: String::new(),
                heading: heading.into(),
                column,
            });
        }
    }
    ColumnMapping { ruleset: rulesets.usual().clone(), columns }
}
