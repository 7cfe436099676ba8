//! The packs that are compiled into the program. Each kind is read when it is first needed.

use std::sync::{Arc, OnceLock};

use super::entry::CompendiumEntry;
use super::kind;
use super::pack::{Pack, PackFile};
use crate::rules::RulesetError;

/// The pack, the kind and the text of each file in a folder `resources/packs/PACK/KIND`.
static FILES: &[(&str, &str, &str)] = &include!(concat!(env!("OUT_DIR"), "/pack_files.rs"));

pub struct BuiltInPack {
    pub id: &'static str,
    pub name: &'static str,
    /// The id of the ruleset that it is for, which has its attribution.
    pub ruleset: &'static str,
    /// In the order of [`kind::ALL`].
    kinds: [OnceLock<Pack>; kind::ALL.len()],
}

pub static BUILT_IN_PACKS: [BuiltInPack; 4] = [
    BuiltInPack::new("srd-2024", "SRD 5.2", "5e-2024"),
    BuiltInPack::new("srd-2014", "SRD 5.1", "5e-2014"),
    BuiltInPack::new("cairn", "Cairn", "cairn"),
    BuiltInPack::new("classic", "Classic", "classic"),
];

impl BuiltInPack {
    const fn new(id: &'static str, name: &'static str, ruleset: &'static str) -> Self {
        Self { id, name, ruleset, kinds: [const { OnceLock::new() }; kind::ALL.len()] }
    }

    pub fn with_id(id: &str) -> Option<&'static Self> {
        BUILT_IN_PACKS.iter().find(|pack| pack.id == id)
    }

    pub fn of_ruleset(id: &str) -> Option<&'static Self> {
        BUILT_IN_PACKS.iter().find(|pack| pack.ruleset == id)
    }

    /// The entry with that full id, in whichever of them has it.
    pub fn entry(id: &str) -> Option<&'static Arc<CompendiumEntry>> {
        let mut parts = id.split('/');
        Self::with_id(parts.next()?)?.part(parts.next()?)?.with_id(id)
    }

    /// Those of its entries that are of one kind.
    pub(in crate::rules) fn part(&self, kind: &str) -> Option<&Pack> {
        let read = || -> Result<Pack, Box<dyn std::error::Error>> {
            let mut part = Pack::new(self.id, self.name);
            // A lookup of what is being read would wait for itself.
            let elsewhere = |id: &str| {
                (!id.starts_with(&format!("{}/{kind}/", self.id)))
                    .then(|| Self::entry(id).cloned())?
            };
            for (.., text) in FILES.iter().filter(|file| (file.0, file.1) == (self.id, kind)) {
                part.read_more(&serde_json::from_str(text)?, &elsewhere)?;
            }
            Ok(part)
        };
        let slot = &self.kinds[kind::ALL.iter().position(|own| *own == kind)?];
        Some(slot.get_or_init(|| read().expect("the tests read every built-in pack")))
    }
}

impl PackFile {
    /// The pack, whose entries may be `like` built-in ones.
    pub fn read(&self) -> Result<Pack, RulesetError> {
        Pack::read(self, &|id| BuiltInPack::entry(id).cloned())
    }
}
