//! Why a command failed.

use std::path::PathBuf;

use crate::fight::FightError;
use crate::roster::{BuildError, GenerateError, NameError, PlayError, Problem};
use crate::rules::{NotFound, RollError, RulesetError};
use crate::store::{Damage, StoreError};
use crate::text::UnknownName;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    Store(#[from] StoreError),
    Name(#[from] NameError),
    Generate(#[from] GenerateError),
    Build(#[from] BuildError),
    Play(#[from] PlayError),
    Fight(#[from] FightError),
    /// Neither a character nor a monster has that name.
    NoCreature(UnknownName),
    Roll(#[from] RollError),
    Invalid(Vec<Problem>),
    NoRoster(String),
    RosterExists(String),
    RosterChanged(String),
    Unsaved(String),
    Nobody {
        who: String,
        roster: String,
    },
    Ambiguous {
        who: String,
        ids: Vec<String>,
    },
    NearMiss {
        who: String,
        near: String,
    },
    NoBoard(PathBuf),
    NoRuleset {
        id: String,
        known: String,
    },
    Ruleset {
        path: PathBuf,
        why: Damage,
    },
    RulesetMisnamed(PathBuf),
    NotFound(#[from] NotFound),
    Pack {
        path: PathBuf,
        why: Damage,
    },
    PackMisnamed(PathBuf),
    PackIsBuiltIn(String),
    PacksShareId(String),
    BadEntry(RulesetError),
    Transfer(#[from] super::TransferError),
    NoFile(PathBuf),
    OtherRuleset(String),
    NoBackup {
        id: String,
        roster: String,
    },
    NotOffered {
        path: PathBuf,
        roster: String,
    },
    UnreadableConflictCopy(StoreError),
    NoConflict {
        number: usize,
        open: usize,
    },
    WriterStopped,
}
