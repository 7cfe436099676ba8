//! A pack's file, in our own format.

use std::path::Path;

use crate::library::Error;
use crate::rules::RulesetError;
use crate::rules::compendium::{Pack, PackFile};
use crate::store::{self, Damage, FileError, Format};

/// What we write is indented, and so larger than the file that it was read from.
pub const FORMAT: Format = Format { name: "hearthside-pack", version: 1, megabytes: 256 };

pub fn decode_pack(bytes: &[u8]) -> Result<Pack, FileError> {
    FORMAT.decode::<PackFile>(bytes)?.read().map_err(|error| placed(error, bytes).into())
}

pub fn placed(error: RulesetError, bytes: &[u8]) -> Damage {
    Damage::Contents { line: store::line_of(bytes, &error.path), error: error.into() }
}

pub fn refused(error: FileError, path: &Path) -> Error {
    match error {
        FileError::Damaged(why) => Error::Pack { path: path.to_owned(), why },
        other => other.in_file(path).into(),
    }
}

/// `None` if there is no such file.
pub fn read_stored(path: &Path) -> Result<Option<Pack>, Error> {
    let bytes = store::read(path, FORMAT.megabytes)?;
    bytes.map(|(bytes, _)| decode_pack(&bytes).map_err(|error| refused(error, path))).transpose()
}
