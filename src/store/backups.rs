//! Earlier contents of one file, thinning out with age.
//!
//! Beside the dated backups lies `latest.json`, a copy of the last save. Without it, damage to a
//! file would cost the last edit made. The next save turns it into a dated backup.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};

use super::StoreError;
use super::error::{Doing, if_present};
use super::write::{copy_synced, make_folder, sync_folder};

const LATEST: &str = "latest";
const DATED: &str = "%Y-%m-%dT%H-%M-%S%.3fZ";
const RECENT_SAVES: usize = 10;
const HOUR: i64 = 60 * 60;
const DAY: i64 = 24 * HOUR;

#[derive(Clone, Debug)]
pub struct Backups {
    folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub id: String,
    /// When these contents were saved.
    pub saved: Timestamp,
    pub path: PathBuf,
}

impl Backups {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The backups of the file at `live`, newest first. A copy of its present contents is not one.
    pub fn list(&self, live: &Path) -> Result<Vec<Backup>, StoreError> {
        let latest = (!self.mirrors(live)).then(|| LATEST.to_owned());
        let ids = latest.into_iter().chain(self.dated()?.into_iter().rev().map(id_of));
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
        self.date_latest()?;
        if !mirrored && live.exists() {
            copy_synced(live, &self.free_path()).doing("back up", live)?;
        }
        sync_folder(&self.folder).doing("back up", live)
    }

    /// Copies the new contents and thins the old. The save itself is safe by now, so a failure
    /// here is no failure of it; the next save makes up the missing copy.
    pub(super) fn after_save(&self, live: &Path) {
        for taken in expired(&self.dated().unwrap_or_default(), Timestamp::now()) {
            let _ = fs::remove_file(self.path(&id_of(taken)));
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
        let mut when = Timestamp::now();
        while self.path(&id_of(when)).exists() {
            when += SignedDuration::from_millis(1);
        }
        self.path(&id_of(when))
    }

    /// When each dated backup was taken, oldest first.
    fn dated(&self) -> Result<Vec<Timestamp>, StoreError> {
        let taken = |id: &String| {
            let time = jiff::civil::DateTime::strptime(DATED, id).ok()?;
            jiff::tz::Offset::UTC.to_timestamp(time).ok()
        };
        Ok(super::list(&self.folder, ".json")?.iter().filter_map(taken).collect())
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }
}

fn id_of(taken: Timestamp) -> String {
    taken.strftime(DATED).to_string()
}

/// Which of `taken`, oldest first, are no longer needed.
///
/// Each hour and day keeps its first backup, which is the one from before any burst of edits.
/// Backups from the future, left by a wrong clock, wait until their time comes.
fn expired(taken: &[Timestamp], now: Timestamp) -> Vec<Timestamp> {
    let now = now.as_second();
    let past = &taken[..taken.partition_point(|time| time.as_second() <= now + 1)];
    let mut periods = HashSet::new();
    let needed = |time: &Timestamp, periods: &mut HashSet<(i64, i64)>| match time.as_second() {
        second if now - second < DAY => periods.insert((HOUR, second / HOUR)),
        second if now - second < 30 * DAY => periods.insert((DAY, second / DAY)),
        _ => false,
    };
    let older = &past[..past.len().saturating_sub(RECENT_SAVES)];
    older.iter().filter(|time| !needed(time, &mut periods)).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Locked;

    /// The backups left after a save at each of `seconds`.
    fn kept_after(seconds: impl IntoIterator<Item = i64>) -> Vec<i64> {
        let mut kept = Vec::new();
        for second in seconds {
            let now = Timestamp::from_second(second).unwrap();
            kept.push(now);
            let gone = expired(&kept, now);
            kept.retain(|time| !gone.contains(time));
        }
        kept.iter().map(|time| time.as_second()).collect()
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
