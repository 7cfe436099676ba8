//! The table page's dialogs.

mod act;
mod initiative;
mod new_encounter;
mod notes;
pub mod searches;
mod spoils;
mod suggest;
mod targets;
mod wound;

pub use act::{ActDialog, Acting};
pub use initiative::InitiativeDialog;
pub use new_encounter::NewEncounterDialog;
pub use notes::NotesDialog;
pub use spoils::{Sharing, SpoilsDialog};
pub use suggest::SuggestDialog;
pub use wound::WoundDialog;
