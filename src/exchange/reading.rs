//! How to read a file, and what it turns out to hold.

use std::collections::HashMap;
use std::sync::Arc;

use encoding_rs::Encoding;
use smol_str::SmolStr;

use super::{BadRow, Column, ColumnMapping, Notice};
use crate::roster::Character;
use crate::rules::Ruleset;
use crate::rules::compendium::{CompendiumEntry, Pack};

/// What the user has said about how to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub ruleset: Option<Arc<Ruleset>>,
    pub encoding: Option<&'static Encoding>,
    /// What a spreadsheet's columns hold, by their headings or letters.
    pub columns: Vec<(String, Column)>,
    /// The name of the workbook's sheet to read.
    pub sheet: Option<String>,
    /// The added packs, whose entries a character's are linked to as well.
    pub packs: Vec<Arc<Pack>>,
}

impl Options {
    /// Two columns cannot hold the same thing, so this takes it from any other.
    pub fn set_column(&mut self, letters: String, column: Column) {
        let is_free = |held: &Column| *held != column || column == Column::Ignored;
        self.columns.retain(|(other, held)| *other != letters && is_free(held));
        self.columns.push((letters, column));
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileKind {
    Export,
    Roster,
    /// As in `Foundry VTT`.
    Tool(&'static str),
    #[default]
    TextTable,
    Xlsx,
    Ods,
}

/// What a file holds.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub kind: FileKind,
    pub characters: Vec<ImportedCharacter>,
    pub bad_rows: Vec<BadRow>,
    /// About the file as a whole.
    pub notes: Vec<Notice>,
    pub mapping: Option<ColumnMapping>,
    /// The names of a workbook's sheets that hold anything, with the one that was read first.
    pub sheets: Vec<String>,
    /// Picture files, by the names that the characters know them by.
    pub portraits: HashMap<SmolStr, Vec<u8>>,
}

impl Reading {
    /// The stat block of each monster in it, with no id yet, and the id of the ruleset that it is for.
    pub fn monsters(&self) -> impl Iterator<Item = (&SmolStr, CompendiumEntry)> {
        self.characters.iter().filter_map(|ImportedCharacter { character, .. }| {
            let block = character.copied_stat_block()?;
            Some((&character.ruleset, CompendiumEntry { id: SmolStr::default(), ..block.clone() }))
        })
    }
}

/// A character from a file. Their id is empty unless the file is one of ours.
#[derive(Clone, Debug)]
pub struct ImportedCharacter {
    pub character: Arc<Character>,
    pub notes: Vec<Notice>,
}
