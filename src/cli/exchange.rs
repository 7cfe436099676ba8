//! `import` and `export`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use encoding_rs::Encoding;
use serde_json::json;
use tr::tr;

use super::failure::misuse;
use super::flags::assignment;
use super::printed::Printed;
use super::{Context, Failure, warn};
use crate::exchange::paper::Paper;
use crate::exchange::{Column, Options, Reading};
use crate::library::{self, Existing, Format, Library, Outcome, usual_paper};
use crate::roster::{Character, Query};
use crate::rules::compendium::kind;
use crate::text::{self, quoted};
use crate::wording::exchange::{column_title, exported, imported, own_pack_name};

/// How many bad rows, or characters with notes, are told one by one.
const MOST_TOLD: usize = 200;

#[derive(Debug, Args)]
pub struct Import {
    /// Fillable PDF sheets, files of Hearthside, Foundry VTT, D&D Beyond, Roll20, Fight Club 5 or Avrae, or spreadsheets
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
    /// The encoding of text files, such as windows-1250 or utf-16le [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The sheet of a workbook to read [default: the visible one whose headings say the most]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Keep Foundry's NPCs in the compendium too, among your own entries
    #[arg(long)]
    keep_monsters: bool,
}

fn encoding(name: &str) -> Result<&'static Encoding, UnknownEncoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or(UnknownEncoding)
}

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("use a name such as utf-8, utf-16le, windows-1250 or shift_jis"))]
struct UnknownEncoding;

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
    /// A monster of the compendium to export in the place of characters; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with_all = ["who", "search"])]
    monster: Vec<String>,
    /// Whose compendium those monsters are in
    #[arg(long, value_name = "ID", default_value = "5e-2024", requires = "monster")]
    ruleset: String,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    Json,
    Csv,
    Markdown,
    Foundry,
    Pdf,
    PartyPdf,
    SpellCards,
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
    if asked.keep_monsters && !asked.dry_run {
        // The roster has changed by now, so this is no failure of the command.
        match context.library.keep_monsters(&readings, existing == Existing::Replace, own_pack_name)
        {
            Ok(count) => warn(&tr!("{n} monster is new or replaced in the compendium."
                | "{n} monsters are new or replaced in the compendium." % count)),
            Err(error) => warn(&error.to_string()),
        }
    }
    let rulesets = context.library.rulesets();
    let characters = readings.iter().flat_map(|reading| &reading.characters).enumerate();
    let worded = |(at, one)| plan.notes(at, one).iter().map(ToString::to_string).collect();
    let notes: Vec<Vec<String>> = characters.map(worded).collect();
    let printed = plan.outcomes.iter().zip(&notes).map(|((character, outcome), notes)| {
        let outcome = match outcome {
            Outcome::New => "new",
            Outcome::Skipped => "skipped",
            Outcome::Replaced => "replaced",
            Outcome::KeptTwice => "kept twice",
        };
        Printed { import: Some((outcome, notes)), ..Printed::new(character, &rulesets) }
    });
    let printed: Vec<Printed> = printed.collect();
    context.out.either(&printed, |out| {
        for ((character, outcome), notes) in plan.outcomes.iter().zip(&notes).take(MOST_TOLD) {
            let outcome = match outcome {
                Outcome::New => String::new(),
                Outcome::Skipped => tr!("skipped"),
                Outcome::Replaced => tr!("replaced"),
                Outcome::KeptTwice => tr!("kept twice"),
            };
            let about = [&character.name, &character.calling(), &outcome];
            out.say(&text::line(&text::joined(about, " · ")))?;
            notes.iter().try_for_each(|note| out.say(&format!("  {}", text::line(note))))?;
        }
        if let Some(count) = untold(printed.len()) {
            out.say(&tr!("… and {count} more; --json lists them all.", count))?;
        }
        let (who, roster) = (imported(&plan.summary()), quoted(context.roster.as_str()));
        out.say("")?;
        out.say(&match asked.dry_run {
            true => tr!("Would import {who} into the roster {roster}.", who, roster),
            false => tr!("Imported {who} into the roster {roster}.", who, roster),
        })
    })
}

/// How many of `all` are past those that are told one by one.
fn untold(all: usize) -> Option<String> {
    (all > MOST_TOLD).then(|| text::grouped((all - MOST_TOLD) as u64))
}

/// Reads every file, and tells every fault, before anything comes in.
fn read(context: &Context, asked: &Import) -> Result<Vec<Reading>, Failure> {
    let (library, rulesets) = (&context.library, context.library.rulesets());
    let ruleset = asked.ruleset.as_deref().map(|id| library.ruleset(Some(id))).transpose()?;
    let column = |(heading, field): &(String, String)| {
        let found =
            ruleset.iter().chain(rulesets.iter()).find_map(|rules| Column::called(field, rules));
        let why = || {
            tr!(
                "A column cannot hold {field}. Use name, a choice, an attribute, level, description, tags or ignore.",
                field = quoted(field)
            )
        };
        found.map(|column| (heading.clone(), column)).ok_or_else(|| Failure::Refused(why()))
    };
    let columns = asked.column.iter().map(column).collect::<Result<_, _>>()?;
    let options = Options {
        ruleset,
        encoding: asked.encoding,
        columns,
        sheet: asked.sheet.clone(),
        ..Options::default()
    };
    let (mut readings, mut refusal) = (Vec::new(), None);
    for path in &asked.files {
        let say = |words: &str| warn(&text::line(&format!("{}: {words}", path.display())));
        let reading = match with_bar(|progress| library.read_import(path, &options, progress)) {
            Ok(reading) => reading,
            Err(error) => {
                warn(&error.to_string());
                refusal.get_or_insert_with(|| tr!("Nothing was imported."));
                continue;
            }
        };
        if let Some(mapping) =
            reading.mapping.as_ref().filter(|mapping| asked.dry_run || !mapping.has_names())
        {
            let columns = mapping.columns.iter().map(|one| {
                format!("{} → {}", one.place(), column_title(&one.column, &mapping.ruleset))
            });
            let (ruleset, columns) = (&mapping.ruleset.name, text::joined(columns, ", "));
            say(&tr!("{ruleset} columns: {columns}.", ruleset, columns));
            if !mapping.has_names() {
                say(&tr!("No column holds the characters’ names."));
                refusal = Some(tr!(
                    "Nothing was imported. Say which column does, as in --column A=name."
                ));
            }
        }
        reading.notes.iter().for_each(|note| say(&note.to_string()));
        reading.bad_rows.iter().take(MOST_TOLD).for_each(|bad| say(&bad.to_string()));
        if let Some(count) = untold(reading.bad_rows.len()) {
            say(&tr!("There are {count} more such faults.", count));
        }
        if !reading.bad_rows.is_empty() && !asked.skip_bad_rows {
            refusal = Some(tr!("Nothing was imported. Mend the bad rows, or add --skip-bad-rows."));
        }
        readings.push(reading);
    }
    refusal.map_or(Ok(readings), |why| Err(Failure::Refused(why)))
}

pub fn export(context: &mut Context, asked: &Export) -> Result<(), Failure> {
    let characters = exported_characters(context, asked)?;
    let format = match asked.format {
        Kind::Json => Format::Json,
        Kind::Csv => Format::Csv,
        Kind::Markdown => Format::Markdown,
        Kind::Foundry => Format::Foundry,
        Kind::Pdf => Format::Pdf,
        Kind::PartyPdf => Format::PartyPdf,
        Kind::SpellCards => Format::SpellCards,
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
    context.out.either(&done, |out| {
        out.say(&text::line(&format!("{}.", exported(&export, &asked.output))))
    })
}

fn exported_characters(context: &Context, asked: &Export) -> Result<Vec<Arc<Character>>, Failure> {
    let library = &context.library;
    if asked.monster.is_empty() {
        let mut characters = library.characters(&context.roster, &asked.who)?;
        let query = Query::new(asked.search.as_deref().unwrap_or_default());
        characters.retain(|character| query.matches(character));
        return Ok(characters);
    }
    if !matches!(asked.format, Kind::Foundry) {
        return Err(misuse(tr!("--monster is for --format foundry")).into());
    }
    let compendium = library.compendium(&library.ruleset(Some(&asked.ruleset))?);
    let found = asked
        .monster
        .iter()
        .map(|name| compendium.find(name, &[kind::MONSTER]).map(|entry| &**entry));
    let found: Vec<_> = found.collect::<Result<_, _>>().map_err(library::Error::from)?;
    Ok(Library::monster_export(found, &compendium).characters)
}

/// Writes the export to standard output, and nothing else.
fn print_export(context: &mut Context, export: &library::Export) -> Result<(), Failure> {
    if context.out.is_json() && !matches!(export.format, Format::Json | Format::Foundry) {
        let why = tr!(
            "--output - prints only the export, and this format is not JSON; leave out --json, or name a file"
        );
        return Err(misuse(why).into());
    }
    let is_terminal = io::stdout().is_terminal();
    if is_terminal && export.format.is_pdf() {
        return Err(Failure::Refused(tr!(
            "A terminal cannot show a PDF. Name a file, or send the output to a file or a program."
        )));
    }
    let bytes = with_bar(|progress| context.library.export_bytes(export, progress))?;
    if is_terminal {
        // Somebody's description may hold codes that would steer the terminal.
        return Ok(context.out.say(String::from_utf8_lossy(&bytes).trim_end())?);
    }
    Ok(context.out.write_all(&bytes)?)
}
