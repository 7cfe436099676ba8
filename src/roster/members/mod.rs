//! The characters of one campaign, by id.

mod catalogue;
mod change;
mod checksum;
mod listing;
mod party;
mod search;

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::catalogue::{Catalogue, Order};
pub use self::change::{Applied, Change, Collision};
pub use self::listing::Listing;
pub use self::party::Party;
pub use self::search::{Query, collation_key};
use super::character::{Character, CharacterId, Conflict, all_numbered};
use super::table::Table;
use crate::text;

/// Fewer characters than this are not worth starting threads for.
const MANY: usize = 2_000;

/// The characters are stored as a list, in the order that they were added, and the table beside it.
/// A copy shares them with the original until one of the two is changed.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    members: Arc<Members>,
    table: Arc<Table>,
}

#[derive(Clone, Debug, Default)]
struct Members {
    by_id: IndexMap<CharacterId, Arc<Character>>,
    /// Worked out when it is first asked for, and kept up from then on.
    checksum: OnceLock<u64>,
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        self.members.by_id == other.members.by_id && self.table == other.table
    }
}

impl Roster {
    pub fn len(&self) -> usize {
        self.members.by_id.len()
    }

    pub fn is_empty(&self) -> bool {
        self.members.by_id.is_empty()
    }

    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// For a table that has just been read.
    pub fn set_table(&mut self, mut table: Table) {
        table.mend();
        self.table = table.into();
    }

    pub fn get(&self, id: &CharacterId) -> Option<&Arc<Character>> {
        self.members.by_id.get(id)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Arc<Character>> {
        self.members.by_id.values()
    }

    /// Whoever `who` stands for: by id, else by exact name, else ignoring case, else accents too.
    pub fn find(&self, who: &str) -> Vec<&Arc<Character>> {
        let who = who.trim();
        let folded = text::fold(who);
        let tests: [&dyn Fn(&Character) -> bool; 4] = [
            &|character| character.id.as_str() == who,
            &|character| text::same(&character.name, who),
            &|character| text::same_ignoring_case(&character.name, who),
            &|character| text::fold(&character.name) == folded,
        ];
        let found = tests
            .iter()
            .map(|test| self.iter().filter(|character| test(character)).collect::<Vec<_>>());
        found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Every field that waits for the user to pick a value, with its character.
    pub fn conflicts(&self) -> impl Iterator<Item = (&Arc<Character>, &Conflict)> {
        self.iter().flat_map(|one| one.conflicts.iter().map(move |conflict| (one, conflict)))
    }

    /// A name for a copy of each of `originals`, which nobody else has.
    pub fn names_for_copies(&self, originals: &[Arc<Character>]) -> Vec<String> {
        let names = originals.iter().map(|character| character.name.as_str());
        all_numbered(names, self.iter().map(|character| character.name.as_str()))
    }
}

impl FromIterator<Arc<Character>> for Roster {
    /// A character pasted into a file by hand has no id, or someone else's. Such a one is given
    /// an id that every reader of that file works out alike.
    fn from_iter<T: IntoIterator<Item = Arc<Character>>>(characters: T) -> Self {
        let characters = characters.into_iter();
        let mut members = IndexMap::with_capacity(characters.size_hint().0);
        for mut character in characters {
            while character.id.as_str().is_empty() || members.contains_key(&character.id) {
                let salt = format!("{} {}", members.len(), character.name);
                Arc::make_mut(&mut character).id = character.id.derive(salt.as_bytes());
            }
            members.insert(character.id.clone(), character);
        }
        let members = Members { by_id: members, checksum: OnceLock::new() };
        Self { members: members.into(), table: Arc::default() }
    }
}

impl Serialize for Roster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Roster {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut characters = Vec::<Arc<Character>>::deserialize(deserializer)?;
        for character in &mut characters {
            Arc::make_mut(character).replace_nuls();
        }
        Ok(characters.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::sample;

    #[test]
    fn the_closest_spelling_of_a_name_wins() {
        let roster: Roster =
            [sample(1, "Zoë"), sample(2, "Zoe"), sample(3, "Ash"), sample(4, "Ash")]
                .into_iter()
                .collect();
        let found = |who| {
            roster.find(who).iter().map(|c| c.id.as_str()[15..].to_owned()).collect::<String>()
        };
        assert_eq!(found("Zoe\u{308}"), "1");
        assert_eq!(found("ZOE"), "2");
        assert_eq!(found("zoé"), "12");
        assert_eq!(found("Ash"), "34");
        assert_eq!(found("0000000000000004"), "4");
        assert_eq!(found("nobody"), "");
    }

    #[test]
    fn characters_pasted_by_hand_are_all_kept_under_steady_ids() {
        let text = r#"[{"id": "a", "name": "One", "ruleset": "classic"},
                       {"id": "a", "name": "One", "ruleset": "classic"},
                       {"name": "Nul\u0000", "ruleset": "classic", "attributes": {"a": 5.0, "b": "7"}}]"#;
        let roster: Roster = serde_json::from_str(text).unwrap();
        assert_eq!(roster.len(), 3);
        assert_eq!(roster, serde_json::from_str(text).unwrap());
        let last = roster.iter().last().unwrap();
        assert_eq!(last.name, "Nul�");
        assert_eq!(last.attributes.iter().map(|(_, score)| score.0).collect::<Vec<_>>(), [5, 7]);
    }
}
