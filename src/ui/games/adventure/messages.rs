//! What the page is told.

use super::choice_panel;
use super::welcome::Mode;
use crate::games::adventure::Knack;
use crate::ui::games::new_game::Start;
use crate::ui::games::page::GameInput;

#[derive(Debug)]
pub enum Input {
    Game(GameInput),
    Chose(Option<Mode>),
    Start(Mode, Start),
    Deal(Start, Option<Knack>),
    Choice(choice_panel::Output),
    Resized,
}

impl From<GameInput> for Input {
    fn from(message: GameInput) -> Self {
        Self::Game(message)
    }
}
