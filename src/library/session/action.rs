//! One thing that can be done, and undone, in one go.

use std::path::PathBuf;

use crate::library::roster_file::RosterFile;
use crate::library::{Error, Library, Merged, RosterName};
use crate::roster::{Change, Character, CharacterId, Roster};

#[derive(Debug)]
pub enum UndoableAction {
    /// Shown at once, and kept until they can be saved, in this order.
    Edits(Vec<Edit>),
    /// Shown once it has been done. If it fails, nothing has changed.
    Manage(RosterOperation),
}

#[derive(Debug)]
pub struct Edit {
    pub roster: RosterName,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub enum RosterOperation {
    Create(RosterName, Box<RosterFile>),
    Rename { from: RosterName, to: RosterName },
    Delete { name: RosterName, expected: Roster },
    Restore { name: RosterName, backup: Option<String> },
    Merge { name: RosterName, copy: PathBuf },
    DeclineMerge { name: RosterName, copy: PathBuf },
}

#[derive(Debug)]
pub struct Managed {
    /// The roster to have in view afterwards.
    pub(super) show: RosterName,
    pub(super) undo: Option<UndoableAction>,
    /// Where a damaged file has gone.
    pub(super) set_aside: Option<PathBuf>,
    pub(super) merged: Option<Merged>,
}

impl Managed {
    fn new(show: RosterName, undo: Option<UndoableAction>) -> Self {
        Self { show, undo, set_aside: None, merged: None }
    }
}

impl UndoableAction {
    /// The action that makes `changes` to a roster, if there are any.
    pub fn of(roster: &RosterName, changes: Vec<Change>) -> Option<Self> {
        (!changes.is_empty()).then(|| Self::Edits(vec![Edit { roster: roster.clone(), changes }]))
    }

    /// Roughly how many bytes of memory the characters in this action take.
    pub fn memory_size(&self) -> usize {
        /// Of very many characters, about this many are measured, so that the window does not wait.
        const SAMPLE: usize = 500;
        let characters: Vec<&Character> = match self {
            Self::Edits(edits) => {
                let changes = edits.iter().flat_map(|edit| &edit.changes);
                changes.filter_map(|change| Some(&**change.character()?)).collect()
            }
            Self::Manage(RosterOperation::Create(_, file)) => {
                file.characters.iter().map(|character| &**character).collect()
            }
            Self::Manage(RosterOperation::Delete { expected, .. }) => {
                expected.iter().map(|character| &**character).collect()
            }
            Self::Manage(_) => Vec::new(),
        };
        let stride = characters.len() / SAMPLE + 1;
        characters.iter().step_by(stride).map(|character| character.memory_size() * stride).sum()
    }
}

impl Edit {
    pub fn inverse(&self) -> Self {
        Self {
            roster: self.roster.clone(),
            changes: self.changes.iter().map(Change::inverse).collect(),
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let id = |change: &Change| change.character().map(|one| one.id.clone());
        let theirs: std::collections::HashSet<_> = other.changes.iter().map(id).collect();
        self.roster == other.roster && self.changes.iter().any(|ours| theirs.contains(&id(ours)))
    }

    /// The first character that this edit leaves in the roster.
    pub fn subject(&self) -> Option<CharacterId> {
        // A step at the table is about nobody in the list.
        let is_at_table = self.changes.iter().any(|change| change.character().is_none());
        Some(self.without_removals().first()?.character().filter(|_| !is_at_table)?.id.clone())
    }

    pub fn without_removals(&self) -> Vec<Change> {
        self.changes.iter().filter(|change| !matches!(change, Change::Remove(_))).cloned().collect()
    }
}

impl RosterOperation {
    /// The roster that this would take away, so that edits waiting for it must be saved first.
    pub fn takes_away(&self) -> Option<&RosterName> {
        match self {
            Self::Rename { from: name, .. } | Self::Delete { name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn run(self, library: &Library) -> Result<Managed, Error> {
        let managed = |show, undo| Managed::new(show, Some(UndoableAction::Manage(undo)));
        Ok(match self {
            Self::Create(name, file) => {
                let expected = file.characters.clone();
                library.create_roster(&name, *file)?;
                managed(name.clone(), Self::Delete { name, expected })
            }
            Self::Rename { from, to } => {
                library.rename_roster(&from, &to)?;
                managed(to.clone(), Self::Rename { from: to, to: from })
            }
            Self::Delete { name, expected } => {
                let file = library.delete_roster(&name, &expected)?;
                let mut others = library.roster_names().unwrap_or_default().into_iter();
                let written = others.find(|other| library.is_written(other));
                let main = Some(RosterName::main()).filter(|main| library.is_written(main));
                managed(
                    main.or(written).unwrap_or_else(RosterName::main),
                    Self::Create(name, file.into()),
                )
            }
            Self::Restore { name, backup } => {
                let restored = library.restore(&name, backup.as_deref())?;
                let undo = UndoableAction::of(&name, restored.undo);
                Managed { set_aside: restored.set_aside, ..Managed::new(name, undo) }
            }
            Self::Merge { name, copy } => {
                let merged = library.merge(&name, &copy, false)?;
                let undo =
                    UndoableAction::of(&name, merged.changes.iter().map(Change::inverse).collect());
                Managed { merged: Some(merged), ..Managed::new(name, undo) }
            }
            Self::DeclineMerge { name, copy } => {
                library.decline_merge(&name, &copy)?;
                Managed::new(name, None)
            }
        })
    }
}
