//! What a roster file remembers of its last saves, so that any two copies of it can be merged.
//!
//! Backups cannot serve as the base of a merge: they thin out, and stay on one machine. So each
//! save leaves a revision in the file, which names the fields that it changed. It holds only
//! fingerprints of their old values, which keeps it small.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64;

use super::{fields, table};
use crate::roster::{Change, CharacterId, Roster};

const MOST_REVISIONS: usize = 1_000;
/// A save that changes more characters than this is noted without its fields.
const MOST_CHARACTERS_IN_A_REVISION: usize = 1_000;
const MOST_FIELDS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// Of the characters as the newest revision left them. It shows when an editor, or a release
    /// that keeps no history, has changed them since.
    checksum: SmolStr,
    /// How many revisions have been dropped for being too old.
    #[serde(default, deserialize_with = "crate::text::whole_number")]
    forgotten: u64,
    /// Oldest first.
    revisions: Vec<Revision>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    id: SmolStr,
    /// `None` where it is not known what was changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed: Option<Changed>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changed {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<CharacterId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<CharacterId>,
    /// By character and by path, the fingerprint that each changed field had before.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub before: BTreeMap<CharacterId, BTreeMap<String, String>>,
    /// Whether this save was a merge. The revisions that came with it say what it changed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub merged: bool,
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

    /// Whether `other` ends before the oldest save that this history remembers.
    pub fn is_far_ahead_of(&self, other: &Self) -> bool {
        let saves = other.forgotten.saturating_add(other.revisions.len() as u64);
        self.forgotten > 0 && saves <= self.forgotten
    }

    /// Whether this history knows all that it has changed since it parted from `other`.
    pub fn is_complete_since(&self, other: &Self) -> bool {
        let (revisions, are_related) = self.since_parting_from(other);
        are_related && revisions.iter().all(|revision| revision.changed.is_some())
    }

    /// Whether `roster` is just as the newest revision left it.
    pub fn ends_in(&self, roster: &Roster) -> bool {
        !self.is_empty() && self.checksum == hex(roster.checksum())
    }

    /// Notes a change of unknown fields, if something else has changed `roster` since its last save.
    pub fn catch_up(&mut self, roster: &Roster) {
        let checksum = roster.checksum();
        if self.is_empty() || self.checksum != hex(checksum) {
            self.push(checksum, None);
        }
    }

    /// Notes a save that turns `before`, which this history ends in, into `after`.
    pub fn record(&mut self, before: &Roster, after: &Roster) {
        let changes = before.changes_to(after);
        if !changes.is_empty() {
            self.push(self.checksum_after(&changes), Changed::of(&changes));
        }
    }

    /// Notes a merge with `other`, which made `changes`.
    pub fn join(&mut self, other: &Self, changes: &[Change]) {
        let (new, are_related) = other.since_parting_from(self);
        if !new.is_empty() || !changes.is_empty() {
            self.revisions.extend(new.into_iter().cloned());
            let merge = are_related.then(|| Changed { merged: true, ..Changed::default() });
            self.push(self.checksum_after(changes), merge);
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
        changes.iter().fold(before, |sum, change| change.applied_to_checksum(sum))
    }

    /// The id follows from the contents, so two machines give one hand edit the same id.
    fn push(&mut self, checksum: u64, changed: Option<Changed>) {
        self.checksum = hex(checksum);
        let previous = self.revisions.last().map_or("", |revision| &revision.id);
        let id = hex(xxh3_64(format!("{previous} {}", self.checksum).as_bytes()));
        self.revisions.push(Revision { id, changed });
        let mut fields = 0;
        let fitting = self.revisions.iter().rev().take(MOST_REVISIONS).take_while(|revision| {
            fields += revision.changed.as_ref().map_or(0, Changed::size);
            fields <= MOST_FIELDS
        });
        let too_old = self.revisions.len() - fitting.count();
        self.revisions.drain(..too_old);
        self.forgotten = self.forgotten.saturating_add(too_old as u64);
    }
}

impl Changed {
    /// `None` if there are too many to list.
    fn of(changes: &[Change]) -> Option<Self> {
        if changes.len() > MOST_CHARACTERS_IN_A_REVISION {
            return None;
        }
        let mut changed = Self::default();
        for change in changes {
            match change {
                Change::Add(one) => changed.added.push(one.id.clone()),
                Change::Remove(one) => changed.removed.push(one.id.clone()),
                Change::Edit { before, after } => changed.note(
                    after.id.clone(),
                    &fields::tree_of(before),
                    &fields::tree_of(after),
                ),
                Change::Table { before, after } => changed.note(
                    table::id_in_history(),
                    &table::tree_of(before),
                    &table::tree_of(after),
                ),
            }
        }
        (changed.size() <= MOST_FIELDS / 2).then_some(changed)
    }

    fn note(&mut self, id: CharacterId, before: &Value, after: &Value) {
        let old = |path: String| (path.clone(), fields::fingerprint(before.pointer(&path)));
        self.before.insert(id, fields::differences(before, after).into_iter().map(old).collect());
    }

    /// In fields. A character who was added or removed counts as one.
    fn size(&self) -> usize {
        let fields: usize = self.before.values().map(BTreeMap::len).sum();
        fields + self.added.len() + self.removed.len()
    }
}

fn hex(number: u64) -> SmolStr {
    format_smolstr!("{number:016x}")
}
