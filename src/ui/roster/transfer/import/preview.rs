//! What the import dialog shows of each file.

use std::path::Path;

use relm4::Sender;
use relm4::gtk::{self, glib, prelude::*};

use super::Input;
use crate::exchange::{Column, Matching, Reading};
use crate::library::{Existing, Fate, Plan, RosterName};
use crate::text::{self, count, quoted};
use crate::ui::widgets::{
    Labelled, Named, clear, clipped, column, decoration, drop_down, paragraph, row,
};

const MOST_PEOPLE: usize = 50;
const MOST_FAULTS: usize = 20;

pub fn is_uneventful(readings: &[Result<Reading, String>], plan: &Plan) -> bool {
    let is_plain = |reading: &Reading| {
        reading.notes.is_empty()
            && reading.bad_rows.is_empty()
            && reading.arrivals.iter().all(|one| one.notes.is_empty())
    };
    plan.asides().is_empty()
        && plan.warnings.is_empty()
        && readings.iter().all(|reading| reading.as_ref().is_ok_and(is_plain))
}

pub fn summary(readings: &[Result<Reading, String>], plan: &Plan, roster: &RosterName) -> String {
    let bad_rows = |reading: &Reading| reading.bad_rows.chunk_by(|a, b| a.row == b.row).count();
    let some = |number: usize, noun: &str, rest: &str| {
        (number > 0).then(|| format!("{} {rest}.", count(number, noun)))
    };
    let parts = [
        Some(format!(
            "{} found for {}.",
            count(plan.fates.len(), "character"),
            quoted(roster.as_str())
        )),
        some(
            plan.fates.iter().filter(|(_, fate)| *fate != Fate::New).count(),
            "character",
            "already there",
        ),
        some(readings.iter().flatten().map(bad_rows).sum(), "bad row", "to mend or skip"),
        some(readings.iter().filter(|reading| reading.is_err()).count(), "file", "cannot be read"),
    ];
    text::joined(parts.into_iter().flatten(), " ")
}

/// One file's part of the preview: its name, how its columns are matched, and `rest`.
pub struct Matcher {
    pub widget: gtk::Box,
    title: gtk::Label,
    expander: gtk::Expander,
    holder: gtk::Box,
    /// The ruleset and the options that the lists were built for, and each with its handler.
    built_for: (String, Vec<Column>),
    lists: Vec<(gtk::DropDown, glib::SignalHandlerId)>,
    pub rest: gtk::Box,
}

impl Matcher {
    pub fn new() -> Self {
        let (widget, title, holder, rest) = (
            column(8, &[]),
            clipped("", &["heading", "section-title"]),
            column(0, &["panel"]),
            column(8, &[]),
        );
        let expander = gtk::Expander::builder().child(&holder).visible(false).build();
        for part in [title.upcast_ref::<gtk::Widget>(), expander.upcast_ref(), rest.upcast_ref()] {
            widget.append(part);
        }
        Self {
            widget,
            title,
            expander,
            holder,
            built_for: Default::default(),
            lists: Vec::new(),
            rest,
        }
    }

    pub fn show(
        &mut self,
        file: usize,
        path: &Path,
        reading: &Result<Reading, String>,
        input: &Sender<Input>,
    ) {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        self.title.set_label(&text::line(&text::joined(
            [&*name, reading.as_ref().map_or("", |reading| reading.kind)],
            " · ",
        )));
        let matching = reading.as_ref().ok().and_then(|reading| reading.matching.as_ref());
        self.expander.set_visible(matching.is_some());
        matching.inspect(|matching| self.match_columns(file, matching, input));
        let faults: Vec<String> = match reading {
            Err(why) => vec![why.replacen(&path.display().to_string(), "This file", 1)],
            Ok(_) if matching.is_some_and(|matching| !matching.has_names()) => {
                vec!["No column holds the characters’ names. Pick one above.".into()]
            }
            Ok(Reading { bad_rows, .. }) => {
                let more = bad_rows
                    .len()
                    .checked_sub(MOST_FAULTS + 1)
                    .map(|more| format!("And {} more.", text::grouped(more as u64 + 1)));
                bad_rows.iter().take(MOST_FAULTS).map(ToString::to_string).chain(more).collect()
            }
        };
        let notes = reading.as_ref().map_or(&[][..], |reading| &reading.notes);
        for (lines, icon, tint) in [
            (&faults[..], "dialog-error-symbolic", "tint-expense"),
            (notes, "dialog-information-symbolic", "tint-calm"),
        ] {
            if !lines.is_empty() {
                let icon = decoration(icon, 16);
                icon.set_valign(gtk::Align::Start);
                icon.set_margin_top(2);
                let card = row(10, &[icon.upcast_ref(), readable(None, lines, &[]).upcast_ref()]);
                card.set_css_classes(&["card", "panel", tint]);
                self.rest.append(&card);
            }
        }
    }

    fn match_columns(&mut self, file: usize, matching: &Matching, input: &Sender<Input>) {
        let rules = &matching.ruleset;
        let used = matching.columns.iter().filter(|one| one.column != Column::Ignored).count();
        let title = text::line(&format!(
            "Columns: {used} of {} matched, for {}",
            matching.columns.len(),
            rules.name
        ))
        .into_owned();
        self.expander.set_label_widget(Some(&clipped(&title, &[])));
        self.expander.set_spoken(&title);
        let mut options = Column::all(rules);
        options.extend(
            matching
                .columns
                .iter()
                .map(|one| one.column.clone())
                .filter(|column| !options.contains(column))
                .collect::<Vec<_>>(),
        );
        if self.built_for != (rules.id.to_string(), options.clone())
            || self.lists.len() != matching.columns.len()
        {
            clear(&self.holder);
            let mut rows = Labelled::new("abcdefghijklmnopqrstuvwxyz");
            let list = |one: &crate::exchange::Matched| {
                let list = rows.add(
                    &one.place(),
                    drop_down(&one.place(), options.iter().map(|column| column.title(rules)), 0),
                );
                let (options, letters, input) =
                    (options.clone(), one.letters.clone(), input.clone());
                let handler = list.connect_selected_notify(move |list| {
                    options.get(list.selected() as usize).inspect(|column| {
                        input.emit(Input::Column {
                            file,
                            letters: letters.clone(),
                            column: (*column).clone(),
                        })
                    });
                });
                (list, handler)
            };
            self.lists = matching.columns.iter().map(list).collect();
            self.holder.append(&rows.grid);
            self.expander.set_expanded(self.expander.is_expanded() || !matching.has_names());
        }
        for ((list, handler), one) in self.lists.iter().zip(&matching.columns) {
            list.block_signal(handler);
            list.set_selected(
                options.iter().position(|column| *column == one.column).unwrap_or(0) as u32
            );
            list.unblock_signal(handler);
        }
        self.built_for = (rules.id.to_string(), options);
    }
}

/// Lines that the keyboard can reach, so that they are scrolled to and read out.
fn readable(title: Option<&str>, lines: &[String], classes: &[&str]) -> gtk::Box {
    let group = crate::ui::widgets::readable(2, &[]);
    group.set_hexpand(true);
    title.inspect(|title| group.append(&clipped(title, &["heading"])));
    lines.iter().for_each(|line| group.append(&paragraph(&text::line(line), classes)));
    group.set_spoken(&text::line(&text::joined(
        title.into_iter().chain(lines.iter().map(|line| line.trim_end_matches('.'))),
        ". ",
    )));
    group
}

/// The characters of one file, of whom the first is at `first` in the plan. In a long list, those
/// with something to tell come first.
pub fn people(
    holder: &gtk::Box,
    reading: &Reading,
    plan: &Plan,
    first: usize,
    existing: Existing,
    input: &Sender<Input>,
) {
    let all = reading.arrivals.iter().zip(plan.fates.iter().skip(first)).zip(first..);
    let is_long = reading.arrivals.len() > MOST_PEOPLE;
    let has_notes = |one: &crate::exchange::ImportedCharacter, at: usize| {
        !one.notes.is_empty() || plan.warnings.contains_key(&at)
    };
    let (noted, plain) = (
        all.clone().filter(|((one, _), at)| is_long && has_notes(one, *at)),
        all.filter(|((one, _), at)| !is_long || !has_notes(one, *at)),
    );
    let card = column(12, &["card", "padded"]);
    for ((arrival, (character, fate)), at) in noted.chain(plain).take(MOST_PEOPLE) {
        let name = text::joined([text::name(&character.name, 60), character.calling()], " · ");
        let line =
            row(10, &[readable(Some(&name), &plan.notes(at, arrival), &["caption"]).upcast_ref()]);
        if *fate != Fate::New {
            let list = super::ways(
                &format!("{} is already there", text::name(&character.name, 60)),
                existing,
                Some(at),
                input,
            );
            list.set_valign(gtk::Align::Start);
            line.append(&list);
        }
        card.append(&line);
    }
    if is_long {
        let noted = reading
            .arrivals
            .iter()
            .zip(first..)
            .filter(|(one, at)| has_notes(one, *at))
            .count()
            .saturating_sub(MOST_PEOPLE);
        let noted = if noted > 0 {
            format!(", {} of them with notes like these", text::grouped(noted as u64))
        } else {
            String::new()
        };
        card.append(&paragraph(
            &format!(
                "And {} more{noted}.",
                text::grouped((reading.arrivals.len() - MOST_PEOPLE) as u64)
            ),
            &["dim-label"],
        ));
    }
    if !reading.arrivals.is_empty() {
        holder.append(&card);
    }
}
