//! Bytes on disk: folders, safe writes, locks, backups and format versions.

mod backups;
mod conflict_copy;
mod document;
mod error;
mod file_name;
mod folders;
mod fs;
mod json;
mod migration;
mod place;
mod read;
mod thinning;
mod write;

pub use backups::{Backup, Backups};
pub use conflict_copy::originals_of;
pub use document::{Format, Unknown};
pub use error::{Damage, FileError, IoAction, StoreError};
pub use file_name::{name_from_stem, stem_from_name};
pub use folders::{FolderId, Folders};
pub use fs::write_whole;
pub use migration::Version;
pub use place::line_of;
pub use read::{Stamp, list, read};
pub use thinning::Keep;
pub use write::{Locked, set_aside};
