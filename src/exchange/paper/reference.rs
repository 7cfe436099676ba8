//! What a printed sheet has for play without a book: boxes for health, and what everything does.

use super::flow::Strip;
use super::marks::{Mark, Page};
use super::pen::Style;
use crate::exchange::{EntryPart, EntryText, Label};
use crate::rules::compendium::Compendium;
use crate::rules::{Block, Line, Power, PowerKind, Sheet, SpellSummary};
use crate::text::joined;

/// Empty boxes to pencil health in, and one with the counts that being down keeps.
pub fn health_boxes(sheet: &Sheet, full: f64) -> Option<Strip> {
    const SPACE: f64 = 7.0;
    const HEIGHT: f64 = 46.0;
    let (resources, health) = (&sheet.rules.resources, sheet.rules.health.as_ref()?);
    let pools: Vec<usize> =
        [&health.resource].into_iter().chain(&health.temporary).map(|key| key.at).collect();
    let counts: Vec<usize> = health.healing_clears.at.iter().copied().take(2).collect();
    let across = pools.len() + usize::from(!counts.is_empty());
    let (width, mut marks) = ((full + SPACE) / across as f64 - SPACE, Page::default());
    let left = |place: usize| place as f64 * (width + SPACE);
    (0..across)
        .for_each(|place| marks.put(left(place), 0.0, Mark::Frame { width, height: HEIGHT }));
    for (place, at) in pools.iter().enumerate() {
        let (x, room) = (left(place) + 8.0, width - 16.0);
        marks.text((x, 5.0), room, 0.0, Style::SMALL.sized(7.5), &resources[*at].name);
        if let Some(most) = sheet.resource_amount(*at).1 {
            marks.text(
                (x, 24.0),
                room,
                1.0,
                Style::STRONG.sized(12.0),
                &Label::Most(most).to_string(),
            );
        }
    }
    for (line, at) in counts.iter().enumerate() {
        let (x, y) = (left(pools.len()) + 8.0, 8.0 + line as f64 * 17.0);
        let (now, most) = sheet.resource_amount(*at);
        let most = most.unwrap_or(0).min(6);
        let ticks = width - 16.0 - most as f64 * 10.0;
        marks.text((x, y + 1.0), ticks, 0.0, Style::SMALL.sized(7.5), &resources[*at].name);
        (0..most)
            .for_each(|tick| marks.put(x + ticks + tick as f64 * 10.0, y, Mark::Tick(tick < now)));
    }
    Some(Strip { marks, height: HEIGHT, gap: SPACE, leads: false })
}

/// A block for the features and magic items, and one for the spells.
pub fn descriptions(sheet: &Sheet, compendium: &Compendium) -> Vec<Block> {
    let part = |power: &Power, part| EntryText(compendium, &power.content, part).to_string();
    let line = |power: &Power, head: String| {
        let detail = joined([head, part(power, EntryPart::Description)], "\n");
        (!detail.is_empty()).then(|| Line {
            name: power.name.to_string(),
            detail,
            ..Line::default()
        })
    };
    let is_special = |power: &Power| match power.kind {
        PowerKind::Item => power.content.item.as_ref().is_some_and(|item| item.rarity.is_some()),
        _ => true,
    };
    let features = sheet.held_powers().into_iter().filter(is_special);
    let features = features.filter_map(|power| line(&power, String::new()));
    let spells = sheet.spells().into_iter().filter_map(|power| {
        let facts = [
            part(&power, EntryPart::Subtitle),
            part(&power, EntryPart::Facts).replace('\n', " · "),
        ];
        line(&power, joined([SpellSummary(sheet, &power).to_string(), joined(facts, " · ")], "\n"))
    });
    let blocks =
        [(Label::WhatFeaturesDo, features.collect()), (Label::WhatSpellsDo, spells.collect())];
    let block = |(title, lines): (Label, Vec<Line>)| Block {
        title: title.to_string(),
        tiles: false,
        is_story: true,
        lines,
    };
    blocks.into_iter().map(block).filter(|block| !block.lines.is_empty()).collect()
}
