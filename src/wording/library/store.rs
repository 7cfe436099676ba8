//! What can go wrong on disk.

use std::path::Display;
use std::{fmt, io};

use tr::tr;

use crate::store::{Damage, FileError, IoAction, StoreError};
use crate::text;
use crate::wording::display::display;

display!(StoreError, |error| match error {
    Self::Io { action, path, source } => refused(*action, path.display(), source),
    Self::BrokenLink { path, target } => {
        let (path, target) = (path.display(), target.display());
        tr!("Could not read {path}: it links to {target}, which is missing.", path, target)
    }
    Self::Unreadable { path, why } => format!("{}.", unusable(path.display(), why)),
    Self::Outgrown { path, megabytes } => tr!(
        "{path} would grow past the limit of {megabytes} MB, so it was not changed.",
        path = path.display(),
        megabytes
    ),
    Self::Busy { path } => {
        tr!("Another program has kept {path} locked for too long.", path = path.display())
    }
    Self::FolderGone { path } => tr!(
        "The data folder {path} has gone. It may have been moved, or its drive unplugged.",
        path = path.display()
    ),
    Self::NoHome => tr!("There is no home folder to keep data in. Set XDG_DATA_HOME."),
});

// A clause, for a sentence that has already named the file.
display!(FileError, |error| unusable(tr!("a file" => "it"), error));

fn unusable(file: impl fmt::Display, error: &FileError) -> String {
    match error {
        FileError::Damaged(why) => tr!("{file} is damaged: {why}", file, why),
        FileError::Newer { found, known } => tr!(
            "{file} was written by a newer Hearthside (format version {found}; this one reads up \
             to {known}). Update Hearthside to open it",
            file,
            found,
            known
        ),
        FileError::TooLarge { megabytes } => {
            tr!("{file} is larger than the limit of {megabytes} MB", file, megabytes)
        }
        FileError::NotAFile => tr!("{file} is not an ordinary file", file),
    }
}

display!(Damage, |damage| text::line(&damage_words(damage)).into_owned());

fn damage_words(damage: &Damage) -> String {
    match damage {
        Damage::Empty => tr!("it is empty"),
        Damage::NotUtf8 { line } => tr!("line {line} is not UTF-8 text", line),
        Damage::NotUtf16 => tr!("it is not valid UTF-16 text"),
        Damage::WrongFormat { expected } => tr!("its \"format\" is not \"{expected}\"", expected),
        Damage::BadVersion => tr!("its \"version\" is not a whole number from 1 up"),
        Damage::Json { error, path } => {
            // The library's message ends with the line and the column.
            let message = if error.is_eof() { tr!("it is cut off") } else { error.to_string() };
            let what =
                text::clip(message.rsplit_once(" at line ").map_or(&message, |split| split.0), 200);
            let (line, column, path) = (error.line(), error.column(), text::clip(path, 100));
            match path.is_empty() {
                true => tr!("{what} at line {line}, column {column}", what, line, column),
                false => tr!(
                    "{what} at line {line}, column {column}, in {path}",
                    what,
                    line,
                    column,
                    path
                ),
            }
        }
        Damage::Contents { error, line: Some(line) } => tr!("{error} (line {line})", error, line),
        Damage::Contents { error, line: None } => error.to_string(),
    }
}

fn refused(action: IoAction, path: Display, source: &io::Error) -> String {
    // The system's own words, without the `(os error 28)` that means nothing to a player.
    let words = source.to_string();
    let why = words.split(" (os error").next().unwrap_or_default();
    match action {
        IoAction::Read => tr!("Could not read {path}: {why}.", path, why),
        IoAction::List => tr!("Could not list {path}: {why}.", path, why),
        IoAction::Lock => tr!("Could not lock {path}: {why}.", path, why),
        IoAction::Save => tr!("Could not save {path}: {why}.", path, why),
        IoAction::Move => tr!("Could not move {path}: {why}.", path, why),
        IoAction::Rename => tr!("Could not rename {path}: {why}.", path, why),
        IoAction::Delete => tr!("Could not delete {path}: {why}.", path, why),
        IoAction::BackUp => tr!("Could not back up {path}: {why}.", path, why),
        IoAction::KeepBackup => tr!("Could not keep a backup in {path}: {why}.", path, why),
        IoAction::SetAside => tr!("Could not set aside {path}: {why}.", path, why),
        IoAction::MakeFolder => tr!("Could not make the folder {path}: {why}.", path, why),
    }
}
