//! The computer's players. Each is given the rules and the visible state, and nothing else.

use serde::{Deserialize, Serialize};

use super::lookahead;
use super::rules_of_thumb::normal_move;
use crate::games::payday::{Move, PayDay, Phase, State};

/// Three levels of play. The rest are Normal with one fixed habit, to test the balance of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    Easy,
    #[default]
    Normal,
    Hard,
    AlwaysHigh,
    AlwaysLow,
    AlwaysBuy,
    NeverBuy,
    AlwaysInsure,
    NeverInsure,
    AlwaysRepay,
    NeverRepay,
    AlwaysSave,
    NeverSave,
}

impl Style {
    pub const LEVELS: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The next move of whoever's turn it is, which may be just to roll.
    #[inline]
    pub fn choose(self, rules: &PayDay, state: &State) -> Move {
        match self {
            _ if !state.phase.is_decision() => Move::Roll,
            Self::Hard => lookahead::best_move(rules, state),
            _ => self.habit(rules, state).unwrap_or_else(|| normal_move(rules, state)),
        }
    }

    fn habit(self, rules: &PayDay, state: &State) -> Option<Move> {
        let cash = state.players[state.turn].cash;
        match (self, state.phase) {
            (Self::Normal, _) => None,
            (Self::Easy | Self::AlwaysHigh, Phase::Choosing(a, b)) => {
                Some(Move::Walk(if a.pips() > b.pips() { a } else { b }))
            }
            (Self::AlwaysLow, Phase::Choosing(a, b)) => {
                Some(Move::Walk(if a.pips() < b.pips() { a } else { b }))
            }
            (Self::Easy, Phase::Buying(deal)) => {
                Some(if rules.board().deals[usize::from(deal)].price <= cash {
                    Move::Buy
                } else {
                    Move::Decline
                })
            }
            (Self::AlwaysBuy, Phase::Buying(_))
            | (Self::AlwaysInsure, Phase::Insuring)
            | (Self::NeverRepay, Phase::Repaying)
            | (Self::Easy | Self::NeverSave, Phase::Saving) => {
                rules.options(state).first().copied()
            }
            (Self::NeverBuy, Phase::Buying(_))
            | (Self::Easy | Self::NeverInsure, Phase::Insuring)
            | (Self::Easy | Self::AlwaysRepay, Phase::Repaying)
            | (Self::AlwaysSave, Phase::Saving) => rules.options(state).last().copied(),
            _ => None,
        }
    }
}
