//! The rulesets and packs that are compiled into the program.

use std::error::Error;
use std::sync::{Arc, OnceLock};

use json_pretty_compact::PrettyCompactFormatter;
use serde::Serialize;
use serde_json::Value;

use super::Ruleset;

/// A ruleset's file, and the files of its pack in the order that their content is listed.
pub struct BuiltIn {
    pub id: &'static str,
    file: &'static str,
    pack_files: &'static [&'static str],
    loaded: OnceLock<Arc<Ruleset>>,
}

macro_rules! built_in {
    ($id:literal, $pack:literal: $($file:literal)*) => {
        BuiltIn {
            id: $id,
            file: include_str!(concat!("../../resources/rulesets/", $id, ".json")),
            pack_files: &[$(include_str!(concat!("../../resources/packs/", $pack, "/", $file, ".json"))),*],
            loaded: OnceLock::new(),
        }
    };
}

/// The first is the default.
pub static BUILT_IN: [BuiltIn; 4] = [
    built_in!("classic", "classic": "professions" "races"),
    built_in!("5e-2014", "srd-2014":
        "classes" "subclasses" "races" "backgrounds" "feats" "features" "weapons" "armor" "gear"),
    built_in!("5e-2024", "srd-2024":
        "classes" "subclasses" "species" "backgrounds" "feats" "weapons" "armor" "gear"),
    built_in!("cairn", "cairn": "backgrounds" "weapons-and-armor" "gear"),
];

impl BuiltIn {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|built_in| built_in.id == id)
    }

    /// It is read when it is first needed, so that starting pays for none.
    pub fn ruleset(&self) -> &Arc<Ruleset> {
        let load = || -> Result<Ruleset, Box<dyn Error>> {
            let mut ruleset: Ruleset = serde_json::from_str(self.file)?;
            for file in self.pack_files {
                ruleset.install(serde_json::from_str(file)?)?;
            }
            Ok(ruleset.link()?)
        };
        self.loaded.get_or_init(|| load().expect("the tests load every built-in ruleset").into())
    }

    /// One ruleset file with the pack's content written into it, for a user to start their own from.
    pub fn as_one_file(&self) -> Vec<u8> {
        let read = |file| serde_json::from_str::<Value>(file).unwrap_or_default();
        let mut ruleset = read(self.file);
        for pack in self.pack_files.iter().map(|file| read(file)) {
            append(&mut ruleset, "gear", &pack["gear"]);
            for (list, in_pack, in_ruleset) in
                [("choices", "options", "options"), ("entries", "entries", "known")]
            {
                for owner in
                    ruleset.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
                {
                    let content = &pack[in_pack][owner["key"].as_str().unwrap_or_default()];
                    append(owner, in_ruleset, content);
                }
            }
        }
        let mut file = Vec::new();
        let layout = PrettyCompactFormatter::new().with_max_line_length(200);
        let _ = ruleset.serialize(&mut serde_json::Serializer::with_formatter(&mut file, layout));
        file.push(b'\n');
        file
    }
}

/// Adds the items of `more`, if it is a list, to the list that `owner` has under `key`.
fn append(owner: &mut Value, key: &str, more: &Value) {
    if let Some(more) = more.as_array() {
        owner[key] = owner[key].as_array().into_iter().flatten().chain(more).cloned().collect();
    }
}
