//! All that a game knows about somebody who plays it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerIdentity {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

/// Which roster character a player is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub roster: String,
    pub id: String,
    pub portrait: Option<String>,
}

impl PlayerIdentity {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), origin: None }
    }

    /// The name, safe for one line and short enough to be in every sentence of a log.
    pub fn short_name(&self) -> String {
        crate::text::name(&self.name, 40)
    }
}
