//! `import` and `export`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::failure::misuse;
use super::flags::assignment;
use super::printed::Printed;
use super::{Context, Failure, warn};
use crate::exchange::paper::Paper;
use crate::exchange::{Column, Options, Reading};
use crate::library::{self, Existing, Fate, Format, usual_paper};
use crate::text::{self, quoted};

/// How many bad rows, or characters with notes, are told one by one.
const MOST_TOLD: usize = 200;

#[derive(Debug, Args)]
pub struct Import {
    /// Hearthside, Foundry VTT, D&D Beyond or Roll20 JSON, or CSV, TSV, XLSX or ODS spreadsheets
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The ruleset of characters whose file names none [default: the one that fits]
    #[arg(long, value_name = "ID")]
    ruleset: Option<String>,
    /// Say what would come in, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Bring in the good rows of a spreadsheet that has bad ones
    #[arg(long)]
    skip_bad_rows: bool,
    /// What to do with a character who is already there [default: skip if the same, else keep both]
    #[arg(long)]
    existing: Option<Already>,
    /// What a spreadsheet's column holds, such as Wer=name, D=strength or Player=ignore; may be repeated
    #[arg(long, value_name = "COLUMN=FIELD", value_parser = assignment)]
    column: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Already {
    Skip,
    Replace,
    #[value(alias = "keep-both")]
    Keep,
}

#[derive(Debug, Args)]
pub struct Export {
    /// Their ids or names [default: everybody]
    who: Vec<String>,
    #[arg(long)]
    format: Kind,
    /// The file to write, or - for standard output; for several Foundry actors, a folder
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Only those with all these words in their name, choices, tags or description
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    search: Option<String>,
    /// The size of a PDF's pages [default: the locale's]
    #[arg(long, ignore_case = true)]
    paper: Option<Size>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    Json,
    Csv,
    Markdown,
    Foundry,
    Pdf,
    PartyPdf,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Size {
    A4,
    Letter,
}

fn with_bar<T>(work: impl FnOnce(&dyn Fn(f64) -> bool) -> T) -> T {
    let bar = super::progress(1_000);
    let done = work(&|fraction| {
        bar.set_position((fraction * 1_000.0) as u64);
        true
    });
    bar.finish_and_clear();
    done
}

pub fn import(context: &mut Context, asked: &Import) -> Result<(), Failure> {
    let readings = read(context, asked)?;
    let existing = match asked.existing {
        None => Existing::KeepIfDifferent,
        Some(Already::Skip) => Existing::Skip,
        Some(Already::Replace) => Existing::Replace,
        Some(Already::Keep) => Existing::KeepBoth,
    };
    let plan = context.library.import(&context.roster, &readings, existing, asked.dry_run)?;
    let rulesets = context.library.rulesets();
    let arrivals = readings.iter().flat_map(|reading| &reading.arrivals).enumerate();
    let notes: Vec<_> = arrivals.map(|(at, arrival)| plan.notes(at, arrival)).collect();
    let printed = plan.fates.iter().zip(&notes).map(|((character, fate), notes)| {
        let outcome = match fate {
            Fate::New => "new",
            Fate::Skipped => "skipped",
            Fate::Replaces => "replaced",
            Fate::KeptTwice => "kept twice",
        };
        Printed { import: Some((outcome, notes)), ..Printed::new(character, &rulesets) }
    });
    let printed: Vec<Printed> = printed.collect();
    context.out.either(&printed, |out| {
        for Printed { character, import, .. } in printed.iter().take(MOST_TOLD) {
            let (outcome, notes) = import.unwrap_or_default();
            out.say(&text::line(&text::joined(
                [
                    character.name.as_str(),
                    &character.calling(),
                    if outcome == "new" { "" } else { outcome },
                ],
                " · ",
            )))?;
            notes.iter().try_for_each(|note| out.say(&format!("  {}", text::line(note))))?;
        }
        if let Some(more) = printed.len().checked_sub(MOST_TOLD).filter(|more| *more > 0) {
            out.say(&format!("… and {} more; --json lists them all.", text::grouped(more as u64)))?;
        }
        let verb = if asked.dry_run { "Would import" } else { "Imported" };
        out.say(&format!(
            "\n{} into the roster {}.",
            plan.told(verb),
            quoted(context.roster.as_str())
        ))
    })
}

/// Reads every file, and tells every fault, before anything comes in.
fn read(context: &Context, asked: &Import) -> Result<Vec<Reading>, Failure> {
    let (library, rulesets) = (&context.library, context.library.rulesets());
    let ruleset = asked.ruleset.as_deref().map(|id| library.ruleset(Some(id))).transpose()?;
    let column = |(heading, field): &(String, String)| {
        let found =
            ruleset.iter().chain(rulesets.iter()).find_map(|rules| Column::called(field, rules));
        let why = || {
            format!(
                "A column cannot hold {}. Use name, a choice, an attribute, level, description, tags or ignore.",
                quoted(field)
            )
        };
        found.map(|column| (heading.clone(), column)).ok_or_else(|| Failure::Refused(why()))
    };
    let options =
        Options { columns: asked.column.iter().map(column).collect::<Result<_, _>>()?, ruleset };
    let (mut readings, mut advice) = (Vec::new(), None);
    for path in &asked.files {
        let say = |words: &str| warn(&text::line(&format!("{}: {words}", path.display())));
        let reading = match with_bar(|progress| library.read_import(path, &options, progress)) {
            Ok(reading) => reading,
            Err(error) => {
                warn(&error.to_string());
                advice = advice.or(Some(""));
                continue;
            }
        };
        if let Some(matching) =
            reading.matching.as_ref().filter(|matching| asked.dry_run || !matching.has_names())
        {
            let columns = matching
                .columns
                .iter()
                .map(|one| format!("{} → {}", one.place(), one.column.title(&matching.ruleset)));
            say(&format!("{} columns: {}.", matching.ruleset.name, text::joined(columns, ", ")));
            if !matching.has_names() {
                say("No column holds the characters’ names.");
                advice = Some(" Say which column does, as in --column A=name.");
            }
        }
        reading.notes.iter().for_each(|note| say(note));
        reading.bad_rows.iter().take(MOST_TOLD).for_each(|bad| say(&bad.to_string()));
        if reading.bad_rows.len() > MOST_TOLD {
            say(&format!(
                "There are {} more such faults.",
                text::grouped((reading.bad_rows.len() - MOST_TOLD) as u64)
            ));
        }
        if !reading.bad_rows.is_empty() && !asked.skip_bad_rows {
            advice = Some(" Mend the bad rows, or add --skip-bad-rows.");
        }
        readings.push(reading);
    }
    advice.map_or(Ok(readings), |advice| {
        Err(Failure::Refused(format!("Nothing was imported.{advice}")))
    })
}

pub fn export(context: &mut Context, asked: &Export) -> Result<(), Failure> {
    let mut characters = context.library.characters(&context.roster, &asked.who)?;
    let query = crate::roster::Query::new(asked.search.as_deref().unwrap_or_default());
    characters.retain(|character| query.matches(character));
    let format = match asked.format {
        Kind::Json => Format::Json,
        Kind::Csv => Format::Csv,
        Kind::Markdown => Format::Markdown,
        Kind::Foundry => Format::Foundry,
        Kind::Pdf => Format::Pdf,
        Kind::PartyPdf => Format::PartyPdf,
    };
    let paper = match asked.paper {
        Some(Size::A4) => Paper::A4,
        Some(Size::Letter) => Paper::Letter,
        None => usual_paper(),
    };
    let export = library::Export { roster: context.roster.clone(), characters, format, paper };
    if asked.output.as_os_str() == "-" {
        return print_export(context, &export);
    }
    with_bar(|progress| context.library.export(&export, &asked.output, progress))?;
    let done =
        json!({ "output": asked.output.to_string_lossy(), "characters": export.characters.len() });
    context
        .out
        .either(&done, |out| out.say(&text::line(&format!("{}.", export.told(&asked.output)))))
}

/// Writes the export to standard output, and nothing else.
fn print_export(context: &mut Context, export: &library::Export) -> Result<(), Failure> {
    if context.out.is_json() && !matches!(export.format, Format::Json | Format::Foundry) {
        let why = "--output - prints only the export, and this format is not JSON; leave out --json, or name a file";
        return Err(misuse(why.into()).into());
    }
    let is_terminal = io::stdout().is_terminal();
    if is_terminal && matches!(export.format, Format::Pdf | Format::PartyPdf) {
        return Err(Failure::Refused(
            "A terminal cannot show a PDF. Name a file, or send the output to a file or a program."
                .into(),
        ));
    }
    let bytes = with_bar(|progress| context.library.export_bytes(export, progress))?;
    if is_terminal {
        // Somebody's description may hold codes that would steer the terminal.
        return Ok(context.out.say(String::from_utf8_lossy(&bytes).trim_end())?);
    }
    Ok(context.out.write_all(&bytes)?)
}
