//! The moments that decided a game.

use std::cmp::Reverse;

use super::{Board, Event, Money, Player, State, Table};
use crate::games::Rules;

const MOST: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct TurningPoint {
    pub before: State,
    pub event: Event,
    /// Who took the lead by it, if anybody did.
    pub new_leader: Option<usize>,
}

/// What a player stands to end with: wages to come and bills count, and deals at their lowest price.
fn standing(player: &Player, board: &Board) -> Money {
    let deals = player.deals.iter().map(|deal| board.deals[usize::from(*deal)].price);
    let wages = board.wages * board.paydays.saturating_sub(player.paydays).into();
    player.net_worth() + wages + deals.sum() - player.owed(board)
}

impl Table {
    /// The events that moved a player's standing most, in order. One that changed the lead counts double,
    /// and so does one that was the winner's.
    pub fn turning_points(&self) -> Vec<TurningPoint> {
        let standings = |state: &State| -> Vec<Money> {
            state.players.iter().map(|player| standing(player, self.board())).collect()
        };
        let leader = |all: &[Money]| {
            (0..all.len())
                .find(|seat| all.iter().filter(|other| **other >= all[*seat]).count() == 1)
        };
        let (winner, mut points) = (self.record.state().leader(), Vec::new());
        self.record.replay(usize::MAX, |before, event| {
            let mut after = before.clone();
            self.record.rules().apply(&mut after, event);
            let (old, new) = (standings(before), standings(&after));
            let swing = old.iter().zip(&new).map(|(old, new)| (*new - *old).0.unsigned_abs()).max();
            let new_leader = leader(&new).filter(|seat| Some(*seat) != leader(&old));
            if let Some(swing) =
                swing.filter(|swing| *swing > 0 && !matches!(event, Event::PayDay { .. }))
            {
                let is_winners = winner.is_some() && new_leader.or(event.seat()) == winner;
                let weight = swing
                    .saturating_mul(1 << (u8::from(new_leader.is_some()) + u8::from(is_winners)));
                points.push((
                    weight,
                    TurningPoint { before: before.clone(), event: *event, new_leader },
                ));
            }
        });
        points.sort_by_key(|(weight, _)| Reverse(*weight));
        points.truncate(MOST);
        points.sort_by_key(|(_, point)| point.before.turns);
        points.into_iter().map(|(_, point)| point).collect()
    }
}
