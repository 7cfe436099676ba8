//! What import and export report.

mod errors;
mod notices;
mod packs;

use std::path::Path;

use encoding_rs::Encoding;
pub use errors::file_error;
use tr::tr;

use crate::exchange::{Column, FileKind, Label};
use crate::library::{Export, ImportSummary};
use crate::rules::Ruleset;
use crate::rules::compendium::kind;
use crate::text::{grouped, joined, quoted};
use crate::wording::display::display;

fn characters(number: usize) -> String {
    tr!("{count} character" | "{count} characters" % number, count = grouped(number as u64))
}

display!(Label<'_>, |label| match *label {
    Self::Tags(tags) => tr!("Tags: {tags}", tags),
    Self::Characters(number) => characters(number),
    Self::Page(number) => tr!("Page {number}", number),
    Self::PageOf(number, pages) => tr!("Page {number} of {pages}", number, pages),
    Self::Most(most) => tr!("of {most}", most),
    Self::WhatFeaturesDo => tr!("What the Features and Items Do"),
    Self::WhatSpellsDo => tr!("What the Spells Do"),
    Self::CardOf(name, number, count) => tr!("{name} ({number} of {count})", name, number, count),
    Self::StarLegend => tr!("* has a bonus or an override"),
    Self::Unnamed => tr!("Unnamed"),
    Self::AsInTool("PDF") => tr!("As on the PDF sheet"),
    Self::AsInTool(tool) => tr!("As in {tool}", tool),
    Self::AsInSpreadsheet => tr!("As in the spreadsheet"),
    Self::SensesAndDefences => tr!("Senses and Defences"),
    Self::BonusesOf(giver) => tr!("Bonuses of {giver}", giver),
    Self::WeightlessCoins => tr!("Weightless Coins"),
    Self::Stat(stat, value) => packs::stat(stat, value),
});

display!(FileKind, |kind| match *kind {
    Self::Export => tr!("Hearthside export"),
    Self::Roster => tr!("Hearthside roster"),
    Self::Tool("PDF") => tr!("PDF sheet"),
    Self::Tool(name) => name.into(),
    Self::TextTable => tr!("Spreadsheet"),
    Self::Xlsx => tr!("XLSX workbook"),
    Self::Ods => tr!("ODS workbook"),
});

pub fn column_title(column: &Column, rules: &Ruleset) -> String {
    match column {
        Column::Ignored => tr!("Left out"),
        Column::Name => tr!("Name"),
        Column::Ruleset => tr!("Ruleset"),
        Column::Level => tr!("Level"),
        Column::Description => tr!("Description"),
        Column::Tags => tr!("Tags"),
        Column::Id => tr!("Hearthside id"),
        Column::Data => tr!("Hearthside data"),
        Column::HealthLeft => tr!("Hit points left"),
        Column::Choice(key) => rules.choice(key).map_or(key.to_string(), |one| one.name.clone()),
        Column::Number(key) => {
            rules.value_at(key).map_or(key.to_string(), |at| rules.values[at].name.clone())
        }
    }
}

/// The encodings to choose from, each with its name. The first leaves it to a guess.
pub fn encodings() -> impl Iterator<Item = (Option<&'static Encoding>, String)> {
    let scripts = [
        (tr!("Unicode"), "utf-8 utf-16le utf-16be"),
        (tr!("Western"), "windows-1252 iso-8859-15 macintosh"),
        (tr!("Central European"), "windows-1250 iso-8859-2"),
        (tr!("Baltic"), "windows-1257"),
        (tr!("Turkish"), "windows-1254"),
        (tr!("Greek"), "windows-1253"),
        (tr!("Cyrillic"), "windows-1251 koi8-r"),
        (tr!("Hebrew"), "windows-1255"),
        (tr!("Arabic"), "windows-1256"),
        (tr!("Thai"), "windows-874"),
        (tr!("Vietnamese"), "windows-1258"),
        (tr!("Chinese"), "gbk big5"),
        (tr!("Japanese"), "shift_jis euc-jp"),
        (tr!("Korean"), "euc-kr"),
    ];
    let named = scripts.into_iter().flat_map(|(script, labels)| {
        let each = labels.split(' ').filter_map(|label| Encoding::for_label(label.as_bytes()));
        each.map(move |encoding| (Some(encoding), format!("{script} ({})", encoding.name())))
    });
    [(None, tr!("Automatic"))].into_iter().chain(named)
}

/// Who comes in, as in `4 characters (1 replaced)`.
pub fn imported(summary: &ImportSummary) -> String {
    let who = summary.only.as_deref().map_or_else(|| characters(summary.imported), quoted);
    let count = |number: usize| (number > 0).then(|| grouped(number as u64));
    let asides = [
        count(summary.replaced).map(|count| tr!("{count} replaced", count)),
        count(summary.kept_twice).map(|count| tr!("{count} kept twice", count)),
        count(summary.skipped).map(|count| tr!("{count} skipped as already there", count)),
        count(summary.kept_monsters).map(|count| tr!("{count} also in the compendium", count)),
    ];
    match joined(asides.iter().flatten(), ", ") {
        asides if asides.is_empty() => who,
        asides => format!("{who} ({asides})"),
    }
}

display!(ImportSummary, |summary| tr!("Imported {who}", who = imported(summary)));

/// The name of the pack of the user's own entries.
pub fn own_pack_name(rules: &Ruleset) -> String {
    tr!("My Entries for {ruleset}", ruleset = rules.name)
}

pub fn exported(export: &Export, path: &Path) -> String {
    let who = match &export.characters[..] {
        [only] => quoted(&only.name),
        all if all.iter().all(|one| {
            one.details().entries.first().is_some_and(|entry| entry.kind == kind::MONSTER)
        }) && !all.is_empty() =>
        {
            tr!(
                "{count} monster" | "{count} monsters" % all.len(),
                count = grouped(all.len() as u64)
            )
        }
        all => characters(all.len()),
    };
    tr!("Exported {who} to {path}", who, path = path.display())
}
