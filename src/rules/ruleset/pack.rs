//! The part of a built-in pack that every sheet needs: options, gear and known entries.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use smol_str::SmolStr;

use super::error::{Checked, Within};
use super::{Gear, KnownEntry, Pick, Ruleset};
use crate::rules::{Keyed, NameKind};

/// One file of a pack. Files with the same id make up one pack.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a pack")]
pub struct RulesetPack {
    #[serde(rename = "format")]
    #[schemars(with = "String")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    #[schemars(with = "u32")]
    _version: IgnoredAny,
    /// The first part of the full id of everything in the pack.
    id: SmolStr,
    /// Options, by the key of the choice that they are for.
    #[serde(default)]
    options: Keyed<Vec<Pick>>,
    #[serde(default)]
    gear: Vec<Gear>,
    /// Feats, spells and the like, by the key of their kind.
    #[serde(default)]
    entries: Keyed<Vec<KnownEntry>>,
}

impl Ruleset {
    /// Adds a pack's content to a ruleset that has not been linked yet.
    pub fn install(&mut self, pack: RulesetPack) -> Checked {
        self.gear.add_from_pack(&pack.id, pack.gear);
        for (key, options) in pack.options {
            let at = NameKind::Key.position(&self.choices, &key, |choice| [&choice.key]);
            let at = at.map_err(Into::into).within("options")?;
            self.choices[at].options.add_from_pack(&pack.id, options);
        }
        for (key, known) in pack.entries {
            let at = NameKind::EntryKind.position(&self.entries, &key, |kind| [&kind.key]);
            let at = at.map_err(Into::into).within("entries")?;
            self.entries[at].known.add_from_pack(&pack.id, known);
        }
        Ok(())
    }
}
