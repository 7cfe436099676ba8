//! The card for an item or a door, and the button for each of its choices.

use std::time::Duration;

use relm4::gtk::{self, prelude::*};

use super::pictures;
use crate::games::adventure::{Choice, Door, Item, Risk, Subject};
use crate::ui::widgets::{
    Named, art, button, centred, column, describe, label, paragraph, row, scroll_into_view,
};
use crate::wording::games::adventure as words;

/// An item or a door, before its buttons are added.
pub fn card(
    subject: Subject,
    [title, detail]: [&str; 2],
    rules: &[String],
    roomy: bool,
    has_map: bool,
) -> gtk::Box {
    let is_alone = !matches!(subject, Subject::Door(..));
    let size = match (roomy, is_alone, has_map) {
        (false, ..) => 48,
        (true, false, _) => 64,
        (true, true, true) => 104,
        (true, true, false) => 176,
    };
    let (picture, loot, tint) = match subject {
        Subject::Item(item) if item.is_enhancement() => (item.id(), None, "tint-chance"),
        Subject::Item(item) => (item.id(), None, "tint-mail"),
        Subject::Door(_, Door { loot: Some(relic @ Item::Relic(_)), .. }) => {
            (relic.id(), None, "tint-gold")
        }
        Subject::Door(_, door) | Subject::Lair(door) => {
            let tint = if door.guard.is_some() { "tint-expense" } else { "tint-income" };
            (pictures::door(&door), door.loot, tint)
        }
    };
    let (card, about) = (column(6, &["card", "panel", "prospect", tint]), column(0, &[]));
    about.set_valign(gtk::Align::Center);
    about.set_hexpand(true);
    about.set_vexpand(roomy);
    let pictures = row(if roomy { 16 } else { 10 }, &[art::image(picture, size).upcast_ref()]);
    if roomy {
        pictures.set_halign(gtk::Align::Center);
        about.set_spacing(2);
        about.append(&pictures);
        about.append(&centred(title, if is_alone { "title-1" } else { "title-3" }));
        about.append(&centred(detail, "body"));
        card.append(&about);
    } else {
        about.append(&label(title, &["title-4"]));
        about.append(&paragraph(detail, &[]));
        pictures.append(&about);
        card.append(&pictures);
    }
    for rule in rules {
        about.append(&if roomy { centred(rule, "rule") } else { paragraph(rule, &["rule"]) });
    }
    loot.inspect(|loot| pictures.append(&art::image(loot.id(), size * 2 / 3)));
    card
}

pub fn pill(label: &str) -> gtk::Button {
    let pill = button(label);
    pill.add_css_class("pill");
    pill.set_halign(gtk::Align::Center);
    pill
}

/// The advice is written on the button, where it hides nothing and goes when a move is made.
pub fn suggest(choice: &gtk::Button, advice: &str) {
    let words =
        choice.child().and_then(|row| row.first_child()?.next_sibling()).and_downcast::<gtk::Box>();
    if let Some(words) = words.filter(|_| !choice.has_css_class("suggested-action")) {
        words.append(&paragraph(advice, &["caption-heading"]));
    }
    choice.add_css_class("suggested-action");
    describe(choice, advice);
    choice.grab_focus();
    // The button grows when it is next laid out, and may then end below a narrow window.
    let choice = choice.clone();
    gtk::glib::timeout_add_local_once(Duration::from_millis(100), move || {
        scroll_into_view(&choice, 0.0)
    });
}

pub fn choice_button(
    choice: &Choice,
    offer: Option<Item>,
    number: usize,
    about: &str,
) -> gtk::Button {
    let (name, preview) = (words::choice_name(choice.answer, offer), choice.preview.to_string());
    let warning = choice.breaks().map(words::breakage);
    relm4::view! {
        button = gtk::Button {
            add_css_class: "choice",
            set_spoken: format!("{number}. {about}: {name}. {preview}").trim_end(),
            set_tooltip_text: warning.as_deref(),

            gtk::Box {
                set_spacing: 10,
                gtk::Label { set_label: &number.to_string(), set_valign: gtk::Align::Center, add_css_class: "key-cap" },
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_valign: gtk::Align::Center,
                    set_hexpand: true,
                    append: &paragraph(&name, &[]),
                    append = &paragraph(&preview, &["caption", if choice.risk() == Risk::None { "numeric" } else { "error" }]) -> gtk::Label {
                        set_visible: !preview.is_empty(),
                    },
                },
                append?: warning.is_some().then(|| art::image("warning", 24)).as_ref(),
            },
        }
    }
    button
}
