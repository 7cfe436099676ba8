//! A card for each of a character's spells, the size of a playing card and nine to a page.

use super::job::Job;
use super::marks::{Mark, Page};
use super::pen::{ACCENT, Pen, Style};
use crate::exchange::{EntryPart, EntryText, Label};
use crate::roster::Character;
use crate::rules::compendium::Compendium;
use crate::rules::{Power, Sheet, SpellSummary};
use crate::text;

/// 63 by 88 mm.
const WIDTH: f64 = 178.6;
const HEIGHT: f64 = 249.4;
const PADDING: f64 = 9.0;
const ROOM: f64 = WIDTH - 2.0 * PADDING;

/// Under the name, and over the owner's.
const TOP: f64 = 38.0;
const BOTTOM: f64 = HEIGHT - 18.0;

/// The first of these sizes that fits is taken. At the last, the text goes on to another card.
const SIZES: [f64; 4] = [8.0, 7.2, 6.5, 5.8];

pub fn pages(job: &Job, character: &Character, pen: &Pen) -> Vec<Page> {
    let compendium = Compendium::new(job.rulesets.or_missing(&character.ruleset), Vec::new());
    let sheet = character.sheet(&compendium.rules);
    let of_spell = |spell: &Power| cards(spell, &sheet, &compendium, &character.name, pen);
    let (width, height) = job.paper.size();
    let (left, top) = ((width - 3.0 * WIDTH) / 2.0, (height - 3.0 * HEIGHT) / 2.0);
    let mut pages = Vec::<Page>::new();
    for (at, card) in sheet.spells().iter().flat_map(of_spell).enumerate() {
        pages.resize_with(at / 9 + 1, Page::default);
        pages[at / 9].place(
            left + (at % 3) as f64 * WIDTH,
            top + (at % 9 / 3) as f64 * HEIGHT,
            card,
        );
    }
    pages
}

fn cards(
    spell: &Power,
    sheet: &Sheet,
    compendium: &Compendium,
    owner: &str,
    pen: &Pen,
) -> Vec<Page> {
    let part = |part| EntryText(compendium, &spell.content, part).to_string();
    let own_words = spell.entry.map_or("", |at| sheet.details.entries[at].text.trim());
    let parts = [
        (SpellSummary(sheet, spell).to_string(), Style::STRONG),
        (part(EntryPart::Facts), Style::SMALL),
        (text::joined([&part(EntryPart::Description), own_words], "\n"), Style::BODY),
    ];
    let lines_at = |size: f64| {
        let lines =
            parts.iter().filter(|(words, _)| !words.is_empty()).flat_map(|(words, style)| {
                let style = style.sized(size);
                pen.wrap(words, style, ROOM)
                    .into_iter()
                    .chain([String::new()])
                    .map(move |line| (line, style))
            });
        let mut lines: Vec<_> = lines.collect();
        lines.pop();
        (lines, ((BOTTOM - TOP) / Style::BODY.sized(size).leading()) as usize)
    };
    let mut sizes = SIZES.into_iter().map(lines_at);
    let (lines, most) = sizes
        .find(|(lines, most)| lines.len() <= *most)
        .unwrap_or_else(|| lines_at(SIZES[SIZES.len() - 1]));
    let count = lines.len().div_ceil(most).max(1);
    let card = |number: usize| {
        let mut card = Page::default();
        let name = match count {
            1 => spell.name.to_string(),
            _ => Label::CardOf(&spell.name, number + 1, count).to_string(),
        };
        card.put(1.5, 1.5, Mark::Frame { width: WIDTH - 3.0, height: HEIGHT - 3.0 });
        card.text((PADDING, 7.0), ROOM, 0.0, Style::HEADING, &name);
        card.text((PADDING, 21.0), ROOM, 0.0, Style::SMALL, &part(EntryPart::Subtitle));
        card.put(PADDING, TOP - 4.0, Mark::Rule { width: ROOM, colour: ACCENT });
        for (at, (line, style)) in lines.iter().skip(number * most).take(most).enumerate() {
            card.text((PADDING, TOP + at as f64 * style.leading()), ROOM, 0.0, *style, line);
        }
        card.text(
            (PADDING, BOTTOM + 3.0),
            ROOM,
            1.0,
            Style::SMALL.sized(6.0),
            &text::name(owner, 60),
        );
        card
    };
    (0..count).map(card).collect()
}
