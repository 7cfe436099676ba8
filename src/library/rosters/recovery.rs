//! Going back to a backup, from a roster that is whole, damaged or deleted.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use super::listing::name_of;
use crate::library::roster_file::RosterFile;
use crate::library::{Error, Library, RosterName};
use crate::roster::{Change, Roster};
use crate::store::{self, Backup, Keep, StoreError};

/// A backup that has been read and found good.
#[derive(Clone, Debug, PartialEq)]
pub struct BackupSummary {
    pub roster: RosterName,
    pub id: String,
    pub saved: Timestamp,
    pub keep: Keep,
    pub characters: usize,
}

/// Why a roster cannot be opened, and the way out.
#[derive(Clone, Debug)]
pub struct Trouble {
    pub error: Arc<Error>,
    /// Whether the file's contents are at fault, so that it may be set aside.
    pub damaged: bool,
    pub newest_good: Option<BackupSummary>,
}

impl PartialEq for Trouble {
    /// The system's errors cannot be compared, so two are the same if they read the same.
    fn eq(&self, other: &Self) -> bool {
        self.newest_good == other.newest_good && self.error.to_string() == other.error.to_string()
    }
}

#[derive(Debug)]
pub struct Restored {
    pub characters: usize,
    /// Where the file that was replaced has gone, if it was damaged.
    pub set_aside: Option<PathBuf>,
    /// What would take the roster back, if it was not.
    pub(in crate::library) undo: Vec<Change>,
}

impl Library {
    /// The good backups of a roster, newest first. Each is read as it is reached.
    pub fn backups(
        &self,
        name: &RosterName,
    ) -> Result<impl Iterator<Item = BackupSummary> + use<>, Error> {
        let listed = self.backups_of(name).list(&self.roster_path(name))?;
        if listed.is_empty() {
            self.require(name)?;
        }
        let roster = name.clone();
        Ok(listed.into_iter().filter_map(move |Backup { id, saved, keep, path }| {
            let characters = RosterFile::load(&path).ok()?.file.characters.len();
            Some(BackupSummary { roster: roster.clone(), id, saved, keep, characters })
        }))
    }

    /// The newest good backup of each roster that has been deleted.
    pub fn deleted_rosters(&self) -> Result<Vec<BackupSummary>, Error> {
        let newest = |stem: String| {
            let nameless = RosterName::on_disk(stem.clone(), stem.clone());
            let backup = self.newest_if_deleted(&nameless)?;
            let roster = name_of(&self.backup_path(&nameless, &backup.id).ok()?, stem);
            Some(BackupSummary { roster, ..backup })
        };
        Ok(store::list(&self.folders.backups(), "")?.into_iter().filter_map(newest).collect())
    }

    /// The newest good backup of a roster whose file has gone, if anybody is in it.
    pub fn left_behind(&self, name: &RosterName) -> Option<BackupSummary> {
        self.newest_if_deleted(name).filter(|backup| backup.characters > 0)
    }

    fn newest_if_deleted(&self, name: &RosterName) -> Option<BackupSummary> {
        if self.is_written(name) { None } else { self.backups(name).ok()?.next() }
    }

    /// Describes the failure to read a roster, with the newest good backup if that would help.
    pub fn trouble(&self, name: &RosterName, error: Error) -> Trouble {
        let damaged =
            matches!(&error, Error::Store(error) if is_damage(error, &self.roster_path(name)));
        let newest_good = damaged.then(|| self.backups(name).ok()?.next()).flatten();
        Trouble { error: error.into(), damaged, newest_good }
    }

    /// Makes a backup the roster's contents, or with no backup, empties it. What the roster held
    /// becomes a backup itself, or is set aside if it was damaged.
    pub fn restore(&self, name: &RosterName, backup: Option<&str>) -> Result<Restored, Error> {
        let lock = self.lock(name)?;
        let mut file = match backup {
            Some(id) => RosterFile::load(&self.backup_path(name, id)?)?.file,
            None => RosterFile::default(),
        };
        let (present, set_aside) = match RosterFile::load_existing(lock.path()) {
            Ok(present) => (present, None),
            Err(error) if is_damage(&error, lock.path()) => {
                (None, Some(lock.copy_aside(&self.folders.set_aside())?))
            }
            Err(error) => return Err(error.into()),
        };
        let undo = match (&present, &set_aside) {
            (_, Some(_)) => Vec::new(),
            (Some(present), _) => file.characters.changes_to(&present.characters),
            (None, _) => file.characters.changes_to(&Roster::default()),
        };
        // A restore is a step forward in the history, or other machines would take it for a loss.
        let last_known = || {
            let backups = self.backups_of(name).list(lock.path()).ok()?;
            backups.iter().find_map(|backup| RosterFile::load_existing(&backup.path).ok()?)
        };
        if let Some(present) = present.or_else(last_known) {
            file.history = present.followed_by(file.characters.clone()).history;
        }
        let characters =
            self.write(&lock, name, file, &self.backups_of(name).pinning())?.file.characters.len();
        Ok(Restored { characters, set_aside, undo })
    }

    /// An id with a `/` in it is the path of a roster file from anywhere.
    fn backup_path(&self, name: &RosterName, id: &str) -> Result<PathBuf, Error> {
        if id.contains('/') && Path::new(id).exists() {
            return Ok(id.into());
        }
        let listed = self.backups_of(name).list(&self.roster_path(name))?;
        let found = listed.into_iter().find(|backup| backup.id == id).map(|backup| backup.path);
        found.ok_or_else(|| Error::NoBackup { id: id.to_owned(), roster: name.as_str().to_owned() })
    }
}

fn is_damage(error: &StoreError, file: &Path) -> bool {
    matches!(error, StoreError::Unreadable { path, .. } if path == file) && !error.is_newer()
}
