//! A character being typed in, and the one set of rules for whether it is valid.

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::SmolStr;

use super::keyed::Score;
use super::{Character, check_name};
use crate::rules::Ruleset;
use crate::text::{self, NAME_LIMIT};

pub const DESCRIPTION_LIMIT: usize = 100_000;
const TAG_LIMIT: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Level,
    Choice(SmolStr),
    Attribute(SmolStr),
    Description,
    /// Separated by commas.
    Tags,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub field: Field,
    pub message: String,
}

/// The text in each field, valid or not, over the character that it started from.
#[derive(Clone, Debug)]
pub struct Draft {
    base: Character,
    ruleset: Arc<Ruleset>,
    typed: Vec<(Field, String)>,
}

impl Draft {
    pub fn of(base: Character, ruleset: Arc<Ruleset>) -> Self {
        Self { base, ruleset, typed: Vec::new() }
    }

    pub fn ruleset(&self) -> &Arc<Ruleset> {
        &self.ruleset
    }

    pub fn base(&self) -> &Character {
        &self.base
    }

    pub fn set(&mut self, field: &Field, text: &str) {
        self.typed.retain(|(own, _)| own != field);
        self.typed.push((field.clone(), text.to_owned()));
    }

    pub fn set_portrait(&mut self, portrait: Option<SmolStr>) {
        self.base.portrait = portrait;
    }

    /// What the field holds: the text typed, else the character's value, else the ruleset's first.
    pub fn text(&self, field: &Field) -> String {
        if let Some(typed) = self.typed(field) {
            return typed.to_owned();
        }
        match field {
            Field::Name => self.base.name.clone(),
            Field::Level => self.base.level.to_string(),
            Field::Description => self.base.description.clone(),
            Field::Tags => self.base.tags.join(", "),
            Field::Choice(key) => {
                let choice = self.ruleset.choices.iter().find(|choice| choice.key == *key);
                let first = choice.and_then(|choice| choice.options().next());
                self.base.choices.get(key).or(first).map(SmolStr::to_string).unwrap_or_default()
            }
            Field::Attribute(key) => {
                let attribute = self.ruleset.attribute(key);
                attribute.map(|a| self.base.score(a).to_string()).unwrap_or_default()
            }
        }
    }

    /// What is wrong with one field, if anything.
    pub fn problem(&self, field: &Field) -> Option<String> {
        let mut scratch = Character::blank(self.base.id.clone(), &self.ruleset);
        self.write(field, &mut scratch).err()
    }

    /// The character as typed.
    ///
    /// # Errors
    /// Every problem, in the order of the fields.
    pub fn finish(&self) -> Result<Character, Vec<Problem>> {
        let choices = self.ruleset.choices.iter().map(|choice| Field::Choice(choice.key.clone()));
        let attributes = self.ruleset.attributes.iter().map(|a| Field::Attribute(a.key.clone()));
        let mut fields: Vec<Field> =
            [Field::Name, Field::Level].into_iter().chain(choices).chain(attributes).collect();
        fields.extend([Field::Description, Field::Tags]);
        for (field, _) in &self.typed {
            if !fields.contains(field) {
                fields.push(field.clone());
            }
        }
        let mut character = self.base.clone();
        let problem = |field: Field| {
            let message = self.write(&field, &mut character).err()?;
            Some(Problem { field, message })
        };
        let problems: Vec<Problem> = fields.into_iter().filter_map(problem).collect();
        if problems.is_empty() { Ok(character) } else { Err(problems) }
    }

    fn typed(&self, field: &Field) -> Option<&str> {
        self.typed.iter().find(|(own, _)| own == field).map(|(_, text)| text.as_str())
    }

    fn write(&self, field: &Field, character: &mut Character) -> Result<(), String> {
        let typed = self.text(field);
        let rules = &self.ruleset;
        match field {
            Field::Name => {
                character.name = check_name(&typed).map_err(|error| error.to_string())?.to_owned()
            }
            // The form has no field for these values to be mended in, or could not show them as
            // they are, so what a file holds stands until it is typed over.
            Field::Level | Field::Tags if self.typed(field).is_none() => {}
            Field::Choice(key) if self.base.choice(key) == Some(&typed) => {}
            Field::Level => {
                let level =
                    typed.trim().parse().ok().filter(|level| (1..=rules.max_level).contains(level));
                character.level = level.ok_or_else(|| match rules.max_level {
                    1 => format!("{} characters are always level 1.", rules.name),
                    most => format!("Level must be a whole number from 1 to {most}."),
                })?;
            }
            Field::Choice(key) => {
                let choice = rules.choices.iter().find(|choice| choice.key == *key);
                let choice =
                    choice.ok_or_else(|| format!("{} characters have no {key}.", rules.name))?;
                let option = choice.find(&typed).ok_or_else(|| {
                    format!("{} must be {}.", choice.name, text::one_of(choice.options()))
                })?;
                character.choices.set(key, option.clone());
            }
            Field::Attribute(key) => {
                let attribute = rules.attribute(key).ok_or_else(|| {
                    let known = text::one_of(rules.attributes.iter().map(|a| &a.key));
                    format!("{} is not an attribute. Use {known}.", text::quoted(key))
                })?;
                let score = attribute.parse(&typed).ok_or_else(|| {
                    let (name, min, max) = (&attribute.name, attribute.min, attribute.max);
                    format!("{name} must be a whole number from {min} to {max}.")
                })?;
                character.attributes.set(&attribute.key, Score(score));
            }
            Field::Description if text::exceeds(&typed, DESCRIPTION_LIMIT) => {
                return Err(format!(
                    "A description can have at most {}.",
                    text::count(DESCRIPTION_LIMIT, "character")
                ));
            }
            Field::Description => character.description = typed,
            Field::Tags => character.tags = split_tags(&typed)?,
        }
        Ok(())
    }
}

fn split_tags(typed: &str) -> Result<Vec<String>, String> {
    let mut seen = HashSet::new();
    let tags = typed.split(',').map(str::trim).filter(|tag| !tag.is_empty());
    let tags: Vec<&str> =
        tags.filter(|tag| seen.insert(tag.to_lowercase())).take(TAG_LIMIT + 1).collect();
    if tags.len() > TAG_LIMIT {
        Err(format!("A character can have at most {TAG_LIMIT} tags."))
    } else if tags.iter().any(|tag| text::exceeds(tag, NAME_LIMIT)) {
        Err(format!("A tag can have at most {NAME_LIMIT} characters."))
    } else {
        Ok(tags.into_iter().map(str::to_owned).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::sample;
    use crate::rules::Rulesets;
    use proptest::prelude::*;

    fn draft() -> Draft {
        Draft::of((*sample(1, "Mira")).clone(), Rulesets::built_in().usual().clone())
    }

    fn agility() -> Field {
        Field::Attribute("agility".into())
    }

    #[test]
    fn a_new_character_starts_on_the_first_choices_and_the_middle_scores() {
        let mira = sample(1, "Mira");
        assert_eq!(mira.calling(), "Dwarf Fighter");
        assert_eq!(mira.scores(None).map(|scored| scored.score).collect::<Vec<_>>(), [50; 5]);
    }

    #[test]
    fn a_bad_score_is_an_error_and_stays_as_typed() {
        let mut draft = draft();
        for bad in ["0", "101", "abc", "", "5.5", "-1", "99999999999999999999"] {
            draft.set(&agility(), bad);
            assert_eq!(
                draft.problem(&agility()).unwrap(),
                "Agility must be a whole number from 1 to 100."
            );
            assert_eq!(draft.text(&agility()), bad);
        }
        for good in ["1", " 100 ", "７２"] {
            draft.set(&agility(), good);
            assert_eq!(draft.problem(&agility()), None);
        }
    }

    #[test]
    fn every_problem_is_reported_in_the_order_of_the_fields() {
        let mut draft = draft();
        let fields = [
            Field::Name,
            Field::Choice("race".into()),
            agility(),
            Field::Description,
            Field::Attribute("luck".into()),
        ];
        for field in fields.iter().rev() {
            draft.set(field, &"x".repeat(100_001));
        }
        let found: Vec<Field> =
            draft.finish().unwrap_err().into_iter().map(|problem| problem.field).collect();
        assert_eq!(found, fields);
    }

    #[test]
    fn tags_are_trimmed_and_given_once() {
        let mut draft = draft();
        draft.set(&Field::Tags, " npc,, Harbour gang ,NPC");
        assert_eq!(draft.finish().unwrap().tags, ["npc", "Harbour gang"]);
    }

    #[test]
    fn an_edit_keeps_a_homebrew_race_and_tags_that_it_did_not_touch() {
        let mut draft = draft();
        draft.base.choices.set("race", "Goblin".into());
        draft.base.tags = vec!["one, tag".into()];
        assert_eq!(draft.finish().unwrap(), draft.base);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_valid_character_survives_being_stored(name in ".{0,30}", about in "(?s).{0,60}", score in -5..110_i32) {
            let mut draft = draft();
            draft.set(&Field::Name, &name);
            draft.set(&Field::Description, &about);
            draft.set(&agility(), &score.to_string());
            let valid = check_name(&name).is_ok() && (1..=100).contains(&score);
            prop_assert_eq!(draft.finish().is_ok(), valid);
            if let Ok(character) = draft.finish() {
                let stored = serde_json::to_string(&character).unwrap();
                prop_assert_eq!(serde_json::from_str::<Character>(&stored).unwrap(), character);
            }
        }
    }
}
