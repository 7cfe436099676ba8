//! The XML compendiums of Fight Club 5 and Game Master 5.

mod class;
mod edition;
mod item;
mod monster;
mod simple;

use crate::exchange::xml::{Element, Entries};
use edition::Names;

use super::builder::{self, PackBuilder};
use crate::exchange::{EntryTrouble, ExchangeError, Progress};
use crate::rules::compendium::Pack;

/// The share of the work that the first pass is.
const COUNTING: f64 = 0.1;

fn reader_of(element: &str) -> Option<fn(&Element) -> builder::Entries> {
    Some(match element {
        "spell" => simple::spell,
        "monster" => monster::read,
        "item" => item::read,
        "feat" => simple::feat,
        "race" | "species" => simple::species,
        "background" => simple::background,
        "class" => class::read,
        _ => return None,
    })
}

pub fn read(file: &str, pack: &mut PackBuilder, progress: Progress) -> Result<(), ExchangeError> {
    let names = survey(file, &|done| progress(done * COUNTING))?;
    let is_of_2024 = names.are_of_2024();
    if is_of_2024 {
        pack.pack.rulesets = vec![Pack::USUAL_RULESETS[1].into()];
    }
    let progress = |done| progress(COUNTING + done * (1.0 - COUNTING));
    let mut entries = Entries::new(file, &progress);
    while let Some(opened) = entries.open_next()? {
        let at = entries.position();
        if !progress(at as f64 / file.len() as f64) {
            return Err(ExchangeError::Cancelled);
        }
        let Some(read) = reader_of(&opened.name) else {
            pack.leave_out(&opened.name, 1);
            continue;
        };
        let Some(mut element) = entries.fill(opened)? else {
            pack.note("", at, EntryTrouble::TooLarge);
            continue;
        };
        if is_of_2024 {
            names.drop_marks(&mut element);
        }
        for (kind, entry) in read(&element) {
            pack.add(kind, entry, at)?;
        }
    }
    Ok(())
}

/// Refuses a file that is damaged or has too many entries, before any slow work.
/// The names are gathered only if some may be marked with their edition.
fn survey(file: &str, progress: Progress) -> Result<Names, ExchangeError> {
    let (mut names, has_marks) = (Names::default(), edition::has_mark(file));
    let (mut entries, mut count) = (Entries::new(file, progress), 0);
    while let Some(opened) = entries.open_next()? {
        if reader_of(&opened.name).is_none() {
            continue;
        }
        count += 1;
        if count > Pack::MOST_ENTRIES {
            return Err(ExchangeError::TooManyEntries);
        }
        if has_marks && let Some(element) = entries.fill(opened)? {
            names.add(&element);
        }
    }
    Ok(names)
}
