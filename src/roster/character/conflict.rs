//! A field that was changed two ways. Both values are kept until the user picks one.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The character holds the value that is in use, and this holds the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(expecting = "a merge conflict")]
pub struct Conflict {
    /// By the field's path, with `null` for a field that the other version lacks. There are
    /// several where fields only make sense together.
    pub other: Map<String, Value>,
    /// When the other version was last changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub modified: Option<Timestamp>,
}
