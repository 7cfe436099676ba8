//! A character's description and chronicle.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::Input;
use crate::library::local_time;
use crate::roster::Deed;
use crate::text;
use crate::ui::dialogs::Reading;
use crate::ui::send;
use crate::ui::widgets::{Named, art, label, paragraph};

/// A label lays out all of its text on each selection, so a long one is cut here.
pub const SHOWN: usize = 2_000;

const DEEDS_SHOWN: usize = 8;

pub fn description(whole: &str, input: &Sender<Input>) -> gtk::Box {
    let card = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(12)
        .css_classes(["card", "padded"])
        .build();
    let prose = paragraph(&text::lines(&text::clip(whole.trim(), SHOWN)), &["body"]);
    prose.set_selectable(true);
    prose.set_can_focus(false);
    card.append(&prose);
    if text::exceeds(whole.trim(), SHOWN) {
        card.append(&read_all("Description", whole.to_owned(), input));
    }
    card
}

pub fn chronicle(deeds: &[Deed], input: &Sender<Input>) -> gtk::Box {
    let card = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(12)
        .css_classes(["card", "padded"])
        .build();
    for deed in deeds.iter().rev().take(DEEDS_SHOWN) {
        let entry = gtk::Grid::builder().column_spacing(12).build();
        entry.attach(
            &art::image(if deed.game == "payday" { "wages" } else { "sword" }, 32),
            0,
            0,
            1,
            2,
        );
        entry.attach(&paragraph(&text::line(&text::clip(&deed.text, 300)), &[]), 1, 0, 1, 1);
        entry.attach(&label(&local_time(deed.when), &["caption", "dim-label"]), 1, 1, 1, 1);
        card.append(&entry);
    }
    if deeds.len() > DEEDS_SHOWN {
        let lines =
            deeds.iter().rev().map(|deed| format!("{}\n{}\n\n", local_time(deed.when), deed.text));
        card.append(&read_all("Chronicle", lines.collect(), input));
    }
    card
}

fn read_all(title: &str, text: String, input: &Sender<Input>) -> gtk::Button {
    let button = gtk::Button::builder()
        .label(format!("Read the Whole {title}"))
        .halign(gtk::Align::Start)
        .build();
    button.set_spoken(&format!("Read the Whole {title}"));
    let reading = Reading { title: title.to_owned(), text, monospace: false };
    button.connect_clicked(send(input, Input::Read(reading)));
    button
}
