//! Reminding the game master of rules that an entry has only as words, when their moment comes.

use super::event::{Event, Reminder};
use super::run::Run;
use super::state::Creature;
use crate::rules::compendium::Action;

#[derive(Clone, Copy)]
pub(super) enum Moment {
    TurnStarts,
    TurnEnds,
    Defeat,
}

impl Moment {
    /// Triggers are free text. These are the words that the built-in packs use.
    fn is_named_by(self, action: &Action) -> bool {
        let says = |phrases: &[&str]| phrases.iter().any(|one| action.trigger.contains(one));
        match self {
            Self::TurnStarts => says(&["starts its turn", "starts its next turn"]),
            Self::TurnEnds => says(&["ends its turn", "ends its next turn"]),
            Self::Defeat => {
                says(&["it to 0 hit points", "it dies"])
                    || says(&["it starts its turn"]) && action.note.contains("at 0 hit points")
            }
        }
    }
}

impl Run<'_> {
    /// Of a monster's own traits, and of the later actions of the spells that the creature is under.
    pub(super) fn remind(&mut self, creature: &Creature, moment: Moment) {
        let traits = creature.stat_block().into_iter().flat_map(|content| &content.actions);
        let traits = traits
            .filter(|action| action.trigger.starts_with("it ") || matches!(moment, Moment::Defeat));
        let effects = creature.character.details().effects.iter();
        let spells =
            effects.filter(|one| one.outcome.is_some() && !matches!(moment, Moment::Defeat));
        let spells = spells.filter_map(|one| one.content()).filter(|one| one.spell.is_some());
        let later = spells.flat_map(|spell| spell.actions.iter().skip(1));
        for action in traits.chain(later).filter(|action| moment.is_named_by(action)) {
            self.events.push(Event::Reminder(Box::new(Reminder {
                who: creature.name().into(),
                action: action.name.to_string(),
                trigger: action.trigger.to_string(),
                note: action.note.to_string(),
            })));
        }
    }
}
