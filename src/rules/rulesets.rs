//! The rulesets that come with the program, and those that the user has added.

use std::sync::{Arc, OnceLock};

use super::Ruleset;
use crate::text;

const BUILT_IN: [(&str, &str); 4] = [
    ("classic", include_str!("../../resources/rulesets/classic.json")),
    ("5e-2014", include_str!("../../resources/rulesets/5e-2014.json")),
    ("5e-2024", include_str!("../../resources/rulesets/5e-2024.json")),
    ("cairn", include_str!("../../resources/rulesets/cairn.json")),
];

/// Each is read when it is first needed, so that starting pays for none.
fn built_in(at: usize) -> &'static Arc<Ruleset> {
    static READ: [OnceLock<Arc<Ruleset>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
    READ[at].get_or_init(|| {
        let read = serde_json::from_str::<Ruleset>(BUILT_IN[at].1).map_err(|why| why.to_string());
        let linked = read.and_then(|read| read.link().map_err(|why| why.to_string()));
        linked.expect("the tests load every built-in ruleset").into()
    })
}

/// Every ruleset that the program knows. The first is the default.
#[derive(Clone, Debug, Default)]
pub struct Rulesets {
    added: Arc<[Arc<Ruleset>]>,
}

impl Rulesets {
    pub fn with(added: impl IntoIterator<Item = Arc<Ruleset>>) -> Self {
        Self { added: added.into_iter().collect() }
    }

    /// The file of a ruleset that comes with the program.
    pub fn source(id: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|(own, _)| *own == id).map(|(_, source)| *source)
    }

    pub fn usual(&self) -> &Arc<Ruleset> {
        built_in(0)
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Ruleset>> {
        let own = BUILT_IN.iter().position(|(own, _)| *own == id).map(built_in);
        own.or_else(|| self.added.iter().find(|ruleset| ruleset.id == id))
    }

    /// The ruleset with that id, or else an empty one in its place.
    pub fn or_missing(&self, id: &str) -> Arc<Ruleset> {
        self.get(id).cloned().unwrap_or_else(|| Ruleset::missing(id).into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Ruleset>> {
        (0..BUILT_IN.len()).map(|at| built_in(at) as &_).chain(self.added.iter())
    }

    /// Their ids, as in `a, b or c`.
    pub fn listed(&self) -> String {
        text::one_of(self.iter().map(|ruleset| &ruleset.id))
    }
}
