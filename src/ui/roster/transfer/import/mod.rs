//! The import dialog: it reads files, previews what they hold, and brings that in as one step.

mod characters;
mod file;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentController, ComponentParts, ComponentSender, Controller};
use relm4::{adw, gtk};
use tr::tr;

use self::characters::existing_list;
use self::file::{FilePreview, Preview, Readings};
use crate::exchange::{FileKind, Options, Reading};
use crate::library::session::Intent;
use crate::library::{Error, Existing, ImportPlan, Library, RosterName};
use crate::roster::Catalogue;
use crate::rules::Ruleset;
use crate::text::{self, grouped, quoted};
use crate::ui::widgets::{
    Fields, Labelled, Named, Report, Work, column, describe, drop_down, paragraph,
};
use crate::ui::{dialogs, launch, send};
use crate::wording::exchange::own_pack_name;

pub struct Init {
    pub paths: Vec<PathBuf>,
    pub library: Library,
    pub roster: RosterName,
    pub catalogue: Arc<Catalogue>,
}

pub struct ImportDialog {
    init: Init,
    /// How to read each file.
    options: Vec<Options>,
    /// What to do with those who are already there, and exceptions by their places in the plan.
    existing: Existing,
    exceptions: HashMap<usize, Existing>,
    skips_bad_rows: bool,
    keeps_monsters: bool,
    readings: Readings,
    plan: Arc<ImportPlan>,
    summary: String,
    /// Import was pressed before the reading was done.
    is_accepted_early: bool,
    work: Work,
    previews: Vec<Controller<FilePreview>>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Rules(Option<Arc<Ruleset>>),
    Existing(Existing),
    SkipBadRows(bool),
    KeepMonsters(bool),
    File(usize, file::Output),
    Accept,
}

#[derive(Debug)]
pub enum Done {
    Read(Readings, ImportPlan),
    Ready(Result<ImportPlan, Error>),
}

#[relm4::component(pub)]
impl Component for ImportDialog {
    type Init = Init;
    type Input = Input;
    type Output = Intent;
    type CommandOutput = Report<Done>;

    view! {
        #[root]
        dialogs::frame(600) -> adw::Window {
            set_title: Some(&tr!("Import")),
            set_resizable: true,
            set_default_height: 560,
        },
        #[local_ref]
        accept -> gtk::Button {
            #[watch]
            set_sensitive: model.readings.is_empty() || model.can_import(),
            connect_clicked: send(input, Input::Accept),
        },
        rules = drop_down(&tr!("Rules"), names, 0) -> gtk::DropDown {
            #[watch]
            set_visible: model.can_choose_rules(),
            connect_selected_notify[input] => move |list| {
                let at = list.selected().checked_sub(1);
                input.emit(Input::Rules(at.and_then(|at| rulesets.iter().nth(at as usize).cloned())));
            },
        },
        existing = existing_list(&tr!("Already there"), Existing::Skip, input, Input::Existing) -> gtk::DropDown {
            #[watch]
            set_visible: model.plan.already_there() > 0,
        },
        skip = gtk::CheckButton::with_mnemonic(&tr!("_Skip the bad rows")) {
            set_spoken: &tr!("Skip the bad rows"),
            #[watch]
            set_visible: model.has_bad_rows(),
            connect_toggled[input] => move |skip| input.emit(Input::SkipBadRows(skip.is_active())),
        },
        keep = gtk::CheckButton::with_mnemonic(&tr!("_Keep monsters in the compendium too")) {
            set_spoken: &tr!("Keep monsters in the compendium too"),
            #[watch]
            set_visible: model.has_monsters(),
            connect_toggled[input] => move |keep| input.emit(Input::KeepMonsters(keep.is_active())),
        },
        body = column(12, &["dialog-body"]) -> gtk::Box {
            append: &model.work.bar,
            append = &paragraph("", &["heading"]) -> gtk::Label {
                #[watch]
                set_label: &model.summary,
            },
            append: &rows.grid,
            append = &column(10, &[]) -> gtk::Box {
                #[iterate]
                append: model.previews.iter().map(|preview| preview.widget()),
            },
        }
    }

    fn post_view() {
        describe(accept, &model.summary);
    }

    fn init(init: Init, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (input, rulesets) = (sender.input_sender(), init.library.rulesets());
        let preview = |(at, path): (usize, &PathBuf)| {
            launch(path.clone(), input, move |output| Input::File(at, output))
        };
        let mut model = Self {
            options: vec![Options::default(); init.paths.len()],
            existing: Existing::Skip,
            exceptions: HashMap::new(),
            skips_bad_rows: false,
            keeps_monsters: false,
            readings: Readings::default(),
            plan: Arc::default(),
            summary: String::new(),
            is_accepted_early: false,
            work: Work::new(),
            previews: init.paths.iter().enumerate().map(preview).collect(),
            init,
        };
        let names = rulesets.iter().map(|rules| rules.name.clone());
        let names: Vec<_> = [tr!("Whichever Fits")].into_iter().chain(names).collect();
        let (header, accept) = dialogs::deciding_header(&root, &tr!("_Import"));
        let mut rows = Labelled::new("ciks");
        let widgets = view_output!();
        rows.add(&tr!("Rules"), widgets.rules.clone());
        rows.add(&tr!("Already there"), widgets.existing.clone());
        rows.grid.add_across(&widgets.skip);
        rows.grid.add_across(&widgets.keep);
        dialogs::fill(&root, &header, &widgets.body);
        accept.grab_focus();
        model.read(true, &sender);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        match message {
            Input::Rules(ruleset) => {
                for options in &mut self.options {
                    (options.ruleset, options.columns) = (ruleset.clone(), Vec::new());
                }
                self.read(true, &sender);
            }
            Input::File(at, file::Output::Column { letters, column }) => {
                self.options[at].set_column(letters, column);
                self.read(true, &sender);
            }
            Input::File(at, file::Output::Encoding(encoding)) => {
                (self.options[at].encoding, self.options[at].columns) = (encoding, Vec::new());
                self.read(true, &sender);
            }
            Input::File(at, file::Output::Sheet(name)) => {
                (self.options[at].sheet, self.options[at].columns) = (Some(name), Vec::new());
                self.read(true, &sender);
            }
            Input::File(_, file::Output::Existing(at, way)) => _ = self.exceptions.insert(at, way),
            Input::File(_, file::Output::Shown) => {
                if GtkWindowExt::focus(window).is_none_or(|focus| !focus.is_sensitive()) {
                    let body = self.work.bar.parent();
                    body.map(|body| body.child_focus(gtk::DirectionType::TabForward));
                }
            }
            Input::Existing(way) => {
                self.existing = way;
                self.read(self.readings.is_empty() || self.work.is_running(), &sender);
            }
            Input::KeepMonsters(keeps) => self.keeps_monsters = keeps,
            Input::SkipBadRows(skips) => self.skips_bad_rows = skips,
            Input::Accept if self.work.is_running() => {
                self.is_accepted_early = self.readings.is_empty()
            }
            Input::Accept => self.import(&sender),
        }
    }

    fn update_cmd(
        &mut self,
        report: Report<Done>,
        sender: ComponentSender<Self>,
        window: &adw::Window,
    ) {
        match self.work.take(report) {
            None => {}
            Some(Done::Read(readings, plan)) => {
                (self.readings, self.plan) = (readings, plan.into());
                self.summary = self.summarise();
                for (file, preview) in self.previews.iter().enumerate() {
                    let (readings, plan) = (self.readings.clone(), self.plan.clone());
                    preview.emit(Preview { readings, plan, file, existing: self.existing });
                }
                // Nobody has seen the preview yet, so only one with nothing to tell is passed over.
                if std::mem::take(&mut self.is_accepted_early) && self.is_uneventful() {
                    self.import(&sender);
                }
            }
            Some(Done::Ready(Ok(plan))) => {
                window.close();
                sender.output_sender().emit(Intent::Import(plan));
            }
            Some(Done::Ready(Err(why))) => self.summary = text::line(&why.to_string()).into(),
        }
    }
}

impl ImportDialog {
    fn readable(&self) -> impl Iterator<Item = &Reading> {
        self.readings.iter().flatten()
    }

    fn has_bad_rows(&self) -> bool {
        self.readable().any(|reading| !reading.bad_rows.is_empty())
    }

    fn has_monsters(&self) -> bool {
        let mut all = self.readable().flat_map(|reading| &reading.characters);
        all.any(|imported| imported.character.copied_stat_block().is_some())
    }

    fn can_import(&self) -> bool {
        !self.plan.outcomes.is_empty() && (self.skips_bad_rows || !self.has_bad_rows())
    }

    fn can_choose_rules(&self) -> bool {
        self.options.iter().any(|options| options.ruleset.is_some())
            || self.readable().any(|one| !matches!(one.kind, FileKind::Export | FileKind::Roster))
    }

    fn is_uneventful(&self) -> bool {
        let is_plain = |reading: &Reading| {
            reading.notes.is_empty()
                && reading.bad_rows.is_empty()
                && reading.characters.iter().all(|one| one.notes.is_empty())
        };
        self.plan.already_there() == 0
            && self.plan.warnings.is_empty()
            && self.readings.iter().all(|reading| reading.as_ref().is_ok_and(is_plain))
    }

    fn summarise(&self) -> String {
        let bad_rows = |reading: &Reading| reading.bad_rows.chunk_by(|a, b| a.row == b.row).count();
        let (found, there) = (self.plan.outcomes.len(), self.plan.already_there());
        let bad: usize = self.readable().map(bad_rows).sum();
        let unread = self.readings.len() - self.readable().count();
        let roster = quoted(self.init.roster.as_str());
        let parts = [
            Some(tr!(
                "{count} character found for {roster}."
                    | "{count} characters found for {roster}." % found,
                count = grouped(found as u64),
                roster
            )),
            (there > 0).then(|| {
                tr!(
                    "{count} character already there."
                        | "{count} characters already there." % there,
                    count = grouped(there as u64)
                )
            }),
            (bad > 0).then(|| {
                tr!(
                    "{count} bad row to mend or skip." | "{count} bad rows to mend or skip." % bad,
                    count = grouped(bad as u64)
                )
            }),
            (unread > 0)
                .then(|| tr!("{n} file cannot be read." | "{n} files cannot be read." % unread)),
        ];
        text::joined(parts.into_iter().flatten(), " ")
    }

    /// What makes a plan, with the user's present choices, on another thread.
    fn planner(&self) -> impl Fn(&Readings) -> ImportPlan + Send + use<> {
        let (catalogue, rulesets) = (self.init.catalogue.clone(), self.init.library.rulesets());
        let (usual, exceptions) = (self.existing, self.exceptions.clone());
        move |readings| {
            let existing = |at| *exceptions.get(&at).unwrap_or(&usual);
            ImportPlan::of(readings.iter().flatten(), catalogue.roster(), &rulesets, existing)
        }
    }

    /// Works the preview out again, from the files themselves if `afresh`.
    fn read(&mut self, afresh: bool, sender: &ComponentSender<Self>) {
        self.exceptions.clear();
        let files: Vec<_> = self.init.paths.iter().cloned().zip(self.options.clone()).collect();
        let (library, plan, old) =
            (self.init.library.clone(), self.planner(), self.readings.clone());
        self.work.start(&tr!("Reading…"), sender, move |progress| {
            let read = |(at, (path, options)): (usize, &(PathBuf, Options))| {
                let progress = |done: f64| progress((at as f64 + done) / files.len() as f64);
                library.read_import(path, options, &progress)
            };
            let readings =
                if afresh { Arc::new(files.iter().enumerate().map(read).collect()) } else { old };
            Done::Read(readings.clone(), plan(&readings))
        });
    }

    fn import(&mut self, sender: &ComponentSender<Self>) {
        if self.can_import() {
            let (library, plan, readings) =
                (self.init.library.clone(), self.planner(), self.readings.clone());
            let (keeps_monsters, replaces) =
                (self.keeps_monsters, self.existing == Existing::Replace);
            self.work.start(&tr!("Importing…"), sender, move |_| {
                let kept =
                    readings.iter().flatten().try_for_each(|one| library.keep_portraits(one));
                let monsters = readings.iter().flatten().filter(|_| keeps_monsters);
                let kept =
                    kept.and_then(|()| library.keep_monsters(monsters, replaces, own_pack_name));
                Done::Ready(
                    kept.map(|kept_monsters| ImportPlan { kept_monsters, ..plan(&readings) }),
                )
            });
        }
    }
}
