//! What the compendium's tests share.

mod packs;
mod search;
mod shipped;

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Compendium, Pack, PackFile};
use crate::rules::{RulesetError, Rulesets};

fn compendium(ruleset: &str, packs: Vec<Pack>) -> Compendium {
    let packs = packs.into_iter().map(Arc::new).collect();
    Compendium::new(Rulesets::default().or_missing(ruleset), packs)
}

/// A pack with the id `own` and these entries, once it has been checked against 5E.
fn pack(entries: Value) -> Result<Pack, RulesetError> {
    let file =
        json!({ "format": "hearthside-pack", "version": 1, "id": "own", "compendium": entries });
    let pack = serde_json::from_str::<PackFile>(&file.to_string()).unwrap().read()?;
    pack.check(&Rulesets::default().or_missing("5e-2024")).map(|()| pack)
}
