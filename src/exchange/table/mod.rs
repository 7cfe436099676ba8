//! Spreadsheets: one character a row.

mod cells;
mod columns;
mod delimited;
mod grid;
mod numbers;
mod ods;
mod rows;
mod workbook;
mod write;

pub use columns::{Column, Matched, Matching};
pub use write::write;

use self::grid::Grid;
use super::{ExchangeError, Options, Progress, Reading};
use crate::rules::Rulesets;
use crate::text::{self, quoted};

pub fn read_text(
    text: &str,
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let grid = delimited::read(text, rulesets, &|done| progress(done / 4.0))?;
    read("Spreadsheet", vec![grid], rulesets, options, &|done| progress(0.25 + done * 0.75))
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

/// Reads the sheet whose headings say the most, and of equals the first.
fn read(
    kind: &'static str,
    mut grids: Vec<Grid>,
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    grids.retain(|grid| !grid.rows.is_empty());
    let headed = grids
        .iter()
        .enumerate()
        .filter_map(|(at, grid)| Some((at, columns::header(grid, rulesets)?)));
    let Some((at, (header, _))) = headed.rev().max_by_key(|(_, (_, known))| *known) else {
        return Err(ExchangeError::unknown_kind(
            "not a list of characters: it has no row of headings such as Name, Race and Class",
        ));
    };
    let grid = grids.remove(at);
    let matching = Matching::of(&grid, header, rulesets, options)?;
    let mut reading = rows::read(&grid, header, &matching, rulesets, progress)?;
    let mut above = grid.rows[..header]
        .iter()
        .filter(|row| row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1);
    reading.notes.extend(
        above.next().map(|row| {
            format!("Left out: what stands above the headings, from row {}.", row.number)
        }),
    );
    reading.notes.extend(grid.unworked.as_ref().map(|cell| {
        format!(
            "Formulas with no saved result, such as that in {cell}, count as empty. Open the file \
             in a spreadsheet program and save it to have them worked out."
        )
    }));
    if !grids.is_empty() {
        let others = text::joined(grids.iter().take(20).map(|other| quoted(&other.name)), ", ");
        reading
            .notes
            .push(format!("Only the sheet {} was read. Left out: {others}.", quoted(&grid.name)));
    }
    Ok(Reading { kind, matching: Some(matching), ..reading })
}
