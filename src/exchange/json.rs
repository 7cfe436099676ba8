//! Telling one tool's JSON from another's.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::fifth::{self, Imported5e};
use super::{
    ExchangeError, Options, OtherKind, Progress, Reading, avrae, beyond, foundry, own, roll20,
};
use crate::rules::Rulesets;

/// A tree of values takes many times the memory of its text, so both are limited.
const MEGABYTES: usize = 32;
const MOST_VALUES: usize = 1_000_000;
/// How many objects a browser extension or a macro may have put around a character.
const WRAPPERS: usize = 2;

pub fn read(
    text: &str,
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    #[derive(Deserialize)]
    struct Header<'a> {
        #[serde(borrow)]
        format: Option<&'a RawValue>,
    }
    match serde_json::from_str::<Header>(text) {
        Ok(Header { format: Some(format) }) if format.get().starts_with("\"hearthside-") => {
            return own::read(text, format.get().trim_matches('"'), rulesets);
        }
        Err(error) if error.is_eof() && !text.trim_start().starts_with("[[") => {
            return Err(ExchangeError::damaged_json(error));
        }
        _ => {}
    }
    if text.len() > MEGABYTES << 20
        || text.bytes().filter(|byte| b",[{".contains(byte)).count() > MOST_VALUES
    {
        return Err(ExchangeError::JsonTooLarge);
    }
    let root: Value = serde_json::from_str(text).map_err(ExchangeError::damaged_json)?;
    let all = root.as_array().map_or(std::slice::from_ref(&root), Vec::as_slice);
    let no_character = ExchangeError::OtherKind(OtherKind::Json);
    if all.is_empty() {
        return Err(no_character);
    }
    let read = |one| find_character(one, WRAPPERS).ok_or(no_character.clone())?;
    fifth::reading(all.iter().map(read), rulesets, options, progress)
}

/// A wrapper must hold just one, or there is no telling which was meant.
fn find_character(value: &Value, wrappers: usize) -> Option<Result<Imported5e, ExchangeError>> {
    if value["build"]["ancestry"].is_string() {
        return Some(Err(ExchangeError::Pathbuilder));
    }
    [foundry::read, beyond::read, roll20::read, avrae::read]
        .iter()
        .find_map(|read| read(value))
        .or_else(|| {
            let deeper = wrappers.checked_sub(1)?;
            let inside = value.as_object()?.values().filter(|one| one.is_object());
            let mut found = inside.filter_map(|one| find_character(one, deeper)?.ok());
            found.next().filter(|_| found.next().is_none()).map(Ok)
        })
}
