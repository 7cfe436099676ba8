//! The cells of one sheet, kept only where there is something in them.

use std::cell::Cell;

use smol_str::SmolStr;

use crate::exchange::ExchangeError;

pub const MOST_ROWS: usize = 500_000;
pub const MOST_COLUMNS: usize = 200;
const MOST_BYTES: usize = 256 << 20;

#[derive(Debug, Default)]
pub struct Grid {
    pub name: String,
    /// Its program does not show it.
    pub is_hidden: bool,
    pub rows: Vec<Row>,
    /// Whether the file ends in the middle of its last row.
    pub is_cut_off: bool,
    /// The first cell, as in `H8`, that has a formula and no result.
    pub formula_without_result: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<SmolStr>,
}

/// How much of the allowance all of a file's sheets have taken. A few bytes of a workbook can
/// repeat one long text in a million cells.
#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn spend(&self, bytes: usize) -> Result<(), ExchangeError> {
        self.0.update(|spent| spent.saturating_add(bytes));
        match self.0.get() > MOST_BYTES {
            true => Err(ExchangeError::TooManyCells),
            false => Ok(()),
        }
    }
}

impl Grid {
    /// Sets a cell. Rows come in order.
    pub fn put(
        &mut self,
        number: usize,
        column: usize,
        text: &str,
        budget: &Budget,
    ) -> Result<(), ExchangeError> {
        if text.trim().is_empty() {
            return Ok(());
        }
        if column >= MOST_COLUMNS {
            return Err(ExchangeError::TooManyColumns);
        }
        if self.rows.last().is_none_or(|row| row.number != number) {
            if self.rows.len() == MOST_ROWS {
                return Err(ExchangeError::TooManyRows);
            }
            self.rows.push(Row { number, cells: Vec::new() });
        }
        let Some(Row { cells, .. }) = self.rows.last_mut() else { return Ok(()) };
        budget
            .spend(text.len() + size_of::<SmolStr>() * (column + 1).saturating_sub(cells.len()))?;
        cells.resize(cells.len().max(column + 1), SmolStr::default());
        cells[column] = text.into();
        Ok(())
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", SmolStr::as_str)
    }
}

/// `A`, `B`, … `AA`.
pub fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}
