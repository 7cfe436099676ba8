//! Words for the commands that we suggest, quoted so that they are safe to paste into a shell.

use crate::library::RosterName;
use crate::text;

pub fn quoted(word: &str) -> String {
    format!("'{}'", text::line(word).replace('\'', r"'\''"))
}

/// The `--roster` flag with a space before it, or nothing for the default roster.
pub fn roster_flag(roster: &RosterName) -> String {
    match roster.is_main() {
        true => String::new(),
        false => format!(" --roster {}", quoted(roster.as_str())),
    }
}
