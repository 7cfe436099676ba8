//! `merge` and `conflicts`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use tr::tr;

use super::output::Output;
use super::shell::{self, roster_flag};
use super::{Context, Failure, warn};
use crate::library::{Error, Library, Resolution, RosterName};
use crate::roster::{Character, Conflict, Roster, Version};
use crate::text::{self, quoted};
use crate::wording::{self, characters::ConflictWords};

#[derive(Debug, Args)]
pub struct Merge {
    /// A roster file. A conflict copy goes into the roster that it is named after
    pub file: PathBuf,
    /// Say what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Merge nothing, and stop offering this copy. It is kept
    #[arg(long, conflicts_with = "dry_run")]
    decline: bool,
}

#[derive(Debug, Args)]
pub struct Conflicts {
    /// Their numbers in the list [default: all]
    #[arg(value_name = "NUMBER", requires = "keep")]
    numbers: Vec<usize>,
    /// Settle them with this value
    #[arg(long, value_name = "WHICH")]
    keep: Option<Keep>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Keep {
    /// The value that is in use
    Current,
    /// The value from the other version
    Other,
}

pub fn merge(context: &mut Context, asked: &Merge) -> Result<(), Failure> {
    let Context { library, roster, out } = context;
    if asked.decline {
        let kept = library.decline_merge(roster, &asked.file)?;
        let kept = kept.to_string_lossy();
        let summary = json!({"name": roster.as_str(), "conflicts": [], "set_aside": kept});
        return out.either(&summary, |out| {
            out.say(&tr!("Nothing was merged. The copy is now {path}", path = kept))
        });
    }
    let merged = library.merge(roster, &asked.file, asked.dry_run)?;
    let conflicts = Listed::all(library, merged.conflicts());
    let set_aside = merged.set_aside.as_ref().map(|path| path.to_string_lossy());
    let counts = merged.counts();
    let summary = json!({
        "name": roster.as_str(),
        "added": counts.added,
        "changed": counts.changed,
        "removed": counts.removed,
        "conflicts": conflicts.iter().map(Listed::as_json).collect::<Value>(),
        "set_aside": set_aside,
    });
    out.either(&summary, |out| {
        let name = quoted(roster.as_str());
        out.say(&match asked.dry_run {
            true => tr!("Would merge into {name}: {counts}.", name, counts),
            false => tr!("Merged into {name}: {counts}.", name, counts),
        })?;
        if let Some(path) = set_aside {
            out.say(&tr!("The copy is now {path}", path))?;
        }
        if !conflicts.is_empty() {
            out.say(&format!("\n{}", tr!("Changed two ways, with both values kept:")))?;
            out.table([headings()].into_iter().chain(conflicts.iter().map(Listed::as_row)))?;
        }
        if !conflicts.is_empty() && !asked.dry_run {
            say_how_to_pick("", roster, out)?;
        }
        Ok(())
    })
}

pub fn conflicts(context: &mut Context, asked: &Conflicts) -> Result<(), Failure> {
    let Context { library, roster, out } = context;
    let mut settled = 0;
    if let Some(keep) = asked.keep {
        library.resolve(roster, |characters| {
            resolutions(characters, &asked.numbers, keep).inspect(|all| settled = all.len())
        })?;
    }
    let characters = library.read(roster)?;
    let open = Listed::all(library, characters.conflicts());
    out.either(&open.iter().map(Listed::as_json).collect::<Value>(), |out| {
        if settled > 0 {
            let count = text::grouped(settled as u64);
            out.say(&tr!(
                "Settled {count} conflict." | "Settled {count} conflicts." % settled,
                count
            ))?;
        }
        write_numbered(&open, roster, out)
    })
}

/// Says which copies wait to be merged, and how to do that.
pub fn warn_of_copies(library: &Library, roster: &RosterName) {
    for copy in library.other_copies(roster) {
        let path = shell::quoted(&copy.path.to_string_lossy());
        warn(&tr!(
            "{copy}\nTo merge it, or with --decline to do without:\n  {command}",
            copy = wording::library::other_copy(&copy, roster),
            command = format!("hearthside merge {path}{}", roster_flag(roster))
        ));
    }
}

fn resolutions(roster: &Roster, numbers: &[usize], keep: Keep) -> Result<Vec<Resolution>, Error> {
    let open = roster.conflicts().count();
    if let Some(&number) = numbers.iter().find(|number| !(1..=open).contains(number)) {
        return Err(Error::NoConflict { number, open });
    }
    let keep = match keep {
        Keep::Current => Version::Current,
        Keep::Other => Version::Other,
    };
    let picked = (1..).zip(roster.conflicts());
    let picked = picked.filter(|(number, _)| numbers.is_empty() || numbers.contains(number));
    let resolution = |(_, (character, conflict)): (_, (&Arc<Character>, &Conflict))| Resolution {
        character: character.id.clone(),
        conflict: conflict.clone(),
        keep,
    };
    Ok(picked.map(resolution).collect())
}

fn write_numbered(open: &[Listed], roster: &RosterName, out: &mut Output) -> io::Result<()> {
    if open.is_empty() {
        return out.say(&tr!("{roster} has no conflicts.", roster = quoted(roster.as_str())));
    }
    let numbers = [String::new()].into_iter().chain((1..).map(|number: usize| number.to_string()));
    let rows = [headings()].into_iter().chain(open.iter().map(Listed::as_row));
    out.table(numbers.zip(rows).map(|(number, row)| [vec![number], row].concat()))?;
    say_how_to_pick(" [NUMBER]... --keep current|other", roster, out)
}

fn say_how_to_pick(arguments: &str, roster: &RosterName, out: &mut Output) -> io::Result<()> {
    let command = format!("hearthside conflicts{arguments}{}", roster_flag(roster));
    out.say(&format!("\n{}", tr!("To pick: {command}", command)))
}

fn headings() -> Vec<String> {
    vec![tr!("Character"), tr!("Field"), tr!("Current"), tr!("Other")]
}

struct Listed<'a> {
    character: &'a Character,
    conflict: &'a Conflict,
    words: ConflictWords,
}

impl<'a> Listed<'a> {
    fn all(
        library: &Library,
        conflicts: impl IntoIterator<Item = (&'a Arc<Character>, &'a Conflict)>,
    ) -> Vec<Self> {
        let rulesets = library.rulesets();
        let listed = |(character, conflict): (&'a Arc<Character>, &'a Conflict)| {
            let words = conflict.in_words(character, &rulesets.or_missing(&character.ruleset));
            Self { character, conflict, words }
        };
        conflicts.into_iter().map(listed).collect()
    }

    fn as_json(&self) -> Value {
        let ConflictWords { field, current, other } = &self.words;
        json!({
            "id": self.character.id,
            "name": self.character.name,
            "path": self.conflict.path(),
            "field": field,
            "current": current,
            "other": other,
        })
    }

    fn as_row(&self) -> Vec<String> {
        let [current, other] = self.words.excerpts(120);
        vec![text::name(&self.character.name, 60), self.words.field.clone(), current, other]
    }
}
