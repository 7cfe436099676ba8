//! The copy of an added pack's entry that a character keeps, so that they need no pack.

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entry::CompendiumEntry;

/// It is kept as it was written, so one that this release cannot read is still not lost.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct StoredCopy {
    written: Arc<Value>,
    #[serde(skip)]
    read: OnceLock<Option<Arc<CompendiumEntry>>>,
}

impl StoredCopy {
    pub fn of(entry: &CompendiumEntry) -> Self {
        Self { written: entry.written().into(), read: OnceLock::new() }
    }

    pub fn entry(&self) -> Option<&Arc<CompendiumEntry>> {
        self.read.get_or_init(|| Arc::deserialize(&*self.written).ok()).as_ref()
    }
}

impl PartialEq for StoredCopy {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}
