//! Earlier contents of one file, thinning out with age.
//!
//! Beside the dated backups lies `latest.json`, a copy of the last save. Without it, damage to a
//! file would cost the last edit made. The next save turns it into a dated backup.
//!
//! A window makes that copy of a large file only once the edits pause, so that each is written once.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};

use super::StoreError;
use super::error::{Doing, IoAction, if_present};
use super::fs::{copy_synced, make_folder, sync_folder, write_whole};
use super::thinning::{Dated, Keep, expired};

const LATEST: &str = "latest";
const DATED: &str = "%Y-%m-%dT%H-%M-%S%.3fZ";
/// How a backup's id ends.
const ENDINGS: [(Keep, &str); 4] = [
    (Keep::Pinned, "-pinned"),
    (Keep::Archived, "-archived"),
    (Keep::Unmerged, "-unmerged"),
    (Keep::Usual, ""),
];

#[derive(Clone, Debug)]
pub struct Backups {
    folder: PathBuf,
    /// For the backup that is taken next.
    keep: Keep,
    copies_later: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub id: String,
    /// When these contents were saved.
    pub saved: Timestamp,
    pub keep: Keep,
    pub path: PathBuf,
}

impl Backups {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, keep: Keep::Usual, copies_later: false }
    }

    /// The same backups, but a save leaves [`Backups::thin`] and [`Backups::follow`] to the caller.
    pub fn copying_later(self) -> Self {
        Self { copies_later: true, ..self }
    }

    /// The same backups, but the one that is taken next stays for the full 30 days.
    pub fn pinning(self) -> Self {
        Self { keep: Keep::Pinned, ..self }
    }

    /// Like [`Backups::pinning`], for contents that the user has given up.
    pub fn archiving(self) -> Self {
        Self { keep: Keep::Archived, ..self }
    }

    /// The backups of the file at `live`, newest first. A copy of its present contents is not one.
    pub fn list(&self, live: &Path) -> Result<Vec<Backup>, StoreError> {
        // A failing disk changes a file's bytes without changing its size or date.
        let is_copy = self.mirrors(live) && fs::read(live).ok() == fs::read(self.path(LATEST)).ok();
        let latest = self.describe(LATEST.into(), Keep::Usual).filter(|_| !is_copy);
        let dated = self.dated()?.into_iter().rev();
        Ok(latest
            .into_iter()
            .chain(dated.filter_map(|one| self.describe(one.id, one.keep)))
            .collect())
    }

    /// The backups that may hold work which the file at `live` lacks, if something has replaced it.
    pub fn possibly_newer(&self, live: &Path) -> Vec<Backup> {
        let Ok(file) = fs::metadata(live) else { return Vec::new() };
        let latest = self.describe(LATEST.into(), Keep::Usual).filter(|_| !self.mirrors(live));
        // A tool that puts a whole older folder in place replaces `latest.json` too. Unless it sets
        // the files' dates, as our saves do, they say only when they were copied.
        let is_undated = (file.mtime(), file.mtime_nsec()) == (file.ctime(), file.ctime_nsec());
        let saved = file.modified().ok().and_then(|time| Timestamp::try_from(time).ok());
        let soon = Timestamp::now() + SignedDuration::from_hours(24);
        let plausible = self.described().filter(|backup| backup.saved < soon);
        let newest = plausible.max_by_key(|backup| backup.saved).filter(|backup| {
            matches!(backup.keep, Keep::Usual | Keep::Pinned)
                && (is_undated || Some(backup.saved) > saved)
        });
        latest.into_iter().chain(newest).collect()
    }

    /// The backups that hold work which the file has lost, and that the user has yet to answer for.
    /// The newest is first.
    pub fn unmerged(&self) -> Vec<Backup> {
        let unmerged = self.described().filter(|backup| backup.keep == Keep::Unmerged);
        let mut unmerged: Vec<Backup> = unmerged.collect();
        unmerged.sort_by_key(|backup| std::cmp::Reverse(backup.saved));
        unmerged
    }

    pub fn mark_unmerged(&self, backup: &Backup) -> Result<(), StoreError> {
        self.rename(&backup.path, Keep::Unmerged).map(drop)
    }

    /// Keeps contents that are in no file any more, as an unmerged backup.
    pub fn add_unmerged(&self, bytes: &[u8]) -> Result<(), StoreError> {
        self.make_folder()?;
        write_whole(&self.free_path(Keep::Unmerged), bytes)
    }

    /// Makes up the copy of a save whose file has gone, unless a later save has left its own.
    pub fn add_missing_latest(&self, bytes: &[u8]) -> Result<(), StoreError> {
        self.make_folder()?;
        if self.path(LATEST).exists() { Ok(()) } else { write_whole(&self.path(LATEST), bytes) }
    }

    /// Keeps `backup` for 30 days if it is the last save, which would soon be thinned with the rest.
    pub fn pin_if_latest(&self, backup: &Backup) -> Result<(), StoreError> {
        if backup.id == LATEST { self.date_latest(Keep::Pinned) } else { Ok(()) }
    }

    /// Pins the backup at `path`, never to offer it for merging again, and says where it is.
    pub fn archive(&self, path: &Path) -> Result<PathBuf, StoreError> {
        self.rename(path, Keep::Archived)
    }

    /// Takes what `live` holds as the last save, whoever wrote it.
    pub fn follow(&self, live: &Path) -> Result<(), StoreError> {
        if !self.mirrors(live) {
            self.make_folder()?;
            self.date_latest(self.keep)?;
            self.after_save(live);
        }
        Ok(())
    }

    /// Whether `latest.json` is a copy of the file at `live`.
    pub fn mirrors(&self, live: &Path) -> bool {
        let key = |path: &Path| {
            fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok()
        };
        key(live).is_some_and(|live| key(&self.path(LATEST)) == Some(live))
    }

    /// Hands these backups to a file that has been renamed, joining any that its new name had.
    pub fn move_to(&self, other: &Self) -> Result<(), StoreError> {
        other.make_folder()?;
        other.date_latest(other.keep)?;
        for id in super::list(&self.folder, ".json")? {
            fs::rename(self.path(&id), other.path(&id)).doing(IoAction::Move, &self.folder)?;
        }
        let _ = fs::remove_dir(&self.folder);
        Ok(())
    }

    /// Keeps the contents of `live`, which are about to be replaced.
    pub(super) fn keep(&self, live: &Path) -> Result<(), StoreError> {
        self.make_folder()?;
        let mirrored = self.mirrors(live);
        // If something else has deleted the file, the copy of its last save is all there is.
        self.date_latest(if live.exists() { self.keep } else { Keep::Archived })?;
        if !mirrored && live.exists() {
            let kept = self.free_path(self.keep);
            // The file is about to give up its name, so a second name keeps it with no copying.
            if !(self.copies_later && fs::hard_link(live, &kept).is_ok()) {
                copy_synced(live, &kept).doing(IoAction::BackUp, live)?;
            }
        }
        sync_folder(&self.folder).doing(IoAction::BackUp, live)
    }

    /// Copies the new contents and thins the old. The save itself is safe by now, so a failure
    /// here is no failure of it; the next save makes up the missing copy.
    pub(super) fn after_save(&self, live: &Path) {
        if !self.copies_later {
            self.thin();
            let _ = copy_synced(live, &self.path(LATEST));
        }
    }

    /// Removes the backups that have had their time.
    pub fn thin(&self) {
        for old in expired(&self.dated().unwrap_or_default(), Timestamp::now().as_second()) {
            let _ = fs::remove_file(self.path(&old.id));
        }
    }

    fn make_folder(&self) -> Result<(), StoreError> {
        self.folder.parent().into_iter().chain([&*self.folder]).try_for_each(make_folder)
    }

    fn date_latest(&self, keep: Keep) -> Result<(), StoreError> {
        self.rename(&self.path(LATEST), keep).map(drop)
    }

    fn rename(&self, path: &Path, keep: Keep) -> Result<PathBuf, StoreError> {
        let renamed = self.free_path(keep);
        if_present(fs::rename(path, &renamed)).doing(IoAction::KeepBackup, &self.folder)?;
        Ok(renamed)
    }

    fn free_path(&self, keep: Keep) -> PathBuf {
        let paths = |when: Timestamp| {
            ENDINGS.map(|(keep, ending)| {
                (keep, self.path(&format!("{}{ending}", when.strftime(DATED))))
            })
        };
        let mut when = Timestamp::now();
        while paths(when).iter().any(|(_, path)| path.exists()) {
            when += SignedDuration::from_millis(1);
        }
        paths(when)
            .into_iter()
            .find(|(kind, _)| *kind == keep)
            .map(|(_, path)| path)
            .unwrap_or_default()
    }

    fn described(&self) -> impl Iterator<Item = Backup> {
        let all = self.dated().unwrap_or_default().into_iter();
        all.filter_map(|dated| self.describe(dated.id, dated.keep))
    }

    fn describe(&self, id: String, keep: Keep) -> Option<Backup> {
        let path = self.path(&id);
        let saved = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
        Some(Backup { id, saved: saved.try_into().ok()?, keep, path })
    }

    /// Oldest first.
    fn dated(&self) -> Result<Vec<Dated>, StoreError> {
        let describe = |id: String| {
            let (keep, time) = ENDINGS
                .iter()
                .find_map(|(keep, ending)| Some((*keep, id.strip_suffix(ending)?)))?;
            let time = jiff::civil::DateTime::strptime(DATED, time).ok()?;
            let replaced = jiff::tz::Offset::UTC.to_timestamp(time).ok()?.as_second();
            Some(Dated { saved: fs::metadata(self.path(&id)).ok()?.mtime(), replaced, keep, id })
        };
        Ok(super::list(&self.folder, ".json")?.into_iter().filter_map(describe).collect())
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Locked;

    #[test]
    fn the_last_save_of_a_file_that_vanished_is_not_thinned_away() {
        let folder = tempfile::tempdir().unwrap();
        let file = Locked::take(&folder.path().join("a.json")).unwrap();
        let backups = Backups::at(folder.path().join("backups"));
        let save = |contents: &str| _ = file.replace(contents.as_bytes(), Some(&backups)).unwrap();
        ["one", "two", "three"].into_iter().for_each(save);
        fs::remove_file(file.path()).unwrap();
        ["new"; 2 * crate::store::thinning::RECENT_SAVES].into_iter().for_each(save);
        let listed = backups.list(file.path()).unwrap();
        assert!(listed.iter().any(|backup| fs::read(&backup.path).unwrap() == b"three"));
    }

    #[test]
    fn the_last_save_outlives_damage_or_deletion() {
        let folder = tempfile::tempdir().unwrap();
        let file = Locked::take(&folder.path().join("a.json")).unwrap();
        let backups = Backups::at(folder.path().join("backups"));
        let contents = || -> Vec<String> {
            let listed = backups.list(file.path()).unwrap();
            listed.iter().map(|backup| fs::read_to_string(&backup.path).unwrap()).collect()
        };
        file.replace(b"one", Some(&backups)).unwrap();
        file.replace(b"two", Some(&backups)).unwrap();
        assert_eq!(contents(), ["one"]);

        fs::write(file.path(), "by hand").unwrap();
        assert_eq!(contents(), ["two", "one"]);
        file.replace(b"three", Some(&backups)).unwrap();
        assert_eq!(contents(), ["by hand", "two", "one"]);

        fs::remove_file(file.path()).unwrap();
        file.replace(b"four", Some(&backups)).unwrap();
        assert_eq!(contents(), ["three", "by hand", "two", "one"]);
    }
}
