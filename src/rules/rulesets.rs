//! The rulesets that come with the program, and those that the user has added.

use std::sync::Arc;

use super::Ruleset;
use super::built_in::{BUILT_IN, BuiltIn};
use crate::text;

/// Every ruleset that the program knows. The first is the default.
#[derive(Clone, Debug, Default)]
pub struct Rulesets {
    added: Arc<[Arc<Ruleset>]>,
}

impl Rulesets {
    pub fn with(added: impl IntoIterator<Item = Arc<Ruleset>>) -> Self {
        Self { added: added.into_iter().collect() }
    }

    pub fn usual(&self) -> &Arc<Ruleset> {
        BUILT_IN[0].ruleset()
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Ruleset>> {
        let built_in = BuiltIn::with_id(id).map(BuiltIn::ruleset);
        built_in.or_else(|| self.added.iter().find(|ruleset| ruleset.id == id))
    }

    /// The ruleset with that id, or else an empty one in its place.
    pub fn or_missing(&self, id: &str) -> Arc<Ruleset> {
        self.get(id).cloned().unwrap_or_else(|| Ruleset::missing(id).into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Ruleset>> {
        BUILT_IN.iter().map(BuiltIn::ruleset).chain(self.added.iter())
    }

    /// Their ids, as in `a, b or c`.
    pub fn listed(&self) -> String {
        text::one_of(self.iter().map(|ruleset| &ruleset.id))
    }
}
