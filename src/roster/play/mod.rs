//! What is done to a character from their sheet, with no form to open.

mod action;
mod action_dice;
mod aftermath;
mod aim;
mod coins;
mod consequences;
mod effects;
mod entries;
mod follow_up;
mod health;
mod level_up;
mod numbers;
mod outcome;
mod own_dice;
mod paying;
mod readiness;
mod receiving;
mod resources;
mod rests;
mod rolling;
mod second_chance;
mod sheet_change;
mod strikes;
mod table;
mod taking;
#[cfg(test)]
mod tests;

pub use action::{Delivery, Hit, LevelUp, PlayAction, SheetRoll, Stage, UseRequest};
pub use aim::{Aim, Judgement};
pub use coins::read_price;
pub use follow_up::{FollowUp, FollowUpKind};
pub use numbers::ELSEWHERE;
pub use outcome::{PlayError, PlayEvent, PlayEvents, ResourceAmount, RollEvent};
pub use own_dice::DiceToThrow;
pub use receiving::Lasting;
pub use sheet_change::SheetChange;
pub use table::Played;

use self::outcome::require;
use super::Character;
use super::limits::DESCRIPTION_LIMIT;
use crate::dice::{Generator, Luck, Seed};
use crate::rules::{Ruleset, Score, Sheet};
use crate::text::{self, NAME_LIMIT};

const MOST_PROFICIENCIES: usize = 500;

/// One action under way. It builds two sheets: one at the start, and one of the result.
struct Play<'a> {
    rules: &'a Ruleset,
    action: &'a PlayAction,
    luck: &'a mut Luck,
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
    /// The character after `action`, and what happened. Its dice always fall the same way, so this
    /// is for trying an action out, or for one that rolls none.
    pub fn apply(&self, rules: &Ruleset, action: &PlayAction) -> Outcome {
        self.apply_with(rules, action, &mut Luck::new(Generator::new(&Seed::new(""))))
    }

    /// What reaches other characters is left among the events, for [`Roster::play`](super::Roster::play).
    pub fn apply_with(&self, rules: &Ruleset, action: &PlayAction, luck: &mut Luck) -> Outcome {
        let (mut character, first) = self.step(rules, action, luck)?;
        let mut events = Vec::new();
        for event in first.0 {
            match event {
                PlayEvent::Reaches(id, delivery) if id == self.id => {
                    let more;
                    (character, more) = character.receive(rules, &delivery, luck)?;
                    events.extend(more.0);
                }
                other => events.push(other),
            }
        }
        Ok((character, PlayEvents(events)))
    }

    fn apply_all(&self, rules: &Ruleset, actions: &[PlayAction], luck: &mut Luck) -> Outcome {
        actions.iter().try_fold(
            (self.clone(), PlayEvents::default()),
            |(character, mut events), action| {
                let (after, more) = character.apply_with(rules, action, luck)?;
                events.0.extend(more.0);
                Ok((after, events))
            },
        )
    }

    fn step(&self, rules: &Ruleset, action: &PlayAction, luck: &mut Luck) -> Outcome {
        let sheet = self.sheet(rules);
        let health = rules.health.as_ref().map(|health| health.resource.at);
        let play = Play {
            rules,
            action,
            luck,
            character: self.clone(),
            health_before: health.map(|at| sheet.resource_amount(at)),
            warnings_before: sheet.messages(&rules.warnings),
            refusals_before: sheet.refusals(),
            sheet,
        };
        match action {
            PlayAction::Damage(hit) => play.damage(hit),
            PlayAction::Heal(amount) => play.heal(*amount),
            PlayAction::Count(key, by) => play.count(key, *by),
            PlayAction::Set(key, to) => play.set(key, *to),

            PlayAction::RollToHeal(key) => play.roll_to_heal(key),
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
            PlayAction::Roll(roll) => play.roll(roll),
            PlayAction::Take(request) => {
                let strikes = request.strikes(&play.sheet);
                let (after, events) = play.take(request)?;
                after.strike(rules, &strikes, events, luck)
            }
            PlayAction::Receive(delivery) => self.receive(rules, delivery, play.luck),
            PlayAction::Begin(effect) => play.begin(effect),
            PlayAction::End(id) => play.end(id),
            PlayAction::EndConcentration => play.end_concentration(),
            PlayAction::Refund(key) => play.refund(key),
            PlayAction::LoseEffectsOf(caster) => play.lose_effects_of(caster),
            PlayAction::Restore(key, amount) => play.restore(key, *amount),
            PlayAction::NextTurn => play.next_turn(),
            PlayAction::PassRound(ids) => play.pass_round(ids),
            PlayAction::Prepare(id, is_prepared) => play.prepare(id, *is_prepared),
            PlayAction::Attune(id, is_attuned) => play.attune(id, *is_attuned),
            PlayAction::Master(id, is_mastered) => play.master(id, *is_mastered),
            PlayAction::Favourite(key, is_one) => play.favourite(key, *is_one),
            PlayAction::Pay(price) => play.pay(price),
            PlayAction::WithDice(faces, action) => {
                play.luck.show_first(faces);
                self.apply_with(rules, action, play.luck)
            }
            PlayAction::Several(actions) => self.apply_all(rules, actions, play.luck),
        }
    }
}

impl Play<'_> {
    fn finish(self, event: PlayEvent) -> Outcome {
        self.finish_all(vec![event])
    }

    fn finish_all(self, events: Vec<PlayEvent>) -> Outcome {
        self.finish_with(|_, _| Ok(events))
    }

    /// Ends the action. `report` says what happened, given the sheets from the start and the end.
    fn finish_with(
        mut self,
        report: impl FnOnce(&Sheet, &Sheet) -> Result<Vec<PlayEvent>, PlayError>,
    ) -> Outcome {
        let mut consequences = Vec::new();
        let mut is_aftermath_due = true;
        let (after, health_mark) = loop {
            let mut after = self.character.sheet(self.rules);
            let health_mark = self.mark_that_keeps_health(&after);
            // Until its mark follows, a lower maximum can look like a fall.
            if let Some((resource, mark)) =
                health_mark.filter(|_| !after.conditions_of_being_down().is_empty())
            {
                let key = &self.rules.resources[resource].key;
                self.character.change_details(|details| details.marks.set(key, Score(mark)));
                after = self.character.sheet(self.rules);
            }
            health_mark.inspect(|(resource, mark)| after.set_mark(*resource, *mark));
            let next = self.consequences(&after, consequences.is_empty()).or_else(|| {
                std::mem::take(&mut is_aftermath_due).then(|| self.aftermath(after.details))?
            });
            let Some((details, events)) = next else {
                break (after, health_mark);
            };
            consequences.push(events);
            self.character.change_details(|own| *own = details);
        };
        let mut events = report(&self.sheet, &after)?;
        events.extend(consequences.into_iter().flatten());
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
