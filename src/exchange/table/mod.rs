//! Spreadsheets: one character a row.

mod cells;
mod columns;
mod delimited;
mod grid;
mod mapping;
mod numbers;
mod ods;
mod rows;
mod workbook;
mod write;

pub use columns::Column;
pub use mapping::{ColumnMapping, MappedColumn};
pub use write::write;

use self::grid::Grid;
use super::{ExchangeError, FileKind, Notice, Options, OtherKind, Progress, Reading};
use crate::rules::Rulesets;
use crate::text;

pub fn read_text(
    text: &str,
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let grid = delimited::read(text, rulesets, &|done| progress(done / 4.0))?;
    read(FileKind::TextTable, vec![grid], rulesets, options, &|done| progress(0.25 + done * 0.75))
}

pub fn read_workbook(
    bytes: &[u8],
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let (kind, grids) = workbook::read(bytes, &|done| progress(done / 2.0))?;
    read(kind, grids, rulesets, options, &|done| progress(0.5 + done / 2.0))
}

/// Unless one is picked, reads the sheet whose headings say the most, and of equals the first. A
/// hidden one comes last.
fn read(
    kind: FileKind,
    mut grids: Vec<Grid>,
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    grids.retain(|grid| !grid.rows.is_empty());
    let is_picked = |grid: &Grid| {
        options.sheet.as_ref().is_none_or(|name| text::same_ignoring_case(name, &grid.name))
    };
    if let Some(name) = options
        .sheet
        .clone()
        .filter(|_| kind != FileKind::TextTable && !grids.iter().any(is_picked))
    {
        return Err(ExchangeError::NoSheet {
            name,
            known: grids.into_iter().map(|grid| grid.name).collect(),
        });
    }
    let headed = grids
        .iter()
        .enumerate()
        .filter(|(_, grid)| kind == FileKind::TextTable || is_picked(grid))
        .filter_map(|(at, grid)| Some((at, mapping::find_headings(grid, rulesets)?)));
    let Some((at, (header, _))) =
        headed.rev().max_by_key(|(at, (_, known))| (!grids[*at].is_hidden, *known))
    else {
        return Err(ExchangeError::OtherKind(OtherKind::Text));
    };
    let grid = grids.remove(at);
    let mapping =
        ColumnMapping::of(&grid, header, rulesets, options.ruleset.as_ref(), &options.columns)?;
    let mut reading = rows::read(&grid, header, &mapping, rulesets, progress)?;
    let mut above = grid.rows[..header]
        .iter()
        .filter(|row| row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1);
    reading.notes.extend(above.next().map(|row| Notice::RowsAboveHeadings { from: row.number }));
    reading.notes.extend(
        grid.formula_without_result.clone().map(|cell| Notice::FormulaWithoutResult { cell }),
    );
    if !grids.is_empty() {
        reading.sheets = [&grid].into_iter().chain(&grids).map(|one| one.name.clone()).collect();
        let left_out = grids.into_iter().take(20).map(|other| other.name).collect();
        reading.notes.push(Notice::OtherSheets { read: grid.name, left_out });
    }
    Ok(Reading { kind, mapping: Some(mapping), ..reading })
}
