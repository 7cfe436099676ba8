//! What the root component can be told.

use std::path::PathBuf;

use crate::library::session::Report;
use crate::library::{Page, RosterName};
use crate::ui::actions::{Action, CharacterAction, TableCommand};
use crate::ui::games::GameOutput;
use crate::ui::{compendium, dice, roster, table};

#[derive(Debug)]
pub enum Input {
    Act(Action),
    /// The window's first frame is on the screen.
    Drawn,
    Report(Report),
    Roster(roster::Output),
    Game(Page, GameOutput),
    Compendium(compendium::Output),
    Table(table::Output),
    /// A command for the table page, once that has come into view.
    OnTable(TableCommand),
    Dice(dice::Output),
    PageChanged,
    OnRoster(CharacterAction),
    OpenRoster(RosterName),
    /// Files that were dropped on the window, or named at a launch.
    Import(Vec<PathBuf>),
    /// The same files: those that are packs, and the others.
    Sorted(Vec<PathBuf>, Vec<PathBuf>),
    /// A file may have changed.
    Sync,
    Retry,
    AskWhereToCopy,
    SaveCopy(PathBuf),
    AskToSaveHere,
    SaveHere,
    /// The status line's Undo and Redo, which are about the roster whatever page is in view.
    UndoEdit,
    RedoEdit,
    ReopenForm,
    Leave(Leaving),
}

/// How the program is being ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    /// By the user, who can be asked what to do about a failed save.
    Asked,
    /// By a signal, so nobody is there to ask.
    Signalled,
    /// Whether or not everything is saved.
    Regardless,
}
