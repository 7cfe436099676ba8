//! `rulesets`: listing, checking, adding and printing them.

use std::io::Write;
use std::path::PathBuf;

use clap::Subcommand;
use serde_json::{Value, json};
use tr::tr;

use super::{Context, Failure, warn};
use crate::library::read_ruleset;
use crate::rules::{BuiltIn, Ruleset};
use crate::text::{self, quoted};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Say whether a ruleset file can be used, and if not, why and where
    Check { file: PathBuf },
    /// Keep a copy of a ruleset file, in place of any added earlier with its id
    Add { file: PathBuf },
    /// Print a ruleset's file, to start your own from
    Show { id: String },
}

fn summary(ruleset: &Ruleset) -> Value {
    let choices = ruleset
        .choices
        .iter()
        .map(|choice| (choice.key.to_string(), json!(choice.names().collect::<Vec<_>>())));
    json!({
        "id": ruleset.id,
        "name": ruleset.name,
        "built_in": BuiltIn::with_id(&ruleset.id).is_some(),
        "licence": ruleset.licence,
        "attribution": ruleset.attribution,
        "max_level": ruleset.max_level,
        "attributes": ruleset.scores().map(|attribute| &attribute.key).collect::<Vec<_>>(),
        "choices": choices.collect::<serde_json::Map<_, _>>(),
    })
}

pub fn run(context: &mut Context, command: Option<&Command>) -> Result<(), Failure> {
    let (ruleset, was_replaced) = match command {
        None => return list(context),
        Some(Command::Show { id }) => {
            return Ok(context.out.write_all(&context.library.ruleset_source(id)?)?);
        }
        Some(Command::Check { file }) => (read_ruleset(file)?.0, None),
        Some(Command::Add { file }) => {
            let (ruleset, was_replaced) = context.library.add_ruleset(file)?;
            (ruleset, Some(was_replaced))
        }
    };
    context.out.either(&summary(&ruleset), |out| {
        let (name, id) = (quoted(&ruleset.name), &ruleset.id);
        out.say(&match was_replaced {
            None => tr!("No fault was found in the ruleset {name} (id {id}).", name, id),
            Some(true) => tr!("Replaced the ruleset {name} (id {id}).", name, id),
            Some(false) => tr!("Added the ruleset {name} (id {id}).", name, id),
        })
    })
}

fn list(context: &mut Context) -> Result<(), Failure> {
    context.library.ruleset_errors().iter().for_each(|error| warn(&error.to_string()));
    let rulesets = context.library.rulesets();
    let row = |ruleset: &Ruleset| {
        let attributes = text::joined(ruleset.scores().map(|attribute| &attribute.short), " ");
        vec![ruleset.id.to_string(), ruleset.name.clone(), attributes, ruleset.licence.clone()]
    };
    let heading = ["ID", "NAME", "ATTRIBUTES", "LICENCE"].map(str::to_owned).to_vec();
    context
        .out
        .either(&rulesets.iter().map(|ruleset| summary(ruleset)).collect::<Vec<_>>(), |out| {
            out.table([heading].into_iter().chain(rulesets.iter().map(|ruleset| row(ruleset))))
        })
}
