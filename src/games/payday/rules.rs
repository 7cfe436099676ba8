//! A board and its players as a game.

use serde::{Deserialize, Serialize};

use super::averages::BoardAverages;
use super::turn::Turn;
use super::{Board, Event, IllegalMove, Money, Move, Phase, Player, SetupError, State};
use crate::dice::{Chance, Generator, Seed};
use crate::games::Rules;

/// A board that has been checked, and how many play on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct PayDay {
    board: Board,
    players: usize,
    #[serde(skip)]
    pub(super) averages: BoardAverages,
}

#[derive(Deserialize)]
struct Unchecked {
    board: Board,
    players: usize,
}

impl TryFrom<Unchecked> for PayDay {
    type Error = SetupError;

    fn try_from(Unchecked { board, players }: Unchecked) -> Result<Self, SetupError> {
        Self::new(board, players)
    }
}

impl PayDay {
    pub fn new(board: Board, players: usize) -> Result<Self, SetupError> {
        board.check()?;
        if !(2..=6).contains(&players) {
            return Err(SetupError::PlayerCount(players));
        }
        Ok(Self { averages: BoardAverages::of(&board, players), board, players })
    }

    pub fn mini() -> Self {
        let board = Board::mini();
        Self { averages: BoardAverages::of(&board, 2), board, players: 2 }
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn month(paydays: u8, players: usize) -> Result<Self, SetupError> {
        let mut board = Board::month();
        board.paydays = paydays;
        Self::new(board, players)
    }

    pub fn has_choices(&self) -> bool {
        self.averages.has_choices
    }

    /// Where there are choices, each move's dice and cards follow from the seed and the turn alone. So
    /// taking a choice back and making another leaves the dice as they were.
    pub fn generator_at(&self, state: &State, seed: &Seed) -> Option<Generator> {
        let step = match state.phase {
            Phase::Moving => 4,
            Phase::Throwing(_) => 1,
            Phase::Chance => 3,
            _ => 2,
        };
        self.has_choices().then(|| Generator::stream(seed, u64::from(state.turns) * 5 + step))
    }

    pub fn board(&self) -> &Board {
        &self.board
    }
}

impl Rules for PayDay {
    type State = State;
    type Move = Move;
    type Event = Event;
    type IllegalMove = IllegalMove;

    fn opening(&self) -> State {
        let player = Player { cash: self.board.starting_cash, ..Player::default() };
        let mut players = vec![player; self.players];
        players[0].cash += self.board.first_seat_bonus;
        State {
            players,
            jackpot: Money::ZERO,
            turn: 0,
            phase: Phase::Moving,
            turns: 0,
            mail_left: Vec::new(),
            deals_left: Vec::new(),
            prices: vec![100; self.board.goods().len()],
            host: None,
            bid: None,
        }
    }

    #[inline(always)]
    fn play(
        &self,
        state: &mut State,
        choice: &Move,
        chance: &mut impl Chance,
        events: &mut impl Extend<Event>,
    ) -> Result<(), IllegalMove> {
        let mut turn = Turn { board: &self.board, seat: state.turn, state, events };
        let mut throw = || if let Move::Enter(roll) = *choice { roll } else { chance.roll() };
        match (turn.state.phase, choice) {
            (Phase::Moving, Move::Roll | Move::Enter(_)) if !self.board.two_dice => {
                let roll = throw();
                turn.emit(Event::Rolled { seat: turn.seat, roll });
                turn.walk(roll, chance);
            }
            (Phase::Chance, Move::Roll | Move::Enter(_)) => turn.take_chance(throw()),
            (Phase::Over, _) => return Err(IllegalMove::GameOver),
            _ => turn.out_of_line(|turn| turn.decide(*choice, chance))?,
        }
        if turn.state.phase == Phase::Moving {
            turn.pass();
        }
        Ok(())
    }

    fn apply(&self, state: &mut State, event: &Event) {
        event.apply(state, &self.board);
    }

    fn is_possible(&self, state: &State, event: &Event) -> bool {
        event.is_possible(state, &self.board)
    }
}
