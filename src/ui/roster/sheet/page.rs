//! One tab of a sheet, from its head to its foot.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::cards::Cards;
use super::hero::hero;
use super::{Input, story};
use crate::library::local_time;
use crate::rules::Part;
use crate::text;
use crate::ui::roster::asks::{Ask, Seat};
use crate::ui::widgets::{Named, Portraits, clipped, column, decoration, paragraph, row};

pub fn build(
    seat: &Seat,
    wanted: &str,
    roomy: bool,
    portraits: &Portraits,
    input: &Sender<Input>,
) -> gtk::Box {
    let (Seat { character, ruleset }, sheet) = (seat, seat.sheet());
    let cards = Cards { character, sheet: &sheet, input, roomy };
    let pages = ruleset.pages();
    let shown =
        pages.iter().find(|page| **page == wanted).or(pages.first()).copied().unwrap_or_default();
    let page = column(10, &["sheet"]);
    let section = |title: &str, content: &gtk::Widget| {
        if !title.is_empty() {
            page.append(&clipped(title, &["heading", "section-title"]));
        }
        page.append(content);
    };
    page.append(&hero(character, portraits, roomy && ruleset.health.is_none()));
    if pages.len() > 1 {
        page.append(&tabs(&cards, &pages, shown));
    }
    sheet.warnings().iter().for_each(|words| page.append(&warning(words)));
    for own in ruleset.sheet.iter().filter(|own| own.page == shown && cards.fills(own)) {
        section(&own.title, cards.section(own).upcast_ref());
        if own.parts.contains(&Part::Attributes) && !sheet.placings().is_empty() {
            page.append(&placing(&cards));
        }
    }
    let is_missing = ruleset.sheet.is_empty();
    if is_missing && character.scores(&sheet).next().is_some() {
        section("Attributes", &cards.attributes());
    }
    if pages.last().is_none_or(|last| *last == shown) {
        if !character.description.trim().is_empty() {
            section("Description", story::description(&character.description, input).upcast_ref());
        }
        if !character.chronicle.is_empty() {
            section("Chronicle", story::chronicle(&character.chronicle, input).upcast_ref());
        }
    }
    let rules = match is_missing {
        true => format!("The ruleset {} is not installed", text::quoted(&character.ruleset)),
        false => format!("{} rules", text::line(&ruleset.name)),
    };
    let changed =
        character.modified.map(|time| format!("Changed {}", local_time(time))).unwrap_or_default();
    let legend =
        if sheet.details.adjustments.is_empty() { "" } else { "* has a bonus or an override" };
    page.append(&paragraph(
        &text::joined([&rules, &changed, legend], " · "),
        &["dim-label", "caption", "section-title"],
    ));
    page
}

fn tabs(cards: &Cards, pages: &[&str], shown: &str) -> gtk::Box {
    let tabs = gtk::Box::builder().homogeneous(true).css_classes(["tabs"]).build();
    for page in pages {
        let name = clipped(page, &[]);
        name.set_xalign(0.5);
        let tab = gtk::ToggleButton::builder()
            .child(&name)
            .active(*page == shown)
            .css_classes(["flat"])
            .build();
        tab.set_spoken(&format!("{} tab", name.text()));
        tabs.append(&cards.wire(tab, &format!("page {page}"), Input::Page((*page).to_owned())));
    }
    tabs
}

fn warning(words: &str) -> gtk::Box {
    let words = paragraph(&text::line(words), &[]);
    words.set_hexpand(true);
    let card =
        row(12, &[decoration("dialog-warning-symbolic", 16).upcast_ref(), words.upcast_ref()]);
    card.set_css_classes(&["card", "panel", "tint-expense"]);
    card
}

fn placing(cards: &Cards) -> gtk::Button {
    let left: i32 = cards.sheet.placings().iter().map(|placing| placing.left()).sum();
    let button = match left {
        0 => cards.quiet_button("document-edit-symbolic", "Move Placed Points…"),
        1 => cards.quiet_button("starred-symbolic", "Place 1 Point…"),
        _ => cards.quiet_button("starred-symbolic", &format!("Place {left} Points…")),
    };
    if left > 0 {
        button.set_css_classes(&["suggested-action"]);
    }
    cards.asking(button, "place", Ask::Place)
}
