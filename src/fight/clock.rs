//! Whose turns an effect's time is counted in. The tracker and the forecast both go by this.

use crate::rules::ActiveEffect;
use crate::rules::compendium::Span;

/// An effect loses a round as its keeper's turn starts, and ends when it has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// Its keeper is its bearer, and not its caster.
    pub is_bearers: bool,
    /// With one round left, it also ends when this turn does.
    pub ends_with: Option<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Keepers,
    Anybodys,
}

impl Clock {
    pub fn of(effect: &ActiveEffect) -> Self {
        let (is_bearers, ends_with) = match effect.span() {
            Some(Span::EndOfThisTurn) => (false, Some(Turn::Anybodys)),
            Some(Span::EndOfYourNextTurn) => (false, Some(Turn::Keepers)),
            Some(Span::EndOfTargetsNextTurn) => (true, Some(Turn::Keepers)),
            Some(Span::StartOfTargetsNextTurn) | None => (true, None),
            Some(_) => (false, None),
        };
        Self { is_bearers, ends_with }
    }

    /// Whether a last round ends with a turn, which `is_keepers` or not.
    pub fn ends_with_turn(self, is_keepers: bool) -> bool {
        self.ends_with.is_some_and(|turn| is_keepers || turn == Turn::Anybodys)
    }
}
