//! The pieces that a sheet is sketched from, and what activating one does.

use super::messages::{Input, SheetDialog};
use crate::roster::PlayAction;
use crate::ui::widgets::Sketch;
pub use crate::ui::widgets::pieces::*;

pub type Piece = Sketch<Input>;

impl Piece {
    pub fn triggers(self, place: &str, message: Input) -> Self {
        self.placed(place).sends(message)
    }

    pub fn plays(self, place: &str, action: PlayAction) -> Self {
        self.triggers(place, Input::Play(action))
    }

    pub fn opens(self, place: &str, dialog: SheetDialog) -> Self {
        self.triggers(place, Input::Open(dialog))
    }

    /// The dialog for a right click, a long touch or Shift+Enter.
    pub fn or_opens(self, dialog: SheetDialog) -> Self {
        self.or_sends(Input::Open(dialog))
    }
}
