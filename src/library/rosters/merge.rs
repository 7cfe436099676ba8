//! Merging another copy of a roster into it, and settling the conflicts that a merge leaves.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::characters::stamped;
use crate::library::roster_file::RosterFile;
use crate::library::{Error, Library, RosterName};
use crate::roster::{Change, Character, CharacterId, Conflict, Roster, Version};
use crate::store::StoreError;

#[derive(Debug)]
pub struct Merged {
    pub changes: Vec<Change>,
    /// Where the copy has gone, if it was one that waited for an answer.
    pub set_aside: Option<PathBuf>,
}

/// The user's answer to one conflict.
#[derive(Clone, Debug)]
pub struct Resolution {
    pub character: CharacterId,
    pub conflict: Conflict,
    pub keep: Version,
}

/// How many characters a merge added, changed and removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MergeCounts {
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
    /// The party, the notes or an encounter changed.
    pub table: bool,
    /// Encounters that the roster did not have, second versions of its own among them.
    pub encounters: usize,
}

impl Merged {
    pub fn counts(&self) -> MergeCounts {
        let mut counts = MergeCounts::default();
        for change in &self.changes {
            match change {
                Change::Add(_) => counts.added += 1,
                Change::Edit { .. } => counts.changed += 1,
                Change::Table { before, after } => {
                    counts.table = true;
                    counts.encounters += after
                        .encounters
                        .iter()
                        .filter(|one| before.encounter(&one.id).is_none())
                        .count();
                }
                Change::Remove(_) => counts.removed += 1,
            }
        }
        counts
    }

    /// The conflicts that the roster did not have before.
    pub fn conflicts(&self) -> Vec<(&Arc<Character>, &Conflict)> {
        let mut new = Vec::new();
        for change in &self.changes {
            let (known, after) = match change {
                Change::Add(after) => (&[][..], after),
                Change::Edit { before, after } => (&before.conflicts[..], after),
                Change::Remove(_) | Change::Table { .. } => continue,
            };
            let conflicts = after.conflicts.iter().filter(|conflict| !known.contains(conflict));
            new.extend(conflicts.map(|conflict| (after, conflict)));
        }
        new
    }
}

impl Library {
    /// Brings in what was done to the copy at `path`, or with `dry_run` only works that out.
    pub fn merge(&self, name: &RosterName, path: &Path, dry_run: bool) -> Result<Merged, Error> {
        self.require(name)?;
        let path = &self.find_copy(path)?;
        let missing = || Error::NoFile(path.clone());
        let unreadable = |error: StoreError| match self.conflict_copies(name).contains(path) {
            true if !error.is_newer() => Error::UnreadableConflictCopy(error),
            _ => error.into(),
        };
        let mut theirs =
            RosterFile::load_existing(path).map_err(unreadable)?.ok_or_else(missing)?;
        let lock = self.lock(name)?;
        let before = RosterFile::load(lock.path())?.file;
        let mut ours = before.clone();
        self.record_hand_edits(name, &mut ours);
        self.record_hand_edits(name, &mut theirs);
        let changes = ours.merge(theirs);
        if dry_run {
            return Ok(Merged { changes, set_aside: None });
        }
        if !changes.is_empty() || !before.history.includes(&ours.history) {
            self.keep_lost_work(name, &before)?;
            self.write(&lock, name, ours, &self.backups_of(name).pinning())?;
        }
        // The merge is saved by now. A copy that cannot be moved is only offered again.
        Ok(Merged { changes, set_aside: self.put_away(name, path).unwrap_or_default() })
    }

    /// Stops offering a copy, without merging it, and says where it is kept.
    pub fn decline_merge(&self, name: &RosterName, path: &Path) -> Result<PathBuf, Error> {
        let path = self.find_copy(path)?;
        let _lock = self.lock(name)?;
        let roster = name.as_str().to_owned();
        self.put_away(name, &path)?.ok_or(Error::NotOffered { path, roster })
    }

    /// Settles the conflicts that `decide` picks from the roster as it is while it is locked.
    pub fn resolve(
        &self,
        name: &RosterName,
        decide: impl FnOnce(&Roster) -> Result<Vec<Resolution>, Error>,
    ) -> Result<(), Error> {
        self.require(name)?;
        self.change_all(name, |roster| Ok(resolving(roster, &decide(roster)?))).map(drop)
    }

    /// A conflict copy may be given by its name alone.
    fn find_copy(&self, path: &Path) -> Result<PathBuf, Error> {
        let places = [path.to_owned(), self.folders.rosters().join(path)];
        places.into_iter().find(|place| place.exists()).ok_or_else(|| Error::NoFile(path.into()))
    }

    /// Moves a copy that was on offer out of the way. Any other file stays where it is.
    fn put_away(&self, name: &RosterName, path: &Path) -> Result<Option<PathBuf>, Error> {
        let is_it = |offered: &PathBuf| offered.canonicalize().ok() == path.canonicalize().ok();
        let backups = self.backups_of(name);
        if let Some(state) = backups.unmerged().into_iter().map(|one| one.path).find(is_it) {
            return Ok(Some(backups.archive(&state)?));
        }
        let Some(copy) = self.conflict_copies(name).into_iter().find(is_it) else {
            return Ok(None);
        };
        Ok(Some(crate::store::set_aside(&copy, &self.folders.set_aside())?))
    }
}

/// The edits that carry out `resolutions`. One that has been settled meanwhile is passed over.
pub(in crate::library) fn resolving(roster: &Roster, resolutions: &[Resolution]) -> Vec<Change> {
    let mut by_character: HashMap<&CharacterId, Vec<&Resolution>> = HashMap::new();
    for resolution in resolutions {
        by_character.entry(&resolution.character).or_default().push(resolution);
    }
    let edit = |before: &Arc<Character>| {
        let resolve =
            |one: Character, answer: &&Resolution| one.resolve(&answer.conflict, answer.keep);
        let after = by_character.get(&before.id)?.iter().fold((**before).clone(), resolve);
        (after != **before).then(|| Change::Edit { before: before.clone(), after: stamped(after) })
    };
    roster.iter().filter_map(edit).collect()
}
