//! The command line: arguments in, text or JSON out.

mod adventure;
mod arguments;
mod characters;
mod dice;
mod exchange;
mod manual;
mod merge;
mod output;
mod payday;
mod printed;
mod rosters;
mod rulesets;
mod sheet;
mod shell;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command, Luck};
use self::output::Output;
use crate::library::{self, Library, RosterName};
use crate::text;

pub enum Request {
    Command(Box<Invocation>),
    Window { roster: Option<String>, files: Vec<std::path::PathBuf> },
}

pub struct Invocation {
    command: Command,
    roster: Option<String>,
    json: bool,
}

/// Reads the arguments. Bad usage ends the process with status 2.
pub fn parse() -> Request {
    let words = dice::shield_minus_signs(std::env::args_os());
    let Arguments { command, files, roster, json } = Arguments::parse_from(words);
    if let Some(word) = files.iter().find(|file| command.is_some() || !file.exists()) {
        arguments::neither(word).exit();
    }
    match command {
        Some(command) => Request::Command(Box::new(Invocation { command, roster, json })),
        None if json => arguments::misuse("--json needs a command, such as `list`".into()).exit(),
        None => Request::Window { roster, files },
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Library(#[from] library::Error),
    #[error("Could not write the output: {0}.")]
    Output(#[from] io::Error),
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error("{0}")]
    Refused(String),
}

/// What every command works with.
struct Context {
    library: Library,
    roster: RosterName,
    out: Output,
}

pub fn run(invocation: Invocation) -> ExitCode {
    let Invocation { command, roster, json } = invocation;
    let open = || -> Result<Context, library::Error> {
        let library = Library::of_user()?;
        let roster = match (roster, &command) {
            (Some(typed), _) => library.roster_name(&typed)?,
            (None, Command::Merge(asked)) => {
                library.roster_of_copy(&asked.file)?.unwrap_or_else(RosterName::main)
            }
            (None, _) => RosterName::main(),
        };
        Ok(Context { library, roster, out: Output::new(json) })
    };
    let mut context = match open() {
        Ok(context) => context,
        Err(error) => return fail(&error.to_string()),
    };
    let uses_characters = command.uses_characters();
    let result = dispatch(command, &mut context);
    // Also after a failure, since the character that was asked for may be in the other copy.
    if uses_characters {
        merge::warn_of_copies(&context.library, &context.roster);
    }
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Usage(error)) => error.exit(),
        Err(Failure::Library(error)) => {
            fail(&format!("{error}{}", rosters::advice(&context, &error)))
        }
        Err(failure) => fail(&failure.to_string()),
    }
}

fn dispatch(command: Command, context: &mut Context) -> Result<(), Failure> {
    if matches!(
        command,
        Command::List { .. } | Command::Show { .. } | Command::Party { .. } | Command::Export(_)
    ) {
        rosters::warn_if_deleted(context);
    }
    match command {
        Command::List { search } => characters::list(context, search.as_deref()),
        Command::Show { who, explain } => characters::show(context, &who, explain),
        Command::Party { who } => characters::party(context, &who),
        Command::Generate { count, ruleset, level, tags, luck } => {
            characters::generate(context, count, ruleset.as_deref(), level, &tags, &luck)
        }
        Command::Sheet { who, command } => sheet::run(context, &who, &command),
        Command::Rulesets { command } => rulesets::run(context, command.as_ref()),
        Command::Add(fields) => characters::add(context, &fields),
        Command::Edit { who, fields } => characters::edit(context, &who, &fields),
        Command::Delete { who, yes } => characters::delete(context, &who, yes),
        Command::Import(asked) => exchange::import(context, &asked),
        Command::Export(asked) => exchange::export(context, &asked),
        Command::Rosters => rosters::list(context),
        Command::Restore { backup: None } => rosters::list_backups(context),
        Command::Restore { backup: Some(backup) } => rosters::restore(context, &backup),
        Command::Merge(asked) => merge::merge(context, &asked),
        Command::Conflicts(asked) => merge::conflicts(context, &asked),
        Command::Roll(arguments) => dice::roll(context, &arguments),
        Command::Odds(arguments) => dice::odds(context, &arguments),
        Command::Adventure(command) => adventure::run(context, &command),
        Command::Payday(command) => payday::run(context, &command),
        Command::Completions { shell } => manual::completions(shell, &mut context.out),
        Command::Manual => manual::page(&mut context.out),
    }?;
    Ok(context.out.flush()?)
}

/// The values in a flag's list. An error names the flag and the place in it.
fn items<T>(
    flag: &str,
    list: Option<&str>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, Failure> {
    let typed = list.unwrap_or_default().trim().split_terminator(',').map(str::trim);
    let item = |(number, typed): (usize, &str)| {
        parse(typed).map_err(|why| {
            Failure::Refused(format!(
                "Item {number} of {flag} is {}, but {why}.",
                text::quoted(typed)
            ))
        })
    };
    (1..).zip(typed).map(item).collect()
}

/// A progress bar on standard error, which shows only on a terminal.
fn progress(length: u64) -> indicatif::ProgressBar {
    let style =
        indicatif::ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left; Ctrl+C stops");
    indicatif::ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()))
}

fn fail(message: &str) -> ExitCode {
    warn(message);
    ExitCode::FAILURE
}

/// Writes to standard error, which may itself be closed.
fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "hearthside: {}", text::lines(message));
}
