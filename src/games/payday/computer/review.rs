//! After a game: how much of each player's result was luck, and how much their decisions.

use super::lookahead::{HINT_BUDGET, chances, play_out};
use crate::games::payday::{Move, PayDay, Seat, State};
use crate::games::{Record, Rules};

/// A choice that seems to cost less than this may have cost nothing, and counts as sound.
const NOISE: f64 = 0.01;

const COSTLIEST: usize = 3;

/// All are chances of winning, from 0 to 1. `start + luck + decisions + others` is `result`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub start: f64,
    pub result: f64,
    pub luck: f64,
    /// What their own choices cost, and so never above 0.
    pub decisions: f64,
    /// What the other players' choices gave them.
    pub others: f64,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Where the game stood before the choice.
    pub state: State,
    pub made: Move,
    pub better: Move,
    pub cost: f64,
}

/// One review for each seat, or `None` if `progress` asks to stop.
pub fn review(record: &Record<PayDay>, progress: &dyn Fn(f64) -> bool) -> Option<Vec<Review>> {
    let (rules, winner) = (record.rules(), record.state().leader());
    let begin = |(seat, start): (Seat, f64)| Review {
        start,
        result: f64::from(winner == Some(seat)),
        ..Review::default()
    };
    let mut reviews: Vec<Review> =
        chances(rules, &rules.opening()).into_iter().enumerate().map(begin).collect();
    for (at, (state, made)) in
        record.positions().enumerate().filter(|(_, (state, _))| state.phase.is_decision())
    {
        progress(at as f64 / record.history().len() as f64).then_some(())?;
        let mut choices: Vec<Move> = rules.options(&state);
        // Repaying or saving may have been of an amount between those on offer.
        choices.extend(Some(*made).filter(|made| {
            !choices.contains(made) && matches!(made, Move::Repay(_) | Move::Save(_))
        }));
        let outlooks = play_out(rules, &state, &choices, HINT_BUDGET);
        let best =
            outlooks.iter().max_by(|a, b| a.chances[state.turn].total_cmp(&b.chances[state.turn]));
        let (Some(best), Some(taken)) = (best, outlooks.iter().find(|one| one.choice == *made))
        else {
            continue;
        };
        let cost = best.chances[state.turn] - taken.chances[state.turn];
        // With few games to go by, a cost must also exceed the standard error of a chance.
        if cost < NOISE.max(0.5 / (best.games as f64).sqrt()) {
            continue;
        }
        for (seat, review) in reviews.iter_mut().enumerate() {
            *if seat == state.turn { &mut review.decisions } else { &mut review.others } +=
                taken.chances[seat] - best.chances[seat];
        }
        let mistakes = &mut reviews[state.turn].mistakes;
        mistakes.push(Mistake { state, made: *made, better: best.choice, cost });
    }
    for review in &mut reviews {
        review.luck = review.result - review.start - review.decisions - review.others;
        review.mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        review.mistakes.truncate(COSTLIEST);
    }
    Some(reviews)
}
