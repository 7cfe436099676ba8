//! The pack of entries that the user writes in the window. Each ruleset has its own.

use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64;

use super::file::{FORMAT, read_stored};
use crate::library::{Error, Library};
use crate::rules::compendium::{CompendiumEntry, Pack};
use crate::rules::{Ruleset, RulesetError};
use crate::text;

impl Library {
    pub fn personal_pack_id(rules: &Ruleset) -> SmolStr {
        text::head(&format_smolstr!("{}{}", Pack::PERSONAL, rules.id), 40).into()
    }

    /// Adds an entry, or with the id of one that is there, takes its place. Gives its full id.
    /// `pack_name` is for a pack that does not exist yet.
    pub fn save_personal_entry(
        &self,
        rules: &Ruleset,
        pack_name: &str,
        kind: &str,
        mut entry: CompendiumEntry,
    ) -> Result<SmolStr, Error> {
        self.change_personal_pack(rules, pack_name, false, |pack| {
            let is_own = entry.pack() == pack.id && entry.kind() == kind;
            if is_own {
                pack.remove(&entry.id);
            }
            entry.id = if is_own { entry.short_id().into() } else { SmolStr::default() };
            pack.add(kind, entry)?;
            let added = pack.entries().last().cloned().unwrap_or_default();
            added.check(rules, Some(pack)).map(|()| added.id.clone())
        })
    }

    /// An id for a personal pack in somebody else's hands. `owner` is whatever tells its writer from
    /// others, so that two friends' packs of one name stay two.
    pub(super) fn shared_pack_id(name: &str, owner: &[u8]) -> SmolStr {
        let id = Pack::id_for(name).filter(|id| !Pack::is_personal(&format!("{id}-")));
        let start = text::head(id.as_deref().unwrap_or("shared"), 30).trim_end_matches('-');
        format_smolstr!("{start}-{:06x}", xxh3_64(owner) >> 40)
    }

    /// The file as it was is set aside.
    pub fn delete_personal_entry(&self, rules: &Ruleset, id: &str) -> Result<(), Error> {
        self.change_personal_pack(rules, "", true, |pack| {
            pack.remove(id);
            Ok(())
        })
    }

    /// A file that cannot be read is an error, and stays as it is.
    fn change_personal_pack<T>(
        &self,
        rules: &Ruleset,
        name: &str,
        keeps_old: bool,
        change: impl FnOnce(&mut Pack) -> Result<T, RulesetError>,
    ) -> Result<T, Error> {
        let id = Self::personal_pack_id(rules);
        let lock = self.folders.lock(&self.pack_path(&id))?;
        let old = read_stored(lock.path())?;
        if keeps_old && old.is_some() {
            lock.copy_aside(&self.folders.set_aside())?;
        }
        let mut pack = old.unwrap_or_else(|| Pack::new(&id, name));
        pack.rulesets = vec![rules.id.clone()];
        let result = change(&mut pack).map_err(Error::BadEntry)?;
        lock.replace(&FORMAT.encode(&pack.written(), lock.path())?, None)?;
        Ok(result)
    }
}
