//! Names drawn from a ruleset's tables.

use std::collections::HashSet;

use crate::dice::Chance;
use crate::roster::character::numbered;
use crate::roster::check_name;
use crate::rules::{Generation, Ruleset};
use crate::text::{self, NAME_LIMIT};

pub fn pick<'a, T>(items: &'a [T], chance: &mut impl Chance) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[chance.pick(items.len())])
}

/// One that is not `taken`, which it then joins.
pub fn fresh_name(
    rules: &Ruleset,
    tables: &[&Generation],
    taken: &mut HashSet<String>,
    chance: &mut impl Chance,
) -> String {
    // The seeds of other rulesets depend on how many tries there are.
    const TRIES: usize = 20;
    const MANY_TRIES: usize = 400;
    let table =
        tables.iter().rev().find_map(|tables| tables.names.as_ref()).map_or(0, |names| names.at);
    let lists = rules.names.iter().nth(table).map_or(&[][..], |(_, lists)| lists);
    let mut name = String::new();
    for _ in 0..if rules.has_built_in_choices() { MANY_TRIES } else { TRIES } {
        let words = text::joined(lists.iter().filter_map(|list| pick(list, chance)), " ");
        name = check_name(text::head(&words, NAME_LIMIT)).unwrap_or("Stranger").to_owned();
        if !taken.contains(&name) {
            break;
        }
    }
    if taken.contains(&name) {
        name = numbered(&name, taken.iter().map(String::as_str));
    }
    taken.insert(name.clone());
    name
}
