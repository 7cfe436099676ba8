//! Where each kind of file lives.

use std::path::PathBuf;

use super::StoreError;

#[derive(Clone, Debug)]
pub struct Folders {
    root: PathBuf,
}

impl Folders {
    /// `hearthside/` in the platform's data directory.
    pub fn of_user() -> Result<Self, StoreError> {
        let base = directories::BaseDirs::new().ok_or(StoreError::NoHome)?;
        Ok(Self::at(base.data_dir().join("hearthside")))
    }

    pub fn at(root: PathBuf) -> Self {
        Self { root }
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

    pub fn portraits(&self) -> PathBuf {
        self.root.join("portraits")
    }

    /// Damaged files are moved here, and never deleted.
    pub fn set_aside(&self) -> PathBuf {
        self.root.join("set-aside")
    }

    /// Every place that only the program writes to.
    pub fn all(&self) -> [PathBuf; 7] {
        [
            self.rosters(),
            self.backups(),
            self.games(),
            self.rulesets(),
            self.portraits(),
            self.set_aside(),
            self.settings(),
        ]
    }

    pub fn settings(&self) -> PathBuf {
        self.root.join("settings.json")
    }
}
