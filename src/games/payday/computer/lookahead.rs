//! Looking ahead by playing the game out many times from the visible position.
//!
//! Nothing here is given the seed or the game's generator, so it cannot know what the dice will do.

use super::Rival;
use super::rules_of_thumb::{normal_move, rivals_move};
use crate::dice::{Generator, Seed};
use crate::games::payday::{Move, PayDay, Phase, Player, State};
use crate::games::{IgnoreEvents, Rules};

/// Budgets, in turns played. They are fixed, and not times, so that a seeded game repeats.
const HARD_BUDGET: u64 = 150_000;
pub(super) const HINT_BUDGET: u64 = 600_000;

/// What a rival will give up for the choice that it likes, as a score for each game.
const LEANING: f64 = 0.03;

/// Enough to be within one point in a hundred, 19 times in 20.
const MOST_GAMES: u64 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub choice: Move,
    /// Each seat's chance of winning after it.
    pub chances: Vec<f64>,
    /// How many games those come from.
    pub games: u64,
    /// Like the chooser's chance, but counting a narrow result as half. It tells close choices
    /// apart in far fewer games.
    score: f64,
}

/// Plays out each of `choices`, followed by Normal play from everybody.
pub(super) fn play_out(
    rules: &PayDay,
    from: &State,
    choices: &[Move],
    budget: u64,
) -> Vec<Outlook> {
    let (board, seat) = (rules.board(), from.turn);
    let squares_left = |player: &Player| {
        (usize::from(board.paydays.saturating_sub(player.paydays)) * board.squares.len())
            .saturating_sub(player.square)
    };
    let turns = from.players.iter().map(squares_left).sum::<usize>() as u64 / 3 + 2;
    let games = (budget / turns / choices.len().max(1) as u64).clamp(20, MOST_GAMES);
    let narrow = (board.wages.0 as f64 / 8.0).max(1.0);
    let seed = Seed::new("");
    let play_out = |choice: &Move| {
        let (mut state, mut wins, mut score) = (from.clone(), vec![0_u32; from.players.len()], 0.0);
        let mut generators: Vec<Generator> = Vec::new();
        for game in 0..games {
            // Every choice meets the same dice, seat by seat, so that what differs is the choice.
            generators.clear();
            generators.extend((0..wins.len() as u64).map(|own| {
                Generator::stream(&seed, (u64::from(from.turns) << 32) + game * 8 + own)
            }));
            state.reset_to(from);
            let mut next = *choice;
            while let turn = state.turn
                && state.phase != Phase::Over
                && rules.play(&mut state, &next, &mut generators[turn], &mut IgnoreEvents).is_ok()
            {
                next = normal_move(rules, &state);
            }
            state.leader().into_iter().for_each(|winner| wins[winner] += 1);
            let others = state
                .players
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != seat)
                .map(|(_, other)| other.net_worth());
            let lead =
                (state.players[seat].net_worth() - others.max().unwrap_or_default()).0 as f64;
            score += lead / (lead.abs() + narrow);
        }
        Outlook {
            choice: *choice,
            chances: wins.iter().map(|wins| f64::from(*wins) / games as f64).collect(),
            games,
            score,
        }
    };
    choices.iter().map(play_out).collect()
}

/// Hard's choice. A rival follows its leaning where that costs next to nothing.
pub(super) fn best_move(rules: &PayDay, state: &State, rival: Rival) -> Move {
    let outlooks = play_out(rules, state, &rules.options(state), HARD_BUDGET);
    let liked = (rival != Rival::Badger).then(|| rivals_move(rules, state, rival));
    let score = |outlook: &Outlook| {
        outlook.score
            + if Some(outlook.choice) == liked { LEANING * outlook.games as f64 } else { 0.0 }
    };
    let best = outlooks.iter().rev().max_by(|a, b| score(a).total_cmp(&score(b)));
    best.map_or(Move::Roll, |outlook| outlook.choice)
}

/// The chance of winning after each of the options, in their order.
pub fn hint(rules: &PayDay, state: &State) -> Vec<f64> {
    play_out(rules, state, &rules.options(state), HINT_BUDGET)
        .iter()
        .map(|outlook| outlook.chances[state.turn])
        .collect()
}

/// Each seat's chance of winning.
pub fn chances(rules: &PayDay, state: &State) -> Vec<f64> {
    play_out(rules, state, &[normal_move(rules, state)], HINT_BUDGET / 2).remove(0).chances
}
