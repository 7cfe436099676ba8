//! What the page and its panels say to each other.

use std::time::Duration;

use super::scene::Scene;
use crate::dice::{Die, Seed};
use crate::games::payday::{Event, Move, PayDay, RealDice, SeatedPlayer};
use crate::library::{Pace, Settings};
use crate::ui::games::page::GameInput;

/// What every panel is sent.
#[derive(Debug)]
pub struct Frame {
    pub scene: Scene,
    pub stage: Stage,
    /// The event that is being animated, and for how long.
    pub motion: Option<(Event, Duration)>,
    pub settings: Settings,
    /// The chance of winning after each choice, once it has been asked for.
    pub hint: Vec<f64>,
}

impl Frame {
    /// What a person may choose now.
    pub fn options(&self) -> Vec<Move> {
        match self.stage {
            Stage::Deciding => self.scene.table.record.rules().options(&self.scene.state),
            _ => Vec::new(),
        }
    }

    /// What a click on a die that shows `roll` would do, if anything.
    pub fn move_for_die(&self, roll: Option<Die>) -> Option<Move> {
        let walk = roll.map(Move::Walk).filter(|walk| self.options().contains(walk));
        walk.or((self.stage == Stage::Ready).then_some(Move::Roll))
    }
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
    /// A die or a card was clicked.
    Click(Move),
    Square(usize),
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
    TipSeen(&'static str),
    Resized,
}

impl From<GameInput> for Input {
    fn from(message: GameInput) -> Self {
        Self::Game(message)
    }
}
