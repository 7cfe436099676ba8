//! Finding the other copies of a roster that hold work it lacks: a sync tool's conflict copies, and
//! its own newer state after something has put an older file in its place.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::roster_file::RosterFile;
use super::{Error, Library, RosterName, local_time};
use crate::store::{self, Backup, StoreError};
use crate::text::{self, quoted};

/// A copy that waits for the user to merge it, or to decline.
#[derive(Clone, Debug, PartialEq)]
pub struct OtherCopy {
    pub path: PathBuf,
    pub origin: CopyOrigin,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CopyOrigin {
    SyncConflict,
    /// What the roster held before its file went back to an older state.
    NewerState {
        saved: Timestamp,
        characters: usize,
    },
}

impl OtherCopy {
    /// What has happened, in whole sentences.
    pub fn describe(&self, roster: &RosterName) -> String {
        let roster = quoted(roster.as_str());
        match self.origin {
            CopyOrigin::SyncConflict => format!(
                "A sync tool has left a conflict copy of the roster {roster}: {}",
                text::line(&self.path.file_name().unwrap_or_default().to_string_lossy())
            ),
            CopyOrigin::NewerState { saved, characters } => format!(
                "The roster {roster} has gone back: its file was replaced by an older copy. \
                 The newer state has been kept, with {}, saved {}.",
                text::count(characters, "character"),
                local_time(saved)
            ),
        }
    }
}

impl Library {
    /// Looks for copies to merge. A state that the roster has lost is first put where it is safe.
    pub fn other_copies(&self, name: &RosterName) -> Vec<OtherCopy> {
        let conflicts = self.conflict_copies(name).into_iter();
        let conflicts = conflicts.map(|path| OtherCopy { path, origin: CopyOrigin::SyncConflict });
        // Whoever reads the roster reports why it cannot be read, and a save checks again.
        conflicts.chain(self.newer_states(name).unwrap_or_default()).collect()
    }

    pub fn conflict_copies(&self, name: &RosterName) -> Vec<PathBuf> {
        let stems = store::list(&self.folders.rosters(), ".json").unwrap_or_default();
        let is_ours = |stem: &&String| self.original_of(stem, &stems) == Some(name.stem());
        stems.iter().filter(is_ours).map(|stem| self.path_of_stem(stem)).collect()
    }

    /// The roster that the file at `path` is named as a conflict copy of, wherever the file is.
    pub fn roster_of_copy(&self, path: &Path) -> Option<RosterName> {
        let stem = path.file_stem()?.to_str()?;
        let names = self.roster_names().ok()?.into_iter();
        let originals = names.filter(|name| store::is_conflict_copy(stem, name.stem()));
        originals.max_by_key(|name| name.stem().len())
    }

    /// The stem of the roster that `stem` is a conflict copy of. A copy whose roster has gone
    /// counts as a roster, so that it can still be opened.
    pub(super) fn original_of<'a>(&self, stem: &str, all: &'a [String]) -> Option<&'a str> {
        let stems = || all.iter().map(String::as_str).chain([RosterName::MAIN]);
        let is_copy = |stem: &str| stems().any(|other| store::is_conflict_copy(stem, other));
        let originals = stems().filter(|one| store::is_conflict_copy(stem, one) && !is_copy(one));
        // A copy has its roster's name inside it. A roster that the user named so has its own.
        let is_own_roster = || {
            let loaded = RosterFile::load(&self.path_of_stem(stem));
            loaded.is_ok_and(|loaded| store::stem_from_name(&loaded.file.name) == stem)
        };
        originals.max_by_key(|one| one.len()).filter(|_| !is_own_roster())
    }

    /// Marks the backups that hold work which `present`, the roster as it is on disk, has lost.
    /// The roster must be locked.
    pub(super) fn keep_lost_work(
        &self,
        name: &RosterName,
        present: &RosterFile,
    ) -> Result<(), StoreError> {
        let backups = self.backups_of(name);
        let is_lost =
            |backup: &&Backup| read(backup).is_some_and(|one| present.lacks_work_in(&one));
        let candidates = backups.possibly_newer(&self.roster_path(name));
        candidates.iter().filter(is_lost).try_for_each(|backup| backups.mark_unmerged(backup))
    }

    /// Keeps a state that a window still holds, unless some backup has its work already.
    pub(super) fn keep_held_state(
        &self,
        name: &RosterName,
        held: &RosterFile,
    ) -> Result<(), StoreError> {
        let (backups, path) = (self.backups_of(name), self.roster_path(name));
        let mut kept = backups.possibly_newer(&path).into_iter().chain(backups.unmerged());
        if kept.any(|backup| read(&backup).is_some_and(|kept| !kept.lacks_work_in(held))) {
            return Ok(());
        }
        backups.add_unmerged(&held.encode(&path)?)
    }

    fn newer_states(&self, name: &RosterName) -> Result<Vec<OtherCopy>, Error> {
        let (backups, path) = (self.backups_of(name), self.roster_path(name));
        let is_as_we_saved_it = backups.mirrors(&path) && backups.possibly_newer(&path).is_empty();
        if !path.exists() || (is_as_we_saved_it && backups.unmerged().is_empty()) {
            return Ok(Vec::new());
        }
        let lock = self.lock(name)?;
        let present = RosterFile::load(lock.path())?.file;
        self.keep_lost_work(name, &present)?;
        // What another machine wrote must outlive the next older copy too.
        backups.follow(&path)?;
        let (mut accounted_for, mut states) = (vec![present], Vec::new());
        for backup in backups.unmerged() {
            let is_needed =
                |one: &RosterFile| accounted_for.iter().all(|has| has.lacks_work_in(one));
            let Some(state) = read(&backup).filter(is_needed) else {
                backups.pin(&backup.path)?;
                continue;
            };
            let (saved, characters) = (backup.saved, state.characters.len());
            let origin = CopyOrigin::NewerState { saved, characters };
            states.push(OtherCopy { path: backup.path, origin });
            accounted_for.push(state);
        }
        Ok(states)
    }
}

fn read(backup: &Backup) -> Option<RosterFile> {
    RosterFile::load_existing(&backup.path).ok().flatten()
}
