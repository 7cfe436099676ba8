//! A game with people at it: who sits where, and who throws the dice.

use serde::{Deserialize, Serialize};

use super::{Board, Event, Money, Move, PayDay, Phase, Seat};
use crate::dice::{Seed, Tally};
use crate::games::{IllegalMove, Persona, Record};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Tells this game from every other, so that its result is recorded once.
    pub id: String,
    pub seats: Vec<Sitter>,
    pub real_dice: RealDice,
    pub record: Record<PayDay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sitter {
    #[serde(flatten)]
    pub persona: Persona,
    pub computer: bool,
}

/// Whose rolls are thrown with a real die and entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RealDice {
    #[default]
    Nobody,
    People,
    Everybody,
}

impl Table {
    pub const COMPUTER: &str = "Computer";

    /// The Mini game: a person, who goes first, against the computer.
    pub fn mini(id: String, person: Persona, seed: Seed, real_dice: RealDice) -> Self {
        let seats = vec![
            Sitter { persona: person, computer: false },
            Sitter { persona: Persona::named(Self::COMPUTER), computer: true },
        ];
        Self { id, seats, real_dice, record: Record::new(PayDay::mini(), seed) }
    }

    pub fn check(&self) -> Result<(), String> {
        match self.seats.len() == self.record.state().players.len() {
            true => Ok(()),
            false => Err("it has not one seat for each player".into()),
        }
    }

    pub fn board(&self) -> &Board {
        self.record.rules().board()
    }

    pub fn names(&self) -> Vec<String> {
        let called = |sitter: &Sitter| match sitter.persona.called() {
            name if !sitter.computer && crate::text::same_ignoring_case(&name, Self::COMPUTER) => {
                format!("{name} (you)")
            }
            name => name,
        };
        self.seats.iter().map(called).collect()
    }

    pub fn is_over(&self) -> bool {
        self.record.state().phase == Phase::Over
    }

    /// Whether the next roll is to be thrown with a real die.
    pub fn wants_real_die(&self) -> bool {
        let computer = self.seats[self.record.state().turn].computer;
        !self.is_over()
            && (self.real_dice == RealDice::Everybody
                || (self.real_dice == RealDice::People && !computer))
    }

    /// Makes `first`, and then every move up to the next that a person must make.
    pub fn play_on(&mut self, first: Move) -> Result<(), IllegalMove> {
        self.record.play(first)?;
        loop {
            let state = self.record.state();
            let unprompted = state.phase == Phase::Chance || self.seats[state.turn].computer;
            if self.is_over() || self.wants_real_die() || !unprompted {
                return Ok(());
            }
            self.record.play(Move::Roll)?;
        }
    }

    /// A seat's rolls of both kinds.
    pub fn tally(&self, of: Seat) -> Tally {
        self.record
            .events()
            .filter(|event| event.seat() == Some(of))
            .filter_map(Event::roll)
            .collect()
    }

    pub fn entered_rolls(&self) -> usize {
        self.record.history().iter().filter(|played| played.choice != Move::Roll).count()
    }

    /// How many events there had been at the start, and at the end of each turn.
    pub fn turn_ends(&self) -> Vec<usize> {
        let ends = (1..).zip(self.record.events()).filter(|(_, event)| event.ends_turn());
        [0].into_iter().chain(ends.map(|(count, _)| count)).collect()
    }

    /// A seat's cash minus loan at the start, and at the end of each turn.
    pub fn net_worth_by_turn(&self, seat: Seat) -> Vec<Money> {
        let mut worth = vec![self.board().starting_cash];
        self.record.replay(usize::MAX, |state, event| {
            worth.extend(event.ends_turn().then(|| state.players[seat].net_worth()));
        });
        worth
    }
}
