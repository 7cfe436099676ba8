//! `--help` and clap's complaints in the user's language.
//!
//! The help is written as doc comments, which `scripts/messages.py` gathers. clap's own words are
//! English only, so in any other language this puts ours in their place.

use std::error::Error;

use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};
use tr::tr;

use crate::text::{self, quoted};
use crate::wording;

pub fn translated(mut program: Command) -> Command {
    if wording::is_english() {
        return program;
    }
    // This adds `help`, `--help` and `--version`.
    program.build();
    translated_command(program).after_help(tr!(
        "Data is kept in hearthside/ under XDG_DATA_HOME (usually ~/.local/share).\n\
                  Exit status: 0 done, 1 failed, 2 bad usage."
    ))
}

fn translated_command(command: Command) -> Command {
    let about = match command.get_name() {
        "help" => Some(tr!("Print the help of a command")),
        _ => command.get_about().map(help),
    };
    let long_about = command.get_long_about().map(help);
    let usage = tr!("Usage:");
    command
        .about(about.unwrap_or_default())
        .long_about(
            long_about.map(StyledStr::from).map_or(clap::builder::Resettable::Reset, Into::into),
        )
        .help_template(format!(
            "{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .subcommand_help_heading(tr!("Commands"))
        .mut_args(translated_argument)
        .mut_subcommands(translated_command)
}

fn translated_argument(argument: Arg) -> Arg {
    let what = match argument.get_action() {
        ArgAction::Help => tr!("Print help"),
        ArgAction::Version => tr!("Print the version"),
        _ => argument.get_long_help().or(argument.get_help()).map(help).unwrap_or_default(),
    };
    let heading = if argument.is_positional() { tr!("Arguments") } else { tr!("Options") };
    let (mut notes, takes_values) = (vec![what], argument.get_action().takes_values());
    if takes_values && !argument.is_hide_default_value_set() {
        let usual = argument.get_default_values().iter().map(|value| value.to_string_lossy());
        notes.extend(usual.map(|value| tr!("[default: {value}]", value)));
    }
    let possible = argument.get_possible_values();
    let possible = possible.iter().filter(|value| !value.is_hide_set()).map(|value| {
        let about = value.get_help().map(|about| format!("({})", help(about)));
        text::joined([value.get_name(), &about.unwrap_or_default()], " ")
    });
    let values = text::joined(possible, ", ");
    notes.extend((takes_values && !values.is_empty()).then(|| tr!("[one of: {values}]", values)));
    let argument = argument.help(text::joined(notes, " ")).long_help(None).help_heading(heading);
    if takes_values {
        argument.hide_default_value(true).hide_possible_values(true)
    } else {
        argument
    }
}

fn help(english: &StyledStr) -> String {
    let english = english.to_string();
    text::joined(english.split("\n\n").map(|part| wording::translate("help", part)), "\n\n")
}

/// What to print for bad usage, unless clap's own words will do.
pub fn complaint(error: &clap::Error) -> Option<String> {
    let is_help = error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
    if wording::is_english() || is_help || !error.use_stderr() {
        return None;
    }
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let what = match error.kind() {
        // One of ours, which is worded already.
        _ if error.context().next().is_none() => {
            error.to_string().trim_start_matches("error: ").trim_end().to_owned()
        }
        ErrorKind::UnknownArgument => {
            tr!("{argument} was not expected", argument = quoted(&argument))
        }
        ErrorKind::InvalidSubcommand => {
            tr!("there is no command {name}", name = quoted(&part(ContextKind::InvalidSubcommand)))
        }
        ErrorKind::MissingSubcommand => tr!("a command is needed"),
        ErrorKind::MissingRequiredArgument => tr!("this is needed too: {argument}", argument),
        ErrorKind::ArgumentConflict if part(ContextKind::PriorArg) == argument => {
            tr!("{argument} can be given only once", argument)
        }
        ErrorKind::ArgumentConflict => {
            tr!(
                "{argument} cannot be used with {other}",
                argument,
                other = part(ContextKind::PriorArg)
            )
        }
        ErrorKind::InvalidValue if value.is_empty() => tr!("{argument} needs a value", argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            tr!("{value} will not do for {argument}", value = quoted(&value), argument)
        }
        _ => return None,
    };
    let why = error.source().map(ToString::to_string).unwrap_or_default();
    let values = part(ContextKind::ValidValue);
    let values = (!values.is_empty()).then(|| tr!("[one of: {values}]", values));
    let meant =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    let meant = meant.map(part).into_iter().filter(|name| !name.is_empty());
    let meant = meant.map(|name| tr!("Did you mean {name}?", name));
    let usage = part(ContextKind::Usage).replacen("Usage:", &tr!("Usage:"), 1);
    let first = tr!("error: {message}", message = text::joined([what, why], ": "));
    let lines =
        [first].into_iter().chain(values).chain(meant).chain([usage, tr!("--help says more.")]);
    Some(text::lines(&text::joined(lines, "\n")).into_owned())
}
