//! A roster as it is stored.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Library, RosterName};
use crate::roster::Roster;
use crate::store::{self, Backups, Format, Locked, Stamp, StoreError, Unknown};

const FORMAT: Format = Format { name: "hearthside-roster", version: 1, megabytes: 256 };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RosterFile {
    /// The file's name is what counts. This is read only when that had to be shortened.
    #[serde(default)]
    pub name: String,
    pub characters: Roster,
    #[serde(flatten)]
    unknown: Unknown,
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

    pub fn save(
        mut self,
        lock: &Locked,
        name: &RosterName,
        backups: &Backups,
    ) -> Result<Loaded, StoreError> {
        name.as_str().clone_into(&mut self.name);
        let stamp = lock.replace(&FORMAT.encode(&self, lock.path())?, Some(backups))?;
        Ok(Loaded { file: self, stamp: Some(stamp) })
    }

    /// Writes a copy anywhere the user likes.
    pub fn save_copy(&self, path: &Path) -> Result<(), StoreError> {
        store::write_whole(path, &FORMAT.encode(self, path)?)
    }
}

impl Library {
    pub(super) fn lock(&self, name: &RosterName) -> Result<Locked, StoreError> {
        Locked::take(&self.roster_path(name))
    }

    pub(super) fn backups_of(&self, name: &RosterName) -> Backups {
        Backups::at(self.folders.backups().join(name.stem()))
    }

    pub(super) fn save(
        &self,
        lock: &Locked,
        name: &RosterName,
        file: RosterFile,
    ) -> Result<Loaded, StoreError> {
        file.save(lock, name, &self.backups_of(name))
    }
}
