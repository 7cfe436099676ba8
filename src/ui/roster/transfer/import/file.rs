//! One file in the import dialog: its name, its encoding, its columns, its faults and its characters.

use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::Encoding;
use relm4::gtk::{self, glib, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender, Sender};
use tr::tr;

use super::characters::{card, existing_list, focusable_lines};
use crate::exchange::{Column, ColumnMapping, ExchangeError, FileKind, MappedColumn, Notice};
use crate::exchange::{OtherKind, Reading};
use crate::library::{Error, Existing, ImportPlan, TransferError};
use crate::text;
use crate::ui::widgets::{Labelled, Named, clear, clipped, column, decoration, drop_down, row};
use crate::wording::exchange::{column_title, encodings, file_error};

const MOST_BAD_ROWS: usize = 20;

/// Every letter is taken, so that a file's rows get no mnemonics.
const MNEMONICS: &str = "abcdefghijklmnopqrstuvwxyz";

pub type Readings = Arc<Vec<Result<Reading, Error>>>;

#[derive(Debug)]
pub struct Preview {
    pub readings: Readings,
    pub plan: Arc<ImportPlan>,
    /// Which of the readings is this file's.
    pub file: usize,
    pub existing: Existing,
}

#[derive(Clone, Debug)]
pub enum Output {
    Encoding(Option<&'static Encoding>),
    Sheet(String),
    Column {
        letters: String,
        column: Column,
    },
    /// For the character at a place in the plan.
    Existing(usize, Existing),
    Shown,
}

pub struct FilePreview {
    path: PathBuf,
    /// The ruleset's id and the options that `lists` were built for. They are kept while those stay
    /// the same, so that the one in use keeps the focus.
    built_for: (String, Vec<Column>),
    lists: Vec<(gtk::DropDown, glib::SignalHandlerId)>,
}

#[relm4::component(pub)]
impl Component for FilePreview {
    type Init = PathBuf;
    type Input = Preview;
    type Output = Output;
    type CommandOutput = ();

    view! {
        #[root]
        column(8, &[]) -> gtk::Box {
            set_visible: false,

            append: title = &clipped("", &["heading", "section-title"]) -> gtk::Label {},
            #[local_ref]
            encoding_row -> gtk::Grid {
                set_visible: false,
            },
            append: sheet_row = &column(0, &[]) -> gtk::Box {
                set_visible: false,
            },
            #[name = "expander"]
            gtk::Expander {
                #[wrap(Some)]
                set_child: columns = &column(0, &["panel"]) -> gtk::Box {},
            },
            append: cards = &column(8, &[]) -> gtk::Box {},
        },
        encoding = drop_down(&tr!("Encoding"), names, 0) -> gtk::DropDown {
            connect_selected_notify[sender] => move |list| {
                let chosen = encodings.get(list.selected() as usize).copied().flatten();
                sender.output_sender().emit(Output::Encoding(chosen));
            },
        }
    }

    fn init(
        path: PathBuf,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Self { path, built_for: Default::default(), lists: Vec::new() };
        let (encodings, names): (Vec<_>, Vec<_>) = encodings().unzip();
        let mut rows = Labelled::new(MNEMONICS);
        let encoding_row = &rows.grid;
        let widgets = view_output!();
        rows.add(&tr!("Encoding"), widgets.encoding.clone());
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        preview: Preview,
        sender: ComponentSender<Self>,
        root: &gtk::Box,
    ) {
        let (result, output) = (&preview.readings[preview.file], sender.output_sender());
        let reading = result.as_ref().ok();
        let name = self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy();
        let kind = reading.map(|reading| reading.kind.to_string()).unwrap_or_default();
        widgets.title.set_label(&text::line(&text::joined([&*name, &kind], " · ")));
        widgets.encoding_row.set_visible(widgets.encoding.selected() > 0 || needs_encoding(result));
        // The list is made once, so that it stays in its order, and is there if the sheet that is picked cannot be read.
        if let Some(reading) =
            reading.filter(|one| one.sheets.len() > 1 && !widgets.sheet_row.is_visible())
        {
            widgets.sheet_row.append(&sheet_list(reading.sheets.clone(), output.clone()));
            widgets.sheet_row.set_visible(true);
        }
        let mapping = reading.and_then(|reading| reading.mapping.as_ref());
        widgets.expander.set_visible(mapping.is_some());
        mapping.inspect(|mapping| self.show_columns(mapping, widgets, output));
        clear(&widgets.cards);
        add_remarks(&widgets.cards, &faults(result), "dialog-error-symbolic", "tint-expense");
        let notes = reading.iter().flat_map(|reading| &reading.notes);
        let notes: Vec<_> = notes.map(ToString::to_string).collect();
        add_remarks(&widgets.cards, &notes, "dialog-information-symbolic", "tint-calm");
        if let Some(reading) = reading.filter(|reading| !reading.characters.is_empty()) {
            let earlier = preview.readings[..preview.file].iter().flatten();
            let first = earlier.map(|reading| reading.characters.len()).sum();
            widgets.cards.append(&card(reading, &preview.plan, first, |name, at| {
                existing_list(name, preview.existing, output, move |way| Output::Existing(at, way))
            }));
        }
        root.set_visible(true);
        output.emit(Output::Shown);
    }
}

impl FilePreview {
    fn show_columns(
        &mut self,
        mapping: &ColumnMapping,
        widgets: &FilePreviewWidgets,
        output: &Sender<Output>,
    ) {
        let (rules, expander, all) = (&mapping.ruleset, &widgets.expander, mapping.columns.len());
        let used = mapping.columns.iter().filter(|one| one.column != Column::Ignored).count();
        let ruleset = text::line(&rules.name);
        let title = tr!("Columns: {used} of {all} matched, for {ruleset}", used, all, ruleset);
        expander.set_label_widget(Some(&clipped(&title, &[])));
        expander.set_spoken(&title);
        let mut options = Column::all(rules);
        for one in &mapping.columns {
            options.extend((!options.contains(&one.column)).then(|| one.column.clone()));
        }
        if self.built_for != (rules.id.to_string(), options.clone()) || self.lists.len() != all {
            clear(&widgets.columns);
            let mut rows = Labelled::new(MNEMONICS);
            let list = |one: &MappedColumn| {
                let titles = options.iter().map(|column| column_title(column, rules));
                let list = rows.add(&one.place(), drop_down(&one.place(), titles, 0));
                let (options, letters, output) =
                    (options.clone(), one.letters.clone(), output.clone());
                let handler = list.connect_selected_notify(move |list| {
                    if let Some(column) = options.get(list.selected() as usize).cloned() {
                        output.emit(Output::Column { letters: letters.clone(), column });
                    }
                });
                (list, handler)
            };
            self.lists = mapping.columns.iter().map(list).collect();
            widgets.columns.append(&rows.grid);
            expander.set_expanded(expander.is_expanded() || !mapping.has_names());
        }
        for ((list, handler), one) in self.lists.iter().zip(&mapping.columns) {
            let at = options.iter().position(|column| *column == one.column);
            list.block_signal(handler);
            list.set_selected(at.unwrap_or(0) as u32);
            list.unblock_signal(handler);
        }
        self.built_for = (rules.id.to_string(), options);
    }
}

/// The row in which one of a workbook's sheets is picked.
fn sheet_list(names: Vec<String>, output: Sender<Output>) -> gtk::Grid {
    let mut rows = Labelled::new(MNEMONICS);
    let list = rows.add(
        &tr!("Sheet"),
        drop_down(&tr!("Sheet"), names.iter().map(|name| text::name(name, 40)), 0),
    );
    list.connect_selected_notify(move |list| {
        names
            .get(list.selected() as usize)
            .inspect(|name| output.emit(Output::Sheet((*name).clone())));
    });
    rows.grid
}

/// Whether naming an encoding could change how the file is read.
fn needs_encoding(result: &Result<Reading, Error>) -> bool {
    match result {
        Ok(Reading { kind, notes, .. }) => {
            *kind == FileKind::TextTable
                || notes.iter().any(|note| matches!(note, Notice::GuessedEncoding(_)))
        }
        Err(Error::Transfer(TransferError::File { why, .. })) => matches!(
            why,
            ExchangeError::InvalidText { .. } | ExchangeError::OtherKind(OtherKind::Binary)
        ),
        Err(_) => false,
    }
}

fn faults(result: &Result<Reading, Error>) -> Vec<String> {
    match result {
        Err(Error::Transfer(TransferError::File { why, .. })) => {
            vec![file_error(&tr!("This file"), why)]
        }
        Err(error) => vec![error.to_string()],
        Ok(Reading { mapping: Some(mapping), .. }) if !mapping.has_names() => {
            vec![tr!("No column holds the characters’ names. Pick one above.")]
        }
        Ok(Reading { bad_rows, .. }) => {
            let more = bad_rows.len().saturating_sub(MOST_BAD_ROWS) as u64;
            let more = (more > 0).then(|| tr!("And {count} more.", count = text::grouped(more)));
            bad_rows.iter().take(MOST_BAD_ROWS).map(ToString::to_string).chain(more).collect()
        }
    }
}

fn add_remarks(cards: &gtk::Box, lines: &[String], icon: &str, tint: &str) {
    if !lines.is_empty() {
        let icon = decoration(icon, 16);
        icon.set_valign(gtk::Align::Start);
        icon.set_margin_top(2);
        let card = row(10, &[icon.upcast_ref(), focusable_lines(None, lines, &[]).upcast_ref()]);
        card.set_css_classes(&["card", "panel", tint]);
        cards.append(&card);
    }
}
