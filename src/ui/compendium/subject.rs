//! What a description is asked for.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::rules::Entry;
use crate::rules::compendium::{Compendium, CompendiumEntry, kind};

#[derive(Clone, Debug)]
pub enum Subject {
    Found(Arc<Compendium>, Arc<CompendiumEntry>),
    /// What a sheet plays by, such as an effect's spell or a beast's form.
    Content(Arc<CompendiumEntry>),
    /// An entry on a sheet.
    Held(Box<Entry>),
    /// The name of what gives it, and its own.
    Feature(SmolStr, SmolStr),
    /// The name of a class, a subclass, a species or a background.
    Giver(SmolStr),
    Condition(SmolStr),
}

impl Subject {
    pub fn name(&self) -> &str {
        match self {
            Self::Found(_, entry) | Self::Content(entry) => &entry.name,
            Self::Held(entry) => &entry.name,
            Self::Feature(_, name) | Self::Giver(name) | Self::Condition(name) => name,
        }
    }

    pub fn entry_in(&self, compendium: &Compendium) -> Option<Arc<CompendiumEntry>> {
        match self {
            Self::Found(_, entry) => Some(entry.clone()),
            Self::Content(entry) => Some(compendium.with_id(&entry.id).unwrap_or(entry).clone()),
            Self::Held(entry) => compendium.content_of(entry),
            Self::Feature(giver, name) => compendium.feature(giver, name).cloned(),
            Self::Giver(name) => compendium.find(name, &kind::GIVERS).ok().cloned(),
            Self::Condition(name) => compendium.find(name, &[kind::CONDITION]).ok().cloned(),
        }
    }
}
