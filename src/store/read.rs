//! Reading files within a limit, and telling whether one has changed since.

use std::fs::{self, File, Metadata};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::error::{Doing, IoAction, if_present};
use super::{FileError, StoreError};

/// Differs whenever a file has been written or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stamp {
    inode: u64,
    length: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Stamp {
    /// The stamp of the file at `path`, or `None` if there is no file.
    pub fn of(path: &Path) -> Result<Option<Self>, StoreError> {
        Ok(inspect(path)?.as_ref().map(Self::from))
    }

    /// Whether the file is larger than so many megabytes.
    pub fn exceeds(&self, megabytes: u64) -> bool {
        self.length > megabytes << 20
    }

    pub fn modified(&self) -> Option<jiff::Timestamp> {
        jiff::Timestamp::new(self.modified.0, self.modified.1.try_into().ok()?).ok()
    }
}

impl From<&Metadata> for Stamp {
    fn from(file: &Metadata) -> Self {
        Self {
            inode: file.ino(),
            length: file.len(),
            modified: (file.mtime(), file.mtime_nsec()),
            changed: (file.ctime(), file.ctime_nsec()),
        }
    }
}

pub(super) fn inspect(path: &Path) -> Result<Option<Metadata>, StoreError> {
    let found = if_present(fs::metadata(path)).doing(IoAction::Read, path)?;
    // A link to a drive that is not plugged in must not pass for a roster nobody has written yet.
    if let (None, Ok(target)) = (&found, fs::read_link(path)) {
        return Err(StoreError::BrokenLink { path: path.to_owned(), target });
    }
    Ok(found)
}

/// The contents of the file at `path`, or `None` if there is no file.
///
/// # Errors
/// A file of more than `megabytes` is refused without being read.
pub fn read(path: &Path, megabytes: u64) -> Result<Option<(Vec<u8>, Stamp)>, StoreError> {
    // Opening a pipe would block, so its kind is checked first.
    if inspect(path)?.is_some_and(|found| !found.is_file()) {
        return Err(FileError::NotAFile.in_file(path));
    }
    let Some(file) = if_present(File::open(path)).doing(IoAction::Read, path)? else {
        return Ok(None);
    };
    let found = file.metadata().doing(IoAction::Read, path)?;
    let limit = megabytes << 20;
    if found.len() > limit {
        return Err(FileError::TooLarge { megabytes }.in_file(path));
    }
    let mut bytes = Vec::with_capacity(found.len() as usize + 1);
    file.take(limit).read_to_end(&mut bytes).doing(IoAction::Read, path)?;
    Ok(Some((bytes, Stamp::from(&found))))
}

/// Whether `path` is a file that begins with `start`. No more of it is read.
pub(super) fn starts_with(path: &Path, start: &[u8]) -> bool {
    let mut found = vec![0; start.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut found)).is_ok()
        && found == start
}

/// The names in `folder` that end in `ending`, without it. Hidden files are left out.
pub fn list(folder: &Path, ending: &str) -> Result<Vec<String>, StoreError> {
    let entries = if_present(fs::read_dir(folder)).doing(IoAction::List, folder)?;
    let mut stems = Vec::new();
    for entry in entries.into_iter().flatten() {
        let name = entry.doing(IoAction::List, folder)?.file_name();
        let stem = name.to_str().and_then(|name| name.strip_suffix(ending));
        stems.extend(
            stem.filter(|stem| !stem.is_empty() && !stem.starts_with('.')).map(str::to_owned),
        );
    }
    stems.sort();
    Ok(stems)
}
