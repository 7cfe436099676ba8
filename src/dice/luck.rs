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

    /// Throws with another generator from now on. Faces that are known still come first.
    pub fn go_on_with(&mut self, generator: Generator) {
        self.generator = generator;
    }

    /// The next dice of each size show these, in their order.
    pub fn show_first(&mut self, faces: &[Face]) {
        self.known =
            faces.iter().filter(|face| (1..=face.sides).contains(&face.shown)).copied().collect();
    }

    /// Has the next dice show `faces` again, but for the lowest `most` of those that are below the
    /// middle of their die. Gives what those showed.
    pub fn reroll_lowest(&mut self, faces: &[Face], most: usize) -> Vec<i64> {
        let mut low: Vec<usize> =
            (0..faces.len()).filter(|at| faces[*at].shown * 2 <= faces[*at].sides).collect();
        low.sort_by_key(|at| faces[*at].shown);
        low.truncate(most);
        let mut again = faces.to_vec();
        low.iter()
            .for_each(|at| again[*at].shown = self.pick(faces[*at].sides as usize) as i64 + 1);
        self.known.splice(0..0, again);
        low.iter().map(|at| faces[*at].shown).collect()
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
