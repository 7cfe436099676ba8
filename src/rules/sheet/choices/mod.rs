//! The choices that a character has come to, and what they have picked for each.
//!
//! A pick takes effect as plain training, entries and points on the sheet. `Details::chosen` only
//! notes which choice each came from. What is on the sheet with no such note counts as picked for
//! the first choice that it fits, and a pick that has left the sheet reopens its choice.

mod asking;
mod build_choice;
mod holdings;
mod judge;
mod listing;
mod matching;
mod walk;

pub use build_choice::{Asks, BuildChoice, BuildOption, OptionKind};
pub use judge::{Judge, Obstacle};

use self::walk::Walk;
use super::Sheet;

impl Sheet<'_> {
    /// In the order in which a player would make them. A monster has none.
    pub fn choices(&self) -> Vec<BuildChoice> {
        if self.stat_block().is_some() {
            return Vec::new();
        }
        let mut walk = Walk::new(self);
        walk.count_what_is_held();
        walk.finish()
    }

    /// The same, with only the picks that are noted.
    pub fn noted_choices(&self) -> Vec<BuildChoice> {
        Walk::new(self).finish()
    }

    pub fn open_choices(&self) -> usize {
        self.choices().iter().filter(|choice| choice.left() > 0).count()
    }

    pub fn is_house_rule(&self, choice: &BuildChoice, pick: &BuildOption) -> bool {
        self.details.house_rules.get(&choice.id).is_some_and(|all| all.contains(&pick.id))
    }

    /// The ids of what was gained outside any choice, and that no later one should take for its own.
    pub fn extras(&self) -> Vec<smol_str::SmolStr> {
        Walk::new(self).extras()
    }
}
