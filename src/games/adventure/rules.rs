//! The two modes as one game.

use serde::{Deserialize, Serialize};

use super::{Answer, Classic, Delve, Event, IllegalMove, Item, Items, State};
use crate::dice::Chance;
use crate::games::{Rules, SavedGameError};

const STARTING_HEALTH: i64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "Unchecked")]
pub enum Adventure {
    Classic(Classic),
    Delve(Delve),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Unchecked {
    Classic(Classic),
    Delve(Delve),
}

impl TryFrom<Unchecked> for Adventure {
    type Error = SavedGameError;

    fn try_from(rules: Unchecked) -> Result<Self, Self::Error> {
        match rules {
            Unchecked::Classic(classic) if classic.items.is_in_range() => {
                Ok(Self::Classic(classic))
            }
            Unchecked::Delve(delve) if delve.is_in_range() => Ok(Self::Delve(delve)),
            _ => Err(SavedGameError::NumberOutOfRange),
        }
    }
}

impl Adventure {
    pub fn items(&self) -> &Items {
        match self {
            Self::Classic(classic) => &classic.items,
            Self::Delve(delve) => &delve.rules.items,
        }
    }

    pub fn delve(&self) -> Option<&Delve> {
        match self {
            Self::Classic(_) => None,
            Self::Delve(delve) => Some(delve),
        }
    }

    /// Every legal answer.
    pub fn options(&self, state: &State) -> Vec<Answer> {
        match self {
            _ if state.is_over() => Vec::new(),
            Self::Classic(classic) => classic.options(&state.position()),
            Self::Delve(delve) => delve.view(state.floor).options(&state.position()).collect(),
        }
    }

    /// The answer that `typed` names.
    pub fn read(&self, state: &State, typed: &str) -> Result<Answer, IllegalMove> {
        Answer::among(&self.options(state), typed).ok_or_else(|| self.illegal_move(state, typed))
    }

    fn illegal_move(&self, state: &State, typed: &str) -> IllegalMove {
        match state.is_over() {
            true => IllegalMove::RunOver,
            false => IllegalMove::NotAChoice { typed: typed.into(), options: self.options(state) },
        }
    }
}

impl Rules for Adventure {
    type State = State;
    type Move = Answer;
    type Event = Event;
    type IllegalMove = IllegalMove;

    fn opening(&self) -> State {
        let (offer, extra_health) = match self {
            Self::Classic(classic) => (classic.first_offer(), 0),
            Self::Delve(delve) => (Some(Item::Sword), delve.rules.extra_health()),
        };
        State { health: STARTING_HEALTH + extra_health, offer, ..State::default() }
    }

    fn play(
        &self,
        state: &mut State,
        answer: &Answer,
        chance: &mut impl Chance,
        events: &mut impl Extend<Event>,
    ) -> Result<(), IllegalMove> {
        if !self.options(state).contains(answer) {
            return Err(self.illegal_move(state, &answer.to_string()));
        }
        let mut happened = Vec::new();
        match self {
            Self::Classic(classic) => classic.resolve(state, *answer, chance, &mut happened),
            Self::Delve(delve) => delve.view(state.floor).resolve(
                &mut state.position(),
                *answer,
                delve.in_jar(state),
                &mut happened,
            ),
        }
        happened.iter().for_each(|event| state.apply(event));
        events.extend(happened);
        Ok(())
    }

    fn apply(&self, state: &mut State, event: &Event) {
        state.apply(event);
    }

    fn is_possible(&self, state: &State, event: &Event) -> bool {
        let floors = self.delve().map_or(&[][..], |delve| &delve.floors);
        !state.is_over()
            && event.is_in_range()
            && match *event {
                Event::Descended { floor } => floor == state.floor + 1 && floor < floors.len(),
                Event::Entered { .. } => floors
                    .get(state.floor)
                    .is_some_and(|floor| state.path.len() <= floor.forks.len()),
                _ => true,
            }
    }
}
