//! What the builder's window opens on, and what it hears from its parts.

use smol_str::SmolStr;

use super::progress::{Purpose, Step};
use crate::roster::{BuildAction, Builder};
use crate::rules::{Keyed, Score};

pub struct Init {
    pub builder: Builder,
    pub purpose: Purpose,
    /// Of the window that it opens over.
    pub height: i32,
}

#[derive(Clone, Debug)]
pub enum Input {
    Go(Step),
    Turn {
        back: bool,
    },
    /// The option with that id has been activated. By keyboard, a choice that it fills is left.
    Activated {
        id: SmolStr,
        by_keyboard: bool,
    },
    /// It is done once the player has agreed to what it takes back.
    Ask(BuildAction),
    Agreed(BuildAction, bool),
    /// The ready-made character at that place takes the place of all that has been picked.
    MakeOver(usize),
    /// On to the next step that needs the player.
    GoOn,
    ChooseForMe,
    ChooseTheRest,
    Clear,
    /// With the name of the method that they were come by.
    Scores(Result<Keyed<Score>, String>, String),
    TypedDie(String),
    RollDie,
    Named(String),
    SuggestName,
    Say(String),
    ShowEarlier,
    ShowSteps,
    Undo,
    Resized,
    Save,
}
