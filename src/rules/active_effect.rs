//! Something that lasts on a character: a spell, a rage, a beast's form.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

use super::EntryId;
use super::compendium::{Action, BuiltInPack, CompendiumEntry, Outcome, Span, StoredCopy};
use super::entry::{Unknown, is_default};
use crate::text::{optional_whole_number, whole_number};

/// It names the action that it comes from, and keeps the numbers that the action was taken with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "an effect")]
pub struct ActiveEffect {
    /// The same for the same action of the same caster, so that a new one replaces the old.
    #[serde(rename = "instance_id")]
    pub id: SmolStr,
    pub name: String,
    pub content_id: SmolStr,
    /// That content, whole, if it is not built in.
    #[serde(skip_serializing_if = "is_default")]
    pub copy: Option<StoredCopy>,
    /// The place of the action among the content's.
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_default")]
    pub action: usize,
    /// Which of the action's outcomes the character is under. With none, they only keep it going.
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: Option<SmolStr>,
    /// The id of the character that it comes from, if that is another.
    #[serde(skip_serializing_if = "is_default")]
    pub caster: Option<SmolStr>,
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: bool,
    /// The character concentrates on it for others too, so it goes on when it leaves them.
    #[serde(skip_serializing_if = "is_default")]
    pub shared: bool,
    /// How many rounds it has left. With none, it lasts until it is ended.
    #[serde(deserialize_with = "optional_whole_number", skip_serializing_if = "is_default")]
    pub rounds: Option<u32>,
    /// The caster's, in the class that gives it.
    #[serde(deserialize_with = "whole_number")]
    pub level: u32,
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_default")]
    pub slot: u32,
    /// The key of the attribute that it was cast with, and that one's modifier.
    #[serde(skip_serializing_if = "is_default")]
    pub ability: Option<SmolStr>,
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_default")]
    pub modifier: i32,
    /// The DC of its saves, where an item sets that.
    #[serde(deserialize_with = "optional_whole_number", skip_serializing_if = "is_default")]
    pub dc: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub option: Option<SmolStr>,
    /// The `instance_id` of the weapon that it is on.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<EntryId>,
    /// The monster whose form it gives.
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<StoredCopy>,
    /// How much damage it can still take in the character's place.
    #[serde(deserialize_with = "optional_whole_number", skip_serializing_if = "is_default")]
    pub absorbs: Option<u32>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl ActiveEffect {
    pub fn content(&self) -> Option<&Arc<CompendiumEntry>> {
        self.copy.as_ref().map_or_else(|| BuiltInPack::entry(&self.content_id), StoredCopy::entry)
    }

    pub fn source_action(&self) -> Option<&Action> {
        self.content()?.actions.get(self.action)
    }

    /// What the character is under.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.source_action()?.outcome(self.outcome.as_ref()?)
    }

    /// How long it was to last.
    pub fn span(&self) -> Option<&Span> {
        let own = self.outcome().and_then(|outcome| outcome.duration.as_ref());
        own.filter(|_| !self.is_own_concentration()).or(self.source_action()?.duration.as_ref())
    }

    pub fn form(&self) -> Option<&Arc<CompendiumEntry>> {
        self.form.as_ref()?.entry()
    }

    /// Makes it the effect that the character with that id puts on another.
    pub fn pass_from(&mut self, caster: &str) {
        (self.id, self.caster) = (format_smolstr!("{}@{caster}", self.id), Some(caster.into()));
        (self.weapon, self.shared) = (None, false);
    }

    /// Whether it is this character who concentrates on it.
    pub fn is_own_concentration(&self) -> bool {
        self.concentration && self.caster.is_none()
    }

    pub fn needs_concentration_of(&self, caster: &str) -> bool {
        self.concentration && self.caster.as_deref() == Some(caster)
    }
}
