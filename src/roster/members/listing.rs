//! The rows of a list of characters: those who match a search, under their tags if need be.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Catalogue, Query};
use crate::roster::{Character, CharacterId};

/// Those in a catalogue who match a query, in order. It is cheap to copy.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    catalogue: Arc<Catalogue>,
    /// For each row, its character's place in the catalogue, or [`HEADING`].
    places: Arc<[u32]>,
    groups: Arc<[Group]>,
    found: usize,
}

const HEADING: u32 = u32::MAX;

/// Those who share a tag. Their heading is the row before theirs.
#[derive(Debug)]
pub struct Group {
    /// As its first member spells it. `None` is for those who have no tag.
    pub tag: Option<String>,
    pub rows: Range<usize>,
}

impl Listing {
    pub fn new(catalogue: Arc<Catalogue>, query: &Query) -> Self {
        let places: Arc<[u32]> = catalogue.places_of(query).collect();
        Self { found: places.len(), places, groups: Arc::default(), catalogue }
    }

    /// Lists each character under every tag of theirs, and those who have none last.
    pub fn by_tag(catalogue: Arc<Catalogue>, query: &Query) -> Self {
        let mut tagged: HashMap<&[u8], (&String, Vec<u32>)> = HashMap::new();
        let (mut untagged, mut found) = (Vec::new(), 0);
        for place in catalogue.places_of(query) {
            found += 1;
            let mut tags = catalogue.tags_at(place).peekable();
            if tags.peek().is_none() {
                untagged.push(place);
            }
            for (key, tag) in tags {
                let (_, members) = tagged.entry(key).or_insert((tag, Vec::new()));
                // A file that was edited by hand may give somebody a tag twice.
                if members.last() != Some(&place) {
                    members.push(place);
                }
            }
        }
        let mut tagged: Vec<_> = tagged.into_iter().collect();
        tagged.sort_unstable_by_key(|(key, _)| *key);
        let tagged = tagged.into_iter().map(|(_, (tag, members))| (Some(tag.clone()), members));
        let (mut places, mut groups) = (Vec::new(), Vec::new());
        for (tag, members) in tagged.chain((!untagged.is_empty()).then_some((None, untagged))) {
            places.push(HEADING);
            groups.push(Group { tag, rows: places.len()..places.len() + members.len() });
            places.extend(members);
        }
        Self { catalogue, places: places.into(), groups: groups.into(), found }
    }

    /// How many rows there are, with the headings.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// How many different characters are listed.
    pub fn found(&self) -> usize {
        self.found
    }

    /// Whoever is in a row, unless it is a heading.
    pub fn get(&self, row: usize) -> Option<&Arc<Character>> {
        self.catalogue.at(*self.places.get(row)?)
    }

    /// The group that a row is in, or is the heading of.
    pub fn group_of(&self, row: usize) -> Option<&Group> {
        self.groups.get(self.groups.partition_point(|group| group.rows.end <= row))
    }

    /// A character's row. Of several, it is the closest to `near`.
    pub fn position(&self, id: &CharacterId, near: usize) -> Option<usize> {
        let place = self.catalogue.place_of(id)?;
        let among =
            |rows: Range<usize>| Some(rows.start + self.places[rows].binary_search(&place).ok()?);
        if self.groups.is_empty() {
            return among(0..self.len());
        }
        let rows = self.groups.iter().filter_map(|group| among(group.rows.clone()));
        rows.min_by_key(|row| row.abs_diff(near))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::{Order, sample};

    fn by_tag(query: &str) -> Listing {
        let members = [
            ("Ash", &["party", "Act 10"][..]),
            ("Bo", &[]),
            ("Cy", &["Party", "PARTY"]),
            ("Di", &["act 2"]),
        ];
        let tagged = (1..).zip(members).map(|(id, (name, tags))| {
            let tags = tags.iter().map(|tag| tag.to_string()).collect();
            Arc::new(Character { tags, ..(*sample(id, name)).clone() })
        });
        Listing::by_tag(Catalogue::new(tagged.collect(), Order::Name).into(), &Query::new(query))
    }

    fn rows(listing: &Listing) -> String {
        let row = |at| match (listing.get(at), listing.group_of(at).unwrap()) {
            (Some(character), _) => character.name.clone(),
            (None, group) => {
                format!("[{} {}]", group.tag.as_deref().unwrap_or("-"), group.rows.len())
            }
        };
        (0..listing.len()).map(row).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn tags_are_in_dictionary_order_whatever_their_case_and_the_untagged_come_last() {
        let listing = by_tag("");
        assert_eq!(rows(&listing), "[act 2 1] Di [Act 10 1] Ash [party 2] Ash Cy [- 1] Bo");
        assert_eq!(listing.found(), 4);
    }

    #[test]
    fn a_search_leaves_no_empty_group() {
        assert_eq!(rows(&by_tag("cy")), "[Party 1] Cy");
        assert_eq!(by_tag("nobody").len(), 0);
    }

    #[test]
    fn somebody_with_two_tags_is_found_in_the_nearer_row() {
        let (listing, ash) = (by_tag(""), CharacterId::from_bits(1));
        assert_eq!([0, 8].map(|near| listing.position(&ash, near)), [Some(3), Some(5)]);
    }
}
