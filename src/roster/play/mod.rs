//! What is done to a character from their sheet, with no form to open.

mod entries;
mod level_up;
mod numbers;
mod resources;
#[cfg(test)]
mod tests;

use smol_str::SmolStr;

pub use level_up::LevelUp;
pub use numbers::ELSEWHERE;

use super::Character;
use super::limits::DESCRIPTION_LIMIT;
use crate::rules::{Adjustment, Entry, Keyed, Ruleset, Score};
use crate::text::{self, NAME_LIMIT};

/// Resources, rests, conditions and values are named by their keys, and entries as last seen.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayAction {
    Damage(i64),
    Heal(i64),
    /// Adds to a resource, or spends some.
    Count(SmolStr, i64),
    Set(SmolStr, i64),
    /// Spends one of a resource that heals, and heals this much.
    Recover(SmolStr, i64),
    Rest(SmolStr),
    Condition(SmolStr, bool),
    Train(SmolStr, usize),
    Adjust(Adjustment),
    Unadjust(Adjustment),
    Place(Keyed<Keyed<Score>>),
    Add(Box<Entry>),
    Replace(Box<Entry>, Box<Entry>),
    Remove(Box<Entry>),
    /// Equips an entry or puts it away.
    Switch(Box<Entry>, bool),
    /// Spends uses of an entry, or with a negative number gives them back.
    Use(Box<Entry>, i64),
    Notes(String),
    Proficiencies(Vec<String>),
    LevelUp(LevelUp),
}

/// A character being changed. Each step gives what it did in words, or why it cannot be done.
struct Play<'a> {
    character: Character,
    rules: &'a Ruleset,
}

type Told = Result<String, String>;

impl Character {
    /// The character after `act`, and what happened in words.
    ///
    /// # Errors
    /// Why the act cannot be done, as a sentence.
    pub fn apply(&self, rules: &Ruleset, act: &PlayAction) -> Result<(Self, String), String> {
        let mut play = Play { character: self.clone(), rules };
        let told = play.perform(act)?;
        play.follow_maximum(self, act);
        let old = self.sheet(rules).refusals();
        let refusal = play
            .character
            .sheet(rules)
            .refusals()
            .into_iter()
            .find(|(new, _)| old.iter().all(|(old, _)| old != new));
        // The sheet's own warnings may be scrolled out of sight.
        let known = self.sheet(rules).said(&rules.warnings);
        let news = play
            .character
            .sheet(rules)
            .said(&rules.warnings)
            .into_iter()
            .filter(|new| !known.contains(new));
        let told = text::joined(
            [told].into_iter().chain(news.map(|new| new.trim_end_matches('.').to_owned())),
            ". ",
        );
        refusal.map_or(Ok((play.character, told)), |(_, why)| Err(why))
    }
}

impl Play<'_> {
    fn perform(&mut self, act: &PlayAction) -> Told {
        match act {
            PlayAction::Damage(amount) => self.damage(*amount),
            PlayAction::Heal(amount) => self.heal(*amount),
            PlayAction::Count(key, by) => self.count(key, *by),
            PlayAction::Set(key, to) => self.set(key, *to),
            PlayAction::Recover(key, healed) => {
                self.count(key, -1).and_then(|_| self.heal_by(*healed))
            }
            PlayAction::Rest(key) => self.rest(key),
            PlayAction::Condition(key, holds) => self.condition(key, *holds),
            PlayAction::Train(key, rank) => self.train(key, *rank),
            PlayAction::Adjust(adjustment) => self.adjust(adjustment),
            PlayAction::Unadjust(adjustment) => self.unadjust(adjustment),
            PlayAction::Place(placed) => self.place(placed),
            PlayAction::Add(entry) => self.add(entry),
            PlayAction::Replace(before, after) => self.replace(before, after),
            PlayAction::Remove(entry) => self.remove(entry),
            PlayAction::Switch(entry, active) => self.switch(entry, *active),
            PlayAction::Use(entry, uses) => self.use_entry(entry, *uses),
            PlayAction::LevelUp(choice) => self.level_up(choice),
            PlayAction::Notes(notes) => {
                check_length("Notes", notes)?;
                self.character.change_details(|details| details.notes.clone_from(notes));
                Ok("Saved the notes".into())
            }
            PlayAction::Proficiencies(names) => {
                let names =
                    names.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty());
                let names: Vec<String> = names.collect();
                if names.len() > 500 || names.iter().any(|name| text::exceeds(name, NAME_LIMIT)) {
                    return Err(format!(
                        "There can be 500 proficiencies of up to {NAME_LIMIT} characters each."
                    ));
                }
                self.character.change_details(|details| details.proficiencies = names);
                Ok("Saved the proficiencies".into())
            }
        }
    }
}

fn check_length(what: &str, words: &str) -> Result<(), String> {
    match text::exceeds(words, DESCRIPTION_LIMIT) {
        true => {
            Err(format!("{what} can have at most {}.", text::count(DESCRIPTION_LIMIT, "character")))
        }
        false => Ok(()),
    }
}

/// The place of the item that `typed` names by key or name.
fn find<'a, T>(
    noun: &str,
    items: &'a [T],
    typed: &str,
    names: impl Fn(&'a T) -> [&'a str; 2],
) -> Result<usize, String> {
    let exact = items.iter().position(|item| names(item)[0] == typed);
    let loose = || {
        items
            .iter()
            .position(|item| text::find(std::slice::from_ref(item), typed, &names).is_some())
    };
    exact.or_else(loose).ok_or_else(|| {
        text::sentence(&text::unknown(noun, typed, items.iter().map(|item| names(item)[0])))
    })
}
