//! Other people's formats, and paper. Bytes go in and bytes come out; no file is touched here.

mod beyond;
mod fifth;
mod foundry;
mod html;
mod json;
mod markdown;
mod own;
pub mod paper;
mod roll20;
mod table;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "internals"))]
pub mod workbooks;

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

pub use fifth::is_fifth;
pub use foundry::write as foundry;
pub use markdown::write as markdown;
pub use own::write as own;
pub use table::{Column, Matched, Matching, write as csv};

use crate::roster::Character;
use crate::rules::{Ruleset, Rulesets};
use crate::text::quoted;

/// Is told how far the work has come, from 0 to 1, and says whether it should go on.
pub type Progress<'a> = &'a dyn Fn(f64) -> bool;

/// Why a file cannot be read or written, as the rest of a sentence that starts with its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ExchangeError(String);

impl ExchangeError {
    fn new(why: impl Into<String>) -> Self {
        Self(why.into())
    }

    fn unknown_kind(what: &str) -> Self {
        Self(format!(
            "is {what}. Hearthside imports its own files, Foundry VTT actors, D&D Beyond and Roll20 \
             characters, and CSV, TSV, XLSX and ODS spreadsheets"
        ))
    }

    /// Reports on every so many steps, and stops the work if asked to.
    fn unless_going_on(
        progress: Progress,
        step: usize,
        steps: usize,
        every: usize,
    ) -> Result<(), Self> {
        match !step.is_multiple_of(every) || progress(step as f64 / steps.max(1) as f64) {
            true => Ok(()),
            false => Err(Self::new("was cancelled")),
        }
    }
}

/// What the user has said about how to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub ruleset: Option<Arc<Ruleset>>,
    /// What a spreadsheet's columns hold, by their headings or letters.
    pub columns: Vec<(String, Column)>,
}

/// What a file holds.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// As in `Foundry VTT actor`.
    pub kind: &'static str,
    pub arrivals: Vec<ImportedCharacter>,
    pub bad_rows: Vec<BadRow>,
    /// What was left out of the file as a whole.
    pub notes: Vec<String>,
    pub matching: Option<Matching>,
    /// Picture files, by the names that the characters know them by.
    pub portraits: HashMap<SmolStr, Vec<u8>>,
}

/// A character from a file. Their id is empty unless the file is one of ours.
#[derive(Clone, Debug)]
pub struct ImportedCharacter {
    pub character: Arc<Character>,
    /// What was left out or adjusted.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadRow {
    /// As a spreadsheet numbers it.
    pub row: usize,
    pub column: String,
    pub value: String,
    pub allowed: String,
}

impl fmt::Display for BadRow {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { row, column, value, allowed } = self;
        let value = if value.is_empty() { "empty".into() } else { quoted(value) };
        write!(formatter, "Row {row}, column {column}, is {value}. {allowed}")
    }
}

/// Reads the characters in a file of any kind that we know, which is told from its contents.
pub fn read(
    bytes: &[u8],
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let others: [(&[u8], &str); 7] = [
        (b"%PDF", "a PDF"),
        (b"\x89PNG", "a picture"),
        (b"\xFF\xD8\xFF", "a picture"),
        (b"GIF8", "a picture"),
        (b"\x1F\x8B", "a compressed file"),
        (b"\xD0\xCF\x11\xE0", "an old or password-protected Office file; save it as XLSX or CSV"),
        (b"{\\rtf", "a text document"),
    ];
    if let Some((_, what)) = others.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ExchangeError::unknown_kind(what));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return table::read_workbook(bytes, rulesets, options, progress);
    }
    let text = decode(bytes)?;
    let start = text.trim_start();
    // A list of characters may have a title such as `[Draft] Party`.
    let is_list = start.strip_prefix('[').is_some_and(|rest| {
        rest.trim_start().starts_with(['{', '[', ']'])
            || rest.trim_end().ends_with(']') && !rest.trim_end().contains('\n')
    });
    match start.chars().next() {
        None => Err(ExchangeError::new("is empty")),
        Some('<') => Err(ExchangeError::unknown_kind("a web page or XML")),
        Some(first) if first == '{' || is_list => json::read(&text, rulesets, options, progress),
        Some(_) => table::read_text(&text, rulesets, options, progress),
    }
}

/// UTF-8, UTF-16 with or without a mark, or whichever older encoding fits best.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ExchangeError> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    let start = &bytes[..bytes.len().min(4_096)];
    let zeros =
        |first: usize| start.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    let encoding = match (encoding_rs::Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (Some((encoding, _)), _) => encoding,
        _ if zeros(1) > start.len() / 8 && zeros(0) < zeros(1) / 4 => encoding_rs::UTF_16LE,
        _ if zeros(0) > start.len() / 8 && zeros(1) < zeros(0) / 4 => encoding_rs::UTF_16BE,
        (None, Ok(_)) => encoding_rs::UTF_8,
        (None, Err(error))
            if error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii() =>
        {
            return Err(ExchangeError::new("is cut off"));
        }
        (None, Err(error)) => {
            let telling = &bytes[error.valid_up_to().saturating_sub(100)..];
            let telling = &telling[..telling.len().min(1 << 18)];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(telling, false);
            // A few accents say too little, and without the hint are often taken for Central European.
            let is_scant = telling.iter().filter(|byte| !byte.is_ascii()).count() < 40;
            detector.guess(is_scant.then_some(b"fr"), Utf8Detection::Deny)
        }
    };
    let (text, _, is_damaged) = encoding.decode(bytes);
    match () {
        () if text.contains('\0') => {
            Err(ExchangeError::unknown_kind("not text, nor a workbook: it holds NUL bytes"))
        }
        () if is_damaged => Err(ExchangeError::new(format!(
            "is damaged or cut off: it is not valid {} text",
            encoding.name()
        ))),
        () => Ok(text),
    }
}
