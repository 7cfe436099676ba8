//! The steps that Undo and Redo would take.

use super::step::{Edit, UndoLabel, UndoableAction};

const MOST_STEPS: usize = 1_000;
/// The latest step can be undone whatever its size.
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Fresh,
    Undo,
    Redo,
}

#[derive(Debug)]
pub struct Entry {
    pub told: UndoLabel,
    pub step: UndoableAction,
    /// The writer's job that `step` would take back.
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

    /// Takes the next step in `direction` out of the history.
    pub fn pop(&mut self, direction: Direction) -> Option<Entry> {
        self.steps(direction).pop().map(|(entry, _)| entry)
    }

    /// Makes `entry` the next step in `direction`, and forgets the farthest if there are too many.
    pub fn push(&mut self, entry: Entry, direction: Direction) {
        let (steps, size) = (self.steps(direction), entry.step.memory_size());
        let mut bytes = size;
        let fitting = steps.iter().rev().take(MOST_STEPS - 1).take_while(|(_, size)| {
            bytes += size;
            bytes <= MOST_BYTES
        });
        let too_old = steps.len() - fitting.count();
        steps.drain(..too_old);
        steps.push((entry, size));
    }

    /// Notes the way back from a step just taken in `direction`.
    pub fn record(&mut self, way_back: Entry, direction: Direction) {
        if direction == Direction::Fresh {
            self.redo.clear();
        }
        let back = if direction == Direction::Undo { Direction::Redo } else { Direction::Undo };
        self.push(way_back, back);
    }

    fn steps(&mut self, direction: Direction) -> &mut Vec<(Entry, usize)> {
        match direction {
            Direction::Undo => &mut self.undo,
            _ => &mut self.redo,
        }
    }

    /// Makes the way back from `job` undo what it really did to a roster, not what it asked for.
    pub fn amend(&mut self, job: u64, done: &Edit) {
        let entries = self.undo.iter_mut().chain(&mut self.redo).map(|(entry, _)| entry);
        for entry in entries.filter(|entry| entry.job == job) {
            if let UndoableAction::Edits(edits) = &mut entry.step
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

    /// The jobs that can be undone after `count` steps, each with a description of `bytes`.
    fn undoable(count: u64, bytes: usize) -> Vec<u64> {
        let character =
            Character { description: "x".repeat(bytes), ..(*sample(1, "Mira")).clone() };
        let (change, mut history) = (Change::Add(character.into()), History::default());
        for job in 1..=count {
            let step = UndoableAction::of(&RosterName::main(), vec![change.clone()]).unwrap();
            history.record(
                Entry { told: UndoLabel { done: String::new() }, step, job },
                Direction::Fresh,
            );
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
