//! What can go wrong on disk, in words for the user.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("Could not {action} {}: {}.", path.display(), cause(source))]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("{} {flaw}.", path.display())]
    Unreadable { path: PathBuf, flaw: FileError },
    #[error("{} would grow past the limit of {megabytes} MB, so it was not changed.", path.display())]
    Outgrown { path: PathBuf, megabytes: u64 },
    #[error("Another program has kept {} locked for too long.", path.display())]
    Busy { path: PathBuf },
    #[error("The data folder {} has gone. It may have been moved, or its drive unplugged.", path.display())]
    FolderGone { path: PathBuf },
    #[error("There is no home folder to keep data in. Set XDG_DATA_HOME.")]
    NoHome,
}

/// Why a file that exists cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error(
        "was written by a newer Hearthside (format version {found}; this one reads up to {known}). \
         Update Hearthside to open it"
    )]
    Newer { found: u64, known: u64 },
    #[error("is larger than the limit of {megabytes} MB")]
    TooLarge { megabytes: u64 },
    #[error("is not an ordinary file")]
    NotAFile,
}

impl FileError {
    pub fn in_file(self, path: &Path) -> StoreError {
        StoreError::Unreadable { path: path.to_owned(), flaw: self }
    }
}

impl StoreError {
    pub fn flaw(&self) -> Option<&FileError> {
        match self {
            Self::Unreadable { flaw, .. } => Some(flaw),
            _ => None,
        }
    }

    /// Whether the file comes from a later release, and so must be left exactly where it is.
    pub fn is_newer(&self) -> bool {
        matches!(self.flaw(), Some(FileError::Newer { .. }))
    }
}

/// The system's own words, without the `(os error 28)` that means nothing to a player.
fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

/// Says what was being done when an operation failed.
pub(super) trait Doing<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, StoreError>;
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, StoreError> {
        self.map_err(|source| StoreError::Io { action, path: path.to_owned(), source })
    }
}

/// Turns "no such file" into `None`.
pub(super) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
