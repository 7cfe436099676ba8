//! The packs that the user has added, one file each, and the compendiums that they join.

mod file;
mod incoming;
mod personal;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

#[cfg(any(test, feature = "internals"))]
pub use file::decode_pack;
pub use incoming::Incoming;
use rustc_hash::FxHashMap;
use serde::Serialize;
use smol_str::SmolStr;

use self::file::{FORMAT, read_stored};
use super::file_cache::{FileCache, Loaded};
use super::{Error, Library};
use crate::rules::compendium::{BUILT_IN_PACKS, BuiltInPack, Compendium, Pack};
use crate::rules::{NameKind, Ruleset};
use crate::store;

#[derive(Debug, Default)]
pub(super) struct Cache {
    files: FileCache<Pack>,
    /// By ruleset, so that what one has gathered and indexed is kept.
    compendiums: Mutex<FxHashMap<SmolStr, Arc<Compendium>>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PackSummary {
    pub id: SmolStr,
    pub name: String,
    pub built_in: bool,
    pub entries: usize,
    pub rulesets: Vec<SmolStr>,
    pub attribution: String,
}

impl PackSummary {
    pub fn of(pack: &Pack) -> Self {
        Self {
            id: pack.id.clone(),
            name: pack.name.clone(),
            built_in: false,
            entries: pack.entries().len(),
            rulesets: pack.rulesets.clone(),
            attribution: pack.attribution.clone(),
        }
    }
}

impl Library {
    /// With the packs as they are on disk now. The first call reads those that were added.
    pub fn compendium(&self, rules: &Arc<Ruleset>) -> Arc<Compendium> {
        let mut packs = self.added_packs();
        packs.retain(|pack| pack.rulesets.contains(&rules.id));
        let mut cache = self.pack_cache.compendiums.lock().unwrap_or_else(PoisonError::into_inner);
        let is_current = |old: &&Arc<Compendium>| {
            Arc::ptr_eq(&old.rules, rules)
                && old.packs.iter().map(Arc::as_ptr).eq(packs.iter().map(Arc::as_ptr))
        };
        let current = cache.get(&rules.id).filter(is_current).cloned();
        let compendium = current.unwrap_or_else(|| Compendium::new(rules.clone(), packs).into());
        cache.insert(rules.id.clone(), compendium.clone());
        compendium
    }

    /// Whether there are any, which takes no reading of them.
    pub fn has_added_packs(&self) -> bool {
        store::list(&self.folders.packs(), ".json").is_ok_and(|stems| !stems.is_empty())
    }

    pub fn added_packs(&self) -> Vec<Arc<Pack>> {
        self.load_packs().into_iter().flatten().collect()
    }

    /// What is wrong with each added pack that cannot be used.
    pub fn pack_errors(&self) -> Vec<Arc<Error>> {
        self.load_packs().into_iter().filter_map(Result::err).collect()
    }

    /// Those that are built in, and then those that were added.
    pub fn packs(&self) -> Vec<PackSummary> {
        let built_in = BUILT_IN_PACKS.iter().map(|pack| {
            let rules = self.ruleset_or_missing(pack.ruleset);
            PackSummary {
                id: pack.id.into(),
                name: pack.name.into(),
                built_in: true,
                rulesets: vec![rules.id.clone()],
                attribution: rules.attribution.clone(),
                entries: Compendium::new(rules, Vec::new()).all().count(),
            }
        });
        built_in.chain(self.added_packs().iter().map(|pack| PackSummary::of(pack))).collect()
    }

    /// Its file is set aside, and whoever holds one of its entries keeps their own copy.
    pub fn remove_pack(&self, id: &str) -> Result<(), Error> {
        self.folders.lock(&self.existing_pack(id)?)?.set_aside(&self.folders.set_aside())?;
        Ok(())
    }

    /// Writes a pack's file for somebody else to add.
    pub fn export_pack(&self, id: &str, to: &Path) -> Result<(), Error> {
        let path = self.existing_pack(id)?;
        let mut pack = read_stored(&path)?.ok_or(Error::NoFile(path))?;
        self.check_destination(to, false)?;
        // Under its own id, a personal pack would take the place of the friend's who adds it.
        if Pack::is_personal(id) {
            let (stem, folder) = (to.file_stem().unwrap_or_default(), self.folders.packs());
            pack.name = stem.to_string_lossy().into();
            pack.id = Self::shared_pack_id(&pack.name, folder.as_os_str().as_encoded_bytes());
        }
        Ok(store::write_whole(to, &FORMAT.encode(&pack.written(), to)?)?)
    }

    /// Whether an id already stands at the start of entries' ids.
    fn is_taken(&self, id: &str) -> bool {
        BuiltInPack::with_id(id).is_some() || self.rulesets().get(id).is_some()
    }

    fn existing_pack(&self, id: &str) -> Result<PathBuf, Error> {
        let stems = store::list(&self.folders.packs(), ".json")?;
        match stems.iter().any(|stem| stem == id) {
            true => Ok(self.pack_path(id)),
            false if BuiltInPack::with_id(id).is_some() => Err(Error::PackIsBuiltIn(id.into())),
            false => Err(NameKind::Pack.not_found(id, stems).into()),
        }
    }

    fn pack_path(&self, id: &str) -> PathBuf {
        self.folders.packs().join(format!("{id}.json"))
    }

    fn load_packs(&self) -> Vec<Loaded<Pack>> {
        let read = |path: &Path, stem: &str| {
            let pack = read_stored(path)?.ok_or_else(|| Error::NoFile(path.to_owned()))?;
            let is_named_well = pack.id == stem && BuiltInPack::with_id(stem).is_none();
            is_named_well.then_some(pack).ok_or_else(|| Error::PackMisnamed(path.to_owned()))
        };
        self.pack_cache.files.load(&self.folders, &self.folders.packs(), |_| true, read)
    }
}
