//! One tab of a sheet, with the header above it.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::cards::Cards;
use super::context::SheetContext;
use super::header::header;
use super::messages::{Input, SheetDialog};
use super::pieces::{
    Piece, clipped, column, icon, paragraph, quiet_button, readable, row, toggle, worded_button,
};
use super::story;
use crate::library::local_time;
use crate::rules::Part;
use crate::text;
use crate::ui::widgets::Portraits;

/// How wide the sheet is.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Room {
    Tight,
    /// Enough for the chart and a large portrait.
    Ample,
    TwoColumns,
}

impl Room {
    pub fn within(width: i32) -> Self {
        match width {
            ..560 => Self::Tight,
            560..1200 => Self::Ample,
            _ => Self::TwoColumns,
        }
    }

    /// A ruleset with one section would leave a second column empty.
    pub fn divides(self, context: &SheetContext) -> bool {
        self == Self::TwoColumns && context.ruleset.sheet.len() > 1
    }
}

pub fn sketch(context: &SheetContext, wanted: &str, room: Room, portraits: &Portraits) -> Piece {
    let roomy = room >= Room::Ample;
    let (SheetContext { character, ruleset, .. }, sheet) = (context, context.sheet());
    let cards = Cards { character, sheet: &sheet, roomy };
    let pages = ruleset.pages();
    let shown =
        pages.iter().find(|page| **page == wanted).or(pages.first()).copied().unwrap_or_default();
    let mut parts = vec![header(character, portraits, roomy && ruleset.health.is_none())];
    parts.extend((pages.len() > 1).then(|| tabs(&pages, shown)));
    parts.extend(sheet.warnings().iter().map(|one| warning(&one.to_string())));
    let header_parts = parts.len();
    for own in ruleset.sheet.iter().filter(|own| own.page == shown && cards.fills(own)) {
        parts.push(section(&own.title, cards.section(own)));
        if own.parts.contains(&Part::Attributes) && !sheet.placings().is_empty() {
            parts.push(placing(&cards));
        }
    }
    let is_missing = ruleset.sheet.is_empty();
    if is_missing && character.scores(&sheet).next().is_some() {
        parts.push(section("Attributes", cards.attributes()));
    }
    if pages.last().is_none_or(|last| *last == shown) {
        if !character.description.trim().is_empty() {
            parts.push(section("Description", story::description(&character.description)));
        }
        if !character.chronicle.is_empty() {
            parts.push(section("Chronicle", story::chronicle(&character.chronicle)));
        }
    }
    if room.divides(context) && parts.len() > header_parts + 1 {
        let sections = parts.split_off(header_parts);
        parts.push(side_by_side(sections));
    }
    let rules = match is_missing {
        true => format!("The ruleset {} is not installed", text::quoted(&character.ruleset)),
        false => format!("{} rules", text::line(&ruleset.name)),
    };
    let changed =
        character.modified.map(|time| format!("Changed {}", local_time(time))).unwrap_or_default();
    let legend =
        if sheet.details.adjustments.is_empty() { "" } else { "* has a bonus or an override" };
    let foot = paragraph(&text::joined([&rules, &changed, legend], " · "));
    column(10).class(&["sheet"]).holding(parts).and(foot.class(&[
        "dim-label",
        "caption",
        "section-title",
    ]))
}

fn side_by_side(mut sections: Vec<Piece>) -> Piece {
    let right = sections.split_off(sections.len().div_ceil(2));
    let both = row(24).fixed((), |both: &gtk::Box, ()| both.set_homogeneous(true));
    both.holding([sections, right].map(|half| column(10).holding(half)))
}

/// Its title is part of its shape, so that no other section takes its widgets.
fn section(title: &str, content: Piece) -> Piece {
    let heading = (!title.is_empty()).then(|| clipped(title).class(&["heading", "section-title"]));
    column(10).fixed(title.to_owned(), |_: &gtk::Widget, _| ()).holding(heading).and(content)
}

fn tabs(pages: &[&str], shown: &str) -> Piece {
    let tab = |page: &&str| {
        toggle(clipped(page).centred(), *page == shown)
            .class(&["flat"])
            .spoken(&format!("{page} tab"))
            .triggers(&format!("page {page}"), Input::Page((*page).to_owned()))
    };
    let tabs = row(0).fixed((), |tabs: &gtk::Box, ()| tabs.set_homogeneous(true));
    tabs.class(&["tabs"]).holding(pages.iter().map(tab))
}

fn warning(words: &str) -> Piece {
    let shown =
        row(12).and(icon("dialog-warning-symbolic", 16)).and(paragraph(&text::line(words)).wide());
    readable(0, words, &format!("Warning: {words}"))
        .class(&["card", "panel", "tint-expense"])
        .and(shown)
}

fn placing(cards: &Cards) -> Piece {
    let button = match cards.sheet.points_left() {
        0 => quiet_button("document-edit-symbolic", "Move Placed Points…"),
        left => {
            worded_button("starred-symbolic", &tr!("Place {n} Point…" | "Place {n} Points…" % left))
                .class(&["suggested-action"])
        }
    };
    button.opens("place", SheetDialog::PlacePoints)
}
