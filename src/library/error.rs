//! Why a command failed, in words for the user.

use crate::roster::{GenerateError, NameError, Problem};
use crate::store::StoreError;
use crate::text::quoted;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Invalid(Vec<Problem>),
    #[error("There is no roster called {}.", quoted(.0))]
    NoRoster(String),
    #[error("There is already a roster called {}.", quoted(.0))]
    RosterExists(String),
    #[error("{} has just been changed elsewhere, so it was not deleted.", quoted(.0))]
    RosterChanged(String),
    #[error("{} has changes that are not saved yet. Save them first.", quoted(.0))]
    Unsaved(String),
    #[error("Nobody in the roster {} has the name or id {}.", quoted(roster), quoted(who))]
    Nobody { who: String, roster: String },
    #[error("More than one character is called {}. Use one of their ids: {}.", quoted(who), ids.join(", "))]
    Ambiguous { who: String, ids: Vec<String> },
    #[error("Nobody is called exactly {}. Did you mean {}?", quoted(who), quoted(near))]
    NearMiss { who: String, near: String },
    #[error("There is no board {}. Use mini, month, or the path of a board file.", .0.display())]
    NoBoard(std::path::PathBuf),
    #[error("There is no ruleset {}. Use {known}.", quoted(id))]
    NoRuleset { id: String, known: String },
    #[error("{} cannot be used as a ruleset: {why}.", path.display())]
    Ruleset { path: std::path::PathBuf, why: String },
    #[error("{} {why}.", path.display())]
    Exchange { path: std::path::PathBuf, why: crate::exchange::ExchangeError },
    #[error("There is no file {}.", .0.display())]
    NoFile(std::path::PathBuf),
    #[error("{0}")]
    Refused(String),
    #[error("A character stays in their ruleset, here {}. Add a new character instead.", quoted(.0))]
    OtherRuleset(String),
    #[error("The roster {} has no backup {}.", quoted(roster), quoted(id))]
    NoBackup { id: String, roster: String },
    #[error("{} is neither a conflict copy nor a newer state of the roster {}.", path.display(), quoted(roster))]
    NotOffered { path: std::path::PathBuf, roster: String },
    #[error("{} cannot be a portrait: {why}.", quoted(file))]
    Portrait { file: String, why: String },
}
