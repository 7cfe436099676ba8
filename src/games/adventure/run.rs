//! One person's run, with what surrounds the rules: undo, hints and where it was lost.

use serde::{Deserialize, Serialize};

use super::delve::{Planner, Solver};
use super::{Adventure, Answer, Outcome, State};
use crate::dice::Seed;
use crate::games::{PlayerIdentity, Record};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub id: String,
    #[serde(rename = "persona")]
    pub identity: PlayerIdentity,
    /// Whether a move has been taken back.
    pub assisted: bool,
    pub record: Record<Adventure>,
}

/// The last choice of a run from which it could still have been won without opening a jar.
#[derive(Clone, Debug, PartialEq)]
pub struct LastChance {
    /// How many moves had been made before it.
    pub moves: usize,
    pub state: State,
    pub chosen: Answer,
    pub instead: Answer,
}

impl Run {
    pub fn new(id: String, identity: PlayerIdentity, rules: Adventure, seed: Seed) -> Self {
        Self { id, identity, assisted: false, record: Record::new(rules, seed) }
    }

    pub fn rules(&self) -> &Adventure {
        self.record.rules()
    }

    pub fn state(&self) -> &State {
        self.record.state()
    }

    /// Only a Delve, in which no move draws on chance, and only until it is won.
    pub fn can_undo(&self) -> bool {
        self.rules().delve().is_some()
            && !self.record.history().is_empty()
            && self.state().outcome != Outcome::Won
    }

    /// Goes back to when only `moves` moves had been made.
    pub fn rewind(&mut self, moves: usize) {
        if self.can_undo() {
            self.record.rewind(moves);
            self.assisted = true;
        }
    }

    /// The planner's choice, made from what the player can see, and its estimate of winning.
    pub fn hint(&self) -> Option<(Answer, f64)> {
        let state = Some(self.state()).filter(|state| !state.is_over())?;
        Planner::new(self.rules().delve()?.view(state.floor)).choose(&state.position())
    }

    pub fn last_chance(&self) -> Option<LastChance> {
        let mut solver = Solver::new(self.rules().delve()?);
        let positions: Vec<_> = self.record.positions().collect();
        positions.into_iter().enumerate().rev().find_map(|(moves, (state, &chosen))| {
            let instead = *solver.solve(&state.position())?.first()?;
            Some(LastChance { moves, state, chosen, instead })
        })
    }
}
