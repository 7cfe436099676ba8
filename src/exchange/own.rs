//! Hearthside's own exports, which carry portraits, and its roster files.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{ExchangeError, FileKind, ImportedCharacter, Label, Notice, Reading};
use crate::roster::{Character, Roster, check_name};
use crate::rules::Rulesets;
use crate::text;

const FORMAT: &str = "hearthside-export";

/// Roster format 2 only added keys, which a release that knows version 1 keeps unread.
const VERSION: u64 = 1;
/// The newest roster format whose characters are as an export's.
const ROSTER_VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct Export<C> {
    format: String,
    #[serde(deserialize_with = "text::whole_number")]
    version: u64,
    characters: C,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    portraits: BTreeMap<SmolStr, String>,
}

/// `portrait` gives the file of the portrait with a name.
pub fn write(
    characters: &[Arc<Character>],
    portrait: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Vec<u8>, ExchangeError> {
    let mut portraits = BTreeMap::new();
    for name in characters.iter().filter_map(|character| character.portrait.as_ref()) {
        if !portraits.contains_key(name) {
            portraits
                .extend(portrait(name).map(|file| (name.clone(), BASE64_STANDARD.encode(file))));
        }
    }
    let export = Export { format: FORMAT.into(), version: VERSION, characters, portraits };
    let mut bytes = serde_json::to_vec_pretty(&export).map_err(ExchangeError::unwritable)?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub fn read(text: &str, format: &str, rulesets: &Rulesets) -> Result<Reading, ExchangeError> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(deserialize_with = "text::whole_number")]
        version: u64,
    }
    let (kind, newest) = match format {
        FORMAT => (FileKind::Export, VERSION),
        "hearthside-roster" => (FileKind::Roster, ROSTER_VERSION),
        "hearthside-ruleset" => {
            return Err(ExchangeError::IsRuleset);
        }
        other => {
            return Err(ExchangeError::NoCharacters { format: other.into() });
        }
    };
    let Header { version } = serde_json::from_str(text).map_err(ExchangeError::damaged_json)?;
    if version > newest {
        return Err(ExchangeError::Newer { version });
    }
    let export: Export<Roster> = serde_json::from_str(text).map_err(ExchangeError::damaged_json)?;
    let imported = |character: &Arc<Character>| {
        let mut imported = ImportedCharacter { character: character.clone(), notes: Vec::new() };
        if character.details.is_some() && version == 1 {
            Arc::make_mut(&mut imported.character).link_to_built_in_content();
        }
        if rulesets.get(&character.ruleset).is_none() {
            imported.notes.push(Notice::RulesetMissing(character.ruleset.clone()));
        }
        if check_name(text::head(&character.name, text::NAME_LIMIT)).is_err() {
            Arc::make_mut(&mut imported.character).name = Label::Unnamed.to_string();
            imported.notes.push(Notice::NoName);
        }
        imported
    };
    // A picture that cannot be decoded is reported with the others that cannot be read.
    let picture = |(name, encoded): (SmolStr, String)| {
        (name, BASE64_STANDARD.decode(encoded).unwrap_or_default())
    };
    Ok(Reading {
        kind,
        characters: export.characters.iter().map(imported).collect(),
        portraits: export.portraits.into_iter().map(picture).collect(),
        ..Reading::default()
    })
}
