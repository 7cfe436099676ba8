//! The head of a sheet: portrait, name, calling and tags.

use relm4::gtk::{self, prelude::*};

use crate::roster::Character;
use crate::text::{self, NAME_LIMIT};
use crate::ui::widgets::{Avatar, AvatarSize, Face, Named, Portraits, column, paragraph};

pub fn hero(character: &Character, portraits: &Portraits, large: bool) -> gtk::Box {
    let face = Face::of(character);
    let hero = gtk::Box::builder()
        .spacing(if large { 22 } else { 14 })
        .css_classes(["card", "hero", if large { "large" } else { "compact" }, face.hue_class()])
        .build();
    let avatar = Avatar::new(if large { AvatarSize::Large } else { AvatarSize::Medium });
    avatar.show_face(face, portraits);
    let words = column(2, &[]);
    words.set_hexpand(true);
    words.set_valign(gtk::Align::Center);
    let title = if large && !text::exceeds(&character.name, 40) { "display" } else { "title-2" };
    for (line, class) in [
        (character.name.clone(), title),
        (character.calling(), "calling"),
        (character.particulars(), "dim-label"),
    ] {
        if !line.is_empty() {
            words.append(&paragraph(&text::name(&line, NAME_LIMIT), &[class]));
        }
    }
    if !character.tags.is_empty() {
        words.append(&tags(&character.tags));
    }
    hero.append(&avatar);
    hero.append(&words);
    hero
}

/// Tags flow like words, which a label does and a flow box, with its columns, does not.
fn tags(tags: &[String]) -> gtk::Label {
    let tag = |tag: &String| {
        format!("#{}", text::line(&text::clip(tag, NAME_LIMIT)).replace(' ', "\u{A0}"))
    };
    let label =
        paragraph(&tags.iter().take(100).map(tag).collect::<Vec<_>>().join("   "), &["tags"]);
    label.set_spoken(&text::line(&format!("Tags: {}", tags.join(", "))));
    label
}
