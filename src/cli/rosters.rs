//! `rosters` and `restore`.

use serde_json::{Value, json};
use tr::tr;

use super::merge::warn_of_copies;
use super::shell::roster_flag;
use super::{Context, Failure, warn};
use crate::library::{BackupSummary, Error, RosterSummary, Trouble, local_time};
use crate::text::quoted;
use crate::wording::library as words;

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
    let as_row = |roster: &RosterSummary| vec![roster.name.to_string(), words::roster_size(roster)];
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
            words::characters(backup.characters),
            tr!("saved {time}", time = local_time(backup.saved)),
        ]
    };
    context.out.either(&backups.iter().map(as_json).collect::<Value>(), |out| {
        match backups.is_empty() {
            true => out.say(&tr!(
                "{roster} has no backups yet.",
                roster = quoted(context.roster.as_str())
            )),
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
        let (roster, characters) = (quoted(name), words::characters(restored.characters));
        out.say(&tr!("Restored {roster}, with {characters}.", roster, characters))?;
        set_aside.map_or(Ok(()), |path| out.say(&tr!("The damaged file is now {path}", path)))
    })
}

/// Main reads as empty when its file has gone, so this tells the user that it had characters.
pub fn warn_if_deleted(context: &Context) {
    if let Some(backup) = context.library.left_behind(&context.roster) {
        warn(&tr!(
            "The roster {roster} has been deleted. Its newest backup has {backup}. \
             To bring it back:\n  {command}",
            roster = quoted(context.roster.as_str()),
            backup = words::backup(&backup),
            command = restore_command(&backup)
        ));
    }
}

/// `error`, and on a line of its own what to type next, if that is known.
pub fn with_advice(context: &Context, error: Error) -> String {
    let Trouble { error, damaged, newest_good } = context.library.trouble(&context.roster, error);
    let flag = roster_flag(&context.roster);
    let advice = match (&*error, newest_good) {
        (_, Some(backup)) => tr!(
            "The file has been left as it is. The newest good backup has {backup}. \
             To go back to it:\n  {command}",
            backup = words::backup(&backup),
            command = restore_command(&backup)
        ),
        _ if damaged => tr!(
            "The file has been left as it is, and there is no good backup. Mend it, or move it away."
        ),
        (Error::NoRoster(_), _) => tr!("To see the rosters: hearthside rosters"),
        (Error::Nobody { .. }, _) => tr!("To see who is there: hearthside list{flag}", flag),
        (Error::NoBackup { .. }, _) => tr!("To see the backups: hearthside restore{flag}", flag),
        _ => return error.to_string(),
    };
    format!("{error}\n{advice}")
}

fn restore_command(backup: &BackupSummary) -> String {
    format!("hearthside restore {}{}", backup.id, roster_flag(&backup.roster))
}
