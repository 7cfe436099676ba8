//! Why an import, an export or a portrait failed.

use std::path::PathBuf;

use crate::exchange::ExchangeError;

#[derive(Debug, thiserror::Error)]
pub enum TransferError {
    File {
        path: PathBuf,
        why: ExchangeError,
    },
    /// Of an export that goes to no file.
    Export(ExchangeError),
    Printout(ExchangeError),
    Cancelled,
    Nobody,
    NoSpells,
    /// A Foundry actor cannot hold `first`, nor so many `others`.
    NotFifth {
        first: String,
        others: usize,
    },
    NeedsFolder,
    TooLargeToImport,
    Destination {
        path: PathBuf,
        why: BadDestination,
    },
    Portrait {
        file: String,
        why: PictureError,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum BadDestination {
    NoFolder,
    OwnFolder,
    NeedsFolder,
    NotAFile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureError {
    NoFile,
    NotAFile,
    TooLarge { megabytes: u64 },
    TooManyPixels { megapixels: u64 },
    UnknownFormat,
    Empty,
    Damaged,
}
