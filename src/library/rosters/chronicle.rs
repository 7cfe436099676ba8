//! Adding a deed to the chronicle of a character, who may have been moved, or their roster renamed,
//! while a game went on.

use crate::library::{Error, Library, RosterName};
use crate::roster::{Change, CharacterId, Deed, Roster};

impl Library {
    /// Adds `deed` to the character with that id, who was last seen in the roster `name`.
    pub fn chronicle(&self, name: &RosterName, id: &str, deed: Deed) -> Result<(), Error> {
        let (id, nobody) =
            (id.into(), || Error::Nobody { who: id.into(), roster: name.as_str().into() });
        let found =
            self.locate(&id, [name.clone()], |roster| self.read(roster).unwrap_or_default());
        let name = found.as_ref().map_or(name, |(name, _)| name);
        self.require(name)?;
        self.change_all(name, |roster| adding_deed(roster, &id, deed).ok_or_else(nobody)).map(drop)
    }

    /// The first roster that has the character, and its contents. The `likely` ones are read first.
    pub(in crate::library) fn locate(
        &self,
        id: &CharacterId,
        likely: impl IntoIterator<Item = RosterName>,
        mut read: impl FnMut(&RosterName) -> Roster,
    ) -> Option<(RosterName, Roster)> {
        let names = likely.into_iter().chain(self.roster_names().unwrap_or_default());
        names.map(|name| (name.clone(), read(&name))).find(|(_, roster)| roster.get(id).is_some())
    }
}

/// The change that adds `deed`, or none if the character has it. `None` if they are not there.
pub(in crate::library) fn adding_deed(
    roster: &Roster,
    id: &CharacterId,
    deed: Deed,
) -> Option<Vec<Change>> {
    let before = roster.get(id)?;
    Some(Change::edit(before, before.with_deeds(&[deed])).into_iter().collect())
}
