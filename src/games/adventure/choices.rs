//! What is on offer, with what each answer would do.

use super::{
    Adventure, Answer, Door, Event, Fight, FloorView, Item, Position, Side, State, WeaponKind,
};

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
    Safe { fight: Option<Fight>, before: Box<Position>, after: Position },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    None,
    /// A weapon breaks.
    Breakage,
    Gamble,
    Fatal,
}

impl Subject {
    /// What is there for the taking: an offer, or the relic behind a door.
    pub fn item(self) -> Option<Item> {
        match self {
            Self::Item(item)
            | Self::Door(_, Door { loot: Some(item @ Item::Relic(_)), guard: None }) => Some(item),
            _ => None,
        }
    }
}

impl Choice {
    pub fn risk(&self) -> Risk {
        match self.preview {
            Preview::Fatal | Preview::Jar { poison_one_in: 1 } => Risk::Fatal,
            Preview::Jar { .. } => Risk::Gamble,
            Preview::Safe { .. } if self.breaks().is_some() => Risk::Breakage,
            Preview::Safe { .. } => Risk::None,
        }
    }

    /// The weapon that would break in the fight, if one would.
    pub fn breaks(&self) -> Option<WeaponKind> {
        let Preview::Safe { fight: Some(fight), after, .. } = &self.preview else { return None };
        Some(fight.arm).filter(|arm| !after.holds(*arm))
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

    /// The weapon that `answer` would break, if that is a real loss and a safer choice is at hand. A
    /// ham with no layers is no loss, and after a boss the stair brings a new sword.
    pub fn needless_breakage(&self, state: &State, answer: Answer) -> Option<WeaponKind> {
        let choices: Vec<Choice> =
            self.choice_groups(state).into_iter().flat_map(|group| group.choices).collect();
        let arm = choices.iter().find(|choice| choice.answer == answer)?.breaks()?;
        let is_loss = arm == WeaponKind::Sword || state.weapon(arm)?.newest_layer().is_some();
        let has_safer = choices.iter().any(|choice| choice.risk() == Risk::None);
        (is_loss && has_safer && matches!(answer, Answer::Door(..))).then_some(arm)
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
        if after.health <= 0 {
            Preview::Fatal
        } else {
            Preview::Safe { fight, before: before.into(), after }
        }
    }
}
