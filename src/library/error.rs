//! Why a command failed.

use std::path::PathBuf;

use crate::roster::{GenerateError, NameError, Problem};
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    Store(#[from] StoreError),
    Name(#[from] NameError),
    Generate(#[from] GenerateError),
    Invalid(Vec<Problem>),
    NoRoster(String),
    RosterExists(String),
    RosterChanged(String),
    Unsaved(String),
    Nobody { who: String, roster: String },
    Ambiguous { who: String, ids: Vec<String> },
    NearMiss { who: String, near: String },
    NoBoard(PathBuf),
    NoRuleset { id: String, known: String },
    Ruleset { path: PathBuf, why: String },
    Transfer(#[from] super::TransferError),
    NoFile(PathBuf),
    Refused(String),
    OtherRuleset(String),
    NoBackup { id: String, roster: String },
    NotOffered { path: PathBuf, roster: String },
    UnreadableConflictCopy(StoreError),
    NoConflict { number: usize, open: usize },
    WriterStopped,
}
