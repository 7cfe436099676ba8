//! The rulesets that the user has added, one file each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Error, Library};
use crate::rules::{Ruleset, Rulesets};
use crate::store::{self, FileError, Format, Stamp, StoreError};
use crate::text::quoted;

const FORMAT: Format = Format { name: "hearthside-ruleset", version: 1, megabytes: 1 };

type Read = Result<Arc<Ruleset>, String>;

/// What each file held when it was last read, so that only one that has changed is read again.
#[derive(Clone, Debug, Default)]
pub(super) struct Shelf(Arc<Mutex<BTreeMap<PathBuf, Stamped>>>);

type Stamped = (Option<Stamp>, Read);

/// Reads and checks a ruleset file, giving its bytes too.
pub fn read_ruleset(path: &Path) -> Result<(Ruleset, Vec<u8>), Error> {
    let (bytes, _) =
        store::read(path, FORMAT.megabytes)?.ok_or_else(|| Error::NoFile(path.to_owned()))?;
    let ruleset = decode_ruleset(&bytes).map_err(|flaw| match flaw {
        FileError::Damaged(why) => Error::Ruleset { path: path.to_owned(), why },
        other => other.in_file(path).into(),
    })?;
    Ok((ruleset, bytes))
}

pub fn decode_ruleset(bytes: &[u8]) -> Result<Ruleset, FileError> {
    FORMAT.decode::<Ruleset>(bytes)?.link().map_err(|fault| {
        let line = store::line_of(bytes, &fault.path).map(|line| format!(" (line {line})"));
        FileError::Damaged(
            crate::text::line(&format!("{fault}{}", line.unwrap_or_default())).into(),
        )
    })
}

impl Library {
    /// The rulesets as they are on disk now.
    pub fn rulesets(&self) -> Rulesets {
        Rulesets::with(self.added_rulesets().into_iter().flatten())
    }

    /// Why each file among the added rulesets that cannot be used cannot.
    pub fn ruleset_troubles(&self) -> Vec<String> {
        self.added_rulesets().into_iter().filter_map(Result::err).collect()
    }

    /// The ruleset with that id, or with none the usual one.
    pub fn ruleset(&self, id: Option<&str>) -> Result<Arc<Ruleset>, Error> {
        let rulesets = self.rulesets();
        let found = id.map_or(Some(rulesets.usual()), |id| rulesets.get(id));
        found.cloned().ok_or_else(|| Error::NoRuleset {
            id: id.unwrap_or_default().into(),
            known: rulesets.listed(),
        })
    }

    /// Keeps a copy of a ruleset file, and says whether it took the place of one with its id.
    pub fn add_ruleset(&self, path: &Path) -> Result<(Ruleset, bool), Error> {
        let (ruleset, bytes) = read_ruleset(path)?;
        if Rulesets::source(&ruleset.id).is_some() {
            let why = format!(
                "the id {} is that of a built-in ruleset; give it another",
                quoted(&ruleset.id)
            );
            return Err(Error::Ruleset { path: path.to_owned(), why });
        }
        let lock = self.folders.lock(&self.ruleset_path(&ruleset.id))?;
        let old = store::read(lock.path(), FORMAT.megabytes).ok().flatten();
        let replaces = lock.path().exists();
        if replaces && old.is_none_or(|(old, _)| old != bytes) {
            lock.copy_aside(&self.folders.set_aside())?;
        }
        lock.replace(&bytes, None)?;
        Ok((ruleset, replaces))
    }

    /// The file of a ruleset, to start one's own from.
    pub fn ruleset_source(&self, id: &str) -> Result<Vec<u8>, Error> {
        let id = &self.ruleset(Some(id))?.id;
        match Rulesets::source(id) {
            Some(source) => Ok(source.into()),
            None => Ok(read_ruleset(&self.ruleset_path(id))?.1),
        }
    }

    fn ruleset_path(&self, id: &str) -> PathBuf {
        self.folders.rulesets().join(format!("{id}.json"))
    }

    fn added_rulesets(&self) -> Vec<Read> {
        let mut shelf = self.shelf.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The sheets in an open window still need their rules while the data folder is away.
        if self.folders.require_present().is_err() {
            return shelf.values().map(|(_, read)| read.clone()).collect();
        }
        let mut stems = match store::list(&self.folders.rulesets(), ".json") {
            Ok(stems) => stems,
            Err(error) => return vec![Err(StoreError::to_string(&error))],
        };
        stems.sort();
        let look = |stem: String| {
            let path = self.ruleset_path(&stem);
            let stamp = Stamp::of(&path).ok().flatten();
            if let Some((_, read)) = shelf.get(&path).filter(|(known, _)| *known == stamp) {
                return read.clone();
            }
            let read =
                read_ruleset(&path).map_err(|error| error.to_string()).and_then(|(ruleset, _)| {
                    match ruleset.id == stem && Rulesets::source(&stem).is_none() {
                        true => Ok(Arc::new(ruleset)),
                        false => Err(format!(
                            "{} must have an id of its own, and be named after it.",
                            path.display()
                        )),
                    }
                });
            shelf.insert(path, (stamp, read.clone()));
            read
        };
        stems.into_iter().map(look).collect()
    }
}
