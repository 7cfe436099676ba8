//! What the user asks for, and the action that does it.

use std::path::PathBuf;
use std::sync::Arc;

use super::action::{Edit, RosterOperation, UndoableAction};
use super::notice::{Remark, UndoLabel, Whom};
use super::view::{Contents, View};
use crate::dice::Luck;
use crate::fight::{Report, TableAction};
use crate::library::rosters::characters::stamped;
use crate::library::rosters::merge::resolving;
use crate::library::{
    BackupSummary, CopyOrigin, ImportPlan, Library, MergeCounts, OtherCopy, Resolution, RosterName,
    new_id, random_generator,
};
use crate::roster::{Change, Character, CharacterId, PlayAction};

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
    Table(Box<TableAction>),
    Generate(Vec<Character>),
    Import(ImportPlan),
    Duplicate(Vec<Arc<Character>>),
    Delete(Vec<Arc<Character>>),
    Move(Vec<Arc<Character>>, RosterName),
    Copy(Vec<Arc<Character>>, RosterName),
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
    /// The action that carries this out, and its label.
    ///
    /// # Errors
    /// There is nothing to do, with the reason if the user should hear it.
    pub(super) fn plan(
        self,
        view: &View,
        library: &Library,
    ) -> Result<(UndoLabel, UndoableAction), Option<Remark>> {
        use UndoableAction::{Edits, Manage};
        let here = || view.name.clone();
        let roster = || match &view.contents {
            Contents::Open(catalogue) => Ok(catalogue.roster()),
            _ => Err(None),
        };
        let edits = |changes| Edits(vec![Edit { roster: here(), changes }]);
        let alone = |change| edits(vec![change]);
        let copy = |of: &Arc<Character>| {
            Change::Add(stamped(Character { id: new_id(), ..(**of).clone() }))
        };
        Ok(match self {
            Self::Create(new) => {
                (UndoLabel::Created(new.name.clone()), alone(Change::Add(stamped(*new))))
            }
            Self::Edit { before, after } if *before == *after => return Err(None),
            Self::Edit { before, after } => (
                match after.level == before.level {
                    true => UndoLabel::Edited(after.name.clone()),
                    false => UndoLabel::LevelReached(after.name.clone(), after.level),
                },
                alone(Change::Edit { before, after: stamped(*after) }),
            ),
            Self::Play(id, action) => {
                let actor = roster()?.get(&id).ok_or(Remark::CharacterGone)?;
                let played = library.changes_from_play(
                    roster()?,
                    actor,
                    &action,
                    &mut Luck::new(random_generator()),
                );
                let (changes, events) = played.map_err(Remark::PlayRefused)?;
                if changes.is_empty() {
                    return Err(Some(Remark::Done(UndoLabel::Played(events))));
                }
                (UndoLabel::Played(events), edits(changes))
            }
            Self::Table(action) => {
                let (changes, events) =
                    library.changes_at_table(roster()?, &action).map_err(Remark::TableRefused)?;
                let label = UndoLabel::AtTable(Report { action: *action, events }.into());
                if changes.is_empty() {
                    return Err(Some(Remark::Done(label)));
                }
                (label, edits(changes))
            }
            Self::Generate(made) => (
                match &made[..] {
                    [only] => UndoLabel::GeneratedOne(only.name.clone()),
                    _ => UndoLabel::Generated(made.len()),
                },
                edits(made.into_iter().map(stamped).map(Change::Add).collect()),
            ),
            Self::Import(plan) => {
                let label = UndoLabel::Imported(plan.summary());
                if plan.changes.is_empty() {
                    return Err(Some(Remark::Done(label)));
                }
                (label, edits(plan.changes))
            }
            Self::Duplicate(originals) => {
                let names = roster()?.names_for_copies(&originals);
                let label = match &names[..] {
                    [only] => UndoLabel::Created(only.clone()),
                    _ => UndoLabel::Duplicated(names.len()),
                };
                // A duplicate is somebody new, who has played no game.
                let twins = originals.iter().zip(names).map(|(original, name)| {
                    let (id, chronicle, conflicts) = (new_id(), vec![], vec![]);
                    stamped(Character { id, name, chronicle, conflicts, ..(**original).clone() })
                });
                (label, edits(twins.map(Change::Add).collect()))
            }
            Self::Delete(gone) => (
                UndoLabel::Deleted(Whom::of(&gone)),
                edits(library.changes_from_leaving(roster()?, &gone)),
            ),
            Self::Move(moved, to) => (
                UndoLabel::Moved(Whom::of(&moved), to.clone()),
                // Adding comes first, so a crash between the two saves leaves a twin, not a loss.
                Edits(vec![
                    Edit { roster: to, changes: moved.iter().cloned().map(Change::Add).collect() },
                    Edit {
                        roster: here(),
                        changes: library.changes_from_leaving(roster()?, &moved),
                    },
                ]),
            ),
            Self::Copy(originals, to) => (
                UndoLabel::Copied(Whom::of(&originals), to.clone()),
                Edits(vec![Edit { roster: to, changes: originals.iter().map(copy).collect() }]),
            ),
            Self::CreateRoster(name) => (
                UndoLabel::CreatedRoster(name.clone()),
                Manage(RosterOperation::Create(name, Box::default())),
            ),
            Self::RenameRoster(to) if to == view.name => return Err(None),
            Self::RenameRoster(to) => (
                UndoLabel::RenamedRoster { from: here(), to: to.clone() },
                Manage(RosterOperation::Rename { from: here(), to }),
            ),
            Self::DeleteRoster => (
                UndoLabel::DeletedRoster(here()),
                Manage(RosterOperation::Delete { name: here(), expected: roster()?.clone() }),
            ),
            Self::Restore(BackupSummary { roster, id, .. }) => (
                UndoLabel::Restored(roster.clone()),
                Manage(RosterOperation::Restore { name: roster, backup: Some(id) }),
            ),
            Self::StartAfresh => (
                UndoLabel::StartedAfresh(here()),
                Manage(RosterOperation::Restore { name: here(), backup: None }),
            ),
            // The counts are filled in when the merge is done.
            Self::Merge(copy) => (
                UndoLabel::Merged(here(), MergeCounts::default()),
                Manage(RosterOperation::Merge { name: here(), copy }),
            ),
            Self::DeclineMerge(OtherCopy { path, origin }) => (
                match origin {
                    CopyOrigin::SyncConflict => UndoLabel::SetCopyAside,
                    CopyOrigin::NewerState { .. } => UndoLabel::ArchivedNewerState,
                },
                Manage(RosterOperation::DeclineMerge { name: here(), copy: path }),
            ),
            Self::Resolve(resolutions) => (
                UndoLabel::SettledConflicts(resolutions.len()),
                UndoableAction::of(&view.name, resolving(roster()?, &resolutions)).ok_or(None)?,
            ),
        })
    }
}
