//! CSV and its cousins, with whichever separator makes sense of the headings.

use super::grid::{Budget, Grid, MOST_COLUMNS};
use super::mapping::find_headings;
use crate::exchange::error::report;
use crate::exchange::{ExchangeError, Progress};
use crate::rules::Rulesets;

/// A line of our own at the end. If it does not come out as a row, a quotation was never closed.
const END: &str = "\0";

const LONGEST_ROW: usize = 16 << 20;

pub fn read(text: &str, rulesets: &Rulesets, progress: Progress) -> Result<Grid, ExchangeError> {
    if text.split(['\r', '\n']).any(|line| line.len() > LONGEST_ROW) {
        return Err(ExchangeError::RowTooLong);
    }
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    let first = text.lines().next().unwrap_or_default();
    let named = first
        .trim_matches('"')
        .to_ascii_lowercase()
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next());
    let named = named.filter(u8::is_ascii);
    if named.is_some() {
        text.drain(..text.len().min(first.len() + 1));
    }
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let sense = |separator: &u8| {
        find_headings(&split(start, *separator, MOST_COLUMNS, &|_| true).ok()?, rulesets)
            .map(|(_, known)| known)
    };
    let separator = named.or_else(|| b"|\t;,".iter().copied().max_by_key(sense)).unwrap_or(b',');
    split(&text, separator, usize::MAX, progress)
}

/// Passes over any cell after the first `columns` of its row.
fn split(
    text: &str,
    separator: u8,
    columns: usize,
    progress: Progress,
) -> Result<Grid, ExchangeError> {
    use std::io::Read;
    let input = text.as_bytes().chain(&b"\n"[..]).chain(END.as_bytes());
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(input);
    let (mut grid, budget, mut record) =
        (Grid::default(), Budget::default(), csv::StringRecord::new());
    let (mut number, mut widths, mut is_closed) = (0, [0; 2], false);
    for step in 0.. {
        let from = reader.position().byte() as usize;
        if step % 4_096 == 0 {
            report(progress, from, text.len(), 1)?;
        }
        if !reader
            .read_record(&mut record)
            .map_err(|error| ExchangeError::Damaged(error.to_string()))?
        {
            break;
        }
        if record.as_slice() == END {
            is_closed = true;
            break;
        }
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        number += 1 + text.as_bytes().iter().skip(from).take_while(|byte| **byte == b'\n').count();
        widths = [widths[1], record.len().min(MOST_COLUMNS)];
        for (column, cell) in record.iter().take(columns).enumerate() {
            // A space before a quotation keeps the reader from seeing it as one.
            let quoted = cell
                .strip_prefix(' ')
                .and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
            grid.put(number, column, quoted.unwrap_or(cell).trim_end_matches(END), &budget)?;
        }
    }
    grid.is_cut_off = !is_closed || (!text.ends_with('\n') && widths[1] < widths[0]);
    Ok(grid)
}
