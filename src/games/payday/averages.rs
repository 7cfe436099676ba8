//! What anybody could work out from the board alone, for the computer's rules of thumb.

use super::{Board, Card, CardKind, Player, SquareKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardAverages {
    pub has_choices: bool,
    /// For each square, how many Buyer days, mail days and market days come after it.
    after: Vec<[u32; 3]>,
    /// What a letter brings on average, and how much of that each policy would save.
    pub letter: f64,
    pub risks: Vec<f64>,
    pub deal_price: f64,
    pub deal_value: f64,
}

impl BoardAverages {
    pub fn of(board: &Board, players: usize) -> Self {
        let mean = |sum: i64, count: usize| sum as f64 / count.max(1) as f64;
        let letters = |wanted: &dyn Fn(&Card) -> bool| {
            mean(
                board.mail.iter().filter(|card| wanted(card)).map(|card| card.amount.0).sum(),
                board.mail.len(),
            )
        };
        let after = |at: usize| {
            [SquareKind::Buyer, SquareKind::Mail, SquareKind::Market].map(|kind| {
                board.squares[at + 1..].iter().filter(|square| square.kind == kind).count() as u32
            })
        };
        let risk =
            |covers: &str| letters(&|card| card.kind == CardKind::Bill && card.about == covers);
        Self {
            has_choices: board.has_choices(),
            after: (0..board.squares.len()).map(after).collect(),
            letter: letters(&|card| card.kind == CardKind::Windfall)
                - letters(&|card| card.kind == CardKind::Bill)
                + (players - 1) as f64
                    * (letters(&|card| card.kind == CardKind::Gift)
                        - letters(&|card| card.kind == CardKind::Treat)),
            risks: board.policies.iter().map(|policy| risk(&policy.covers)).collect(),
            deal_price: mean(board.deals.iter().map(|deal| deal.price.0).sum(), board.deals.len()),
            deal_value: mean(board.deals.iter().map(|deal| deal.value.0).sum(), board.deals.len()),
        }
    }

    /// How many of each of those days lie between a square and the end of the player's game.
    pub fn ahead(&self, square: usize, player: &Player, board: &Board) -> [u32; 3] {
        if player.has_finished(board) {
            return [0; 3];
        }
        let later = u32::from(board.paydays.saturating_sub(player.paydays).saturating_sub(1));
        [0, 1, 2].map(|kind| self.after[square][kind] + later * self.after[0][kind])
    }
}
