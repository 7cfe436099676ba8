//! One person's run, with what surrounds the rules: undo, hints and where it was lost.

use serde::{Deserialize, Serialize};

use super::delve::Verdict;
use super::{Adventure, Answer, Blow, Event, Fight, Hint, Outcome, State};
use crate::dice::Seed;
use crate::games::{PlayerIdentity, Record, Rules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub id: String,
    #[serde(rename = "persona")]
    pub identity: PlayerIdentity,
    /// Whether a move has been taken back, or a hint asked for.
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

    /// Whoever asks for one marks the run as assisted.
    pub fn hint(&self) -> Option<Hint> {
        let state = Some(self.state()).filter(|state| !state.is_over())?;
        self.rules().delve()?.hint(&state.position())
    }

    pub fn is_hopeless(&self) -> bool {
        self.rules().delve().is_some_and(|delve| delve.is_hopeless(&self.state().position()))
    }

    pub fn is_poisoned(&self) -> bool {
        self.record.history().last().is_some_and(|last| last.events.contains(&Event::Poisoned))
    }

    pub fn last_chance(&self) -> Option<LastChance> {
        let delve = self.rules().delve()?;
        let positions: Vec<_> = self.record.positions().collect();
        positions.into_iter().enumerate().rev().find_map(|(moves, (state, &chosen))| {
            let Verdict::Wins(path) = delve.verdict(&state.position(), 0) else { return None };
            Some(LastChance { moves, state, chosen, instead: *path.answers.first()? })
        })
    }

    /// If the last move was a fight: the fight, the state as it began, and each blow of it.
    pub fn last_fight(&self) -> Option<(Fight, State, Vec<Blow>)> {
        let (delve, events) = (self.rules().delve()?, &self.record.history().last()?.events);
        let mut state = self.record.replay(self.record.events().count() - events.len(), |_, _| ());
        for event in events {
            if let Event::Fought(fight) = *event {
                let boss = state.path.len() > delve.floors[state.floor].forks.len();
                let mut blows = Vec::new();
                delve.rules.fight(&state.position(), fight.arm, fight.monster, boss, |blow| {
                    blows.push(blow)
                });
                return Some((fight, state, blows));
            }
            self.rules().apply(&mut state, event);
        }
        None
    }
}
