//! A monster's attributes, with the modifiers that the ruleset works out from them.

use super::entry::Monster;
use crate::rules::{Attribute, Details, Keyed, Ruleset, Score, Sheet, Subject};

impl Monster {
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
