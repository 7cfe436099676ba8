//! `packs`: listing, checking, adding, exporting and removing them.

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;
use tr::tr;

use super::output::Output;
use super::{Context, Failure, progress, warn};
use crate::library::{Incoming, PackSummary};
use crate::text::{self, quoted};
use crate::wording::compendium::preview;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Say what a file would bring in, or why it cannot be used and where
    Check {
        file: PathBuf,
        /// The ruleset that it is for [default: those that it names, or else both of 5E]
        #[arg(long, value_name = "ID")]
        ruleset: Option<String>,
    },
    /// Add packs of ours, 5etools homebrew JSON or Fight Club 5 XML, each of up to 128 MB
    Add {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The ruleset that they are for [default: those that each names, or else both of 5E]
        #[arg(long, value_name = "ID")]
        ruleset: Option<String>,
    },
    /// Write an added pack to a file, to share it
    Export { id: String, file: PathBuf },
    /// Remove an added pack; characters keep what they hold from it
    Remove { id: String },
}

pub fn run(context: &mut Context, command: Option<&Command>) -> Result<(), Failure> {
    match command {
        None => list(context),
        Some(Command::Check { file, ruleset }) => {
            let incoming = read(context, std::slice::from_ref(file), ruleset.as_deref())?.remove(0);
            let (name, id) = (quoted(&incoming.pack.name), &incoming.pack.id);
            let words = tr!("No fault was found in the pack {name} (id {id}).", name, id);
            context.out.either(&PackSummary::of(&incoming.pack), |out| tell(out, &words, &incoming))
        }
        Some(Command::Add { files, ruleset }) => add(context, files, ruleset.as_deref()),
        Some(Command::Export { id, file }) => {
            context.library.export_pack(id, file)?;
            let words =
                tr!("Exported the pack {id} to {file}.", id = quoted(id), file = file.display());
            context
                .out
                .either(&json!({ "id": id, "file": file.to_string_lossy() }), |out| out.say(&words))
        }
        Some(Command::Remove { id }) => {
            context.library.remove_pack(id)?;
            let words = tr!(
                "Removed the pack {id}. Characters keep what they hold from it.",
                id = quoted(id)
            );
            context.out.either(&json!({ "id": id }), |out| out.say(&words))
        }
    }
}

/// All are read before any is added, so that a bad one changes nothing.
fn read(
    context: &Context,
    files: &[PathBuf],
    ruleset: Option<&str>,
) -> Result<Vec<Incoming>, Failure> {
    let bar = progress(100);
    let show = |done: f64| {
        bar.set_position((done * 100.0) as u64);
        true
    };
    let all = files.iter().map(|file| context.library.read_pack(file, ruleset, &show));
    let all: Result<Vec<_>, _> = all.collect();
    bar.finish_and_clear();
    Ok(all?)
}

fn add(context: &mut Context, files: &[PathBuf], ruleset: Option<&str>) -> Result<(), Failure> {
    let all = read(context, files, ruleset)?;
    context.library.add_packs(&all)?;
    let summaries: Vec<_> = all.iter().map(|one| PackSummary::of(&one.pack)).collect();
    context.out.either(&summaries, |out| {
        all.iter().try_for_each(|incoming| {
            let (name, id) = (quoted(&incoming.pack.name), &incoming.pack.id);
            tell(out, &tr!("Added the pack {name} (id {id}).", name, id), incoming)
        })
    })
}

fn tell(out: &mut Output, heading: &str, incoming: &Incoming) -> std::io::Result<()> {
    let (kinds, notes) = preview(incoming);
    out.say(heading)?;
    out.table(kinds.into_iter().map(|(count, remark)| vec![format!("  {count}"), remark]))?;
    notes.iter().try_for_each(|note| out.say(&text::line(note)))
}

fn list(context: &mut Context) -> Result<(), Failure> {
    context.library.pack_errors().iter().for_each(|error| warn(&error.to_string()));
    let packs = context.library.packs();
    let row = |pack: &PackSummary| {
        let origin = if pack.built_in { tr!("built in") } else { tr!("added") };
        let entries = text::grouped(pack.entries as u64);
        vec![pack.id.to_string(), pack.name.clone(), entries, pack.rulesets.join(", "), origin]
    };
    let heading = vec![tr!("ID"), tr!("NAME"), tr!("ENTRIES"), tr!("RULESETS"), String::new()];
    context.out.either(&packs, |out| out.table([heading].into_iter().chain(packs.iter().map(row))))
}
