//! A class, subclass, species or background from an added pack, as a character keeps it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::compendium::{CompendiumEntry, StoredCopy};
use super::entry::{Unknown, is_default};

/// It holds the features of every level, so the sheet is whole on a machine without the pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an added option")]
pub struct AddedOption {
    /// The key of the ruleset's choice.
    pub choice: SmolStr,
    /// As the character's choices have it.
    pub name: SmolStr,
    pub copy: StoredCopy,
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<StoredCopy>,
    /// For a class, the level at which it picks a subclass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subclass_level: Option<u32>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl AddedOption {
    /// The features that are reached at `level`, but for those that are picked from a group.
    pub fn features_at(&self, level: u32) -> impl Iterator<Item = &Arc<CompendiumEntry>> {
        self.features.iter().filter_map(StoredCopy::entry).filter(move |entry| {
            let feature = entry.feature.as_ref();
            feature.is_none_or(|own| own.group.is_empty() && own.level.unwrap_or(1) <= level)
        })
    }

    /// For a subclass, the name of its class.
    pub fn class(&self) -> Option<&str> {
        self.copy.entry().map(|entry| entry.giver()).filter(|class| !class.is_empty())
    }
}
