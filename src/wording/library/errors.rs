//! Why a command failed.

use tr::tr;

use crate::library::Error;
use crate::text::{self, quoted};
use crate::wording::display::display;

display!(Error, |error| match error {
    Self::Store(error) => error.to_string(),
    Self::Name(error) => error.to_string(),
    Self::Generate(error) => error.to_string(),
    Self::Build(error) => error.to_string(),
    Self::Play(error) => error.to_string(),
    Self::Fight(error) => error.to_string(),
    Self::NoCreature(name) =>
        tr!("No character in the roster, and no monster in the compendium, is called {name}.", name),
    Self::Roll(error) => error.to_string(),
    Self::Invalid(problems) => text::joined(problems.iter().map(ToString::to_string), "\n"),
    Self::NoRoster(name) => tr!("There is no roster called {name}.", name = quoted(name)),
    Self::RosterExists(name) => {
        tr!("There is already a roster called {name}.", name = quoted(name))
    }
    Self::RosterChanged(name) =>
        tr!("{name} has just been changed elsewhere, so it was not deleted.", name = quoted(name)),
    Self::Unsaved(name) =>
        tr!("{name} has changes that are not saved yet. Save them first.", name = quoted(name)),
    Self::Nobody { who, roster } => {
        let (who, roster) = (quoted(who), quoted(roster));
        tr!("Nobody in the roster {roster} has the name or id {who}.", roster, who)
    }
    Self::Ambiguous { who, ids } => tr!(
        "More than one character is called {who}. Use one of their ids: {ids}.",
        who = quoted(who),
        ids = ids.join(", ")
    ),
    Self::NearMiss { who, near } => {
        let (who, near) = (quoted(who), quoted(near));
        tr!("Nobody is called exactly {who}. Did you mean {near}?", who, near)
    }
    Self::NoBoard(path) => tr!(
        "There is no board {path}. Use mini, month, or the path of a board file.",
        path = path.display()
    ),
    Self::NoRuleset { id, known } => {
        tr!("There is no ruleset {id}. Use {known}.", id = quoted(id), known)
    }
    Self::Ruleset { path, why } => {
        tr!("{path} cannot be used as a ruleset: {why}.", path = path.display(), why)
    }
    Self::NotFound(error) => error.sentence(),
    Self::Pack { path, why } => {
        tr!("{path} cannot be used as a pack: {why}.", path = path.display(), why)
    }
    Self::PackMisnamed(path) => {
        tr!("{path} must be named after the id of the pack in it.", path = path.display())
    }
    Self::PackIsBuiltIn(id) => {
        tr!("The pack {id} is built in, so it cannot be removed or exported.", id = quoted(id))
    }
    Self::BadEntry(why) => format!("{}.", text::capitalised(&why.to_string())),
    Self::PacksShareId(id) => {
        tr!(
            "Two of these would both be the pack {id}. Rename one file, or add just one.",
            id = quoted(id)
        )
    }
    Self::Transfer(error) => error.to_string(),
    Self::RulesetMisnamed(path) => {
        tr!("{path} must have an id of its own, and be named after it.", path = path.display())
    }
    Self::NoFile(path) => tr!("There is no file {path}.", path = path.display()),
    Self::OtherRuleset(name) => tr!(
        "A character stays in their ruleset, here {name}. Add a new character instead.",
        name = quoted(name)
    ),
    Self::NoBackup { id, roster } => {
        let (id, roster) = (quoted(id), quoted(roster));
        tr!("The roster {roster} has no backup {id}.", roster, id)
    }
    Self::NotOffered { path, roster } => tr!(
        "{path} is neither a conflict copy nor a newer state of the roster {roster}.",
        path = path.display(),
        roster = quoted(roster)
    ),
    Self::UnreadableConflictCopy(why) =>
        tr!("{why} It may still be syncing. If not, decline the merge to set it aside.", why),
    Self::NoConflict { number, open } => tr!(
        "There is no conflict {number}: the roster has {count} conflict."
            | "There is no conflict {number}: the roster has {count} conflicts." % *open,
        number,
        count = text::grouped(*open as u64)
    ),
    Self::WriterStopped => tr!("Saving has stopped because of a fault in Hearthside."),
});
