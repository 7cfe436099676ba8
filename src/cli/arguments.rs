//! The commands and their flags. Help, the man page and completions all come from here.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tr::tr;

use super::failure::misuse;
use super::flags::{Fields, SeedFlag};
use super::language;
use crate::text::UnknownName;

/// Rosters of role-playing characters, and games for them to play
///
/// With no command, Hearthside opens its window. Commands need no display, and are safe to run
/// while the window is open.
#[derive(Debug, Parser)]
#[command(
    name = "hearthside",
    version,
    after_help = "Data is kept in hearthside/ under XDG_DATA_HOME (usually ~/.local/share).\n\
                  Exit status: 0 done, 1 failed, 2 bad usage."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Files to preview in the window, to import them
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The roster to use [default: Main]
    #[arg(long, global = true, value_name = "NAME", allow_hyphen_values = true)]
    pub roster: Option<String>,
    /// Print exactly one JSON value
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the characters of a roster, by name
    List {
        /// Only those with all these words in their name, race, profession, tags or description
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        search: Option<String>,
    },
    /// Show one character
    Show {
        /// The character's id or name
        who: String,
        /// Say where each number comes from
        #[arg(long)]
        explain: bool,
    },
    /// Set characters side by side in a table
    Party {
        /// Their ids or names [default: everybody]
        who: Vec<String>,
    },
    /// Make up characters, and add them
    Generate {
        /// How many, up to 1,000
        #[arg(long, default_value_t = 1, value_name = "N")]
        count: usize,
        /// Their ruleset [default: classic]
        #[arg(long, value_name = "ID")]
        ruleset: Option<String>,
        /// Their level, in a ruleset that has levels
        #[arg(long, default_value_t = 1)]
        level: u32,
        /// Tags for them all, separated by commas
        #[arg(long, default_value = "", hide_default_value = true)]
        tags: String,
        #[command(flatten)]
        seed_flag: SeedFlag,
    },
    /// Play from a character's sheet: damage, rests, gear, bonuses, rolls and levels
    Sheet {
        /// The character's id or name
        who: String,
        #[command(subcommand)]
        command: super::sheet::Command,
    },
    /// List the choices that a character has left, with their options
    Choices {
        /// The character's id or name
        who: String,
        /// Also those that are made, and the options that the rules do not allow
        #[arg(long)]
        all: bool,
    },
    /// Prepare an encounter, and run its fight
    #[command(subcommand)]
    Encounter(super::encounter::Command),
    /// Estimate how a fight will go, by playing it out many times
    Forecast(super::forecast::Arguments),
    /// List the rulesets, or check or add one
    Rulesets {
        #[command(subcommand)]
        command: Option<super::rulesets::Command>,
    },
    /// Look up spells, monsters, items, features and rules
    #[command(subcommand)]
    Compendium(super::compendium::Command),
    /// List the packs of compendium entries, or check, add, export or remove one
    Packs {
        #[command(subcommand)]
        command: Option<super::packs::Command>,
    },
    /// Add a character, making the roster if need be
    Add(Fields),
    /// Change a character
    Edit {
        /// The character's id or name
        who: String,
        #[command(flatten)]
        fields: Fields,
    },
    /// Delete a character
    Delete {
        /// The character's id or name
        who: String,
        /// Do not ask first; needed when not run from a terminal
        #[arg(long, short)]
        yes: bool,
    },
    /// Bring characters in from files
    Import(super::exchange::Import),
    /// Write characters to a file, for another tool or for paper
    Export(super::exchange::Export),
    /// List the rosters
    Rosters,
    /// List a roster's backups, or restore one
    Restore {
        /// The backup's id, as listed, or the path of a saved copy, such as ./copy.json
        backup: Option<String>,
    },
    /// Merge another copy of the roster into it, such as a sync tool's conflict copy
    Merge(super::merge::Merge),
    /// List the fields that were changed two ways, or pick their values
    Conflicts(super::merge::Conflicts),
    /// Roll dice, and show each die
    Roll(super::dice::Roll),
    /// Work out the exact odds of a roll
    Odds(super::dice::Odds),
    /// Play, solve or simulate the adventure
    #[command(subcommand)]
    Adventure(super::adventure::Command),
    /// Play or simulate the board game
    #[command(subcommand)]
    Payday(super::payday::Command),
    /// Print the history of games, with bests, streaks and achievements
    Records,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(hide = true)]
    Manual,
}

impl Arguments {
    /// The commands and flags, with their help in the user's language.
    pub fn program() -> clap::Command {
        language::translated(Self::command())
    }

    /// Bad usage, or a request for help, ends the process.
    pub fn read(words: impl IntoIterator<Item = OsString>) -> Self {
        let found = Self::program().try_get_matches_from(words);
        let read = found.and_then(|mut found| Self::from_arg_matches_mut(&mut found));
        read.unwrap_or_else(|error| match language::complaint(&error) {
            Some(words) => exit_saying(&words),
            None => error.exit(),
        })
    }
}

impl Command {
    /// Whether it reads or changes the characters of a roster.
    pub fn uses_characters(&self) -> bool {
        match self {
            Self::Merge(asked) => !asked.dry_run,
            Self::Rulesets { .. }
            | Self::Compendium(_)
            | Self::Packs { .. }
            | Self::Rosters
            | Self::Restore { .. }
            | Self::Roll(_)
            | Self::Odds(_)
            | Self::Adventure(_)
            | Self::Payday(_)
            | Self::Records
            | Self::Completions { .. }
            | Self::Manual => false,
            _ => true,
        }
    }
}

/// A word that is neither a command nor a file is most likely a mistyped command.
pub fn unknown_word(word: &Path) -> clap::Error {
    let (command, typed) = (Arguments::command(), word.to_string_lossy());
    let known =
        command.get_subcommands().filter(|one| !one.is_hide_set()).map(clap::Command::get_name);
    misuse(tr!("there is no command or file {name}", name = UnknownName::new(&typed, known)))
}

/// Ends the process with status 2, after printing `error` and how to call the program.
pub fn exit_with_usage(error: clap::Error) -> ! {
    match language::complaint(&error) {
        Some(words) => exit_saying(&words),
        None => error.format(&mut Arguments::command()).exit(),
    }
}

fn exit_saying(complaint: &str) -> ! {
    let _ = writeln!(std::io::stderr(), "{complaint}");
    std::process::exit(2)
}
