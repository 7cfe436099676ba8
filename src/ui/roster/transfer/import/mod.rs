//! The import dialog: it reads files, previews what they hold, and brings that in as one step.

mod preview;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::exchange::{Column, Options, Reading};
use crate::library::session::Intent;
use crate::library::{Existing, Library, Plan, RosterName};
use crate::roster::Catalogue;
use crate::rules::Ruleset;
use crate::text;
use crate::ui::widgets::{Labelled, Named, Report, Work, clear, column, drop_down, paragraph};
use crate::ui::{dialogs, send};

const WAYS: [(Existing, &str); 3] =
    [(Existing::Skip, "Skip"), (Existing::Replace, "Replace"), (Existing::KeepBoth, "Keep Both")];

pub struct Init {
    pub paths: Vec<PathBuf>,
    pub library: Library,
    pub roster: RosterName,
    pub catalogue: Arc<Catalogue>,
}

type Readings = Arc<Vec<Result<Reading, String>>>;

pub struct Import {
    init: Init,
    ruleset: Option<Arc<Ruleset>>,
    /// For each file, what the user has said of its columns.
    columns: Vec<Vec<(String, Column)>>,
    /// The way for everybody who is already there, and exceptions by the arrival's place.
    existing: (Existing, HashMap<usize, Existing>),
    readings: Readings,
    work: Work,
    /// Import was pressed before the reading was done.
    is_asked: bool,
    summary: gtk::Label,
    rules: gtk::DropDown,
    already: gtk::DropDown,
    skip_bad: gtk::CheckButton,
    files: gtk::Box,
    /// Kept from one reading to the next, so that the one in use keeps the focus.
    matchers: Vec<preview::Matcher>,
    accept: gtk::Button,
}

#[derive(Clone, Debug)]
pub enum Input {
    Rules(Option<Arc<Ruleset>>),
    Column { file: usize, letters: String, column: Column },
    Existing(Option<usize>, Existing),
    SkipBad,
    Accept,
}

#[derive(Debug)]
pub enum Done {
    Read(Readings, Plan),
    Ready(Result<Plan, String>),
}

impl Component for Import {
    type Init = Init;
    type Input = Input;
    type Output = Intent;
    type CommandOutput = Report<Done>;
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(600)
    }

    fn init(
        init: Init,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let (header, accept) = dialogs::deciding_header(&window, "_Import");
        accept.connect_clicked(send(input, Input::Accept));
        let (work, summary) = (Work::new(), paragraph("", &["heading"]));
        let rulesets: Vec<_> = init.library.rulesets().iter().cloned().collect();
        let mut rows = Labelled::new("cis");
        let rules = rows.add(
            "Rules",
            drop_down(
                "Rules",
                ["Whichever Fits"].into_iter().chain(rulesets.iter().map(|one| one.name.as_str())),
                0,
            ),
        );
        let to = input.clone();
        rules.connect_selected_notify(move |list| {
            to.emit(Input::Rules(
                list.selected().checked_sub(1).and_then(|at| rulesets.get(at as usize).cloned()),
            ))
        });
        let already = rows.add("Already there", ways("Already there", Existing::Skip, None, input));
        let skip_bad = gtk::CheckButton::with_mnemonic("_Skip the bad rows");
        skip_bad.set_spoken("Skip the bad rows");
        skip_bad.connect_toggled(send(input, Input::SkipBad));
        rows.add_across(&skip_bad);
        [rules.upcast_ref::<gtk::Widget>(), already.upcast_ref(), skip_bad.upcast_ref()]
            .iter()
            .for_each(|control| control.set_visible(false));
        let (body, files) = (column(12, &["dialog-body"]), column(10, &[]));
        for part in [
            work.bar.upcast_ref::<gtk::Widget>(),
            summary.upcast_ref(),
            rows.grid.upcast_ref(),
            files.upcast_ref(),
        ] {
            body.append(part);
        }
        window.set_title(Some("Import"));
        window.set_resizable(true);
        window.set_default_height(560);
        dialogs::fill(&window, &header, &body);
        accept.grab_focus();
        let mut model = Self {
            ruleset: None,
            columns: vec![Vec::new(); init.paths.len()],
            existing: (Existing::Skip, HashMap::new()),
            readings: Readings::default(),
            work,
            is_asked: false,
            summary,
            rules,
            already,
            skip_bad,
            files,
            matchers: init.paths.iter().map(|_| preview::Matcher::new()).collect(),
            accept,
            init,
        };
        model.read(true, &sender);
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, _: &adw::Window) {
        match message {
            Input::Rules(ruleset) => {
                self.ruleset = ruleset;
                self.columns.iter_mut().for_each(Vec::clear);
                self.read(true, &sender);
            }
            Input::Column { file, letters, column } => {
                // Two columns cannot hold one thing, so the latest word on it stands.
                self.columns[file].retain(|(own, held)| {
                    *own != letters && (*held != column || column == Column::Ignored)
                });
                self.columns[file].push((letters, column));
                self.read(true, &sender);
            }
            Input::Existing(Some(at), way) => drop(self.existing.1.insert(at, way)),
            Input::Existing(None, way) => {
                self.existing = (way, HashMap::new());
                self.read(self.readings.is_empty() || self.work.is_running(), &sender);
            }
            Input::SkipBad => self.accept.set_sensitive(self.obstacle().is_none()),
            Input::Accept if self.work.is_running() => self.is_asked = self.readings.is_empty(),
            Input::Accept => self.bring_in(&sender),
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
                self.readings = readings;
                self.show(&plan, &sender);
                // Nobody has seen the preview yet, so only one with nothing to tell is passed over.
                if std::mem::take(&mut self.is_asked)
                    && preview::is_uneventful(&self.readings, &plan)
                {
                    self.bring_in(&sender);
                }
            }
            Some(Done::Ready(Ok(plan))) => {
                window.close();
                sender.output_sender().emit(Intent::Import(plan));
            }
            Some(Done::Ready(Err(why))) => self.summary.set_label(&text::line(&why)),
        }
    }
}

/// The drop-down of what to do with one character who is already there, or with all of them.
fn ways(
    name: &str,
    now: Existing,
    whose: Option<usize>,
    input: &relm4::Sender<Input>,
) -> gtk::DropDown {
    let (list, input) = (
        drop_down(
            name,
            WAYS.map(|(_, words)| words),
            WAYS.iter().position(|(way, _)| *way == now).unwrap_or(0),
        ),
        input.clone(),
    );
    list.connect_selected_notify(move |list| {
        WAYS.get(list.selected() as usize)
            .inspect(|(way, _)| input.emit(Input::Existing(whose, *way)));
    });
    list
}

impl Import {
    fn planner(&self) -> impl Fn(&Readings) -> Plan + Send + use<> {
        let (catalogue, (usual, exceptions)) = (self.init.catalogue.clone(), self.existing.clone());
        move |readings| {
            let arrivals = readings
                .iter()
                .flatten()
                .flat_map(|reading| &reading.arrivals)
                .map(|arrival| &arrival.character);
            Plan::of(arrivals, catalogue.roster(), |at| *exceptions.get(&at).unwrap_or(&usual))
        }
    }

    /// Works the preview out again, from the files themselves if `afresh`.
    fn read(&mut self, afresh: bool, sender: &ComponentSender<Self>) {
        if afresh {
            self.existing.1.clear();
        }
        let options = self
            .columns
            .iter()
            .map(|columns| Options { ruleset: self.ruleset.clone(), columns: columns.clone() });
        let files: Vec<_> = self.init.paths.iter().cloned().zip(options).collect();
        let (library, plan, old) =
            (self.init.library.clone(), self.planner(), self.readings.clone());
        self.work.start("Reading…", sender, move |progress| {
            let read = |(at, (path, options)): (usize, &(PathBuf, Options))| {
                let progress = |done: f64| progress((at as f64 + done) / files.len() as f64);
                library.read_import(path, options, &progress).map_err(|error| error.to_string())
            };
            let readings =
                if afresh { Arc::new(files.iter().enumerate().map(read).collect()) } else { old };
            let plan = plan(&readings);
            Done::Read(readings, plan)
        });
    }

    /// Why nothing can be imported as things stand.
    fn obstacle(&self) -> Option<&'static str> {
        let mut readings = self.readings.iter().flatten();
        match () {
            () if readings.clone().all(|reading| reading.arrivals.is_empty()) => {
                Some("Nobody can be imported.")
            }
            () if !self.skip_bad.is_active()
                && readings.any(|reading| !reading.bad_rows.is_empty()) =>
            {
                Some("Some rows are bad.")
            }
            () => None,
        }
    }

    fn bring_in(&mut self, sender: &ComponentSender<Self>) {
        if self.obstacle().is_none() {
            let (library, plan, readings) =
                (self.init.library.clone(), self.planner(), self.readings.clone());
            self.work.start("Importing…", sender, move |_| {
                let kept = readings
                    .iter()
                    .flatten()
                    .try_for_each(|reading| library.keep_portraits(reading));
                Done::Ready(kept.map(|()| plan(&readings)).map_err(|error| error.to_string()))
            });
        }
    }

    fn show(&mut self, plan: &Plan, sender: &ComponentSender<Self>) {
        let readings = || self.readings.iter().flatten();
        let summary = preview::summary(&self.readings, plan, &self.init.roster);
        self.summary.set_label(&summary);
        crate::ui::widgets::describe(&self.accept, &summary);
        self.rules.set_visible(
            self.ruleset.is_some()
                || readings().any(|reading| !reading.kind.starts_with("Hearthside")),
        );
        self.already.set_visible(!plan.asides().is_empty());
        self.skip_bad.set_visible(readings().any(|reading| !reading.bad_rows.is_empty()));
        self.accept.set_sensitive(self.obstacle().is_none());
        if self.files.first_child().is_none() {
            self.matchers.iter().for_each(|matcher| self.files.append(&matcher.widget));
        }
        let mut first = 0;
        for (file, ((path, reading), matcher)) in
            self.init.paths.iter().zip(self.readings.iter()).zip(&mut self.matchers).enumerate()
        {
            clear(&matcher.rest);
            matcher.show(file, path, reading, sender.input_sender());
            if let Ok(reading) = reading {
                preview::people(
                    &matcher.rest,
                    reading,
                    plan,
                    first,
                    self.existing.0,
                    sender.input_sender(),
                );
                first += reading.arrivals.len();
            }
        }
        if self
            .files
            .root()
            .is_some_and(|root| root.focus().is_none_or(|focus| !focus.is_sensitive()))
        {
            self.files.parent().map(|body| body.child_focus(gtk::DirectionType::TabForward));
        }
    }
}
