//! XLSX and ODS files, which are unpacked only once they are known not to be bombs.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{DataRef, Reader, Sheet, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::grid::{Budget, Grid, letters};
use super::ods;
use crate::exchange::error::report;
use crate::exchange::{ExchangeError, FileKind, OtherKind, Progress};

const MOST_UNPACKED: u64 = 256 << 20;

/// Real workbooks pack about 20 to 1. One that is small when unpacked may pack as well as it likes.
const BEST_PACKING: u64 = 200;
const SMALL: u64 = 16 << 20;

pub fn read(bytes: &[u8], progress: Progress) -> Result<(FileKind, Vec<Grid>), ExchangeError> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(ExchangeError::damaged_workbook)?;
    let size = unpacked_size(
        &mut archive,
        (bytes.len() as u64 * BEST_PACKING).clamp(SMALL, MOST_UNPACKED),
    )?;
    if let Ok(content) = archive.by_name("content.xml") {
        return Ok((FileKind::Ods, ods::read(BufReader::new(content), size, progress)?));
    }
    match Xlsx::new(Cursor::new(bytes)) {
        Ok(book) if !book.sheet_names().is_empty() => Ok((FileKind::Xlsx, xlsx(book, progress)?)),
        _ if archive.by_name("xl/workbook.xml").is_ok() => Err(ExchangeError::DamagedWorkbook),
        _ => Err(ExchangeError::OtherKind(OtherKind::Archive)),
    }
}

/// The sizes that an archive states can be false, so each part is also unpacked into nothing.
fn unpacked_size(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    limit: u64,
) -> Result<u64, ExchangeError> {
    if archive.decompressed_size().is_some_and(|stated| stated > limit.into()) {
        return Err(ExchangeError::UnpacksTooLarge);
    }
    let mut size = 0;
    for at in 0..archive.len() {
        let part = archive.by_index(at).map_err(ExchangeError::damaged_workbook)?;
        size += io::copy(&mut part.take(limit + 1 - size), &mut io::sink())
            .map_err(ExchangeError::damaged_workbook)?;
        if size > limit {
            return Err(ExchangeError::UnpacksTooLarge);
        }
    }
    Ok(size)
}

/// Cell by cell, since a whole range is as large as the distance between its farthest cells.
fn xlsx(mut book: Xlsx<Cursor<&[u8]>>, progress: Progress) -> Result<Vec<Grid>, ExchangeError> {
    let (mut grids, budget) = (Vec::new(), Budget::default());
    for Sheet { name, visible, .. } in
        book.sheets_metadata().iter().take(100).cloned().collect::<Vec<_>>()
    {
        // A sheet that holds only a chart has no cells to read.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
        let (mut grid, rows) = (
            Grid { name, is_hidden: visible != SheetVisible::Visible, ..Grid::default() },
            cells.dimensions().end.0 as usize,
        );
        while let Some(cell) =
            cells.next_cell_with_formula_metadata().map_err(ExchangeError::damaged_workbook)?
        {
            let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
            report(progress, row, rows.max(row), 1_024)?;
            let text = match &cell.value {
                DataRef::Empty if cell.formula.is_some() => {
                    grid.formula_without_result
                        .get_or_insert_with(|| format!("{}{}", letters(column), row + 1));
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
