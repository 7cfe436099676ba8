//! Looking ahead by playing the game out many times from the visible position.
//!
//! Nothing here is given the seed or the game's generator, so it cannot know what the dice will do.

use super::{Move, PayDay, Phase, State, Style};
use crate::dice::{Generator, Seed};
use crate::games::{Rules, Unheard};

/// Budgets, in turns played. They are fixed, and not times, so that a seeded game repeats.
const FOR_HARD: u64 = 150_000;
pub(super) const FOR_COACH: u64 = 600_000;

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
    merit: f64,
}

/// Each of `choices`, followed by Normal play from everybody.
pub(super) fn look(rules: &PayDay, from: &State, choices: &[Move], budget: u64) -> Vec<Outlook> {
    let (board, seat) = (rules.board(), from.turn);
    let squares_left = |player: &super::state::Player| {
        (usize::from(board.paydays.saturating_sub(player.paydays)) * board.squares.len())
            .saturating_sub(player.square)
    };
    let turns = from.players.iter().map(squares_left).sum::<usize>() as u64 / 3 + 2;
    let games = (budget / turns / choices.len().max(1) as u64).clamp(20, MOST_GAMES);
    let narrow = (board.wages.0 as f64 / 8.0).max(1.0);
    let seed = Seed::new("");
    let look = |choice: &Move| {
        let (mut state, mut wins, mut merit) = (from.clone(), vec![0_u32; from.players.len()], 0.0);
        let mut luck: Vec<Generator> = Vec::new();
        for game in 0..games {
            // Every choice meets the same luck, seat by seat, so that what differs is the choice.
            luck.clear();
            luck.extend((0..wins.len() as u64).map(|own| {
                Generator::stream(&seed, (u64::from(from.turns) << 32) + game * 8 + own)
            }));
            state.reset_to(from);
            let mut next = *choice;
            while let turn = state.turn
                && state.phase != Phase::Over
                && rules.play(&mut state, &next, &mut luck[turn], &mut Unheard).is_ok()
            {
                next = Style::Normal.choose(rules, &state);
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
            merit += lead / (lead.abs() + narrow);
        }
        Outlook {
            choice: *choice,
            chances: wins.iter().map(|wins| f64::from(*wins) / games as f64).collect(),
            games,
            merit,
        }
    };
    choices.iter().map(look).collect()
}

fn finest(outlooks: &[Outlook]) -> Option<&Outlook> {
    outlooks.iter().rev().max_by(|a, b| a.merit.total_cmp(&b.merit))
}

/// Hard's choice.
pub(super) fn best(rules: &PayDay, state: &State) -> Move {
    finest(&look(rules, state, &rules.options(state), FOR_HARD))
        .map_or(Move::Roll, |outlook| outlook.choice)
}

/// The chance of winning after each of the options, in their order.
pub fn hint(rules: &PayDay, state: &State) -> Vec<f64> {
    look(rules, state, &rules.options(state), FOR_COACH)
        .iter()
        .map(|outlook| outlook.chances[state.turn])
        .collect()
}

/// Each seat's chance of winning.
pub fn chances(rules: &PayDay, state: &State) -> Vec<f64> {
    look(rules, state, &[Style::Normal.choose(rules, state)], FOR_COACH / 2).remove(0).chances
}
