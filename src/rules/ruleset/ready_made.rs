//! A character for a newcomer to start from.

use schemars::JsonSchema;
use serde::Deserialize;
use smol_str::SmolStr;

use crate::rules::Keyed;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a ready-made character")]
pub struct ReadyMade {
    /// What the player wants to be.
    pub name: SmolStr,
    #[serde(default)]
    pub about: String,
    /// Options by name, under the keys of the ruleset's choices.
    pub choices: Keyed<SmolStr>,
    /// The names of what is picked wherever it is on offer.
    #[serde(default)]
    pub picks: Vec<SmolStr>,
}
