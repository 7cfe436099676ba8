//! Where each kind of file lives.

use std::fs::DirBuilder;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use super::error::{Doing, IoAction};
use super::fs::{PRIVATE, make_folder, write_whole};
use super::{Locked, StoreError};

#[derive(Clone, Debug)]
pub struct Folders {
    root: PathBuf,
    /// For what can be worked out again. It is apart from the data, which people sync.
    cache: PathBuf,
    /// Set once the folder has been seen. If it is missing after that, it is unmounted or being
    /// swapped, and a new one in its place would keep it from coming back.
    is_expected: Arc<AtomicBool>,
}

/// Differs when a folder has been replaced by another of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FolderId {
    device: u64,
    inode: u64,
    /// A new folder can be given the inode of one that was deleted.
    created: Option<SystemTime>,
}

impl Folders {
    /// `hearthside/` in the platform's data directory.
    pub fn of_user() -> Result<Self, StoreError> {
        let base = directories::BaseDirs::new().ok_or(StoreError::NoHome)?;
        let cache = base.cache_dir().join("hearthside");
        Ok(Self { cache, ..Self::at(base.data_dir().join("hearthside")) })
    }

    pub fn at(root: PathBuf) -> Self {
        Self { cache: root.join("cache"), root, is_expected: Arc::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Which folder holds the rosters now, if any. An empty mount point has none.
    pub fn identify(&self) -> Option<FolderId> {
        let found = self.rosters().metadata().ok().filter(std::fs::Metadata::is_dir)?;
        self.is_expected.store(true, Ordering::Relaxed);
        Some(FolderId { device: found.dev(), inode: found.ino(), created: found.created().ok() })
    }

    /// Fails if the folder was there earlier, and is not now.
    pub fn require_present(&self) -> Result<(), StoreError> {
        if self.identify().is_none() && self.is_expected.load(Ordering::Relaxed) {
            return Err(StoreError::FolderGone { path: self.root.clone() });
        }
        Ok(())
    }

    /// Makes the folder, on the first run or when the user says that it is gone for good.
    pub fn create(&self) -> Result<(), StoreError> {
        let made = DirBuilder::new().recursive(true).mode(PRIVATE).create(self.rosters());
        made.doing(IoAction::MakeFolder, &self.rosters())
    }

    /// Gets the folder of `file`, which is one of ours, ready to be written in.
    pub fn prepare_for(&self, file: &Path) -> Result<(), StoreError> {
        self.require_present()?;
        if !self.is_expected.load(Ordering::Relaxed) {
            self.create()?;
        }
        make_folder(file.parent().unwrap_or(&self.root))
    }

    /// Waits for the lock on `file`, which is one of ours and need not exist yet.
    pub fn lock(&self, file: &Path) -> Result<Locked, StoreError> {
        self.prepare_for(file)?;
        Locked::take(file)
    }

    pub fn rosters(&self) -> PathBuf {
        self.root.join("rosters")
    }

    pub fn backups(&self) -> PathBuf {
        self.root.join("backups")
    }

    pub fn games(&self) -> PathBuf {
        self.root.join("games")
    }

    pub fn rulesets(&self) -> PathBuf {
        self.root.join("rulesets")
    }

    pub fn packs(&self) -> PathBuf {
        self.root.join("packs")
    }

    pub fn portraits(&self) -> PathBuf {
        self.root.join("portraits")
    }

    /// Each file as it was before its first save in a newer format. These are never deleted.
    pub fn old_formats(&self) -> PathBuf {
        self.root.join("old-formats")
    }

    /// Damaged files and merged conflict copies are moved here, and never deleted.
    pub fn set_aside(&self) -> PathBuf {
        self.root.join("set-aside")
    }

    /// Every place that only the program writes to.
    pub fn all(&self) -> [PathBuf; 9] {
        [
            self.rosters(),
            self.backups(),
            self.games(),
            self.rulesets(),
            self.packs(),
            self.portraits(),
            self.old_formats(),
            self.set_aside(),
            self.settings(),
        ]
    }

    pub fn settings(&self) -> PathBuf {
        self.root.join("settings.json")
    }

    pub fn first_rows(&self) -> PathBuf {
        self.cache.join("first-rows.json")
    }

    /// Writes a file in the cache, whose folder is as private as the data's.
    pub fn write_cache(&self, file: &Path, bytes: &[u8]) -> Result<(), StoreError> {
        let made = DirBuilder::new().recursive(true).mode(PRIVATE).create(&self.cache);
        made.doing(IoAction::MakeFolder, &self.cache).and_then(|()| write_whole(file, bytes))
    }
}
