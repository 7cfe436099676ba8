//! What the page and its panels say to each other.

use std::time::Duration;

use super::scene::Scene;
use crate::dice::Seed;
use crate::games::payday::{Event, PayDay, RealDice, SeatedPlayer};
use crate::library::Pace;
use crate::ui::games::page::GameInput;

/// What every panel is sent.
#[derive(Debug)]
pub struct Frame {
    pub scene: Scene,
    pub stage: Stage,
    /// The event that is being animated, and for how long.
    pub motion: Option<(Event, Duration)>,
    pub pace: Pace,
    /// The chance of winning after each choice, once it has been asked for.
    pub hint: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Unstarted,
    Ready,
    WantsRealDie,
    Animating,
    Deciding,
    /// The program is making a move.
    Thinking,
    Over,
    Replaying,
}

/// What panels ask for, besides the window's actions.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    Digit(u8),
    /// So many turns forward, or back, in a finished game.
    Step(isize),
    Pace(Pace),
    RealDice(RealDice),
}

#[derive(Debug)]
pub enum Input {
    Game(GameInput),
    Request(Request),
    Start(Box<PayDay>, Vec<SeatedPlayer>, Seed),
    Rename(usize, String),
    /// The animation that began with so many events shown is over.
    Tick(usize),
    Resized,
}

impl From<GameInput> for Input {
    fn from(message: GameInput) -> Self {
        Self::Game(message)
    }
}
