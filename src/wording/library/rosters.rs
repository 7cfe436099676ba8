//! Rosters, their backups, and the copies that wait to be merged.

use tr::tr;

use crate::library::{
    BackupSummary, CopyOrigin, Keep, MergeCounts, OtherCopy, RosterName, RosterSummary, local_time,
};
use crate::text::{self, grouped, quoted};
use crate::wording::display::display;

/// `1 character`, `2,000 characters`.
pub fn characters(n: usize) -> String {
    tr!("{count} character" | "{count} characters" % n, count = grouped(n as u64))
}

pub fn roster_size(roster: &RosterSummary) -> String {
    roster.characters.as_ref().map_or_else(|_| tr!("cannot be read"), |count| characters(*count))
}

/// `3 characters, saved 25 Dec 2026, 19:30:05`.
pub fn backup(backup: &BackupSummary) -> String {
    let (characters, time) = (characters(backup.characters), local_time(backup.saved));
    match backup.keep {
        Keep::Unmerged => {
            tr!("{characters}, saved {time} (newer work, not merged)", characters, time)
        }
        Keep::Archived => tr!("{characters}, saved {time} (archived)", characters, time),
        Keep::Usual | Keep::Pinned => tr!("{characters}, saved {time}", characters, time),
    }
}

/// How `copy` came to be, in whole sentences.
pub fn other_copy(copy: &OtherCopy, roster: &RosterName) -> String {
    let roster = quoted(roster.as_str());
    match &copy.origin {
        CopyOrigin::SyncConflict => tr!(
            "A sync tool has left a conflict copy of the roster {roster}: {file}",
            roster,
            file = text::line(&copy.path.file_name().unwrap_or_default().to_string_lossy())
        ),
        CopyOrigin::NewerState { saved, affected } => tr!(
            "The roster {roster} has gone back: its file was replaced by an older copy. \
             The newer state, saved {time}, has been kept. It has changes to {names}.",
            roster,
            time = local_time(*saved),
            names = some_of(affected)
        ),
    }
}

/// `“Ash”, “Mira”, “Zoë” and 4 more`.
fn some_of(all: &[String]) -> String {
    const NAMED: usize = 3;
    let names = text::joined(all.iter().take(NAMED).map(|name| quoted(name)), ", ");
    match all.len().saturating_sub(NAMED) {
        0 => names,
        more => tr!("{names} and {count} more", names, count = grouped(more as u64)),
    }
}

// `1 character added, 2 characters changed`.
display!(MergeCounts, |counts| {
    let part =
        |n: usize, words: fn(usize, String) -> String| (n > 0).then(|| words(n, grouped(n as u64)));
    let parts = [
        part(counts.added, |n, count| {
            tr!("{count} character added" | "{count} characters added" % n, count)
        }),
        part(counts.changed, |n, count| {
            tr!("{count} character changed" | "{count} characters changed" % n, count)
        }),
        part(counts.removed, |n, count| {
            tr!("{count} character removed" | "{count} characters removed" % n, count)
        }),
        part(counts.encounters, |n, count| {
            tr!("{count} encounter added" | "{count} encounters added" % n, count)
        }),
        (counts.table && counts.encounters == 0)
            .then(|| tr!("the party, notes or encounters changed")),
    ];
    let all = text::joined(parts.into_iter().flatten(), ", ");
    if all.is_empty() { tr!("nothing new") } else { all }
});
