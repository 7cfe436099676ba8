//! Telling a file's kind from its contents, and handing it to the reader for that kind.

use super::packs::PackFormat;
use super::{
    ExchangeError, Notice, Options, OtherKind, Progress, Reading, fight_club, json, pdf, table,
};
use crate::rules::Rulesets;
use crate::text;

const SIGNATURES: [(&[u8], OtherKind); 6] = [
    (b"\x89PNG", OtherKind::Picture),
    (b"\xFF\xD8\xFF", OtherKind::Picture),
    (b"GIF8", OtherKind::Picture),
    (b"\x1F\x8B", OtherKind::Compressed),
    (b"\xD0\xCF\x11\xE0", OtherKind::OldOffice),
    (b"{\\rtf", OtherKind::Document),
];

pub fn read(
    bytes: &[u8],
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ExchangeError::OtherKind(*kind));
    }
    if bytes.starts_with(b"%PDF") {
        return pdf::read(bytes, rulesets, options, progress);
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return table::read_workbook(bytes, rulesets, options, progress);
    }
    let (text, encoding, is_damaged) = text::decode(bytes, options.encoding);
    let start = text.trim_start();
    // A spreadsheet may start with a title such as `[Draft] Party`.
    let is_array = start.strip_prefix('[').is_some_and(|rest| {
        rest.trim_start().starts_with(['{', '[', ']'])
            || rest.trim_end().ends_with(']') && !rest.trim_end().contains('\n')
    });
    // JSON under a comment or a code fence is no spreadsheet, and its parser says where the fault is.
    let is_wrapped = (start.starts_with("//") || start.starts_with("```"))
        && start.lines().nth(1).is_some_and(|line| line.starts_with('{'));
    let is_json = start.starts_with('{') || is_array || is_wrapped;
    let mut reading = match start.chars().next() {
        _ if text.contains('\0') => Err(ExchangeError::OtherKind(OtherKind::Binary)),
        _ if is_damaged => Err(ExchangeError::InvalidText { encoding: encoding.name() }),
        None => Err(ExchangeError::Empty),
        Some('<' | '{') if PackFormat::of(start).is_some() => Err(ExchangeError::IsPack),
        Some('<') => fight_club::read(start, rulesets, options, progress),
        Some(_) if is_json => json::read(&text, rulesets, options, progress),
        Some(_) => table::read_text(&text, rulesets, options, progress),
    }?;
    // Only UTF-8 and UTF-16 have UTF-8 as their output encoding, and neither is open to doubt.
    if options.encoding.is_none() && encoding.output_encoding() != encoding_rs::UTF_8 {
        reading.notes.push(Notice::GuessedEncoding(encoding.name()));
    }
    Ok(reading)
}
