//! What the builder's window opens on, and what it hears from its parts.

use std::sync::Arc;

use smol_str::SmolStr;

use super::progress::Step;
use crate::roster::{BuildAction, Builder, Character};
use crate::rules::{Keyed, Score};

pub struct Init {
    pub builder: Builder,
    pub purpose: Purpose,
    /// Of the window that it opens over.
    pub height: i32,
}

#[derive(Clone, Debug)]
pub enum Purpose {
    /// With whether the form has given them a class and scores already.
    Create {
        is_begun: bool,
    },
    Change(Arc<Character>),
    LevelUp(Arc<Character>),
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
    ChooseForMe,
    ChooseTheRest,
    Clear,
    Scores(Result<Keyed<Score>, String>),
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
