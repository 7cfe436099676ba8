//! Finding entries by the words of their names and descriptions, in spite of small slips.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::entry::CompendiumEntry;
use super::facet::Filter;
use crate::text;

/// More than this is no search that anybody means.
const MOST_WORDS: usize = 8;
const LONGEST_WORD: usize = 40;

#[derive(Debug)]
pub struct Index {
    /// By name.
    entries: Vec<Arc<CompendiumEntry>>,
    /// The places of the entries by kind, and then by name.
    by_kind: Vec<usize>,
    /// For each entry, its names with only their letters and digits, each between line breaks.
    names: Vec<String>,
    in_names: Words,
    in_texts: Words,
}

/// In order, each with the entries that have it.
#[derive(Debug)]
struct Words(Vec<(String, Vec<u32>)>);

/// How well an entry matches, from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    WholeName,
    StartOfName,
    InName,
    NearName,
    InText,
    NearText,
    Nothing,
}

fn words(folded: &str) -> impl Iterator<Item = &str> {
    folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// So that `hunters` finds `Hunter's`.
fn fold(words: &str) -> String {
    text::fold(words).replace('\'', "")
}

impl Words {
    fn of(texts: impl Iterator<Item = String>) -> Self {
        let mut all = FxHashMap::<String, Vec<u32>>::default();
        for (at, text) in (0..).zip(texts) {
            for word in words(&fold(&text)) {
                match all.get_mut(word) {
                    Some(entries) if entries.last() == Some(&at) => {}
                    Some(entries) => entries.push(at),
                    None => drop(all.insert(word.into(), vec![at])),
                }
            }
        }
        let mut all: Vec<_> = all.into_iter().collect();
        all.sort_unstable();
        Self(all)
    }

    fn starting_with(&self, typed: &str) -> Vec<&[u32]> {
        let from = self.0.partition_point(|(word, _)| word.as_str() < typed);
        let found = self.0[from..].iter().take_while(|(word, _)| word.starts_with(typed));
        found.map(|(_, entries)| entries.as_slice()).collect()
    }

    /// Those that are one slip from `typed`, or from its start. A long word may have two.
    fn near(&self, typed: &str) -> Vec<&[u32]> {
        let slips = match typed.chars().count() {
            0..4 => return Vec::new(),
            4..8 => 1,
            _ => 2,
        };
        // Each slip brings in at most one letter, which rules out most words cheaply.
        let letters = |word: &str| word.bytes().fold(0_u64, |all, byte| all | 1 << (byte % 64));
        let own = letters(typed);
        let is_near = |word: &str| {
            let start = |length| &word[..word.floor_char_boundary(length)];
            (own & !letters(start(typed.len() + slips))).count_ones() as usize <= slips
                && word.len() + slips >= typed.len()
                && (typed.len() - 1..=typed.len() + 1)
                    .any(|length| strsim::osa_distance(typed, start(length)) <= slips)
        };
        self.0.iter().filter(|(word, _)| is_near(word)).map(|(_, all)| all.as_slice()).collect()
    }
}

impl Index {
    pub(super) fn new(
        mut entries: Vec<Arc<CompendiumEntry>>,
        describe: impl Fn(&CompendiumEntry) -> String,
    ) -> Self {
        let kinds: IndexSet<SmolStr> = entries.iter().map(|entry| entry.kind().into()).collect();
        entries.sort_by_cached_key(|entry| text::fold(&entry.name));
        let mut by_kind: Vec<usize> = (0..entries.len()).collect();
        by_kind.sort_by_cached_key(|at| kinds.get_index_of(entries[*at].kind()));
        let lines = |entry: &Arc<CompendiumEntry>| {
            format!("\n{}\n", text::joined(entry.names().map(|name| text::loose(name)), "\n"))
        };
        Self {
            by_kind,
            names: entries.iter().map(lines).collect(),
            in_names: Words::of(entries.iter().map(|entry| text::joined(entry.names(), " "))),
            in_texts: Words::of(entries.iter().map(|entry| describe(entry))),
            entries,
        }
    }

    /// By kind, and then by name.
    pub fn browse(&self, filter: &Filter) -> Vec<Arc<CompendiumEntry>> {
        let all = self.by_kind.iter().map(|at| &self.entries[*at]);
        all.filter(|entry| filter.passes(entry)).cloned().collect()
    }

    /// The best matches first, and those that match equally well by name.
    pub fn search(&self, typed: &str, filter: &Filter) -> Vec<Arc<CompendiumEntry>> {
        let folded = fold(text::head(typed, text::NAME_LIMIT));
        let mut matches = vec![Match::InName; self.entries.len()];
        for word in words(&folded).take(MOST_WORDS) {
            let of_word = self.matches_of(text::head(word, LONGEST_WORD));
            matches.iter_mut().zip(of_word).for_each(|(all, one)| *all = one.max(*all));
        }
        let joined = text::loose(&folded);
        let (start, whole) = (format!("\n{joined}"), format!("\n{joined}\n"));
        for (found, names) in matches.iter_mut().zip(&self.names) {
            *found = match names.contains(&joined) {
                _ if joined.is_empty() && !folded.trim().is_empty() => Match::Nothing,
                true if names.contains(&whole) && !joined.is_empty() => Match::WholeName,
                true if names.starts_with(&start) => Match::StartOfName,
                // A few letters are inside too many names to be what was meant.
                true if joined.len() >= 4 => Match::InName,
                _ => *found,
            };
        }
        let mut found: Vec<_> = matches.into_iter().zip(&self.entries).collect();
        found.retain(|(how, entry)| *how != Match::Nothing && filter.passes(entry));
        // Of the names that a slip is near to, the shortest has the least else in it.
        found.sort_by_key(|(how, one)| (*how, (*how == Match::NearName).then(|| one.name.len())));
        found.into_iter().map(|(_, entry)| entry.clone()).collect()
    }

    /// Slips are forgiven only in a word that nothing has as it was typed.
    fn matches_of(&self, word: &str) -> Vec<Match> {
        let mut found = vec![
            (Match::InName, self.in_names.starting_with(word)),
            (Match::InText, self.in_texts.starting_with(word)),
        ];
        if found.iter().all(|(_, entries)| entries.is_empty()) {
            found = vec![
                (Match::NearName, self.in_names.near(word)),
                (Match::NearText, self.in_texts.near(word)),
            ];
        }
        let mut matches = vec![Match::Nothing; self.entries.len()];
        for (how, entries) in found.into_iter().rev() {
            entries.into_iter().flatten().for_each(|at| matches[*at as usize] = how);
        }
        matches
    }
}
