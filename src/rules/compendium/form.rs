//! Which monsters an action can turn somebody into.

use std::sync::Arc;

use super::action::Form;
use super::amount::at_level;
use super::collection::Compendium;
use super::entry::CompendiumEntry;
use super::facet::in_eighths;
use super::kind;

impl Form {
    pub fn allows(&self, entry: &CompendiumEntry, level: u32) -> bool {
        let Some(monster) = &entry.monster else { return false };
        let most = match at_level(&self.challenge, level) {
            Some(most) => in_eighths(most),
            None => self.challenge.is_empty().then_some(level as usize * 8),
        };
        let has_speed = |way: &str| {
            entry.grants.as_ref().is_some_and(|grants| grants.speeds.get(way).is_some())
        };
        (self.creature_type.is_empty() || self.creature_type == monster.creature_type)
            && in_eighths(&monster.challenge).is_some_and(|own| Some(own) <= most)
            && self.speeds_from_level.iter().all(|(way, from)| level >= *from || !has_speed(way))
    }
}

impl Compendium {
    /// The strongest first.
    pub fn forms(&self, form: &Form, level: u32) -> Vec<&Arc<CompendiumEntry>> {
        let mut all: Vec<_> =
            self.of_kind(kind::MONSTER).iter().filter(|one| form.allows(one, level)).collect();
        let strength = |entry: &CompendiumEntry| in_eighths(&entry.monster.as_ref()?.challenge);
        all.sort_by_key(|entry| (std::cmp::Reverse(strength(entry)), entry.name.clone()));
        all
    }
}
