//! One tab of a sheet, with the header above it.

use relm4::gtk;
use tr::tr;

use super::cards::Cards;
use super::context::SheetContext;
use super::header::{HEAD, has_banner, header};
use super::messages::{Input, SheetDialog};
use super::pieces::{
    Piece, clipped, column, icon, paragraph, quiet_button, readable, row, toggle, worded_button,
};
use super::story;
use crate::library::local_time;
use crate::rules::{BuildChoice, Part, Section, Sheet};
use crate::text;
use crate::ui::actions::CharacterAction;
use crate::ui::compendium::stat_block::stat_block;
use crate::ui::widgets::{ColumnLayout, Portraits, describe as describe_control};
use crate::wording::building::{choices_left, house_rules, picks_without_effect};
use crate::wording::compendium::describe;
use crate::wording::sheet_heading;

/// How wide the sheet is.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Room {
    Tight,
    /// Enough for the chart and a large portrait.
    Ample,
    /// Enough for a narrow column beside a wide one.
    Wide,
    TwoColumns,
}

/// Of the narrow column.
const SIDE_WIDTH: i32 = 336;

impl Room {
    pub fn within(width: i32) -> Self {
        match width {
            ..560 => Self::Tight,
            560..690 => Self::Ample,
            690..1200 => Self::Wide,
            _ => Self::TwoColumns,
        }
    }

    /// A ruleset with one section would leave a second column empty.
    pub fn divides(self, context: &SheetContext) -> bool {
        let sections = &context.ruleset.sheet;
        self == Self::TwoColumns && sections.len() > 1
            || self == Self::Wide && sections.iter().any(|section| section.side)
    }
}

pub fn sketch(
    context: &SheetContext,
    sheet: &Sheet,
    wanted: &str,
    room: Room,
    portraits: &Portraits,
) -> Piece {
    let roomy = room >= Room::Ample;
    let SheetContext { character, ruleset, .. } = context;
    let cards = Cards { character, sheet, roomy, dense: false };
    let pages = ruleset.pages();
    let shown =
        pages.iter().find(|page| **page == wanted).or(pages.first()).copied().unwrap_or_default();
    let is_last = pages.last().is_none_or(|last| *last == shown);
    let mut top = match has_banner(ruleset) {
        true => vec![tabs(&pages, shown)],
        false => vec![header(character, portraits, roomy && ruleset.health.is_none(), HEAD)],
    };
    top.extend(sheet.warnings().iter().map(|one| warning(&one.to_string())));
    top.extend(
        (is_last && has_banner(ruleset)).then(|| header(character, portraits, false, "header")),
    );
    let (mut side, mut parts) = (Vec::new(), Vec::new());
    let has_side =
        room >= Room::Wide && ruleset.sheet.iter().any(|own| own.side && own.page == shown);
    let choices = sheet.choices();
    let open = choices.iter().filter(|choice| choice.left() > 0).count();
    let is_first = pages.first().is_none_or(|first| *first == shown);
    top.extend((open > 0 && is_first && !has_side).then(|| choices_button(open)));
    let mut placing = Some(&cards).filter(|_| !sheet.placings().is_empty());
    let mut sections: Vec<_> =
        ruleset.sheet.iter().filter(|own| own.page == shown && cards.fills(own)).collect();
    let is_for_play = sections.iter().any(|own| own.parts.contains(&Part::Actions));
    if !has_side && is_for_play && sections.iter().any(|own| own.side) {
        sections.sort_by_key(|own| place_in_one_column(own));
    }
    for own in sections {
        let list = if own.side && has_side { &mut side } else { &mut parts };
        // Beside the narrow column, a row of gear may have no more room than in a narrow window.
        let is_squeezed = has_side && room == Room::Wide && own.parts.contains(&Part::Gear);
        let roomy = roomy && !own.side && !is_squeezed;
        let content = Cards { dense: own.side, roomy, ..cards }.section(own);
        list.push(match own.side || own.parts == [Part::Actions] {
            true => content.class(&["dense"]).known_as(own.title.clone()),
            // Beside the narrow column, the tab's name is heading enough.
            false if own.title == shown && has_side => content.known_as(own.title.clone()),
            false => section(&sheet_heading(&own.title), content),
        });
        // Where room is short, points that have all been placed are moved from the last tab.
        let has_attributes = own.parts.contains(&Part::Attributes);
        let is_here = has_attributes && (!own.side || sheet.points_left() > 0 && open == 0);
        list.extend((has_attributes && open > 0 && has_side).then(|| choices_button(open)));
        list.extend(placing.take_if(|_| is_here).map(placing_button));
    }
    if let Some(block) = sheet.stat_block().filter(|_| is_first) {
        let card = describe(block, &context.library.compendium(ruleset));
        parts.push(section(&tr!("Stat Block"), stat_block(&card)));
    }
    let is_beside =
        ruleset.sheet.iter().any(|own| own.side && own.parts.contains(&Part::Attributes));
    parts.extend(placing.filter(|_| is_last && is_beside).map(placing_button));
    let is_missing = ruleset.sheet.is_empty();
    if is_missing && character.scores(sheet).next().is_some() {
        parts.push(section(&tr!("Attributes"), cards.attributes()));
    }
    if is_last {
        parts.extend(
            (!choices.is_empty()).then(|| section(&tr!("Choices"), choices_card(sheet, &choices))),
        );
        if !character.description.trim().is_empty() {
            parts.push(section(&tr!("Description"), story::description(&character.description)));
        }
        parts.extend(
            story::records(&character.chronicle).map(|card| section(&tr!("Records"), card)),
        );
        if !character.chronicle.is_empty() {
            parts.push(section(&tr!("Chronicle"), story::chronicle(&character.chronicle)));
        }
    }
    if !side.is_empty() {
        let side = narrow_column().and(column(6).holding(side));
        parts = vec![row(12).and(side).and(column(10).wide().holding(parts))];
    } else if room == Room::TwoColumns && room.divides(context) && parts.len() > 1 {
        parts = vec![side_by_side(parts)];
    }
    let rules = match is_missing {
        true => tr!("The ruleset {name} is not installed", name = text::quoted(&character.ruleset)),
        false => tr!("{name} rules", name = text::line(&ruleset.name)),
    };
    let changed = character
        .modified
        .map(|time| tr!("Changed {when}", when = local_time(time)))
        .unwrap_or_default();
    let legend = if sheet.details.adjustments.is_empty() {
        String::new()
    } else {
        tr!("* has a bonus or an override")
    };
    let foot = paragraph(&text::joined([rules, changed, legend], " · "));
    column(8)
        .class(&["sheet"])
        .class_if("with-banner", has_banner(ruleset))
        .class_if("tight", !roomy)
        .holding(top)
        .holding(parts)
        .and(foot.class(&["dim-label", "caption", "section-title"]))
}

/// With no room for the narrow column, what a turn needs comes before the rest of that column.
fn place_in_one_column(section: &Section) -> usize {
    let first = [Part::Health, Part::Conditions, Part::Actions, Part::Slots];
    let place = first.iter().position(|part| section.parts.contains(part));
    // Tiles hold such numbers as the armour class, which is asked for more often than a score.
    place.unwrap_or(first.len() + usize::from(!section.tiles))
}

/// It has its width whatever is in it.
fn narrow_column() -> Piece {
    Piece::of((), |()| {
        gtk::Box::builder()
            .layout_manager(&ColumnLayout::new(SIDE_WIDTH, SIDE_WIDTH))
            .width_request(SIDE_WIDTH)
            .hexpand(false)
            .build()
    })
}

fn side_by_side(mut sections: Vec<Piece>) -> Piece {
    let right = sections.split_off(sections.len().div_ceil(2));
    row(24).even().holding([sections, right].map(|half| column(10).holding(half)))
}

/// Its title is part of its shape, so that no other section takes its widgets.
fn section(title: &str, content: Piece) -> Piece {
    let heading = (!title.is_empty()).then(|| clipped(title).class(&["heading", "section-title"]));
    column(10).known_as(title.to_owned()).holding(heading).and(content)
}

fn tabs(pages: &[&str], shown: &str) -> Piece {
    let tab = |page: &&str| {
        let title = sheet_heading(page);
        toggle(clipped(&title).centred(), *page == shown)
            .class(&["flat"])
            .spoken(&tr!("{title} tab", title))
            .with(*page == shown, |tab: &gtk::Widget, is_shown| {
                describe_control(tab, &if *is_shown { tr!("In view") } else { String::new() })
            })
            .triggers(&format!("page {page}"), Input::Page((*page).to_owned()))
    };
    row(0).even().class(&["tabs"]).holding(pages.iter().map(tab))
}

fn warning(words: &str) -> Piece {
    let shown =
        row(12).and(icon("dialog-warning-symbolic", 16)).and(paragraph(&text::line(words)).wide());
    readable(0, words, &tr!("Warning: {words}", words))
        .class(&["card", "panel", "tint-expense"])
        .and(shown)
}

fn choices_button(open: usize) -> Piece {
    let button =
        worded_button("starred-symbolic", &choices_left(open)).class(&["suggested-action"]);
    button.triggers("choices left", Input::Act(CharacterAction::Build))
}

/// The picks that show nowhere else, and those that the rules do not allow.
fn choices_card(sheet: &Sheet, choices: &[BuildChoice]) -> Piece {
    let by_house_rule =
        house_rules(sheet, choices).into_iter().map(|line| tr!("House rule. {line}", line));
    let words = text::joined(picks_without_effect(choices).into_iter().chain(by_house_rule), "\n");
    let words = text::lines(&words);
    let shown = (!words.is_empty())
        .then(|| readable(0, "picks", &words).and(paragraph(&words).class(&["inset"])));
    let review = quiet_button("document-edit-symbolic", &tr!("Review Choices…"));
    column(2)
        .class(&["card", "sheet-card"])
        .holding(shown)
        .and(review.triggers("choices", Input::Act(CharacterAction::Build)))
}

fn placing_button(cards: &Cards) -> Piece {
    let button = match cards.sheet.points_left() {
        0 => quiet_button("document-edit-symbolic", &tr!("Move Placed Points…")),
        left => {
            worded_button("starred-symbolic", &tr!("Place {n} Point…" | "Place {n} Points…" % left))
                .class(&["suggested-action"])
        }
    };
    button.opens("place", SheetDialog::PlacePoints)
}
