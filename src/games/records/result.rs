//! How one game went for one person.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Achievement;
use crate::dice::Seed;
use crate::games::adventure::{Outcome, Run};
use crate::games::is_default;
use crate::games::payday::{Seat, Table};
use crate::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    pub id: String,
    #[serde(default, deserialize_with = "text::whole_number", skip_serializing_if = "is_default")]
    pub seat: Seat,
    #[serde(flatten)]
    pub mode: Mode,
    #[serde(flatten)]
    pub ended: Moment,
    pub seed: Seed,
    pub player: String,
    pub outcome: Ending,
    /// Health and weapons, or in PayDay, net worth.
    #[serde(deserialize_with = "text::whole_number")]
    pub score: i64,
    pub assisted: bool,
    /// How it went, in a sentence.
    pub text: String,
    /// The ids of those that this game earns by itself.
    #[serde(default)]
    pub achievements: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mode {
    pub game: Game,
    /// For a Delve. An adventure without one is Classic.
    #[serde(
        default,
        deserialize_with = "text::optional_whole_number",
        skip_serializing_if = "is_default"
    )]
    pub depth: Option<u8>,
    /// For PayDay, the board's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub board: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    Adventure,
    Payday,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub when: Timestamp,
    /// The day on the player's own calendar.
    pub date: Date,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Won,
    Drawn,
    Lost,
}

/// The day whose daily has that seed.
pub fn daily_date(seed: &Seed) -> Option<Date> {
    let date = seed.as_str().strip_prefix("daily-")?;
    date.parse().ok().filter(|day: &Date| day.to_string() == date)
}

impl Mode {
    pub fn is_classic(&self) -> bool {
        self.game == Game::Adventure && self.depth.is_none()
    }
}

fn ids(achievements: Vec<Achievement>) -> Vec<String> {
    achievements.into_iter().map(|achievement| achievement.id().to_owned()).collect()
}

impl GameResult {
    pub fn of_run(run: &Run, ended: Moment, text: String) -> Self {
        let depth = run.rules().delve().map(|delve| delve.depth());
        Self {
            id: run.id.clone(),
            seat: 0,
            mode: Mode { game: Game::Adventure, depth, board: String::new() },
            ended,
            seed: run.record.seed().clone(),
            player: run.identity.short_name(),
            outcome: if run.state().outcome == Outcome::Won { Ending::Won } else { Ending::Lost },
            score: run.state().score(),
            assisted: run.assisted,
            text,
            achievements: ids(Achievement::of_run(run)),
        }
    }

    pub fn of_seat(table: &Table, seat: Seat, ended: Moment, text: String) -> Self {
        let state = table.record.state();
        let worth = state.players[seat].net_worth();
        let outcome = match state.leader() {
            Some(winner) if winner == seat => Ending::Won,
            _ if state.players.iter().all(|other| other.net_worth() <= worth) => Ending::Drawn,
            _ => Ending::Lost,
        };
        Self {
            id: table.id.clone(),
            seat,
            mode: Mode { game: Game::Payday, depth: None, board: table.board().name.clone() },
            ended,
            seed: table.record.seed().clone(),
            player: table.seats[seat].identity.short_name(),
            outcome,
            score: worth.0,
            assisted: table.assisted,
            text,
            achievements: ids(Achievement::of_seat(table, seat)),
        }
    }

    /// Whether this was an assisted game in the same dungeon as `run`.
    pub fn had_help_with(&self, run: &Run) -> bool {
        let is_there =
            run.rules().delve().is_some_and(|delve| self.mode.depth == Some(delve.depth()));
        self.assisted && is_there && self.seed == *run.record.seed()
    }

    pub fn is_clean_win(&self) -> bool {
        self.outcome == Ending::Won && !self.assisted
    }

    /// The day whose daily this was. It must have ended on that day, or gone on into the next.
    pub fn daily(&self) -> Option<Date> {
        let day = daily_date(&self.seed).filter(|_| self.mode.depth == Some(0))?;
        [Some(day), day.tomorrow().ok()].contains(&Some(self.ended.date)).then_some(day)
    }
}
