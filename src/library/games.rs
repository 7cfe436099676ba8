//! Saved games and board files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, Library, RosterName};
use crate::dice::Seed;
use crate::games::adventure::{Knack, Run};
use crate::games::payday::{Board, Table};
use crate::games::records::{Ending, Game, GameResult};
use crate::games::{Origin, PlayerIdentity, SavedGameError};
use crate::roster::{Character, Deed};
use crate::store::{self, Damage, FileError, Format};

const BOARD: Format = Format { name: "hearthside-payday-board", version: 3, megabytes: 1 };

/// A game that has one place where it is saved.
pub trait Saved: Serialize + DeserializeOwned + Send + Sync + 'static {
    const SLOT: &str;
    const FORMAT: &str;
    const VERSION: u64;

    /// Checks what parsing does not.
    fn validate(&self) -> Result<(), SavedGameError> {
        Ok(())
    }
}

impl Saved for Table {
    const SLOT: &str = "payday";
    const FORMAT: &str = "hearthside-payday-game";
    const VERSION: u64 = 3;

    fn validate(&self) -> Result<(), SavedGameError> {
        self.check()
    }
}

impl Saved for Run {
    const SLOT: &str = "adventure";
    const FORMAT: &str = "hearthside-adventure-run";
    const VERSION: u64 = 2;
}

fn format_of<G: Saved>() -> Format {
    Format { name: G::FORMAT, version: G::VERSION, megabytes: 256 }
}

/// What was found where a game is saved.
#[derive(Debug)]
pub enum Resumed<G> {
    Nothing,
    Game(Box<G>),
    /// The file was damaged and has been moved.
    SetAside {
        error: Error,
        moved_to: PathBuf,
    },
    /// The file must be left where it is, so no new game can be saved.
    Blocked(Vec<Error>),
}

type Write = dyn Fn(&Library) -> Result<(), Error> + Send + Sync;

/// A game of any kind on its way to disk.
#[derive(Clone)]
pub struct Save {
    pub(super) slot: String,
    pub(super) write: Arc<Write>,
}

impl Save {
    pub fn of<G: Saved>(game: Arc<G>) -> Self {
        let write = move |library: &Library| {
            let lock = library.folders.lock(&library.game_path(G::SLOT))?;
            lock.replace(&format_of::<G>().encode(&*game, lock.path())?, None)?;
            Ok(())
        };
        Self { slot: G::SLOT.into(), write: Arc::new(write) }
    }
}

impl std::fmt::Debug for Save {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Save({})", self.slot)
    }
}

impl Library {
    fn game_path(&self, slot: &str) -> PathBuf {
        self.folders.games().join(format!("{slot}.json"))
    }

    /// The knacks of a character's highest attributes, as their ruleset gives them.
    pub fn knacks(&self, character: &Character) -> Vec<Knack> {
        let ruleset = self.ruleset_or_missing(&character.ruleset);
        let sheet = character.sheet(&ruleset);
        let scores =
            || character.scores(&sheet).filter_map(|one| Some((one.attribute?, one.score)));
        let highest = scores().map(|(_, score)| score).max();
        let tied = scores().filter(|(_, score)| Some(*score) == highest);
        let mut knacks: Vec<Knack> =
            tied.filter_map(|(attribute, _)| Knack::from_id(attribute.knack.as_deref()?)).collect();
        knacks.dedup();
        knacks
    }

    pub fn resume<G: Saved>(&self) -> Resumed<G> {
        let path = self.game_path(G::SLOT);
        let present = self.folders.require_present();
        let found = present.and_then(|()| store::read(&path, format_of::<G>().megabytes));
        let read = found.and_then(|found| {
            let game = found.map(|(bytes, _)| decode_game::<G>(&bytes));
            game.transpose().map_err(|error| error.in_file(&path))
        });
        let error = match read {
            Ok(None) => return Resumed::Nothing,
            Ok(Some(game)) => return Resumed::Game(game.into()),
            Err(error) if error.file_error().is_none() || error.is_newer() => {
                return Resumed::Blocked(vec![error.into()]);
            }
            Err(error) => error,
        };
        match self.folders.lock(&path).and_then(|lock| lock.set_aside(&self.folders.set_aside())) {
            Ok(moved_to) => Resumed::SetAside { error: error.into(), moved_to },
            Err(stuck) => Resumed::Blocked(vec![error.into(), stuck.into()]),
        }
    }
}

/// The built-in board of that name, or else the one in that file.
pub fn board(name_or_path: &Path) -> Result<Board, Error> {
    if name_or_path == Path::new("mini") {
        return Ok(Board::mini());
    }
    if name_or_path == Path::new("month") {
        return Ok(Board::month());
    }
    if name_or_path == Path::new("town") {
        return Ok(Board::town());
    }
    let (bytes, _) = store::read(name_or_path, BOARD.megabytes)?
        .ok_or_else(|| Error::NoBoard(name_or_path.to_owned()))?;
    Ok(decode_board(&bytes).map_err(|error| error.in_file(name_or_path))?)
}

pub fn decode_board(bytes: &[u8]) -> Result<Board, FileError> {
    let board: Board = BOARD.decode(bytes)?;
    board.check().map_err(Damage::contents)?;
    Ok(board)
}

pub fn decode_game<G: Saved>(bytes: &[u8]) -> Result<G, FileError> {
    let game: G = format_of::<G>().decode(bytes)?;
    game.validate().map_err(Damage::contents)?;
    Ok(game)
}

/// The same for everybody whose calendar shows the same day.
pub fn daily_seed() -> Seed {
    Seed::new(&format!("daily-{}", super::records::now().date))
}

/// An id for a game that is about to begin.
pub fn new_game_id() -> String {
    super::new_id().to_string()
}

/// A roster character as a game knows them.
pub fn identity_of(character: &Character, roster: &RosterName) -> PlayerIdentity {
    let portrait = character.portrait.as_ref().map(ToString::to_string);
    let origin =
        Origin { roster: roster.as_str().to_owned(), id: character.id.to_string(), portrait };
    PlayerIdentity { name: character.name.clone(), origin: Some(origin) }
}

/// The chronicle's entry for a game, which may tell it at more length than the records do.
pub fn deed_of(result: &GameResult, text: String) -> Deed {
    Deed {
        id: result.id.clone(),
        game: if result.mode.game == Game::Payday { Table::SLOT } else { Run::SLOT }.to_owned(),
        when: result.ended.when,
        text,
        won: Some(result.outcome == Ending::Won),
        achievements: result.achievements.clone(),
        unknown: Default::default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::payday::{Move, play_scripted};
    use std::fs;

    const VERSION_1: &str = include_str!("../../tests/fixtures/v1/payday.json");

    fn resume(saved: &str) -> (Resumed<Table>, bool) {
        let (_folder, library) = Library::scratch();
        fs::create_dir(library.folders.games()).unwrap();
        fs::write(library.game_path("payday"), saved).unwrap();
        (library.resume(), library.game_path("payday").exists())
    }

    #[test]
    fn a_full_month_of_format_version_2_resumes_whole_and_plays_to_its_end() {
        let stored = include_str!("../../tests/fixtures/v2/payday.json");
        let (Resumed::Game(mut table), true) = resume(stored) else { panic!("not resumed") };
        let stored: serde_json::Value = serde_json::from_str(stored).unwrap();
        let kept = serde_json::to_value(&table).unwrap();
        assert!(kept.as_object().unwrap().iter().all(|(key, value)| stored[key] == *value));
        assert!(table.seats.iter().map(|seat| &seat.identity.name).eq(["Mira", "Zoë", "Computer"]));
        table.seats.iter_mut().for_each(|seated| seated.computer = true);
        while table.is_automatic(true) {
            table.play_turn(true);
        }
        assert!(table.is_over());
    }

    #[test]
    fn a_payday_game_of_format_version_1_resumes_and_plays_on_as_its_seed_says() {
        let (Resumed::Game(mut table), true) = resume(VERSION_1) else { panic!("not resumed") };
        assert_eq!(
            (table.seats[0].identity.name.as_str(), table.record.state().turns),
            ("Mira", 6)
        );
        while table.play_on(Move::Roll).is_ok() {}
        let (straight, _) = play_scripted(table.record.rules(), &[], table.record.seed(), &[], &[]);
        assert_eq!(*table.record.state(), straight);
    }

    #[test]
    fn runs_of_format_version_1_resume_and_play_on() {
        let resume = |saved: &str| {
            let (_folder, library) = Library::scratch();
            crate::store::write_whole(&library.game_path("adventure"), saved.as_bytes()).unwrap();
            let Resumed::Game(run) = library.resume::<Run>() else { panic!("not resumed") };
            run
        };
        let status = |run: &Run| {
            let weapons = run
                .state()
                .weapons()
                .map(|(_, one)| format!("; {} {}", one.description(), one.stats()));
            run.state().health.to_string() + &weapons.collect::<String>()
        };
        let classic = resume(include_str!("../../tests/fixtures/v1/adventure-classic.json"));
        assert_eq!(status(&classic), "13; magic, diamond, iron, sword 8/6; gold, iron, ham 4/3");
        let mut delve = resume(include_str!("../../tests/fixtures/v1/adventure-delve.json"));
        assert_eq!(delve.rules().delve().unwrap().rules.knack, Some(Knack::Might));
        assert_eq!(
            status(&delve),
            "5; sword 2/1; diamond, iron, magic, gold, gold, diamond, iron, diamond, ham 15/6"
        );
        let answer = delve.hint().unwrap().answer;
        assert!(delve.record.play(answer).is_ok());
    }

    /// Reads a saved game, and sees that writing it again would lose nothing.
    fn read_whole<G: Saved>(stored: &str) -> G {
        let game: G = decode_game(stored.as_bytes()).unwrap();
        let mut stored: serde_json::Map<_, _> = serde_json::from_str(stored).unwrap();
        Format::drop_header(&mut stored);
        assert_eq!(serde_json::to_value(&game).unwrap(), serde_json::Value::Object(stored));
        game
    }

    #[test]
    fn a_run_at_a_depth_and_a_market_town_resume_whole_and_play_to_their_ends() {
        let mut run: Run = read_whole(include_str!("../../tests/fixtures/v2/adventure-depth.json"));
        while let Some(hint) = run.hint() {
            run.record.play(hint.answer).unwrap();
        }
        assert!(run.state().health > 0 && run.state().relics.len() == 3);

        let mut table: Table = read_whole(include_str!("../../tests/fixtures/v3/payday.json"));
        let board = decode_board(include_bytes!("../../tests/fixtures/v3/board.json")).unwrap();
        assert_eq!(*table.board(), board);
        table.seats.iter_mut().for_each(|seated| seated.computer = true);
        while table.is_automatic(true) {
            table.play_turn(true);
        }
        assert!(table.is_over());
    }

    #[test]
    fn a_board_file_may_name_its_schema() {
        let file = include_str!("../../resources/boards/mini.json");
        let named = file.replacen('{', r#"{"$schema": "board.schema.json","#, 1);
        assert_eq!(decode_board(named.as_bytes()).unwrap(), Board::mini());
        let schema = schemars::schema_for!(Board).to_value();
        assert_eq!(schema["properties"]["$schema"]["type"], "string");
        assert_eq!(schema["required"][0], "format");
    }

    #[test]
    fn a_damaged_game_is_set_aside_and_a_newer_one_left_alone() {
        let doctored = VERSION_1.replacen("\"turns\": 6", "\"turns\": 2", 1);
        assert!(
            matches!(resume(&doctored), (Resumed::SetAside { error, .. }, false) if error.to_string().contains("do not lead to"))
        );
        assert!(
            matches!(resume(&VERSION_1[..500]), (Resumed::SetAside { error, .. }, false) if error.to_string().contains("cut off"))
        );
        let newer = VERSION_1.replacen("\"version\": 1", "\"version\": 99", 1);
        assert!(
            matches!(resume(&newer), (Resumed::Blocked(why), true) if why[0].to_string().contains("newer"))
        );
    }
}
