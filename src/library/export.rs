//! Writing characters out, for other tools and for paper.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{BadDestination, Error, Library, RosterName, TransferError, new_id};
use crate::exchange::paper::{Job, Layout, Page, Paper, Picture};
use crate::exchange::{self, ExchangeError, Progress};
use crate::roster::Character;
use crate::rules::Rulesets;
use crate::rules::compendium::{Compendium, CompendiumEntry};
use crate::store;
use crate::text;

/// What an import reads, and so the most that an export for one may hold.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Csv,
    Markdown,
    Foundry,
    Pdf,
    PartyPdf,
    SpellCards,
}

impl Format {
    pub fn is_pdf(self) -> bool {
        matches!(self, Self::Pdf | Self::PartyPdf | Self::SpellCards)
    }
}

#[derive(Clone, Debug)]
pub struct Export {
    pub roster: RosterName,
    pub characters: Vec<Arc<Character>>,
    pub format: Format,
    pub paper: Paper,
}

impl Export {
    /// Foundry takes one actor from a file, so several go into a folder.
    pub fn needs_folder(&self) -> bool {
        self.format == Format::Foundry && self.characters.len() > 1
    }

    /// Whether the format can hold these characters.
    pub fn check(&self, rulesets: &Rulesets) -> Result<(), TransferError> {
        if self.characters.is_empty() && !matches!(self.format, Format::Json | Format::Csv) {
            return Err(TransferError::Nobody);
        }
        let casts = |one: &Arc<Character>| {
            !one.sheet(&rulesets.or_missing(&one.ruleset)).spells().is_empty()
        };
        if self.format == Format::SpellCards && !self.characters.iter().any(casts) {
            return Err(TransferError::NoSpells);
        }
        let mut unfit = self.characters.iter().filter(|one| {
            self.format == Format::Foundry
                && !exchange::is_fifth(&rulesets.or_missing(&one.ruleset))
        });
        let Some(first) = unfit.next() else { return Ok(()) };
        Err(TransferError::NotFifth { first: first.name.clone(), others: unfit.count() })
    }

    pub fn file_name(&self) -> String {
        let ending = match self.format {
            Format::Json | Format::Foundry => "json",
            Format::Csv => "csv",
            Format::Markdown => "md",
            Format::Pdf | Format::PartyPdf => "pdf",
            Format::SpellCards => "spells.pdf",
        };
        match &self.characters[..] {
            [only] if self.format != Format::PartyPdf => format!("{}.{ending}", stem(&only.name)),
            _ => format!("{}.{ending}", stem(self.roster.as_str())),
        }
    }
}

/// A name as part of a file's, on any system.
fn stem(name: &str) -> String {
    let name = text::line(name).replace(|letter| "/\\:*?\"<>|\u{FFFD}".contains(letter), " ");
    let name = name[..name.floor_char_boundary(120)].trim_matches([' ', '.', '-']);
    if name.is_empty() { "Character".into() } else { name.to_owned() }
}

/// Letter where the locale's country uses it.
pub fn usual_paper() -> Paper {
    let locale = ["LC_ALL", "LC_PAPER", "LANG"]
        .iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty());
    let country = locale.as_deref().and_then(|locale| locale.split(['_', '.']).nth(1));
    if matches!(country, Some("US" | "CA" | "MX" | "PH" | "CL" | "CO" | "VE")) {
        Paper::Letter
    } else {
        Paper::A4
    }
}

impl Library {
    /// An export of monsters from a compendium, as Foundry's actors. Anything else is left out.
    pub fn monster_export<'a>(
        entries: impl IntoIterator<Item = &'a CompendiumEntry>,
        compendium: &Compendium,
    ) -> Export {
        let monsters = entries
            .into_iter()
            .filter_map(|entry| Character::of_monster(new_id(), entry, compendium));
        Export {
            roster: RosterName::main(),
            characters: monsters.map(Arc::new).collect(),
            format: Format::Foundry,
            paper: usual_paper(),
        }
    }

    /// Everything is made before anything is written, and a file appears whole or not at all.
    pub fn export(&self, export: &Export, path: &Path, progress: Progress) -> Result<(), Error> {
        export.check(&self.rulesets())?;
        let to_folder =
            export.format == Format::Foundry && (export.needs_folder() || path.is_dir());
        self.check_destination(path, to_folder)?;
        if to_folder {
            return self.export_actors(&export.characters, path, progress);
        }
        let refused = |why| TransferError::File { path: path.to_owned(), why };
        Ok(store::write_whole(path, &self.contents(export, progress, refused)?)?)
    }

    /// What the export's file would hold, for a caller that writes it elsewhere.
    pub fn export_bytes(&self, export: &Export, progress: Progress) -> Result<Vec<u8>, Error> {
        export.check(&self.rulesets())?;
        if export.needs_folder() {
            return Err(TransferError::NeedsFolder.into());
        }
        Ok(self.contents(export, progress, TransferError::Export)?)
    }

    /// The bytes of an export that takes one file, and whose characters have been checked.
    fn contents(
        &self,
        export: &Export,
        progress: Progress,
        refused: impl FnOnce(ExchangeError) -> TransferError,
    ) -> Result<Vec<u8>, TransferError> {
        let (characters, rulesets) = (&export.characters[..], self.rulesets());
        let bytes = match export.format {
            Format::Json => exchange::own(characters, |name| self.portrait_file(name)),
            Format::Csv => exchange::csv(characters, &rulesets, progress),
            Format::Markdown => exchange::markdown(characters, &rulesets, progress),
            Format::Pdf | Format::PartyPdf | Format::SpellCards => {
                self.on_paper(export, |job| job.pdf(progress))
            }
            Format::Foundry => {
                exchange::foundry(&characters[0], &rulesets.or_missing(&characters[0].ruleset))
            }
        };
        match bytes.map_err(refused)? {
            _ if !progress(1.0) => Err(TransferError::Cancelled),
            bytes
                if bytes.len() > MOST_BYTES
                    && matches!(export.format, Format::Json | Format::Csv) =>
            {
                Err(TransferError::TooLargeToImport)
            }
            bytes => Ok(bytes),
        }
    }

    /// The pages that a PDF would have, for a printer.
    pub fn pages(&self, export: &Export, progress: Progress) -> Result<Vec<Page>, Error> {
        let mut pages = Vec::new();
        let mut take = |page| {
            pages.push(page);
            Ok(())
        };
        self.on_paper(export, |job| job.lay_out(progress, &mut take))
            .map_err(TransferError::Printout)?;
        Ok(pages)
    }

    fn on_paper<T>(&self, export: &Export, work: impl FnOnce(&Job) -> T) -> T {
        let (layout, side) = match export.format {
            Format::PartyPdf => (Layout::Party(export.roster.as_str()), 180),
            Format::SpellCards => (Layout::SpellCards, 0),
            _ => (Layout::Sheets, 360),
        };
        let portrait = |name: &str| {
            let portrait = self.portrait(name)?.scaled(side);
            Some(Picture { side: portrait.side(), pixels: portrait.pixels().into() })
        };
        work(&Job {
            characters: &export.characters,
            layout,
            paper: export.paper,
            rulesets: &self.rulesets(),
            portrait: &portrait,
        })
    }

    /// Saving replaces what is at a path, which must therefore be no device, and nothing of ours.
    pub(super) fn check_destination(&self, path: &Path, is_folder: bool) -> Result<(), Error> {
        let folder =
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let real = path.canonicalize().or_else(|_| folder.canonicalize());
        let is_ours = |real: &PathBuf| {
            self.folders
                .all()
                .iter()
                .filter_map(|own| own.canonicalize().ok())
                .any(|own| real.starts_with(own))
        };
        let is_json = path.extension().is_some_and(|ending| ending == "json");
        let why = match real {
            Err(_) => BadDestination::NoFolder,
            Ok(real) if is_ours(&real) => BadDestination::OwnFolder,
            _ if is_folder && (path.is_file() || is_json && !path.is_dir()) => {
                BadDestination::NeedsFolder
            }
            _ if !is_folder && path.exists() && !path.is_file() => BadDestination::NotAFile,
            _ => return Ok(()),
        };
        Err(TransferError::Destination { path: path.to_owned(), why }.into())
    }

    /// No file that is there is replaced, and if one cannot be written the others are taken away.
    fn export_actors(
        &self,
        characters: &[Arc<Character>],
        folder: &Path,
        progress: Progress,
    ) -> Result<(), Error> {
        let (rulesets, mut files, mut taken) = (self.rulesets(), Vec::new(), HashSet::new());
        for (at, character) in characters.iter().enumerate() {
            if !progress(at as f64 / characters.len() as f64) {
                return Err(TransferError::Cancelled.into());
            }
            let actor = exchange::foundry(character, &rulesets.or_missing(&character.ruleset));
            let actor =
                actor.map_err(|why| TransferError::File { path: folder.to_owned(), why })?;
            let stem = stem(&character.name);
            let numbered = (2..).map(|number| format!("{stem} {number}.json"));
            let mut paths =
                [format!("{stem}.json")].into_iter().chain(numbered).map(|name| folder.join(name));
            let path =
                paths.find(|path| path.symlink_metadata().is_err() && taken.insert(path.clone()));
            files.push((path.unwrap_or_default(), actor));
        }
        for (at, (path, bytes)) in files.iter().enumerate() {
            if let Err(error) = store::write_whole(path, bytes) {
                files[..at].iter().for_each(|(path, _)| drop(std::fs::remove_file(path)));
                return Err(error.into());
            }
        }
        Ok(())
    }
}
