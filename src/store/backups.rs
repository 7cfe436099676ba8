//! Earlier contents of one file, thinning out with age.
//!
//! Beside the dated backups lies `latest.json`, a copy of the last save. Without it, damage to a
//! file would cost the last edit made. The next save turns it into a dated backup.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};

use super::StoreError;
use super::error::{Doing, if_present};
use super::write::{copy_synced, make_folder, sync_folder};

const LATEST: &str = "latest";
const DATED: &str = "%Y-%m-%dT%H-%M-%S%.3fZ";
/// Ends the id of a backup taken before a restore or a deletion.
const PINNED: &str = "-pinned";
const RECENT_SAVES: usize = 10;
/// Contents that stood for this many seconds were not one step in a burst of edits.
const SETTLED: i64 = 5 * 60;
const HOUR: i64 = 60 * 60;
const DAY: i64 = 24 * HOUR;

#[derive(Clone, Debug)]
pub struct Backups {
    folder: PathBuf,
    pinning: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub id: String,
    /// When these contents were saved.
    pub saved: Timestamp,
    pub path: PathBuf,
}

/// A backup as thinning sees it. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
struct Dated {
    id: String,
    saved: i64,
    replaced: i64,
}

impl Backups {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, pinning: false }
    }

    /// The same backups, but the one that is taken next stays for the full 30 days.
    pub fn pinning(self) -> Self {
        Self { pinning: true, ..self }
    }

    /// The backups of the file at `live`, newest first. A copy of its present contents is not one.
    pub fn list(&self, live: &Path) -> Result<Vec<Backup>, StoreError> {
        // A failing disk changes a file's bytes without changing its size or date.
        let is_copy = self.mirrors(live) && fs::read(live).ok() == fs::read(self.path(LATEST)).ok();
        let latest = (!is_copy).then(|| LATEST.to_owned());
        let ids = latest.into_iter().chain(self.dated()?.into_iter().rev().map(|dated| dated.id));
        let describe = |id: String| {
            let path = self.path(&id);
            let saved = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
            Some(Backup { id, saved: saved.try_into().ok()?, path })
        };
        Ok(ids.filter_map(describe).collect())
    }

    /// Hands these backups to a file that has been renamed, joining any that its new name had.
    pub fn move_to(&self, other: &Self) -> Result<(), StoreError> {
        make_folder(&other.folder)?;
        other.date_latest()?;
        for id in super::list(&self.folder, ".json")? {
            fs::rename(self.path(&id), other.path(&id)).doing("move", &self.folder)?;
        }
        let _ = fs::remove_dir(&self.folder);
        Ok(())
    }

    /// Keeps the contents of `live`, which are about to be replaced.
    pub(super) fn keep(&self, live: &Path) -> Result<(), StoreError> {
        make_folder(&self.folder)?;
        let mirrored = self.mirrors(live);
        // If something else has deleted the file, the copy of its last save is all there is.
        Self { pinning: self.pinning || !live.exists(), ..self.clone() }.date_latest()?;
        if !mirrored && live.exists() {
            copy_synced(live, &self.free_path()).doing("back up", live)?;
        }
        sync_folder(&self.folder).doing("back up", live)
    }

    /// Copies the new contents and thins the old. The save itself is safe by now, so a failure
    /// here is no failure of it; the next save makes up the missing copy.
    pub(super) fn after_save(&self, live: &Path) {
        for old in expired(&self.dated().unwrap_or_default(), Timestamp::now().as_second()) {
            let _ = fs::remove_file(self.path(&old.id));
        }
        let _ = copy_synced(live, &self.path(LATEST));
    }

    fn date_latest(&self) -> Result<(), StoreError> {
        let renamed = if_present(fs::rename(self.path(LATEST), self.free_path()));
        renamed.map(drop).doing("keep a backup in", &self.folder)
    }

    fn mirrors(&self, live: &Path) -> bool {
        let key = |path: &Path| {
            fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok()
        };
        key(live).is_some_and(|live| key(&self.path(LATEST)) == Some(live))
    }

    fn free_path(&self) -> PathBuf {
        let path =
            |when: Timestamp, ending| self.path(&format!("{}{ending}", when.strftime(DATED)));
        let mut when = Timestamp::now();
        while path(when, "").exists() || path(when, PINNED).exists() {
            when += SignedDuration::from_millis(1);
        }
        path(when, if self.pinning { PINNED } else { "" })
    }

    /// Oldest first.
    fn dated(&self) -> Result<Vec<Dated>, StoreError> {
        let describe = |id: String| {
            let time = jiff::civil::DateTime::strptime(DATED, id.trim_end_matches(PINNED)).ok()?;
            let replaced = jiff::tz::Offset::UTC.to_timestamp(time).ok()?.as_second();
            Some(Dated { saved: fs::metadata(self.path(&id)).ok()?.mtime(), replaced, id })
        };
        Ok(super::list(&self.folder, ".json")?.into_iter().filter_map(describe).collect())
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }
}

/// Which of `all`, oldest first, are no longer needed.
///
/// Each hour and day keeps its first backup, which no later burst of edits can displace. Backups
/// from the future, left by a wrong clock, wait until their time comes.
fn expired(all: &[Dated], now: i64) -> Vec<&Dated> {
    let past = &all[..all.partition_point(|dated| dated.replaced <= now + 1)];
    let mut periods = HashSet::new();
    let mut needed = |Dated { id, saved, replaced }: &Dated| match now - replaced {
        ..DAY => {
            periods.insert((HOUR, replaced / HOUR))
                || replaced - saved >= SETTLED
                || id.ends_with(PINNED)
        }
        age => age < 30 * DAY && (periods.insert((DAY, replaced / DAY)) || id.ends_with(PINNED)),
    };
    past[..past.len().saturating_sub(RECENT_SAVES)].iter().filter(|dated| !needed(dated)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Locked;

    /// The backups left after a save at each of `seconds`.
    fn kept_after(seconds: impl IntoIterator<Item = i64>) -> Vec<i64> {
        let mut kept: Vec<Dated> = Vec::new();
        for now in seconds {
            let saved = kept.last().map_or(now, |last| last.replaced);
            kept.push(Dated { id: String::new(), saved, replaced: now });
            let gone: Vec<Dated> = expired(&kept, now).into_iter().cloned().collect();
            kept.retain(|dated| !gone.contains(dated));
        }
        kept.iter().map(|dated| dated.replaced).collect()
    }

    #[test]
    fn what_stood_before_a_burst_is_kept_even_late_in_a_busy_hour() {
        assert_eq!(kept_after((0..5).chain(1_800..1_900))[..3], [0, 1_800, 1_890]);
    }

    #[test]
    fn a_burst_of_edits_flushes_nothing_older() {
        let burst = 5 * DAY;
        let kept = kept_after([DAY, burst - HOUR].into_iter().chain(burst..burst + 1_000));
        assert_eq!(kept[..3], [DAY, burst - HOUR, burst]);
        assert_eq!(kept[3..], (burst + 990..burst + 1_000).collect::<Vec<_>>());
    }

    #[test]
    fn steady_saving_leaves_one_an_hour_for_a_day_and_one_a_day_for_a_month() {
        let end = 40 * DAY - 60;
        let kept = kept_after((0..=end).step_by(60));
        let days = (10..39).map(|day| day * DAY);
        let hours = (0..24).map(|hour| 39 * DAY + hour * HOUR);
        let saves = (0..10).rev().map(|back| end - back * 60);
        assert_eq!(kept, days.chain(hours).chain(saves).collect::<Vec<_>>());
    }

    #[test]
    fn the_last_save_of_a_file_that_vanished_is_not_thinned_away() {
        let folder = tempfile::tempdir().unwrap();
        let file = Locked::take(&folder.path().join("a.json")).unwrap();
        let backups = Backups::at(folder.path().join("backups"));
        let save = |contents: &str| _ = file.replace(contents.as_bytes(), Some(&backups)).unwrap();
        ["one", "two", "three"].into_iter().for_each(save);
        fs::remove_file(file.path()).unwrap();
        ["new"; 2 * RECENT_SAVES].into_iter().for_each(save);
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
