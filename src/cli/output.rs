//! Standard output, as text for people or as one JSON value.

use std::io::{self, BufWriter, StdoutLock, Write};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;
use tr::tr;
use unicode_width::UnicodeWidthStr;

use super::Failure;
use crate::text;

pub struct Output {
    json: bool,
    stream: BufWriter<StdoutLock<'static>>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, stream: BufWriter::with_capacity(1 << 16, io::stdout().lock()) }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Prints `value` if JSON was asked for, and otherwise lets `prose` write.
    pub fn either(
        &mut self,
        value: &impl Serialize,
        prose: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if self.json {
            serde_json::to_writer_pretty(&mut self.stream, value).map_err(io::Error::from)?;
            writeln!(self.stream)?;
        } else {
            prose(self)?;
        }
        Ok(())
    }

    /// Like [`Output::either`], for a list whose items take long to work out. Many are shared among threads.
    pub fn either_list<T: Serialize + Sync>(
        &mut self,
        items: &[T],
        prose: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> Result<(), Failure> {
        const BATCH: usize = 250;
        if !self.json || items.len() <= BATCH {
            return self.either(&items, prose);
        }
        let mut before: &[u8] = b"[";
        for some in items.chunks(32 * BATCH) {
            let lists: Result<Vec<_>, _> =
                some.par_chunks(BATCH).map(serde_json::to_vec_pretty).collect();
            for list in lists.map_err(io::Error::from)? {
                self.stream.write_all(std::mem::replace(&mut before, b","))?;
                self.stream.write_all(&list["[".len()..list.len() - "\n]".len()])?;
            }
        }
        Ok(writeln!(self.stream, "\n]")?)
    }

    /// Prints text, in which nothing can control the terminal.
    pub fn say(&mut self, words: &str) -> io::Result<()> {
        writeln!(self.stream, "{}", text::lines(words))
    }

    /// Says something at once to whoever is answering, and keeps it out of any JSON.
    pub fn prompt(&mut self, words: &str) -> io::Result<()> {
        if self.json {
            // Nobody need be listening to standard error for the result to be worth having.
            let _ = io::stderr().write_all(format!("{}\n", text::lines(words)).as_bytes());
            return Ok(());
        }
        self.say(words).and_then(|()| self.flush())
    }

    /// Prints rows in columns. A very wide cell pushes its own row out, and no other.
    pub fn table(&mut self, rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
        const WIDEST: usize = 40;
        let clean =
            |row: Vec<String>| row.iter().map(|cell| text::line(cell).into_owned()).collect();
        let rows: Vec<Vec<String>> = rows.into_iter().map(clean).collect();
        let width = |column: usize| {
            let widths = rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width());
            widths.filter(|width| *width <= WIDEST).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
        for row in &rows {
            let pad = |(cell, width): (&String, &usize)| {
                format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())))
            };
            let line: String = row.iter().zip(&widths).map(pad).collect();
            writeln!(self.stream, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// A progress bar on standard error, which shows only on a terminal.
pub fn progress(length: u64) -> ProgressBar {
    let words = tr!("{percent}%, {time} left; Ctrl+C stops", percent = "{percent}", time = "{eta}");
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {words}"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
