//! Why an import, an export or a portrait failed.

use tr::tr;

use super::packs;
use crate::exchange::{ExchangeError, OtherKind, PdfError};
use crate::library::{BadDestination, PictureError, TransferError};
use crate::rules::compendium::Pack;
use crate::text::{clip, grouped, joined, line, quoted};
use crate::wording::display::display;

display!(TransferError, |error| match error {
    Self::File { path, why } => file_error(&path.to_string_lossy(), why),
    Self::Export(why) => file_error(&tr!("The export"), why),
    Self::Printout(why) => file_error(&tr!("The printout"), why),
    Self::Cancelled => tr!("The export was cancelled."),
    Self::NoSpells => tr!("There are no spells to make cards of. Add some on the sheet first."),
    Self::Nobody => tr!("There is nobody to export."),
    Self::NotFifth { first, others: 0 } => tr!(
        "A Foundry actor is for 5E characters only, which {name} is not. Leave them out, or choose another format.",
        name = quoted(first)
    ),
    Self::NotFifth { first, others } => tr!(
        "A Foundry actor is for 5E characters only, which {name} and {count} other are not. Leave them out, or choose another format."
            | "A Foundry actor is for 5E characters only, which {name} and {count} others are not. Leave them out, or choose another format."
                % *others,
        name = quoted(first),
        count = grouped(*others as u64)
    ),
    Self::NeedsFolder =>
        tr!("Foundry takes one actor from a file, so name one character, or a folder for them all."),
    Self::TooLargeToImport => tr!(
        "That would be more than the 256 MB that can be imported again. Export fewer characters at a time."
    ),
    Self::Destination { path, why } => destination(&path.to_string_lossy(), *why),
    Self::Portrait { file, why } => portrait(&quoted(file), *why),
});

fn destination(path: &str, why: BadDestination) -> String {
    match why {
        BadDestination::NoFolder => {
            tr!("Nothing was exported to {path}: its folder does not exist.", path)
        }
        BadDestination::OwnFolder => {
            tr!("Nothing was exported to {path}: Hearthside keeps its own files there.", path)
        }
        BadDestination::NeedsFolder => tr!(
            "Nothing was exported to {path}: Foundry takes one actor from a file, so name one character, or a folder for them all.",
            path
        ),
        BadDestination::NotAFile => {
            tr!("Nothing was exported to {path}: it is not an ordinary file.", path)
        }
    }
}

fn portrait(file: &str, why: PictureError) -> String {
    use PictureError::*;
    match why {
        NoFile => tr!("{file} cannot be a portrait: there is no such file.", file),
        NotAFile => tr!("{file} cannot be a portrait: it is not an ordinary file.", file),
        TooLarge { megabytes } => tr!(
            "{file} cannot be a portrait: it is larger than the limit of {megabytes} MB.",
            file,
            megabytes
        ),
        TooManyPixels { megapixels } => tr!(
            "{file} cannot be a portrait: it has more than {megapixels} megapixels.",
            file,
            megapixels
        ),
        UnknownFormat => {
            tr!("{file} cannot be a portrait: it is not a PNG, JPEG, WebP or GIF picture.", file)
        }
        Empty => tr!("{file} cannot be a portrait: the picture is empty.", file),
        Damaged => tr!("{file} cannot be a portrait: the picture is damaged or cut off.", file),
    }
}

/// `file` is the subject of the sentence: a path, or words such as `This file`.
pub fn file_error(file: &str, why: &ExchangeError) -> String {
    use ExchangeError::*;
    match why {
        Cancelled => tr!("{file} was cancelled.", file),
        Empty => tr!("{file} is empty.", file),
        OtherKind(kind) => other_kind(file, *kind),
        InvalidText { encoding } => {
            tr!(
                "{file} is damaged or cut off: it is not valid {encoding} text. If it is in another encoding, name that one.",
                file,
                encoding
            )
        }
        CutOff { line } => tr!("{file} is cut off at line {line}.", file, line),
        Damaged(cause) => tr!("{file} is damaged: {cause}.", file, cause = line(&clip(cause, 200))),
        DamagedAt { line: number, cause } => tr!(
            "{file} is damaged at line {line}: {cause}.",
            file,
            line = number,
            cause = line(&clip(cause, 200))
        ),
        DamagedWorkbook => tr!("{file} is a workbook or archive that is damaged or cut off.", file),
        NestedTooDeep => tr!("{file} is nested more than 128 deep.", file),
        JsonTooLarge => tr!(
            "{file} is too large for a character: the limit is 32 MB and a million values.",
            file
        ),
        TooManyCharacters => {
            tr!("{file} holds more than the limit of 1,000 characters from another tool.", file)
        }
        UnpacksTooLarge => tr!(
            "{file} unpacks to more than the limit of 256 MB, or to over 200 times its own size.",
            file
        ),
        TooManyCells => tr!("{file} holds more than the limit of 256 MB of cells.", file),
        TooManyColumns => tr!("{file} has more than the limit of 200 columns.", file),
        TooManyRows => tr!("{file} has more than the limit of 500,000 rows.", file),
        RowTooLong => tr!("{file} has a row that is longer than the limit of 16 MB.", file),
        NoColumn(name) => tr!("{file} has no column {name}.", file, name = quoted(name)),
        IsRuleset => {
            tr!("{file} is a ruleset. Add it with File ▸ Add a Ruleset, or `rulesets add`.", file)
        }
        IsPack => tr!(
            "{file} is a pack of compendium entries, and holds no characters. Add it with `hearthside packs add`.",
            file
        ),
        IsCharacters => tr!(
            "{file} holds characters, and is not a pack. Bring them in with `hearthside import`.",
            file
        ),
        NotAPack => tr!(
            "{file} is not a pack. Hearthside adds its own packs, 5etools homebrew JSON and Fight Club 5 XML compendiums.",
            file
        ),
        NoEntries { left_out } if left_out.is_empty() => {
            tr!("{file} has no entries that can be added.", file)
        }
        NoEntries { left_out } => tr!(
            "{file} has no entries that can be added, only kinds that are not imported: {kinds}.",
            file,
            kinds = packs::counted(left_out)
        ),
        TooManyEntries => tr!(
            "{file} has more than the limit of {most} entries. Split it into several files.",
            file,
            most = grouped(Pack::MOST_ENTRIES as u64)
        ),
        PackTooLarge => tr!(
            "{file} has entries that would grow to many times its own size, or copies of copies more than 32 deep.",
            file
        ),
        NoCharacters { format } => tr!(
            "{file} is a Hearthside file with no characters in it ({format}).",
            file,
            format = quoted(format)
        ),
        Newer { version } => tr!(
            "{file} was written by a newer Hearthside (format version {version}). Update Hearthside to open it.",
            file,
            version
        ),
        BeyondRefusal { message } => tr!(
            "{file} is D&D Beyond’s refusal, {message}. Make the character public, and save it again.",
            file,
            message = quoted(message)
        ),
        FoundryItem { kind } => {
            tr!("{file} is a Foundry VTT {kind}, and not a character.", file, kind = quoted(kind))
        }
        Pdf(why) => pdf(file, *why),
        XmlTooLarge => tr!(
            "{file} is too large for a character: the limit is 64 MB, and 200,000 elements for each character.",
            file
        ),
        NoSheet { name, known } => tr!(
            "{file} has no sheet {name}. It has {known}.",
            file,
            name = quoted(name),
            known = joined(known.iter().take(20).map(|one| quoted(one)), ", ")
        ),
        Roll20Of2024 => tr!(
            "{file} is a Roll20 character on the D&D 2024 sheet, which cannot be read. Only the D&D 5E (2014) sheet can.",
            file
        ),
        FoundryOtherSystem(Some(system)) => tr!(
            "{file} is a Foundry VTT actor of the system {system}. Only dnd5e’s can be read.",
            file,
            system = quoted(system)
        ),
        FoundryOtherSystem(None) => {
            tr!("{file} is a Foundry VTT actor of another system than dnd5e.", file)
        }
        Pathbuilder => tr!(
            "{file} is a Pathbuilder character, for Pathfinder. Only 5E characters can be read from other tools.",
            file
        ),
        Roll20OtherSheet => tr!(
            "{file} is a Roll20 character with no ability scores. Only the D&D 5E (2014) sheet can be read.",
            file
        ),
        NotFifth { ruleset } => tr!(
            "{file} holds a 5E character, who does not fit the ruleset {ruleset}. Use 5e-2014 or 5e-2024.",
            file,
            ruleset = quoted(ruleset)
        ),
        Unwritable(cause) => tr!("{file} cannot be written: {cause}.", file, cause),
        Undrawable(cause) => tr!("{file} cannot be drawn: {cause}.", file, cause),
    }
}

fn pdf(file: &str, why: PdfError) -> String {
    use PdfError::*;
    match why {
        Damaged => tr!("{file} is a PDF that is damaged or cut off.", file),
        Locked => tr!("{file} is a PDF that needs a password. Save a copy without one.", file),
        TooLarge => tr!(
            "{file} is too large for a character sheet: the limit is 32 MB, a million values, and 20,000 fields with 2 MB of text.",
            file
        ),
        NoFields => tr!(
            "{file} is a PDF with no fields to read: a scan, or a sheet that was flattened or printed to a file. Use the PDF that was filled in.",
            file
        ),
        Blank => tr!("{file} is a character sheet with nothing filled in.", file),
        OtherForm => tr!(
            "{file} is a PDF form with no ability scores that can be read. Hearthside reads the official 5E sheets, those made from them, and D&D Beyond’s.",
            file
        ),
    }
}

fn other_kind(file: &str, kind: OtherKind) -> String {
    use OtherKind::*;
    let what = match kind {
        Picture => tr!("{file} is a picture.", file),
        Compressed => tr!("{file} is a compressed file.", file),
        OldOffice => {
            tr!("{file} is an old or password-protected Office file; save it as XLSX or CSV.", file)
        }
        Document => tr!("{file} is a text document.", file),
        Markup => tr!("{file} is a web page or XML.", file),
        Binary => tr!(
            "{file} is not text, nor a workbook: it holds NUL bytes. If it is UTF-16 with no byte-order mark, name its encoding: UTF-16LE or UTF-16BE.",
            file
        ),
        Archive => tr!("{file} is an archive or document that is no workbook.", file),
        Json => tr!("{file} is JSON that holds no character.", file),
        Text => tr!(
            "{file} is not a list of characters: it has no row of headings such as Name, Race and Class.",
            file
        ),
    };
    let known = tr!(
        "Hearthside imports its own files, fillable PDF sheets, characters from Foundry VTT, D&D Beyond, Roll20, Fight Club 5 and Avrae, and CSV, TSV, XLSX and ODS spreadsheets."
    );
    format!("{what} {known}")
}
