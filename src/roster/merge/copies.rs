//! Merging two copies of a roster, by what their histories say each has changed.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde_json::Value;

use super::fields;
use super::history::{History, REMOVED};
use super::three_way::{Base, FieldState, merge};
use crate::roster::{Change, Character, CharacterId, Roster};

/// A roster, and a history that ends in it.
pub type RosterCopy<'a> = (&'a Roster, &'a History);

/// The changes that bring into `ours` what was done to `theirs`.
pub fn changes_to_merge(ours: RosterCopy, theirs: RosterCopy) -> Vec<Change> {
    let sides = [Side::of(ours.1, theirs.1), Side::of(theirs.1, ours.1)];
    let base = |id| RecordedBase { sides: &sides, id };
    let of_ours = |before: &'_ Arc<Character>, base: RecordedBase| match theirs.0.get(&before.id) {
        Some(other) if other == before => None,
        Some(other) => Change::edit(before, merge(before, other, &base)),
        None => base.is_removed(before, 0).then(|| Change::Remove(before.clone())),
    };
    let only_theirs = theirs.0.iter().filter(|one| ours.0.get(&one.id).is_none());
    let added = only_theirs.filter(|one| !base(&one.id).is_removed(one, 1));
    let changed = ours.0.iter().filter_map(|one| of_ours(one, base(&one.id)));
    changed.chain(added.cloned().map(Change::Add)).collect()
}

/// What one copy has changed since the two parted.
struct Side<'a> {
    /// By character and by path, the fingerprint from before the first change.
    old: HashMap<&'a CharacterId, BTreeMap<&'a str, &'a str>>,
    /// Whether `old` has every change, so that any other field is known to be as it was.
    is_complete: bool,
}

impl<'a> Side<'a> {
    fn of(history: &'a History, other: &History) -> Self {
        let (revisions, are_related) = history.since_parting_from(other);
        let mut old = HashMap::<_, BTreeMap<_, _>>::new();
        for (id, fields) in revisions.iter().flat_map(|revision| &revision.before).flatten() {
            for (path, fingerprint) in fields {
                old.entry(id).or_default().entry(path.as_str()).or_insert(fingerprint.as_str());
            }
        }
        let is_complete = are_related && revisions.iter().all(|one| one.before.is_some());
        Self { old, is_complete }
    }
}

/// The base for one character. The sides are ours and then theirs.
struct RecordedBase<'a> {
    sides: &'a [Side<'a>; 2],
    id: &'a CharacterId,
}

impl RecordedBase<'_> {
    /// Whether the other side has removed a character whom `side` still has, and has not changed.
    fn is_removed(&self, character: &Character, side: usize) -> bool {
        let has_removed = |side: usize| {
            self.sides[side].old.get(self.id).is_some_and(|old| old.contains_key(REMOVED))
        };
        // A side that removed them and has them all the same has brought them back.
        has_removed(1 - side)
            && !has_removed(side)
            && self.state(REMOVED, &fields::tree_of(character), side) == FieldState::Unchanged
    }

    fn state(&self, path: &str, tree: &Value, side: usize) -> FieldState {
        let old_values = |side: usize| {
            let all = self.sides[side].old.get(self.id).into_iter().flatten();
            all.filter(|(changed, _)| fields::overlap(changed, path))
        };
        let is_as_before =
            |(path, old): (&&str, &&str)| fields::fingerprint(tree.pointer(path)) == *old;
        let unchanged = if self.sides[side].is_complete {
            // Having been removed and brought back is no change to any one field.
            Some(old_values(side).filter(|(changed, _)| **changed != REMOVED).all(is_as_before))
        } else {
            // The other side may know what this field was when the two parted.
            old_values(1 - side).find(|(changed, _)| **changed == path).map(is_as_before)
        };
        match unchanged {
            Some(true) => FieldState::Unchanged,
            Some(false) => FieldState::Changed,
            None => FieldState::Unknown,
        }
    }
}

impl Base for RecordedBase<'_> {
    fn states(&self, path: &str, trees: [&Value; 2]) -> [FieldState; 2] {
        [0, 1].map(|side| self.state(path, trees[side], side))
    }
}
