//! A feat, a feature or a spell as another tool has it.

use crate::exchange::LeftOut;
use crate::exchange::lenient::clean_name;
use crate::rules::Entry;
use crate::rules::compendium::{Action, CompendiumEntry};

#[derive(Debug)]
pub struct ImportedEntry {
    pub entry: Entry,
    /// What the file says that it is and does. This is kept if the compendium lacks it.
    pub own: CompendiumEntry,
    /// A spell that something gives, and that does not count as one of those prepared.
    pub is_always_prepared: bool,
    pub is_level_guessed: bool,
    /// What is missing from `own`, which matters only if that is kept.
    pub unread: Vec<LeftOut>,
}

/// The rest after which some uses come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comeback {
    ShortRest,
    LongRest,
    Never,
}

/// How often something can be used.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub most: i64,
    pub spent: i64,
    pub comeback: Comeback,
}

impl Limit {
    /// `None` if there are no uses to count.
    pub fn new(most: i64, spent: i64, comeback: Comeback) -> Option<Self> {
        let most = most.min(1_000_000);
        (most > 0).then(|| Self { most, spent: spent.clamp(0, most), comeback })
    }

    pub fn put_on(self, entry: &mut Entry) {
        (entry.uses, entry.spent) = (self.most.to_string(), self.spent as u32);
        entry.rest = match self.comeback {
            Comeback::ShortRest => Some("short".into()),
            Comeback::LongRest => Some("long".into()),
            Comeback::Never => None,
        };
    }
}

impl ImportedEntry {
    pub fn new(kind: &str, name: &str) -> Self {
        let entry = Entry::new(kind, &clean_name(name));
        Self {
            entry,
            own: CompendiumEntry::default(),
            is_always_prepared: false,
            is_level_guessed: false,
            unread: Vec::new(),
        }
    }

    pub fn described(&mut self, text: String) -> &mut Self {
        self.own.text = text;
        self
    }

    pub fn limited(&mut self, limit: Option<Limit>) -> &mut Self {
        limit.inspect(|limit| limit.put_on(&mut self.entry));
        self
    }

    pub fn with_actions(&mut self, actions: impl IntoIterator<Item = Action>) -> &mut Self {
        self.own.actions.extend(actions);
        self
    }
}
