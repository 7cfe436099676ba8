//! A character being typed in, and the one set of rules for whether it is valid.

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::SmolStr;

use super::error::DraftError;
use super::scores::{check_scores, roll_scores};
use crate::dice::Chance;
use crate::roster::limits::{DESCRIPTION_LIMIT, TAG_LIMIT};
use crate::roster::{Character, check_name};
use crate::rules::{AND, Choice, Class, Method, PROFESSION, Ruleset, Score};
use crate::text::{self, NAME_LIMIT, UnknownName};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Level,
    Choice(SmolStr),
    Attribute(SmolStr),
    /// The name of a method, such as Point Buy, which the scores must then fit.
    Method,
    Description,
    /// Separated by commas.
    Tags,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub field: Field,
    pub error: DraftError,
}

/// The text in each field, valid or not, over the character that it started from.
#[derive(Clone, Debug)]
pub struct Draft {
    base: Character,
    ruleset: Arc<Ruleset>,
    typed: Vec<(Field, String)>,
    /// Classes that were picked from lists, in place of any text for the profession.
    pub(super) picked_classes: Option<Vec<Class>>,
    /// Whether a name that is not among a choice's options is accepted as a custom option.
    allows_custom: bool,
    /// An imported character keeps every option, listed or not, and gets none by default.
    is_imported: bool,
}

impl Draft {
    pub fn of(base: Character, ruleset: Arc<Ruleset>) -> Self {
        Self {
            base,
            ruleset,
            typed: Vec::new(),
            picked_classes: None,
            allows_custom: false,
            is_imported: false,
        }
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
        self.is_imported = true;
    }

    pub fn allow_custom(&mut self) {
        self.allows_custom = true;
    }

    /// Gives scores by the method with that index. The best go to the attributes that matter most.
    pub fn use_method(&mut self, method: usize, chance: &mut impl Chance) {
        let ruleset = self.ruleset.clone();
        let own = &ruleset.methods[method];
        self.set(&Field::Method, &own.name);
        let is_edit = self.base.attributes != Default::default();
        if is_edit && own.dice.is_none() && check_scores(own, &self.scores()).is_ok() {
            return;
        }
        let scores = roll_scores(&self.so_far(), &ruleset, Some(method), chance);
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

    /// Starts again in another ruleset, keeping the name, portrait, description and tags.
    pub fn with_ruleset(&self, ruleset: Arc<Ruleset>) -> Self {
        let base = Character {
            portrait: self.base.portrait.clone(),
            ..Character::blank(self.base.id.clone(), &ruleset)
        };
        let kept = self
            .typed
            .iter()
            .filter(|(field, _)| matches!(field, Field::Name | Field::Description | Field::Tags));
        Self {
            typed: kept.cloned().collect(),
            allows_custom: self.allows_custom,
            ..Self::of(base, ruleset)
        }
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
                let choice = self
                    .ruleset
                    .choice(key)
                    .filter(|choice| !choice.optional && !self.may_leave_unchosen(key));
                let first = choice.and_then(|choice| choice.names().next());
                self.base.choices.get(key).or(first).map(SmolStr::to_string).unwrap_or_default()
            }
            Field::Attribute(key) => {
                let attribute = self.ruleset.attribute(key);
                attribute.map(|a| self.base.base_score(a).to_string()).unwrap_or_default()
            }
        }
    }

    /// Whether the choice can stay unmade. Only a new character must make every one: an imported
    /// monster has no class, and an edit to its name must not give it one.
    pub fn may_leave_unchosen(&self, key: &str) -> bool {
        self.is_imported || (!self.base.name.is_empty() && self.base.choice(key).is_none())
    }

    /// Whether one field is valid.
    pub fn check(&self, field: &Field) -> Result<(), DraftError> {
        let problem = self.attempt().1.into_iter().find(|problem| problem.field == *field);
        problem.map_or(Ok(()), |problem| Err(problem.error))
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
            let error = self.write(&field, &mut character).err()?;
            Some(Problem { field, error })
        };
        let problems: Vec<Problem> = fields.into_iter().filter_map(problem).collect();
        (character, problems)
    }

    pub(super) fn typed(&self, field: &Field) -> Option<&str> {
        self.typed.iter().find(|(own, _)| own == field).map(|(_, text)| text.as_str())
    }

    fn write(&self, field: &Field, character: &mut Character) -> Result<(), DraftError> {
        let typed = self.text(field);
        let rules = &self.ruleset;
        match field {
            Field::Name => character.name = check_name(&typed)?.to_owned(),
            // A stored level or tag may be one that cannot be typed. It stays until it is typed over.
            Field::Level | Field::Tags if self.typed(field).is_none() => {}
            Field::Choice(key)
                if typed.is_empty()
                    && self.may_leave_unchosen(key)
                    && !(key == PROFESSION && self.picked_classes.is_some()) =>
            {
                character.choices.remove(key)
            }
            Field::Choice(key) if key == PROFESSION && rules.classes.is_some() => {
                self.write_classes(character)?
            }
            Field::Method if typed.is_empty() => {}
            Field::Method => {
                let known = rules.methods.iter().map(|method| &method.name);
                let unknown = || DraftError::UnknownMethod(UnknownName::new(&typed, known));
                check_scores(self.method().ok_or_else(unknown)?, &self.scores())?;
            }
            Field::Level => {
                let level = text::parse_number(&typed)
                    .filter(|level| (1..=rules.max_level).contains(level));
                character.level = level.ok_or_else(|| DraftError::level_out_of_range(rules))?;
            }
            Field::Choice(key) => {
                let choice = rules.choice(key).ok_or_else(|| DraftError::UnknownChoice {
                    ruleset: rules.name.clone(),
                    key: key.clone(),
                })?;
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
                    let known = rules.attributes.iter().map(|a| a.key.clone()).collect();
                    DraftError::UnknownAttribute { key: key.clone(), known }
                })?;
                let score = attribute
                    .parse(&typed)
                    .ok_or_else(|| DraftError::score_out_of_range(attribute))?;
                character.attributes.set(&attribute.key, Score(score));
            }
            Field::Description if text::exceeds(&typed, DESCRIPTION_LIMIT) => {
                return Err(DraftError::DescriptionTooLong);
            }
            Field::Description => character.description = typed,
            Field::Tags => character.tags = split_tags(&typed)?,
        }
        Ok(())
    }

    /// The name of the option that `typed` stands for, or of one that the player has made up.
    pub(super) fn option(&self, choice: &Choice, typed: &str) -> Result<SmolStr, DraftError> {
        let held = self.base.choice(&choice.key).unwrap_or_default();
        let classes = self.base.details().classes.iter().filter(|_| choice.key == PROFESSION);
        let mut kept =
            held.split(AND).chain([held]).chain(classes.map(|class| class.name.as_str()));
        match choice.find(typed) {
            _ if !typed.is_empty() && kept.any(|name| name == typed) => Ok(typed.into()),
            Some(option) => Ok(option.name.clone()),
            None if self.allows_custom && choice.custom.is_some() && typed.trim().is_empty() => {
                Err(DraftError::CustomOptionUnnamed { choice: choice.name.clone() })
            }
            None if self.is_imported || (self.allows_custom && choice.custom.is_some()) => {
                Ok(check_name(typed)?.into())
            }
            None => Err(DraftError::UnknownOption {
                choice: choice.name.clone(),
                options: choice.names().cloned().collect(),
            }),
        }
    }
}

pub fn split_tags(typed: &str) -> Result<Vec<String>, DraftError> {
    let mut seen = HashSet::new();
    let tags = typed.split(',').map(str::trim).filter(|tag| !tag.is_empty());
    let tags: Vec<&str> =
        tags.filter(|tag| seen.insert(tag.to_lowercase())).take(TAG_LIMIT + 1).collect();
    if tags.len() > TAG_LIMIT {
        Err(DraftError::TooManyTags)
    } else if tags.iter().any(|tag| text::exceeds(tag, NAME_LIMIT)) {
        Err(DraftError::TagTooLong)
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
