//! Finding rosters by name, and reading them.

use std::path::Path;

use crate::library::roster_file::RosterFile;
use crate::library::{Error, Library, RosterName};
use crate::roster::{Roster, collation_key};
use crate::{store, text};

#[derive(Debug)]
pub struct RosterSummary {
    pub name: RosterName,
    /// How many characters it holds, or why that is not known.
    pub characters: Result<usize, Error>,
}

impl Library {
    /// Every roster, in the order of their names. A sync tool's conflict copy is none.
    pub fn roster_names(&self) -> Result<Vec<RosterName>, Error> {
        self.folders.require_present()?;
        let all = store::list(&self.folders.rosters(), ".json")?;
        let stems = all.iter().filter(|stem| self.original_of(stem, &all).is_none());
        let mut names: Vec<RosterName> =
            stems.map(|stem| name_of(&self.path_of_stem(stem), stem.clone())).collect();
        if !names.iter().any(RosterName::is_main) {
            names.push(RosterName::main());
        }
        names.sort_by_cached_key(|name| collation_key(name.as_str()));
        Ok(names)
    }

    /// Every roster with its size. Each is read as it is reached.
    pub fn roster_summaries(&self) -> Result<impl Iterator<Item = RosterSummary> + use<>, Error> {
        let library = self.clone();
        let summary = move |name| RosterSummary {
            characters: library.read(&name).map(|roster| roster.len()),
            name,
        };
        Ok(self.roster_names()?.into_iter().map(summary))
    }

    /// The roster that `typed` names, in any case, or else the name that a new one would have.
    pub fn roster_name(&self, typed: &str) -> Result<RosterName, Error> {
        let wanted = RosterName::new(typed)?;
        if self.is_written(&wanted) {
            return Ok(wanted);
        }
        let mut names = self.roster_names()?.into_iter();
        let found =
            names.find(|name| text::same_ignoring_case(name.as_str().trim(), wanted.as_str()));
        Ok(found.unwrap_or(wanted))
    }

    pub fn existing_roster(&self, typed: &str) -> Result<RosterName, Error> {
        let name = self.roster_name(typed)?;
        self.require(&name)?;
        Ok(name)
    }

    /// `typed` as the name of a new roster, or as a new name for `renaming`.
    pub fn free_roster_name(
        &self,
        typed: &str,
        renaming: Option<&RosterName>,
    ) -> Result<RosterName, Error> {
        let nearest = self.roster_name(typed)?;
        if Some(&nearest) == renaming {
            return Ok(RosterName::new(typed)?);
        }
        if self.is_written(&nearest) {
            return Err(Error::RosterExists(nearest.as_str().to_owned()));
        }
        Ok(nearest)
    }

    pub(in crate::library) fn is_written(&self, name: &RosterName) -> bool {
        self.roster_path(name).symlink_metadata().is_ok()
    }

    pub(in crate::library) fn require(&self, name: &RosterName) -> Result<(), Error> {
        if name.is_main() || self.is_written(name) {
            return Ok(());
        }
        Err(Error::NoRoster(name.as_str().to_owned()))
    }

    pub fn read(&self, name: &RosterName) -> Result<Roster, Error> {
        self.require(name)?;
        Ok(RosterFile::load(&self.roster_path(name))?.file.characters)
    }
}

/// The name of the roster with that stem, whose contents are at `path`.
pub(super) fn name_of(path: &Path, stem: String) -> RosterName {
    let written_inside = || {
        let name = RosterFile::load(path).ok()?.file.name;
        (store::stem_from_name(&name) == stem).then_some(name)
    };
    let name = store::name_from_stem(&stem).or_else(written_inside);
    RosterName::on_disk(name.unwrap_or_else(|| stem.clone()), stem)
}
