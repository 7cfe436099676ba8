//! What the user asks for, and the step that does it.

use std::path::PathBuf;
use std::sync::Arc;

use super::step::{Edit, RosterOperation, UndoLabel, UndoableAction};
use super::{Contents, View};
use crate::library::merge::resolving;
use crate::library::rosters::stamped;
use crate::library::{
    BackupSummary, CopyOrigin, Library, OtherCopy, Plan, Resolution, RosterName, new_id,
};
use crate::roster::{Change, Character, CharacterId, PlayAction};
use crate::text::{self, quoted};

/// An intent is about the roster in view, and carries characters as the user last saw them.
#[derive(Debug)]
pub enum Intent {
    Create(Box<Character>),
    Edit {
        before: Arc<Character>,
        after: Box<Character>,
    },
    /// Something done on the sheet of the character as they are by then.
    Play(CharacterId, PlayAction),
    Generate(Vec<Character>),
    Import(Plan),
    Duplicate(Arc<Character>),
    Delete(Arc<Character>),
    Move(Arc<Character>, RosterName),
    Copy(Arc<Character>, RosterName),
    CreateRoster(RosterName),
    RenameRoster(RosterName),
    DeleteRoster,
    Restore(BackupSummary),
    /// Sets a damaged roster aside, and begins it again with nobody in it.
    StartAfresh,
    /// Merges the copy of the roster that is in that file.
    Merge(PathBuf),
    DeclineMerge(OtherCopy),
    Resolve(Vec<Resolution>),
}

impl Intent {
    /// The step and its wording.
    ///
    /// # Errors
    /// There is nothing to do, with the reason if the user should hear it.
    pub(super) fn plan(
        self,
        view: &View,
        library: &Library,
    ) -> Result<(UndoLabel, UndoableAction), Option<String>> {
        let here = &view.name;
        let this_roster = quoted(here.as_str());
        let roster = match &view.contents {
            Contents::Open(catalogue) => Ok(catalogue.roster()),
            _ => Err(None),
        };
        let edit =
            |roster: &RosterName, change| Edit { roster: roster.clone(), changes: vec![change] };
        let alone = |change| UndoableAction::Edits(vec![edit(here, change)]);
        let copy = |of: &Character, name| stamped(Character { id: new_id(), name, ..of.clone() });
        let (done, step) = match self {
            Self::Create(new) => {
                (format!("Created {}", quoted(&new.name)), alone(Change::Add(stamped(*new))))
            }
            Self::Edit { before, after } if *before == *after => return Err(None),
            Self::Edit { before, after } => (
                format!("Saved {}", quoted(&after.name)),
                alone(Change::Edit { before, after: stamped(*after) }),
            ),
            Self::Play(id, act) => {
                let before = roster?
                    .get(&id)
                    .ok_or(Some("That character is no longer here".into()))?
                    .clone();
                let ruleset = library.rulesets().or_missing(&before.ruleset);
                match before.apply(&ruleset, &act)? {
                    (after, told) if after == *before => return Err(Some(told)),
                    (after, told) => (told, alone(Change::Edit { before, after: stamped(after) })),
                }
            }
            Self::Generate(made) => (
                match &made[..] {
                    [only] => format!("Generated {}", quoted(&only.name)),
                    _ => format!("Generated {}", text::count(made.len(), "character")),
                },
                UndoableAction::Edits(vec![Edit {
                    roster: here.clone(),
                    changes: made.into_iter().map(stamped).map(Change::Add).collect(),
                }]),
            ),
            Self::Import(plan) if plan.changes.is_empty() => {
                return Err(Some(plan.told("Imported")));
            }
            Self::Import(plan) => (
                plan.told("Imported"),
                UndoableAction::Edits(vec![Edit { roster: here.clone(), changes: plan.changes }]),
            ),
            Self::Duplicate(original) => {
                // A duplicate is somebody new, who has played no game.
                let twin = copy(
                    &Character {
                        chronicle: Vec::new(),
                        conflicts: Vec::new(),
                        ..(*original).clone()
                    },
                    roster?.name_for_copy(&original.name),
                );
                (format!("Created {}", quoted(&twin.name)), alone(Change::Add(twin)))
            }
            Self::Delete(gone) => {
                (format!("Deleted {}", quoted(&gone.name)), alone(Change::Remove(gone)))
            }
            Self::Move(moved, to) => (
                format!("Moved {} to {}", quoted(&moved.name), quoted(to.as_str())),
                // Adding comes first, so a crash between the two saves leaves a twin, not a loss.
                UndoableAction::Edits(vec![
                    edit(&to, Change::Add(moved.clone())),
                    edit(here, Change::Remove(moved)),
                ]),
            ),
            Self::Copy(original, to) => (
                format!("Copied {} to {}", quoted(&original.name), quoted(to.as_str())),
                UndoableAction::Edits(vec![edit(
                    &to,
                    Change::Add(copy(&original, original.name.clone())),
                )]),
            ),
            Self::CreateRoster(name) => (
                format!("Created the roster {}", quoted(name.as_str())),
                UndoableAction::Manage(RosterOperation::Create(name, Box::default())),
            ),
            Self::RenameRoster(to) if to == *here => return Err(None),
            Self::RenameRoster(to) => (
                format!("Renamed {this_roster} to {}", quoted(to.as_str())),
                UndoableAction::Manage(RosterOperation::Rename { from: here.clone(), to }),
            ),
            Self::DeleteRoster => (
                format!("Deleted the roster {this_roster}"),
                UndoableAction::Manage(RosterOperation::Delete {
                    name: here.clone(),
                    expected: roster?.clone(),
                }),
            ),
            Self::Restore(backup) => (
                format!("Restored {}", quoted(backup.roster.as_str())),
                UndoableAction::Manage(RosterOperation::Restore {
                    name: backup.roster,
                    backup: Some(backup.id),
                }),
            ),
            Self::StartAfresh => (
                format!("Started {this_roster} afresh"),
                UndoableAction::Manage(RosterOperation::Restore {
                    name: here.clone(),
                    backup: None,
                }),
            ),
            Self::Merge(copy) => (
                format!("Merged a copy into {this_roster}"),
                UndoableAction::Manage(RosterOperation::Merge { name: here.clone(), copy }),
            ),
            Self::DeclineMerge(OtherCopy { path, origin }) => (
                match origin {
                    CopyOrigin::SyncConflict => "The copy is now in the set-aside folder".into(),
                    CopyOrigin::NewerState { .. } => {
                        "The newer state stays under Restore from Backup for 30 days, marked as archived".into()
                    }
                },
                UndoableAction::Manage(RosterOperation::DeclineMerge {
                    name: here.clone(),
                    copy: path,
                }),
            ),
            Self::Resolve(resolutions) => (
                format!("Settled {}", text::count(resolutions.len(), "conflict")),
                UndoableAction::of(here, resolving(roster?, &resolutions)).ok_or(None)?,
            ),
        };
        Ok((UndoLabel { done }, step))
    }
}
