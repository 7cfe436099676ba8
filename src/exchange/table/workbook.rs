//! XLSX and ODS files, which are unpacked only once they are known not to be bombs.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};
use zip::ZipArchive;

use super::grid::{Budget, Grid, letters};
use super::ods;
use crate::exchange::{ExchangeError, Progress};

const MOST_UNPACKED: u64 = 256 << 20;

/// Real workbooks pack about 20 to 1. One that is small when unpacked may pack as well as it likes.
const BEST_PACKING: u64 = 200;
const SMALL: u64 = 16 << 20;

pub fn damaged<E>(_: E) -> ExchangeError {
    ExchangeError::new("is a workbook or archive that is damaged or cut off")
}

pub fn read(bytes: &[u8], progress: Progress) -> Result<(&'static str, Vec<Grid>), ExchangeError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = unpacked_size(
        &mut archive,
        (bytes.len() as u64 * BEST_PACKING).clamp(SMALL, MOST_UNPACKED),
    )?;
    if let Ok(content) = archive.by_name("content.xml") {
        return Ok(("ODS workbook", ods::read(BufReader::new(content), size, progress)?));
    }
    match Xlsx::new(Cursor::new(bytes)) {
        Ok(book) if !book.sheet_names().is_empty() => Ok(("XLSX workbook", xlsx(book, progress)?)),
        _ if archive.by_name("xl/workbook.xml").is_ok() => Err(damaged(())),
        _ => Err(ExchangeError::unknown_kind("an archive or document that is no workbook")),
    }
}

/// The sizes that an archive states can be false, so each part is also unpacked into nothing.
fn unpacked_size(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    limit: u64,
) -> Result<u64, ExchangeError> {
    let too_large = || {
        ExchangeError::new(
            "unpacks to more than the limit of 256 MB, or to over 200 times its own size",
        )
    };
    if archive.decompressed_size().is_some_and(|stated| stated > limit.into()) {
        return Err(too_large());
    }
    let mut size = 0;
    for at in 0..archive.len() {
        let part = archive.by_index(at).map_err(damaged)?;
        size += io::copy(&mut part.take(limit + 1 - size), &mut io::sink()).map_err(damaged)?;
        if size > limit {
            return Err(too_large());
        }
    }
    Ok(size)
}

/// Cell by cell, since a whole range is as large as the distance between its farthest cells.
fn xlsx(mut book: Xlsx<Cursor<&[u8]>>, progress: Progress) -> Result<Vec<Grid>, ExchangeError> {
    let (mut grids, budget) = (Vec::new(), Budget::default());
    for name in book.sheet_names().into_iter().take(100) {
        // A sheet that holds only a chart has no cells to read.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
        let (mut grid, rows) =
            (Grid { name, ..Grid::default() }, cells.dimensions().end.0 as usize);
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
            ExchangeError::unless_going_on(progress, row, rows.max(row), 1_024)?;
            let text = match &cell.value {
                DataRef::Empty if cell.formula.is_some() => {
                    grid.unworked.get_or_insert_with(|| format!("{}{}", letters(column), row + 1));
                    continue;
                }
                DataRef::Empty => continue,
                DataRef::SharedString(text) => (*text).to_owned(),
                DataRef::DateTime(date) => {
                    let (year, month, day, ..) = date.to_ymd_hms_milli();
                    format!("{year}-{month:02}-{day:02}")
                }
                other => calamine::Data::from(other.clone()).to_string(),
            };
            grid.put(row + 1, column, &text, &budget)?;
        }
        grids.push(grid);
    }
    Ok(grids)
}
