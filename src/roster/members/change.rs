//! One edit to a roster, its inverse, and what happens when two edits meet.

use std::collections::HashSet;
use std::sync::Arc;

use super::Roster;
use crate::roster::merge::{merge_tables, merge_versions};
use crate::roster::{Character, Table};

/// A change carries the version that it was made to, so that it can tell if it comes too late.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Add(Arc<Character>),
    Edit { before: Arc<Character>, after: Arc<Character> },
    Remove(Arc<Character>),
    Table { before: Arc<Table>, after: Arc<Table> },
}

/// One writer changed a character whom another removed. The change wins.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Collision {
    BroughtBack(String),
    NotRemoved(String),
}

impl Change {
    /// The edit from `before` to `after`, if they differ.
    pub fn edit(before: &Arc<Character>, after: Character) -> Option<Self> {
        (**before != after).then(|| Self::Edit { before: before.clone(), after: after.into() })
    }

    /// The same for a roster's table.
    pub fn of_table(before: &Arc<Table>, after: impl Into<Arc<Table>>) -> Option<Self> {
        let after = after.into();
        (*before != after).then(|| Self::Table { before: before.clone(), after })
    }

    pub fn inverse(&self) -> Self {
        match self.clone() {
            Self::Add(character) => Self::Remove(character),
            Self::Edit { before, after } => Self::Edit { before: after, after: before },
            Self::Remove(character) => Self::Add(character),
            Self::Table { before, after } => Self::Table { before: after, after: before },
        }
    }

    /// Of the character, or of each encounter that it adds or changes.
    pub fn names(&self) -> Vec<String> {
        let Self::Table { before, after } = self else {
            return self.character().map(|one| one.name.clone()).into_iter().collect();
        };
        let changed = after.encounters.iter().filter(|one| !before.encounters.contains(one));
        changed.map(|one| one.name.clone()).collect()
    }

    /// The character as this change leaves them, or as they were when it removed them.
    pub fn character(&self) -> Option<&Arc<Character>> {
        match self {
            Self::Add(character)
            | Self::Edit { after: character, .. }
            | Self::Remove(character) => Some(character),
            Self::Table { .. } => None,
        }
    }
}

/// What came of applying changes.
#[derive(Debug, Default, PartialEq)]
pub struct Applied {
    /// What was really done, which a merge may have made differ from what was asked.
    pub changes: Vec<Change>,
    pub collisions: Vec<Collision>,
}

impl Roster {
    /// Makes `changes`, at most one for each character. Making them again changes nothing more.
    pub fn apply(&mut self, changes: &[Change]) -> Applied {
        let mut applied = Applied::default();
        for change in changes {
            let (change, collision) = self.reconcile(change);
            applied.changes.extend(change);
            applied.collisions.extend(collision);
        }
        let mut removed = HashSet::new();
        for change in &applied.changes {
            match change {
                Change::Remove(character) => _ = removed.insert(&character.id),
                Change::Add(character) | Change::Edit { after: character, .. } => {
                    let members = Arc::make_mut(&mut self.members);
                    let old = members.by_id.insert(character.id.clone(), character.clone());
                    members.toggle_in_checksum(old.iter().chain([character]));
                }
                Change::Table { after, .. } => self.table = after.clone(),
            }
        }
        // Removing from an ordered map shifts what follows, so it is done once for all.
        if !removed.is_empty() {
            let members = Arc::make_mut(&mut self.members);
            let gone: Vec<_> = members.by_id.extract_if(.., |id, _| removed.contains(id)).collect();
            members.toggle_in_checksum(gone.iter().map(|(_, character)| character));
        }
        applied
    }

    /// What to do for `change` so that nothing that either writer did is lost.
    fn reconcile(&self, change: &Change) -> (Option<Change>, Option<Collision>) {
        let as_asked = (Some(change.clone()), None);
        let ours = match change {
            Change::Table { before, .. } if *before == self.table => return as_asked,
            Change::Table { before, after } => {
                return (
                    Change::of_table(&self.table, merge_tables(before, after, &self.table)),
                    None,
                );
            }
            Change::Add(ours) | Change::Edit { after: ours, .. } | Change::Remove(ours) => ours,
        };
        match (change, self.get(&ours.id)) {
            (Change::Remove(_), None) => (None, None),
            (Change::Remove(_), Some(present)) if present == ours => as_asked,
            (Change::Remove(_), Some(present)) => {
                (None, Some(Collision::NotRemoved(present.name.clone())))
            }
            (_, Some(present)) if present == ours => (None, None),
            (Change::Add(_) | Change::Table { .. }, None) => as_asked,
            (Change::Edit { before, .. }, Some(present)) if present == before => as_asked,
            (Change::Edit { before, after }, None) if before.equals_ignoring_deeds(after) => {
                (None, None)
            }
            (Change::Edit { .. }, None) => {
                (Some(Change::Add(ours.clone())), Some(Collision::BroughtBack(ours.name.clone())))
            }
            (Change::Edit { before, .. }, Some(present)) => {
                (Change::edit(present, merge_versions(Some(before), ours, present)), None)
            }
            (_, Some(present)) => {
                (Change::edit(present, merge_versions(None, ours, present)), None)
            }
        }
    }

    /// The changes that turn this roster into `other`.
    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        // Nearly everybody is in both, in the same order. Only those in between are looked up.
        let [ours, theirs] = [self, other].map(|roster| roster.members.by_id.as_slice());
        let is_same =
            |(ours, theirs): &(&Arc<Character>, &Arc<Character>)| Arc::ptr_eq(ours, theirs);
        let first = ours.values().zip(theirs.values()).take_while(is_same).count();
        let [ours, theirs] = [ours, theirs].map(|all| &all[first..]);
        let last = ours.values().rev().zip(theirs.values().rev()).take_while(is_same).count();
        let [ours, theirs] = [ours, theirs].map(|all| all[..all.len() - last].values());
        let gone = ours.filter(|character| other.get(&character.id).is_none());
        let new = theirs.filter_map(|after| match self.get(&after.id) {
            None => Some(Change::Add(after.clone())),
            Some(before) if Arc::ptr_eq(before, after) || before == after => None,
            Some(before) => Some(Change::Edit { before: before.clone(), after: after.clone() }),
        });
        let table = Change::of_table(&self.table, other.table.clone());
        gone.cloned().map(Change::Remove).chain(new).chain(table).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::sample;
    use proptest::prelude::*;

    fn names(roster: &Roster) -> Vec<&str> {
        roster.iter().map(|character| character.name.as_str()).collect()
    }

    fn renamed(to: &str) -> [Change; 1] {
        [Change::Edit { before: sample(1, "Mira"), after: sample(1, to) }]
    }

    #[test]
    fn a_name_changed_two_ways_is_one_conflict_however_often_it_is_saved() {
        let mut roster: Roster = [sample(1, "Theirs")].into_iter().collect();
        roster.apply(&renamed("Ours"));
        assert_eq!(roster.apply(&renamed("Ours")), Applied::default());
        assert_eq!(names(&roster), ["Ours"]);
        let others: Vec<_> = roster.conflicts().map(|(_, one)| &one.other["/name"]).collect();
        assert_eq!(others, ["Theirs"]);
    }

    #[test]
    fn an_edit_outlives_a_deletion_whichever_comes_first() {
        let mut roster = Roster::default();
        assert_eq!(
            roster.apply(&renamed("Ours")).collisions,
            [Collision::BroughtBack("Ours".into())]
        );
        assert_eq!(
            roster.apply(&[Change::Remove(sample(1, "Mira"))]).collisions,
            [Collision::NotRemoved("Ours".into())]
        );
        assert_eq!(names(&roster), ["Ours"]);
    }

    #[test]
    fn a_deed_is_in_conflict_with_no_edit_and_outlives_undo() {
        let deed = crate::roster::Deed {
            won: None,
            achievements: Vec::new(),
            id: "1".into(),
            game: "payday".into(),
            when: Default::default(),
            text: "Won".into(),
            unknown: Default::default(),
        };
        let recording = [Change::Edit {
            before: sample(1, "Mira"),
            after: sample(1, "Mira").with_deeds(&[deed]).into(),
        }];
        for order in [[recording.clone(), renamed("Vale")], [renamed("Vale"), recording.clone()]] {
            let mut roster: Roster = [sample(1, "Mira")].into_iter().collect();
            for changes in order.iter().chain([&recording, &[renamed("Vale")[0].inverse()]]) {
                assert_eq!(roster.apply(changes).collisions, []);
            }
            assert_eq!(
                roster
                    .iter()
                    .map(|one| (one.name.as_str(), one.chronicle.len()))
                    .collect::<Vec<_>>(),
                [("Mira", 1)]
            );
        }
    }

    fn rosters() -> impl Strategy<Value = Roster> {
        prop::collection::btree_map(0..6_u64, "[a-c]", 0..6)
            .prop_map(|members| members.iter().map(|(id, name)| sample(*id, name)).collect())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn changes_and_their_inverses_lead_there_and_back(start in rosters(), end in rosters()) {
            let changes = start.changes_to(&end);
            let (mut roster, checksum) = (start.clone(), start.checksum());
            prop_assert_eq!(roster.apply(&changes).collisions, []);
            prop_assert_eq!(&roster, &end);
            prop_assert_eq!(roster.checksum(), end.checksum(), "kept up, against worked out afresh");
            prop_assert_eq!(checksum == end.checksum(), changes.is_empty());
            prop_assert_eq!(start.changes_to(&roster).len(), changes.len());
            prop_assert_eq!(roster.apply(&changes.iter().map(Change::inverse).collect::<Vec<_>>()).collisions, []);
            prop_assert_eq!(roster, start);
        }

        #[test]
        fn no_version_that_either_side_wrote_is_lost(start in rosters(), ours in rosters(), theirs in rosters()) {
            let mut merged = theirs.clone();
            let applied = merged.apply(&start.changes_to(&ours));
            let written = start.changes_to(&ours).into_iter().chain(start.changes_to(&theirs));
            for change in written.filter(|change| !matches!(change, Change::Remove(_))) {
                let version = change.character().unwrap();
                let kept = merged.get(&version.id).unwrap();
                prop_assert!(kept.name == version.name || kept.conflicts.iter().any(|one| one.other["/name"] == version.name));
            }
            merged.apply(&applied.changes.iter().map(Change::inverse).collect::<Vec<_>>());
            prop_assert_eq!(merged, theirs, "undoing a merge leaves their roster");
        }
    }
}
