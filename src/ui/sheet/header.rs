//! The top of a sheet: portrait, name, calling and tags.

use relm4::gtk::{self, prelude::*};

use super::pieces::{Piece, column, paragraph, readable, row};
use crate::roster::Character;
use crate::text::{self, NAME_LIMIT};
use crate::ui::widgets::{Avatar, AvatarSize, Face, Portraits};

/// Where the focus goes when it enters the sheet.
pub const HEAD: &str = "head";

pub fn header(character: &Character, portraits: &Portraits, large: bool) -> Piece {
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
    let spoken = format!("Sheet of {}", text::head(&character.name, NAME_LIMIT));
    readable(0, HEAD, &spoken)
        .with(classes, |card: &gtk::Widget, classes| card.set_css_classes(classes))
        .and(row(if large { 22 } else { 14 }).and(avatar).and(words.wide().middle()))
}

/// Tags flow like words, which a label does and a flow box, with its columns, does not.
fn tags(tags: &[String]) -> Piece {
    let tag = |tag: &String| {
        format!("#{}", text::line(&text::clip(tag, NAME_LIMIT)).replace(' ', "\u{A0}"))
    };
    let shown = tags.iter().take(100).map(tag).collect::<Vec<_>>().join("   ");
    paragraph(&shown).class(&["tags"]).spoken(&format!("Tags: {}", tags.join(", ")))
}
