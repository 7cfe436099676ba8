//! Chance that first gives the faces that are known: of real dice, or of an earlier roll.

use super::{Chance, Die, Generator};

/// What one die showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub sides: i64,
    pub shown: i64,
}

#[derive(Clone, Debug)]
pub struct Luck {
    generator: Generator,
    known: Vec<Face>,
}

impl Luck {
    pub fn new(generator: Generator) -> Self {
        Self { generator, known: Vec::new() }
    }

    /// The next dice of each size show these, in their order.
    pub fn show_first(&mut self, faces: &[Face]) {
        self.known =
            faces.iter().filter(|face| (1..=face.sides).contains(&face.shown)).copied().collect();
    }
}

impl Chance for Luck {
    fn roll(&mut self) -> Die {
        Die::FACES[self.pick(6)]
    }

    fn pick(&mut self, count: usize) -> usize {
        match self.known.iter().position(|face| face.sides as usize == count) {
            Some(at) => self.known.remove(at).shown as usize - 1,
            None => self.generator.pick(count),
        }
    }
}
