//! What a roster file remembers of its last saves, so that any two copies of it can be merged.
//!
//! Backups cannot serve as the base of a merge: they thin out, and stay on one machine. So each
//! save leaves a revision in the file, which names the fields that it changed. It holds only
//! fingerprints of their old values, so that what was deleted from a roster is really gone.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64;

use super::fields;
use crate::roster::{Change, Character, CharacterId, Roster};

const MOST_REVISIONS: usize = 1_000;
/// A save that changes more characters than this is noted without its fields.
const MOST_CHARACTERS_IN_A_REVISION: usize = 1_000;
const MOST_FIELDS: usize = 10_000;

/// The path that stands for a whole character, who was removed.
pub const REMOVED: &str = "";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// Of the characters as the newest revision left them. It shows when an editor, or a release
    /// that keeps no history, has changed them since.
    checksum: SmolStr,
    /// Oldest first.
    revisions: Vec<Revision>,
}

/// By character and by path, the fingerprint that each changed field had before.
pub type OldValues = BTreeMap<CharacterId, BTreeMap<String, String>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    id: SmolStr,
    /// `None` where it is not known what was changed. Added characters are not listed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<OldValues>,
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.revisions.is_empty()
    }

    /// Whether every save in `other` led up to this history too.
    pub fn includes(&self, other: &Self) -> bool {
        let is_ours = |newest: &Revision| self.revisions.iter().any(|own| own.id == newest.id);
        other.revisions.last().is_none_or(is_ours)
    }

    /// Whether `roster` is just as the newest revision left it.
    pub fn ends_in(&self, roster: &Roster) -> bool {
        !self.is_empty() && self.checksum == hex(checksum(roster))
    }

    /// Notes a change of unknown fields, if something else has changed `roster` since its last save.
    pub fn catch_up(&mut self, roster: &Roster) {
        let checksum = checksum(roster);
        if self.is_empty() || self.checksum != hex(checksum) {
            self.push(checksum, None);
        }
    }

    /// Notes a save that turns `before`, which this history ends in, into `after`.
    pub fn record(&mut self, before: &Roster, after: &Roster) {
        let changes = before.changes_to(after);
        if !changes.is_empty() {
            self.push(self.checksum_after(&changes), old_values(&changes));
        }
    }

    /// Notes a merge with `other`, which made `changes`. The revisions of the two sides already
    /// say which fields those were, unless they have none in common.
    pub fn join(&mut self, other: &Self, changes: &[Change]) {
        let (new, are_related) = other.since_parting_from(self);
        if !new.is_empty() || !changes.is_empty() {
            self.revisions.extend(new.into_iter().cloned());
            self.push(self.checksum_after(changes), are_related.then(OldValues::new));
        }
    }

    /// The revisions that `other` lacks, and whether the two have any in common.
    pub(super) fn since_parting_from<'a>(&'a self, other: &Self) -> (Vec<&'a Revision>, bool) {
        let theirs: HashSet<_> = other.revisions.iter().map(|revision| &revision.id).collect();
        // Those before the first in common are only too old for `other` to remember.
        let first = self.revisions.iter().position(|revision| theirs.contains(&revision.id));
        let since = self.revisions[first.unwrap_or(0)..].iter();
        (since.filter(|revision| !theirs.contains(&revision.id)).collect(), first.is_some())
    }

    fn checksum_after(&self, changes: &[Change]) -> u64 {
        let before = u64::from_str_radix(&self.checksum, 16).unwrap_or_default();
        changes.iter().fold(before, |sum, change| match change {
            Change::Add(one) | Change::Remove(one) => sum ^ hash(one),
            Change::Edit { before, after } => sum ^ hash(before) ^ hash(after),
        })
    }

    /// The id follows from the contents, so two machines give one hand edit the same id.
    fn push(&mut self, checksum: u64, before: Option<OldValues>) {
        self.checksum = hex(checksum);
        let previous = self.revisions.last().map_or("", |revision| &revision.id);
        let id = hex(xxh3_64(format!("{previous} {}", self.checksum).as_bytes()));
        self.revisions.push(Revision { id, before });
        let mut fields = 0;
        let fitting = self.revisions.iter().rev().take(MOST_REVISIONS).take_while(|revision| {
            fields += revision.before.iter().flatten().map(|(_, old)| old.len()).sum::<usize>();
            fields <= MOST_FIELDS
        });
        let too_old = self.revisions.len() - fitting.count();
        self.revisions.drain(..too_old);
    }
}

/// `None` if there are too many to list.
fn old_values(changes: &[Change]) -> Option<OldValues> {
    let changed = || changes.iter().filter(|change| !matches!(change, Change::Add(_)));
    if changed().count() > MOST_CHARACTERS_IN_A_REVISION {
        return None;
    }
    let of_change = |change: &Change| {
        let after = fields::tree_of(change.character());
        let (before, paths) = match change {
            Change::Edit { before, .. } => {
                let before = fields::tree_of(before);
                let paths = fields::differences(&before, &after);
                (before, paths)
            }
            _ => (after, vec![REMOVED.to_owned()]),
        };
        let old = |path: String| (path.clone(), fields::fingerprint(before.pointer(&path)));
        (change.character().id.clone(), paths.into_iter().map(old).collect())
    };
    let old: OldValues = changed().map(of_change).collect();
    (old.values().map(BTreeMap::len).sum::<usize>() <= MOST_FIELDS / 2).then_some(old)
}

fn checksum(roster: &Roster) -> u64 {
    roster.iter().fold(0, |sum, character| sum ^ hash(character))
}

fn hash(character: &Character) -> u64 {
    xxh3_64(&serde_json::to_vec(character).unwrap_or_default())
}

fn hex(number: u64) -> SmolStr {
    format_smolstr!("{number:016x}")
}
