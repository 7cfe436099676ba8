//! Why a command failed, and warnings on standard error.

use std::fmt;
use std::io::{self, Write};

use tr::tr;

use crate::{library, text};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    Library(#[from] library::Error),
    Output(#[from] io::Error),
    Usage(#[from] clap::Error),
    /// Already worded, by the command.
    Refused(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Library(error) => error.fmt(out),
            Self::Output(why) => out.write_str(&tr!("Could not write the output: {why}.", why)),
            Self::Usage(error) => error.fmt(out),
            Self::Refused(message) => out.write_str(message),
        }
    }
}

/// Bad usage that only shows once the arguments are taken together.
pub fn misuse(message: String) -> clap::Error {
    clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, message)
}

/// Writes to standard error, which may itself be closed.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "hearthside: {}", text::lines(message));
}
