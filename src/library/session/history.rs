//! The steps that Undo and Redo would take.

use super::step::{Step, Told};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Fresh,
    Undo,
    Redo,
}

#[derive(Debug, Default)]
pub struct History {
    undo: Vec<(Told, Step)>,
    redo: Vec<(Told, Step)>,
}

impl History {
    pub fn has(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.undo.is_empty(),
            _ => !self.redo.is_empty(),
        }
    }

    pub fn take(&mut self, direction: Direction) -> Option<(Told, Step)> {
        match direction {
            Direction::Undo => self.undo.pop(),
            _ => self.redo.pop(),
        }
    }

    /// Notes the way back from a step just taken in `direction`.
    pub fn record(&mut self, told: Told, way_back: Step, direction: Direction) {
        if direction == Direction::Fresh {
            self.redo.clear();
        }
        match direction {
            Direction::Undo => self.redo.push((told, way_back)),
            _ => self.undo.push((told, way_back)),
        }
    }
}
