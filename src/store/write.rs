//! Replacing a file so that a crash or a full disk leaves the old contents or the new.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, IoSlice, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::error::{Doing, IoAction, if_present};
use super::fs::{copy_access, copy_synced, folder_of, make_folder, sync_folder};
use super::read::inspect;
use super::{Backups, Stamp, StoreError};

const LOCK_PATIENCE: Duration = Duration::from_secs(60);

/// The steps of a save, named so that tests can fail each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SaveStage {
    Create,
    Write,
    Sync,
    BackUp,
    Rename,
    SyncFolder,
}

/// The right to change one file, until dropped. The system releases it if the process dies.
#[derive(Debug)]
pub struct Locked {
    /// The path as asked for, which may be a link.
    named: PathBuf,
    real: PathBuf,
    _lock: File,
}

impl Locked {
    /// Waits for the lock on the file at `path`, which need not exist yet.
    pub(super) fn take(path: &Path) -> Result<Self, StoreError> {
        let real = match inspect(path)? {
            Some(_) => if_present(fs::canonicalize(path)).doing(IoAction::Read, path)?,
            None => None,
        };
        let real = real.unwrap_or_else(|| path.to_owned());
        // The file itself is replaced by each save, and a lock on it would go with it.
        let lock_path = hidden_beside(&real, ".lock");
        let lock = File::options()
            .create(true)
            .append(true)
            .open(&lock_path)
            .doing(IoAction::Lock, path)?;
        let began = Instant::now();
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Self { named: path.to_owned(), real, _lock: lock }),
                Err(TryLockError::Error(error)) => return Err(error).doing(IoAction::Lock, path),
                Err(TryLockError::WouldBlock) if began.elapsed() > LOCK_PATIENCE => {
                    return Err(StoreError::Busy { path: path.to_owned() });
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(4)),
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.named
    }

    /// Makes `bytes` the file's contents, keeping the old ones in `backups`.
    pub fn replace(&self, bytes: &[u8], backups: Option<&Backups>) -> Result<Stamp, StoreError> {
        self.replace_with_pieces(&[bytes], backups)
    }

    /// Like [`Locked::replace`], for contents that lie in several places.
    pub fn replace_with_pieces(
        &self,
        pieces: &[&[u8]],
        backups: Option<&Backups>,
    ) -> Result<Stamp, StoreError> {
        self.replace_by_steps(pieces, backups, |_| Ok(()))
    }

    fn replace_by_steps(
        &self,
        pieces: &[&[u8]],
        backups: Option<&Backups>,
        before: impl Fn(SaveStage) -> io::Result<()>,
    ) -> Result<Stamp, StoreError> {
        // The lock makes one fixed name safe, so killed saves leave no growing pile of files.
        let temporary = hidden_beside(&self.real, ".tmp");
        let write = || -> io::Result<File> {
            before(SaveStage::Create)?;
            if_present(fs::remove_file(&temporary))?;
            let mut file = File::create_new(&temporary)?;
            if let Some(old) = if_present(fs::metadata(&self.real))? {
                copy_access(&old, &file)?;
            }
            before(SaveStage::Write)?;
            write_pieces(&mut file, pieces)?;
            // The kernel's own timestamps are too coarse to tell two quick saves apart.
            file.set_modified(SystemTime::now())?;
            before(SaveStage::Sync)?;
            file.sync_all()?;
            Ok(file)
        };
        let swap = || -> Result<Stamp, StoreError> {
            let file = write().doing(IoAction::Save, &self.named)?;
            if let Some(backups) = backups {
                before(SaveStage::BackUp).doing(IoAction::BackUp, &self.named)?;
                backups.keep(&self.real)?;
            }
            before(SaveStage::Rename)
                .and_then(|()| fs::rename(&temporary, &self.real))
                .and_then(|()| before(SaveStage::SyncFolder))
                .and_then(|()| sync_folder(folder_of(&self.real)))
                .and_then(|()| Ok(Stamp::from(&file.metadata()?)))
                .doing(IoAction::Save, &self.named)
        };
        let saved = swap();
        match (&saved, backups) {
            (Ok(_), Some(backups)) => backups.after_save(&self.real),
            (Ok(_), None) => {}
            (Err(_), _) => drop(fs::remove_file(&temporary)),
        }
        saved
    }

    /// Like [`Locked::replace`], keeping a copy in `folder` of any other contents that the file had,
    /// and saying whether it existed. No more than `megabytes` are read to compare.
    pub fn replace_setting_aside(
        &self,
        bytes: &[u8],
        megabytes: u64,
        folder: &Path,
    ) -> Result<bool, StoreError> {
        let old = super::read(self.path(), megabytes).ok().flatten();
        let existed = self.path().exists();
        if existed && old.is_none_or(|(old, _)| old != bytes) {
            self.copy_aside(folder)?;
        }
        self.replace(bytes, None).map(|_| existed)
    }

    /// Gives the file the name that `other` guards. A link is moved, not what it leads to.
    pub fn rename_to(&self, other: &Self) -> Result<(), StoreError> {
        fs::rename(&self.named, &other.named)
            .and_then(|()| sync_folder(folder_of(&other.named)))
            .doing(IoAction::Rename, &self.named)
    }

    /// Removes the file, if there is one, once it is safe in `backups`.
    pub fn remove(&self, backups: &Backups) -> Result<(), StoreError> {
        backups.keep(&self.real)?;
        if_present(fs::remove_file(&self.named))
            .and_then(|_| sync_folder(folder_of(&self.named)))
            .doing(IoAction::Delete, &self.named)
    }

    /// Keeps a copy of the file in `folder`, and says where. It also stays in place, so
    /// that a failure to replace it does not make it vanish.
    pub fn copy_aside(&self, folder: &Path) -> Result<PathBuf, StoreError> {
        copy_aside(&self.named, folder)
    }

    /// Keeps a copy of the file in `folder`, with `ending` after its name.
    pub(super) fn copy_into(&self, folder: &Path, ending: &str) -> Result<PathBuf, StoreError> {
        copy_into(&self.named, folder, ending)
    }

    /// Like [`Locked::copy_aside`], for a file that nothing is about to replace.
    pub fn set_aside(&self, folder: &Path) -> Result<PathBuf, StoreError> {
        set_aside(&self.named, folder)
    }
}

/// Moves a file that none of our writers is changing to `folder`, and says where it is.
pub fn set_aside(path: &Path, folder: &Path) -> Result<PathBuf, StoreError> {
    let kept = copy_aside(path, folder)?;
    if_present(fs::remove_file(path)).doing(IoAction::SetAside, path)?;
    Ok(kept)
}

fn copy_aside(path: &Path, folder: &Path) -> Result<PathBuf, StoreError> {
    copy_into(path, folder, &jiff::Timestamp::now().strftime("%Y-%m-%dT%H-%M-%S%.6fZ").to_string())
}

fn copy_into(path: &Path, folder: &Path, ending: &str) -> Result<PathBuf, StoreError> {
    make_folder(folder)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // A sync tool's ending and our own may not both fit in a file name.
    let stem = &stem[..stem.floor_char_boundary(220)];
    let kept = folder.join(format!("{stem} {ending}.json"));
    let keep = || match path.is_file() {
        true => copy_synced(path, &kept),
        false => fs::rename(fs::canonicalize(path)?, &kept),
    };
    keep().and_then(|()| sync_folder(folder)).doing(IoAction::SetAside, path)?;
    Ok(kept)
}

fn write_pieces(file: &mut File, pieces: &[&[u8]]) -> io::Result<()> {
    let mut pieces: Vec<_> = pieces.iter().map(|piece| IoSlice::new(piece)).collect();
    let mut rest = &mut pieces[..];
    while rest.iter().any(|piece| !piece.is_empty()) {
        match file.write_vectored(rest) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(written) => IoSlice::advance_slices(&mut rest, written),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn hidden_beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(ending);
    path.with_file_name(name)
}

#[cfg(test)]
mod tests {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn saved_once() -> (tempfile::TempDir, Locked, Backups) {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("rosters")).unwrap();
        let file = Locked::take(&folder.path().join("rosters/a.json")).unwrap();
        let backups = Backups::at(folder.path().join("backups"));
        file.replace(b"old", Some(&backups)).unwrap();
        (folder, file, backups)
    }

    #[test]
    fn a_failure_at_any_step_leaves_a_whole_file_and_can_be_retried() {
        use SaveStage::*;
        for failing in [Create, Write, Sync, BackUp, Rename, SyncFolder] {
            let (folder, file, backups) = saved_once();
            let full = |step| match step == failing {
                true => Err(io::Error::from_raw_os_error(28)),
                false => Ok(()),
            };
            let error = file.replace_by_steps(&[b"new"], Some(&backups), full).unwrap_err();
            assert!(error.to_string().ends_with("a.json: No space left on device."), "{error}");
            let expected = if failing == SyncFolder { "new" } else { "old" };
            assert_eq!(fs::read_to_string(file.path()).unwrap(), expected, "{failing:?}");
            assert!(!folder.path().join("rosters/.a.json.tmp").exists());

            file.replace(b"new", Some(&backups)).unwrap();
            assert_eq!(fs::read(file.path()).unwrap(), b"new");
            let kept = backups.list(file.path()).unwrap();
            assert_eq!(fs::read(&kept.last().unwrap().path).unwrap(), b"old", "{failing:?}");
        }
    }

    #[test]
    fn a_death_before_any_step_leaves_a_whole_file() {
        let (_folder, file, backups) = saved_once();
        let check = |step| {
            let expected = if step == SaveStage::SyncFolder { "new" } else { "old" };
            assert_eq!(fs::read_to_string(file.path())?, expected, "{step:?}");
            Ok(())
        };
        file.replace_by_steps(&[b"new"], Some(&backups), check).unwrap();
    }

    #[test]
    fn a_save_goes_through_a_link_and_keeps_permissions() {
        let (folder, file, backups) = saved_once();
        let (real, link) = (file.path().to_owned(), folder.path().join("link.json"));
        drop(file);
        fs::set_permissions(&real, Permissions::from_mode(0o600)).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();

        Locked::take(&link).unwrap().replace(b"new", Some(&backups)).unwrap();

        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_link_that_leads_nowhere_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link.json");
        std::os::unix::fs::symlink("unplugged/a.json", &link).unwrap();
        let error = Locked::take(&link).unwrap_err();
        assert!(
            matches!(error, StoreError::BrokenLink { target, .. } if target.ends_with("unplugged/a.json"))
        );
    }
}
