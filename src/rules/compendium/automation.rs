//! How much of an entry's rule is data, and how much is left to words.

use super::action::{Action, Outcome};
use super::entry::{Automated, CompendiumEntry};
use super::grants::{Effect, Grants};
use super::timing::Span;

impl CompendiumEntry {
    pub fn automation(&self) -> Automated {
        let has_data = self.monster.is_some()
            || !self.choices.is_empty()
            || self.grants.is_some()
            || self.uses.is_some()
            || self.actions.iter().any(Action::has_data);
        let has_words = !self.note.is_empty()
            || !self.text.is_empty()
            || self.actions.iter().any(Action::has_words)
            || self.outcomes().any(Outcome::has_words)
            || self.all_grants().any(Grants::has_words)
            || self.spells().any(|cast| !cast.only.is_empty());
        self.automated.unwrap_or(match (has_data, has_words) {
            (true, false) => Automated::Full,
            (true, true) => Automated::Partial,
            (false, _) => Automated::None,
        })
    }
}

impl Action {
    /// Whether taking it rolls or changes anything.
    pub fn has_data(&self) -> bool {
        self.is_rolled()
            || !self.casts.is_empty()
            || !self.multiattack.is_empty()
            || self.strikes.is_some()
            || self.uses.is_some()
            || self.resource.is_some()
            || self.spends_slot.is_some()
            || self.result.as_deref().is_some_and(Outcome::has_data)
    }

    fn has_words(&self) -> bool {
        !self.note.is_empty()
            || !self.text.is_empty()
            || self.duration == Some(Span::Special)
            || self.higher_slots.as_ref().is_some_and(|higher| !higher.note.is_empty())
    }
}

impl Outcome {
    fn has_data(&self) -> bool {
        self.changes_target() || self.push.is_some()
    }

    fn has_words(&self) -> bool {
        !self.note.is_empty()
            || !self.only.is_empty()
            || self.duration == Some(Span::Special)
            || self.amounts().any(|amount| !amount.only.is_empty())
    }
}

impl Grants {
    fn has_words(&self) -> bool {
        self.waits_to_be_asked()
            || self.counts.is_some()
            || self.effects.iter().any(Effect::needs_judgement)
            || self.extra_damage.iter().any(|amount| !amount.only.is_empty())
    }
}
