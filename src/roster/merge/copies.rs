//! Merging two copies of a roster, by what their histories say each has changed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::history::History;
use super::three_way::{Base, FieldState, merge};
use super::{fields, table};
use crate::roster::{Change, Character, CharacterId, Roster};

/// A roster, and a history that ends in it.
pub type RosterCopy<'a> = (&'a Roster, &'a History);

/// The changes that bring into `ours` what was done to `theirs`.
pub fn changes_to_merge(ours: RosterCopy, theirs: RosterCopy) -> Vec<Change> {
    let sides = [Side::of(ours.1, theirs.1), Side::of(theirs.1, ours.1)];
    let base = |id| RecordedBase { sides: &sides, id };
    let of_ours = |before: &'_ Arc<Character>, base: RecordedBase| match theirs.0.get(&before.id) {
        Some(other) if other == before => None,
        // With no past in common, the dates are the only hint at which values to put in use.
        Some(other) if !sides[0].is_related && other.modified > before.modified => {
            Change::edit(before, merge(other, before, &None))
        }
        Some(other) => Change::edit(before, merge(before, other, &base)),
        None => base.is_removed(before, 0).then(|| Change::Remove(before.clone())),
    };
    let only_theirs = theirs.0.iter().filter(|one| ours.0.get(&one.id).is_none());
    let added = only_theirs.filter(|one| !base(&one.id).is_removed(one, 1));
    let changed = ours.0.iter().filter_map(|one| of_ours(one, base(&one.id)));
    let (own, id) = (ours.0.table(), table::id_in_history());
    let table = table::merge(own, theirs.0.table(), &RecordedBase { sides: &sides, id: &id });
    changed.chain(added.cloned().map(Change::Add)).chain(Change::of_table(own, table)).collect()
}

/// What one copy has changed since the two parted.
#[derive(Default)]
struct Side<'a> {
    added: HashSet<&'a CharacterId>,
    removed: HashSet<&'a CharacterId>,
    /// By character and by path, the fingerprint from before the first change.
    old: HashMap<&'a CharacterId, BTreeMap<&'a str, &'a str>>,
    /// Whether the two have a revision in common. If not, nothing is known.
    is_related: bool,
    /// Whether every change is listed, so that any other field is known to be as it was.
    is_complete: bool,
    /// After a merge, a fingerprint in `old` may be from before the last state that both knew.
    has_merged: bool,
}

impl<'a> Side<'a> {
    fn of(history: &'a History, other: &History) -> Self {
        let (revisions, is_related) = history.since_parting_from(other);
        let is_complete = history.is_complete_since(other);
        let mut side = Self { is_related, is_complete, ..Self::default() };
        for changed in revisions.iter().flat_map(|one| &one.changed).filter(|_| is_related) {
            side.added.extend(&changed.added);
            side.removed.extend(&changed.removed);
            side.has_merged |= changed.merged;
            for (id, fields) in &changed.before {
                let old = side.old.entry(id).or_default();
                for (path, fingerprint) in fields {
                    old.entry(path).or_insert(fingerprint);
                }
            }
        }
        side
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
        self.sides[1 - side].removed.contains(self.id)
            && self.state("", &fields::tree_of(character), side) == FieldState::Unchanged
    }

    fn state(&self, path: &str, tree: &Value, side: usize) -> FieldState {
        let (own, other) = (&self.sides[side], &self.sides[1 - side]);
        let is_as_before =
            |(path, old): (&&str, &&str)| fields::fingerprint(tree.pointer(path)) == *old;
        // Somebody who was imported or restored may have come with any values.
        let unchanged = if own.is_complete && !own.added.contains(self.id) {
            let changed = own.old.get(self.id).into_iter().flatten();
            let mut changed = changed.filter(|(changed, _)| fields::overlap(changed, path));
            Some(changed.all(|old| !own.has_merged && is_as_before(old)))
        } else if other.has_merged || other.added.contains(self.id) {
            None
        } else {
            // The other side may know what this field was when the two parted.
            other.old.get(self.id).and_then(|old| old.get_key_value(path)).map(is_as_before)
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
