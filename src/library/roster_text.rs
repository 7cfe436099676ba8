//! The JSON of a roster's characters, kept from one save to the next.
//!
//! Writing out 100,000 characters takes several times as long as putting the bytes on disk. With
//! the text of the last save at hand, only those near a change are written out again.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::roster::{Character, Roster};

const MOST_IN_A_BATCH: usize = 128;

/// How a roster file ends the line that opens its list of characters.
const OPENING: &[u8] = b"\n  \"characters\": [";

#[derive(Debug, Default)]
pub struct RosterText {
    batches: Vec<Batch>,
}

/// Characters who follow one another, and their text.
#[derive(Debug, Default)]
struct Batch {
    characters: Vec<Arc<Character>>,
    /// Empty until it is written out.
    text: Vec<u8>,
}

impl RosterText {
    /// Makes this the text of `roster`, and says how many characters had to be written out.
    pub fn update(&mut self, roster: &Roster) -> serde_json::Result<usize> {
        let by_first = |batch: Batch| (Arc::as_ptr(&batch.characters[0]), batch);
        let mut old: HashMap<_, _> = self.batches.drain(..).map(by_first).collect();
        let all: Vec<&Arc<Character>> = roster.iter().collect();
        let mut rest = &all[..];
        while let Some(first) = rest.first() {
            let is_unchanged = |batch: &Batch| {
                batch.characters.len() <= rest.len()
                    && batch.characters.iter().zip(rest).all(|(old, new)| Arc::ptr_eq(old, new))
            };
            let batch = old.remove(&Arc::as_ptr(first)).filter(is_unchanged).unwrap_or_else(|| {
                let loose = rest.iter().take_while(|one| !old.contains_key(&Arc::as_ptr(one)));
                let characters = loose.take(MOST_IN_A_BATCH).map(|one| Arc::clone(one)).collect();
                Batch { characters, text: Vec::new() }
            });
            rest = &rest[batch.characters.len()..];
            self.batches.push(batch);
        }
        let mut new: Vec<_> = self.batches.iter_mut().filter(|one| one.text.is_empty()).collect();
        // A single batch, which is all that most rosters have, is not worth starting threads for.
        match &mut new[..] {
            [] => Ok(0),
            [only] => only.write_out(),
            several => several.par_iter_mut().map(|batch| batch.write_out()).sum(),
        }
    }

    /// The pieces of a whole file, given the same file with nobody in it.
    pub fn within<'a>(&'a self, frame: &'a [u8]) -> Vec<&'a [u8]> {
        if self.batches.is_empty() {
            return vec![frame];
        }
        let opening = frame.windows(OPENING.len()).position(|found| found == OPENING);
        let (head, tail) = frame.split_at(opening.expect("a list of characters") + OPENING.len());
        let batches = self.batches.iter().flat_map(|batch| [b",", &batch.text[..]]).skip(1);
        [head].into_iter().chain(batches).chain([b"\n  ", tail]).collect()
    }
}

impl Batch {
    fn write_out(&mut self) -> serde_json::Result<usize> {
        // In a list within a list, they are indented as they are in a roster file.
        let nested = serde_json::to_vec_pretty(&[&self.characters])?;
        self.text = nested["[\n  [".len()..nested.len() - "\n  ]\n]".len()].to_vec();
        Ok(self.characters.len())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::roster::{Change, sample};

    fn file_of(roster: &Roster) -> Vec<u8> {
        let file = json!({ "name": "\n  \"characters\": []", "characters": roster, "after": [] });
        serde_json::to_vec_pretty(&file).unwrap()
    }

    fn crowd(count: u64) -> Roster {
        (0..count).map(|id| sample(id, "Ash")).collect()
    }

    #[test]
    fn a_change_writes_out_one_batch_however_large_the_roster() {
        let (mut roster, mut text) = (crowd(1_000), RosterText::default());
        assert_eq!(text.update(&roster).unwrap(), 1_000);
        assert_eq!(text.update(&roster).unwrap(), 0);
        for change in [
            Change::Remove(sample(0, "Ash")),
            Change::Edit { before: sample(500, "Ash"), after: sample(500, "Mira") },
            Change::Add(sample(1_000, "Zoë")),
        ] {
            roster.apply(&[change]);
            assert!((1..=MOST_IN_A_BATCH).contains(&text.update(&roster).unwrap()));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, ..crate::testing::seeded() })]

        #[test]
        fn the_pieces_are_the_file_as_if_written_afresh(
            count in prop_oneof![0..3_u64, 250..270_u64],
            edits in prop::collection::vec((any::<bool>(), prop_oneof![0..3_u64, 126..130_u64, 254..270_u64]), 1..6),
        ) {
            let (mut roster, mut text) = (crowd(count), RosterText::default());
            let frame = file_of(&Roster::default());
            for (removes, id) in edits {
                let (new, old) = (sample(id, "Mira"), roster.get(&sample(id, "Ash").id).cloned());
                roster.apply(&[match old {
                    Some(old) if removes => Change::Remove(old),
                    Some(before) => Change::Edit { before, after: new },
                    None => Change::Add(new),
                }]);
                text.update(&roster).unwrap();
                prop_assert!(text.within(&frame).concat() == file_of(&roster));
            }
        }
    }
}
