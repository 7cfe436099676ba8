//! What a pack holds, and what adding one would bring in.

use indexmap::IndexMap;
use tr::tr;

use super::names::{kind_name, kind_plural};
use crate::library::Incoming;
use crate::rules::compendium::{Automated, Pack};
use crate::text::{self, grouped, joined};

/// As in `12 Spells, 1 Monster`.
pub fn contents(pack: &Pack) -> String {
    let counts = counts(pack).into_iter().map(|(kind, (count, _))| counted(kind, count));
    Some(joined(counts, ", "))
        .filter(|words| !words.is_empty())
        .unwrap_or_else(|| tr!("No entries"))
}

/// A heading and a remark for each kind that comes in, and then sentences about the whole.
pub fn preview(incoming: &Incoming) -> (Vec<(String, String)>, Vec<String>) {
    let row = |(kind, (count, text_only)): (&str, (usize, usize))| {
        let remark = match text_only {
            0 => tr!("With mechanics"),
            _ if text_only == count => tr!("Text only"),
            _ => tr!(
                "{with} with mechanics, {without} text only",
                with = grouped((count - text_only) as u64),
                without = grouped(text_only as u64)
            ),
        };
        (counted(kind, count), remark)
    };
    let lent = (incoming.lent > 0).then(|| {
        tr!(
            "{count} is an entry that Hearthside has, which keeps its mechanics and gains this text."
                | "{count} are entries that Hearthside has, which keep their mechanics and gain this text."
                    % incoming.lent,
            count = grouped(incoming.lent as u64)
        )
    });
    let replaces = incoming.replaces.then(|| {
        tr!(
            "It takes the place of the pack {id}, which is set aside.",
            id = text::quoted(&incoming.pack.id)
        )
    });
    let notes = incoming.notes.iter().map(ToString::to_string);
    let rows = counts(&incoming.pack).into_iter().map(row).collect();
    (rows, lent.into_iter().chain(replaces).chain(notes).collect())
}

/// By kind, how many entries there are, and how many of them are only text.
fn counts(pack: &Pack) -> IndexMap<&str, (usize, usize)> {
    let mut counts = IndexMap::<&str, (usize, usize)>::new();
    for entry in pack.entries() {
        let (all, text_only) = counts.entry(entry.kind()).or_default();
        *all += 1;
        *text_only += usize::from(entry.automation() == Automated::None);
    }
    counts
}

fn counted(kind: &str, count: usize) -> String {
    let name = if count == 1 { kind_name(kind) } else { kind_plural(kind) };
    format!("{} {name}", grouped(count as u64))
}
