//! The steps that Undo and Redo would take.

use super::step::{Edit, Step, Told};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Fresh,
    Undo,
    Redo,
}

#[derive(Debug)]
pub struct Entry {
    pub told: Told,
    pub step: Step,
    /// The writer's job that `step` would take back.
    pub job: u64,
}

#[derive(Debug, Default)]
pub struct History {
    undo: Vec<Entry>,
    redo: Vec<Entry>,
}

impl History {
    pub fn has(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.undo.is_empty(),
            _ => !self.redo.is_empty(),
        }
    }

    /// The steps that going in `direction` would take, the next one last.
    pub fn steps(&mut self, direction: Direction) -> &mut Vec<Entry> {
        match direction {
            Direction::Undo => &mut self.undo,
            _ => &mut self.redo,
        }
    }

    /// Notes the way back from a step just taken in `direction`.
    pub fn record(&mut self, way_back: Entry, direction: Direction) {
        if direction == Direction::Fresh {
            self.redo.clear();
        }
        match direction {
            Direction::Undo => self.redo.push(way_back),
            _ => self.undo.push(way_back),
        }
    }

    /// Makes the way back from `job` undo what it really did to a roster, not what it asked for.
    pub fn amend(&mut self, job: u64, done: &Edit) {
        for entry in self.undo.iter_mut().chain(&mut self.redo).filter(|entry| entry.job == job) {
            if let Step::Edits(edits) = &mut entry.step
                && let Some(edit) = edits.iter_mut().find(|edit| edit.roster == done.roster)
            {
                *edit = done.inverse();
            }
        }
    }
}
