//! Writing, copying and making folders, in ways that survive a crash. Nothing here takes a lock.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use super::StoreError;
use super::error::{Doing, IoAction, if_present};

/// The mode that the XDG Base Directory Specification asks of a new data folder.
pub(super) const PRIVATE: u32 = 0o700;

/// Writes a file that nobody else is changing: all of it, or none.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = folder_of(&real);
    fs::create_dir_all(folder).doing(IoAction::MakeFolder, folder)?;
    let write = || -> io::Result<()> {
        let usual = Permissions::from_mode(0o666);
        let mut file = tempfile::Builder::new().permissions(usual).tempfile_in(folder)?;
        if let Some(old) = if_present(fs::metadata(&real))? {
            copy_access(&old, file.as_file())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&real)?;
        sync_folder(folder)
    };
    write().doing(IoAction::Save, path)
}

/// Copies a file with its permissions and its time of change. `to` appears whole or not at all.
pub(super) fn copy_synced(from: &Path, to: &Path) -> io::Result<()> {
    // Several rosters may be copying into one folder, each under its own lock.
    let source = xxhash_rust::xxh3::xxh3_64(from.as_os_str().as_encoded_bytes());
    let temporary = folder_of(to).join(format!(".{source:016x}.tmp"));
    let copy = || -> io::Result<()> {
        if_present(fs::remove_file(&temporary))?;
        fs::copy(from, &temporary)?;
        let file = File::open(&temporary)?;
        file.set_modified(fs::metadata(from)?.modified()?)?;
        file.sync_all()?;
        fs::rename(&temporary, to)
    };
    copy().inspect_err(|_| drop(fs::remove_file(&temporary)))
}

pub(super) fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    // Only root may give a file away; anyone else's files are their own already.
    let _ = fchown(new, Some(old.uid()), Some(old.gid()));
    if new.metadata()?.permissions() == old.permissions() {
        // Some file systems refuse even to set the permissions that a file has.
        return Ok(());
    }
    new.set_permissions(old.permissions())
}

/// Makes a private folder, but not those above it: they may be on a drive that has just gone.
pub(super) fn make_folder(folder: &Path) -> Result<(), StoreError> {
    match fs::DirBuilder::new().mode(PRIVATE).create(folder) {
        Err(_) if folder.is_dir() => Ok(()),
        made => made.doing(IoAction::MakeFolder, folder),
    }
}

pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder)?.sync_all() {
        // Network and FUSE file systems may have no way to sync a folder.
        Err(error)
            if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) =>
        {
            Ok(())
        }
        other => other,
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}
