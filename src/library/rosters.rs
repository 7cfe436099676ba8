//! Finding rosters, reading them, and changing one under its lock.

use std::path::Path;
use std::sync::Arc;

use super::roster_file::RosterFile;
use super::{Error, Library, RosterName};
use crate::roster::{
    Change, Character, Draft, PlayAction, PlayError, PlayEvents, Roster, collation_key,
};
use crate::rules::Sheet;
use crate::store;
use crate::text;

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

    pub(super) fn is_written(&self, name: &RosterName) -> bool {
        self.roster_path(name).symlink_metadata().is_ok()
    }

    pub(super) fn require(&self, name: &RosterName) -> Result<(), Error> {
        if name.is_main() || self.is_written(name) {
            return Ok(());
        }
        Err(Error::NoRoster(name.as_str().to_owned()))
    }

    pub fn read(&self, name: &RosterName) -> Result<Roster, Error> {
        self.require(name)?;
        Ok(RosterFile::load(&self.roster_path(name))?.file.characters)
    }

    /// The one character whose id or name is `who`.
    pub fn character(&self, name: &RosterName, who: &str) -> Result<Arc<Character>, Error> {
        only(&self.read(name)?, name, who)
    }

    /// Those whom `who` names, each once, or with no names everybody in the order of their names.
    pub fn characters(
        &self,
        name: &RosterName,
        who: &[String],
    ) -> Result<Vec<Arc<Character>>, Error> {
        let roster = self.read(name)?;
        if who.is_empty() {
            let mut all: Vec<_> = roster.iter().cloned().collect();
            all.sort_by_cached_key(|character| collation_key(&character.name));
            return Ok(all);
        }
        let mut seen = std::collections::HashSet::new();
        let named = who.iter().map(|who| only(&roster, name, who));
        named.filter(|one| one.as_ref().map_or(true, |one| seen.insert(one.id.clone()))).collect()
    }

    /// Adds a character, making the roster if need be.
    pub fn add(&self, name: &RosterName, draft: &Draft) -> Result<Arc<Character>, Error> {
        let character = stamped(draft.finish().map_err(Error::Invalid)?);
        self.change(name, |_| Ok(Change::Add(character)))
    }

    /// Lets `fill` type over the character as they are while the roster is locked.
    pub fn edit(
        &self,
        name: &RosterName,
        who: &str,
        fill: impl FnOnce(&mut Draft) -> Result<(), Error>,
    ) -> Result<Arc<Character>, Error> {
        self.require(name)?;
        self.change(name, |roster| {
            let before = only(roster, name, who)?;
            let mut draft = self.draft_edit(&before);
            fill(&mut draft)?;
            let after = stamped(draft.finish().map_err(Error::Invalid)?);
            Ok(Change::Edit { before, after })
        })
    }

    /// Does what `decide` makes of the character's sheet, and says what came of it.
    pub fn play(
        &self,
        name: &RosterName,
        who: &str,
        decide: impl FnOnce(&Sheet) -> Result<PlayAction, PlayError>,
    ) -> Result<(Arc<Character>, PlayEvents), Error> {
        self.require(name)?;
        let mut events = PlayEvents::default();
        let character = self.change(name, |roster| {
            let before = only(roster, name, who)?;
            let ruleset = self.ruleset(Some(&before.ruleset))?;
            let action = decide(&before.sheet(&ruleset))?;
            let after;
            (after, events) = before.apply(&ruleset, &action)?;
            Ok(Change::Edit {
                after: if after == *before { before.clone() } else { stamped(after) },
                before,
            })
        })?;
        Ok((character, events))
    }

    /// Adds many characters in one save, making the roster if need be.
    pub fn add_all(
        &self,
        name: &RosterName,
        characters: Vec<Character>,
    ) -> Result<Vec<Arc<Character>>, Error> {
        let added: Vec<_> = characters.into_iter().map(stamped).collect();
        self.change_all(name, |_| Ok(added.iter().cloned().map(Change::Add).collect()))?;
        Ok(added)
    }

    pub fn delete(&self, name: &RosterName, who: &str) -> Result<Arc<Character>, Error> {
        self.require(name)?;
        self.change(name, |roster| match only(roster, name, who)? {
            // Deleting Rene twice must not take René too.
            near if near.id.as_str() != who.trim()
                && !text::same_ignoring_case(&near.name, who.trim()) =>
            {
                Err(Error::NearMiss { who: who.to_owned(), near: near.name.clone() })
            }
            character => Ok(Change::Remove(character)),
        })
    }

    fn change(
        &self,
        name: &RosterName,
        decide: impl FnOnce(&Roster) -> Result<Change, Error>,
    ) -> Result<Arc<Character>, Error> {
        let changes = self.change_all(name, |roster| Ok(vec![decide(roster)?]))?;
        Ok(changes[0].character().clone())
    }

    pub(super) fn change_all(
        &self,
        name: &RosterName,
        decide: impl FnOnce(&Roster) -> Result<Vec<Change>, Error>,
    ) -> Result<Vec<Change>, Error> {
        let lock = self.lock(name)?;
        let present = RosterFile::load(lock.path())?.file;
        let changes = decide(&present.characters)?;
        let mut characters = present.characters.clone();
        if !characters.apply(&changes).changes.is_empty() {
            self.save(&lock, name, present, characters)?;
        }
        Ok(changes)
    }
}

/// The character, marked as changed now.
pub(super) fn stamped(mut character: Character) -> Arc<Character> {
    character.modified = Some(jiff::Timestamp::now());
    character.drop_settled_conflicts();
    character.into()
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

fn only(roster: &Roster, name: &RosterName, who: &str) -> Result<Arc<Character>, Error> {
    match roster.find(who)[..] {
        [character] => Ok(character.clone()),
        [] => Err(Error::Nobody { who: who.to_owned(), roster: name.as_str().to_owned() }),
        ref several => Err(Error::Ambiguous {
            who: who.to_owned(),
            ids: several.iter().map(|character| character.id.to_string()).collect(),
        }),
    }
}
