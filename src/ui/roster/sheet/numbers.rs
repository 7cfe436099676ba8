//! The sheet's numbers, as buttons that explain and roll them.

use relm4::gtk::{self, prelude::*};

use super::cards::Cards;
use super::scores;
use crate::roster::Act;
use crate::rules::{Breakdown, Number};
use crate::text;
use crate::ui::roster::asks::Ask;
use crate::ui::widgets::{Named, centred, clipped, column, label, row};

impl Cards<'_> {
    /// A button for a number. `inside` is given what the number shows, marked if it was adjusted.
    pub fn number(
        &self,
        number: Number,
        breakdown: &Breakdown,
        inside: impl FnOnce(&str) -> gtk::Widget,
    ) -> gtk::Button {
        let mark = breakdown.mark();
        let shown =
            text::line(&format!("{}{}", breakdown.shown, if mark.is_some() { "*" } else { "" }))
                .into_owned();
        let button =
            gtk::Button::builder().child(&inside(&shown)).css_classes(["flat", "number"]).build();
        button.set_spoken(&text::line(&text::joined(
            [&format!("{} {}", breakdown.name, breakdown.shown), mark.unwrap_or_default()],
            ", ",
        )));
        button.set_tooltip_text(Some(&text::line(&text::clip(&breakdown.to_string(), 300))));
        relm4::RelmWidgetExt::set_class_active(&button, "adjusted", mark.is_some());
        let place = format!("{} {}", number.key, number.weapon.as_deref().unwrap_or_default());
        self.asking(button, &place, Ask::Number(number))
    }

    pub fn value(&self, at: usize, inside: impl FnOnce(&str) -> gtk::Widget) -> gtk::Button {
        let number = Number::of(&self.sheet.rules.values[at].key);
        self.number(number, &self.sheet.breakdown(at, None), inside)
    }

    /// Cells in even rows of at most `most`.
    fn grid(cells: Vec<gtk::Widget>, most: usize, spacing: (i32, i32)) -> gtk::Grid {
        let across = cells.len().div_ceil(cells.len().div_ceil(most).max(1)).max(1);
        let grid = gtk::Grid::builder()
            .column_homogeneous(true)
            .column_spacing(spacing.0)
            .row_spacing(spacing.1)
            .build();
        for (at, cell) in cells.iter().enumerate() {
            grid.attach(cell, (at % across) as i32, (at / across) as i32, 1, 1);
        }
        grid
    }

    pub fn attributes(&self) -> gtk::Widget {
        let attributes = self
            .sheet
            .rules
            .attributes
            .iter()
            .enumerate()
            .filter(|(_, attribute)| !attribute.minor);
        let has_strays = self.character.scores(self.sheet).any(|scored| scored.attribute.is_none());
        if has_strays || attributes.clone().all(|(_, attribute)| attribute.beside.is_none()) {
            return scores::card(self).upcast();
        }
        let tile = |(at, attribute): (usize, &crate::rules::Attribute)| {
            let tile = column(0, &["card", "attribute"]);
            let large = |shown: &str| stack(&attribute.short, shown);
            tile.append(
                &self.value(attribute.beside.as_ref().map_or(at, |beside| beside.at), large),
            );
            if attribute.beside.is_some() {
                let score = self.value(at, |shown| gtk::Label::new(Some(shown)).upcast());
                score.add_css_class("pebble");
                score.set_halign(gtk::Align::Center);
                tile.append(&score);
            }
            tile.upcast()
        };
        Self::grid(attributes.map(tile).collect(), if self.roomy { 6 } else { 3 }, (8, 8)).upcast()
    }

    pub fn tiles(&self, values: &[usize]) -> gtk::Grid {
        let tile = |at: &usize| {
            let tile = self.value(*at, |shown| stack(&self.sheet.rules.values[*at].name, shown));
            tile.remove_css_class("flat");
            tile.add_css_class("card");
            tile.upcast()
        };
        let cells = values.iter().filter(|at| self.sheet.applies(**at)).map(tile).collect();
        Self::grid(cells, if self.roomy { 6 } else { 3 }, (8, 8))
    }

    /// A long list runs down one column and then the other.
    pub fn rows(&self, values: &[usize]) -> gtk::Grid {
        let values: Vec<usize> =
            values.iter().copied().filter(|at| self.sheet.applies(*at)).collect();
        let down = if self.roomy { values.len().div_ceil(2) } else { values.len() };
        let grid = gtk::Grid::builder().column_homogeneous(true).column_spacing(36).build();
        for (place, at) in values.iter().enumerate() {
            grid.attach(&self.line(*at), (place / down) as i32, (place % down) as i32, 1, 1);
        }
        grid
    }

    fn line(&self, at: usize) -> gtk::Box {
        let (value, ranks) = (&self.sheet.rules.values[at], &self.sheet.rules.ranks);
        let line = row(0, &[]);
        if value.trained && !ranks.is_empty() {
            let rank = self.sheet.rank(at);
            let dot =
                gtk::Box::builder().halign(gtk::Align::Center).valign(gtk::Align::Center).build();
            dot.set_css_classes(&["rank", ["rank-0", "rank-1", "rank-2"][rank.min(2)]]);
            let button =
                gtk::Button::builder().child(&dot).css_classes(["flat", "trainer"]).build();
            let name = rank.checked_sub(1).map_or("None", |rank| &ranks[rank].name);
            button.set_spoken_tooltip(&text::line(&format!("Training in {}: {name}", value.name)));
            let next = Act::Train(value.key.clone(), (rank + 1) % (ranks.len() + 1));
            line.append(&self.acting(button, &format!("train {}", value.key), next));
        }
        let button = self.value(at, |shown| {
            let name = clipped(&value.name, &[]);
            name.set_hexpand(true);
            row(8, &[name.upcast_ref(), label(shown, &["score"]).upcast_ref()]).upcast()
        });
        line.append(&button);
        line
    }

    pub fn attacks(&self) -> gtk::Grid {
        let grid = gtk::Grid::builder().column_spacing(6).row_spacing(2).build();
        for (place, weapon) in (0..).zip(self.sheet.weapons()) {
            let is_packed = weapon.entry.is_some_and(|at| !self.sheet.details.entries[at].active);
            let about = text::joined(
                [
                    weapon.gear.map_or("", |gear| &gear.damage_type),
                    if is_packed { "in the pack" } else { "" },
                ],
                " · ",
            );
            grid.attach(&titled(&weapon.name, &about), 0, place, 1, 1);
            for (across, found) in
                (1..).zip([self.sheet.to_hit(&weapon), self.sheet.damage(&weapon)])
            {
                let Some((number, breakdown)) = found else { continue };
                let button = self.number(number, &breakdown, |shown| {
                    gtk::Label::new(Some(&text::clip(shown, 14))).upcast()
                });
                button.add_css_class("pebble");
                button.set_valign(gtk::Align::Center);
                grid.attach(&button, across, place, 1, 1);
            }
        }
        grid.set_margin_end(8);
        grid
    }
}

/// A name with a line about it.
pub fn titled(name: &str, about: &str) -> gtk::Box {
    let words = column(0, &["inset"]);
    words.set_hexpand(true);
    words.set_valign(gtk::Align::Center);
    words.append(&clipped(name, &[]));
    if !about.is_empty() {
        words.append(&clipped(about, &["caption", "dim-label"]));
    }
    words
}

/// A large number under its name.
fn stack(name: &str, shown: &str) -> gtk::Widget {
    let (stack, name) = (column(0, &["tile"]), centred(&text::name(name, 40), "caption-heading"));
    name.add_css_class("dim-label");
    name.set_vexpand(true);
    stack.set_vexpand(false);
    stack.append(&name);
    let number = clipped(shown, &["tile-number"]);
    number.set_xalign(0.5);
    stack.append(&number);
    stack.upcast()
}
