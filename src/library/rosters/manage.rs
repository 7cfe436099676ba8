//! Making, renaming and deleting whole rosters.

use crate::library::roster_file::RosterFile;
use crate::library::{Error, Library, RosterName};
use crate::roster::Roster;

impl Library {
    pub(in crate::library) fn create_roster(
        &self,
        name: &RosterName,
        file: RosterFile,
    ) -> Result<(), Error> {
        let lock = self.lock(name)?;
        self.require_free(name)?;
        self.write(&lock, name, file, &self.backups_of(name))?;
        Ok(())
    }

    pub(in crate::library) fn rename_roster(
        &self,
        from: &RosterName,
        to: &RosterName,
    ) -> Result<(), Error> {
        self.require(from)?;
        self.require_free(to)?;
        // Locks are always taken in one order, so that two renames cannot wait for each other.
        let (old, new) = if from.stem() < to.stem() {
            (self.lock(from)?, self.lock(to)?)
        } else {
            let new = self.lock(to)?;
            (self.lock(from)?, new)
        };
        self.require_free(to)?;
        let loaded = RosterFile::load(old.path())?;
        if loaded.stamp.is_some() {
            old.rename_to(&new)?;
        }
        drop((old, new));
        // The roster has its new name by now. If what follows fails, the backups stay listed under
        // the old name, and the next save writes the new one inside the file.
        let _ = self.backups_of(from).move_to(&self.backups_of(to));
        let lock = self.lock(to)?;
        let resaved = RosterFile::load(lock.path())
            .and_then(|now| self.save(&lock, to, now.file.clone(), now.file.characters));
        match resaved {
            Err(error) if loaded.stamp.is_none() => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Deletes a roster, unless it holds anything but `expected`. Its backups stay.
    pub(in crate::library) fn delete_roster(
        &self,
        name: &RosterName,
        expected: &Roster,
    ) -> Result<RosterFile, Error> {
        let lock = self.lock(name)?;
        let file = RosterFile::load(lock.path())?.file;
        if file.characters != *expected {
            return Err(Error::RosterChanged(name.as_str().to_owned()));
        }
        lock.remove(&self.backups_of(name).archiving())?;
        Ok(file)
    }

    fn require_free(&self, name: &RosterName) -> Result<(), Error> {
        if self.is_written(name) {
            return Err(Error::RosterExists(name.as_str().to_owned()));
        }
        Ok(())
    }
}
