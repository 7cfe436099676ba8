//! Finding the other copies of a roster that hold work it lacks: a sync tool's conflict copies, and
//! its own newer state after something has put an older file in its place.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::library::roster_file::{Loaded, RosterFile};
use crate::library::{Error, Library, RosterName};
use crate::roster::Change;
use crate::store::{self, Backup, Stamp, StoreError};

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
        /// The names of those whom merging it would add, change or remove.
        affected: Vec<String>,
    },
}

impl Library {
    /// Looks for copies to merge. A state that the roster has lost is first put where it is safe.
    pub fn other_copies(&self, name: &RosterName) -> Vec<OtherCopy> {
        self.other_copies_knowing(name, &Loaded::default(), false)
    }

    /// Like [`Library::other_copies`], for whoever has `read` the roster. With `is_own_save` they
    /// also wrote it, and have yet to copy it into the backups.
    pub(in crate::library) fn other_copies_knowing(
        &self,
        name: &RosterName,
        read: &Loaded,
        is_own_save: bool,
    ) -> Vec<OtherCopy> {
        let conflicts = self.conflict_copies(name).into_iter();
        let conflicts = conflicts.map(|path| OtherCopy { path, origin: CopyOrigin::SyncConflict });
        // Whoever reads the roster reports why it cannot be read, and a save checks again.
        conflicts.chain(self.newer_states(name, read, is_own_save).unwrap_or_default()).collect()
    }

    pub fn conflict_copies(&self, name: &RosterName) -> Vec<PathBuf> {
        let stems = store::list(&self.folders.rosters(), ".json").unwrap_or_default();
        let is_ours = |stem: &&String| self.original_of(stem, &stems) == Some(name.stem());
        stems.iter().filter(is_ours).map(|stem| self.path_of_stem(stem)).collect()
    }

    /// The roster that the file at `path` is named as a conflict copy of, wherever the file is. It
    /// is an error if there is no such roster.
    pub fn roster_of_copy(&self, path: &Path) -> Result<Option<RosterName>, Error> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let Some(likeliest) = store::originals_of(&stem).next() else { return Ok(None) };
        let names = self.roster_names()?;
        let named = |original| names.iter().find(|name| name.stem() == original).cloned();
        let missing =
            || Error::NoRoster(store::name_from_stem(likeliest).unwrap_or(likeliest.into()));
        store::originals_of(&stem).rev().find_map(named).map(Some).ok_or_else(missing)
    }

    /// The stem of the roster that `stem` is a conflict copy of. A copy whose roster has gone
    /// counts as a roster, so that it can still be opened.
    pub(in crate::library) fn original_of<'a>(
        &self,
        stem: &'a str,
        all: &[String],
    ) -> Option<&'a str> {
        let exists = |stem: &str| stem == RosterName::MAIN || all.iter().any(|one| one == stem);
        let is_copy = |stem: &str| store::originals_of(stem).any(exists);
        let original = store::originals_of(stem).rfind(|one| exists(one) && !is_copy(one));
        // A copy has its roster's name inside it. A roster that the user named so has its own.
        let is_own_roster = || {
            let loaded = RosterFile::load(&self.path_of_stem(stem));
            loaded.is_ok_and(|loaded| store::stem_from_name(&loaded.file.name) == stem)
        };
        original.filter(|_| !is_own_roster())
    }

    /// Marks the backups that hold work which `present`, the roster as it is on disk, has lost, and
    /// pins those that may. The roster must be locked.
    pub(in crate::library) fn keep_lost_work(
        &self,
        name: &RosterName,
        present: &RosterFile,
    ) -> Result<(), StoreError> {
        let backups = self.backups_of(name);
        for backup in backups.possibly_newer(&self.roster_path(name)) {
            match read(&backup) {
                Some(known) if present.lacks_work_in(&known) => backups.mark_unmerged(&backup)?,
                Some(known) if present.may_lack_work_in(&known) => {
                    backups.pin_if_latest(&backup)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Keeps a state that a window still holds, unless some backup has its work already.
    pub(in crate::library) fn keep_held_state(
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

    fn newer_states(
        &self,
        name: &RosterName,
        known: &Loaded,
        is_own_save: bool,
    ) -> Result<Vec<OtherCopy>, Error> {
        let (backups, path) = (self.backups_of(name), self.roster_path(name));
        let is_as_we_saved_it =
            (is_own_save || backups.mirrors(&path)) && backups.possibly_newer(&path).is_empty();
        if !path.exists() || (is_as_we_saved_it && backups.unmerged().is_empty()) {
            return Ok(Vec::new());
        }
        let lock = self.lock(name)?;
        let present = match Stamp::of(lock.path())? == known.stamp {
            true => known.file.clone(),
            false => RosterFile::load(lock.path())?.file,
        };
        self.keep_lost_work(name, &present)?;
        // What another machine wrote must outlive the next older copy too.
        backups.follow(&path)?;
        let (mut accounted_for, mut states) = (vec![present], Vec::new());
        let unmerged = backups.unmerged();
        if !unmerged.is_empty() {
            // A conflict copy is often our own last save, which the sync tool has moved aside.
            let copies = self.conflict_copies(name).into_iter();
            accounted_for.extend(copies.filter_map(|path| RosterFile::load_existing(&path).ok()?));
        }
        for backup in unmerged {
            let is_needed =
                |one: &RosterFile| accounted_for.iter().all(|has| has.lacks_work_in(one));
            let Some(state) = read(&backup).filter(is_needed) else {
                backups.archive(&backup.path)?;
                continue;
            };
            let changes = accounted_for[0].clone().merge(state.clone());
            let affected = changes.iter().flat_map(Change::names).collect();
            let origin = CopyOrigin::NewerState { saved: backup.saved, affected };
            states.push(OtherCopy { path: backup.path, origin });
            accounted_for.push(state);
        }
        Ok(states)
    }
}

fn read(backup: &Backup) -> Option<RosterFile> {
    RosterFile::load_existing(&backup.path).ok().flatten()
}
