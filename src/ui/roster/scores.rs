//! The card of attributes on a sheet.

use relm4::gtk::{self, prelude::*};

use super::radar::radar;
use crate::roster::{Character, Scored};
use crate::rules::Ruleset;
use crate::text;
use crate::ui::widgets::{Named, label};

pub fn card(character: &Character, ruleset: Option<&Ruleset>, with_chart: bool) -> gtk::Box {
    let bars = gtk::Grid::builder()
        .row_spacing(12)
        .column_spacing(14)
        .hexpand(true)
        .valign(gtk::Align::Center)
        .build();
    let mut spokes = Vec::new();
    for (row, scored) in (0..).zip(character.scores(ruleset)) {
        add_row(&bars, row, scored);
        spokes.extend(
            scored
                .attribute
                .map(|attribute| (attribute.short.clone(), attribute.fraction(scored.score))),
        );
    }
    let card = gtk::Box::builder().spacing(24).css_classes(["card", "padded"]).build();
    card.append(&bars);
    if with_chart && spokes.len() >= 3 {
        card.append(&radar(spokes));
    }
    card
}

fn add_row(bars: &gtk::Grid, row: i32, scored: Scored) {
    let name = text::line(&text::clip(scored.name(), 20)).into_owned();
    let value = label(&scored.score.to_string(), &["score"]);
    value.set_xalign(1.0);
    value.set_width_chars(3);
    bars.attach(&label(&name, &[]), 0, row, 1, 1);
    if let Some(attribute) = scored.attribute {
        let bar = gtk::LevelBar::builder()
            .value(attribute.fraction(scored.score))
            .hexpand(true)
            .valign(gtk::Align::Center)
            .build();
        bar.add_css_class("score-bar");
        bar.set_spoken_tooltip(&format!(
            "{name} {}, on a scale from {} to {}",
            scored.score, attribute.min, attribute.max
        ));
        bars.attach(&bar, 1, row, 1, 1);
    }
    bars.attach(&value, 2, row, 1, 1);
}
