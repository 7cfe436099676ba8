//! Drawing dungeons from a seed until one can be won.

use super::pathfinder::find_path;
use super::plan::{PROOF_WIDTH, Plan};
use super::{Delve, DelveRules, Knack, Solver};
use crate::dice::{Generator, Seed};
use crate::games::Rules;
use crate::games::adventure::{Adventure, Answer, Position};

impl DelveRules {
    /// The rules of a dungeon dealt now, to somebody with no knack.
    pub fn built_in(depth: u8) -> Self {
        Plan::built_in(depth).rules()
    }
}

impl Delve {
    /// The seed's dungeon. It is proved winnable with each knack and with none, so that it is the
    /// same dungeon for everybody.
    pub fn deal(seed: &Seed, depth: u8, knack: Option<Knack>) -> Self {
        let (plan, mut chance) = (Plan::built_in(depth), Generator::stream(seed, depth.into()));
        loop {
            let delve = plan.draw(&mut chance);
            let mut knacks = [None].into_iter().chain(Knack::ALL.map(Some));
            if knacks.all(|knack| delve.with(knack).solution().is_some()) {
                return delve.with(knack);
            }
        }
    }

    fn with(&self, knack: Option<Knack>) -> Self {
        Self { rules: DelveRules { knack, ..self.rules.clone() }, ..self.clone() }
    }

    pub(super) fn entrance(&self) -> Position {
        Adventure::Delve(self.clone()).opening().position()
    }

    /// Answers that win from the entrance and open no jar. At depths 1 to 5 there are too many
    /// lines to search them all, so a dungeon is kept only if a win is found quickly.
    pub fn solution(&self) -> Option<Vec<Answer>> {
        match self.depth() {
            0 => Solver::new(self).solve(&self.entrance()),
            _ => find_path(self, &self.entrance(), PROOF_WIDTH, 0).map(|path| path.answers),
        }
    }
}
