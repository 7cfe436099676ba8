//! A monster's attributes, with the modifiers that the ruleset works out from them.

use super::entry::Monster;
use crate::rules::{Attribute, Details, Keyed, Ruleset, Score, Sheet, Subject};

impl Monster {
    /// In 5E it follows from the challenge rating. Any below 1, such as 1/4, counts as 1.
    pub fn proficiency_bonus(&self) -> i32 {
        2 + (self.challenge.parse::<i32>().unwrap_or(1).clamp(1, 30) - 1) / 4
    }

    /// Each attribute that it has, with its score and the value that stands beside it on a sheet.
    pub fn scores<'a>(&self, rules: &'a Ruleset) -> Vec<(&'a Attribute, i32, Option<i64>)> {
        let attributes = self.attributes.iter().map(|(key, score)| (key, Score(*score))).collect();
        let (choices, details) = (Keyed::default(), Details::default());
        let subject =
            Subject { level: 1, choices: &choices, attributes: &attributes, details: &details };
        let sheet = Sheet::new(rules, subject);
        let scored = |attribute: &'a Attribute| {
            let beside = attribute.beside.as_ref().and_then(|beside| sheet.value(beside.at).ok());
            Some((attribute, *self.attributes.get(&attribute.key)?, beside))
        };
        rules.scores().filter_map(scored).collect()
    }
}
