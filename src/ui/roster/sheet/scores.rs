//! Attributes as bars, beside the shape that they make.

use relm4::gtk::{self, prelude::*};

use super::cards::Cards;
use super::radar::radar;
use crate::text;
use crate::ui::widgets::{Named, label};

pub fn card(cards: &Cards) -> gtk::Box {
    let bars = gtk::Grid::builder()
        .row_spacing(2)
        .column_spacing(12)
        .hexpand(true)
        .valign(gtk::Align::Center)
        .build();
    let mut spokes = Vec::new();
    for (row, scored) in (0..).zip(cards.character.scores(cards.sheet)) {
        let name = text::line(&text::clip(scored.name(), 20)).into_owned();
        bars.attach(&label(&name, &[]), 0, row, 1, 1);
        let value = |shown: &str| {
            let value = label(shown, &["score"]);
            value.set_xalign(0.5);
            value.set_width_chars(3);
            value.upcast::<gtk::Widget>()
        };
        let (Some(attribute), Some(at)) =
            (scored.attribute, cards.sheet.rules.value_at(scored.key))
        else {
            bars.attach(&value(&scored.score.to_string()), 2, row, 1, 1);
            continue;
        };
        let fraction = attribute.fraction(scored.score);
        let bar = gtk::LevelBar::builder()
            .value(fraction)
            .hexpand(true)
            .valign(gtk::Align::Center)
            .build();
        bar.add_css_class("score-bar");
        bar.set_spoken_tooltip(&format!(
            "{name} {}, on a scale from {} to {}",
            scored.score, attribute.min, attribute.max
        ));
        bars.attach(&bar, 1, row, 1, 1);
        bars.attach(&cards.value(at, value), 2, row, 1, 1);
        spokes.push((text::line(text::head(&attribute.short, 5)).into_owned(), fraction));
    }
    let card = gtk::Box::builder().spacing(16).css_classes(["card", "padded"]).build();
    card.append(&bars);
    if cards.roomy && spokes.len() >= 3 {
        card.append(&radar(spokes));
    }
    card
}
