//! What follows from a roll.

use serde::{Deserialize, Serialize};

use super::board::Passing;
use super::state::Player;
use super::{Board, Event, Money, Phase, Seat, SquareKind, State, Statement};
use crate::dice::{Chance, Die};
use crate::games::{IllegalMove, Rules};

/// A board that has been checked, and how many play on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct PayDay {
    board: Board,
    players: usize,
}

#[derive(Deserialize)]
struct Unchecked {
    board: Board,
    players: usize,
}

impl TryFrom<Unchecked> for PayDay {
    type Error = String;

    fn try_from(Unchecked { board, players }: Unchecked) -> Result<Self, String> {
        Self::new(board, players)
    }
}

/// Each move is one throw of the die: to move, or for a chance square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    Roll,
    /// What a real die showed.
    Enter(Die),
}

impl PayDay {
    pub fn new(board: Board, players: usize) -> Result<Self, String> {
        board.check()?;
        if !(2..=6).contains(&players) {
            return Err(format!("PayDay is for 2 to 6 players, not {players}"));
        }
        Ok(Self { board, players })
    }

    pub fn mini() -> Self {
        Self { board: Board::mini(), players: 2 }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }
}

impl Rules for PayDay {
    type State = State;
    type Move = Move;
    type Event = Event;

    fn opening(&self) -> State {
        let player = Player { cash: self.board.starting_cash, ..Player::default() };
        State {
            players: vec![player; self.players],
            jackpot: Money::ZERO,
            turn: 0,
            phase: Phase::Moving,
            turns: 0,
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
        let phase = state.phase;
        if phase == Phase::Over {
            return Err(IllegalMove("The game is over.".into()));
        }
        let roll = match *choice {
            Move::Roll => chance.roll(),
            Move::Enter(roll) => roll,
        };
        let mut turn = Turn { board: &self.board, seat: state.turn, state, events };
        match phase {
            Phase::Chance => turn.take_chance(roll),
            _ => turn.walk(roll, chance),
        }
        if turn.state.phase != Phase::Chance {
            turn.pass();
        }
        Ok(())
    }

    fn apply(&self, state: &mut State, event: &Event) {
        event.apply(state, &self.board);
    }

    fn admits(&self, state: &State, event: &Event) -> bool {
        event.fits(state, &self.board)
    }
}

/// Everything here is inlined into one loop, which is what makes simulation fast.
struct Turn<'a, E> {
    board: &'a Board,
    seat: Seat,
    state: &'a mut State,
    events: &'a mut E,
}

impl<E: Extend<Event>> Turn<'_, E> {
    #[inline(always)]
    fn happen(&mut self, event: Event) {
        event.apply(self.state, self.board);
        self.events.extend([event]);
    }

    #[inline(always)]
    fn player(&self) -> &Player {
        &self.state.players[self.seat]
    }

    #[inline(always)]
    fn walk(&mut self, roll: Die, chance: &mut impl Chance) {
        let (seat, board) = (self.seat, self.board);
        self.happen(Event::Rolled { seat, roll });
        if roll == board.jackpot_roll {
            self.happen(Event::WonJackpot { seat, amount: self.state.jackpot });
        }
        let mut steps = usize::from(roll.pips());
        loop {
            let from = self.player().square;
            let to = (from + steps).min(board.squares.len() - 1);
            self.happen(Event::Moved { seat, from, to });
            let square = &board.squares[to];
            match square.kind {
                SquareKind::Income => self.happen(Event::Received { seat, amount: square.amount }),
                SquareKind::Expense => self.pay(square.amount),
                SquareKind::Mail => {
                    self.happen(Event::GotMail { seat, card: chance.pick(board.mail.len()) as u8 })
                }
                SquareKind::Start | SquareKind::Rest => self.happen(Event::Rested { seat }),
                SquareKind::Prize | SquareKind::Gamble => {}
                SquareKind::PayDay => {
                    self.payday();
                    steps -= to - from;
                    if board.passing == Passing::CarryOn
                        && steps > 0
                        && !self.player().has_finished(board)
                    {
                        continue;
                    }
                }
            }
            return;
        }
    }

    #[inline(always)]
    fn take_chance(&mut self, roll: Die) {
        let (seat, square) = (self.seat, &self.board.squares[self.player().square]);
        self.happen(Event::RolledForChance { seat, roll });
        match square.kind {
            SquareKind::Gamble if roll.pips().is_multiple_of(2) => self.pay(square.amount),
            SquareKind::Gamble => self.happen(Event::Received { seat, amount: square.amount }),
            _ => self.happen(Event::Received { seat, amount: square.amount * roll.pips().into() }),
        }
    }

    #[inline(always)]
    fn pay(&mut self, amount: Money) {
        let (seat, left) = (self.seat, self.player().cash - amount);
        if left < Money::ZERO {
            self.happen(Event::Borrowed {
                seat,
                amount: Money::ZERO - left.floor_to(self.board.loan_step),
            });
        }
        self.happen(Event::Paid { seat, amount });
    }

    #[inline(always)]
    fn payday(&mut self) {
        let (board, player) = (self.board, self.player());
        let (wages, bills) = (board.wages, player.owed(board));
        let interest = Money((player.loan * board.interest_percent.into()).0 / 100);
        let left = player.cash + wages - bills - interest;
        let to_bank = left.floor_to(board.loan_step);
        let borrowed = (Money::ZERO - to_bank).max(Money::ZERO);
        let repaid = to_bank.min(player.loan).max(Money::ZERO);
        self.happen(Event::PayDay {
            seat: self.seat,
            statement: Statement { wages, bills, interest, borrowed, repaid },
        });
    }

    #[inline(always)]
    fn pass(&mut self) {
        let players = &self.state.players;
        let mut seat = self.seat;
        for _ in 0..players.len() {
            seat = if seat + 1 == players.len() { 0 } else { seat + 1 };
            if !players[seat].has_finished(self.board) {
                return self.happen(Event::TurnPassed { seat });
            }
        }
        self.happen(Event::Ended { winner: self.state.leader() });
    }
}
