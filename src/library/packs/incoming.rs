//! Reading a pack from a file of ours or another tool's, and then keeping it.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::file::{FORMAT, decode_pack, placed, refused};
use crate::exchange::packs::{self, ImportedPack, PackFormat};
use crate::exchange::{self, ExchangeError, Notice, Progress};
use crate::library::{Error, Library, TransferError};
use crate::rules::compendium::{Compendium, Pack};
use crate::rules::{NameKind, RulesetError, RulesetProblem};
use crate::store::{self, Damage};
use crate::text;

/// The largest compendium files that people have are about a third of this.
const MEGABYTES: u64 = 128;

/// A pack that has been read and checked, and not yet added.
#[derive(Clone, Debug)]
pub struct Incoming {
    pub pack: Arc<Pack>,
    pub format: PackFormat,
    pub notes: Vec<Notice>,
    /// The names of the rulesets that it is for.
    pub rulesets: Vec<String>,
    /// How many of its entries lend their text to one of ours.
    pub lent: usize,
    /// The spells, mentions and bases in it that name nothing.
    pub dead_links: Vec<SmolStr>,
    /// Whether a pack with its id has been added before.
    pub replaces: bool,
}

impl Library {
    /// Whether a file is meant as a pack, however faulty it may be.
    pub fn is_pack_file(path: &Path) -> bool {
        let bytes = store::read(path, MEGABYTES).ok().flatten();
        bytes.is_some_and(|(bytes, _)| PackFormat::of(&text::decode(&bytes, None).0).is_some())
    }

    /// With a `ruleset`, the pack is for that one, whatever its file says.
    pub fn read_pack(
        &self,
        path: &Path,
        ruleset: Option<&str>,
        progress: Progress,
    ) -> Result<Incoming, Error> {
        let chosen = ruleset.map(|id| self.ruleset(Some(id))).transpose()?;
        let (bytes, _) = store::read(path, MEGABYTES)?.ok_or(Error::NoFile(path.to_owned()))?;
        let (text, ..) = text::decode(&bytes, None);
        let foreign = |why| TransferError::File { path: path.to_owned(), why };
        let format = PackFormat::when_asked(&text).ok_or_else(|| foreign(packs::refusal(&text)))?;
        let ImportedPack { mut pack, notes } = match format {
            PackFormat::Own => {
                let pack = decode_pack(&bytes).map_err(|error| refused(error, path))?;
                ImportedPack { pack, notes: Vec::new() }
            }
            _ => {
                let rules = chosen.clone().unwrap_or(self.ruleset(Some(Pack::USUAL_RULESETS[0]))?);
                if !exchange::is_fifth(&rules) {
                    return Err(
                        foreign(ExchangeError::NotFifth { ruleset: rules.name.clone() }).into()
                    );
                }
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let is_taken = |id: &str| self.is_taken(id);
                packs::read(&text, format, &stem, &is_taken, &rules, progress).map_err(foreign)?
            }
        };
        if let Some(rules) = chosen {
            pack.rulesets = vec![rules.id.clone()];
        }
        // A friend's own entries, copied straight from their folder, must not replace the user's.
        if Pack::is_personal(&pack.id) && self.pack_path(&pack.id).exists() {
            pack = pack.with_pack_id(&Self::shared_pack_id("shared", &bytes));
        }
        let pack = Arc::new(pack);
        let lent = self.check_pack(&pack).map_err(|error| {
            let why = if format == PackFormat::Own {
                placed(error, &bytes)
            } else {
                Damage::contents(error)
            };
            Error::Pack { path: path.to_owned(), why }
        })?;
        let replaces = self.pack_path(&pack.id).exists();
        let dead_links = if format == PackFormat::Own { self.dead_links(&pack) } else { vec![] };
        let name = |id: &SmolStr| self.ruleset_or_missing(id).name.clone();
        let rulesets =
            pack.rulesets.iter().collect::<IndexSet<_>>().into_iter().map(name).collect();
        Ok(Incoming { pack, format, notes, rulesets, lent, dead_links, replaces })
    }

    /// These are no fault, since they may be in a pack that is added later.
    fn dead_links(&self, pack: &Arc<Pack>) -> Vec<SmolStr> {
        let (mut dead, mut packs) = (IndexSet::new(), self.added_packs());
        packs.retain(|other| other.id != pack.id);
        packs.push(pack.clone());
        for rules in self.rulesets().iter().filter(|rules| pack.rulesets.contains(&rules.id)) {
            let own = packs.iter().filter(|one| one.rulesets.contains(&rules.id));
            let joined = Compendium::new(rules.clone(), own.cloned().collect());
            dead.extend(pack.entries().iter().flat_map(|entry| joined.dead_links(entry)));
        }
        dead.into_iter().collect()
    }

    /// Checks it against each of its rulesets, and says how many entries lend their text.
    fn check_pack(&self, pack: &Arc<Pack>) -> Result<usize, RulesetError> {
        let at = |path: &str, problem: RulesetProblem| RulesetError {
            problem: problem.into(),
            path: path.into(),
        };
        if self.is_taken(&pack.id) {
            return Err(at("id", RulesetProblem::PackIdTaken(pack.id.clone())));
        }
        let (rulesets, mut lenders) = (self.rulesets(), FxHashSet::default());
        for id in pack.rulesets.iter().collect::<IndexSet<_>>() {
            let rules = rulesets.get(id).ok_or_else(|| {
                let missing = NameKind::Ruleset.not_found(id, rulesets.iter().map(|one| &one.id));
                at("rulesets", RulesetProblem::NotFound(missing))
            })?;
            pack.check(rules)?;
            let joined = Compendium::new(rules.clone(), vec![pack.clone()]);
            let lending = pack.entries().iter().filter(|entry| joined.borrower_of(entry).is_some());
            lenders.extend(lending.map(|entry| &entry.id));
        }
        Ok(lenders.len())
    }

    /// Keeps each pack, in the place of any with its id, which is set aside.
    pub fn add_packs(&self, all: &[Incoming]) -> Result<(), Error> {
        let (mut ids, mut files) = (FxHashSet::default(), Vec::new());
        for Incoming { pack, .. } in all {
            if !ids.insert(&pack.id) {
                return Err(Error::PacksShareId(pack.id.to_string()));
            }
            let path = self.pack_path(&pack.id);
            files.push((FORMAT.encode(&pack.written(), &path)?, path));
        }
        for (bytes, path) in files {
            let lock = self.folders.lock(&path)?;
            lock.replace_setting_aside(&bytes, FORMAT.megabytes, &self.folders.set_aside())?;
        }
        Ok(())
    }
}
