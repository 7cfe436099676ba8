//! Boards with choices: their rules, the computer's players, hints and reviews.

use super::{advance, finish, month, table};
use crate::dice::{Die, Generator, Seed};
use crate::games::Rules;
use crate::games::payday::{
    Board, Event, Lineup, Money, Move, Passing, PayDay, Phase, RealDice, SeatedPlayer, State,
    Style, Table, hint, review, simulate,
};

/// The first seat, after `choice` in a position that `change` has set up.
fn after(change: impl FnOnce(&mut State), choices: &[Move]) -> State {
    let (rules, mut events) = (month(3, 2), Vec::new());
    let mut state = rules.opening();
    change(&mut state);
    for choice in choices {
        rules.play(&mut state, choice, &mut Generator::new(&Seed::new("")), &mut events).unwrap();
    }
    state
}

fn enter(pips: u8) -> Move {
    Move::Enter(Die::try_from(pips).unwrap())
}

#[test]
fn a_deal_is_bought_with_a_loan_and_its_fee_and_one_is_sold_on_a_buyer_day() {
    // Deal 6 costs $1,000. Of each $500 borrowed the bank keeps $150, so $500 short takes two.
    let bought = after(|state| state.phase = Phase::Buying(6), &[Move::Buy]).players.remove(0);
    assert_eq!((bought.cash, bought.loan, bought.deals), (Money(200), Money(1_000), vec![6]));
    let holding =
        |state: &mut State| (state.players[0].square, state.players[0].deals) = (8, vec![0, 6]);
    assert_eq!(after(holding, &[enter(1), enter(1)]).phase, Phase::Selling);
    let sold = after(holding, &[enter(1), enter(1), Move::Sell(6)]).players.remove(0);
    assert_eq!((sold.net_worth(), sold.deals), (Money(2_250), vec![0]));
}

#[test]
fn insurance_cancels_bills_of_its_kind_that_are_held_or_come_later() {
    let held =
        |state: &mut State| (state.phase, state.players[0].bills) = (Phase::Insuring, vec![0, 6]);
    let insured = after(held, &[Move::Insure(0)]).players.remove(0);
    assert_eq!((insured.cash, insured.bills), (Money(300), vec![6]));
    for (card, bills) in [(1, vec![]), (7, vec![7])] {
        let covered = |state: &mut State| {
            (state.players[0].policies, state.mail_left) = (vec![0], vec![card])
        };
        assert_eq!(after(covered, &[enter(1), enter(1)]).players[0].bills, bills);
    }
}

#[test]
fn on_payday_savings_come_back_and_the_player_says_what_to_repay_and_save() {
    let near = |state: &mut State| {
        let player = &mut state.players[0];
        (player.square, player.loan, player.savings) = (30, Money(1_000), Money(500));
    };
    let moves = [enter(1), enter(2), Move::Repay(Money(500)), Move::Save(Money(1_000))];
    let player = after(near, &moves).players.remove(0);
    // $500 + wages $1,000 + savings $530 − interest $100, less the two sums.
    assert_eq!((player.cash, player.loan, player.savings), (Money(430), Money(500), Money(1_000)));
}

#[test]
fn no_card_comes_twice_before_the_deck_is_through() {
    let table = finish(table(month(6, 6), 1));
    let drawn = table.record.events().filter_map(|event| match event {
        Event::GotMail { card, .. } | Event::Covered { card, .. } => Some(*card),
        _ => None,
    });
    let mut first: Vec<u8> = drawn.take(table.board().mail.len()).collect();
    first.sort_unstable();
    assert_eq!(first, (0..table.board().mail.len() as u8).collect::<Vec<_>>());
}

#[test]
fn no_level_can_see_the_dice_or_the_cards_to_come() {
    // The same real dice make one position under seeds whose futures differ.
    let mut tables: Vec<Table> = (0..4).map(|seed| table(month(1, 2), seed)).collect();
    for level in Style::LEVELS {
        let chosen = |table: &Table| {
            let mut table = Table { real_dice: RealDice::Everybody, ..table.clone() };
            table.seats[0] = SeatedPlayer::computer("C", level, Default::default());
            [enter(2), enter(3)].into_iter().for_each(|die| table.play_on(die).unwrap());
            table.play_turn(false);
            table.record.history()[2].choice
        };
        assert!(tables.iter().all(|table| chosen(table) == chosen(&tables[0])), "{level:?}");
    }
    tables.iter_mut().for_each(|table| advance(table, 6));
    assert!(tables.iter().any(|table| table.record.state() != tables[0].record.state()));
    // Nor has a deck an order to see: the position lists what is left in the board's own order.
    let state = finish(table(month(1, 4), 1)).record.state().clone();
    assert!(
        state.mail_left.len() > 1 && state.mail_left.is_sorted() && state.deals_left.is_sorted()
    );
}

#[test]
fn a_die_s_square_is_where_its_move_ends_on_a_board_that_carries_on() {
    let mut board = Board::month();
    (board.passing, board.savings_percent) = (Passing::CarryOn, None);
    let rules = PayDay::new(board, 2).unwrap();
    let (mut state, five) = (rules.opening(), Move::Walk(Die::try_from(5).unwrap()));
    state.players[0].square = 29;
    assert_eq!(rules.destination(&state, five), Some(3));
    state.players[0].paydays = 2;
    assert_eq!(rules.destination(&state, five), Some(31));
}

#[test]
fn normal_beats_easy() {
    let lineup = Lineup { styles: &[Style::Normal, Style::Easy], rotates: true };
    assert!(simulate(&month(3, 2), lineup, 1_000, &Seed::new("1"), |_| ()).wins[0] >= 650);
}

#[test]
fn the_hint_and_the_review_see_that_passing_a_buyer_by_is_costly() {
    let mut table = Table { real_dice: RealDice::Everybody, ..table(month(1, 2), 1) };
    let walk = |pips| Move::Walk(Die::try_from(pips).unwrap());
    let moves = [
        enter(2),
        enter(2),
        Move::Buy,
        enter(5),
        enter(5),
        enter(5),
        enter(5),
        enter(2),
        enter(2),
        enter(2),
        enter(4),
    ];
    moves.into_iter().for_each(|choice| table.play_on(choice).unwrap());
    let chances = hint(table.record.rules(), table.record.state());
    assert!(chances[0] > chances[1] + 0.1, "{chances:?}");
    table.play_on(walk(4)).unwrap();
    table.real_dice = RealDice::Nobody;
    table.seats.fill(SeatedPlayer::computer("C", Style::Normal, Default::default()));
    while !table.is_over() {
        table.play_turn(true);
    }
    let first = review(&table.record, &|_| true).unwrap().remove(0);
    let passed = first.mistakes.iter().find(|mistake| mistake.state.turns == 5).unwrap();
    assert_eq!((passed.made, passed.better), (walk(4), walk(2)));
    assert!(first.decisions <= -passed.cost && first.mistakes.len() <= 3);
    assert_eq!(review(&table.record, &|_| false), None);
}
