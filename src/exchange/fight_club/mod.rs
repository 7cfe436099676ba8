//! The characters of Fight Club 5 and Game Master 5, which are XML. Their compendiums are packs.

mod character;
mod gear;
mod stat_block;

use super::xml::{Element, Entries, root_element};
use super::{ExchangeError, Options, OtherKind, Progress, Reading, fifth};
use crate::rules::Rulesets;

/// A character's file holds their pictures, and a backup the app's whole compendium.
const MEGABYTES: usize = 64;
const ROOTS: [&str; 5] = ["pc", "characters", "character", "data", "campaign"];
const CHARACTERS: [&str; 3] = ["character", "pc", "npc"];

pub fn read(
    file: &str,
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let no_character = ExchangeError::OtherKind(OtherKind::Markup);
    if !root_element(file).is_some_and(|root| ROOTS.contains(&&*root)) {
        return Err(no_character);
    }
    if file.len() > MEGABYTES << 20 {
        return Err(ExchangeError::XmlTooLarge);
    }
    let rules = rulesets.or_missing("5e-2014");
    let parsing = |done: f64| progress(done / 2.0);
    let (mut entries, mut all) = (Entries::new(file, &parsing), Vec::new());
    // Fight Club wraps its one character in a `pc`, and Game Master writes one so.
    let is_wrapped = root_element(file).as_deref() == Some("pc")
        && file.to_ascii_lowercase().contains("<character");
    while let Some(opened) = entries.open_next_called(&CHARACTERS, !is_wrapped)? {
        let element: Element = entries.fill(opened)?.ok_or(ExchangeError::XmlTooLarge)?;
        all.push(match element.name.as_str() {
            "character" => character::read(&element, &rules),
            _ => stat_block::read(&element, &rules),
        });
        if all.len() > fifth::MOST_CHARACTERS {
            return Err(ExchangeError::TooManyCharacters);
        }
    }
    if all.is_empty() {
        return Err(no_character);
    }
    fifth::reading(all.into_iter().map(Ok), rulesets, options, &|done| progress(0.5 + done / 2.0))
}
