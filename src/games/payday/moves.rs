//! What a player can do.

use serde::{Deserialize, Serialize};

use super::Money;
use crate::dice::Die;

/// A throw of the dice, or an answer to what the game asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    Roll,
    /// What a real die showed.
    Enter(Die),
    /// Moves by this one of two dice.
    Walk(Die),
    Buy,
    Sell(u8),
    Insure(u8),
    /// Turns down a deal, a sale or insurance, or makes no bid.
    Decline,
    Repay(Money),
    Save(Money),
    Bid(Money),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    GameOver,
    NotAChoice,
}
