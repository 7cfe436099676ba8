//! Rulesets: what a character of each game is made of, read from data files.

mod ruleset;

use std::sync::Arc;

pub use ruleset::{Attribute, Choice, Ruleset};

const CLASSIC: &str = include_str!("../../resources/rulesets/classic.json");

/// Every ruleset that the program knows. The first is the default.
#[derive(Clone, Debug)]
pub struct Rulesets(Arc<[Arc<Ruleset>]>);

impl Rulesets {
    pub fn built_in() -> Self {
        let classic = serde_json::from_str(CLASSIC).expect("the tests load every built-in ruleset");
        Self(Arc::new([Arc::new(classic)]))
    }

    pub fn usual(&self) -> &Arc<Ruleset> {
        &self.0[0]
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Ruleset>> {
        self.0.iter().find(|ruleset| ruleset.id == id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|ruleset| ruleset.id.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classic_is_the_default_and_has_five_attributes_from_1_to_100() {
        let rulesets = Rulesets::built_in();
        let classic = rulesets.usual();
        assert_eq!(classic.id, "classic");
        let ranges: Vec<_> = classic.attributes.iter().map(|a| (a.min, a.start, a.max)).collect();
        assert_eq!(ranges, [(1, 50, 100); 5]);
    }

    #[test]
    fn options_and_attributes_are_found_however_they_are_spelled() {
        let rulesets = Rulesets::built_in();
        let race = &rulesets.usual().choices[1];
        assert_eq!(race.find("half-elf").unwrap(), "Half Elf");
        assert_eq!(race.find("orc"), None);
        assert_eq!(rulesets.usual().attribute("AGI").unwrap().key, "agility");
    }
}
