//! What the window says of an edit, and of saving it.

use std::fmt;

use tr::tr;

use crate::library::session::{Direction, News, Remark, UndoLabel, Whom};
use crate::roster::Collision;
use crate::text::{grouped, quoted};
use crate::wording::display::display;

impl fmt::Display for UndoLabel {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Created(name) => tr!("Created {name}", name = quoted(name)),
            Self::LevelReached(name, level) => {
                tr!("{name} is now level {level}", name = quoted(name), level)
            }
            Self::Edited(name) => tr!("Saved {name}", name = quoted(name)),
            Self::Played(outcome) => outcome.without_dice(),
            Self::AtTable(report) => report.to_string(),
            Self::GeneratedOne(name) => tr!("Generated {name}", name = quoted(name)),
            Self::Generated(n) => tr!(
                "Generated {count} character" | "Generated {count} characters" % *n,
                count = grouped(*n as u64)
            ),
            Self::Imported(outcome) => outcome.to_string(),
            Self::Duplicated(n) => tr!(
                "Duplicated {count} character" | "Duplicated {count} characters" % *n,
                count = grouped(*n as u64)
            ),
            Self::Deleted(Whom::Several(n)) => tr!(
                "Deleted {count} character" | "Deleted {count} characters" % *n,
                count = grouped(*n as u64)
            ),
            Self::Deleted(Whom::Named(name)) => tr!("Deleted {name}", name = quoted(name)),
            Self::Moved(Whom::Several(n), to) => tr!(
                "Moved {count} character to {roster}" | "Moved {count} characters to {roster}" % *n,
                count = grouped(*n as u64),
                roster = quoted(to.as_str())
            ),
            Self::Moved(Whom::Named(name), to) => {
                tr!("Moved {name} to {roster}", name = quoted(name), roster = quoted(to.as_str()))
            }
            Self::Copied(Whom::Several(n), to) => tr!(
                "Copied {count} character to {roster}"
                    | "Copied {count} characters to {roster}" % *n,
                count = grouped(*n as u64),
                roster = quoted(to.as_str())
            ),
            Self::Copied(Whom::Named(name), to) => {
                tr!("Copied {name} to {roster}", name = quoted(name), roster = quoted(to.as_str()))
            }
            Self::CreatedRoster(name) => {
                tr!("Created the roster {name}", name = quoted(name.as_str()))
            }
            Self::RenamedRoster { from, to } => {
                tr!(
                    "Renamed {from} to {to}",
                    from = quoted(from.as_str()),
                    to = quoted(to.as_str())
                )
            }
            Self::DeletedRoster(name) => {
                tr!("Deleted the roster {name}", name = quoted(name.as_str()))
            }
            Self::Restored(name) => tr!("Restored {roster}", roster = quoted(name.as_str())),
            Self::StartedAfresh(name) => {
                tr!("Started {roster} afresh", roster = quoted(name.as_str()))
            }
            Self::Merged(name, counts) => {
                tr!("Merged a copy into {roster}: {counts}", roster = quoted(name.as_str()), counts)
            }
            Self::SetCopyAside => tr!("The copy is now in the set-aside folder"),
            Self::ArchivedNewerState => tr!(
                "The newer state stays under Restore from Backup for 30 days, marked as archived"
            ),
            Self::SettledConflicts(n) => tr!(
                "Settled {count} conflict" | "Settled {count} conflicts" % *n,
                count = grouped(*n as u64)
            ),
        })
    }
}

/// What has just been saved: the action itself, or its undoing or redoing.
pub fn saved(action: &UndoLabel, direction: Direction) -> String {
    match direction {
        Direction::Do => action.to_string(),
        Direction::Undo => tr!("Undone: {action}", action),
        Direction::Redo => tr!("Redone: {action}", action),
    }
}

display!(Remark, |remark| match remark {
    Self::Done(action) => action.to_string(),
    Self::DamagedFileSetAside(action, path) => {
        tr!("{action}. The damaged file is now {path}", action, path = path.display())
    }
    Self::CharacterGone => tr!("That character is no longer here"),
    Self::PlayRefused(why) => why.to_string(),
    Self::TableRefused(why) => why.to_string(),
    Self::TooLateToAmend =>
        tr!("Something else has been done since, so that result stands. Undo goes back to it"),
    Self::CannotSwitch => tr!("No other roster can be opened until this one is back"),
    Self::Busy => tr!("Still busy with the last change. Try again"),
    Self::SavedCopy(path) => tr!("Saved a copy as {path}", path = path.display()),
    Self::SavedAfterFailure => tr!("Your changes are saved"),
    Self::SavingFailedAgain => tr!("Saving failed again"),
    Self::FolderBack { has_copies: true } => tr!("The data folder is back"),
    Self::FolderBack { .. } => tr!("The data folder is back, and your changes are saved"),
});

display!(News, |news| match news {
    Self::UnreadableSettings(why) => tr!("The usual settings are in use. {why}", why),
    Self::FileBroughtBack(name) => tr!(
        "The file of {roster} had gone. It is back, with everybody in it",
        roster = quoted(name.as_str())
    ),
});

/// A line for each of the first few.
pub fn collisions(all: &[Collision]) -> String {
    const NAMED: usize = 5;
    let mut lines: Vec<String> = all.iter().take(NAMED).map(|one| format!("{one}.")).collect();
    if all.len() > NAMED {
        lines.push(tr!("The same goes for {count} more.", count = all.len() - NAMED));
    }
    lines.join("\n")
}
