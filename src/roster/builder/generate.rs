//! Sensible characters, made up from a ruleset's tables.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::choosing::Builder;
use super::error::{DraftError, GenerateError};
use super::names::{fresh_name, pick};
use super::scores::{generation_tables, give_scores, place_points, priorities, roll_total};
use crate::dice::{Chance, Generator, Seed};
use crate::roster::{Character, CharacterId, MOST_GENERATED, PlayAction};
use crate::rules::compendium::Compendium;
use crate::rules::{Generation, Pick, Ruleset};
use crate::text;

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

/// `count` characters of `level`, no two with one name. They have no ids yet. `progress` is told
/// how far it is, and stops it by answering false.
pub fn generate(
    rules: &Arc<Ruleset>,
    count: usize,
    level: u32,
    chance: &mut impl Chance,
    progress: &dyn Fn(f64) -> bool,
) -> Vec<Character> {
    let mut names = HashSet::new();
    let make = |_| {
        let mut character = Character::blank(CharacterId::default(), rules);
        character.level = level;
        choose(&mut character, rules, chance);
        let tables = generation_tables(&character, rules);
        character.name = fresh_name(rules, &tables, &mut names, chance);
        give_scores(&mut character, rules, chance);
        if !rules.has_built_in_choices() {
            place_points(&mut character, rules);
        }
        for tables in tables {
            if !rules.has_built_in_choices() {
                outfit(&mut character, rules, tables, chance);
            }
            describe(&mut character, tables, chance);
        }
        character
    };
    let mut made: Vec<_> = (0..count).map(make).collect();
    if rules.has_built_in_choices() {
        make_choices(&mut made, rules, &Seed::new(&chance.pick(1 << 30).to_string()), progress);
    }
    made
}

/// Added packs are left out, so that a seed gives the same characters on every machine.
fn make_choices(
    all: &mut [Character],
    rules: &Arc<Ruleset>,
    seed: &Seed,
    progress: &dyn Fn(f64) -> bool,
) {
    const AT_ONCE: usize = 16;
    // Some picks together ask for more cantrips than a list has.
    const MOST_TRIES: usize = 20;
    let (compendium, count) = (Arc::new(Compendium::new(rules.clone(), Vec::new())), all.len());
    for (first, batch) in (0..).step_by(AT_ONCE).zip(all.chunks_mut(AT_ONCE)) {
        if !progress(first as f64 / count as f64) {
            return;
        }
        batch.par_iter_mut().enumerate().for_each(|(at, character)| {
            let (start, mut chance) =
                (character.clone(), Generator::stream(seed, (first + at) as u64));
            for _ in 0..MOST_TRIES {
                let mut builder =
                    Builder { character: start.clone(), compendium: compendium.clone() };
                builder.choose_sensibly(None, &[], &mut chance);
                let is_complete = builder.sheet().open_choices() == 0;
                *character = builder.character;
                if is_complete {
                    break;
                }
            }
        });
    }
}

fn choose(character: &mut Character, rules: &Ruleset, chance: &mut impl Chance) {
    let mut choices: Vec<_> = rules.choices.iter().filter(|choice| !choice.by_hand).collect();
    choices.sort_by_key(|choice| choice.is_per_class());
    for choice in choices {
        let class = character.choices.get(crate::rules::PROFESSION);
        let open = choice.options.iter().filter(|option| option.from_level <= character.level);
        // A kind of dwarf is picked, and not just a dwarf.
        let has_kinds = |option: &Pick| choice.kinds_of(&option.name).next().is_some();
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
}

fn describe(character: &mut Character, tables: &Generation, chance: &mut impl Chance) {
    let traits = tables
        .traits
        .iter()
        .filter_map(|(heading, list)| Some(format!("{heading}: {}", pick(list, chance)?)));
    character.description =
        text::joined([std::mem::take(&mut character.description)].into_iter().chain(traits), "\n");
}
