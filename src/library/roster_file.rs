//! A roster as it is stored.

use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Library, RosterName};
use crate::roster::{Change, History, Roster, changes_to_merge};
use crate::store::{self, Backups, Format, Locked, Stamp, StoreError, Unknown};

const FORMAT: Format = Format { name: "hearthside-roster", version: 1, megabytes: 256 };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RosterFile {
    /// The file's name is what counts. This is read only when that had to be shortened.
    #[serde(default)]
    pub name: String,
    pub characters: Roster,
    #[serde(
        default,
        rename = "merge_history",
        deserialize_with = "history_or_none",
        skip_serializing_if = "History::is_empty"
    )]
    pub history: History,
    #[serde(flatten)]
    unknown: Unknown,
}

/// Without its history a roster is still whole. A merge only has to ask more.
fn history_or_none<'de, D: Deserializer<'de>>(json: D) -> Result<History, D::Error> {
    Ok(serde_json::from_value(Deserialize::deserialize(json)?).unwrap_or_default())
}

/// A roster as it was on disk at one moment.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    pub file: RosterFile,
    /// `None` if there was no file.
    pub stamp: Option<Stamp>,
}

impl RosterFile {
    pub fn load(path: &Path) -> Result<Loaded, StoreError> {
        let Some((mut file, stamp)) = FORMAT.load::<Self>(path)? else {
            return Ok(Loaded::default());
        };
        Format::drop_header(&mut file.unknown);
        Ok(Loaded { file, stamp: Some(stamp) })
    }

    /// Like [`RosterFile::load`], but `None` if there is no file.
    pub fn load_existing(path: &Path) -> Result<Option<Self>, StoreError> {
        let Loaded { file, stamp } = Self::load(path)?;
        Ok(stamp.map(|_| file))
    }

    /// This file with other characters, and with that change in its history.
    pub fn followed_by(mut self, characters: Roster) -> Self {
        self.history.catch_up(&self.characters);
        self.history.record(&self.characters, &characters);
        Self { characters, ..self }
    }

    /// Brings in what was done to `other`, and gives the changes that this made.
    pub fn merge(&mut self, mut other: Self) -> Vec<Change> {
        self.history.catch_up(&self.characters);
        other.history.catch_up(&other.characters);
        let changes = changes_to_merge(
            (&self.characters, &self.history),
            (&other.characters, &other.history),
        );
        self.characters.apply(&changes);
        self.history.join(&other.history, &changes);
        for (key, value) in other.unknown {
            self.unknown.entry(key).or_insert(value);
        }
        changes
    }

    /// Whether `known`, a state that this roster was once in, has work that this file has not.
    pub fn lacks_work_in(&self, known: &Self) -> bool {
        let last_change = |file: &Self| file.characters.iter().map(|one| one.modified).max();
        // An editor or an older release leaves no revision, so there only the dates can tell.
        let is_behind = !self.history.includes(&known.history)
            || (last_change(self) < last_change(known)
                && !known.history.ends_in(&known.characters));
        is_behind && !self.clone().merge(known.clone()).is_empty()
    }

    pub fn encode(&self, path: &Path) -> Result<Vec<u8>, StoreError> {
        FORMAT.encode(self, path)
    }

    pub fn save(
        mut self,
        lock: &Locked,
        name: &RosterName,
        backups: &Backups,
    ) -> Result<Loaded, StoreError> {
        name.as_str().clone_into(&mut self.name);
        let stamp = lock.replace(&self.encode(lock.path())?, Some(backups))?;
        Ok(Loaded { file: self, stamp: Some(stamp) })
    }

    /// Writes a copy anywhere the user likes.
    pub fn save_copy(&self, path: &Path) -> Result<(), StoreError> {
        store::write_whole(path, &self.encode(path)?)
    }
}

impl Library {
    pub(super) fn lock(&self, name: &RosterName) -> Result<Locked, StoreError> {
        self.folders.lock(&self.roster_path(name))
    }

    pub(super) fn backups_of(&self, name: &RosterName) -> Backups {
        Backups::at(self.folders.backups().join(name.stem()))
    }

    /// Saves `characters` in the place of those in `present`, the roster as it is on disk.
    pub(super) fn save(
        &self,
        lock: &Locked,
        name: &RosterName,
        present: RosterFile,
        characters: Roster,
    ) -> Result<Loaded, StoreError> {
        self.keep_lost_work(name, &present)?;
        present.followed_by(characters).save(lock, name, &self.backups_of(name))
    }
}
