//! The roster in view as the writer knows it, which outlives its file and its folder.

use std::sync::Arc;

use crate::library::roster_file::{Loaded, RosterFile};
use crate::library::{Error, FolderId, Library, RosterName};
use crate::roster::Character;
use crate::store::{Stamp, StoreError};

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
}

impl OpenRoster {
    pub fn new(name: RosterName) -> Self {
        Self { name, loaded: None, deleted: None, folder: None, is_outdated: true }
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

    pub fn note_save(&mut self, saved: Loaded, library: &Library) {
        (self.loaded, self.deleted) = (Some(saved), None);
        self.folder = library.folders.identify();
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
