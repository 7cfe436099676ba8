//! Running strips of marks down columns, and on to further pages.

use super::job::{MARGIN, Paper};
use super::marks::Page;
use super::pen::Style;

pub const GUTTER: f64 = 18.0;

/// What no break may come inside: a line of text, or a row of tiles.
#[derive(Debug, Default)]
pub struct Strip {
    pub marks: Page,
    pub height: f64,
    /// Space above it, unless it is first in its column.
    pub gap: f64,
    /// It must not be last in its column, as a heading must not.
    pub leads: bool,
}

pub struct Flow {
    paper: Paper,
    pub pages: Vec<Page>,
    y: f64,
}

impl Flow {
    pub fn new(paper: Paper) -> Self {
        Self { paper, pages: vec![Page::default()], y: MARGIN }
    }

    pub fn column_width(&self, columns: usize) -> f64 {
        (self.paper.size().0 - 2.0 * MARGIN + GUTTER) / columns as f64 - GUTTER
    }

    fn room(&self) -> f64 {
        self.paper.size().1 - MARGIN - 6.0 - self.y
    }

    /// Fills whole pages, and makes the columns of the last one as even as they can be.
    pub fn run(&mut self, strips: Vec<Strip>, columns: usize, gap: f64) {
        let mut strips = strips.into_iter();
        self.y += if self.y > MARGIN { gap } else { 0.0 };
        while !strips.as_slice().is_empty() {
            let (rest, room) = (strips.as_slice(), self.room());
            let fill = |height: f64| {
                let mut taken = 0;
                let column = |_| {
                    let count = fitting(&rest[taken..], height);
                    taken += count;
                    count
                };
                (0..columns).map(column).collect::<Vec<usize>>()
            };
            let is_all = |counts: &Vec<usize>| counts.iter().sum::<usize>() == rest.len();
            let mut counts = fill(room);
            if is_all(&counts) {
                counts = (1..)
                    .map(|step| fill(room.min(f64::from(step) * 4.0)))
                    .find(is_all)
                    .unwrap_or(counts);
            } else if counts[0] == 0 && self.y <= MARGIN {
                counts[0] = 1;
            }
            let (top, width, page) = (self.y, self.column_width(columns), self.pages.len() - 1);
            for (column, count) in counts.into_iter().enumerate() {
                let mut y = top;
                for (at, strip) in strips.by_ref().take(count).enumerate() {
                    y += if at == 0 { 0.0 } else { strip.gap };
                    self.pages[page].place(
                        MARGIN + column as f64 * (width + GUTTER),
                        y,
                        strip.marks,
                    );
                    y += strip.height;
                }
                self.y = self.y.max(y);
            }
            if !strips.as_slice().is_empty() {
                self.pages.push(Page::default());
                self.y = MARGIN;
            }
        }
    }

    /// Puts a line at the foot of a page.
    pub fn sign(paper: Paper, page: &mut Page, title: &str, number: &str) {
        let (width, y) = (paper.size().0 - 2.0 * MARGIN, paper.size().1 - MARGIN + 6.0);
        page.text((MARGIN, y), width - 70.0, 0.0, Style::SMALL, title);
        page.text((MARGIN, y), width, 1.0, Style::SMALL, number);
    }
}

/// How many strips go into a column of that height.
fn fitting(strips: &[Strip], height: f64) -> usize {
    let mut y = -strips.first().map_or(0.0, |first| first.gap);
    let fits = |strip: &&Strip| {
        y += strip.gap + strip.height;
        y <= height
    };
    let count = strips.iter().take_while(fits).count();
    match count == strips.len() {
        true => count,
        false => strips[..count].iter().rposition(|strip| !strip.leads).map_or(0, |last| last + 1),
    }
}
