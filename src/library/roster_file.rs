//! A roster as it is stored.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::old_formats::Roster1;
use super::roster_text::RosterText;
use super::{Library, RosterName};
use crate::roster::{Change, Character, History, Roster, Table, changes_to_merge};
use crate::store::{self, Backups, Format, Locked, Stamp, StoreError, Unknown, Version};

const FORMAT: Format =
    Format { name: "hearthside-roster", version: RosterFile::NUMBER, megabytes: 256 };
/// How many backups are searched for the state that an editor started from.
const BACKUPS_SEARCHED: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RosterFile {
    /// The file's name is what counts. This is read only when that had to be shortened.
    #[serde(default)]
    pub name: String,
    #[schemars(with = "Vec<Character>")]
    pub characters: Roster,
    /// The party, notes and encounters. In memory they are part of `characters`.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    table: Table,
    #[serde(
        default,
        rename = "merge_history",
        deserialize_with = "history_or_none",
        skip_serializing_if = "History::is_empty"
    )]
    #[schemars(with = "Unknown", description = "What the last saves changed. Leave it as it is.")]
    pub history: Box<History>,
    /// The date of the file that this was read from.
    #[serde(skip)]
    written: Option<Timestamp>,
    #[serde(flatten)]
    unknown: Unknown,
}

impl Version for RosterFile {
    const NUMBER: u64 = 2;
    type Previous = Roster1;
}

impl From<Roster1> for RosterFile {
    fn from(mut old: Roster1) -> Self {
        let characters = old.take_characters();
        Self { name: old.name, characters, unknown: old.unknown, ..Self::default() }
    }
}

/// Without its history a roster is still whole. A merge only has to ask more.
fn history_or_none<'de, D: Deserializer<'de>>(json: D) -> Result<Box<History>, D::Error> {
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
        let Some((mut file, stamp)) = FORMAT.load_and_migrate::<Self>(path)? else {
            return Ok(Loaded::default());
        };
        Format::drop_header(&mut file.unknown);
        file.characters.set_table(std::mem::take(&mut file.table));
        file.written = stamp.modified();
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
        self.is_behind(known) && !self.clone().merge(known.clone()).is_empty()
    }

    /// Whether there is no telling if this file has the work in `known`, and some reason to doubt it.
    pub fn may_lack_work_in(&self, known: &Self) -> bool {
        let is_missing = |one: &Arc<Character>| self.characters.get(&one.id).is_none();
        !self.history.includes(&known.caught_up_history())
            && (self.history.is_far_ahead_of(&known.history)
                || known
                    .characters
                    .table()
                    .encounters
                    .iter()
                    .any(|one| self.characters.table().encounter(&one.id).is_none())
                || known.characters.iter().any(is_missing))
    }

    fn is_behind(&self, known: &Self) -> bool {
        let (own, whole) = (&self.history, known.caught_up_history());
        if own.includes(&whole) || own.is_far_ahead_of(&whole) {
            return false;
        }
        if !own.includes(&known.history) {
            return true;
        }
        // What is left is a change by an editor or an older release, which leave no revision.
        // Unless all of this file's own changes are accounted for, only the dates can tell.
        let is_later = |one: &Arc<Character>| match self.characters.get(&one.id) {
            Some(ours) => one.modified > ours.modified,
            None => self.written.is_some_and(|written| one.modified > Some(written)),
        };
        (own.is_complete_since(&whole) && own.ends_in(&self.characters))
            || known.characters.iter().any(is_later)
    }

    fn caught_up_history(&self) -> History {
        let mut history = (*self.history).clone();
        history.catch_up(&self.characters);
        history
    }

    pub fn encode(&self, path: &Path) -> Result<Vec<u8>, StoreError> {
        self.with_pieces(path, &mut RosterText::default(), |pieces| Ok(pieces.concat()))
    }

    /// Hands the file's bytes to `write`. They are made from `text` as far as that still holds.
    fn with_pieces<T>(
        &self,
        path: &Path,
        text: &mut RosterText,
        write: impl FnOnce(&[&[u8]]) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let table = Table::clone(self.characters.table());
        let frame = Self { characters: Roster::default(), table, ..self.clone() };
        let frame = FORMAT.encode(&frame, path)?;
        text.update(&self.characters).map_err(|error| StoreError::unwritable(error, path))?;
        let pieces = text.within(&frame);
        FORMAT.check_size(pieces.iter().map(|piece| piece.len()).sum(), path)?;
        write(&pieces)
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

    /// Makes `file` the roster, just as it is.
    pub(super) fn write(
        &self,
        lock: &Locked,
        name: &RosterName,
        file: RosterFile,
        backups: &Backups,
    ) -> Result<Loaded, StoreError> {
        self.write_reusing(&mut RosterText::default(), lock, name, file, backups)
    }

    /// Like [`Library::write`], for whoever keeps the text of the last save.
    pub(super) fn write_reusing(
        &self,
        text: &mut RosterText,
        lock: &Locked,
        name: &RosterName,
        mut file: RosterFile,
        backups: &Backups,
    ) -> Result<Loaded, StoreError> {
        FORMAT.keep_if_older(lock, &self.folders.old_formats())?;
        name.as_str().clone_into(&mut file.name);
        let stamp = file.with_pieces(lock.path(), text, |pieces| {
            lock.replace_with_pieces(pieces, Some(backups))
        })?;
        Ok(Loaded { file, stamp: Some(stamp) })
    }

    /// Saves `characters` in the place of those in `present`, the roster as it is on disk.
    pub(super) fn save(
        &self,
        lock: &Locked,
        name: &RosterName,
        present: RosterFile,
        characters: Roster,
    ) -> Result<Loaded, StoreError> {
        self.write(lock, name, self.next_file(name, present, characters)?, &self.backups_of(name))
    }

    /// The file that [`Library::save`] writes. The roster must be locked.
    pub(super) fn next_file(
        &self,
        name: &RosterName,
        mut present: RosterFile,
        characters: Roster,
    ) -> Result<RosterFile, StoreError> {
        self.keep_lost_work(name, &present)?;
        self.record_hand_edits(name, &mut present);
        present.history.record(&present.characters, &characters);
        Ok(RosterFile { characters, ..present })
    }

    /// Brings a file's history up to date with its characters. An editor leaves no revision, but
    /// if a backup holds what it started from, its changes are known all the same.
    pub(super) fn record_hand_edits(&self, name: &RosterName, file: &mut RosterFile) {
        if file.history.ends_in(&file.characters) {
            return;
        }
        let backups = self.backups_of(name).list(&self.roster_path(name)).unwrap_or_default();
        let searched = if file.history.is_empty() { 0 } else { BACKUPS_SEARCHED };
        let mut states = backups
            .iter()
            .take(searched)
            .filter_map(|backup| RosterFile::load_existing(&backup.path).ok().flatten());
        match states.find(|state| file.history.ends_in(&state.characters)) {
            Some(start) => file.history.record(&start.characters, &file.characters),
            None => file.history.catch_up(&file.characters),
        }
    }
}
