//! One character's latest results. An amended roll takes the place of the first, until it is undone.

use std::collections::VecDeque;

use crate::roster::{PlayEvent, PlayEvents};

const MOST_RESULTS: usize = 12;

/// The number of a result, and the place of an event in it.
pub type Place = (usize, usize);

#[derive(Default)]
pub struct History {
    /// The newest first.
    results: VecDeque<LoggedResult>,
    count: usize,
}

pub struct LoggedResult {
    pub number: usize,
    /// For what another character did to this one, who that was and with what.
    pub origin: Option<String>,
    /// The action that began it, and then those that amended it.
    steps: Vec<Step>,
    /// For one that follows from another, the event that it has dealt with.
    pub follows: Option<Place>,
}

struct Step {
    events: PlayEvents,
    replaces: Option<usize>,
    is_undone: bool,
}

/// Whether it is something that happened in play, and not only a change to what the sheet lists.
pub fn is_logged(events: &PlayEvents) -> bool {
    use PlayEvent::*;
    events.0.iter().any(|event| {
        matches!(
            event,
            Rolled(_)
                | FromRuleset(_)
                | Took { .. }
                | Damaged { .. }
                | Healed(_)
                | Rested(_)
                | NewTurn
                | Paid { .. }
                | ConditionBegan(_)
                | ConditionEnded(_)
                | Immune { .. }
                | EffectEnded(_)
                | EffectLeft(_)
                | Refunded(_)
                | ConcentrationEnded(_)
        )
    })
}

impl History {
    pub fn results(&self) -> impl Iterator<Item = &LoggedResult> {
        self.results.iter()
    }

    /// `following` is the event that it goes on from, and whether it takes that one's place.
    pub fn add(&mut self, events: PlayEvents, following: Option<(Place, bool)>) {
        let amended = following.filter(|(_, amends)| *amends).and_then(|((number, at), _)| {
            Some((self.results.iter().position(|result| result.number == number)?, at))
        });
        let step = Step { events, replaces: amended.map(|(_, at)| at), is_undone: false };
        self.count += 1;
        let mut result =
            amended.and_then(|(at, _)| self.results.remove(at)).unwrap_or(LoggedResult {
                number: self.count,
                origin: None,
                steps: Vec::new(),
                follows: following.map(|(place, _)| place),
            });
        result.steps.push(step);
        self.results.push_front(result);
        self.results.truncate(MOST_RESULTS);
    }

    pub fn receive(&mut self, events: PlayEvents, origin: Option<String>) {
        self.add(events, None);
        self.results[0].origin = origin;
    }

    /// Marks the latest step that had these events as undone, or as done again. Says whether there is one.
    pub fn mark(&mut self, events: &PlayEvents, is_undone: bool) -> bool {
        let mut steps = self.results.iter_mut().flat_map(|result| result.steps.iter_mut().rev());
        let found = steps.find(|step| step.is_undone != is_undone && step.events == *events);
        found.map(|step| step.is_undone = is_undone).is_some()
    }

    /// Whether a later result has gone on from that event.
    pub fn is_dealt_with(&self, place: Place) -> bool {
        self.results.iter().any(|result| result.follows == Some(place) && !result.is_undone())
    }
}

impl LoggedResult {
    pub fn is_undone(&self) -> bool {
        self.steps.first().is_some_and(|step| step.is_undone)
    }

    pub fn events(&self) -> Vec<PlayEvent> {
        let mut all = Vec::new();
        for step in self.steps.iter().filter(|step| !step.is_undone || step.replaces.is_none()) {
            let mut events = step.events.0.clone();
            let roll = events.iter().position(|event| matches!(event, PlayEvent::Rolled(_)));
            if let Some((PlayEvent::Rolled(old), roll)) =
                step.replaces.and_then(|at| all.get_mut(at)).zip(roll)
                && let PlayEvent::Rolled(mut new) = events.remove(roll)
            {
                // An attack that is rolled again is still that of the same spell.
                new.action = new.action.or(old.action.take());
                *old = new;
            }
            all.extend(events);
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::History;
    use crate::dice::{Expression, Generator, Seed};
    use crate::roster::{PlayEvent, PlayEvents, RollEvent};
    use crate::rules::Rolled;

    fn roll(total: i64) -> PlayEvent {
        let roll = Expression::number(total).roll(&mut Generator::new(&Seed::new(""))).unwrap();
        PlayEvent::Rolled(
            RollEvent { rolled: Rolled::plain("", roll), again: None, action: None }.into(),
        )
    }

    #[test]
    fn an_amendment_takes_the_place_of_its_roll_until_it_is_undone() {
        let (mut history, smite) =
            (History::default(), PlayEvents(vec![roll(20), PlayEvent::NewTurn]));
        let shown =
            |history: &History| history.results().map(|result| result.events()).collect::<Vec<_>>();
        history.add(PlayEvents(vec![roll(1), roll(2)]), None);
        history.add(smite.clone(), Some(((1, 1), true)));
        assert_eq!(shown(&history), [[roll(1), roll(20), PlayEvent::NewTurn]]);
        assert!(history.mark(&smite, true));
        assert_eq!(shown(&history), [[roll(1), roll(2)]]);
        history.add(PlayEvents(vec![roll(7)]), Some(((1, 0), false)));
        assert!(history.is_dealt_with((1, 0)) && !history.is_dealt_with((1, 1)));
    }
}
