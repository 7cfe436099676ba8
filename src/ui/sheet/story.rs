//! A character's description, records and chronicle.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::messages::Input;
use super::pieces::{Piece, column, icon, label, paragraph, plain_button, readable, row, wrapping};
use crate::games::records::Achievement;
use crate::library::local_time;
use crate::roster::Deed;
use crate::text;
use crate::ui::dialogs::Reading;
use crate::ui::widgets::{art, medal};
use crate::wording::games::records as words;

/// A label lays out all of its text on each selection, so a long one is cut here.
pub const SHOWN: usize = 2_000;

const DEEDS_SHOWN: usize = 8;

pub fn description(whole: &str) -> Piece {
    let shown = text::lines(&text::clip(whole.trim(), SHOWN)).into_owned();
    let prose = paragraph(&shown).class(&["body"]).fixed((), |prose: &gtk::Label, ()| {
        prose.set_selectable(true);
        prose.set_can_focus(false);
    });
    column(12)
        .class(&["card", "padded"])
        .and(readable(0, "description", &tr!("Description: {text}", text = shown)).and(prose))
        .holding(text::exceeds(whole.trim(), SHOWN).then(|| {
            read_all(&tr!("Description"), &tr!("Read the Whole Description"), whole.to_owned())
        }))
}

/// How they have done at the two games, if they have played either.
pub fn records(deeds: &[Deed]) -> Option<Piece> {
    let played = deeds.iter().filter(|deed| deed.won.is_some()).count();
    if played == 0 {
        return None;
    }
    let wins = words::wins(deeds.iter().filter(|deed| deed.won == Some(true)).count(), played);
    let is_theirs = |one: &Achievement| {
        deeds.iter().flat_map(|deed| &deed.achievements).any(|id| id == one.id())
    };
    let earned: Vec<_> = Achievement::ALL.into_iter().filter(is_theirs).collect();
    let badge = |one: &Achievement| {
        let picture = icon(&art::icon(medal(*one)), 24);
        row(6)
            .class(&["badge-earned"])
            .and(picture)
            .and(label(&one.to_string()))
            .tooltip(words::how_to_earn(*one))
    };
    let spoken = text::joined(
        [wins.clone()].into_iter().chain(earned.iter().map(Achievement::to_string)),
        ". ",
    );
    let card = readable(8, "records", &spoken)
        .and(label(&wins))
        .and(wrapping().holding(earned.iter().map(badge)));
    Some(column(0).class(&["card", "padded"]).and(card))
}

pub fn chronicle(deeds: &[Deed]) -> Piece {
    let entry = |deed: &Deed| {
        let (words, when) = (text::name(&deed.text, 300), local_time(deed.when));
        let picture = icon(&art::icon(if deed.game == "payday" { "wages" } else { "sword" }), 32);
        let story =
            column(0).and(paragraph(&words)).and(label(&when).class(&["caption", "dim-label"]));
        readable(
            0,
            &format!("deed {}", deed.id),
            &tr!("Chronicle: {deed}. {when}", deed = words, when),
        )
        .and(row(12).and(picture).and(story.wide()))
    };
    let whole = || {
        let lines =
            deeds.iter().rev().map(|deed| format!("{}\n{}\n\n", local_time(deed.when), deed.text));
        read_all(&tr!("Chronicle"), &tr!("Read the Whole Chronicle"), lines.collect())
    };
    column(12)
        .class(&["card", "padded"])
        .holding(deeds.iter().rev().take(DEEDS_SHOWN).map(entry))
        .holding((deeds.len() > DEEDS_SHOWN).then(whole))
}

fn read_all(title: &str, offer: &str, text: String) -> Piece {
    let reading = Reading { title: title.to_owned(), text, monospace: false };
    plain_button(offer).aligned(gtk::Align::Start).triggers(title, Input::Read(reading))
}
