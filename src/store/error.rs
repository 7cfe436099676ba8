//! What can go wrong on disk.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    Io {
        action: IoAction,
        path: PathBuf,
        source: io::Error,
    },
    BrokenLink {
        path: PathBuf,
        target: PathBuf,
    },
    Unreadable {
        path: PathBuf,
        why: FileError,
    },
    /// Saving would make the file too large to be read again.
    Outgrown {
        path: PathBuf,
        megabytes: u64,
    },
    /// Another program has held the lock for too long.
    Busy {
        path: PathBuf,
    },
    FolderGone {
        path: PathBuf,
    },
    NoHome,
}

/// What was being done to a file or a folder when the system refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IoAction {
    Read,
    List,
    Lock,
    Save,
    Move,
    Rename,
    Delete,
    BackUp,
    KeepBackup,
    SetAside,
    MakeFolder,
}

/// Why a file that exists cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    Damaged(#[from] Damage),
    Newer { found: u64, known: u64 },
    TooLarge { megabytes: u64 },
    NotAFile,
}

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    Empty,
    NotUtf8 {
        line: usize,
    },
    NotUtf16,
    WrongFormat {
        expected: &'static str,
    },
    BadVersion,
    /// `path` is as in `values[3].formula`, or empty.
    Json {
        error: serde_json::Error,
        path: String,
    },
    /// It reads well, but what it holds breaks a rule of its own.
    Contents {
        error: Box<dyn std::error::Error + Send + Sync>,
        line: Option<usize>,
    },
}

impl Damage {
    pub fn contents(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Contents { error: error.into(), line: None }
    }
}

impl FileError {
    pub fn in_file(self, path: &Path) -> StoreError {
        StoreError::Unreadable { path: path.to_owned(), why: self }
    }
}

impl StoreError {
    /// For a value that could not be written out as JSON.
    pub fn unwritable(error: serde_json::Error, path: &Path) -> Self {
        Self::Io { action: IoAction::Save, path: path.to_owned(), source: error.into() }
    }

    pub fn file_error(&self) -> Option<&FileError> {
        match self {
            Self::Unreadable { why, .. } => Some(why),
            _ => None,
        }
    }

    /// Whether the file comes from a later release, and so must be left exactly where it is.
    pub fn is_newer(&self) -> bool {
        matches!(self.file_error(), Some(FileError::Newer { .. }))
    }
}

/// Says what was being done when an operation failed.
pub(super) trait Doing<T> {
    fn doing(self, action: IoAction, path: &Path) -> Result<T, StoreError>;
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, action: IoAction, path: &Path) -> Result<T, StoreError> {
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
