//! The rules of Mini, square by square, and the checks on a board.

use super::table;
use crate::dice::{Chance, Die, Seed};
use crate::games::Rules;
use crate::games::payday::{
    Board, BoardList, Event, IllegalMove, Lineup, Money, Move, Passing, PayDay, Phase, RealDice,
    SeatedPlayer, SetupError, State, Style, Table, chances, play_scripted, simulate,
};

fn dice(pips: &[u8]) -> Vec<Die> {
    pips.iter().map(|pips| Die::try_from(*pips).unwrap()).collect()
}

/// The first seat's position in a game that a test has set up.
struct Position {
    rules: PayDay,
    state: State,
}

/// Always draws the same card.
struct SameCard(usize);

impl Chance for SameCard {
    fn roll(&mut self) -> Die {
        panic!("every roll is entered")
    }

    fn pick(&mut self, _: usize) -> usize {
        self.0
    }
}

fn on(square: usize, cash: i64, loan: i64) -> Position {
    let rules = PayDay::mini();
    let mut state = rules.opening();
    (state.players[0].square, state.players[0].cash, state.players[0].loan) =
        (square, Money(cash), Money(loan));
    Position { rules, state }
}

impl Position {
    fn with(mut self, change: impl FnOnce(&mut State)) -> Self {
        change(&mut self.state);
        self
    }

    fn rolls_and_draws(mut self, pips: &[u8], card: usize) -> Self {
        for roll in dice(pips) {
            self.rules
                .play(&mut self.state, &Move::Enter(roll), &mut SameCard(card), &mut Vec::new())
                .unwrap();
        }
        self
    }

    fn rolls(self, pips: &[u8]) -> Self {
        self.rolls_and_draws(pips, 1)
    }

    /// Cash, loan and the jackpot.
    fn money(&self) -> [i64; 3] {
        [self.state.players[0].cash.0, self.state.players[0].loan.0, self.state.jackpot.0]
    }
}

#[test]
fn the_worked_game_ends_as_worked() {
    let rolls = dice(&[4, 5, 5, 6, 4, 5, 5, 2, 4, 3, 5, 6, 6, 3, 3, 3]);
    let (state, events) = play_scripted(&PayDay::mini(), &[], &Seed::new(""), &rolls, &[0]);
    let money: Vec<_> = state.players.iter().map(|player| (player.cash.0, player.loan.0)).collect();
    assert_eq!((money, state.jackpot.0, state.turns), (vec![(3100, 0), (700, 0)], 500, 14));
    assert_eq!(events.last(), Some(&Event::Ended { winner: Some(0) }));
    let repays_2000 = |event: &Event| matches!(event, Event::PayDay { seat: 1, statement } if statement.repaid == Money(2000));
    assert!(events.iter().any(repays_2000));
}

#[test]
fn expenses_go_to_the_jackpot_and_income_comes_from_the_bank() {
    for (square, change) in
        [(3, -600), (7, -200), (9, -300), (13, -500), (4, 400), (12, 200), (8, 0)]
    {
        let after = on(square - 1, 1000, 0).rolls(&[1]);
        assert_eq!(after.money(), [1000 + change, 0, (-change).max(0)], "square {square}");
        assert_eq!(after.state.turn, 1);
    }
}

#[test]
fn chance_squares_take_a_second_roll() {
    assert_eq!(on(1, 0, 0).rolls(&[1]).state.turn, 0);
    for roll in 1..=6 {
        let pips = i64::from(roll);
        assert_eq!(on(1, 0, 0).rolls(&[1, roll]).money(), [100 * pips, 0, 0]);
        assert_eq!(on(5, 0, 0).rolls(&[1, roll]).money(), [20 * pips, 0, 0]);
        assert_eq!(
            on(10, 500, 0).rolls(&[1, roll]).money(),
            if roll % 2 == 1 { [1000, 0, 0] } else { [0, 0, 500] }
        );
    }
}

#[test]
fn a_six_to_move_wins_the_jackpot_before_the_square_acts() {
    assert_eq!(
        on(3, 0, 0).with(|state| state.jackpot = Money(700)).rolls(&[6]).money(),
        [400, 0, 300]
    );
}

#[test]
fn a_six_on_a_chance_roll_wins_no_jackpot() {
    assert_eq!(
        on(1, 0, 0).with(|state| state.jackpot = Money(700)).rolls(&[1, 6]).money(),
        [600, 0, 700]
    );
}

#[test]
fn bills_are_held_and_other_mail_is_discarded() {
    let owed = [0, 1, 2, 3, 4].map(|card| {
        let after = on(0, 1000, 0).rolls_and_draws(&[1], card);
        assert_eq!(after.money(), [1000, 0, 0]);
        (after.state.players[0].bills.len(), after.state.players[0].owed(after.rules.board()).0)
    });
    assert_eq!(owed, [(1, 2500), (0, 0), (1, 1200), (0, 0), (1, 900)]);
}

#[test]
fn a_player_borrows_the_fewest_thousands_and_only_when_short() {
    assert_eq!(on(2, 600, 0).rolls(&[1]).money(), [0, 0, 600]);
    assert_eq!(on(2, 599, 0).rolls(&[1]).money(), [999, 1000, 600]);
}

#[test]
fn payday_pays_wages_bills_and_interest_and_then_borrows_or_repays() {
    let payday = |cash, loan, bills: &[u8]| {
        let after =
            on(13, cash, loan).with(|state| state.players[0].bills = bills.to_vec()).rolls(&[1]);
        assert!(after.state.players[0].bills.is_empty());
        after.money()
    };
    assert_eq!(payday(500, 0, &[]), [1500, 0, 0]);
    assert_eq!(payday(0, 1000, &[0]), [400, 3000, 0], "interest is on the loan held on arrival");
    assert_eq!(payday(500, 0, &[0]), [0, 1000, 0]);
    assert_eq!(payday(1400, 3000, &[]), [100, 1000, 0]);
    assert_eq!(payday(5000, 1000, &[4, 4]), [3100, 0, 0]);
}

#[test]
fn a_player_who_would_pass_payday_stops_unless_the_board_says_otherwise() {
    let stopped = on(12, 0, 0).rolls(&[5]);
    assert_eq!((stopped.state.players[0].square, stopped.money()), (0, [1000, 0, 0]));

    let carrying = |paydays| {
        let mut board = Board::mini();
        board.passing = Passing::CarryOn;
        let position = Position { rules: PayDay::new(board, 2).unwrap(), ..on(12, 0, 0) };
        let after = position.with(|state| state.players[0].paydays = paydays).rolls(&[5]);
        (after.state.players[0].square, after.money())
    };
    assert_eq!(carrying(0), (3, [400, 0, 600]));
    assert_eq!(carrying(1), (0, [1000, 0, 0]), "the last PayDay ends the walk");
}

#[test]
fn whoever_finishes_first_rolls_no_more_and_nobody_gets_the_leftover_jackpot() {
    let near_the_end = |cash, loan| {
        on(13, cash, loan).with(|state| {
            (state.players[0].paydays, state.players[1].paydays, state.players[1].square) =
                (1, 1, 7);
            state.jackpot = Money(900);
        })
    };
    let waiting = near_the_end(1000, 0).rolls(&[1, 1]);
    assert_eq!((waiting.state.turn, waiting.state.phase), (1, Phase::Moving));
    let mut over = waiting.rolls(&[2, 4]);
    assert_eq!(
        (over.state.phase, over.state.leader(), over.money()),
        (Phase::Over, None, [2000, 0, 900])
    );
    let refused = over.rules.play(&mut over.state, &Move::Roll, &mut SameCard(0), &mut Vec::new());
    assert_eq!(refused, Err(IllegalMove::GameOver));
    assert_eq!(near_the_end(1001, 0).rolls(&[1, 1, 2, 4]).state.leader(), Some(0));
    assert_eq!(near_the_end(1999, 1000).rolls(&[1, 1, 2, 4]).state.leader(), Some(1));
}

#[test]
fn simulation_agrees_with_a_separate_model_of_the_rules() {
    let totals = simulate(
        &PayDay::mini(),
        Lineup { styles: &[Style::Normal; 2], rotates: false },
        50_000,
        &Seed::new("model"),
        |_| (),
    );
    assert!((totals.share(totals.wins[0]) - 0.490).abs() < 0.008, "{totals:?}");
    assert!((totals.share(totals.wins[1]) - 0.506).abs() < 0.008, "{totals:?}");
    assert!((totals.share(totals.turns) - 17.9).abs() < 0.1, "{totals:?}");
}

#[test]
fn the_chance_of_winning_follows_the_visible_position() {
    let (level, ahead) = (on(0, 1000, 0), on(0, 50_000, 0));
    assert!((chances(&level.rules, &level.state)[0] - 0.49).abs() < 0.02);
    assert_eq!(chances(&ahead.rules, &ahead.state), [1.0, 0.0]);
}

#[test]
fn one_press_plays_up_to_the_next_roll_that_a_person_makes() {
    let turns_after_a_two = |real_dice| {
        let mut table = Table { real_dice, ..table(PayDay::mini(), 1) };
        table.seats[1] = SeatedPlayer::computer("C", Style::Normal, Default::default());
        table.play_on(Move::Enter(Die::FACES[1])).unwrap();
        let first = table.record.state().turns;
        table.play_on(Move::Enter(Die::FACES[1])).unwrap();
        [first, table.record.state().turns]
    };
    assert_eq!(
        [RealDice::Nobody, RealDice::People, RealDice::Everybody].map(turns_after_a_two),
        [[2, 4], [1, 2], [1, 1]]
    );
}

#[test]
fn a_faulty_board_is_refused_with_the_place() {
    let fault = |spoil: fn(&mut Board)| {
        let mut board = Board::mini();
        spoil(&mut board);
        board.check().unwrap_err()
    };
    assert_eq!(Board::mini().check(), Ok(()));
    let is_at =
        |error, at: &str| matches!(error, SetupError::OutOfRange { place, .. } if place == at);
    assert!(is_at(fault(|board| board.squares[3].amount = Money(-5)), "squares[3].amount"));
    assert!(is_at(fault(|board| board.loan_step = Money::ZERO), "loan_step"));
    let cut_short = fault(|board| board.squares.truncate(14));
    assert_eq!(cut_short, SetupError::PayDayMisplaced { square: 13 });
    let free = fault(|board| board.mail[0].amount = Money::ZERO);
    assert_eq!(free, SetupError::AmountMissing { place: "mail[0]".into() });
    let no_mail = fault(|board| board.mail.clear());
    assert!(matches!(no_mail, SetupError::WrongLength { list: BoardList::Mail, length: 0, .. }));
}
