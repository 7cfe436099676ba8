//! A game with people at it: who sits where, and who throws the dice.

use serde::{Deserialize, Serialize};

use super::{Board, Event, IllegalMove, Money, Move, PayDay, Phase, Rival, Seat, Style};
use crate::dice::{Seed, Tally};
use crate::games::is_default;
use crate::games::{PlayedMove, PlayerIdentity, Record, Rules, SavedGameError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Tells this game from every other, so that its result is recorded once.
    pub id: String,
    pub seats: Vec<SeatedPlayer>,
    pub real_dice: RealDice,
    /// Whether a choice has been taken back, or a hint asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assisted: bool,
    pub record: Record<PayDay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatedPlayer {
    #[serde(flatten)]
    pub identity: PlayerIdentity,
    pub computer: bool,
    /// How the computer plays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Style,
    /// Which character the computer is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rival: Option<Rival>,
}

impl SeatedPlayer {
    pub fn person(identity: PlayerIdentity) -> Self {
        Self { identity, computer: false, style: Style::Normal, rival: None }
    }

    pub fn computer(name: &str, style: Style, rival: Rival) -> Self {
        Self { identity: PlayerIdentity::named(name), computer: true, style, rival: Some(rival) }
    }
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
    /// There is one of `seats` for each of the rules' players.
    pub fn new(
        id: String,
        rules: PayDay,
        seats: Vec<SeatedPlayer>,
        seed: Seed,
        real_dice: RealDice,
    ) -> Self {
        Self { id, seats, real_dice, assisted: false, record: Record::new(rules, seed) }
    }

    pub fn check(&self) -> Result<(), SavedGameError> {
        match self.seats.len() == self.record.state().players.len() {
            true => Ok(()),
            false => Err(SavedGameError::WrongSeatCount),
        }
    }

    pub fn board(&self) -> &Board {
        self.record.rules().board()
    }

    pub fn is_over(&self) -> bool {
        self.record.state().phase == Phase::Over
    }

    /// Whether the next roll is to be thrown with a real die.
    pub fn wants_real_die(&self) -> bool {
        let computer = self.seats[self.record.state().turn].computer;
        !self.is_over()
            && !self.record.state().phase.is_decision()
            && (self.real_dice == RealDice::Everybody
                || (self.real_dice == RealDice::People && !computer))
    }

    fn play(&mut self, choice: Move) -> Result<(), IllegalMove> {
        match self.record.rules().generator_at(self.record.state(), self.record.seed()) {
            Some(mut generator) => self.record.play_with(choice, &mut generator),
            None => self.record.play(choice).map(drop),
        }
    }

    /// Makes `first`, and then every roll that nobody need be asked for.
    pub fn play_on(&mut self, first: Move) -> Result<(), IllegalMove> {
        self.play(first)?;
        while self.is_automatic(false) && !self.record.state().phase.is_decision() {
            self.play(Move::Roll)?;
        }
        Ok(())
    }

    /// Whether the program makes the next move. With `fast_forward`, it makes people's rolls too.
    pub fn is_automatic(&self, fast_forward: bool) -> bool {
        let state = self.record.state();
        let is_roll = matches!(state.phase, Phase::Chance | Phase::Throwing(_))
            || (fast_forward && state.phase == Phase::Moving);
        !self.is_over() && !self.wants_real_die() && (is_roll || self.seats[state.turn].computer)
    }

    /// Makes the moves that need nobody, up to the end of this turn. The computer's thinking takes time.
    pub fn play_turn(&mut self, fast_forward: bool) {
        let seat = self.record.state().turn;
        while self.is_automatic(fast_forward) && self.record.state().turn == seat {
            let (rules, state) = (self.record.rules(), self.record.state());
            let SeatedPlayer { style, rival, .. } = self.seats[state.turn];
            if self.play(style.choose_as(rival.unwrap_or_default(), rules, state)).is_err() {
                return;
            }
        }
    }

    /// The place in the history of the last choice that a person made.
    pub fn last_choice(&self) -> Option<usize> {
        let is_theirs = |played: &PlayedMove<PayDay>| {
            let seat = played.events.first().and_then(Event::seat);
            !matches!(played.choice, Move::Roll | Move::Enter(_))
                && seat.is_some_and(|seat| !self.seats[seat].computer)
        };
        self.record.history().iter().rposition(is_theirs)
    }

    /// Goes back to just before that choice, and marks the game as assisted.
    pub fn undo(&mut self) {
        if let Some(at) = self.last_choice() {
            self.record.rewind(at);
            self.assisted = true;
        }
    }

    /// A seat's rolls, whether to move or for a chance square.
    pub fn tally(&self, of: Seat) -> Tally {
        self.record
            .events()
            .filter(|event| event.seat() == Some(of))
            .filter_map(Event::roll)
            .collect()
    }

    pub fn entered_rolls(&self) -> usize {
        self.record
            .history()
            .iter()
            .filter(|played| matches!(played.choice, Move::Enter(_)))
            .count()
    }

    /// How many events there had been at the start, and at the end of each turn.
    pub fn turn_ends(&self) -> Vec<usize> {
        let ends = (1..).zip(self.record.events()).filter(|(_, event)| event.ends_turn());
        [0].into_iter().chain(ends.map(|(count, _)| count)).collect()
    }

    /// A seat's net worth at the start, and at the end of each turn.
    pub fn net_worth_by_turn(&self, seat: Seat) -> Vec<Money> {
        let mut worth = vec![self.record.rules().opening().players[seat].net_worth()];
        self.record.replay(usize::MAX, |state, event| {
            worth.extend(event.ends_turn().then(|| state.players[seat].net_worth()));
        });
        worth
    }
}
