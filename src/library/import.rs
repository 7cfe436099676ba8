//! Reading characters from files, and working out what bringing them into a roster changes.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use super::{Error, Library, Portrait, RosterName, TransferError, new_id};
use crate::exchange::{
    self, FileKind, ImportedCharacter, Label, LeftOut, Notice, Options, Progress, Reading,
};
use crate::roster::{Change, Character, CharacterId, Roster};
use crate::rules::Rulesets;
use crate::store;
use crate::text;

const MEGABYTES: u64 = 256;
/// Comparing two sheets is slow, and nobody reads more of those notes.
const MOST_COMPARED: usize = 200;

/// What to do with a character who is already in the roster, by id or by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Skip,
    Replace,
    KeepBoth,
    /// Skips one who is just the same, and keeps both of two who differ.
    KeepIfDifferent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    New,
    Skipped,
    Replaced,
    KeptTwice,
}

#[derive(Debug, Default)]
pub struct ImportPlan {
    pub changes: Vec<Change>,
    /// Everybody who was read, in order, under the id that they would have.
    pub outcomes: Vec<(Arc<Character>, Outcome)>,
    /// What is worth knowing about some of them, by their places.
    pub warnings: HashMap<usize, Vec<Notice>>,
    /// How many of them have been put in the compendium too.
    pub kept_monsters: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportSummary {
    /// The name of the character who comes in, if there is just one.
    pub only: Option<String>,
    pub imported: usize,
    pub replaced: usize,
    pub kept_twice: usize,
    pub skipped: usize,
    pub kept_monsters: usize,
}

/// What `new` comes to in the place of `present`, and the names of what is kept as added here. What
/// only Hearthside knows of them stays, unless the file says otherwise.
fn replacement(new: &Character, present: &Character, kind: FileKind) -> (Character, Vec<String>) {
    let (new, kept) = match kind {
        FileKind::Tool(tool) if new.ruleset == present.ruleset => {
            let source = Label::AsInTool(tool).to_string();
            new.with_additions_of(present, |name| name == source || exchange::is_only_numbers(name))
        }
        _ => (new.clone(), Vec::new()),
    };
    let mut new = Character { id: present.id.clone(), ..new.with_deeds(&present.chronicle) };
    new.portrait = new.portrait.take().or(present.portrait.clone());
    if new.tags.is_empty() {
        new.tags.clone_from(&present.tags);
    }
    (new, kept)
}

impl ImportPlan {
    /// `existing` is asked about each character, by their place, who is already there.
    pub fn of<'a>(
        readings: impl IntoIterator<Item = &'a Reading>,
        roster: &Roster,
        rulesets: &Rulesets,
        existing: impl Fn(usize) -> Existing,
    ) -> Self {
        let each = |reading: &'a Reading| {
            reading.characters.iter().map(|imported| (&imported.character, reading.kind))
        };
        let (characters, kinds): (Vec<_>, Vec<_>) = readings.into_iter().flat_map(each).unzip();
        let claimed: HashSet<&CharacterId> =
            characters.iter().map(|imported| &imported.id).collect();
        let key =
            |character: &Character| (character.ruleset.clone(), text::caseless(&character.name));
        let mut by_name: HashMap<(SmolStr, String), VecDeque<&Arc<Character>>> = HashMap::new();
        for character in roster.iter().filter(|character| !claimed.contains(&character.id)) {
            by_name.entry(key(character)).or_default().push_back(character);
        }
        let (mut plan, mut ids, now) = (Self::default(), HashSet::new(), jiff::Timestamp::now());
        let mut unnumbered = HashSet::new();
        for (at, imported) in characters.into_iter().enumerate() {
            let has_own_id = !imported.id.as_str().is_empty() && ids.insert(&imported.id);
            let name = key(imported);
            let present = roster
                .get(&imported.id)
                .filter(|_| has_own_id)
                .or_else(|| by_name.get_mut(&name)?.pop_front());
            let mut new =
                Character { modified: imported.modified.or(Some(now)), ..(**imported).clone() };
            let has_entries = |one: &Character| !one.details().entries.is_empty();
            let mut warnings = Vec::new();
            let replacement = present.map(|present| replacement(&new, present, kinds[at]));
            if let Some((present, (newer, kept))) = present.zip(replacement.as_ref()) {
                if at < MOST_COMPARED && present.ruleset == newer.ruleset {
                    let changes = present.changes_to(newer, &rulesets.or_missing(&newer.ruleset));
                    warnings.extend(changes.into_iter().map(Notice::Change));
                }
                warnings.extend((!kept.is_empty()).then(|| Notice::Kept(kept.clone())));
                warnings.extend(
                    (has_entries(present) && !has_entries(newer))
                        .then_some(Notice::ReplacingLosesEntries),
                );
            }
            if warnings.is_empty() && !has_own_id && !unnumbered.insert(name) {
                warnings.push(Notice::NameRepeated);
            }
            plan.warnings.extend((!warnings.is_empty()).then_some((at, warnings)));
            let is_same = |present: &Character| {
                Character {
                    id: present.id.clone(),
                    modified: present.modified,
                    ..new.with_deeds(&present.chronicle)
                } == *present
            };
            let outcome = match present.map(|present| (present, existing(at))) {
                None => Outcome::New,
                Some((_, Existing::Skip)) => Outcome::Skipped,
                Some((present, Existing::KeepIfDifferent)) if is_same(present) => Outcome::Skipped,
                Some((_, Existing::Replace)) => Outcome::Replaced,
                Some(_) => Outcome::KeptTwice,
            };
            match (outcome, replacement) {
                (Outcome::Skipped, Some((newer, _))) => new.id = newer.id,
                (Outcome::Replaced, Some((newer, _))) => new = newer,
                _ if !has_own_id || roster.get(&new.id).is_some() => new.id = new_id(),
                _ => {}
            }
            let new = Arc::new(new);
            plan.changes.extend(match (outcome, present) {
                (Outcome::Skipped, _) => None,
                (Outcome::Replaced, Some(before)) => {
                    Some(Change::Edit { before: before.clone(), after: new.clone() })
                }
                _ => Some(Change::Add(new.clone())),
            });
            plan.outcomes.push((new, outcome));
        }
        plan
    }

    /// The notes that the character at a place came with, and any warning about them.
    pub fn notes<'a>(&'a self, at: usize, of: &'a ImportedCharacter) -> Vec<&'a Notice> {
        self.warnings.get(&at).into_iter().flatten().chain(&of.notes).collect()
    }

    pub fn summary(&self) -> ImportSummary {
        let count = |wanted| self.outcomes.iter().filter(|(_, outcome)| *outcome == wanted).count();
        ImportSummary {
            only: self
                .changes
                .first()
                .and_then(Change::character)
                .filter(|_| self.changes.len() == 1)
                .map(|one| one.name.clone()),
            imported: self.changes.len(),
            kept_monsters: self.kept_monsters,
            replaced: count(Outcome::Replaced),
            kept_twice: count(Outcome::KeptTwice),
            skipped: count(Outcome::Skipped),
        }
    }

    /// How many of those read are in the roster already.
    pub fn already_there(&self) -> usize {
        self.outcomes.iter().filter(|(_, outcome)| *outcome != Outcome::New).count()
    }
}

impl Library {
    /// Reads a file, and changes nothing.
    pub fn read_import(
        &self,
        path: &Path,
        options: &Options,
        progress: Progress,
    ) -> Result<Reading, Error> {
        let (bytes, _) =
            store::read(path, MEGABYTES)?.ok_or_else(|| Error::NoFile(path.to_owned()))?;
        let options = Options { packs: self.added_packs(), ..options.clone() };
        let read = exchange::read(&bytes, &self.rulesets(), &options, progress);
        let mut reading = read.map_err(|why| TransferError::File { path: path.to_owned(), why })?;
        // A portrait is named after its pixels, whatever the file calls it.
        let mut names = HashMap::new();
        for (name, file) in &reading.portraits {
            if progress(1.0) {
                names.insert(name.clone(), Portrait::of(file).ok().map(|portrait| portrait.name()));
            }
        }
        for imported in &mut reading.characters {
            let Some(name) = &imported.character.portrait else { continue };
            let ours = names
                .get(name)
                .cloned()
                .unwrap_or_else(|| self.has_portrait(name).then(|| name.clone()));
            if ours.as_ref() != Some(name) {
                imported.notes.extend(ours.is_none().then_some(Notice::LeftOut(LeftOut::Portrait)));
                Arc::make_mut(&mut imported.character).portrait = ours;
            }
        }
        Ok(reading)
    }

    /// Keeps the pictures that came in a file and that somebody in it uses.
    pub fn keep_portraits(&self, reading: &Reading) -> Result<(), Error> {
        let used: HashSet<_> = reading
            .characters
            .iter()
            .filter_map(|imported| imported.character.portrait.as_ref())
            .collect();
        let mut pictures = reading
            .portraits
            .values()
            .filter_map(|file| Portrait::of(file).ok())
            .filter(|one| used.contains(&one.name()));
        pictures.try_for_each(|portrait| self.keep_portrait(&portrait).map(drop))
    }

    /// Brings everybody in with one save, making the roster if need be, or only says what that would do.
    pub fn import(
        &self,
        name: &RosterName,
        readings: &[Reading],
        existing: Existing,
        dry_run: bool,
    ) -> Result<ImportPlan, Error> {
        if dry_run {
            let roster = if self.is_written(name) { self.read(name)? } else { Roster::default() };
            return Ok(ImportPlan::of(readings, &roster, &self.rulesets(), |_| existing));
        }
        readings.iter().try_for_each(|reading| self.keep_portraits(reading))?;
        let mut plan = ImportPlan::default();
        self.change_all(name, |roster| {
            plan = ImportPlan::of(readings, roster, &self.rulesets(), |_| existing);
            Ok(plan.changes.clone())
        })?;
        Ok(plan)
    }
}
