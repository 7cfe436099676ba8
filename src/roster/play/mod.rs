//! What is done to a character from their sheet, with no form to open.

mod action;
mod entries;
mod health;
mod level_up;
mod numbers;
mod outcome;
mod resources;
mod sheet_change;
#[cfg(test)]
mod tests;

pub use action::{LevelUp, PlayAction};
pub use numbers::ELSEWHERE;
pub use outcome::{PlayError, PlayEvent, PlayEvents, ResourceAmount};
pub use sheet_change::SheetChange;

use self::outcome::require;
use super::Character;
use super::limits::DESCRIPTION_LIMIT;
use crate::rules::{Ruleset, Sheet};
use crate::text::{self, NAME_LIMIT};

const MOST_PROFICIENCIES: usize = 500;

/// One action under way. It builds two sheets: one at the start, and one of the result.
struct Play<'a> {
    rules: &'a Ruleset,
    action: &'a PlayAction,
    /// The character as the action has changed them so far.
    character: Character,
    /// The sheet from the start. It follows changes to resources, and no others.
    sheet: Sheet<'a>,
    health_before: Option<(i64, Option<i64>)>,
    warnings_before: Vec<String>,
    refusals_before: Vec<(usize, String)>,
}

type Outcome = Result<(Character, PlayEvents), PlayError>;

impl Character {
    /// The character after `action`, and what happened.
    pub fn apply(&self, rules: &Ruleset, action: &PlayAction) -> Outcome {
        let sheet = self.sheet(rules);
        let health = rules.health.as_ref().map(|health| health.resource.at);
        let play = Play {
            rules,
            action,
            character: self.clone(),
            health_before: health.map(|at| sheet.resource_amount(at)),
            warnings_before: sheet.messages(&rules.warnings),
            refusals_before: sheet.refusals(),
            sheet,
        };
        match action {
            PlayAction::Damage(amount) => play.damage(*amount),
            PlayAction::Heal(amount) => play.heal(*amount),
            PlayAction::Count(key, by) => play.count(key, *by),
            PlayAction::Set(key, to) => play.set(key, *to),
            PlayAction::Recover(key, healed) => play.recover(key, *healed),
            PlayAction::Rest(key) => play.rest(key),
            PlayAction::Condition(key, holds) => play.condition(key, *holds),
            PlayAction::Train(key, rank) => play.train(key, *rank),
            PlayAction::Adjust(adjustment) => play.adjust(adjustment),
            PlayAction::Unadjust(adjustment) => play.unadjust(adjustment),
            PlayAction::Place(placed) => play.place(placed),
            PlayAction::Add(entry) => play.add(entry),
            PlayAction::Replace(entry) => play.replace(entry),
            PlayAction::Remove(id) => play.remove(id),
            PlayAction::Switch(id, active) => play.switch(id, *active),
            PlayAction::Use(id, uses) => play.use_entry(id, *uses),
            PlayAction::Notes(notes) => play.notes(notes),
            PlayAction::Proficiencies(names) => play.proficiencies(names),
            PlayAction::LevelUp(choice) => play.level_up(choice),
        }
    }
}

impl Play<'_> {
    fn finish(self, event: PlayEvent) -> Outcome {
        self.finish_with(|_, _| Ok(vec![event]))
    }

    /// Ends the action. `report` says what happened, given the sheets from the start and the end.
    fn finish_with(
        mut self,
        report: impl FnOnce(&Sheet, &Sheet) -> Result<Vec<PlayEvent>, PlayError>,
    ) -> Outcome {
        let mut after = self.character.sheet(self.rules);
        let mut events = report(&self.sheet, &after)?;
        let health_mark = self.mark_that_keeps_health(&after);
        health_mark.inspect(|(resource, mark)| after.set_mark(*resource, *mark));
        let is_new = |(at, _): &(usize, _)| self.refusals_before.iter().all(|(old, _)| old != at);
        if let Some((_, why)) = after.refusals().into_iter().find(is_new) {
            return Err(PlayError::Forbidden(why));
        }
        // The sheet's own warnings may be scrolled out of sight.
        let warnings = after.messages(&self.rules.warnings).into_iter();
        let news = warnings.filter(|warning| !self.warnings_before.contains(warning));
        events.extend(news.map(PlayEvent::FromRuleset));
        health_mark.inspect(|(resource, mark)| self.set_mark(*resource, (*mark).into()));
        Ok((self.character, PlayEvents(events)))
    }

    fn notes(mut self, notes: &str) -> Outcome {
        let most = DESCRIPTION_LIMIT;
        require(!text::exceeds(notes, most), PlayError::NotesTooLong { most })?;
        self.character.change_details(|details| details.notes = notes.to_owned());
        self.finish(PlayEvent::NotesSaved)
    }

    fn proficiencies(mut self, names: &[String]) -> Outcome {
        let names = names.iter().map(|name| name.trim().to_owned());
        let names: Vec<String> = names.filter(|name| !name.is_empty()).collect();
        let (most, longest) = (MOST_PROFICIENCIES, NAME_LIMIT);
        let fit = names.len() <= most && !names.iter().any(|name| text::exceeds(name, longest));
        require(fit, PlayError::TooManyProficiencies { most, longest })?;
        self.character.change_details(|details| details.proficiencies = names);
        self.finish(PlayEvent::ProficienciesSaved)
    }
}
