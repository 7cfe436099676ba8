//! What holds for every game, on boards with choices and without.

use proptest::prelude::*;

use super::{advance, finish, month, table};
use crate::dice::{Chance, Die, Generator, Seed};
use crate::games::payday::{Board, Event, Money, Passing, PayDay, Table};

/// Games made by cutting Mini down and changing its numbers.
fn minis() -> impl Strategy<Value = PayDay> {
    let varied = (
        prop::sample::subsequence((1..14).collect::<Vec<usize>>(), 0..13),
        any::<bool>(),
        1..4_u8,
        0..=100_u8,
        2..=6_usize,
    );
    varied.prop_map(|(kept, carry_on, paydays, interest_percent, players)| {
        let mut board = Board::mini();
        board.squares =
            [0].iter().chain(&kept).chain(&[14]).map(|at| board.squares[*at].clone()).collect();
        board.passing = if carry_on { Passing::CarryOn } else { Passing::Stop };
        (board.paydays, board.interest_percent) = (paydays, interest_percent);
        PayDay::new(board, players).unwrap()
    })
}

fn months() -> impl Strategy<Value = PayDay> {
    let kept = prop::sample::subsequence((1..31).collect::<Vec<usize>>(), 0..30);
    let varied = (kept, any::<[bool; 3]>(), 1..3_u8, 0..=50_u8, 2..=6_usize);
    varied.prop_map(|(kept, [two_dice, shuffled, saves], paydays, fee, players)| {
        let mut board = Board::month();
        // Day 29 is a Buyer day, without which no deal may be offered.
        let days = [0].iter().chain(&kept).chain(&[29, 31]);
        board.squares = days.map(|at| board.squares[*at].clone()).collect();
        (board.two_dice, board.shuffled, board.paydays, board.fee_percent) =
            (two_dice, shuffled, paydays, fee);
        board.savings_percent = board.savings_percent.filter(|_| saves);
        PayDay::new(board, players).unwrap()
    })
}

fn towns() -> impl Strategy<Value = PayDay> {
    (any::<[bool; 2]>(), 1..3_u8, 2..=6_usize).prop_map(
        |([auctions, carry_on], paydays, players)| {
            let mut board = Board::town();
            (board.bid_step, board.paydays) = (board.bid_step.filter(|_| auctions), paydays);
            board.passing = if carry_on { Passing::CarryOn } else { Passing::Stop };
            PayDay::new(board, players).unwrap()
        },
    )
}

fn tables() -> impl Strategy<Value = Table> {
    let rules = prop_oneof![Just(PayDay::mini()), minis(), Just(month(2, 3)), months(), towns()];
    (rules, any::<u64>()).prop_map(|(rules, seed)| table(rules, seed))
}

#[test]
fn a_save_with_any_number_changed_is_refused_or_plays_on_safely() {
    for (rules, moves, cases) in [
        (PayDay::mini(), 3, 250),
        (month(2, 2), 60, 100),
        (PayDay::new(Board::town(), 3).unwrap(), 60, 100),
    ] {
        let mut accepted = 0;
        for seed in 0..cases {
            let mut table = table(rules.clone(), seed);
            advance(&mut table, moves);
            let mut saved = serde_json::to_string(&table).unwrap();
            let values = saved.match_indices(':').map(|(at, _)| at + 1);
            let numbers: Vec<_> =
                values.filter(|at| saved.as_bytes()[*at].is_ascii_digit()).collect();
            let at = numbers[Generator::new(&Seed::from_entropy(seed)).pick(numbers.len())];
            let to = ["0", "7", "250", "-1", "9223372036854775807"][seed as usize % 5];
            saved.replace_range(at..at + saved[at..].find([',', '}']).unwrap(), to);
            if let Ok(changed) = serde_json::from_str::<Table>(&saved) {
                accepted += u64::from(changed != table);
                assert!(finish(changed).is_over(), "{saved}");
            }
        }
        assert!((5..cases - 5).contains(&accepted), "{accepted} of {cases} were accepted");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 160, ..crate::testing::seeded() })]

    #[test]
    fn every_game_ends_with_every_payday_had_and_no_bill_unpaid(table in tables().prop_map(finish)) {
        let most_turns = table.seats.len() * table.board().squares.len() * usize::from(table.board().paydays);
        prop_assert!(table.is_over() && table.record.state().turns as usize <= most_turns);
        for player in &table.record.state().players {
            prop_assert!(player.paydays == table.board().paydays && player.bills.is_empty());
        }
    }

    #[test]
    fn every_dollar_is_accounted_for_and_cash_and_loans_stay_in_bounds(table in tables().prop_map(finish)) {
        let board = table.board();
        let mut issued = board.starting_cash * table.seats.len() as i64 + board.first_seat_bonus;
        let end = table.record.replay(usize::MAX, |state, event| {
            let held: Money = state.players.iter().map(|player| player.net_worth()).sum();
            assert_eq!(held + state.jackpot, issued);
            for player in &state.players {
                assert!(player.cash.0 >= 0 && player.loan.0 >= 0 && player.loan.0 % board.loan_step.0 == 0, "{player:?}");
            }
            match *event {
                Event::Received { amount, .. } => issued += amount,
                Event::Charged { amount, .. } => issued -= amount,
                Event::Bought { deal, .. } => issued -= board.deals[usize::from(deal)].price,
                Event::Sold { deal, .. } => issued += state.value_of(deal, board),
                Event::WonAuction { amount, .. } => issued -= amount,
                Event::Insured { policy, .. } => issued -= board.policies[usize::from(policy)].price,
                Event::PayDay { seat, statement } => {
                    let player = &state.players[seat];
                    let interest = player.savings.0 * 6 / 100 - player.loan.0 * i64::from(board.interest_percent) / 100;
                    let fee = statement.borrowed.0 * i64::from(board.fee_percent) / 100;
                    issued += board.wages - player.owed(board) + Money(interest - fee);
                }
                _ => {}
            }
        });
        prop_assert_eq!(&end, table.record.state());
    }

    #[test]
    fn saving_and_resuming_at_any_move_changes_nothing(mut table in tables(), moves in 0..60_usize) {
        let straight = finish(table.clone());
        advance(&mut table, moves);
        let resumed = serde_json::from_str(&serde_json::to_string(&table).unwrap()).unwrap();
        prop_assert_eq!(finish(resumed), straight);
    }

    #[test]
    fn whatever_is_chosen_after_an_undo_each_turn_has_the_same_dice(seed: u64, moves in 4..20_usize) {
        let mut table = table(month(2, 2), seed);
        advance(&mut table, moves);
        prop_assume!(table.last_choice().is_some());
        let straight = finish(table.clone());
        table.undo();
        let options = table.record.rules().options(table.record.state());
        table.play_on(options[seed as usize % options.len()]).unwrap();
        prop_assert!(table.assisted && !straight.assisted);
        let dice = |table: &Table| -> Vec<Die> {
            let moving = table.record.events().filter(|event| !matches!(event, Event::RolledForChance { .. }));
            moving.filter_map(Event::roll).take(40).collect()
        };
        prop_assert_eq!(dice(&finish(table)), dice(&straight));
    }
}
