//! The roster in view as the writer knows it, which outlives its file and its folder.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::library::roster_file::{Loaded, RosterFile};
use crate::library::roster_text::RosterText;
use crate::library::{Error, FolderId, Library, OtherCopy, RosterName};
use crate::roster::Character;
use crate::store::{Locked, Stamp, StoreError};

pub struct OpenRoster {
    pub name: RosterName,
    /// The last good state on disk. It is empty if the file has been deleted.
    loaded: Option<Loaded>,
    /// What the file held before it was deleted.
    deleted: Option<RosterFile>,
    /// The folder that it was last read from, or saved in.
    folder: Option<FolderId>,
    /// Whether the session needs a new view.
    pub is_outdated: bool,
    text: RosterText,
    /// When `loaded` was saved, if that was by us and it has yet to be copied into the backups.
    uncopied: Option<Instant>,
}

impl OpenRoster {
    pub fn new(name: RosterName) -> Self {
        let text = RosterText::default();
        Self {
            name,
            loaded: None,
            deleted: None,
            folder: None,
            is_outdated: true,
            text,
            uncopied: None,
        }
    }

    /// The last state that was in the roster's file, whether or not the file is still there.
    pub fn held(&self) -> Option<&RosterFile> {
        let written = self.loaded.as_ref().filter(|loaded| loaded.stamp.is_some());
        written.map(|loaded| &loaded.file).or(self.deleted.as_ref())
    }

    /// The roster as it is on disk now, read again only if it has changed.
    pub fn current(&mut self, library: &Library) -> Result<Loaded, Error> {
        library.folders.require_present()?;
        let (path, folder) = (library.roster_path(&self.name), library.folders.identify());
        let stamp = Stamp::of(&path)?;
        if let Some(loaded) = self.loaded.as_ref().filter(|loaded| loaded.stamp == stamp) {
            return Ok(loaded.clone());
        }
        if self.uncopied.is_some() {
            self.back_up_from_memory(library)?;
            self.uncopied = None;
        }
        let new = RosterFile::load(&path)?;
        // A command that is run while a drive is away makes a new folder, with a new roster.
        let is_another = |held: &RosterFile| {
            let is_there = |one: &Arc<Character>| new.file.characters.get(&one.id).is_some();
            new.stamp.is_none()
                || !(held.characters.is_empty() || held.characters.iter().any(is_there))
        };
        match (self.held(), new.stamp) {
            (Some(held), _) if folder != self.folder && is_another(held) => {
                return Err(StoreError::FolderGone { path: library.folders.root().into() }.into());
            }
            (Some(held), Some(_)) if new.file.lacks_work_in(held) => {
                library.keep_held_state(&self.name, held)?;
            }
            _ => {}
        }
        self.deleted = self.held().filter(|_| new.stamp.is_none()).cloned();
        (self.folder, self.is_outdated) = (folder, true);
        Ok(self.loaded.insert(new).clone())
    }

    /// Makes `file` the roster. The backups of a large one are left to [`OpenRoster::back_up`].
    pub fn write(
        &mut self,
        lock: &Locked,
        file: RosterFile,
        library: &Library,
    ) -> Result<(), Error> {
        let (backups, is_large) = (library.backups_of(&self.name), self.is_large());
        let backups = if is_large { backups.copying_later() } else { backups };
        let saved = library.write_reusing(&mut self.text, lock, &self.name, file, &backups)?;
        self.uncopied = is_large.then(Instant::now);
        (self.loaded, self.deleted) = (Some(saved), None);
        self.folder = library.folders.identify();
        Ok(())
    }

    /// The stamp of the file as last read or written.
    pub fn stamp(&self) -> Option<Stamp> {
        self.loaded.as_ref()?.stamp
    }

    /// Whether copying the file takes long enough to be noticed.
    pub fn is_large(&self) -> bool {
        const MEGABYTES: u64 = 8;
        self.stamp().is_some_and(|stamp| stamp.exceeds(MEGABYTES))
    }

    pub fn thin_backups(&self, library: &Library) {
        if self.uncopied.is_some()
            && let Ok(_lock) = library.lock(&self.name)
        {
            library.backups_of(&self.name).thin();
        }
    }

    pub fn has_waited_for_backup(&self, pause: Duration) -> bool {
        self.uncopied.is_some_and(|saved| saved.elapsed() >= pause)
    }

    /// Copies the last save into the backups, if that is still to do. The save itself is safe, so
    /// a failure is not reported, and the next call tries again.
    pub fn back_up(&mut self, library: &Library) {
        if self.uncopied.is_some() {
            self.uncopied = self.copy_last_save(library).is_err().then(Instant::now);
        }
    }

    fn copy_last_save(&self, library: &Library) -> Result<(), StoreError> {
        let lock = library.lock(&self.name)?;
        match Stamp::of(lock.path()).ok().flatten() == self.stamp() {
            true => library.backups_of(&self.name).follow(lock.path()),
            false => self.back_up_from_memory(library),
        }
    }

    /// For a save that something has replaced, damaged or deleted before it was copied.
    fn back_up_from_memory(&self, library: &Library) -> Result<(), StoreError> {
        let Some(saved) = self.held() else { return Ok(()) };
        let bytes = saved.encode(&library.roster_path(&self.name))?;
        library.backups_of(&self.name).add_missing_latest(&bytes)
    }

    /// Does ahead of time what the first save would otherwise spend longest on.
    pub fn prepare_for_saving(&mut self) {
        if let Some(loaded) = &self.loaded {
            loaded.file.characters.checksum();
            let _ = self.text.update(&loaded.file.characters);
        }
    }

    pub fn other_copies(&self, library: &Library) -> Vec<OtherCopy> {
        let read = self.loaded.clone().unwrap_or_default();
        library.other_copies_knowing(&self.name, &read, self.uncopied.is_some())
    }

    /// What to go on showing, if `error` means that the file is out of reach and not that it is bad.
    pub fn kept_through(&self, error: &Error) -> Option<RosterFile> {
        use StoreError::{BrokenLink, FolderGone, Io};
        let is_out_of_reach =
            matches!(error, Error::Store(FolderGone { .. } | BrokenLink { .. } | Io { .. }));
        let last_good = self.held().or(self.loaded.as_ref().map(|loaded| &loaded.file));
        last_good.filter(|_| is_out_of_reach).cloned()
    }
}
