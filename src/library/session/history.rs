//! The actions that Undo and Redo would take.

use super::action::{Edit, UndoableAction};
use super::notice::{Direction, UndoLabel};

const MOST_ACTIONS: usize = 1_000;
/// The latest action can be undone whatever its size.
const MOST_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub struct Entry {
    pub label: UndoLabel,
    pub action: UndoableAction,
    /// The writer's job that `action` would take back.
    pub job: u64,
}

#[derive(Debug, Default)]
pub struct History {
    /// Each with its size in memory. The next to be taken is last.
    undo: Vec<(Entry, usize)>,
    redo: Vec<(Entry, usize)>,
}

impl History {
    pub fn has(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.undo.is_empty(),
            _ => !self.redo.is_empty(),
        }
    }

    pub fn last_done(&self) -> Option<&UndoLabel> {
        self.undo.last().map(|(entry, _)| &entry.label)
    }

    /// Takes the next action in `direction` out of the history.
    pub fn pop(&mut self, direction: Direction) -> Option<Entry> {
        self.actions(direction).pop().map(|(entry, _)| entry)
    }

    /// Makes `entry` the next action in `direction`, and forgets the farthest if there are too many.
    pub fn push(&mut self, entry: Entry, direction: Direction) {
        let (actions, size) = (self.actions(direction), entry.action.memory_size());
        let mut bytes = size;
        let fitting = actions.iter().rev().take(MOST_ACTIONS - 1).take_while(|(_, size)| {
            bytes += size;
            bytes <= MOST_BYTES
        });
        let too_old = actions.len() - fitting.count();
        actions.drain(..too_old);
        actions.push((entry, size));
    }

    /// Stores the inverse of an action that was just done, undone or redone.
    pub fn record(&mut self, inverse: Entry, direction: Direction) {
        if direction == Direction::Do {
            self.redo.clear();
        }
        let back = if direction == Direction::Undo { Direction::Redo } else { Direction::Undo };
        self.push(inverse, back);
    }

    fn actions(&mut self, direction: Direction) -> &mut Vec<(Entry, usize)> {
        match direction {
            Direction::Undo => &mut self.undo,
            _ => &mut self.redo,
        }
    }

    /// Replaces this job's undo entry with the inverse of the edit that was really saved.
    pub fn amend(&mut self, job: u64, done: &Edit) {
        let entries = self.undo.iter_mut().chain(&mut self.redo).map(|(entry, _)| entry);
        for entry in entries.filter(|entry| entry.job == job) {
            if let UndoableAction::Edits(edits) = &mut entry.action
                && let Some(edit) = edits.iter_mut().find(|edit| edit.roster == done.roster)
            {
                *edit = done.inverse();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::RosterName;
    use crate::roster::{Change, Character, sample};

    /// The jobs that can be undone after `count` actions, each with a description of `bytes`.
    fn undoable(count: u64, bytes: usize) -> Vec<u64> {
        let character =
            Character { description: "x".repeat(bytes), ..(*sample(1, "Mira")).clone() };
        let (change, mut history) = (Change::Add(character.into()), History::default());
        for job in 1..=count {
            let action = UndoableAction::of(&RosterName::main(), vec![change.clone()]).unwrap();
            history.record(Entry { label: UndoLabel::Generated(1), action, job }, Direction::Do);
        }
        std::iter::from_fn(|| history.pop(Direction::Undo)).map(|entry| entry.job).collect()
    }

    #[test]
    fn the_oldest_steps_are_forgotten_past_a_thousand_or_64_megabytes() {
        assert_eq!(undoable(1_005, 0), (6..=1_005).rev().collect::<Vec<_>>());
        assert_eq!(undoable(9, 10 << 20), [9, 8, 7, 6, 5, 4]);
        assert_eq!(undoable(2, 70 << 20), [2]);
    }
}
