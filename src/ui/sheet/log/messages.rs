//! What the log hears from the sheet, and from its own buttons.

use super::history::Place;
use crate::dice::Roll;
use crate::roster::{CharacterId, FollowUp, PlayEvents};
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::Input as SheetInput;

#[derive(Clone, Debug)]
pub enum Input {
    Show(Option<SheetContext>),
    Beside(bool),
    Played(CharacterId, PlayEvents),
    /// A roll that no rule has a say in.
    Rolled(String, Roll),
    /// Why the last thing that was asked for could not be done.
    Refused(String),
    Undone(PlayEvents, bool),
    /// The next result follows from none that is in the log.
    StartAfresh,
    Follow(Place, Box<FollowUp>),
    Mode(String),
    OwnDice(bool),
    Sheet(Box<SheetInput>),
    Focus,
    Leave,
    Clear,
}
