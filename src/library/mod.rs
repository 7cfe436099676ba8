//! The user's rosters, portraits and settings, and every command that both front ends use.

mod encounters;
mod error;
mod export;
mod file_cache;
mod first_rows;
mod games;
mod import;
mod old_formats;
mod packs;
mod portraits;
mod records;
mod roster_file;
mod roster_text;
mod rosters;
mod rulesets;
#[cfg(test)]
mod schemas;
pub mod session;
mod settings;
mod system;
mod transfer_error;

use std::path::PathBuf;
use std::sync::Arc;

pub use crate::store::{FolderId, Keep};
pub use encounters::new_encounter_id;
pub use error::Error;
pub use export::{Export, Format, usual_paper};
pub use games::{Resumed, Save, board, daily_seed, deed_of, identity_of, new_game_id};
pub use import::{Existing, ImportPlan, ImportSummary, Outcome};
pub use packs::{Incoming, PackSummary};
pub use portraits::Portrait;
pub use records::now;
pub use rosters::characters::FindCharacter;
pub use rosters::copies::{CopyOrigin, OtherCopy};
pub use rosters::listing::RosterSummary;
pub use rosters::merge::{MergeCounts, Merged, Resolution};
pub use rosters::name::RosterName;
pub use rosters::recovery::{BackupSummary, Trouble};
pub use rulesets::read_ruleset;
pub use settings::{BestRun, Pace, Page, Settings};
pub use system::{local_time, random_generator, random_seed, rescue_file};
pub use transfer_error::{BadDestination, PictureError, TransferError};
#[cfg(any(test, feature = "internals"))]
pub use {
    games::{decode_board, decode_game},
    packs::decode_pack,
    records::decode_records,
    rulesets::decode_ruleset,
};

use self::file_cache::FileCache;
use self::system::new_id;
use crate::dice::{Generator, Seed};
use crate::exchange::Progress;
use crate::roster::{Character, Draft, GenerateError, check_generation, split_tags};
use crate::rules::Ruleset;
use crate::store::Folders;

/// A handle on the data folder. It is cheap to clone, and safe to use from many threads and
/// processes at once.
#[derive(Clone, Debug)]
pub struct Library {
    folders: Folders,
    ruleset_cache: Arc<FileCache<Ruleset>>,
    pack_cache: Arc<packs::Cache>,
}

impl Library {
    pub fn of_user() -> Result<Self, Error> {
        Ok(Self::in_folders(Folders::of_user()?))
    }

    fn in_folders(folders: Folders) -> Self {
        Self { folders, ruleset_cache: Default::default(), pack_cache: Default::default() }
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn at(folder: &std::path::Path) -> Self {
        Self::in_folders(Folders::at(folder.to_owned()))
    }

    /// A library in a folder of its own, removed when the first value is dropped.
    #[cfg(test)]
    pub fn scratch() -> (tempfile::TempDir, Self) {
        let folder = tempfile::tempdir().unwrap();
        let library = Self::at(folder.path());
        (folder, library)
    }

    /// The draft of a new character, in the ruleset with that id or else the usual one.
    pub fn draft_new(&self, ruleset: Option<&str>) -> Result<Draft, Error> {
        let ruleset = self.ruleset(ruleset)?;
        Ok(Draft::of(Character::blank(new_id(), &ruleset), ruleset))
    }

    /// The draft of an edit. Without the character's ruleset, their choices and scores stay as
    /// they are.
    pub fn draft_edit(&self, character: &Character) -> Draft {
        Draft::of(character.clone(), self.ruleset_or_missing(&character.ruleset))
    }

    /// The folder of the rosters, which also gets any conflict copies. It is made on the first run,
    /// since a folder that does not exist could only be watched by polling.
    pub fn folder_to_watch(&self) -> PathBuf {
        let _ = self.folders.prepare_for(&self.roster_path(&RosterName::main()));
        self.folders.rosters()
    }

    /// The file that a roster links to, if it is a link.
    pub fn linked_file(&self, name: &RosterName) -> Option<PathBuf> {
        let path = self.roster_path(name);
        path.canonicalize().ok().filter(|_| path.is_symlink())
    }

    fn roster_path(&self, name: &RosterName) -> PathBuf {
        self.path_of_stem(name.stem())
    }

    fn path_of_stem(&self, stem: &str) -> PathBuf {
        self.folders.rosters().join(format!("{stem}.json"))
    }
}

/// Characters who are in no roster yet. The same seed gives the same ones, under new ids.
pub fn generate(
    ruleset: &Arc<Ruleset>,
    count: usize,
    level: u32,
    tags: &str,
    seed: &Seed,
    progress: Progress,
) -> Result<Vec<Character>, Error> {
    check_generation(ruleset, count, level)?;
    let tags = split_tags(tags).map_err(GenerateError::Invalid)?;
    let made = crate::roster::generate(ruleset, count, level, &mut Generator::new(seed), progress);
    Ok(made
        .into_iter()
        .map(|character| Character { id: new_id(), tags: tags.clone(), ..character })
        .collect())
}
