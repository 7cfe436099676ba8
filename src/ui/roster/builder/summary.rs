//! The sheet as it takes shape, and in a level-up what is new on it.

use tr::tr;

use super::panels::Panel;
use super::progress::Progress;
use crate::rules::{BuildChoice, BuildOption, Part, Sheet};
use crate::text::{self, joined};
use crate::ui::widgets::pieces::{clipped, column, grid, label, paragraph, readable};
use crate::wording::building::{choice_name, damage_a_round, house_rules, picks};
use crate::wording::sheet::SheetChangeRow;

pub fn summary(progress: &Progress, across: usize) -> Panel {
    let (builder, sheet) = (&progress.builder, progress.builder.sheet());
    let character = &builder.character;
    let name =
        if character.name.trim().is_empty() { tr!("Nobody Yet") } else { character.name.clone() };
    let (scores, numbers) = (scores(&sheet), numbers(&sheet));
    let mut parts = news(progress, &sheet);
    parts.extend(lists(&sheet, &progress.choices));
    parts.retain(|(_, words)| !words.is_empty());
    let pairs =
        scores.iter().chain(&numbers).chain(&parts).map(|(name, words)| format!("{name}: {words}"));
    let spoken = joined([name.clone(), character.calling()].into_iter().chain(pairs), ". ");
    let part = |(heading, words): &(String, String)| {
        column(1)
            .and(clipped(heading).class(&["summary-heading"]))
            .and(paragraph(&text::lines(&text::clip(words, 2_000))))
    };
    let calling = joined([character.calling(), character.particulars()], " · ");
    readable(10, "summary", &text::clip(&spoken, 4_000))
        .class(&["summary"])
        .and(
            column(0)
                .and(clipped(&name).class(&["title-3"]))
                .and(paragraph(&text::name(&calling, 300)).class(&["dim-label"])),
        )
        .and(tiles(&scores, across))
        .and(tiles(&numbers, across))
        .holding(parts.iter().map(part))
}

fn tiles(all: &[(String, String)], across: usize) -> Panel {
    let tile = |(at, (name, number)): (usize, &(String, String))| {
        column(0)
            .class(&["card", "summary-tile"])
            .and(paragraph(name).centred().class(&["tile-name", "dim-label"]))
            .and(label(number).centred().class(&["score"]))
            .at(at % across, at / across)
    };
    grid((4, 4), true).holding(all.iter().enumerate().map(tile))
}

fn scores(sheet: &Sheet) -> Vec<(String, String)> {
    let attributes = sheet.rules.attributes.iter().enumerate().filter(|(_, one)| !one.minor);
    let shown = attributes.map(|(at, attribute)| {
        let beside =
            attribute.beside.as_ref().map(|beside| format!("({})", sheet.shown(beside.at)));
        (attribute.short.to_string(), joined([sheet.shown(at)].into_iter().chain(beside), " "))
    });
    shown.collect()
}

/// Health, and the sheet's first tiles.
fn numbers(sheet: &Sheet) -> Vec<(String, String)> {
    let rules = sheet.rules;
    let health = rules.health.as_ref().and_then(|health| rules.resources[health.resource.at].limit);
    let parts = rules
        .sheet
        .iter()
        .find(|section| section.tiles)
        .into_iter()
        .flat_map(|section| &section.parts);
    let tiles =
        parts.flat_map(|part| if let Part::Values(values) = part { &values[..] } else { &[] });
    let values = health.into_iter().chain(tiles.copied()).filter(|at| sheet.applies(*at)).take(6);
    values.map(|at| (rules.values[at].short().to_owned(), sheet.shown(at))).collect()
}

fn news(progress: &Progress, sheet: &Sheet) -> Vec<(String, String)> {
    let Some(original) = progress.original() else { return Vec::new() };
    let rows = SheetChangeRow::between(&original.sheet(sheet.rules), sheet);
    let heading = if progress.is_level_up() { tr!("New at This Level") } else { tr!("Changed") };
    let lacking = |all: &[BuildOption], from: &[BuildOption]| -> Vec<BuildOption> {
        all.iter().filter(|pick| from.iter().all(|own| !own.is(pick))).cloned().collect()
    };
    let picked = progress.choices.iter().filter_map(|choice| {
        let (before, name) = (progress.earlier_picks(choice), choice_name(choice));
        let (new, old) =
            (picks(&lacking(&choice.picks, before)), picks(&lacking(before, &choice.picks)));
        match (new.is_empty(), old.is_empty()) {
            (true, true) => None,
            (false, true) => Some(format!("{name}: {new}")),
            (true, false) => Some(tr!("{name}: without {old}", name, old)),
            (false, false) => Some(tr!("{name}: {new}, and no longer {old}", name, new, old)),
        }
    });
    vec![(heading, joined(rows.iter().map(ToString::to_string).chain(picked), "\n"))]
}

fn lists(sheet: &Sheet, choices: &[BuildChoice]) -> Vec<(String, String)> {
    let (rules, entries) = (sheet.rules, &sheet.details.entries);
    let trained = rules.values.iter().enumerate().filter(|(at, _)| sheet.rank(*at) > 0);
    let trained = trained.map(|(at, value)| format!("{} {}", value.name, sheet.shown(at)));
    let granted = sheet.features().into_iter().flat_map(|(_, names)| names);
    let spells = sheet.spells();
    let picked = entries
        .iter()
        .filter(|one| !one.is_gear() && spells.iter().all(|spell| spell.key != one.id));
    let gear = entries.iter().filter(|one| one.is_gear()).map(|one| one.name.as_str());
    vec![
        (tr!("In a Fight"), damage_a_round(sheet).unwrap_or_default()),
        (tr!("House Rules"), house_rules(sheet, choices).join("\n")),
        (tr!("Trained In"), joined(trained, ", ")),
        (tr!("Features"), joined(granted.chain(picked.map(|one| one.name.as_str())), ", ")),
        (tr!("Spells"), joined(spells.iter().map(|spell| &spell.name), ", ")),
        (tr!("Gear"), joined(gear, ", ")),
        (tr!("Proficiencies"), sheet.proficiencies().join(", ")),
    ]
}
