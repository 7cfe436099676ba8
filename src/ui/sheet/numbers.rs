//! The sheet's numbers, as buttons that explain and roll them.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::cards::Cards;
use super::messages::{Input, SheetDialog};
use super::pieces::{Piece, annotated, button, clipped, column, grid, label, paragraph, row};
use super::scores;
use crate::roster::PlayAction;
use crate::rules::{Attribute, Breakdown, ValueRef};
use crate::text;
use crate::wording::sheet::weapon_remarks;

impl Cards<'_> {
    /// A button for a value. `inside` is given what it shows, marked if it was adjusted.
    pub fn value(
        &self,
        at: usize,
        spoken: Option<&str>,
        inside: impl FnOnce(&str) -> Piece,
    ) -> Piece {
        let key = &self.sheet.rules.values[at].key;
        self.number(ValueRef::of(key), &self.sheet.breakdown(at, None), spoken, inside)
    }

    /// Cells in even rows. A grid would claim to need the height that its cells have when they are
    /// narrowest, and newer toolkits warn when it is given less beside another column.
    fn even(&self, cells: Vec<Piece>) -> Piece {
        let (most, gap) = if self.dense {
            (5, 4)
        } else if self.roomy {
            (6, 8)
        } else {
            (3, 8)
        };
        let rows = cells.len().div_ceil(most).max(1);
        let across = cells.len().div_ceil(rows).max(1);
        let mut cells = cells.into_iter().chain(std::iter::repeat_with(|| column(0)));
        let line = |_| row(gap).even().holding(cells.by_ref().take(across));
        column(gap).holding((0..rows).map(line))
    }

    pub fn attributes(&self) -> Piece {
        let attributes =
            self.sheet.rules.attributes.iter().enumerate().filter(|(_, one)| !one.minor);
        let has_strays = self.character.scores(self.sheet).any(|scored| scored.attribute.is_none());
        if has_strays || attributes.clone().all(|(_, attribute)| attribute.beside.is_none()) {
            return scores::card(self);
        }
        if self.dense && attributes.clone().count() <= 6 {
            return self.attribute_table(attributes.collect());
        }
        let tile = |(at, attribute): (usize, &Attribute)| {
            let beside = attribute.beside.as_ref().map(|beside| beside.at);
            let large =
                self.value(beside.unwrap_or(at), None, |shown| stack(&attribute.short, shown));
            let score = beside.map(|_| {
                let score = self.value(at, None, |shown| label(shown).centred());
                score.class(&["flat", "pebble"]).aligned(gtk::Align::Center)
            });
            column(0).class(&["card", "attribute"]).and(large.class(&["flat"])).holding(score)
        };
        self.even(attributes.map(tile).collect())
    }

    /// A column for each attribute, with its check, its save and its score.
    fn attribute_table(&self, attributes: Vec<(usize, &Attribute)>) -> Piece {
        let caption = |words: &str| clipped(words).class(&["caption", "dim-label"]);
        let titles = [tr!("Check"), tr!("Save"), tr!("Score")];
        let mut cells: Vec<_> =
            (1..).zip(titles).map(|(line, title)| caption(&title).at(0, line)).collect();
        for (across, (at, attribute)) in (1..).zip(attributes) {
            cells
                .push(caption(&attribute.short).class(&["heading"]).centred().wide().at(across, 0));
            let values =
                [&attribute.beside, &attribute.save].map(|key| key.as_ref().map(|key| key.at));
            let values = values.into_iter().chain([Some(at)]).zip(["check", "save", "own-score"]);
            for (line, (value, class)) in (1..).zip(values) {
                cells.extend(value.map(|value| {
                    self.value(value, None, |shown| label(shown).centred())
                        .class(&["flat", class])
                        .class_if("trained", self.sheet.rank(value) > 0)
                        .at(across, line)
                }));
            }
        }
        grid((2, 0), true).class(&["card", "attribute-table"]).holding(cells)
    }

    pub fn tiles(&self, values: &[usize]) -> Piece {
        let tile = |at: &usize| {
            self.value(*at, None, |shown| stack(&self.sheet.rules.values[*at].name, shown))
                .class(&["card"])
        };
        self.even(values.iter().filter(|at| self.sheet.applies(**at)).map(tile).collect())
    }

    /// A long list runs down one column and then the other.
    pub fn rows(&self, values: &[usize]) -> Piece {
        let values: Vec<usize> =
            values.iter().copied().filter(|at| self.sheet.applies(*at)).collect();
        let down = if self.roomy { values.len().div_ceil(2) } else { values.len() };
        let lines =
            (0..).zip(values).map(|(place, at)| self.line(at).at(place / down, place % down));
        grid((36, 0), true).holding(lines)
    }

    fn line(&self, at: usize) -> Piece {
        let (value, ranks) = (&self.sheet.rules.values[at], &self.sheet.rules.ranks);
        let trainer = (value.trained && !ranks.is_empty()).then(|| {
            let rank = self.sheet.rank(at);
            let dot = row(0).class(&["rank", ["rank-0", "rank-1", "rank-2"][rank.min(2)]]);
            let name = rank
                .checked_sub(1)
                .map_or(tr!("training" => "None"), |rank| ranks[rank].name.to_string());
            let next = PlayAction::Train(value.key.clone(), (rank + 1) % (ranks.len() + 1));
            button(dot.aligned(gtk::Align::Center).middle())
                .class(&["flat", "trainer"])
                .spoken_tooltip(&tr!(
                    "Training in {skill}: {rank}",
                    skill = value.name,
                    rank = name
                ))
                .plays(&format!("train {}", value.key), next)
        });
        let named = |shown: &str| {
            row(8).and(clipped(&value.name).wide()).and(label(shown).class(&["score"]))
        };
        // Among counters, the one line that rolls dice should look it.
        let style: &[_] =
            if self.dense && value.roll.is_some() { &["act", "of-feature"] } else { &["flat"] };
        row(0).holding(trainer).and(self.value(at, None, named).class(style))
    }

    pub fn attacks(&self) -> Piece {
        let mut cells = Vec::new();
        for (place, weapon) in self.sheet.weapons().into_iter().enumerate() {
            let name = annotated("", &weapon.name, &weapon_remarks(self.sheet, &weapon));
            cells.push(name.shortenable().class(&["inset"]).wide().at(0, place));
            for (across, found) in
                (1..).zip([self.sheet.to_hit(&weapon), self.sheet.damage(&weapon)])
            {
                let Some((which, breakdown)) = found else { continue };
                let button = self.number(which, &breakdown, None, |shown| {
                    label(&text::clip(shown, 14)).centred()
                });
                cells.push(button.class(&["flat", "pebble"]).middle().at(across, place));
            }
        }
        grid((6, 3), false).class(&["attacks"]).holding(cells)
    }

    /// Unless it is `spoken` otherwise, it is read as its name and what it shows. One that can be
    /// rolled is rolled, and explained on a right click.
    fn number(
        &self,
        number: ValueRef,
        breakdown: &Breakdown,
        spoken: Option<&str>,
        inside: impl FnOnce(&str) -> Piece,
    ) -> Piece {
        let mark = breakdown.mark().map(|mark| mark.to_string());
        let shown = format!("{}{}", breakdown.shown, if mark.is_some() { "*" } else { "" });
        let usual = format!("{} {}", breakdown.name, breakdown.shown);
        let place = format!("{} {}", number.key, number.weapon.as_deref().unwrap_or_default());
        button(inside(&text::line(&shown)))
            .class(&["number"])
            .class_if("adjusted", mark.is_some())
            .spoken(&text::joined(
                [spoken.unwrap_or(&usual), mark.as_deref().unwrap_or_default()],
                ", ",
            ))
            .tooltip(text::line(&text::clip(&breakdown.to_string(), 300)).into_owned())
            .triggers(&place, Input::for_number(&number, self.sheet))
            .or_opens(SheetDialog::Number(number))
    }
}

/// A name with a line about it.
pub fn titled(name: &str, about: &str) -> Piece {
    let about = (!about.is_empty()).then(|| clipped(about).class(&["caption", "dim-label"]));
    column(0).class(&["inset"]).wide().middle().and(clipped(name)).holding(about)
}

/// A large number under its name.
fn stack(name: &str, shown: &str) -> Piece {
    let expanding = |piece: Piece, expands: bool| {
        piece.fixed(expands, |widget: &gtk::Widget, it| widget.set_vexpand(*it))
    };
    let name = paragraph(&text::name(name, 40)).centred().class(&["caption-heading", "dim-label"]);
    let stack = column(0).class(&["tile"]).and(expanding(name, true));
    expanding(stack.and(clipped(shown).centred().class(&["tile-number"])), false)
}
