//! The first step of linking: every key is declared once, and every size is within its limit.

use std::collections::HashSet;

use smol_str::{SmolStr, format_smolstr};

use super::error::RulesetProblem as Problem;
use super::error::{Checked, RulesetError, Within, each, require};
use super::layout::{BLOCKS, RESERVED_BLOCKS};
use super::{GEAR, Grant, Ruleset, Value};
use crate::rules::formula::{Scope, Symbol};
use crate::text;

const MOST_VALUES: usize = 500;
const MOST_ATTRIBUTES: usize = 50;
const MOST_OF_A_KIND: usize = 100;
const MOST_LEVELS: u32 = 1_000;

/// Where a value was written, which joining the lists of them would otherwise lose.
pub(super) type Origin = (&'static str, usize);

impl Ruleset {
    pub(super) fn declare(&mut self) -> Result<Vec<Origin>, RulesetError> {
        self.check_outline()?;
        let origins = self.gather_values();
        require(self.values.len() <= MOST_VALUES, Problem::TooManyValues { most: MOST_VALUES })
            .within("values")?;
        let mut scope = Scope::default();
        let mut declare = |key: &SmolStr, symbol| {
            check_key(key)?;
            require(
                scope.symbols.insert(key.clone(), symbol).is_none(),
                Problem::KeyTaken(key.clone()),
            )
        };
        for (at, (value, (list, place))) in self.values.iter().zip(&origins).enumerate() {
            declare(&value.key, Symbol::Value(at)).within("key").at(list, *place)?;
        }
        each("resources", &self.resources, |at, resource| {
            declare(&resource.key, Symbol::Resource(at)).within("key")
        })?;
        each("conditions", &self.conditions, |at, condition| {
            declare(&condition.key, Symbol::Condition(at)).within("key")
        })?;
        for (name, _) in self.tables.iter() {
            check_key(name).within("tables")?;
            scope.tables.insert(name.clone());
        }
        let tags = self.all_grants().flat_map(|grant| &grant.tags).chain(&self.tags);
        scope.tags = tags.chain(self.gear.iter().flat_map(|gear| &gear.tags)).cloned().collect();
        self.scope = scope;
        self.index_content()?;
        Ok(origins)
    }

    fn index_content(&mut self) -> Checked {
        self.innate_gear = (0..self.gear.len()).filter(|at| self.gear[*at].innate).collect();
        self.gear.index("gear", &self.id, GEAR)?;
        each("entries", &mut self.entries, |_, kind| {
            kind.known.index("known", &self.id, &kind.key)
        })?;
        each("choices", &mut self.choices, |_, choice| {
            choice.is_per_class = choice.options.iter().any(|option| option.of.is_some());
            choice.options.index("options", &self.id, &choice.key)
        })
    }

    pub(super) fn all_grants(&self) -> impl Iterator<Item = &Grant> {
        let options = self.choices.iter().flat_map(|choice| choice.options.iter());
        let known = self.entries.iter().flat_map(|kind| kind.known.iter());
        (options.flat_map(|option| [&option.grants, &option.first]))
            .chain(self.choices.iter().filter_map(|choice| choice.custom.as_ref()))
            .chain(self.gear.iter().map(|gear| &gear.grants))
            .chain(self.conditions.iter().map(|condition| &condition.grants))
            .chain(known.map(|known| &known.grants))
            .chain([&self.grants])
    }

    fn gather_values(&mut self) -> Vec<Origin> {
        let mut all = Vec::new();
        for (at, attribute) in self.attributes.iter_mut().enumerate() {
            if attribute.short.is_empty() {
                attribute.short = text::head(&attribute.name, 3).to_uppercase();
            }
            let value = Value {
                key: attribute.key.clone(),
                name: attribute.name.clone(),
                about: attribute.about.clone(),
                roll: attribute.roll.clone(),
                ..Value::default()
            };
            all.push((value, ("attributes", at)));
        }
        all.extend(self.values.drain(..).zip((0..).map(|at| ("values", at))));
        for (at, skill) in self.skills.drain(..).enumerate() {
            let group = skill.group.clone().or(Some("skills".into()));
            all.push((Value { group, trained: true, signed: true, ..skill }, ("skills", at)));
        }
        for (at, resource) in self.resources.iter_mut().enumerate() {
            let Some(formula) = resource.max.take() else { continue };
            resource.limit = all.iter().position(|(value, _)| value.key == formula.text().trim());
            if resource.limit.is_none() {
                resource.limit = Some(all.len());
                let key = format_smolstr!("{}_max", resource.key);
                let name = format!("{} Maximum", resource.name);
                let value = Value { key, name, formula, hidden: true, ..Value::default() };
                all.push((value, ("resources", at)));
            }
        }
        let (values, origins) = all.into_iter().unzip();
        self.values = values;
        origins
    }

    fn check_outline(&self) -> Checked {
        require(super::content::is_file_id(&self.id), Problem::BadId).within("id")?;
        require(!self.name.trim().is_empty() && !text::exceeds(&self.name, 60), Problem::BadName)
            .within("name")?;
        require(
            (1..=MOST_LEVELS).contains(&self.max_level),
            Problem::LevelsOutOfRange { most: MOST_LEVELS },
        )
        .within("max_level")?;
        for (list, length, most) in [
            ("attributes", self.attributes.len(), MOST_ATTRIBUTES),
            ("choices", self.choices.len(), MOST_ATTRIBUTES),
            ("resources", self.resources.len(), MOST_OF_A_KIND),
            ("conditions", self.conditions.len(), MOST_OF_A_KIND),
            ("rests", self.rests.len(), MOST_OF_A_KIND),
            ("sheet", self.sheet.len(), MOST_OF_A_KIND),
        ] {
            require(length <= most, Problem::TooMany { most }).within(list)?;
        }
        each("attributes", &self.attributes, |_, attribute| {
            let in_order = attribute.min <= attribute.start && attribute.start <= attribute.max;
            require(in_order && attribute.min < attribute.max, Problem::AttributeRange)
        })?;
        each("methods", &self.methods, |_, method| {
            let ways = [method.dice.is_some(), method.array.is_some(), method.points.is_some()];
            require(ways.iter().filter(|way| **way).count() < 2, Problem::SeveralMethods)?;
            require(
                method.points.is_none() || method.for_sale().is_some(),
                Problem::PointsWithoutCosts,
            )?;
            let fits = |array: &Vec<i32>| {
                let all_take = |score: &i32| self.scores().all(|a| (a.min..=a.max).contains(score));
                array.len() == self.scores().count() && array.iter().all(all_take)
            };
            require(method.array.as_ref().is_none_or(fits), Problem::ArrayDoesNotFit)
        })?;
        distinct("choices", self.choices.iter().map(|choice| &choice.key))?;
        distinct("rests", self.rests.iter().map(|rest| &rest.key))?;
        distinct("rolls", self.rolls.iter().map(|roll| &roll.key))?;
        distinct("entries", self.entries.iter().map(|kind| &kind.key))?;
        distinct("gear", self.gear.iter().map(|gear| &gear.name))?;
        each("entries", &self.entries, |_, kind| {
            require(
                kind.key != GEAR
                    && BLOCKS[..RESERVED_BLOCKS].iter().all(|(name, _)| kind.key != *name),
                Problem::KeyReserved,
            )
        })?;
        each("gear", self.gear.iter(), |_, gear| {
            require((0.0..=1e6).contains(&gear.weight), Problem::WeightOutOfRange).within("weight")
        })?;
        each("choices", &self.choices, |_, choice| {
            let can_be_made =
                !choice.options.is_empty() || (choice.optional && choice.custom.is_some());
            require(can_be_made, Problem::NoOptions)?;
            distinct("options", choice.names())
        })?;
        let is_filled =
            |lists: &Vec<Vec<String>>| !lists.is_empty() && !lists.iter().any(Vec::is_empty);
        require(self.names.iter().all(|(_, lists)| is_filled(lists)), Problem::EmptyNameList)
            .within("names")
    }
}

fn distinct<'a>(list: &str, names: impl Iterator<Item = &'a SmolStr>) -> Checked {
    let mut seen = HashSet::new();
    each(list, names, |_, name| {
        require(!name.trim().is_empty(), Problem::EmptyName)?;
        let loose = Some(text::loose(name)).filter(|loose| !loose.is_empty());
        require(seen.insert(loose.unwrap_or(name.to_string())), Problem::GivenTwice(name.clone()))
    })
}

fn check_key(key: &str) -> Checked {
    let is_word = key.starts_with(char::is_alphabetic)
        && key.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    require(is_word && key.len() <= 60, Problem::BadKey(key.into()))?;
    require(!Scope::RESERVED.contains(&key), Problem::KeyTaken(key.into()))
}
