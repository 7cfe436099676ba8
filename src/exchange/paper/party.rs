//! The game master's page: a band for each character, about ten to a page.

use std::sync::Arc;

use super::flow::{Flow, Strip};
use super::marks::Mark;
use super::pen::{ACCENT, Pen, RULE, Style};
use super::{Job, Page};
use crate::exchange::error::report;
use crate::exchange::{ExchangeError, Label, Progress};
use crate::roster::{Character, Party};
use crate::text::{self, joined};

const LEFT: f64 = 52.0;
const ACROSS: usize = 12;

pub fn pages(
    job: &Job,
    title: &str,
    pen: &Pen,
    progress: Progress,
    take: &mut dyn FnMut(Page) -> Result<(), ExchangeError>,
) -> Result<(), ExchangeError> {
    let mut flow = Flow::new(job.paper);
    let (full, title) = (flow.column_width(1), text::name(title, 80));
    let mut marks = Page::default();
    marks.text((0.0, 0.0), full - 90.0, 0.0, Style::NAME.sized(16.0), &title);
    marks.text(
        (0.0, 9.0),
        full,
        1.0,
        Style::SMALL,
        &Label::Characters(job.characters.len()).to_string(),
    );
    marks.put(0.0, 25.0, Mark::Rule { width: full, colour: ACCENT });
    flow.run(vec![Strip { marks, height: 26.0, ..Strip::default() }], 1, 0.0);
    let mut number = 0;
    let mut finish = |mut page: Page| {
        number += 1;
        Flow::sign(job.paper, &mut page, &title, &Label::Page(number).to_string());
        take(page)
    };
    for (at, character) in job.characters.iter().enumerate() {
        report(progress, at, job.characters.len(), 10)?;
        flow.run(vec![band(job, character, pen, full)], 1, 0.0);
        flow.pages.drain(..flow.pages.len() - 1).try_for_each(&mut finish)?;
    }
    flow.pages.into_iter().try_for_each(finish)
}

fn band(job: &Job, character: &Arc<Character>, pen: &Pen, full: f64) -> Strip {
    let (mut marks, width) = (Page::default(), full - LEFT);
    marks.put(
        0.0,
        12.0,
        Mark::Portrait {
            picture: job.picture(character),
            initials: text::initials(&character.name),
            side: 42.0,
        },
    );
    let (name, style) = (text::name(&character.name, text::NAME_LIMIT), Style::NAME.sized(11.5));
    let used = pen.width(&name, style).min(width * 0.6);
    marks.text((LEFT, 4.0), used, 0.0, style, &name);
    marks.text(
        (LEFT + used + 8.0, 7.2),
        width - used - 8.0,
        0.0,
        Style::BODY,
        &joined([character.calling(), character.particulars()], " · "),
    );
    let mut y = 22.0;
    for Party { ruleset, columns, rows } in Party::of(std::slice::from_ref(character), job.rulesets)
    {
        let cells: Vec<_> = columns.iter().zip(rows.iter().flat_map(|(_, cells)| cells)).collect();
        for row in cells.chunks(ACROSS) {
            // Each cell is as wide as its label needs, and what is left over is shared out. The least
            // widths hold usual numbers, so that the bands' columns line up.
            let needs: Vec<f64> = row
                .iter()
                .map(|((short, _), cell)| {
                    pen.width(&text::line(short), Style::SMALL.sized(6.5))
                        .max(pen.width(&text::line(&cell.shown), Style::STRONG.sized(11.0)))
                        .max(if cell.shown.contains('/') { 52.0 } else { 18.0 })
                        .min(70.0)
                })
                .collect();
            let (spare, mut x) =
                (((width - needs.iter().sum::<f64>()) / row.len() as f64).min(22.0), LEFT);
            for (((short, _), cell), need) in row.iter().zip(needs) {
                marks.text((x, y), need + spare.min(0.0), 0.5, Style::SMALL.sized(6.5), short);
                marks.text(
                    (x, y + 8.5),
                    need + spare.min(0.0),
                    0.5,
                    Style::STRONG.sized(11.0),
                    &cell.shown,
                );
                x += need + spare;
            }
            y += 26.0;
        }
        let sheet = character.sheet(&ruleset);
        let trained = (0..ruleset.values.len()).filter(|at| sheet.rank(*at) > 0);
        let trained = joined(
            trained.map(|at| format!("{} {}", ruleset.values[at].name, sheet.shown(at))),
            ", ",
        );
        let about = if trained.is_empty() {
            joined(text::head(&character.description, 300).lines(), " · ")
        } else {
            trained
        };
        marks.text((LEFT, y + 1.0), width, 0.0, Style::SMALL, &about);
    }
    let height = y.max(48.0) + 18.0;
    marks.put(0.0, height - 0.6, Mark::Rule { width: full, colour: RULE });
    Strip { marks, height, ..Strip::default() }
}
