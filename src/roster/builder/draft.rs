//! A character being typed in, and the one set of rules for whether it is valid.

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::dice::Chance;
use crate::roster::limits::{DESCRIPTION_LIMIT, TAG_LIMIT};
use crate::roster::{Character, check_name};
use crate::rules::{AND, Choice, Method, PROFESSION, Ruleset, Score};
use crate::text::{self, NAME_LIMIT};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Level,
    Choice(SmolStr),
    Attribute(SmolStr),
    /// The name of the way in which the scores were come by, which they must then fit.
    Method,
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
    /// Whether a name that is none of a choice's options is meant, and not a slip.
    custom: bool,
    /// Whether it comes from a file, whose options are all kept and whose gaps are not filled.
    given: bool,
}

impl Draft {
    pub fn of(base: Character, ruleset: Arc<Ruleset>) -> Self {
        Self { base, ruleset, typed: Vec::new(), custom: false, given: false }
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

    pub fn take_as_given(&mut self) {
        self.given = true;
    }

    pub fn allow_custom(&mut self) {
        self.custom = true;
    }

    /// Gives scores by the ruleset's method at that place, the best where the choices favour them.
    pub fn use_method(&mut self, method: usize, chance: &mut impl Chance) {
        let ruleset = self.ruleset.clone();
        let own = &ruleset.methods[method];
        self.set(&Field::Method, &own.name);
        let is_edit = self.base.attributes != Default::default();
        if is_edit && own.dice.is_none() && own.objection(&self.scores()).is_none() {
            return;
        }
        let scores = super::generate::scores(&self.so_far(), &ruleset, Some(method), chance);
        for (attribute, score) in ruleset.attributes.iter().zip(scores) {
            score.inspect(|score| {
                self.set(&Field::Attribute(attribute.key.clone()), &score.to_string())
            });
        }
    }

    pub fn method(&self) -> Option<&Method> {
        text::find(&self.ruleset.methods, self.typed(&Field::Method)?, |method| [&method.name])
    }

    /// Gives the attribute with `key` that score, and its old one to whichever had it.
    pub fn swap_for(&mut self, key: &SmolStr, score: i32) {
        let (own, score) = (Field::Attribute(key.clone()), score.to_string());
        let fields = self.ruleset.scores().map(|attribute| Field::Attribute(attribute.key.clone()));
        if let Some(other) =
            fields.collect::<Vec<_>>().iter().find(|field| self.text(field) == score)
        {
            self.set(other, &self.text(&own));
            self.set(&own, &score);
        }
    }

    /// A new character begun again in another ruleset, with what has nothing to do with rules.
    pub fn under(&self, ruleset: Arc<Ruleset>) -> Self {
        let base = Character {
            portrait: self.base.portrait.clone(),
            ..Character::blank(self.base.id.clone(), &ruleset)
        };
        let kept = self
            .typed
            .iter()
            .filter(|(field, _)| matches!(field, Field::Name | Field::Description | Field::Tags));
        Self { base, ruleset, typed: kept.cloned().collect(), custom: self.custom, given: false }
    }

    /// The base scores, in the ruleset's order, that are valid as typed.
    pub fn scores(&self) -> Vec<i32> {
        let typed = |key: &SmolStr| self.text(&Field::Attribute(key.clone()));
        self.ruleset
            .scores()
            .filter_map(|attribute| attribute.parse(&typed(&attribute.key)))
            .collect()
    }

    /// The character with as much as is valid of what has been typed.
    pub fn so_far(&self) -> Character {
        self.attempt().0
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
            Field::Method => String::new(),
            Field::Choice(key) => {
                let choice =
                    self.ruleset.choice(key).filter(|choice| !choice.optional && !self.given);
                let first = choice.and_then(|choice| choice.names().next());
                self.base.choices.get(key).or(first).map(SmolStr::to_string).unwrap_or_default()
            }
            Field::Attribute(key) => {
                let attribute = self.ruleset.attribute(key);
                attribute.map(|a| self.base.base_score(a).to_string()).unwrap_or_default()
            }
        }
    }

    /// What is wrong with one field, if anything.
    pub fn problem(&self, field: &Field) -> Option<String> {
        let problem = self.attempt().1.into_iter().find(|problem| problem.field == *field);
        problem.map(|problem| problem.message)
    }

    /// The character as typed.
    ///
    /// # Errors
    /// Every problem, in the order of the fields.
    pub fn finish(&self) -> Result<Character, Vec<Problem>> {
        let (character, problems) = self.attempt();
        if problems.is_empty() { Ok(character) } else { Err(problems) }
    }

    fn attempt(&self) -> (Character, Vec<Problem>) {
        // What belongs to a class can be checked only once the classes are known.
        let mut choices: Vec<&Choice> = self.ruleset.choices.iter().collect();
        choices.sort_by_key(|choice| choice.is_per_class());
        let choices = choices.into_iter().map(|choice| Field::Choice(choice.key.clone()));
        let attributes = self.ruleset.attributes.iter().map(|a| Field::Attribute(a.key.clone()));
        let mut fields: Vec<Field> =
            [Field::Name, Field::Level].into_iter().chain(choices).chain(attributes).collect();
        fields.extend([Field::Method, Field::Description, Field::Tags]);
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
        (character, problems)
    }

    pub(super) fn typed(&self, field: &Field) -> Option<&str> {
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
            Field::Choice(key) if self.given && typed.is_empty() => character.choices.remove(key),
            Field::Choice(key) if key == PROFESSION && rules.classes.is_some() => {
                self.write_classes(character)?
            }
            Field::Method if typed.is_empty() => {}
            Field::Method => {
                let method = self.method().ok_or_else(|| {
                    text::sentence(&text::unknown(
                        "method",
                        &typed,
                        rules.methods.iter().map(|one| &one.name),
                    ))
                })?;
                method.objection(&self.scores()).map_or(Ok(()), Err)?;
            }
            Field::Level => {
                let level =
                    typed.trim().parse().ok().filter(|level| (1..=rules.max_level).contains(level));
                character.level = level.ok_or_else(|| rules.levels_allowed())?;
            }
            Field::Choice(key) => {
                let choice = rules.choice(key);
                let choice =
                    choice.ok_or_else(|| format!("{} characters have no {key}.", rules.name))?;
                let chosen = match choice.is_per_class() {
                    true => self.for_each_class(choice, character)?,
                    false if choice.optional && typed.trim().is_empty() => SmolStr::default(),
                    false => self.option(choice, &typed)?,
                };
                match chosen.is_empty() {
                    true => character.choices.remove(key),
                    false => character.choices.set(key, chosen),
                }
            }
            Field::Attribute(key) => {
                let attribute = rules.attribute(key).ok_or_else(|| {
                    let known = text::one_of(rules.attributes.iter().map(|a| &a.key));
                    format!("{} is not an attribute. Use {known}.", text::quoted(key))
                })?;
                let score = attribute.parse(&typed).ok_or_else(|| attribute.range_allowed())?;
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

    /// The name of the option that `typed` stands for, or of one that the player has made up.
    pub(super) fn option(&self, choice: &Choice, typed: &str) -> Result<SmolStr, String> {
        let held = self.base.choice(&choice.key).unwrap_or_default();
        let classes = self.base.details().classes.iter().filter(|_| choice.key == PROFESSION);
        let mut kept =
            held.split(AND).chain([held]).chain(classes.map(|class| class.name.as_str()));
        match choice.find(typed) {
            _ if !typed.is_empty() && kept.any(|name| name == typed) => Ok(typed.into()),
            Some(option) => Ok(option.name.clone()),
            None if self.custom && choice.custom.is_some() && typed.trim().is_empty() => {
                Err(format!("Type the name of the other {}.", choice.name.to_lowercase()))
            }
            None if self.given || (self.custom && choice.custom.is_some()) => {
                check_name(typed).map(SmolStr::from).map_err(|error| error.to_string())
            }
            None if choice.options.is_empty() => {
                Err(format!("{} has no options to pick from.", choice.name))
            }
            None => Err(format!("{} must be {}.", choice.name, text::one_of(choice.names()))),
        }
    }
}

pub fn split_tags(typed: &str) -> Result<Vec<String>, String> {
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

/// A classic Dwarf Fighter.
#[cfg(test)]
pub fn sample(id: u64, name: &str) -> Arc<Character> {
    let rulesets = crate::rules::Rulesets::default();
    let blank = Character::blank(crate::roster::CharacterId::from_bits(id), rulesets.usual());
    let mut draft = Draft::of(blank, rulesets.usual().clone());
    draft.set(&Field::Name, name);
    draft.finish().unwrap().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rulesets;
    use proptest::prelude::*;

    fn draft() -> Draft {
        Draft::of((*sample(1, "Mira")).clone(), Rulesets::default().usual().clone())
    }

    fn agility() -> Field {
        Field::Attribute("agility".into())
    }

    #[test]
    fn a_new_character_starts_on_the_first_choices_and_the_middle_scores() {
        let mira = sample(1, "Mira");
        assert_eq!(mira.calling(), "Dwarf Fighter");
        assert_eq!(mira.attributes.iter().map(|(_, score)| score.0).collect::<Vec<_>>(), [50; 5]);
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
