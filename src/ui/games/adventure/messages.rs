//! What the page is told.

use super::choice_panel;
use super::welcome::Mode;
use crate::games::adventure::{Answer, Knack};
use crate::library::Pace;
use crate::ui::games::new_game::Start;
use crate::ui::games::page::GameInput;

#[derive(Clone, Debug)]
pub enum Input {
    Game(GameInput),
    Chose(Option<Mode>),
    Start(Mode, Start),
    Deal(Start, u8, Option<Knack>),
    Digit(u8),
    /// The player has been warned that it breaks a weapon.
    Insist(Answer),
    StepBack,
    FightShown,
    Pace(Pace),
    TipSeen(&'static str),
    Choice(choice_panel::Output),
    Resized,
}

impl From<GameInput> for Input {
    fn from(message: GameInput) -> Self {
        Self::Game(message)
    }
}
