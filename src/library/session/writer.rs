//! The one thread that reads and writes for a session, in the order it was asked to.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use super::step::{Edit, Managed, Operation};
use super::{Contents, Notice};
use crate::games::Origin;
use crate::library::roster_file::{Loaded, RosterFile};
use crate::library::{Error, Library, RosterName, Save, Settings};
use crate::roster::{Catalogue, Change, Deed, Order};
use crate::store::Stamp;

#[derive(Debug)]
pub enum Job {
    Open(RosterName, Order),
    Edit(Vec<Edit>),
    Manage(Operation),
    Settings(Settings),
    SaveCopy(PathBuf),
    SaveGame(Save),
    Chronicle(Origin, Deed),
    Sync,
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
        failure: Option<String>,
    },
    Managed(Result<Managed, Error>),
    /// A job met a roster that was not as expected, and did this to it instead.
    Amended {
        job: u64,
        done: Edit,
    },
    Notice(Notice),
}

pub fn spawn(library: Library, report: impl Fn(Report) + Send + 'static) -> mpsc::Sender<Job> {
    let (sender, jobs) = mpsc::channel();
    std::thread::spawn(move || {
        let mut writer = Writer {
            library,
            report: Box::new(report),
            seen: 0,
            shown: RosterName::main(),
            order: Order::default(),
            loaded: None,
            outdated: false,
            waiting: Vec::new(),
            games: Vec::new(),
        };
        while let Ok(first) = jobs.recv() {
            // Taking all that has queued up is what folds a burst of edits into one write.
            for job in [first].into_iter().chain(jobs.try_iter()) {
                writer.take(job);
            }
            writer.finish();
        }
    });
    sender
}

struct Writer {
    library: Library,
    report: Box<dyn Fn(Report) + Send>,
    seen: u64,
    shown: RosterName,
    order: Order,
    /// The last good state on disk of the roster in view.
    loaded: Option<Loaded>,
    /// Whether the session needs a new view.
    outdated: bool,
    waiting: Vec<Waiting>,
    /// The latest state of each game that is not on disk yet.
    games: Vec<Save>,
}

struct Waiting {
    /// Edits from one job are saved in order, so a move never deletes before it has added.
    job: u64,
    edit: Edit,
}

impl Writer {
    fn take(&mut self, job: Job) {
        self.seen += 1;
        match job {
            Job::Open(name, order) => {
                if name != self.shown {
                    self.loaded = None;
                }
                (self.shown, self.order, self.outdated) = (name, order, true);
            }
            Job::Edit(edits) => {
                self.waiting.extend(edits.into_iter().map(|edit| Waiting { job: self.seen, edit }))
            }
            Job::Manage(operation) => {
                self.save_waiting();
                let unsaved = |name: &&RosterName| {
                    self.waiting.iter().any(|waiting| waiting.edit.roster == **name)
                };
                let result = match operation.takes_away().filter(unsaved) {
                    Some(name) => Err(Error::Unsaved(name.as_str().to_owned())),
                    None => operation.run(&self.library),
                };
                (self.report)(Report::Managed(result));
            }
            Job::Settings(settings) => {
                self.order = settings.order;
                // A forgotten window size is no reason to interrupt anyone, or to refuse to quit.
                let _ = self.library.save_settings(&settings);
            }
            Job::SaveCopy(path) => {
                let notice = match self.save_copy(&path) {
                    Ok(()) => Notice::Done(format!("Saved a copy as {}", path.display())),
                    Err(error) => Notice::failed(&error),
                };
                (self.report)(Report::Notice(notice));
            }
            Job::SaveGame(save) => {
                self.games.retain(|older| older.slot != save.slot);
                self.games.push(save);
            }
            Job::Chronicle(origin, deed) => self.chronicle(&origin, deed),
            Job::Sync => {}
        }
    }

    fn finish(&mut self) {
        let game_failure = self.save_games();
        let failure = self.save_waiting().or(game_failure);
        let contents = match self.current(&self.shown.clone()) {
            Ok(_) if !self.outdated => None,
            Ok(loaded) => {
                let roster = self.with_waiting(&self.shown, loaded.file).characters;
                self.outdated = false;
                Some(Contents::Open(Catalogue::new(roster, self.order).into()))
            }
            Err(error) => {
                self.outdated = true;
                Some(Contents::Unreadable(self.library.trouble(&self.shown, &error)))
            }
        };
        let seen = self.seen;
        if let Some(contents) = contents {
            (self.report)(Report::Opened { seen, contents });
        }
        (self.report)(Report::Finished { seen, failure });
    }

    fn save_games(&mut self) -> Option<String> {
        let mut failure = None;
        self.games.retain(|save| {
            (save.write)(&self.library).map_err(|error| failure = Some(error.to_string())).is_err()
        });
        failure
    }

    /// The character may have been moved, or their roster renamed, while the game went on.
    fn chronicle(&mut self, origin: &Origin, deed: Deed) {
        let likeliest = self.library.roster_name(&origin.roster).ok();
        for roster in likeliest.into_iter().chain(self.library.roster_names().unwrap_or_default()) {
            let file = self.current(&roster).unwrap_or_default().file;
            if let Some(before) =
                self.with_waiting(&roster, file).characters.get(&origin.id.as_str().into()).cloned()
            {
                let after = before.with_deeds(&[deed]).into();
                if before != after {
                    self.outdated |= roster == self.shown;
                    let edit = Edit { roster, changes: vec![Change::Edit { before, after }] };
                    self.waiting.push(Waiting { job: self.seen, edit });
                }
                return;
            }
        }
    }

    /// The roster as it is on disk now, read again only if it has changed.
    fn current(&mut self, name: &RosterName) -> Result<Loaded, Error> {
        let path = self.library.roster_path(name);
        if *name != self.shown {
            return Ok(RosterFile::load(&path)?);
        }
        let stamp = Stamp::of(&path)?;
        if let Some(loaded) = self.loaded.as_ref().filter(|loaded| loaded.stamp == stamp) {
            return Ok(loaded.clone());
        }
        self.outdated = true;
        Ok(self.loaded.insert(RosterFile::load(&path)?).clone())
    }

    /// Saves what it can, and says why the rest must wait. One roster's failure holds up no other.
    fn save_waiting(&mut self) -> Option<String> {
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
                failure.get_or_insert(error.to_string());
                held.extend(run);
                failed.push(name);
            }
        }
        self.waiting = held;
        failure
    }

    fn save(&mut self, name: &RosterName, run: &[Waiting]) -> Result<(), Error> {
        let lock = self.library.lock(name)?;
        let mut file = self.current(name)?.file;
        let (mut conflicts, mut amendments) = (Vec::new(), Vec::new());
        for Waiting { job, edit } in run {
            let applied = file.characters.apply(&edit.changes);
            conflicts.extend(applied.conflicts);
            if applied.changes != edit.changes {
                amendments.push(Report::Amended {
                    job: *job,
                    done: Edit { roster: name.clone(), changes: applied.changes },
                });
            }
        }
        let saved = self.library.save(&lock, name, file)?;
        if *name == self.shown {
            self.loaded = Some(saved);
        }
        amendments.into_iter().for_each(&self.report);
        if let Some(notice) = Notice::conflicts(&conflicts) {
            (self.report)(Report::Notice(notice));
        }
        Ok(())
    }

    fn with_waiting(&self, name: &RosterName, mut file: RosterFile) -> RosterFile {
        for waiting in self.waiting.iter().filter(|waiting| waiting.edit.roster == *name) {
            file.characters.apply(&waiting.edit.changes);
        }
        file
    }

    /// One file takes every character that is waiting, whichever roster they are meant for.
    fn save_copy(&mut self, path: &Path) -> Result<(), Error> {
        let name = self.waiting.first().map_or(&self.shown, |waiting| &waiting.edit.roster).clone();
        let last_good = self.loaded.clone().filter(|_| name == self.shown);
        let base = self.current(&name).ok().or(last_good).unwrap_or_default();
        let mut file = self.with_waiting(&name, base.file);
        for waiting in self.waiting.iter().filter(|waiting| waiting.edit.roster != name) {
            file.characters.apply(&waiting.edit.without_removals());
        }
        name.as_str().clone_into(&mut file.name);
        Ok(file.save_copy(path)?)
    }
}
