//! `rosters` and `restore`.

use serde_json::{Value, json};

use super::merge::warn_of_copies;
use super::shell::roster_flag;
use super::{Context, Failure, warn};
use crate::library::{BackupSummary, Error, RosterSummary, local_time};
use crate::text;

pub fn list(context: &mut Context) -> Result<(), Failure> {
    let rosters: Vec<RosterSummary> = context.library.roster_summaries()?.collect();
    for error in rosters.iter().filter_map(|roster| roster.characters.as_ref().err()) {
        warn(&error.to_string());
    }
    rosters.iter().for_each(|roster| warn_of_copies(&context.library, &roster.name));
    let as_json = |RosterSummary { name, characters }: &RosterSummary| {
        let mut roster = json!({"name": name.as_str(), "characters": characters.as_ref().ok()});
        if let Err(error) = characters {
            roster["error"] = error.to_string().into();
        }
        let copies = context.library.conflict_copies(name);
        roster["conflict_copies"] = copies.iter().map(|path| path.to_string_lossy()).collect();
        roster
    };
    let as_row = |roster: &RosterSummary| vec![roster.name.to_string(), roster.describe()];
    context.out.either(&rosters.iter().map(as_json).collect::<Value>(), |out| {
        out.table(rosters.iter().map(as_row))
    })
}

pub fn list_backups(context: &mut Context) -> Result<(), Failure> {
    warn_of_copies(&context.library, &context.roster);
    let backups: Vec<BackupSummary> = context.library.backups(&context.roster)?.collect();
    let as_json = |backup: &BackupSummary| json!({"id": backup.id, "saved": backup.saved, "characters": backup.characters});
    let as_row = |backup: &BackupSummary| {
        vec![
            backup.id.clone(),
            text::count(backup.characters, "character"),
            format!("saved {}", local_time(backup.saved)),
        ]
    };
    context.out.either(&backups.iter().map(as_json).collect::<Value>(), |out| {
        match backups.is_empty() {
            true => {
                out.say(&format!("{} has no backups yet.", text::quoted(context.roster.as_str())))
            }
            false => out.table(backups.iter().map(as_row)),
        }
    })
}

pub fn restore(context: &mut Context, backup: &str) -> Result<(), Failure> {
    let restored = context.library.restore(&context.roster, Some(backup))?;
    let name = context.roster.as_str();
    let set_aside = restored.set_aside.as_ref().map(|path| path.to_string_lossy());
    let summary = json!({"name": name, "characters": restored.characters, "set_aside": set_aside});
    context.out.either(&summary, |out| {
        out.say(&format!(
            "Restored {}, with {}.",
            text::quoted(name),
            text::count(restored.characters, "character")
        ))?;
        set_aside.map_or(Ok(()), |path| out.say(&format!("The damaged file is now {path}")))
    })
}

/// Main reads as empty when its file has gone, which must not pass for nobody having been in it.
pub fn warn_if_deleted(context: &Context) {
    if let Some(backup) = context.library.left_behind(&context.roster) {
        warn(&format!(
            "The roster {} has been deleted. Its newest backup has {}. To bring it back:\n  hearthside restore {}{}",
            text::quoted(context.roster.as_str()),
            backup.describe(),
            backup.id,
            roster_flag(&context.roster)
        ));
    }
}

/// What to type next after `error`, on a line of its own, or nothing.
pub fn advice(context: &Context, error: &Error) -> String {
    let roster = roster_flag(&context.roster);
    let trouble = context.library.trouble(&context.roster, error);
    match (error, trouble.newest_good) {
        (_, Some(backup)) => format!(
            "\nThe file has been left as it is. The newest good backup has {}. To go back to it:\n  hearthside restore {}{roster}",
            backup.describe(),
            backup.id
        ),
        _ if trouble.damaged => "\nThe file has been left as it is, and there is no good backup. Mend it, or move it away.".into(),
        (Error::NoRoster(_), _) => "\nTo see the rosters: hearthside rosters".into(),
        (Error::Nobody { .. }, _) => format!("\nTo see who is there: hearthside list{roster}"),
        (Error::NoBackup { .. }, _) => format!("\nTo see the backups: hearthside restore{roster}"),
        _ => String::new(),
    }
}
