//! The command line: arguments in, text or JSON out.

mod acting;
mod adventure;
mod arguments;
mod characters;
mod choosing;
mod compendium;
mod context;
mod creatures;
mod dice;
mod encounter;
mod exchange;
mod failure;
mod flags;
mod forecast;
mod language;
mod manual;
mod merge;
mod new_entry;
mod output;
mod packs;
mod payday;
mod printed;
mod records;
mod rosters;
mod rulesets;
mod sheet;
mod shell;

use std::io::{self, Write};
use std::process::ExitCode;

use tr::tr;

use self::arguments::{Arguments, Command, exit_with_usage};
use self::context::Context;
use self::failure::{Failure, misuse, warn};
use self::flags::{SeedFlag, items};
use self::output::{Output, progress};
use crate::library::{self, Library, RosterName};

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
    let words = dice::escape_minus_signs(std::env::args_os());
    let Arguments { command, files, roster, json } = Arguments::read(words);
    if let Some(word) = files.iter().find(|file| command.is_some() || !file.exists()) {
        exit_with_usage(arguments::unknown_word(word));
    }
    match command {
        Some(command) => Request::Command(Box::new(Invocation { command, roster, json })),
        None if json => exit_with_usage(misuse(tr!("--json needs a command, such as `list`"))),
        None => Request::Window { roster, files },
    }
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
        Err(Failure::Usage(error)) => exit_with_usage(error),
        Err(Failure::Library(error)) => fail(&rosters::with_advice(&context, error)),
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
        Command::Generate { count, ruleset, level, tags, seed_flag } => {
            characters::generate(context, count, ruleset.as_deref(), level, &tags, &seed_flag)
        }
        Command::Sheet { who, command } => sheet::run(context, &who, &command),
        Command::Choices { who, all } => choosing::list(context, &who, all),
        Command::Encounter(command) => encounter::run(context, &command),
        Command::Forecast(arguments) => forecast::run(context, &arguments),
        Command::Rulesets { command } => rulesets::run(context, command.as_ref()),
        Command::Compendium(command) => compendium::run(context, &command),
        Command::Packs { command } => packs::run(context, command.as_ref()),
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
        Command::Records => records::run(context),
        Command::Payday(command) => payday::run(context, &command),
        Command::Completions { shell } => manual::completions(shell, &mut context.out),
        Command::Manual => manual::page(&mut context.out),
    }?;
    Ok(context.out.flush()?)
}

fn fail(message: &str) -> ExitCode {
    warn(message);
    ExitCode::FAILURE
}
