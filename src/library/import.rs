//! Reading characters from files, and working out what bringing them into a roster changes.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use smol_str::SmolStr;

use super::{Error, Library, Portrait, RosterName, new_id};
use crate::exchange::{self, Options, Progress, Reading};
use crate::roster::{Change, Character, CharacterId, Roster};
use crate::store;
use crate::text::{self, count};

const MEGABYTES: u64 = 256;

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
pub enum Fate {
    New,
    Skipped,
    Replaces,
    KeptTwice,
}

#[derive(Debug, Default)]
pub struct Plan {
    pub changes: Vec<Change>,
    /// Everybody who was read, in order, under the id that they would have.
    pub fates: Vec<(Arc<Character>, Fate)>,
    /// What is worth knowing about some of them, by their places.
    pub warnings: HashMap<usize, &'static str>,
}

impl Plan {
    /// `existing` is asked about each arrival, by their place, who is already there.
    pub fn of<'a>(
        arrivals: impl Iterator<Item = &'a Arc<Character>>,
        roster: &Roster,
        existing: impl Fn(usize) -> Existing,
    ) -> Self {
        let arrivals: Vec<_> = arrivals.collect();
        let claimed: HashSet<&CharacterId> = arrivals.iter().map(|arrival| &arrival.id).collect();
        let key =
            |character: &Character| (character.ruleset.clone(), text::caseless(&character.name));
        let mut by_name: HashMap<(SmolStr, String), VecDeque<&Arc<Character>>> = HashMap::new();
        for character in roster.iter().filter(|character| !claimed.contains(&character.id)) {
            by_name.entry(key(character)).or_default().push_back(character);
        }
        let (mut plan, mut ids, now) = (Self::default(), HashSet::new(), jiff::Timestamp::now());
        let mut unnumbered = HashSet::new();
        for (at, arrival) in arrivals.into_iter().enumerate() {
            let has_own_id = !arrival.id.as_str().is_empty() && ids.insert(&arrival.id);
            let name = key(arrival);
            let twin = roster
                .get(&arrival.id)
                .filter(|_| has_own_id)
                .or_else(|| by_name.get_mut(&name)?.pop_front());
            let mut new =
                Character { modified: arrival.modified.or(Some(now)), ..(**arrival).clone() };
            let has_entries = |one: &Character| !one.details().entries.is_empty();
            if twin.is_some_and(|twin| has_entries(twin) && !has_entries(arrival)) {
                plan.warnings.insert(
                    at,
                    "Replacing them loses what is only on their sheet, such as gear and spells.",
                );
            } else if !has_own_id && !unnumbered.insert(name) {
                plan.warnings.insert(at, "Somebody of the same name comes earlier in this import.");
            }
            let is_same = |twin: &Character| {
                Character {
                    id: twin.id.clone(),
                    modified: twin.modified,
                    ..new.with_deeds(&twin.chronicle)
                } == *twin
            };
            let fate = match twin.map(|twin| (twin, existing(at))) {
                None => Fate::New,
                Some((_, Existing::Skip)) => Fate::Skipped,
                Some((twin, Existing::KeepIfDifferent)) if is_same(twin) => Fate::Skipped,
                Some((_, Existing::Replace)) => Fate::Replaces,
                Some(_) => Fate::KeptTwice,
            };
            match (fate, twin) {
                (Fate::Skipped, Some(twin)) => new.id = twin.id.clone(),
                (Fate::Replaces, Some(twin)) => {
                    // What only Hearthside knows of them stays, unless the file says otherwise.
                    new = Character { id: twin.id.clone(), ..new.with_deeds(&twin.chronicle) };
                    new.portrait = new.portrait.take().or(twin.portrait.clone());
                    if new.tags.is_empty() {
                        new.tags.clone_from(&twin.tags);
                    }
                }
                _ if !has_own_id || roster.get(&new.id).is_some() => new.id = new_id(),
                _ => {}
            }
            let new = Arc::new(new);
            plan.changes.extend(match (fate, twin) {
                (Fate::Skipped, _) => None,
                (Fate::Replaces, Some(before)) => {
                    Some(Change::Edit { before: before.clone(), after: new.clone() })
                }
                _ => Some(Change::Add(new.clone())),
            });
            plan.fates.push((new, fate));
        }
        plan
    }

    /// The notes that the arrival at a place came with, and any warning about them.
    pub fn notes(&self, at: usize, arrival: &exchange::ImportedCharacter) -> Vec<String> {
        let warning = self.warnings.get(&at).map(ToString::to_string);
        arrival.notes.iter().cloned().chain(warning).collect()
    }

    /// What it does about those who were there, as in `2 replaced, 1 skipped`.
    pub fn asides(&self) -> String {
        let words = [
            (Fate::Replaces, "replaced"),
            (Fate::KeptTwice, "kept twice"),
            (Fate::Skipped, "skipped as already there"),
        ];
        let told = words.map(|(wanted, words)| {
            match self.fates.iter().filter(|(_, fate)| *fate == wanted).count() {
                0 => String::new(),
                some => format!("{} {words}", text::grouped(some as u64)),
            }
        });
        text::joined(told, ", ")
    }

    /// `Imported 4 characters (1 replaced)`.
    pub fn told(&self, verb: &str) -> String {
        let who = match &self.changes[..] {
            [only] => text::quoted(&only.character().name),
            changes => count(changes.len(), "character"),
        };
        match self.asides() {
            asides if asides.is_empty() => format!("{verb} {who}"),
            asides => format!("{verb} {who} ({asides})"),
        }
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
        let read = exchange::read(&bytes, &self.rulesets(), options, progress);
        let mut reading = read.map_err(|why| Error::Exchange { path: PathBuf::from(path), why })?;
        // A portrait is named after its pixels, whatever the file calls it.
        let mut names = HashMap::new();
        for (name, file) in &reading.portraits {
            if progress(1.0) {
                names.insert(name.clone(), Portrait::of(file).ok().map(|portrait| portrait.name()));
            }
        }
        for arrival in &mut reading.arrivals {
            let Some(name) = &arrival.character.portrait else { continue };
            let ours = names
                .get(name)
                .cloned()
                .unwrap_or_else(|| self.has_portrait(name).then(|| name.clone()));
            if ours.as_ref() != Some(name) {
                arrival.notes.extend(ours.is_none().then(|| {
                    "Left out: the portrait, which is not in the file or cannot be read.".into()
                }));
                Arc::make_mut(&mut arrival.character).portrait = ours;
            }
        }
        Ok(reading)
    }

    /// Keeps the pictures that came in a file and that somebody in it uses.
    pub fn keep_portraits(&self, reading: &Reading) -> Result<(), Error> {
        let used: HashSet<_> = reading
            .arrivals
            .iter()
            .filter_map(|arrival| arrival.character.portrait.as_ref())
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
    ) -> Result<Plan, Error> {
        let arrivals = || {
            readings.iter().flat_map(|reading| &reading.arrivals).map(|arrival| &arrival.character)
        };
        if dry_run {
            let roster = if self.is_written(name) { self.read(name)? } else { Roster::default() };
            return Ok(Plan::of(arrivals(), &roster, |_| existing));
        }
        readings.iter().try_for_each(|reading| self.keep_portraits(reading))?;
        let mut plan = Plan::default();
        self.change_all(name, |roster| {
            plan = Plan::of(arrivals(), roster, |_| existing);
            Ok(plan.changes.clone())
        })?;
        Ok(plan)
    }
}
