//! A roster kept sorted and ready to search.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::search::{collation_key, searchable};
use super::{Applied, Change, MANY, Query, Roster};
use crate::roster::{Character, CharacterId};
use crate::rules::{CLASSIC, PROFESSION};
use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Name,
    Profession,
    /// The most recently changed first.
    Changed,
}

/// Folding and collating are done once for each character, so a keystroke only compares bytes.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    roster: Roster,
    order: Order,
    entries: Vec<Arc<Entry>>,
    /// How many of them are under the Classic rules.
    classic_count: usize,
}

#[derive(Debug)]
struct Entry {
    character: Arc<Character>,
    searchable: Box<str>,
    name: Box<[u8]>,
    profession: Arc<[u8]>,
    /// For each of the character's tags, bytes that sort it and that ignore its case.
    tags: Box<[Arc<[u8]>]>,
}

impl Catalogue {
    pub fn new(roster: Roster, order: Order) -> Self {
        let all: Vec<_> = roster.iter().collect();
        let entries = match all.len() {
            ..MANY => index(all.into_iter()),
            _ => all.par_chunks(MANY).flat_map_iter(|some| index(some.iter().copied())).collect(),
        };
        let classic_count = count_classic(roster.iter());
        let mut catalogue = Self { roster, order, entries, classic_count };
        catalogue.sort(order);
        catalogue
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Whether there are characters, and all of them are under the Classic rules.
    pub fn has_only_classic(&self) -> bool {
        self.classic_count > 0 && self.classic_count == self.roster.len()
    }

    pub fn order(&self) -> Order {
        self.order
    }

    pub fn sort(&mut self, order: Order) {
        self.order = order;
        match self.entries.len() {
            ..MANY => self.entries.sort_by(|a, b| a.compare(b, order)),
            _ => self.entries.par_sort_by(|a, b| a.compare(b, order)),
        }
    }

    /// The characters that match, in order.
    pub fn search<'a>(&'a self, query: &'a Query) -> impl Iterator<Item = &'a Arc<Character>> {
        let found = self.entries.iter().filter(|entry| query.is_in(&entry.searchable));
        found.map(|entry| &entry.character)
    }

    /// The characters who have just that name, in any letter case.
    pub fn called<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Arc<Character>> {
        let first_line = text::fold(name) + "\n";
        let alike = self.entries.iter().filter(move |one| one.searchable.starts_with(&first_line));
        alike.map(|entry| &entry.character).filter(|one| text::same_ignoring_case(&one.name, name))
    }

    /// Like [`Roster::apply`], indexing only the characters that changed.
    pub fn apply(&mut self, changes: &[Change]) -> Applied {
        let before: HashMap<_, _> = changes
            .iter()
            .filter_map(|change| self.roster.get(&change.character()?.id))
            .map(|one| (one.id.clone(), one.clone()))
            .collect();
        let applied = self.roster.apply(changes);
        let touched = || applied.changes.iter().filter_map(|change| Some(&change.character()?.id));
        self.classic_count += count_classic(touched().filter_map(|id| self.roster.get(id)));
        self.classic_count -= count_classic(touched().filter_map(|id| before.get(id)));
        for old in index(touched().filter_map(|id| before.get(id))) {
            self.place_for(&old).map(|place| self.entries.remove(place)).ok();
        }
        for new in index(touched().filter_map(|id| self.roster.get(id))) {
            self.place_for(&new).map_err(|place| self.entries.insert(place, new)).ok();
        }
        applied
    }

    /// The places in the order of those who match.
    pub(super) fn places_of(&self, query: &Query) -> impl Iterator<Item = u32> {
        let found = (0..).zip(&self.entries);
        found
            .filter(|(_, entry)| query.is_empty() || query.is_in(&entry.searchable))
            .map(|(place, _)| place)
    }

    pub(super) fn place_of(&self, id: &CharacterId) -> Option<u32> {
        let entry = index(self.roster.get(id).into_iter()).pop()?;
        self.place_for(&entry).ok().map(|place| place as u32)
    }

    pub(super) fn at(&self, place: u32) -> Option<&Arc<Character>> {
        self.entries.get(place as usize).map(|entry| &entry.character)
    }

    /// The tags of the character in a place, each after the bytes that it is grouped by.
    pub(super) fn tags_at(&self, place: u32) -> impl Iterator<Item = (&[u8], &String)> {
        let entry = &self.entries[place as usize];
        entry.tags.iter().map(|key| &**key).zip(&entry.character.tags)
    }

    /// Where `entry` is, or else where it belongs.
    fn place_for(&self, entry: &Arc<Entry>) -> Result<usize, usize> {
        self.entries.binary_search_by(|other| other.compare(entry, self.order))
    }
}

fn count_classic<'a>(characters: impl Iterator<Item = &'a Arc<Character>>) -> usize {
    characters.filter(|character| character.ruleset == CLASSIC).count()
}

fn index<'a>(characters: impl Iterator<Item = &'a Arc<Character>>) -> Vec<Arc<Entry>> {
    let mut professions: HashMap<&str, Arc<[u8]>> = HashMap::new();
    let mut tags: HashMap<&str, Arc<[u8]>> = HashMap::new();
    let entry = |character: &'a Arc<Character>| {
        let profession = character.choice(PROFESSION).unwrap_or_default();
        Arc::new(Entry {
            character: character.clone(),
            searchable: searchable(character).into(),
            name: collation_key(&character.name).into(),
            profession: professions
                .entry(profession)
                .or_insert_with(|| collation_key(profession).into())
                .clone(),
            tags: (character.tags.iter())
                .map(|tag| tags.entry(tag).or_insert_with(|| tag_key(tag)).clone())
                .collect(),
        })
    };
    characters.map(entry).collect()
}

/// The tag itself comes last, since `Act 1` and `Act 01` collate alike.
fn tag_key(tag: &str) -> Arc<[u8]> {
    let tag = text::caseless(tag);
    collation_key(&tag).into_iter().chain([0]).chain(tag.bytes()).collect()
}

impl Entry {
    fn compare(&self, other: &Self, order: Order) -> Ordering {
        let first = match order {
            Order::Name => Ordering::Equal,
            Order::Profession => self.profession.cmp(&other.profession),
            Order::Changed => {
                Reverse(self.character.modified).cmp(&Reverse(other.character.modified))
            }
        };
        first
            .then_with(|| self.name.cmp(&other.name))
            .then_with(|| self.character.id.cmp(&other.character.id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::{Listing, sample};
    use proptest::prelude::*;

    fn listed(catalogue: &Catalogue) -> Vec<String> {
        catalogue.search(&Query::default()).map(|character| character.name.clone()).collect()
    }

    #[test]
    fn only_a_whole_name_with_its_accents_is_what_somebody_is_called() {
        let names = ["Zoë", "ZOË", "Zoe", "Zoë Reed", "Mira Zoë"];
        let roster = (0..).zip(names).map(|(id, name)| sample(id, name)).collect();
        let catalogue = Catalogue::new(roster, Order::Name);
        let called = |name| catalogue.called(name).map(|one| &*one.name).collect::<Vec<_>>();
        assert_eq!(called("zoe\u{308}"), ["Zoë", "ZOË"]);
        assert_eq!(called("zoe"), ["Zoe"]);
        assert!(called("").is_empty() && called("Zo").is_empty());
    }

    #[test]
    fn each_order_falls_back_on_the_name() {
        let member = |id, name, profession: &str, second| {
            let mut character = (*sample(id, name)).clone();
            character.choices.set(PROFESSION, profession.into());
            character.modified = jiff::Timestamp::from_second(second).ok();
            Arc::new(character)
        };
        let roster: Roster =
            [member(1, "C", "Hunter", 5), member(2, "A", "Rogue", 5), member(3, "B", "Hunter", 9)]
                .into_iter()
                .collect();
        let by = |order| listed(&Catalogue::new(roster.clone(), order)).concat();
        assert_eq!([Order::Name, Order::Profession, Order::Changed].map(by), ["ABC", "BCA", "BAC"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_catalogue_kept_up_equals_one_made_afresh(edits in prop::collection::vec((0..3, 0..4_u64, "[a-c]", "[a-c]"), 0..12)) {
            let mut catalogue = Catalogue::default();
            for (kind, id, old, new) in edits {
                catalogue.apply(&[match kind {
                    0 => Change::Add(sample(id, &new)),
                    1 => Change::Remove(sample(id, &old)),
                    _ => Change::Edit { before: sample(id, &old), after: sample(id, &new) },
                }]);
                prop_assert_eq!(listed(&catalogue), listed(&Catalogue::new(catalogue.roster().clone(), Order::Name)));
                prop_assert_eq!(catalogue.has_only_classic(), !catalogue.roster().is_empty());
                let listing = Listing::new(catalogue.clone().into(), &Query::new("b"));
                for character in catalogue.roster().iter() {
                    let found = listing.position(&character.id, 0).and_then(|at| listing.get(at));
                    prop_assert_eq!(found, Query::new("b").matches(character).then_some(character));
                }
            }
        }
    }
}
