//! The dialog that asks whom to export or print, and in what form, and then does it.

use std::path::PathBuf;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentController, ComponentParts, ComponentSender, Controller};
use relm4::{adw, gtk};
use tr::tr;

use super::checklist::CharacterChecklist;
use crate::exchange::paper::{Page, Paper};
use crate::library::{Error, Export, Format, Library, RosterName, usual_paper};
use crate::roster::{Catalogue, Character, Query};
use crate::text;
use crate::ui::compat::{FileRequest, choose_file};
use crate::ui::widgets::{
    FieldError, Fields, Labelled, Report, Work, column, drop_down, paragraph,
};
use crate::ui::{dialogs, launch, send};
use crate::wording::exchange::exported;

/// Those that can be printed come first.
const FORMATS: [Format; 7] = [
    Format::Pdf,
    Format::PartyPdf,
    Format::SpellCards,
    Format::Json,
    Format::Csv,
    Format::Markdown,
    Format::Foundry,
];

/// The places in the Who list.
const SELECTED: u32 = 0;
const LISTED: u32 = 1;
const TICKED: u32 = 2;

pub struct Init {
    pub printing: bool,
    pub library: Library,
    pub roster: RosterName,
    pub catalogue: Arc<Catalogue>,
    pub selected: Vec<Arc<Character>>,
    pub query: Query,
    /// Those whose party page has been asked for.
    pub party: Option<Vec<Arc<Character>>>,
}

pub struct ExportDialog {
    init: Init,
    format: Format,
    ticked: Vec<Arc<Character>>,
    error: FieldError,
    checklist: Controller<CharacterChecklist>,
    work: Work,
}

#[derive(Clone, Debug)]
pub enum Input {
    WhoChanged,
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

#[relm4::component(pub)]
impl Component for ExportDialog {
    type Init = Init;
    type Input = Input;
    type Output = Output;
    type CommandOutput = Report<Result<Output, Error>>;

    view! {
        #[root]
        dialogs::frame(460) -> adw::Window {
            set_title: Some(&if printing { tr!("Print Characters") } else { tr!("Export") }),
        },
        format = drop_down(&tr!("Format"), formats, is_party.into()) -> gtk::DropDown {
            connect_selected_notify: send(input, Input::FormatChanged),
        },
        hint = paragraph("", &["caption", "dim-label"]) -> gtk::Label {
            #[watch]
            set_label: &format_hint(model.format),
        },
        paper = drop_down(&tr!("Paper"), [tr!("A4"), tr!("Letter")], (usual_paper() == Paper::Letter).into()) -> gtk::DropDown {
            #[watch]
            set_visible: model.format.is_pdf(),
        },
        who = drop_down(&tr!("Who"), model.init.groups(), 0) -> gtk::DropDown {
            set_selected: if is_party { TICKED } else { SELECTED },
            connect_selected_notify: send(input, Input::WhoChanged),
        },
        body = column(12, &["dialog-body"]) -> gtk::Box {
            append: &model.work.bar,
            append: &model.error.label,
            append: &rows.grid,
            #[local_ref]
            checklist -> gtk::Box {
                #[watch]
                set_visible: who.selected() == TICKED,
            },
        }
    }

    fn init(init: Init, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (input, printing, is_party) =
            (sender.input_sender(), init.printing, init.party.is_some());
        let verb = if printing { tr!("P_rint…") } else { tr!("Expo_rt…") };
        let (header, accept) = dialogs::deciding_header(&root, &verb);
        accept.connect_clicked(send(input, Input::Accept));
        let formats = init.formats().into_iter().map(|format| format_name(format, printing));
        let ticked = init.party.clone().unwrap_or_else(|| init.selected.clone());
        let model = Self {
            format: FORMATS[usize::from(is_party)],
            checklist: launch((init.catalogue.clone(), ticked.clone()), input, Input::Ticked),
            error: FieldError::new(&accept, ""),
            work: Work::new(),
            ticked,
            init,
        };
        let (mut rows, checklist) = (Labelled::new("cr"), model.checklist.widget());
        let widgets = view_output!();
        rows.add(&tr!("Format"), widgets.format.clone());
        rows.grid.add_under(&widgets.hint);
        rows.add(&tr!("Paper"), widgets.paper.clone());
        rows.add(&tr!("Who"), widgets.who.clone());
        dialogs::fill(&root, &header, &widgets.body);
        widgets.format.grab_focus();
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        window: &adw::Window,
    ) {
        self.error.show(None);
        match message {
            Input::FormatChanged => {
                let picked = self.init.formats().get(widgets.format.selected() as usize).copied();
                self.format = picked.unwrap_or(self.format);
                let is_alone = widgets.who.selected() == SELECTED && self.init.selected.len() == 1;
                if self.format == Format::PartyPdf && is_alone {
                    widgets.who.set_selected(LISTED);
                }
            }
            Input::WhoChanged => {}
            Input::Ticked(ticked) => self.ticked = ticked,
            Input::Accept if self.work.is_running() => {}
            Input::Accept => self.accept(self.export(widgets), &sender, window),
            Input::Chosen(export, path) => {
                let library = self.init.library.clone();
                self.work.start(&tr!("Exporting…"), &sender, move |progress| {
                    library.export(&export, &path, progress)?;
                    Ok(Output::Exported(exported(&export, &path)))
                })
            }
        }
        self.update_view(widgets, sender);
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
            Some(Err(why)) => self.error.show(Some(&text::line(&why.to_string()))),
            None => {}
        }
    }
}

impl ExportDialog {
    fn export(&self, widgets: &ExportDialogWidgets) -> Export {
        let characters = match widgets.who.selected() {
            SELECTED => self.init.selected.clone(),
            LISTED => self.init.catalogue.search(&self.init.query).cloned().collect(),
            _ => self.ticked.clone(),
        };
        let paper = if widgets.paper.selected() == 1 { Paper::Letter } else { Paper::A4 };
        Export { roster: self.init.roster.clone(), characters, format: self.format, paper }
    }

    fn accept(&mut self, export: Export, sender: &ComponentSender<Self>, window: &adw::Window) {
        let (library, input) = (self.init.library.clone(), sender.input_sender().clone());
        if export.characters.is_empty() {
            self.error.show(Some(&tr!("Tick at least one character.")));
        } else if let Err(why) = export.check(&library.rulesets()) {
            self.error.show(Some(&text::line(&why.to_string())));
        } else if self.init.printing {
            self.work.start(&tr!("Laying out the pages…"), sender, move |progress| {
                library.pages(&export, progress).map(|pages| Output::Print(export, pages))
            });
        } else {
            let name = export.file_name();
            let request = if export.needs_folder() {
                FileRequest::Folder
            } else {
                FileRequest::SaveAs(&name)
            };
            choose_file(window, &tr!("Export To"), request, move |path| {
                input.emit(Input::Chosen(export.clone(), path))
            });
        }
    }
}

impl Init {
    /// The options of the Format list.
    fn formats(&self) -> Vec<Format> {
        let is_offered = |format: &Format| match format {
            Format::SpellCards | Format::Foundry if self.catalogue.has_only_classic() => false,
            _ => format.is_pdf() || !self.printing,
        };
        FORMATS.iter().copied().filter(is_offered).collect()
    }

    /// The options of the Who list.
    fn groups(&self) -> [String; 3] {
        let count = text::grouped(self.catalogue.search(&self.query).count() as u64);
        let listed = match self.query.is_empty() {
            true => tr!("The Whole Roster ({count})", count),
            false => tr!("Those Found ({count})", count),
        };
        let selected = match &self.selected[..] {
            [only] => text::name(&only.name, 30),
            several => tr!("Those Selected ({count})", count = text::grouped(several.len() as u64)),
        };
        [selected, listed, tr!("Those I Tick")]
    }
}

fn format_name(format: Format, printing: bool) -> String {
    match format {
        Format::Pdf if printing => tr!("Character Sheets"),
        Format::PartyPdf if printing => tr!("Party Page"),
        Format::SpellCards if printing => tr!("Spell Cards"),
        Format::SpellCards => tr!("Spell Cards (PDF)"),
        Format::Pdf => tr!("Character Sheets (PDF)"),
        Format::PartyPdf => tr!("Party Page (PDF)"),
        Format::Json => tr!("Hearthside (JSON)"),
        Format::Csv => tr!("Spreadsheet (CSV)"),
        Format::Markdown => tr!("Markdown"),
        Format::Foundry => tr!("Foundry VTT Actor"),
    }
}

fn format_hint(format: Format) -> String {
    match format {
        Format::Pdf => tr!("A sheet for each character, with their portrait."),
        Format::PartyPdf => tr!("About ten characters to a page, for the game master."),
        Format::SpellCards => tr!("A card for each spell, nine to a page, to cut out."),
        Format::Json => tr!("Everything, with portraits. It comes back just the same."),
        Format::Csv => tr!("One row for each character. It can be edited and imported again."),
        Format::Markdown => tr!("Sheets as text, for notes apps."),
        Format::Foundry => tr!("For 5E characters. Several go into a folder, one file each."),
    }
}
