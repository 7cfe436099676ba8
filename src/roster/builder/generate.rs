//! Sensible characters, made up from a ruleset's tables.

use std::collections::HashSet;

use crate::dice::{Chance, Expression};
use crate::roster::character::numbered;
use crate::roster::{Character, CharacterId, PlayAction, check_name};
use crate::rules::{Generation, Keyed, Method, Pick, Ruleset, Score};
use crate::text::{self, NAME_LIMIT};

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
        let ways = ways(&character, rules);
        character.name = name(rules, &ways, &mut names, chance);
        let method =
            ways.iter().rev().find_map(|ways| ways.method.as_ref()).map(|method| method.at);
        let method = method.or_else(|| rules.methods.iter().position(|method| !method.is_typing()));
        for (attribute, score) in
            rules.attributes.iter().zip(scores(&character, rules, method, chance))
        {
            character.attributes.set(&attribute.key, Score(score.unwrap_or(attribute.start)));
        }
        spend_points(&mut character, rules, method.map(|at| &rules.methods[at]));
        place(&mut character, rules);
        for ways in ways {
            outfit(&mut character, rules, ways, chance);
        }
        character
    };
    (0..count).map(make).collect()
}

fn one<'a, T>(items: &'a [T], chance: &mut impl Chance) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[chance.pick(items.len())])
}

fn total(dice: &Expression, chance: &mut impl Chance) -> i64 {
    dice.roll(chance).map_or(0, |roll| roll.total)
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
        if let Some(option) = one(if suited.is_empty() { &open } else { &suited }, chance) {
            character.choices.set(&choice.key, option.name.clone());
        }
    }
}

/// The ruleset's ways, then those of each option that the character has.
fn ways<'a>(character: &Character, rules: &'a Ruleset) -> Vec<&'a Generation> {
    let picked = rules
        .choices
        .iter()
        .filter_map(|choice| Some(choice.lineage(choice.find(character.choice(&choice.key)?)?)));
    [&rules.generate].into_iter().chain(picked.flatten().map(|option| &option.generate)).collect()
}

/// The places of the scores, the one that matters most first.
fn priorities(character: &Character, rules: &Ruleset) -> Vec<usize> {
    let favoured =
        ways(character, rules).into_iter().flat_map(|ways| ways.favours.at.iter().copied());
    let all: indexmap::IndexSet<usize> = favoured.chain(0..rules.attributes.len()).collect();
    all.into_iter().filter(|at| !rules.attributes[*at].minor).collect()
}

fn name(
    rules: &Ruleset,
    ways: &[&Generation],
    taken: &mut HashSet<String>,
    chance: &mut impl Chance,
) -> String {
    const TRIES: usize = 20;
    let table = ways.iter().rev().find_map(|ways| ways.names.as_ref()).map_or(0, |names| names.at);
    let lists = rules.names.iter().nth(table).map_or(&[][..], |(_, lists)| lists);
    let mut name = String::new();
    for _ in 0..TRIES {
        let words = text::joined(lists.iter().filter_map(|list| one(list, chance)), " ");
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

/// What a method gives each attribute, or with no method, what their own dice do.
pub(super) fn scores(
    character: &Character,
    rules: &Ruleset,
    method: Option<usize>,
    chance: &mut impl Chance,
) -> Vec<Option<i32>> {
    let method = method.map(|at| &rules.methods[at]);
    let order = priorities(character, rules);
    let mut scores: Vec<Option<i64>> = Vec::new();
    for attribute in &rules.attributes {
        let dice = match method {
            Some(method) if attribute.minor => method.dice.as_ref().and(attribute.dice.as_ref()),
            Some(method) => method.dice.as_ref(),
            None => attribute.dice.as_ref(),
        };
        let cheapest =
            method.and_then(Method::for_sale).filter(|_| !attribute.minor).map(|(least, _)| least);
        scores.push(dice.map(|dice| total(&dice.0, chance)).or(cheapest));
    }
    let mut pool: Vec<Option<i64>> = match method.and_then(|method| method.array.as_ref()) {
        Some(array) => array.iter().map(|score| Some((*score).into())).collect(),
        None => order.iter().map(|at| scores[*at]).collect(),
    };
    if method.is_some_and(|method| method.array.is_some()) {
        chance.shuffle(&mut pool);
    }
    // The best go to what is favoured, and the others stay in the order in which they came.
    let favoured: HashSet<_> =
        ways(character, rules).into_iter().flat_map(|ways| &ways.favours.at).collect();
    for (place, at) in order.iter().enumerate() {
        let best = (place..pool.len())
            .filter(|_| favoured.contains(at) && !pool.contains(&None))
            .max_by_key(|other| pool[*other]);
        pool.swap(place, best.unwrap_or(place));
        scores[*at] = pool[place];
    }
    rules
        .attributes
        .iter()
        .zip(scores)
        .map(|(attribute, score)| score.map(|score| attribute.nearest(score)))
        .collect()
}

/// Buys a point for each score in turn, in the order of their worth, until no more can be had.
fn spend_points(character: &mut Character, rules: &Ruleset, method: Option<&Method>) {
    let Some(method) = method.filter(|method| method.points.is_some()) else { return };
    let order = priorities(character, rules);
    for (round, at) in
        (0..order.len() * 100).map(|step| (step / order.len(), order[step % order.len()]))
    {
        let attribute = &rules.attributes[at];
        let before = character.base_score(attribute);
        character.attributes.set(&attribute.key, Score(attribute.nearest(i64::from(before) + 1)));
        let scores: Vec<i32> =
            rules.scores().map(|attribute| character.base_score(attribute)).collect();
        // What matters less starts later, so that the scores come out uneven.
        if method.objection(&scores).is_some() || order.iter().take(round + 1).all(|own| *own != at)
        {
            character.attributes.set(&attribute.key, Score(before));
        }
    }
}

fn place(character: &mut Character, rules: &Ruleset) {
    let order = priorities(character, rules);
    let sheet = character.sheet(rules);
    let mut scores: Vec<i64> =
        (0..rules.attributes.len()).map(|at| sheet.value(at).unwrap_or(0)).collect();
    let mut placed = Keyed::default();
    // An offer with few scores to choose from goes first, before a wider one has filled them.
    let mut placings: Vec<_> = sheet.placings().iter().collect();
    placings.sort_by_key(|placing| placing.placed.len());
    for placing in placings {
        let (mut left, mut own) = (placing.points, Keyed::default());
        for at in order.iter().filter(|at| placing.placed.iter().any(|(own, _)| own == *at)) {
            let room = placing
                .offer
                .cap
                .map_or(i32::MAX, |cap| cap.saturating_sub(scores[*at]).clamp(0, 1_000) as i32);
            let points = left.min(room).min(placing.offer.each.unwrap_or(left));
            if points > 0 {
                own.set(&rules.attributes[*at].key, Score(points));
                (left, scores[*at]) = (left - points, scores[*at].saturating_add(points.into()));
            }
        }
        placed.set(&placing.offer.key, own);
    }
    character.change_details(|details| details.placed = placed);
}

fn outfit(character: &mut Character, rules: &Ruleset, ways: &Generation, chance: &mut impl Chance) {
    let mut acts = Vec::new();
    let sheet = character.sheet(rules);
    let mut skills: Vec<usize> =
        ways.skills.at.iter().copied().filter(|at| sheet.rank(*at) == 0).collect();
    chance.shuffle(&mut skills);
    acts.extend(
        skills
            .iter()
            .take(ways.trains)
            .map(|at| PlayAction::Train(rules.values[*at].key.clone(), 1)),
    );
    acts.extend(
        ways.resources
            .iter()
            .map(|(key, dice)| PlayAction::Set(key.clone(), total(&dice.0, chance))),
    );
    let mut is_armed = false;
    for gear in ways
        .kit
        .iter()
        .filter_map(|kit| rules.gear_called(one(&kit.0, chance)?))
        .collect::<Vec<_>>()
    {
        let active =
            gear.is_worn() || (gear.damage.is_some() && !std::mem::replace(&mut is_armed, true));
        acts.push(PlayAction::Add(crate::rules::Entry { active, ..gear.entry() }.into()));
    }
    for act in acts {
        // Whatever would overload them is left behind.
        if let Ok((after, _)) = character.apply(rules, &act)
            && after.sheet(rules).said(&rules.warnings).len()
                <= character.sheet(rules).said(&rules.warnings).len()
        {
            *character = after;
        }
    }
    let traits = ways
        .traits
        .iter()
        .filter_map(|(heading, list)| Some(format!("{heading}: {}", one(list, chance)?)));
    character.description =
        text::joined([std::mem::take(&mut character.description)].into_iter().chain(traits), "\n");
}
