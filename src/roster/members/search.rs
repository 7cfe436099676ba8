//! Finding characters by what is typed, and putting names in order.

use std::sync::LazyLock;

use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};

use crate::roster::Character;
use crate::text;

/// Words that must all appear somewhere in a character, ignoring case and accents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query(Vec<String>);

impl Query {
    pub fn new(typed: &str) -> Self {
        Self(text::fold(typed).split_whitespace().map(str::to_owned).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, character: &Character) -> bool {
        self.is_empty() || self.is_in(&searchable(character))
    }

    pub(super) fn is_in(&self, searchable: &str) -> bool {
        self.0.iter().all(|word| searchable.contains(word.as_str()))
    }
}

/// All that a search looks through, folded. A tag has the `#` that it is shown with.
pub(super) fn searchable(character: &Character) -> String {
    let choices = character.choices.iter().flat_map(|(_, option)| ["\n", option.as_str()]);
    let tags = character.tags.iter().flat_map(|tag| ["\n#", tag]);
    let parts = [character.name.as_str()].into_iter().chain(choices);
    let parts: Vec<_> = parts.chain(["\n", &character.description]).chain(tags).collect();
    text::fold(&parts.concat())
}

/// Bytes that sort as a dictionary would sort `name`: `Émile` among the Es, `Thug 2` before
/// `Thug 10`.
pub fn collation_key(name: &str) -> Vec<u8> {
    static COLLATOR: LazyLock<CollatorBorrowed> = LazyLock::new(|| {
        let mut preferences = CollatorPreferences::default();
        preferences.numeric_ordering = Some(CollationNumericOrdering::True);
        Collator::try_new(preferences, Default::default())
            .expect("the root collation is compiled in")
    });
    let mut key = Vec::new();
    let Ok(()) = COLLATOR.write_sort_key_to(text::head(name, text::NAME_LIMIT), &mut key);
    key
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::sample;

    #[test]
    fn every_word_must_be_found_in_some_field() {
        let mut zoe = (*sample(1, "Zoë")).clone();
        zoe.tags = vec!["Harbour".into()];
        zoe.description = "Born in Łódź".into();
        for found in ["", "ZOE", "dwarf", "fight", "harb", "lodz zoë"] {
            assert!(Query::new(found).matches(&zoe), "{found}");
        }
        for missed in ["elf", "zoe elf", "classic"] {
            assert!(!Query::new(missed).matches(&zoe), "{missed}");
        }
    }

    #[test]
    fn a_tag_is_found_as_it_is_shown_and_a_real_hash_as_it_is_written() {
        let mut tagged = (*sample(1, "Mira")).clone();
        tagged.tags = vec!["Party".into(), "Old Guard".into()];
        let mut untagged = (*sample(2, "Guard #2")).clone();
        untagged.description = "Late to the party".into();
        for (typed, expected) in [
            ("party", [true, true]),
            ("#party", [true, false]),
            ("#PAR", [true, false]),
            ("#old guard", [true, false]),
            ("#Old\u{A0}Guard   #Party", [true, false]),
            ("#guard", [false, false]),
            ("#2", [false, true]),
            ("#", [true, true]),
        ] {
            let found = [&tagged, &untagged].map(|one| Query::new(typed).matches(one));
            assert_eq!(found, expected, "{typed}");
        }
        assert!(!Query::new("#").matches(&sample(3, "Ash")));
    }

    #[test]
    fn names_sort_as_in_a_dictionary() {
        let mut names = ["Zed", "Thug 10", "Émile", "ash", "Thug 2", "Ezra", "Łucja"];
        names.sort_by_key(|name| collation_key(name));
        assert_eq!(names, ["ash", "Émile", "Ezra", "Łucja", "Thug 2", "Thug 10", "Zed"]);
    }
}
