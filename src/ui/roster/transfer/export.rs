//! The dialog that asks whom to export or print, and in what form, and then does it.

use std::path::PathBuf;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};

use super::ticks::Ticks;
use crate::exchange::paper::{Page, Paper};
use crate::library::{Export, Format, Library, RosterName, usual_paper};
use crate::roster::{Catalogue, Character, Query};
use crate::text;
use crate::ui::compat::{FileRequest, choose_file};
use crate::ui::widgets::{FieldError, Labelled, Report, Work, column, drop_down, paragraph};
use crate::ui::{dialogs, launch, send};

/// The first two can be printed.
const FORMATS: [(Format, &str, &str); 6] = [
    (Format::Pdf, "Character Sheets", "A sheet for each character, with their portrait."),
    (Format::PartyPdf, "Party Page", "About ten characters to a page, for the game master."),
    (Format::Json, "Hearthside (JSON)", "Everything, with portraits. It comes back just the same."),
    (
        Format::Csv,
        "Spreadsheet (CSV)",
        "One row for each character. It can be edited and imported again.",
    ),
    (Format::Markdown, "Markdown", "Sheets as text, for notes apps."),
    (
        Format::Foundry,
        "Foundry VTT Actor",
        "For 5E characters. Several go into a folder, one file each.",
    ),
];

const PAPERS: [(Paper, &str); 2] = [(Paper::A4, "A4"), (Paper::Letter, "Letter")];

pub struct Init {
    pub printing: bool,
    pub library: Library,
    pub roster: RosterName,
    pub catalogue: Arc<Catalogue>,
    pub selected: Arc<Character>,
    pub query: Query,
    /// Those whose party page has been asked for.
    pub party: Option<Vec<Arc<Character>>>,
}

pub struct ExportDialog {
    init: Init,
    ticked: Vec<Arc<Character>>,
    format: gtk::DropDown,
    paper: gtk::DropDown,
    who: gtk::DropDown,
    hint: gtk::Label,
    error: FieldError,
    ticks: Controller<Ticks>,
    work: Work,
}

#[derive(Clone, Debug)]
pub enum Input {
    Changed,
    FormatChanged,
    Ticked(Vec<Arc<Character>>),
    Accept,
    Chosen(Export, PathBuf),
}

#[derive(Debug)]
pub enum Output {
    Exported(String),
    Print(Export, Vec<Page>),
}

impl Component for ExportDialog {
    type Init = Init;
    type Input = Input;
    type Output = Output;
    type CommandOutput = Report<Result<Output, String>>;
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(460)
    }

    fn init(
        init: Init,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let (header, accept) =
            dialogs::deciding_header(&window, if init.printing { "P_rint…" } else { "Expo_rt…" });
        accept.connect_clicked(send(input, Input::Accept));
        let name = |(at, (_, name, _)): (usize, &(Format, &str, &str))| {
            format!("{name}{}", if at < 2 && !init.printing { " (PDF)" } else { "" })
        };
        let formats = FORMATS
            .iter()
            .enumerate()
            .take(if init.printing { 2 } else { FORMATS.len() })
            .map(name);
        let mut rows = Labelled::new("cr");
        let format = rows.add("Format", drop_down("Format", formats, init.party.is_some().into()));
        let hint = paragraph("", &["caption", "dim-label"]);
        rows.add_under(&hint);
        let usual = PAPERS.iter().position(|(paper, _)| *paper == usual_paper()).unwrap_or(0);
        let paper = rows.add("Paper", drop_down("Paper", PAPERS.map(|(_, name)| name), usual));
        let listed: Vec<_> = init.catalogue.search(&init.query).cloned().collect();
        let whom = [
            text::name(&init.selected.name, 30),
            format!(
                "{} ({})",
                if init.query.is_empty() { "The Whole Roster" } else { "Those Found" },
                text::grouped(listed.len() as u64)
            ),
            "Those I Tick".into(),
        ];
        let who = rows.add("Who", drop_down("Who", whom, if init.party.is_some() { 2 } else { 0 }));
        format.connect_selected_notify(send(input, Input::FormatChanged));
        who.connect_selected_notify(send(input, Input::Changed));
        let ticked = init.party.clone().unwrap_or_else(|| vec![init.selected.clone()]);
        let ticks =
            launch::<Ticks, _>((init.catalogue.clone(), ticked.clone()), input, Input::Ticked);
        let (work, error, body) =
            (Work::new(), FieldError::new(&accept, ""), column(12, &["dialog-body"]));
        for part in [
            work.bar.upcast_ref::<gtk::Widget>(),
            error.label.upcast_ref(),
            rows.grid.upcast_ref(),
            ticks.widget().upcast_ref(),
        ] {
            body.append(part);
        }
        window.set_title(Some(if init.printing { "Print Characters" } else { "Export" }));
        dialogs::fill(&window, &header, &body);
        format.grab_focus();
        let model = Self { init, ticked, format, paper, who, hint, error, ticks, work };
        model.refresh();
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let library = self.init.library.clone();
        match message {
            Input::FormatChanged
                if self.chosen().0 == Format::PartyPdf && self.who.selected() == 0 =>
            {
                self.who.set_selected(1)
            }
            Input::Changed | Input::FormatChanged => {}
            Input::Ticked(ticked) => self.ticked = ticked,
            Input::Accept if self.work.is_running() => return,
            Input::Accept => match self.export() {
                export if export.characters.is_empty() => {
                    return self.error.show(Some("Tick at least one character."));
                }
                export if self.init.printing => {
                    self.work.start("Laying out the pages…", &sender, move |progress| {
                        let pages =
                            library.pages(&export, progress).map_err(|error| error.to_string())?;
                        Ok(Output::Print(export, pages))
                    })
                }
                export => {
                    if let Some(why) = export.obstacle(&library.rulesets()) {
                        return self.error.show(Some(&text::line(&why)));
                    }
                    let (name, input) = (export.file_name(), sender.input_sender().clone());
                    let request = if export.needs_folder() {
                        FileRequest::Folder
                    } else {
                        FileRequest::SaveAs(&name)
                    };
                    choose_file(window, "Export To", request, move |path| {
                        input.emit(Input::Chosen(export.clone(), path))
                    });
                }
            },
            Input::Chosen(export, path) => {
                self.work.start("Exporting…", &sender, move |progress| {
                    library.export(&export, &path, progress).map_err(|error| error.to_string())?;
                    Ok(Output::Exported(export.told(&path)))
                })
            }
        }
        self.refresh();
    }

    fn update_cmd(
        &mut self,
        report: Self::CommandOutput,
        sender: ComponentSender<Self>,
        window: &adw::Window,
    ) {
        match self.work.take(report) {
            Some(Ok(output)) => {
                window.close();
                sender.output_sender().emit(output);
            }
            Some(Err(why)) => self.error.show(Some(&text::line(&why))),
            None => {}
        }
    }
}

impl ExportDialog {
    fn chosen(&self) -> (Format, &'static str) {
        let (format, _, hint) = FORMATS[(self.format.selected() as usize).min(FORMATS.len() - 1)];
        (format, hint)
    }

    fn refresh(&self) {
        let (format, hint) = self.chosen();
        self.hint.set_label(hint);
        self.paper.set_visible(matches!(format, Format::Pdf | Format::PartyPdf));
        self.ticks.widget().set_visible(self.who.selected() == 2);
        self.error.show(None);
    }

    fn export(&self) -> Export {
        let characters = match self.who.selected() {
            0 => vec![self.init.selected.clone()],
            1 => self.init.catalogue.search(&self.init.query).cloned().collect(),
            _ => self.ticked.clone(),
        };
        let paper = PAPERS[usize::from(self.paper.selected() == 1)].0;
        Export { roster: self.init.roster.clone(), characters, format: self.chosen().0, paper }
    }
}
