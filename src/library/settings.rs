//! What the window remembers between launches.

use serde::{Deserialize, Serialize};

use super::{Error, Library, RosterName};
use crate::games::adventure::{Outcome, Run};
use crate::roster::{CharacterId, Order};
use crate::store::{Format, Unknown};
use crate::text::whole_number;

const FORMAT: Format = Format { name: "hearthside-settings", version: 1, megabytes: 1 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(deserialize_with = "whole_number")]
    pub width: u16,
    #[serde(deserialize_with = "whole_number")]
    pub height: u16,
    pub maximized: bool,
    pub roster: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<CharacterId>,
    pub page: Page,
    pub order: Order,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub group_by_tag: bool,
    pub pace: Pace,
    /// Whether the games make no sound.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub muted: bool,
    /// Whether PayDay shows each player's chance of winning.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub show_chances: bool,
    /// The ids of the games' tips that have been shown, and `all` if no more are wanted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tips_seen: Vec<String>,
    /// Whether the sheet asks what the player's own dice show, in place of rolling.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub own_dice: bool,
    /// The id of the ruleset that a character was last made in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ruleset: Option<String>,
    pub best_run: Option<BestRun>,
    #[serde(flatten)]
    unknown: Unknown,
}

/// The highest score that anybody has retired from Classic with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestRun {
    #[serde(deserialize_with = "whole_number")]
    pub score: i64,
    pub text: String,
}

impl BestRun {
    /// The run's claim to the record, if it is one of Classic that ended in retiring.
    pub fn of(run: &Run, describe: fn(&Run) -> String) -> Option<Self> {
        let retired = run.rules().delve().is_none() && run.state().outcome == Outcome::Won;
        retired.then(|| Self { score: run.state().score(), text: describe(run) })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    #[default]
    Roster,
    Adventure,
    PayDay,
    Compendium,
    Table,
}

/// How fast the games are animated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: 1280,
            height: 720,
            maximized: false,
            roster: RosterName::main().as_str().to_owned(),
            selected: None,
            page: Page::default(),
            order: Order::default(),
            group_by_tag: false,
            pace: Pace::default(),
            muted: false,
            show_chances: false,
            tips_seen: Vec::new(),
            own_dice: false,
            ruleset: None,
            best_run: None,
            unknown: Unknown::new(),
        }
    }
}

impl Library {
    /// The stored settings, or the defaults if they cannot be read.
    pub fn settings(&self) -> Settings {
        self.stored_settings().unwrap_or_default()
    }

    pub(super) fn stored_settings(&self) -> Result<Settings, Error> {
        let stored = FORMAT.load::<Settings>(&self.folders.settings())?;
        let mut settings = stored.map(|(settings, _)| settings).unwrap_or_default();
        Format::drop_header(&mut settings.unknown);
        Ok(settings)
    }

    /// Keeps `run` as the best, if it is.
    pub fn offer_best_run(&self, run: BestRun) -> Result<(), Error> {
        self.save_settings(&Settings { best_run: Some(run), ..self.settings() })
    }

    /// A better run that is already stored, by another process, stays.
    pub(super) fn save_settings(&self, settings: &Settings) -> Result<(), Error> {
        let lock = self.folders.lock(&self.folders.settings())?;
        let mut settings = settings.clone();
        match FORMAT.load::<Settings>(lock.path()) {
            Ok(stored) => {
                let runs = settings
                    .best_run
                    .take()
                    .into_iter()
                    .chain(stored.and_then(|(stored, _)| stored.best_run));
                settings.best_run = runs.max_by_key(|run| run.score);
            }
            Err(error) if error.file_error().is_none() || error.is_newer() => {
                return Err(error.into());
            }
            Err(_) => drop(lock.copy_aside(&self.folders.set_aside())?),
        }
        lock.replace(&FORMAT.encode(&settings, lock.path())?, None)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn the_settings_of_format_version_1_open_whole() {
        let (_folder, library) = Library::scratch();
        fs::write(
            library.folders.settings(),
            include_str!("../../tests/fixtures/v1/settings.json"),
        )
        .unwrap();
        let settings = library.settings();
        assert_eq!(
            (settings.width, settings.height, settings.order),
            (900, 640, Order::Profession)
        );
        assert_eq!((settings.roster.as_str(), settings.pace), ("Main", Pace::Fast));
        assert_eq!(settings.best_run.unwrap().score, 4);
    }

    #[test]
    fn a_size_that_a_tool_has_rewritten_is_read() {
        let (_folder, library) = Library::scratch();
        let stored =
            r#"{"format": "hearthside-settings", "version": 1, "width": 900.0, "height": "640"}"#;
        fs::write(library.folders.settings(), stored).unwrap();
        assert_eq!((library.settings().width, library.settings().height), (900, 640));
    }

    #[test]
    fn damaged_settings_are_set_aside_and_newer_ones_left_alone() {
        let (_folder, library) = Library::scratch();
        let path = library.folders.settings();
        fs::write(&path, "{oops").unwrap();
        assert_eq!(library.settings(), Settings::default());
        library.save_settings(&Settings::default()).unwrap();
        let kept = fs::read_dir(library.folders.set_aside()).unwrap().next().unwrap().unwrap();
        assert_eq!(fs::read(kept.path()).unwrap(), b"{oops");

        let newer = r#"{"format": "hearthside-settings", "version": 99}"#;
        fs::write(&path, newer).unwrap();
        assert!(library.save_settings(&Settings::default()).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), newer);
    }
}
