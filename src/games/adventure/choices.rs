//! What is on offer, with what each answer would do.

use super::{Adventure, Answer, Door, Event, Fight, FloorView, Item, Position, Side, State};

/// An item or a door, and the answers that go with it.
#[derive(Clone, Debug, PartialEq)]
pub struct ChoiceGroup {
    pub subject: Subject,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Item(Item),
    Door(Side, Door),
    Lair(Door),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub answer: Answer,
    pub preview: Preview,
}

/// What an answer would do in this room.
#[derive(Clone, Debug, PartialEq)]
pub enum Preview {
    Fatal,
    Jar { poison_one_in: usize },
    Safe { fight: Option<Fight>, before: Position, after: Position },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    None,
    Gamble,
    Fatal,
}

impl Choice {
    pub fn risk(&self) -> Risk {
        match self.preview {
            Preview::Fatal | Preview::Jar { poison_one_in: 1 } => Risk::Fatal,
            Preview::Jar { .. } => Risk::Gamble,
            Preview::Safe { .. } => Risk::None,
        }
    }
}

impl Adventure {
    /// What the player faces now. Retiring, which goes with nothing in particular, is left out.
    pub fn choice_groups(&self, state: &State) -> Vec<ChoiceGroup> {
        let (position, view) =
            (state.position(), self.delve().map(|delve| delve.view(state.floor)));
        let subjects = match (state.offer, view) {
            _ if state.is_over() => Vec::new(),
            (Some(item), _) => vec![Subject::Item(item)],
            (None, None) => Vec::new(),
            (None, Some(view)) => match view.floor.forks.get(position.room) {
                Some(fork) => {
                    Side::BOTH.map(|side| Subject::Door(side, fork[side as usize])).into()
                }
                None => vec![Subject::Lair(view.floor.boss)],
            },
        };
        let group = |subject| {
            let belongs = |answer: &Answer| match (subject, *answer) {
                (Subject::Door(side, _), Answer::Door(taken, _)) => side == taken,
                (_, answer) => answer != Answer::Retire,
            };
            let choice = |answer| Choice { answer, preview: self.preview(position, view, answer) };
            let choices = self.options(state).into_iter().filter(belongs).map(choice).collect();
            ChoiceGroup { subject, choices }
        };
        subjects.into_iter().map(group).collect()
    }

    fn preview(&self, before: Position, view: Option<FloorView>, answer: Answer) -> Preview {
        let (mut scratch, mut events) = (before, Vec::new());
        match (view, before.offer) {
            (Some(view), Some(Item::Jar)) if answer == Answer::Take => {
                return Preview::Jar { poison_one_in: view.poison_odds(&before) };
            }
            (Some(view), _) => view.resolve(&mut scratch, answer, Item::Magic, &mut events),
            (None, Some(item)) => {
                scratch.answer_offer(item, answer, self.items(), Item::Poison, &mut events)
            }
            (None, None) => {}
        }
        let (mut after, mut fight) = (before, None);
        for event in events.iter().take_while(|event| !matches!(event, Event::Descended { .. })) {
            after.apply(event);
            if let Event::Fought(fought) = event {
                fight = Some(*fought);
            }
        }
        if after.health <= 0 { Preview::Fatal } else { Preview::Safe { fight, before, after } }
    }
}
