//! The JSON of 5etools homebrew.

mod changes;
mod copy;
mod file;
mod item;
mod markup;
mod monster;
mod options;
mod prerequisite;
mod replacement;
mod spell;
mod spellcasting;
mod stat_block;
mod values;

use copy::Resolver;
use file::{BrewFile, Listed, Unparsed};
use options::Subclasses;
use serde_json::Value;
use values::{field, items};

use super::builder::{Entries, PackBuilder};
use crate::exchange::lenient::Lenient;
use crate::exchange::{EntryTrouble, ExchangeError, Progress};
use crate::rules::compendium::{CompendiumEntry, Pack, kind};
use crate::text;

/// The share of the work that the first pass is.
const INDEXING: f64 = 0.2;

pub fn read(text: &str, pack: &mut PackBuilder, progress: Progress) -> Result<(), ExchangeError> {
    let file = BrewFile::read(text, pack)?;
    read_meta(&file.meta, pack);
    let step = |at: usize, from: f64, to: f64| {
        let goes_on = progress(from + (to - from) * at as f64 / file.entries.len() as f64);
        goes_on.then_some(()).ok_or(ExchangeError::Cancelled)
    };
    let (mut resolver, mut subclasses) = (Resolver::new(text.len()), Subclasses::default());
    for (at, listed) in file.entries.iter().enumerate() {
        step(at, 0.0, INDEXING)?;
        match listed.parse() {
            Ok(value) => {
                resolver.index(*listed, &value);
                subclasses.index(*listed, &value);
            }
            Err(Unparsed::TooDeep) => return Err(ExchangeError::NestedTooDeep),
            Err(Unparsed::Skipped(_)) => {}
        }
    }
    for (at, listed) in file.entries.iter().enumerate() {
        step(at, INDEXING, 1.0)?;
        match listed.parse() {
            Ok(value) => read_entry(*listed, value, &mut resolver, &subclasses, pack)?,
            Err(Unparsed::TooDeep) => return Err(ExchangeError::NestedTooDeep),
            Err(Unparsed::Skipped(trouble)) => pack.note("", listed.at, trouble),
        }
    }
    Ok(())
}

fn read_meta(meta: &Value, pack: &mut PackBuilder) {
    let source = items(&meta["sources"]).first().unwrap_or(&Value::Null);
    // Long titles of one series differ only past the length of an id, so the short name makes it.
    pack.name_pack(&field(&source["json"]), &field(&source["full"]));
    let authors = text::joined(items(&source["authors"]).iter().take(50).map(field), ", ");
    pack.pack.attribution = text::head(&authors, 2_000).into();
    let [classic, one] = Pack::USUAL_RULESETS;
    match meta["edition"].text().to_lowercase().as_str() {
        "classic" => pack.pack.rulesets = vec![classic.into()],
        "one" => pack.pack.rulesets = vec![one.into()],
        _ => {}
    }
}

fn read_entry<'a>(
    listed: Listed<'a>,
    value: Value,
    resolver: &mut Resolver<'a>,
    subclasses: &Subclasses<'a>,
    pack: &mut PackBuilder,
) -> Result<(), ExchangeError> {
    pack.leave_out("_versions", items(&value["_versions"]).len());
    let copy::Resolved { value, base, mut troubles } = resolver.resolve(listed, value, pack)?;
    let name = field(&value["name"]);
    let entry = CompendiumEntry { name: name.as_str().into(), ..base };
    let entries: Entries = match listed.list {
        "spell" => vec![(kind::SPELL, spell::read(&value, entry))],
        "monster" => vec![(kind::MONSTER, monster::read(&value, entry))],
        "item" | "itemGroup" | "baseitem" | "magicvariant" => vec![item::read(value, entry)],
        "subclass" => {
            let opening = subclasses.opening(&value);
            resolver.spend(opening.map_or(0, |opening| opening.size()))?;
            vec![(kind::SUBCLASS, options::subclass(&value, opening, entry))]
        }
        "subclassFeature" if subclasses.is_opening(listed, &value) => Vec::new(),
        list => options::read(list, &value, entry, subclasses),
    };
    troubles.dedup();
    troubles.into_iter().for_each(|trouble: EntryTrouble| pack.note(&name, listed.at, trouble));
    entries.into_iter().try_for_each(|(kind, entry)| pack.add(kind, entry, listed.at))
}
