//! An added pack's text for an entry that we ship goes with our mechanics.

use super::action::Action;
use super::entry::{Automated, CompendiumEntry};
use crate::text;

impl CompendiumEntry {
    /// Whether this is a description of `ours`, which has its name. A homebrew entry of the same
    /// name, or one from another edition, has other numbers, and stays an entry of its own.
    ///
    /// Only a pack that `lends_text` gives up numbers of its own for ours.
    pub(super) fn describes(&self, ours: &Self, lends_text: bool) -> bool {
        fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.zip(other).is_none_or(|(one, other)| one == other)
        }
        let level = |entry: &Self| entry.spell.as_ref()?.level;
        let hp = |entry: &Self| entry.monster.as_ref()?.hp;
        let rarity = |entry: &Self| entry.item.as_ref()?.rarity;
        let has_text = !self.text.is_empty() || self.actions.iter().any(|one| !one.text.is_empty());
        has_text
            && (lends_text || self.automation() == Automated::None && self.note.is_empty())
            && agree(level(self), level(ours))
            && agree(hp(self), hp(ours))
            && agree(rarity(self), rarity(ours))
            && (ours.giver().is_empty() || text::loose(self.giver()) == text::loose(ours.giver()))
            && (ours.spell.is_none() || self.shares_dice_with(ours))
    }

    /// True too if either has no dice.
    pub fn shares_dice_with(&self, ours: &Self) -> bool {
        let dice = |entry: &Self| -> Vec<String> {
            let amounts = entry.outcomes().flat_map(|outcome| outcome.amounts());
            let written =
                amounts.filter_map(|amount| amount.first_dice()?.text().split('+').next());
            written.filter(|dice| dice.contains('d')).map(Into::into).collect()
        };
        let (theirs, ours) = (dice(self), dice(ours));
        theirs.is_empty() || ours.is_empty() || theirs.iter().any(|dice| ours.contains(dice))
    }

    /// This entry, with the words of `theirs` and none of its numbers.
    pub(super) fn with_text_of(&self, theirs: &Self) -> Self {
        let mut whole = Self { automated: Some(self.automation()), ..self.clone() };
        whole.text.clone_from(&theirs.text);
        whole.mentions.extend(theirs.mentions.iter().cloned());
        for action in theirs.actions.iter().filter(|action| !action.text.is_empty()) {
            let is_same = |own: &&mut Action| text::loose(&own.name) == text::loose(&action.name);
            match whole.actions.iter_mut().find(is_same) {
                Some(own) => own.text.clone_from(&action.text),
                None => {
                    let paragraph = text::joined([&action.name, &action.text], ". ");
                    whole.text = text::joined([&whole.text, &paragraph], "\n");
                }
            }
        }
        whole
    }
}
