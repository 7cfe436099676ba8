//! Hearthside keeps rosters of role-playing characters, and games for them to play.
//!
//! What it offers is the program: its window, its command line and its files. Nothing here is a
//! library interface.

#![cfg_attr(not(any(test, feature = "fuzz")), deny(unused_crate_dependencies))]

mod cli;
mod dice;
mod exchange;
mod fight;
mod games;
#[cfg(any(test, feature = "internals"))]
#[doc(hidden)]
pub mod internals;
mod library;
mod roster;
mod rules;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod ui;
mod wording;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

// These are there to pin a version, or to turn on a feature, of what another crate hands on.
use {cairo as _, gtk4 as _, gtk4_sys as _};

/// Runs the command that the arguments name, or opens the window if they name none.
pub fn run() -> ExitCode {
    // Left alone, a file size limit kills the process. Caught, it is a failed write like any other.
    let _ =
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::new(AtomicBool::new(false)));
    wording::use_system_language();
    match cli::parse() {
        cli::Request::Command(command) => cli::run(*command),
        cli::Request::Window { roster, files } => ui::run(roster.as_deref(), files),
    }
}
