//! What a session has to tell the user.

use std::path::PathBuf;
use std::sync::Arc;

use crate::fight::{FightError, Report};
use crate::library::{Error, ImportSummary, MergeCounts, RosterName};
use crate::roster::{Character, CharacterId, Collision, PlayError, PlayEvents};

#[derive(Debug)]
pub enum Notice {
    /// An edit, an undo or a redo is safely on disk.
    Saved(UndoLabel, Direction),
    /// What came of an action on a sheet, as soon as it is known.
    Played(CharacterId, PlayEvents),
    /// The same for an action at the table, and for its undoing or redoing.
    AtTable(Arc<Report>, Direction),
    Remark(Remark),
    News(News),
    /// Characters whom another writer changed or removed at the same time. Never empty.
    Collisions(Vec<Collision>),
    Failed(Error),
    /// The character that the last edit was about.
    Select(CharacterId),
    /// A merge that the user asked for has left conflicts, which are now in view.
    NewConflicts,
}

/// What came of something that the user has just asked for, with nothing to undo.
#[derive(Debug)]
pub enum Remark {
    Done(UndoLabel),
    /// It was done, and the damaged file that it replaced is at this path.
    DamagedFileSetAside(UndoLabel, PathBuf),
    CharacterGone,
    PlayRefused(PlayError),
    TableRefused(FightError),
    /// A result can be changed only while it is the last thing that was done.
    TooLateToAmend,
    /// The roster in view is only in memory, so no other can be opened.
    CannotSwitch,
    Busy,
    SavedCopy(PathBuf),
    SavedAfterFailure,
    SavingFailedAgain,
    FolderBack {
        has_copies: bool,
    },
}

/// A rare event that the user did not ask for.
#[derive(Debug)]
pub enum News {
    UnreadableSettings(Error),
    /// The roster's file had been deleted, and an edit has written it again.
    FileBroughtBack(RosterName),
}

/// What an action did. Each `String` is a character's name.
#[derive(Clone, Debug)]
pub enum UndoLabel {
    Created(String),
    Edited(String),
    LevelReached(String, u32),
    Played(PlayEvents),
    AtTable(Arc<Report>),
    GeneratedOne(String),
    Generated(usize),
    Imported(ImportSummary),
    Duplicated(usize),
    Deleted(Whom),
    Moved(Whom, RosterName),
    Copied(Whom, RosterName),
    CreatedRoster(RosterName),
    RenamedRoster { from: RosterName, to: RosterName },
    DeletedRoster(RosterName),
    Restored(RosterName),
    StartedAfresh(RosterName),
    Merged(RosterName, MergeCounts),
    SetCopyAside,
    ArchivedNewerState,
    SettledConflicts(usize),
}

/// The characters that an action was about.
#[derive(Clone, Debug)]
pub enum Whom {
    Named(String),
    Several(usize),
}

impl Whom {
    pub fn of(characters: &[Arc<Character>]) -> Self {
        match characters {
            [only] => Self::Named(only.name.clone()),
            _ => Self::Several(characters.len()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Done for the first time.
    Do,
    Undo,
    Redo,
}

impl Notice {
    pub(super) fn collisions(collisions: Vec<Collision>) -> Option<Self> {
        (!collisions.is_empty()).then_some(Self::Collisions(collisions))
    }
}
