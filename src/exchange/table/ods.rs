//! The cells of an OpenDocument spreadsheet.
//!
//! `calamine` reads these too, but writes out every repeated cell before its caller can object, so
//! a few hundred bytes can take gigabytes.

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::grid::{Budget, Grid};
use crate::exchange::error::report;
use crate::exchange::{ExchangeError, Progress};
use crate::text::parse_number;

#[derive(Default)]
struct Sheets {
    grids: Vec<Grid>,
    budget: Budget,
    /// The style that is being read, and those that hide a sheet.
    style: Option<String>,
    hiding_styles: HashSet<String>,
    /// The last row that is done, how often the present one repeats, and its cells so far.
    row: usize,
    repeats: usize,
    cells: Vec<(usize, String)>,
    column: usize,
    cell: Option<Cell>,
    in_comment: bool,
}

struct Cell {
    repeats: usize,
    /// The number in it, which its text may show rounded.
    value: Option<String>,
    text: String,
    paragraphs: usize,
    in_paragraph: bool,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|one| one.key.local_name().as_ref() == name)?;
    Some(unescape(&found.value).ok()?.into_owned())
}

fn count(tag: &BytesStart, name: &str) -> usize {
    attribute(tag, name)
        .and_then(|count| parse_number::<u32>(&count))
        .map_or(1, |count| count as usize)
}

pub fn read(
    content: impl BufRead,
    size: u64,
    progress: Progress,
) -> Result<Vec<Grid>, ExchangeError> {
    let (mut reader, mut buffer, mut sheets) =
        (quick_xml::Reader::from_reader(content), Vec::new(), Sheets::default());
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    for step in 0_usize.. {
        if step.is_multiple_of(1 << 16) {
            report(progress, reader.buffer_position() as usize, size as usize, 1)?;
        }
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(ExchangeError::damaged_workbook)? {
            Event::Start(_) if depth == 128 => {
                return Err(ExchangeError::NestedTooDeep);
            }
            Event::Start(tag) => {
                depth += 1;
                sheets.open(&tag)?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                sheets.close(tag.local_name().as_ref())?;
            }
            Event::Text(text) => sheets.write(&text)?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                sheets.write(unescape(&entity).as_deref().unwrap_or(&entity))?
            }
            Event::Eof if depth > 0 => return Err(ExchangeError::DamagedWorkbook),
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(sheets.grids)
}

impl Sheets {
    fn write(&mut self, text: &str) -> Result<(), ExchangeError> {
        if let Some(cell) = self.cell.as_mut().filter(|cell| cell.in_paragraph && !self.in_comment)
        {
            cell.text.push_str(text);
            self.budget.spend(text.len())?;
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart) -> Result<(), ExchangeError> {
        match (tag.local_name().as_ref(), &mut self.cell) {
            ("annotation", _) => self.in_comment = true,
            _ if self.in_comment => {}
            ("style", _) => self.style = attribute(tag, "name"),
            ("table-properties", _) if attribute(tag, "display").as_deref() == Some("false") => {
                self.budget.spend(1 << 10)?;
                self.hiding_styles.extend(self.style.take());
            }
            ("table", _) => {
                self.budget.spend(1 << 20)?;
                self.grids.push(Grid {
                    name: attribute(tag, "name").unwrap_or_default(),
                    is_hidden: attribute(tag, "style-name")
                        .is_some_and(|own| self.hiding_styles.contains(&own)),
                    ..Grid::default()
                });
                self.row = 0;
            }
            ("table-row", _) => {
                (self.repeats, self.column) = (count(tag, "number-rows-repeated"), 0)
            }
            ("table-cell" | "covered-table-cell", cell) => {
                let (repeats, value) =
                    (count(tag, "number-columns-repeated"), attribute(tag, "value"));
                *cell = Some(Cell {
                    repeats,
                    value,
                    text: String::new(),
                    paragraphs: 0,
                    in_paragraph: false,
                });
            }
            ("p", Some(cell)) => {
                cell.text.extend((cell.paragraphs > 0).then_some('\n'));
                (cell.paragraphs, cell.in_paragraph) = (cell.paragraphs + 1, true);
            }
            ("s", _) => self.write(&" ".repeat(count(tag, "c").min(1_000)))?,
            ("tab", _) => self.write("\t")?,
            ("line-break", _) => self.write("\n")?,
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), ExchangeError> {
        match name {
            "annotation" => self.in_comment = false,
            _ if self.in_comment => {}
            "p" => self.cell.iter_mut().for_each(|cell| cell.in_paragraph = false),
            "table-cell" | "covered-table-cell" => {
                let Some(Cell { repeats, value, text, .. }) = self.cell.take() else {
                    return Ok(());
                };
                let text = value.unwrap_or(text);
                if !text.trim().is_empty() {
                    self.budget.spend(repeats.saturating_sub(1).saturating_mul(text.len() + 32))?;
                    // One past the limit is enough for the grid to refuse.
                    let columns =
                        (self.column..self.column + repeats).take(super::grid::MOST_COLUMNS + 1);
                    self.cells.extend(columns.map(|column| (column, text.clone())));
                }
                self.column += repeats;
            }
            "table-row" => {
                let cells = std::mem::take(&mut self.cells);
                if let Some(grid) = self.grids.last_mut().filter(|_| !cells.is_empty()) {
                    let size: usize = cells.iter().map(|(_, text)| text.len() + 32).sum();
                    // Repeats are paid for before any is made.
                    self.budget.spend(size.saturating_mul(self.repeats.saturating_sub(1)))?;
                    for number in self.row + 1..=self.row + self.repeats {
                        cells.iter().try_for_each(|(column, text)| {
                            grid.put(number, *column, text, &self.budget)
                        })?;
                    }
                }
                self.row += self.repeats;
            }
            _ => {}
        }
        Ok(())
    }
}
