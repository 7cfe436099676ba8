//! Records and achievements in words.

use tr::tr;

use crate::games::payday::Money;
use crate::games::records::{Achievement, Daily, Game, GameResult, Mode, Standing, Streak};
use crate::text::{grouped, joined, name};
use crate::wording::display::display;

display!(Achievement, |achievement| match achievement {
    Self::WinDelve => tr!("Back Alive"),
    Self::WinDepth1 => tr!("Going Down"),
    Self::WinDepth3 => tr!("Deeper Still"),
    Self::WinDepth5 => tr!("Rock Bottom"),
    Self::HamFinish => tr!("Ham-Fisted"),
    Self::OneHealth => tr!("By a Whisker"),
    Self::WellFed => tr!("Well Fed"),
    Self::ThreeJars => tr!("Lucky Dip"),
    Self::TwentyLayers => tr!("Layer Cake"),
    Self::ThreePowers => tr!("All Teeth and Weather"),
    Self::UnhurtByBoss => tr!("Not a Scratch"),
    Self::UseForge => tr!("Smith"),
    Self::ClassicHundred => tr!("Quit While Ahead"),
    Self::WinPayDay => tr!("In the Black"),
    Self::BigJackpot => tr!("Jackpot!"),
    Self::NoLoan => tr!("Never a Borrower"),
    Self::BeatHard => tr!("Giant Killer"),
    Self::WinAuctions => tr!("Talk of the Town"),
    Self::TopPrice => tr!("Top of the Market"),
    Self::ThreeWins => tr!("Hat Trick"),
    Self::ThreeDailies => tr!("Creature of Habit"),
    Self::TenGames => tr!("Just One More"),
});

pub fn how_to_earn(achievement: Achievement) -> String {
    match achievement {
        Achievement::WinDelve => tr!("Win a Delve"),
        Achievement::WinDepth1 => tr!("Win at depth 1"),
        Achievement::WinDepth3 => tr!("Win at depth 3"),
        Achievement::WinDepth5 => tr!("Win at depth 5"),
        Achievement::HamFinish => tr!("Beat the last boss with the ham"),
        Achievement::OneHealth => tr!("Win a Delve with 1 health"),
        Achievement::WellFed => tr!("Win a Delve with 8 health or more"),
        Achievement::ThreeJars => tr!("Open three jars, and win"),
        Achievement::TwentyLayers => tr!("Come home with a weapon of twenty layers"),
        Achievement::ThreePowers => tr!("Come home with flame, frost and fang on one weapon"),
        Achievement::UnhurtByBoss => tr!("Beat a boss unhurt"),
        Achievement::UseForge => tr!("Move a layer at the forge, and win"),
        Achievement::ClassicHundred => tr!("Retire from Classic with a score of 100"),
        Achievement::WinPayDay => tr!("Win at PayDay"),
        Achievement::BigJackpot => tr!("Win a jackpot of $1,000 or more"),
        Achievement::NoLoan => tr!("Win a Full Month or Market Town, and never borrow"),
        Achievement::BeatHard => tr!("Win against a hard rival"),
        Achievement::WinAuctions => tr!("Win Market Town at a table of four or more"),
        Achievement::TopPrice => tr!("Sell a deal at a price of 160%"),
        Achievement::ThreeWins => tr!("Win three games in a row, Classic aside"),
        Achievement::ThreeDailies => tr!("Win the daily three days running"),
        Achievement::TenGames => tr!("Finish ten games"),
    }
}

display!(Mode, |mode| match (mode.game, mode.depth) {
    (Game::Payday, _) => tr!("PayDay, {board}", board = name(&mode.board, 40)),
    (_, None) => tr!("Classic"),
    (_, Some(0)) => tr!("Delve"),
    (_, Some(depth)) => tr!("Depth {depth}", depth),
});

display!(Daily, |daily| match daily {
    Self::Lost => tr!("lost"),
    Self::Assisted => tr!("won, assisted"),
    Self::Won => tr!("won"),
});

pub fn score(result: &GameResult) -> String {
    match result.mode.game {
        Game::Payday => Money(result.score).to_string(),
        Game::Adventure => grouped(result.score.unsigned_abs()),
    }
}

pub fn wins(won: usize, played: usize) -> String {
    tr!("Won {won} of {n} game" | "Won {won} of {n} games" % played, won)
}

/// `Won 3 of 5 games · Best 41, by Mira · Longest streak 2`.
pub fn standing(Standing { played, won, best, streak }: &Standing) -> String {
    let best = best.map(|best| {
        tr!("Best {score}, by {who}", score = score(best), who = name(&best.player, 40))
    });
    let streak =
        (streak.longest > 1).then(|| tr!("Longest streak {longest}", longest = streak.longest));
    joined([wins(*won, *played)].into_iter().chain(best).chain(streak), " · ")
}

pub fn streak(Streak { current, longest }: Streak) -> String {
    tr!("Winning streak: {current}, longest {longest}", current, longest)
}

pub fn daily_streak(Streak { current, longest }: Streak) -> String {
    tr!("Daily streak: {current}, longest {longest}", current, longest)
}

pub fn earned(count: usize) -> String {
    tr!("{count} of {all} achievements", count, all = Achievement::ALL.len())
}

pub fn newly_earned(achievements: &[Achievement]) -> String {
    let names = joined(achievements.iter().map(Achievement::to_string), ", ");
    tr!("Achievement: {names}" | "Achievements: {names}" % achievements.len(), names)
}
