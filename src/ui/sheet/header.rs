//! The top of a sheet: portrait, name, calling and tags.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::pieces::{Piece, annotated, column, label, paragraph, readable, row};
use crate::roster::Character;
use crate::rules::{Ruleset, Sheet};
use crate::text::{self, NAME_LIMIT};
use crate::ui::widgets::{Avatar, AvatarSize, Face, Portraits};
use crate::wording::sheet::at_a_glance;

/// Where the focus goes when it enters the sheet.
pub const HEAD: &str = "head";

/// A sheet with tabs has its name on one line in the toolbar, and its header on the last tab.
pub fn has_banner(rules: &Ruleset) -> bool {
    rules.pages().len() > 1
}

pub fn banner(character: &Character, sheet: &Sheet, portraits: &Portraits) -> Option<Piece> {
    has_banner(sheet.rules).then(|| {
        let (states, portraits) = (at_a_glance(sheet), portraits.clone());
        let avatar = Piece::of((), |()| Avatar::new(AvatarSize::Tiny))
            .with(Face::of(character), move |avatar: &Avatar, face| {
                avatar.show_face(face.clone(), &portraits)
            });
        let chip = |(words, is_down): &(String, bool)| {
            label(&text::name(words, 20))
                .class(&["chip", "state"])
                .class_if("down", *is_down)
                .middle()
        };
        let title = annotated("", &character.name, &character.calling())
            .class(&["banner-name"])
            .shortenable();
        let line = row(8).and(avatar).and(title).holding(states.iter().take(2).map(chip));
        let spoken =
            [spoken(character)].into_iter().chain(states.into_iter().map(|(words, _)| words));
        readable(0, HEAD, &text::joined(spoken, ", ")).middle().and(line)
    })
}

fn spoken(character: &Character) -> String {
    tr!("Sheet of {name}", name = text::head(&character.name, NAME_LIMIT))
}

/// `place` is [`HEAD`] unless there is a banner.
pub fn header(character: &Character, portraits: &Portraits, large: bool, place: &str) -> Piece {
    let (face, portraits) = (Face::of(character), portraits.clone());
    let classes =
        ["card", "readable", "hero", if large { "large" } else { "compact" }, face.hue_class()];
    let avatar = Piece::of(large, |large| {
        Avatar::new(if *large { AvatarSize::Large } else { AvatarSize::Medium })
    })
    .with(face, move |avatar: &Avatar, face| avatar.show_face(face.clone(), &portraits));
    let title = if large && !text::exceeds(&character.name, 40) { "display" } else { "title-2" };
    let lines = [
        (character.name.clone(), title),
        (character.calling(), "calling"),
        (character.particulars(), "dim-label"),
    ];
    let lines = lines.into_iter().filter(|(line, _)| !line.is_empty());
    let words = column(2)
        .holding(
            lines.map(|(line, class)| paragraph(&text::name(&line, NAME_LIMIT)).class(&[class])),
        )
        .holding((!character.tags.is_empty()).then(|| tags(&character.tags)));
    readable(0, place, &spoken(character))
        .with(classes, |card: &gtk::Widget, classes| card.set_css_classes(classes))
        .and(row(if large { 22 } else { 14 }).and(avatar).and(words.wide().middle()))
}

/// Tags flow like words, which a label does and a flow box, with its columns, does not.
fn tags(tags: &[String]) -> Piece {
    let tag = |tag: &String| {
        format!("#{}", text::line(&text::clip(tag, NAME_LIMIT)).replace(' ', "\u{A0}"))
    };
    let shown = tags.iter().take(100).map(tag).collect::<Vec<_>>().join("   ");
    paragraph(&shown).class(&["tags"]).spoken(&tr!("Tags: {tags}", tags = tags.join(", ")))
}
