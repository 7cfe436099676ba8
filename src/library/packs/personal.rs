//! The pack of entries that the user writes in the window. Each ruleset has its own.

use indexmap::IndexMap;
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64;

use super::file::{FORMAT, read_stored};
use crate::exchange::Reading;
use crate::library::{Error, Library};
use crate::rules::compendium::{CompendiumEntry, Pack, kind};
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

    /// Keeps the monsters that were read among the user's own entries, and says how many. One whose
    /// name is there already is kept only with `replaces`. `pack_name` is for a pack that does not exist yet.
    pub fn keep_monsters<'a>(
        &self,
        readings: impl IntoIterator<Item = &'a Reading>,
        replaces: bool,
        pack_name: impl Fn(&Ruleset) -> String,
    ) -> Result<usize, Error> {
        let mut count = 0;
        let mut by_ruleset = IndexMap::<&SmolStr, Vec<CompendiumEntry>>::new();
        for (ruleset, block) in readings.into_iter().flat_map(Reading::monsters) {
            by_ruleset.entry(ruleset).or_default().push(block);
        }
        for (id, blocks) in &by_ruleset {
            let rules = self.ruleset(Some(id))?;
            self.change_personal_pack(&rules, &pack_name(&rules), true, |pack| {
                blocks.iter().try_for_each(|block| {
                    let mut held = pack.entries().iter();
                    let old = held
                        .find(|one| one.kind() == kind::MONSTER && one.name == block.name)
                        .cloned();
                    if old.is_some() && !replaces {
                        return Ok(());
                    }
                    count += 1;
                    old.iter().for_each(|old| pack.remove(&old.id));
                    let id = old.map(|old| old.short_id().into()).unwrap_or_default();
                    pack.add(kind::MONSTER, CompendiumEntry { id, ..block.clone() })
                })?;
                pack.check(&rules)
            })?;
        }
        Ok(count)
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
