//! Sensible characters, made up from a ruleset's tables.

use std::collections::HashSet;

use super::error::{DraftError, GenerateError};
use super::scores::{
    generation_tables, place_points, priorities, roll_scores, roll_total, spend_points,
};
use crate::dice::Chance;
use crate::roster::character::numbered;
use crate::roster::{Character, CharacterId, MOST_GENERATED, PlayAction, check_name};
use crate::rules::{Generation, Pick, Ruleset, Score};
use crate::text::{self, NAME_LIMIT};

/// Whether `count` and `level` are fit to be given to [`generate`].
pub fn check_generation(rules: &Ruleset, count: usize, level: u32) -> Result<(), GenerateError> {
    if !(1..=MOST_GENERATED).contains(&count) {
        return Err(GenerateError::CountOutOfRange);
    }
    if !(1..=rules.max_level).contains(&level) {
        return Err(DraftError::level_out_of_range(rules).into());
    }
    Ok(())
}

/// `count` characters of `level`, no two with one name. They have no ids yet.
pub fn generate(
    rules: &Ruleset,
    count: usize,
    level: u32,
    chance: &mut impl Chance,
) -> Vec<Character> {
    let mut names = HashSet::new();
    let make = |_| {
        let mut character = Character::blank(CharacterId::default(), rules);
        character.level = level;
        choose(&mut character, rules, chance);
        let tables = generation_tables(&character, rules);
        character.name = name(rules, &tables, &mut names, chance);
        let method =
            tables.iter().rev().find_map(|tables| tables.method.as_ref()).map(|method| method.at);
        let method = method.or_else(|| rules.methods.iter().position(|method| !method.is_typing()));
        for (attribute, score) in
            rules.attributes.iter().zip(roll_scores(&character, rules, method, chance))
        {
            character.attributes.set(&attribute.key, Score(score.unwrap_or(attribute.start)));
        }
        spend_points(&mut character, rules, method.map(|at| &rules.methods[at]));
        place_points(&mut character, rules);
        for tables in tables {
            outfit(&mut character, rules, tables, chance);
        }
        character
    };
    (0..count).map(make).collect()
}

fn pick<'a, T>(items: &'a [T], chance: &mut impl Chance) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[chance.pick(items.len())])
}

fn choose(character: &mut Character, rules: &Ruleset, chance: &mut impl Chance) {
    let mut choices: Vec<_> = rules.choices.iter().filter(|choice| !choice.by_hand).collect();
    choices.sort_by_key(|choice| choice.is_per_class());
    for choice in choices {
        let class = character.choices.get(crate::rules::PROFESSION);
        let open = choice.options.iter().filter(|option| option.from_level <= character.level);
        // A kind of dwarf is picked, and not just a dwarf.
        let has_kinds = |option: &Pick| {
            choice.options.iter().any(|other| {
                other.like.as_ref().is_some_and(|like| choice.options[like.at].name == option.name)
            })
        };
        let open = open.filter(|option| !has_kinds(option));
        let open: Vec<_> =
            open.filter(|option| option.of.is_none() || option.of.as_ref() == class).collect();
        // A background whose points cannot go where they matter most is a poor one.
        let favourite = priorities(character, rules).first().copied().unwrap_or(0);
        let suits = |option: &&Pick| {
            option.grants.place.as_ref().is_none_or(|offer| {
                offer.among.at.is_empty() || offer.among.at.contains(&favourite)
            })
        };
        let suited: Vec<_> = open.iter().copied().filter(suits).collect();
        if let Some(option) = pick(if suited.is_empty() { &open } else { &suited }, chance) {
            character.choices.set(&choice.key, option.name.clone());
        }
    }
}

fn name(
    rules: &Ruleset,
    tables: &[&Generation],
    taken: &mut HashSet<String>,
    chance: &mut impl Chance,
) -> String {
    const TRIES: usize = 20;
    let table =
        tables.iter().rev().find_map(|tables| tables.names.as_ref()).map_or(0, |names| names.at);
    let lists = rules.names.iter().nth(table).map_or(&[][..], |(_, lists)| lists);
    let mut name = String::new();
    for _ in 0..TRIES {
        let words = text::joined(lists.iter().filter_map(|list| pick(list, chance)), " ");
        name = check_name(text::head(&words, NAME_LIMIT)).unwrap_or("Stranger").to_owned();
        if !taken.contains(&name) {
            break;
        }
    }
    if taken.contains(&name) {
        name = numbered(&name, taken.iter().map(String::as_str));
    }
    taken.insert(name.clone());
    name
}

fn outfit(
    character: &mut Character,
    rules: &Ruleset,
    tables: &Generation,
    chance: &mut impl Chance,
) {
    let mut actions = Vec::new();
    let sheet = character.sheet(rules);
    let mut skills: Vec<usize> =
        tables.skills.at.iter().copied().filter(|at| sheet.rank(*at) == 0).collect();
    chance.shuffle(&mut skills);
    actions.extend(
        skills
            .iter()
            .take(tables.trains)
            .map(|at| PlayAction::Train(rules.values[*at].key.clone(), 1)),
    );
    actions.extend(
        tables
            .resources
            .iter()
            .map(|(key, dice)| PlayAction::Set(key.clone(), roll_total(&dice.0, chance))),
    );
    let mut is_armed = false;
    for gear in tables
        .kit
        .iter()
        .filter_map(|kit| rules.gear.named(pick(&kit.0, chance)?))
        .collect::<Vec<_>>()
    {
        let active =
            gear.is_worn() || (gear.damage.is_some() && !std::mem::replace(&mut is_armed, true));
        actions.push(PlayAction::Add(crate::rules::Entry { active, ..gear.entry() }.into()));
    }
    for action in actions {
        // Whatever would overload them is left behind.
        if let Ok((after, _)) = character.apply(rules, &action)
            && after.sheet(rules).messages(&rules.warnings).len()
                <= character.sheet(rules).messages(&rules.warnings).len()
        {
            *character = after;
        }
    }
    let traits = tables
        .traits
        .iter()
        .filter_map(|(heading, list)| Some(format!("{heading}: {}", pick(list, chance)?)));
    character.description =
        text::joined([std::mem::take(&mut character.description)].into_iter().chain(traits), "\n");
}
