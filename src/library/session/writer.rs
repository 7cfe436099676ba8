//! The one thread that reads and writes for a session, in the order it was asked to.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::action::{Edit, Managed, RosterOperation};
use super::notice::{News, Notice, Remark};
use super::open_roster::OpenRoster;
use super::view::Contents;
use crate::games::Origin;
use crate::library::first_rows::FirstRows;
use crate::library::roster_file::{Loaded, RosterFile};
use crate::library::rosters::chronicle::adding_deed;
use crate::library::{Error, FolderId, Library, OtherCopy, RosterName, Save, Settings};
use crate::roster::{Catalogue, Deed, Order};

/// After this long with no edit, the writer does what a large roster has left it to do.
const PAUSE: Duration = Duration::from_secs(2);

/// The writer begins after this long even if the window has not been drawn, as one that opens minimised is not.
const LONGEST_HOLD: Duration = Duration::from_millis(600);

#[derive(Debug)]
pub enum Job {
    Open(RosterName, Order),
    Edit(Vec<Edit>),
    Manage(RosterOperation),
    Settings(Settings),
    SaveCopy(PathBuf),
    /// Makes the data folder again, with the roster in view.
    SaveHere,
    SaveGame(Save),
    Chronicle(Origin, Deed),
    /// Keeps the rows that the roster in view is to open on next time.
    FirstRows(FirstRows),
    Sync,
    /// Like `Sync`, but leaves nothing for later.
    Close,
}

/// `seen` counts the jobs that the writer had taken when it made the report.
#[derive(Debug)]
pub enum Report {
    Opened {
        seen: u64,
        contents: Contents,
    },
    Finished {
        seen: u64,
        failure: Option<Error>,
        folder: FolderState,
    },
    Managed(Box<Result<Managed, Error>>),
    /// A job met a roster that was not as expected, and did this to it instead.
    Amended {
        job: u64,
        done: Edit,
    },
    Notice(Notice),
}

/// What the writer found in the data folder, beside the roster in view.
#[derive(Debug, Default)]
pub struct FolderState {
    /// `None` while there is no folder.
    pub id: Option<FolderId>,
    /// Whether the roster in view is only in memory, because its file is out of reach.
    pub is_away: bool,
    pub copies: Vec<OtherCopy>,
}

/// The thread begins when the sender of `held` is dropped.
pub fn spawn(
    library: Library,
    held: mpsc::Receiver<()>,
    report: impl Fn(Report) + Send + 'static,
) -> mpsc::Sender<Job> {
    let (sender, jobs) = mpsc::channel();
    std::thread::spawn(move || {
        let _ = held.recv_timeout(LONGEST_HOLD);
        let mut writer = Writer {
            library,
            report: Box::new(report),
            seen: 0,
            shown: OpenRoster::new(RosterName::main()),
            order: Order::default(),
            waiting: Vec::new(),
            games: Vec::new(),
            copies: None,
            first_rows: None,
            is_closing: false,
        };
        while let Some(first) = writer.next_job(&jobs) {
            // Taking all that has queued up is what folds a burst of edits into one write.
            for job in [first].into_iter().chain(jobs.try_iter()) {
                writer.take(job);
            }
            writer.finish();
            writer.shown.thin_backups(&writer.library);
        }
    });
    sender
}

struct Writer {
    library: Library,
    report: Box<dyn Fn(Report) + Send>,
    seen: u64,
    shown: OpenRoster,
    order: Order,
    waiting: Vec<Waiting>,
    games: Vec<Game>,
    /// Those of the roster in view, until a job may have changed them. Finding them can be slow.
    copies: Option<Vec<OtherCopy>>,
    first_rows: Option<FirstRows>,
    is_closing: bool,
}

/// The latest state of a game. It is kept once it is saved, in case the folder has to be made again.
struct Game {
    save: Save,
    is_saved: bool,
}

struct Waiting {
    /// Edits from one job are saved in order, so a move never deletes before it has added.
    job: u64,
    edit: Edit,
}

impl Writer {
    fn next_job(&mut self, jobs: &mpsc::Receiver<Job>) -> Option<Job> {
        if self.shown.has_waited_for_backup(PAUSE) {
            self.shown.back_up(&self.library);
        }
        if self.shown.is_large() {
            match jobs.recv_timeout(PAUSE) {
                Ok(job) => return Some(job),
                Err(RecvTimeoutError::Timeout) => self.shown.prepare_for_saving(),
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        self.shown.back_up(&self.library);
        jobs.recv().ok()
    }

    fn take(&mut self, job: Job) {
        self.seen += 1;
        self.copies
            .take_if(|_| !matches!(job, Job::Settings(_) | Job::SaveGame(_) | Job::FirstRows(_)));
        match job {
            Job::Open(name, order) => {
                if name != self.shown.name {
                    self.shown.back_up(&self.library);
                    (self.shown, self.first_rows) = (OpenRoster::new(name), None);
                }
                (self.order, self.shown.is_outdated) = (order, true);
            }
            Job::Edit(edits) => {
                self.waiting.extend(edits.into_iter().map(|edit| Waiting { job: self.seen, edit }))
            }
            Job::Manage(operation) => {
                self.save_waiting();
                self.shown.back_up(&self.library);
                let unsaved = |name: &&RosterName| {
                    self.waiting.iter().any(|waiting| waiting.edit.roster == **name)
                };
                let takes_shown = operation.takes_away() == Some(&self.shown.name);
                let result = match operation.takes_away().filter(unsaved) {
                    Some(name) => Err(Error::Unsaved(name.as_str().to_owned())),
                    None => operation.run(&self.library),
                };
                if takes_shown && result.is_ok() {
                    self.shown = OpenRoster::new(self.shown.name.clone());
                }
                (self.report)(Report::Managed(result.into()));
            }
            Job::Settings(settings) => {
                self.order = settings.order;
                // A forgotten window size is no reason to interrupt anyone, or to refuse to quit.
                let _ = self.library.save_settings(&settings);
            }
            Job::SaveCopy(path) => {
                let notice = match self.save_copy(&path) {
                    Ok(()) => Notice::Remark(Remark::SavedCopy(path)),
                    Err(error) => Notice::Failed(error),
                };
                (self.report)(Report::Notice(notice));
            }
            Job::SaveHere => {
                if let Err(error) = self.save_here() {
                    (self.report)(Report::Notice(Notice::Failed(error)));
                }
            }
            Job::SaveGame(save) => {
                self.games.retain(|older| older.save.slot != save.slot);
                self.games.push(Game { save, is_saved: false });
            }
            Job::Chronicle(origin, deed) => self.chronicle(&origin, deed),
            Job::FirstRows(rows) => self.first_rows = Some(rows),
            Job::Sync => {}
            Job::Close => self.is_closing = true,
        }
    }

    fn finish(&mut self) {
        let game_failure = self.save_games();
        let mut failure = self.save_waiting().or(game_failure);
        let (name, seen) = (self.shown.name.clone(), self.seen);
        let mut folder = FolderState::default();
        let file = self.shown.current(&self.library).map(|loaded| loaded.file).or_else(|error| {
            let Some(kept) = self.shown.kept_through(&error) else { return Err(error) };
            (folder.is_away, failure) = (true, Some(error));
            Ok(kept)
        });
        let is_readable = file.is_ok() && !folder.is_away;
        let rows = self.first_rows.take().filter(|_| failure.is_none() && !self.shown.is_outdated);
        if let Some((rows, stamp)) = rows.zip(self.shown.stamp()) {
            let _ = self.library.keep_first_rows(rows, stamp);
        }
        if std::mem::take(&mut self.is_closing) {
            self.shown.back_up(&self.library);
        }
        if std::mem::replace(&mut self.shown.is_outdated, file.is_err()) || file.is_err() {
            let contents = match file {
                Ok(file) => {
                    let roster = self.with_waiting(&name, file).characters;
                    Contents::Open(Catalogue::new(roster, self.order).into())
                }
                Err(error) => Contents::Unreadable(self.library.trouble(&name, error)),
            };
            (self.report)(Report::Opened { seen, contents });
        }
        if is_readable {
            folder.copies =
                self.copies.get_or_insert_with(|| self.shown.other_copies(&self.library)).clone();
        }
        folder.id = self.library.folders.identify();
        (self.report)(Report::Finished { seen, failure, folder });
    }

    fn save_games(&mut self) -> Option<Error> {
        let mut failure = None;
        for game in self.games.iter_mut().filter(|game| !game.is_saved) {
            match (game.save.write)(&self.library) {
                Ok(()) => game.is_saved = true,
                Err(error) => failure = Some(error),
            }
        }
        failure
    }

    fn chronicle(&mut self, origin: &Origin, deed: Deed) {
        let (library, id) = (self.library.clone(), origin.id.as_str().into());
        // While the data folder is away, the roster in view is the only one that can be read.
        let likely = [library.roster_name(&origin.roster).ok(), Some(self.shown.name.clone())];
        let found = library.locate(&id, likely.into_iter().flatten(), |name| {
            let file = self.last_known(name);
            self.with_waiting(name, file).characters
        });
        if let Some((roster, characters)) = found
            && let Some(changes) = adding_deed(&characters, &id, deed).filter(|all| !all.is_empty())
        {
            self.shown.is_outdated |= roster == self.shown.name;
            self.waiting.push(Waiting { job: self.seen, edit: Edit { roster, changes } });
        }
    }

    /// The roster as it is on disk now.
    fn current(&mut self, name: &RosterName) -> Result<Loaded, Error> {
        match *name == self.shown.name {
            true => self.shown.current(&self.library),
            false => Ok(RosterFile::load(&self.library.roster_path(name))?),
        }
    }

    /// What the roster's file holds, or else what it held when it could last be read.
    fn last_known(&mut self, name: &RosterName) -> RosterFile {
        let written = self.current(name).ok().filter(|loaded| loaded.stamp.is_some());
        let held = || self.shown.held().filter(|_| *name == self.shown.name).cloned();
        written.map(|loaded| loaded.file).or_else(held).unwrap_or_default()
    }

    /// Saves what it can, and says why the rest must wait. One roster's failure holds up no other.
    fn save_waiting(&mut self) -> Option<Error> {
        let mut failure = None;
        let mut failed: Vec<RosterName> = Vec::new();
        let mut held: Vec<Waiting> = Vec::new();
        let must_wait = |next: &Waiting, held: &[Waiting]| {
            held.iter().any(|earlier| earlier.job == next.job || earlier.edit.overlaps(&next.edit))
        };
        let mut queue = std::mem::take(&mut self.waiting).into_iter().peekable();
        while let Some(first) = queue.next() {
            if failed.contains(&first.edit.roster) || must_wait(&first, &held) {
                held.push(first);
                continue;
            }
            let name = first.edit.roster.clone();
            let mut run = vec![first];
            while let Some(next) =
                queue.next_if(|next| next.edit.roster == name && !must_wait(next, &held))
            {
                run.push(next);
            }
            if let Err(error) = self.save(&name, &run) {
                failure.get_or_insert(error);
                held.extend(run);
                failed.push(name);
            }
        }
        self.waiting = held;
        failure
    }

    fn save(&mut self, name: &RosterName, run: &[Waiting]) -> Result<(), Error> {
        let lock = self.library.lock(name)?;
        let Loaded { file, stamp } = self.current(name)?;
        // An edit is to the roster that the user saw, even if its file has been deleted since.
        let is_shown = *name == self.shown.name;
        let deleted = self.shown.held().filter(|_| is_shown && stamp.is_none()).cloned();
        let is_brought_back = deleted.is_some();
        let present = deleted.unwrap_or(file);
        let mut characters = present.characters.clone();
        let (mut collisions, mut amendments) = (Vec::new(), Vec::new());
        for Waiting { job, edit } in run {
            let applied = characters.apply(&edit.changes);
            collisions.extend(applied.collisions);
            if applied.changes != edit.changes {
                amendments.push(Report::Amended {
                    job: *job,
                    done: Edit { roster: name.clone(), changes: applied.changes },
                });
            }
        }
        if is_shown {
            let file = self.library.next_file(name, present, characters)?;
            self.shown.write(&lock, file, &self.library)?;
            self.shown.is_outdated |= is_brought_back;
        } else {
            self.library.save(&lock, name, present, characters)?;
        }
        amendments.into_iter().for_each(&self.report);
        let news = is_brought_back.then(|| Notice::News(News::FileBroughtBack(name.clone())));
        let notices = Notice::collisions(collisions).into_iter().chain(news);
        notices.map(Report::Notice).for_each(&self.report);
        Ok(())
    }

    fn with_waiting(&self, name: &RosterName, mut file: RosterFile) -> RosterFile {
        for waiting in self.waiting.iter().filter(|waiting| waiting.edit.roster == *name) {
            file.characters.apply(&waiting.edit.changes);
        }
        file
    }

    fn save_here(&mut self) -> Result<(), Error> {
        self.library.folders.create()?;
        let name = self.shown.name.clone();
        let lock = self.library.lock(&name)?;
        if let Some(mut held) = self.shown.held().cloned() {
            RosterFile::load_existing(lock.path())?.map(|there| held.merge(there));
            self.shown.write(&lock, held, &self.library)?;
            self.shown.is_outdated = true;
        }
        self.games.iter_mut().for_each(|game| game.is_saved = false);
        Ok(())
    }

    /// One file takes every character that is waiting, whichever roster they are meant for.
    fn save_copy(&mut self, path: &Path) -> Result<(), Error> {
        let shown = self.shown.name.clone();
        let name = match self.current(&shown) {
            Ok(_) => self.waiting.first().map_or(shown, |waiting| waiting.edit.roster.clone()),
            Err(_) => shown,
        };
        let base = self.last_known(&name);
        let mut characters = self.with_waiting(&name, base.clone()).characters;
        for waiting in self.waiting.iter().filter(|waiting| waiting.edit.roster != name) {
            characters.apply(&waiting.edit.without_removals());
        }
        let mut file = base.followed_by(characters);
        name.as_str().clone_into(&mut file.name);
        Ok(file.save_copy(path)?)
    }
}
