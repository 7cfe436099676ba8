//! The rosters as one window has them open: edits show at once, are saved in order on another
//! thread, and can be undone.

mod action;
mod history;
mod intent;
#[cfg(test)]
mod large_tests;
mod notice;
mod open_roster;
#[cfg(test)]
mod tests;
mod view;
mod writer;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

pub use intent::Intent;
pub use notice::{Direction, News, Notice, Remark, UndoLabel, Whom};
pub use view::{Contents, View};
pub use writer::{FolderState, Report};

use self::action::{Edit, Managed, UndoableAction};
use self::history::{Entry, History};
use self::writer::Job;
use super::first_rows::FirstRows;
use super::{Error, Library, Page, RosterName, Save, Settings};
use crate::fight::{Report as TableReport, TableAction};
use crate::games::Origin;
use crate::roster::{Catalogue, Deed, Order};

const MOST_SHOWN_AT_ONCE: usize = 2_000;

#[derive(Debug)]
pub struct Session {
    library: Library,
    jobs: mpsc::Sender<Job>,
    /// The writer waits for this to be dropped. With few cores, reading a large roster would take
    /// the one that the first rows are drawn with.
    hold: Option<mpsc::Sender<()>>,
    first_rows: Option<Catalogue>,
    view: View,
    settings: Settings,
    history: History,
    /// How many jobs the writer has been sent, and how many it has finished.
    sent: u64,
    finished: u64,
    /// The last job that changed what should be in view.
    view_changed: u64,
    /// The operation on a whole roster that the writer has yet to answer.
    awaited: Option<(Entry, Direction)>,
    /// An edit is announced only once it is on disk.
    unannounced: Option<Notice>,
    has_new_conflicts: bool,
    /// The roster in view as it was before an edit. It is let go of on another thread, since
    /// freeing a large one takes part of a frame.
    outdated: Option<Arc<Catalogue>>,
    failure: Option<Error>,
    folder: FolderState,
    retrying: bool,
    notices: Vec<Notice>,
}

impl Session {
    /// Starts reading `roster`, or else the last one used. Whatever `report` is given must be handed to
    /// [`Session::receive`].
    pub fn start(
        library: Library,
        roster: Option<RosterName>,
        report: impl Fn(Report) + Send + 'static,
    ) -> Self {
        let mut notices = Vec::new();
        let mut settings = library.stored_settings().unwrap_or_else(|why| {
            notices.push(Notice::News(News::UnreadableSettings(why)));
            Settings::default()
        });
        if roster.is_some() {
            settings.page = Page::Roster;
        }
        let last =
            library.roster_name(&settings.roster).ok().filter(|name| library.is_written(name));
        let name = roster.or(last).unwrap_or_else(RosterName::main);
        let first_rows = library.first_rows(&name, &settings);
        let has_few_cores =
            || std::thread::available_parallelism().is_ok_and(|cores| cores.get() <= 2);
        let (hold, held) = mpsc::channel();
        let mut session = Self {
            jobs: writer::spawn(library.clone(), held, report),
            hold: (first_rows.is_some() && has_few_cores()).then_some(hold),
            first_rows,
            library,
            view: View { name, contents: Contents::Loading },
            settings,
            history: History::default(),
            sent: 0,
            finished: 0,
            view_changed: 0,
            awaited: None,
            unannounced: None,
            has_new_conflicts: false,
            outdated: None,
            failure: None,
            folder: FolderState::default(),
            retrying: false,
            notices,
        };
        session.open_view();
        session
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Why some edits are only in memory, if they are.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    pub fn folder(&self) -> &FolderState {
        &self.folder
    }

    /// Whether the writer has tried everything that it was given.
    pub fn is_idle(&self) -> bool {
        self.finished == self.sent
    }

    /// Whether a roster is being made, renamed, deleted or restored. An edit would miss it.
    pub fn is_managing(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn can_undo(&self) -> bool {
        self.awaited.is_none() && self.history.has(Direction::Undo)
    }

    pub fn can_redo(&self) -> bool {
        self.awaited.is_none() && self.history.has(Direction::Redo)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub fn switch(&mut self, name: RosterName) {
        if name != self.view.name && self.folder.is_away {
            // The roster in view may be the only copy that there is.
            self.notices.push(Notice::Remark(Remark::CannotSwitch));
        } else if name != self.view.name {
            self.folder.copies.clear();
            self.view = View { name, contents: Contents::Loading };
            self.open_view();
        }
    }

    fn open_view(&mut self) {
        self.ask_for_view();
        let roster = self.view.name.as_str().to_owned();
        self.remember(|settings| settings.roster = roster);
    }

    pub fn sort(&mut self, order: Order) {
        self.remember(|settings| settings.order = order);
        self.view_changed = self.sent;
        if let Contents::Open(catalogue) = &mut self.view.contents {
            Arc::make_mut(catalogue).sort(order);
        }
    }

    pub fn remember(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before {
            self.send(Job::Settings(self.settings.clone()));
        }
    }

    /// Looks for changes made elsewhere, and tries again to save anything that failed.
    pub fn sync(&mut self) {
        self.send(Job::Sync);
    }

    /// Like [`Session::sync`], but once the session is idle, the program may end.
    pub fn close(&mut self) {
        self.keep_first_rows();
        self.send(Job::Close);
    }

    /// What the list can show while a large roster is being read.
    pub fn take_first_rows(&mut self) -> Option<Catalogue> {
        self.first_rows.take()
    }

    /// To be called once the window has been drawn.
    pub fn release_writer(&mut self) {
        self.hold = None;
    }

    fn keep_first_rows(&mut self) {
        if let Contents::Open(catalogue) = &self.view.contents
            && catalogue.roster().len() > FirstRows::FEWEST_CHARACTERS
        {
            self.send(Job::FirstRows(FirstRows::of(catalogue, self.settings.selected.clone())));
        }
    }

    /// Like [`Session::sync`], but says so if saving fails again.
    pub fn retry(&mut self) {
        self.retrying = true;
        self.sync();
    }

    /// Writes the roster that could not be saved, with its edits, to another place.
    pub fn save_copy(&mut self, path: PathBuf) {
        self.send(Job::SaveCopy(path));
    }

    /// Makes the data folder again after it has gone, and saves the roster in view there.
    pub fn save_here(&mut self) {
        self.send(Job::SaveHere);
    }

    pub fn save_game(&mut self, save: Save) {
        self.send(Job::SaveGame(save));
    }

    /// Adds to a character's chronicle, wherever they are now, unless it has this deed already.
    /// Nothing undoes it.
    pub fn chronicle(&mut self, origin: Origin, deed: Deed) {
        self.send(Job::Chronicle(origin, deed));
    }

    pub fn perform(&mut self, intent: Intent) {
        let actor = match &intent {
            Intent::Play(id, _) => Some(id.clone()),
            _ => None,
        };
        let planned = intent.plan(&self.view, &self.library);
        if let (
            Some(actor),
            Ok((UndoLabel::Played(events), _)) | Err(Some(Remark::Done(UndoLabel::Played(events)))),
        ) = (&actor, &planned)
        {
            self.notices.push(Notice::Played(actor.clone(), events.clone()));
        }
        if let Err(Some(Remark::Done(UndoLabel::AtTable(report)))) = &planned {
            self.notices.push(Notice::AtTable(report.clone(), Direction::Do));
        }
        match planned {
            Ok((label, action)) => self.run(label, action, Direction::Do),
            Err(why) => self.notices.extend(why.map(Notice::Remark)),
        }
        // An action may change only others, and the sheet in view is to stay.
        self.notices.extend(actor.map(Notice::Select));
    }

    /// Takes back the step at the table that `old` tells of, and does `new` in its place.
    pub fn amend(&mut self, old: &Arc<TableReport>, new: TableAction) {
        let is_last =
            |label: &UndoLabel| matches!(label, UndoLabel::AtTable(last) if Arc::ptr_eq(last, old));
        if !self.can_undo() || !self.history.last_done().is_some_and(is_last) {
            return self.notices.push(Notice::Remark(Remark::TooLateToAmend));
        }
        self.undo();
        match Intent::Table(new.into()).plan(&self.view, &self.library) {
            Ok((label, action)) => self.run(label, action, Direction::Do),
            Err(why) => {
                self.redo();
                self.notices.extend(why.map(Notice::Remark));
            }
        }
    }

    pub fn undo(&mut self) {
        self.step_through_history(Direction::Undo);
    }

    pub fn redo(&mut self) {
        self.step_through_history(Direction::Redo);
    }

    fn step_through_history(&mut self, direction: Direction) {
        if self.awaited.is_none()
            && let Some(Entry { label, action, .. }) = self.history.pop(direction)
        {
            self.run(label, action, direction);
        }
    }

    fn run(&mut self, label: UndoLabel, action: UndoableAction, direction: Direction) {
        match action {
            UndoableAction::Manage(_) if self.awaited.is_some() => {
                self.notices.push(Notice::Remark(Remark::Busy));
            }
            UndoableAction::Manage(operation) => {
                self.send(Job::Manage(operation.clone()));
                self.awaited = Some((
                    Entry { label, action: UndoableAction::Manage(operation), job: self.sent },
                    direction,
                ));
            }
            UndoableAction::Edits(mut edits) => {
                let elsewhere = direction != Direction::Do
                    && edits.iter().all(|edit| edit.roster != self.view.name);
                // Indexing very many would freeze the window, so the writer does it and sends a view.
                let is_large = edits.iter().any(|edit| edit.changes.len() > MOST_SHOWN_AT_ONCE);
                edits.iter_mut().filter(|_| !is_large).for_each(|edit| self.apply_to_view(edit));
                edits.retain(|edit| !edit.changes.is_empty());
                let Some(last) = edits.last().map(|edit| edit.roster.clone()) else {
                    return;
                };
                if let UndoLabel::AtTable(report) = &label {
                    self.notices.push(Notice::AtTable(report.clone(), direction));
                }
                self.unannounced = Some(Notice::Saved(label.clone(), direction));
                let action = UndoableAction::Edits(edits.iter().rev().map(Edit::inverse).collect());
                self.send(Job::Edit(edits));
                self.history.record(Entry { label, action, job: self.sent }, direction);
                self.view_changed = self.sent;
                if is_large {
                    self.view.contents = Contents::Loading;
                    self.ask_for_view();
                }
                // Whoever undoes something should see it happen.
                if elsewhere {
                    self.switch(last);
                }
            }
        }
    }

    /// Makes `edit` to the roster in view, if it is for that one, and leaves in it what was done.
    fn apply_to_view(&mut self, edit: &mut Edit) {
        if let (true, Contents::Open(catalogue)) =
            (edit.roster == self.view.name, &mut self.view.contents)
        {
            self.outdated = Some(catalogue.clone());
            let applied = Arc::make_mut(catalogue).apply(&edit.changes);
            self.notices.extend(Notice::collisions(applied.collisions));
            edit.changes = applied.changes;
            self.notices.extend(edit.subject().map(Notice::Select));
        }
    }

    pub fn receive(&mut self, report: Report) {
        match report {
            // The view was made before the writer saw our latest edits, so it lacks them.
            Report::Opened { seen, .. } if seen < self.view_changed => self.ask_for_view(),
            Report::Opened { contents, .. } => {
                self.view.contents = contents;
                self.keep_first_rows();
            }
            Report::Finished { seen, failure, folder } => {
                self.finished = seen;
                self.outdated.take().map(|old| std::thread::spawn(move || drop(old)));
                if self.is_idle() {
                    let recovery = match self.folder.is_away {
                        true => Remark::FolderBack { has_copies: !folder.copies.is_empty() },
                        false => Remark::SavedAfterFailure,
                    };
                    self.folder = folder;
                    let has_new_conflicts = std::mem::take(&mut self.has_new_conflicts);
                    self.notices.extend(has_new_conflicts.then_some(Notice::NewConflicts));
                    let recovered = self.failure.is_some().then_some(Notice::Remark(recovery));
                    let good_news = self.unannounced.take().into_iter().chain(recovered);
                    self.notices.extend(good_news.filter(|_| failure.is_none()));
                    if std::mem::take(&mut self.retrying) && failure.is_some() {
                        self.notices.push(Notice::Remark(Remark::SavingFailedAgain));
                    }
                    self.failure = failure;
                }
            }
            Report::Managed(result) => self.finish_managing(*result),
            Report::Amended { job, done } => self.history.amend(job, &done),
            Report::Notice(notice) => self.notices.push(notice),
        }
    }

    fn finish_managing(&mut self, result: Result<Managed, Error>) {
        let Some((mut entry, direction)) = self.awaited.take() else {
            return;
        };
        match result {
            Err(error) => {
                // An undo that the disk refused can be tried again. One that no longer makes sense
                // must not stand in the way of those before it.
                if direction != Direction::Do
                    && matches!(error, Error::Store(_) | Error::Unsaved(_))
                {
                    self.history.push(entry, direction);
                }
                self.notices.push(Notice::Failed(error));
            }
            Ok(Managed { show, undo, set_aside, merged }) => {
                if let (Some(merged), UndoLabel::Merged(_, counts)) = (merged, &mut entry.label) {
                    *counts = merged.counts();
                    self.has_new_conflicts = !merged.conflicts().is_empty();
                }
                let label = entry.label.clone();
                self.notices.push(match set_aside {
                    Some(path) => Notice::Remark(Remark::DamagedFileSetAside(label, path)),
                    None if undo.is_none() => Notice::Remark(Remark::Done(label)),
                    None => Notice::Saved(label, direction),
                });
                if let Some(action) = undo {
                    self.history.record(Entry { action, ..entry }, direction);
                }
                self.switch(show);
            }
        }
    }

    fn ask_for_view(&mut self) {
        self.send(Job::Open(self.view.name.clone(), self.settings.order));
        self.view_changed = self.sent;
    }

    fn send(&mut self, job: Job) {
        match self.jobs.send(job) {
            Ok(()) => self.sent += 1,
            Err(_) => {
                self.finished = self.sent;
                self.failure = Some(Error::WriterStopped);
            }
        }
    }
}
