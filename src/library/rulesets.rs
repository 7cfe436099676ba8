//! The rulesets that the user has added, one file each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_cache::Loaded;
use super::{Error, Library};
use crate::rules::{BuiltIn, Ruleset, RulesetProblem, Rulesets};
use crate::store::{self, Damage, FileError, Format};

const FORMAT: Format = Format { name: "hearthside-ruleset", version: 1, megabytes: 1 };

/// Reads and checks a ruleset file, giving its bytes too.
pub fn read_ruleset(path: &Path) -> Result<(Ruleset, Vec<u8>), Error> {
    let (bytes, _) =
        store::read(path, FORMAT.megabytes)?.ok_or_else(|| Error::NoFile(path.to_owned()))?;
    let ruleset = decode_ruleset(&bytes).map_err(|error| match error {
        FileError::Damaged(why) => Error::Ruleset { path: path.to_owned(), why },
        other => other.in_file(path).into(),
    })?;
    Ok((ruleset, bytes))
}

pub fn decode_ruleset(bytes: &[u8]) -> Result<Ruleset, FileError> {
    FORMAT.decode::<Ruleset>(bytes)?.link().map_err(|error| {
        let line = store::line_of(bytes, &error.path);
        Damage::Contents { error: error.into(), line }.into()
    })
}

impl Library {
    /// The rulesets as they are on disk now.
    pub fn rulesets(&self) -> Rulesets {
        Rulesets::with(self.added_rulesets(|_| true).into_iter().flatten())
    }

    /// What is wrong with each added ruleset that cannot be used.
    pub fn ruleset_errors(&self) -> Vec<Arc<Error>> {
        self.added_rulesets(|_| true).into_iter().filter_map(Result::err).collect()
    }

    /// The ruleset with that id, or with none the usual one.
    pub fn ruleset(&self, id: Option<&str>) -> Result<Arc<Ruleset>, Error> {
        let Some(id) = id else { return Ok(Rulesets::default().usual().clone()) };
        let missing = || Error::NoRuleset { id: id.into(), known: self.rulesets().listed() };
        self.with_only(id).get(id).cloned().ok_or_else(missing)
    }

    /// The ruleset with that id, or else an empty one in its place.
    pub fn ruleset_or_missing(&self, id: &str) -> Arc<Ruleset> {
        self.with_only(id).or_missing(id)
    }

    /// Reads no other added ruleset, so that what one costs does not depend on the rest.
    fn with_only(&self, id: &str) -> Rulesets {
        Rulesets::with(self.added_rulesets(|stem| stem == id).into_iter().flatten())
    }

    /// Keeps a copy of a ruleset file, and says whether it took the place of one with its id.
    pub fn add_ruleset(&self, path: &Path) -> Result<(Ruleset, bool), Error> {
        let (ruleset, bytes) = read_ruleset(path)?;
        if BuiltIn::with_id(&ruleset.id).is_some() {
            let why = Damage::contents(RulesetProblem::BuiltInId(ruleset.id));
            return Err(Error::Ruleset { path: path.to_owned(), why });
        }
        let lock = self.folders.lock(&self.ruleset_path(&ruleset.id))?;
        let replaces =
            lock.replace_setting_aside(&bytes, FORMAT.megabytes, &self.folders.set_aside())?;
        Ok((ruleset, replaces))
    }

    /// The file of a ruleset, to start one's own from.
    pub fn ruleset_source(&self, id: &str) -> Result<Vec<u8>, Error> {
        let id = &self.ruleset(Some(id))?.id;
        match BuiltIn::with_id(id) {
            Some(built_in) => Ok(built_in.as_one_file()),
            None => Ok(read_ruleset(&self.ruleset_path(id))?.1),
        }
    }

    fn ruleset_path(&self, id: &str) -> PathBuf {
        self.folders.rulesets().join(format!("{id}.json"))
    }

    fn added_rulesets(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Loaded<Ruleset>> {
        let read = |path: &Path, stem: &str| {
            let (ruleset, _) = read_ruleset(path)?;
            let is_named_well = ruleset.id == stem && BuiltIn::with_id(stem).is_none();
            is_named_well.then_some(ruleset).ok_or_else(|| Error::RulesetMisnamed(path.to_owned()))
        };
        self.ruleset_cache.load(&self.folders, &self.folders.rulesets(), is_wanted, read)
    }
}
