//! The tips that teach a first game.

use tr::tr;

use crate::games::payday::{Board, Money, Phase, State};

/// Those that suit a person who is to move, the most pressing first. Each has an id.
pub fn tips(state: &State, board: &Board) -> Vec<(&'static str, String)> {
    let (phase, player) = (state.phase, &state.players[state.turn]);
    let rolls = phase == Phase::Moving;
    let all = [
        (
            "roll",
            rolls,
            tr!(
                "Click a die or press Space to roll; whoever is richest after the last PayDay wins."
            ),
        ),
        (
            "first-seat",
            rolls && board.first_seat_bonus > Money::ZERO,
            tr!(
                "Going first is a drawback here, so the first seat started with {bonus} more.",
                bonus = board.first_seat_bonus
            ),
        ),
        (
            "two-dice",
            matches!(phase, Phase::Choosing(..)),
            tr!("Move by either die: click it, or click the outlined square that it leads to."),
        ),
        (
            "deal",
            matches!(phase, Phase::Buying(_)),
            tr!("A deal pays only if you later land on a Buyer day."),
        ),
        (
            "auction",
            matches!(phase, Phase::Bidding(_)),
            tr!("You get one bid, so make it high enough to put off those who come after you."),
        ),
        (
            "prices",
            phase == Phase::Selling && board.market.is_some(),
            tr!(
                "Each sale lowers the price of its goods and raises the others, so sell before your rivals do."
            ),
        ),
        (
            "insurance",
            phase == Phase::Insuring,
            tr!("A policy cancels the bills of its kind that you hold, and all that come later."),
        ),
        (
            "saving",
            phase == Phase::Saving,
            tr!("Savings earn interest, but cannot pay for anything until next PayDay."),
        ),
        (
            "bills",
            rolls && !player.bills.is_empty(),
            tr!("The red cards under your name are bills, which wait there until PayDay."),
        ),
        (
            "loan",
            rolls && player.loan > Money::ZERO,
            tr!("You borrow whenever you are short, and the loan counts against you at the end."),
        ),
        (
            "jackpot",
            rolls && state.jackpot > Money::ZERO,
            tr!(
                "Expenses fill the jackpot, and moving by a {roll} wins it all.",
                roll = board.jackpot_roll
            ),
        ),
    ];
    all.into_iter().filter(|(_, suits, _)| *suits).map(|(id, _, tip)| (id, tip)).collect()
}
