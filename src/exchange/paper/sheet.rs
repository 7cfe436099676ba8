//! One character's printed sheet: a head, their chief numbers, columns of lists, prose, and descriptions.

use super::flow::{Flow, Strip};
use super::marks::Mark;
use super::pen::{ACCENT, FAINT, Pen, RULE, Style, is_right_to_left};
use super::reference::{descriptions, health_boxes};
use super::{Job, Page};
use crate::exchange::Label;
use crate::roster::Character;
use crate::rules::compendium::Compendium;
use crate::rules::{Block, Line};
use crate::text::{self, joined};

const PORTRAIT: f64 = 68.0;

/// The line to pencil on, beside an amount that is too large for boxes to tick.
const BLANK: f64 = 30.0;

/// A paragraph longer than this is set across the page, after the columns.
const LONG: usize = 400;

pub fn pages(job: &Job, character: &Character, pen: &Pen) -> Vec<Page> {
    let rules = job.rulesets.or_missing(&character.ruleset);
    let mut flow = Flow::new(job.paper);
    let full = flow.column_width(1);
    flow.run(vec![head(job, character, &rules.name, pen, full)], 1, 0.0);

    let mut blocks = character.outline(&rules);
    let chief = blocks
        .iter()
        .take_while(|block| block.tiles && block.lines.iter().all(|line| !line.name.is_empty()))
        .count();
    let sheet = character.sheet(&rules);
    let top = blocks.drain(..chief).flat_map(|block| tiles(&block.lines, full));
    flow.run(top.chain(health_boxes(&sheet, full)).collect(), 1, 12.0);

    let is_prose = |block: &Block| {
        block.is_story
            || block.lines.iter().any(|line| line.name.is_empty() && line.detail.len() > LONG)
    };
    let (prose, lists): (Vec<Block>, Vec<Block>) = blocks.into_iter().partition(is_prose);
    let columns =
        if lists.iter().map(|block| block.lines.len()).sum::<usize>() > 36 { 3 } else { 2 };
    let width = flow.column_width(columns);
    flow.run(
        lists.iter().flat_map(|block| list(block, Style::BODY, pen, width)).collect(),
        columns,
        14.0,
    );
    flow.run(
        prose.iter().flat_map(|block| list(block, Style::PROSE, pen, full)).collect(),
        1,
        14.0,
    );

    let (described, half) =
        (descriptions(&sheet, &Compendium::new(rules.clone(), Vec::new())), flow.column_width(2));
    flow.run(
        described.iter().flat_map(|block| list(block, Style::BODY, pen, half)).collect(),
        2,
        14.0,
    );

    let (count, name) = (flow.pages.len(), text::name(&character.name, 80));
    let legend = (!character.details().adjustments.is_empty()).then_some(Label::StarLegend);
    let title = joined([name].into_iter().chain(legend.map(|legend| legend.to_string())), " · ");
    for (number, page) in (1..).zip(&mut flow.pages) {
        Flow::sign(job.paper, page, &title, &Label::PageOf(number, count).to_string());
    }
    flow.pages
}

fn head(job: &Job, character: &Character, rules: &str, pen: &Pen, full: f64) -> Strip {
    let (mut marks, left) = (Page::default(), PORTRAIT + 16.0);
    marks.put(
        0.0,
        0.0,
        Mark::Portrait {
            picture: job.picture(character),
            initials: text::initials(&character.name),
            side: PORTRAIT,
        },
    );
    let name = text::line(text::head(&character.name, text::NAME_LIMIT));
    let title = if pen.width(&name, Style::NAME) > full - left {
        Style::NAME.sized(15.0)
    } else {
        Style::NAME
    };
    let tags =
        joined(character.tags.iter().take(20).map(|tag| format!("#{}", text::clip(tag, 30))), "  ");
    let mut y = 0.0;
    for (words, style) in [
        (name.into(), title),
        (character.calling(), Style::BODY.sized(11.5)),
        (joined([&character.particulars(), rules, &tags], " · "), Style::SMALL.sized(8.5)),
    ] {
        for line in pen.wrap(text::head(&words, 600), style, full - left) {
            marks.text((left, y), full - left, 0.0, style, &line);
            y += style.leading();
        }
    }
    let height = y.max(PORTRAIT) + 10.0;
    marks.put(0.0, height, Mark::Rule { width: full, colour: ACCENT });
    Strip { marks, height, ..Strip::default() }
}

/// The value, with a star if the player has adjusted it, and the detail without that word.
fn starred(line: &Line) -> (String, &str) {
    let is_marked = line.numbers.iter().any(|number| number.mark().is_some());
    let only_marks = line
        .numbers
        .iter()
        .filter_map(|number| number.mark())
        .any(|mark| mark.to_string() == line.detail);
    (
        format!("{}{}", line.value, if is_marked { "*" } else { "" }),
        if only_marks { "" } else { &line.detail },
    )
}

fn tiles(lines: &[Line], full: f64) -> Vec<Strip> {
    const SPACE: f64 = 7.0;
    let across = lines.len().div_ceil(lines.len().div_ceil(6).max(1)).max(1);
    let width = (full + SPACE) / across as f64 - SPACE;
    let height = if lines.iter().any(|line| line.beside.is_some()) { 54.0 } else { 43.0 };
    let row = |lines: &[Line]| {
        let mut marks = Page::default();
        for (at, line) in lines.iter().enumerate() {
            let x = at as f64 * (width + SPACE);
            marks.put(x, 0.0, Mark::Frame { width, height });
            marks.text((x + 3.0, 5.0), width - 6.0, 0.5, Style::SMALL.sized(7.5), &line.name);
            marks.text(
                (x + 3.0, 15.0),
                width - 6.0,
                0.5,
                Style::STRONG.sized(17.0),
                &starred(line).0,
            );
            if let Some((name, value)) = &line.beside {
                marks.text(
                    (x + 3.0, 37.0),
                    width - 6.0,
                    0.5,
                    Style::BODY,
                    &format!("{name} {value}"),
                );
            }
        }
        Strip { marks, height, gap: SPACE, leads: false }
    };
    lines.chunks(across).map(row).collect()
}

fn list(block: &Block, prose: Style, pen: &Pen, width: f64) -> Vec<Strip> {
    let mut strips = Vec::new();
    let mut marks = Page::default();
    marks.text((0.0, 0.0), width, 0.0, Style::HEADING, &block.title);
    let height = if block.title.is_empty() { 0.0 } else { Style::HEADING.leading() };
    marks.put(0.0, height, Mark::Rule { width, colour: RULE });
    strips.push(Strip { marks, height: height + 3.5, gap: 9.0, leads: true });
    let text = |words: &str, style: Style, indent: f64| {
        let strip = move |line: String| {
            let mut marks = Page::default();
            marks.text(
                (indent, 0.0),
                width - indent,
                if is_right_to_left(&line) { 1.0 } else { 0.0 },
                style,
                &line,
            );
            Strip {
                marks,
                height: style.leading() * if line.is_empty() { 0.5 } else { 1.0 },
                ..Strip::default()
            }
        };
        let mut lines: Vec<Strip> =
            pen.wrap(words, style, width - indent).into_iter().map(strip).collect();
        // Neither the first line nor the last is left alone by a break.
        if let Some(last_but_one) = lines.len().checked_sub(2) {
            (lines[0].leads, lines[last_but_one].leads) = (true, true);
        }
        lines
    };
    // A description is there to be read, and a remark in a list only to be glanced at.
    let (name_style, detail_style) = if block.is_story {
        (Style::STRONG, Style::BODY.sized(7.5))
    } else {
        (Style::BODY, Style::SMALL)
    };
    for line in &block.lines {
        if line.name.is_empty() {
            for paragraph in line.detail.split('\n') {
                let first = strips.len();
                strips.extend(text(paragraph, prose, 0.0));
                if let Some(strip) = strips.get_mut(first).filter(|_| first > 1) {
                    strip.gap = 2.0;
                }
            }
            continue;
        }
        let (value, detail) = starred(line);
        let indent = if line.rank.is_some() { 11.0 } else { 0.0 };
        let ticks = line.stock.filter(|(_, most)| (1..=6).contains(most));
        let has_blank = line.stock.is_some_and(|(_, most)| most > 6);
        let blank = if has_blank { BLANK + 4.0 } else { 0.0 };
        let boxes = ticks.map_or(blank, |(_, most)| most as f64 * 8.5 + 2.0);
        let right = pen.width(&value, Style::STRONG).min(width / 2.0) + boxes;
        let room = width - indent - right - 6.0;
        let names =
            pen.wrap(&text::line(text::head(&line.name, text::NAME_LIMIT)), name_style, room);
        let mut marks = Page::default();
        line.rank.inspect(|rank| marks.put(0.0, 0.0, Mark::Dot(*rank)));
        for (at, name) in names.iter().enumerate() {
            marks.text((indent, at as f64 * Style::BODY.leading()), room, 0.0, name_style, name);
        }
        // A short remark fits on the same line, and a long list is then half as long.
        let used = names.first().map_or(0.0, |name| pen.width(name, name_style)) + 5.0;
        let is_beside = names.len() == 1
            && !detail.contains('\n')
            && detail.len() < 80
            && used + pen.width(detail, Style::SMALL) <= room;
        if is_beside {
            marks.text((indent + used, 1.6), room - used, 0.0, Style::SMALL, detail);
        }
        if has_blank {
            marks.put(width - right, 10.0, Mark::Rule { width: BLANK, colour: FAINT });
        }
        if let Some((now, most)) = ticks {
            let used = if line.counts_up { now } else { most - now };
            (0..most).for_each(|tick| {
                marks.put(width - right + tick as f64 * 8.5, 0.0, Mark::Tick(tick < used))
            });
        }
        marks.text((width / 2.0, 0.0), width / 2.0, 1.0, Style::STRONG, &value);
        strips.push(Strip {
            marks,
            height: names.len() as f64 * Style::BODY.leading(),
            gap: if block.is_story { 4.0 } else { 0.6 },
            leads: !is_beside && !detail.is_empty(),
        });
        if !is_beside {
            strips.extend(text(detail, detail_style, indent + 6.0));
        }
    }
    // Saves and skills are looked up at a glance, so a break does not come among them.
    if block.lines.len() <= 24 && block.lines.iter().any(|line| line.rank.is_some()) {
        strips.iter_mut().rev().skip(1).for_each(|strip| strip.leads = true);
    }
    strips
}
