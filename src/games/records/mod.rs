//! Every game that has been finished, and what they add up to: bests, streaks, dailies and achievements.

mod achievement;
mod result;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use achievement::Achievement;
pub use result::{Ending, Game, GameResult, Mode, Moment, daily_date};

use super::adventure::DEEPEST;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    /// Oldest first.
    pub games: Vec<GameResult>,
}

/// How one mode has gone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing<'a> {
    pub played: usize,
    pub won: usize,
    /// The unassisted win with the highest score.
    pub best: Option<&'a GameResult>,
    pub streak: Streak,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Streak {
    pub current: usize,
    pub longest: usize,
}

/// How a day's daily went, at best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Daily {
    Lost,
    Assisted,
    Won,
}

impl Streak {
    fn then(self, goes_on: bool) -> Self {
        let current = if goes_on { self.current + 1 } else { 0 };
        Self { current, longest: self.longest.max(current) }
    }
}

impl Records {
    /// Says whether that changed anything. A game that was undone and ended another way keeps its
    /// later ending.
    pub fn add(&mut self, result: GameResult) -> bool {
        let is_it = |known: &GameResult| known.id == result.id && known.seat == result.seat;
        let known = self.games.iter().rposition(is_it);
        let ending = |of: &GameResult| (of.outcome, of.score, of.assisted);
        if known.is_some_and(|at| ending(&self.games[at]) == ending(&result)) {
            return false;
        }
        known.map(|at| self.games.remove(at));
        self.games.push(result);
        true
    }

    /// One result for each game: where several people shared a table, the best of theirs.
    pub fn each_game(&self) -> impl DoubleEndedIterator<Item = &GameResult> {
        let tables = self.games.chunk_by(|a, b| a.id == b.id);
        tables.filter_map(|table| table.iter().max_by_key(|result| result.score))
    }

    pub fn standings(&self) -> BTreeMap<&Mode, Standing<'_>> {
        let mut all = BTreeMap::<_, Standing>::new();
        for result in self.each_game() {
            let standing = all.entry(&result.mode).or_default();
            standing.played += 1;
            standing.won += usize::from(result.outcome == Ending::Won);
            standing.streak = standing.streak.then(result.is_clean_win());
            if result.is_clean_win() && standing.best.is_none_or(|best| result.score > best.score) {
                standing.best = Some(result);
            }
        }
        all
    }

    /// Unassisted wins in a row, in any game but Classic, which nobody need lose.
    pub fn streak(&self) -> Streak {
        let contests = self.each_game().filter(|result| !result.mode.is_classic());
        contests.fold(Streak::default(), |streak, result| streak.then(result.is_clean_win()))
    }

    pub fn dailies(&self) -> BTreeMap<Date, Daily> {
        let mut days = BTreeMap::new();
        for (day, result) in self.games.iter().filter_map(|result| Some((result.daily()?, result)))
        {
            let daily = match result.outcome {
                Ending::Won if result.assisted => Daily::Assisted,
                Ending::Won => Daily::Won,
                _ => Daily::Lost,
            };
            days.entry(day)
                .and_modify(|best: &mut Daily| *best = daily.max(*best))
                .or_insert(daily);
        }
        days
    }

    /// Dailies won on days in a row. It is still current if today's is yet to be won.
    pub fn daily_streak(&self, today: Date) -> Streak {
        let (mut streak, mut last) = (Streak::default(), None);
        for (day, _) in self.dailies().into_iter().filter(|(_, daily)| *daily == Daily::Won) {
            if last != day.yesterday().ok() {
                streak = streak.then(false);
            }
            (streak, last) = (streak.then(true), Some(day));
        }
        if last >= today.yesterday().ok() { streak } else { streak.then(false) }
    }

    /// The deepest depth that may be played. An assisted win opens the next one too.
    pub fn deepest_open(&self) -> u8 {
        let wins = self.games.iter().filter(|result| result.outcome == Ending::Won);
        let next = wins.filter_map(|result| result.mode.depth).map(|depth| depth.saturating_add(1));
        next.max().unwrap_or(0).min(DEEPEST)
    }

    pub fn has(&self, achievement: Achievement) -> bool {
        match achievement {
            Achievement::TenGames => self.each_game().count() >= 10,
            Achievement::ThreeWins => self.streak().longest >= 3,
            Achievement::ThreeDailies => self.daily_streak(Date::MAX).longest >= 3,
            _ => self
                .games
                .iter()
                .flat_map(|result| &result.achievements)
                .any(|id| id == achievement.id()),
        }
    }

    pub fn achievements(&self) -> Vec<Achievement> {
        Achievement::ALL.into_iter().filter(|achievement| self.has(*achievement)).collect()
    }
}
