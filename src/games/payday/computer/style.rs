//! The computer's players. Each is given the rules and the visible state, and nothing else.

use serde::{Deserialize, Serialize};

use super::rules_of_thumb::rivals_move;
use super::{Rival, lookahead};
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
    AlwaysBid,
    AlwaysBidMost,
    NeverBid,
    AlwaysSell,
    NeverSell,
}

impl Style {
    pub const LEVELS: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The next move of whoever's turn it is, which may be just to roll.
    #[inline]
    pub fn choose(self, rules: &PayDay, state: &State) -> Move {
        self.choose_as(Rival::default(), rules, state)
    }

    #[inline]
    pub fn choose_as(self, rival: Rival, rules: &PayDay, state: &State) -> Move {
        // Even at the easy level, a rival thinks about what it cares for.
        let cares = matches!(
            (rival, state.phase),
            (Rival::Fox, Phase::Buying(_) | Phase::Bidding(_))
                | (Rival::Tortoise, Phase::Insuring)
                | (Rival::Magpie, Phase::Choosing(..))
                | (Rival::Squirrel, Phase::Saving)
        );
        match self {
            _ if !state.phase.is_decision() => Move::Roll,
            Self::Hard => lookahead::best_move(rules, state, rival),
            Self::Easy if cares => rivals_move(rules, state, rival),
            _ => self.habit(rules, state).unwrap_or_else(|| rivals_move(rules, state, rival)),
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
            (Self::Easy, Phase::Bidding(deal)) => {
                let most = cash.min(state.value_of(deal, rules.board()));
                let is_in_reach = |choice: &Move| !matches!(choice, Move::Bid(bid) if *bid > most);
                rules.options(state).into_iter().find(is_in_reach)
            }
            (Self::AlwaysBidMost, Phase::Bidding(_)) => {
                rules.options(state).into_iter().nth_back(1)
            }
            (Self::Easy | Self::AlwaysSell, Phase::Selling) if rules.board().market.is_some() => {
                rules.options(state).first().copied()
            }
            (Self::AlwaysBuy, Phase::Buying(_))
            | (Self::AlwaysBuy | Self::AlwaysBid, Phase::Bidding(_))
            | (Self::AlwaysInsure, Phase::Insuring)
            | (Self::NeverRepay, Phase::Repaying)
            | (Self::Easy | Self::NeverSave, Phase::Saving) => {
                rules.options(state).first().copied()
            }
            (Self::NeverBuy, Phase::Buying(_))
            | (Self::NeverBuy | Self::NeverBid, Phase::Bidding(_))
            | (Self::NeverSell, Phase::Selling)
            | (Self::Easy | Self::NeverInsure, Phase::Insuring)
            | (Self::Easy | Self::AlwaysRepay, Phase::Repaying)
            | (Self::AlwaysSave, Phase::Saving) => rules.options(state).last().copied(),
            _ => None,
        }
    }
}
