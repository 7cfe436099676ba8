//! Finds where each entry is in a file, so that only one at a time need be a tree of values.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::exchange::packs::builder::PackBuilder;
use crate::exchange::packs::format::{FIVE_E_TOOLS_LISTS, top_level};
use crate::exchange::{EntryTrouble, ExchangeError};
use crate::rules::compendium::Pack;

/// In one entry. A tree of values takes many times the memory of its text.
const MOST_VALUES: usize = 200_000;

pub struct BrewFile<'a> {
    pub meta: Value,
    /// In the order of [`FIVE_E_TOOLS_LISTS`].
    pub entries: Vec<Listed<'a>>,
}

/// An entry that has not been parsed.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub list: &'static str,
    /// Where it starts in the file, in bytes.
    pub at: usize,
    written: &'a str,
}

pub enum Unparsed {
    TooDeep,
    Skipped(EntryTrouble),
}

impl<'a> BrewFile<'a> {
    /// Tells `pack` of the lists that are left out.
    pub fn read(text: &'a str, pack: &mut PackBuilder) -> Result<Self, ExchangeError> {
        serde_json::from_str::<IgnoredAny>(text).map_err(ExchangeError::damaged_json)?;
        let mut file = Self { meta: Value::Null, entries: Vec::new() };
        let listed = |list, raw: &'a RawValue| Listed {
            list,
            at: raw.get().as_ptr().addr() - text.as_ptr().addr(),
            written: raw.get(),
        };
        for (key, rest) in top_level(text) {
            // A list of these takes no memory.
            let count = rest.starts_with('[').then(|| first::<Vec<IgnoredAny>>(rest)).flatten();
            match (
                FIVE_E_TOOLS_LISTS.into_iter().find(|list| *list == key),
                count.map(|all| all.len()),
            ) {
                (Some(_), count)
                    if file.entries.len() + count.unwrap_or(1) > Pack::MOST_ENTRIES =>
                {
                    return Err(ExchangeError::TooManyEntries);
                }
                (Some(list), Some(_)) => {
                    let all = first::<Vec<&RawValue>>(rest).unwrap_or_default();
                    file.entries.extend(all.into_iter().map(|raw| listed(list, raw)));
                }
                (Some(list), None) if rest.starts_with('{') => {
                    file.entries.extend(first(rest).map(|raw| listed(list, raw)));
                }
                _ if key == "_meta" => {
                    let meta = first(rest).and_then(|raw| listed("", raw).parse().ok());
                    file.meta = meta.unwrap_or_default();
                }
                (_, count) => pack.leave_out(key, count.unwrap_or(0)),
            }
        }
        file.entries
            .sort_by_key(|one| FIVE_E_TOOLS_LISTS.iter().position(|list| *list == one.list));
        Ok(file)
    }
}

/// The value at the start of `text`.
fn first<'a, T: Deserialize<'a>>(text: &'a str) -> Option<T> {
    T::deserialize(&mut serde_json::Deserializer::from_str(text)).ok()
}

impl Listed<'_> {
    pub fn size(&self) -> usize {
        self.written.len()
    }

    /// What it gives is always an object.
    pub fn parse(&self) -> Result<Value, Unparsed> {
        let values = || self.written.bytes().filter(|byte| b",[{".contains(byte)).count();
        if self.size() > MOST_VALUES && values() > MOST_VALUES {
            return Err(Unparsed::Skipped(EntryTrouble::TooLarge));
        }
        match serde_json::from_str(self.written).map_err(ExchangeError::damaged_json) {
            Ok(object @ Value::Object(_)) => Ok(object),
            Err(ExchangeError::NestedTooDeep) => Err(Unparsed::TooDeep),
            _ => Err(Unparsed::Skipped(EntryTrouble::Unreadable)),
        }
    }
}
