//! What makes a good name, and names for copies.

use std::collections::{HashMap, HashSet};

use crate::text::{self, NAME_LIMIT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    Blank,
    TooLong,
}

/// `typed` without the space around it, if that is fit to be a name.
pub fn check_name(typed: &str) -> Result<&str, NameError> {
    let name = typed.trim();
    let invisible = |letter: char| {
        letter.is_whitespace()
            || letter.is_control()
            || matches!(letter, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
    };
    if name.chars().all(invisible) {
        Err(NameError::Blank)
    } else if text::exceeds(name, NAME_LIMIT) {
        Err(NameError::TooLong)
    } else {
        Ok(name)
    }
}

/// The next free numbered name: `Thug` gives `Thug 2`, and `Thug 2` gives `Thug 3`.
pub fn numbered<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let (stem, number) = stem_and_number(name);
    let start = text::head(stem, NAME_LIMIT / 2);
    let taken: HashSet<&str> = taken.filter(|other| other.starts_with(start)).collect();
    next_free(stem, number, |name| taken.contains(name)).1
}

/// A free numbered name for each of `names`, no two alike.
pub fn all_numbered<'a>(
    names: impl Iterator<Item = &'a str>,
    taken: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let (taken, mut given) = (taken.collect::<HashSet<_>>(), HashSet::new());
    // Going on from a stem's last number saves passing a crowd of thugs once for each of them.
    let mut reached: HashMap<&str, u64> = HashMap::new();
    let next = |name| {
        let (stem, number) = stem_and_number(name);
        let last = reached.entry(stem).or_default();
        let is_taken = |name: &str| taken.contains(name) || given.contains(name);
        let (number, name) = next_free(stem, number.max(*last), is_taken);
        *last = number;
        given.insert(name.clone());
        name
    };
    names.map(next).collect()
}

fn stem_and_number(name: &str) -> (&str, u64) {
    let counted = name.rsplit_once(' ').and_then(|(stem, number)| {
        // `Agent 007` is a name, not the seventh agent.
        let plain = number.starts_with(|first| matches!(first, '1'..='9'));
        Some((stem, number.parse::<u32>().ok().filter(|_| plain)?.into()))
    });
    counted.unwrap_or((name, 1))
}

fn next_free(stem: &str, mut number: u64, is_taken: impl Fn(&str) -> bool) -> (u64, String) {
    loop {
        number += 1;
        let candidate = with_ending(stem, &format!(" {number}"));
        if !is_taken(&candidate) {
            return (number, candidate);
        }
    }
}

/// `name` and `ending`, with the name cut as far as the limit needs.
fn with_ending(name: &str, ending: &str) -> String {
    format!("{}{ending}", text::head(name, NAME_LIMIT - ending.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_that_are_made_together_get_different_names() {
        let names = ["Thug", "Thug 2", "Ash"];
        assert_eq!(
            all_numbered(names.into_iter(), names.into_iter()),
            ["Thug 3", "Thug 4", "Ash 2"]
        );
    }

    #[test]
    fn a_copy_takes_the_next_free_number() {
        let taken = ["Thug", "Thug 2", "Thug 4"];
        let next = |name| numbered(name, taken.into_iter());
        assert_eq!(numbered("Thug", ["Thug"].into_iter()), "Thug 2");
        assert_eq!(next("Thug"), "Thug 3");
        assert_eq!(next("Thug 2"), "Thug 3");
        assert_eq!(next("Thug 4"), "Thug 5");
        assert_eq!(next("Agent 007"), "Agent 007 2");
        assert_eq!(next("R 4294967295"), "R 4294967296");
    }

    #[test]
    fn a_copy_of_the_longest_name_is_still_a_name() {
        let copy = numbered(&"é".repeat(200), [].into_iter());
        assert_eq!(copy, format!("{} 2", "é".repeat(198)));
        assert_eq!(check_name(&copy), Ok(copy.as_str()));
    }

    #[test]
    fn a_name_must_show_something() {
        for blank in ["", " \t", "\u{200B}", "\u{A0}"] {
            assert_eq!(check_name(blank), Err(NameError::Blank));
        }
        assert_eq!(check_name(" <b> "), Ok("<b>"));
    }
}
