//! Rolling, buying and placing scores, so that the best go where they matter most.

use std::collections::HashSet;

use super::error::DraftError;
use crate::dice::{Chance, Expression};
use crate::roster::Character;
use crate::rules::{Generation, Keyed, Method, Ruleset, Score};

/// Whether `method` could have given `scores`.
pub fn check_scores(method: &Method, scores: &[i32]) -> Result<(), DraftError> {
    let sorted = |scores: &[i32]| {
        let mut sorted = scores.to_vec();
        sorted.sort_unstable();
        sorted
    };
    if let Some(array) = method.array.clone().filter(|array| sorted(array) != sorted(scores)) {
        return Err(DraftError::ScoresNotTheArray { method: method.name.clone(), array });
    }
    let Some((least, most)) = method.for_sale() else { return Ok(()) };
    if scores.iter().any(|score| !(least..=most).contains(&i64::from(*score))) {
        return Err(DraftError::ScoreNotForSale { method: method.name.clone(), least, most });
    }
    match method.points_left(scores) {
        Some(left @ ..0) => Err(DraftError::PointsOverspent(left.unsigned_abs())),
        _ => Ok(()),
    }
}

pub fn roll_total(dice: &Expression, chance: &mut impl Chance) -> i64 {
    dice.roll(chance).map_or(0, |roll| roll.total)
}

/// The ruleset's tables for generating, then those of each option that the character has.
pub fn generation_tables<'a>(character: &Character, rules: &'a Ruleset) -> Vec<&'a Generation> {
    let picked = rules
        .choices
        .iter()
        .filter_map(|choice| Some(choice.lineage(choice.find(character.choice(&choice.key)?)?)));
    [&rules.generate].into_iter().chain(picked.flatten().map(|option| &option.generate)).collect()
}

/// The indexes of the scores, the one that matters most first.
pub fn priorities(character: &Character, rules: &Ruleset) -> Vec<usize> {
    let favoured = generation_tables(character, rules)
        .into_iter()
        .flat_map(|tables| tables.favours.at.iter().copied());
    let all: indexmap::IndexSet<usize> = favoured.chain(0..rules.attributes.len()).collect();
    all.into_iter().filter(|at| !rules.attributes[*at].minor).collect()
}

/// What a method gives each attribute, or with no method, what their own dice do.
pub fn roll_scores(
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
        scores.push(dice.map(|dice| roll_total(&dice.0, chance)).or(cheapest));
    }
    let mut pool: Vec<Option<i64>> = match method.and_then(|method| method.array.as_ref()) {
        Some(array) => array.iter().map(|score| Some((*score).into())).collect(),
        None => order.iter().map(|at| scores[*at]).collect(),
    };
    if method.is_some_and(|method| method.array.is_some()) {
        chance.shuffle(&mut pool);
    }
    // The best go to what is favoured, and the others stay in the order in which they came.
    let favoured: HashSet<_> = generation_tables(character, rules)
        .into_iter()
        .flat_map(|tables| &tables.favours.at)
        .collect();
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

/// Gives every score by the method that the character's options call for, or the first with no typing.
pub fn give_scores(character: &mut Character, rules: &Ruleset, chance: &mut impl Chance) {
    let tables = generation_tables(character, rules);
    let method =
        tables.iter().rev().find_map(|tables| tables.method.as_ref()).map(|method| method.at);
    let method = method.or_else(|| rules.methods.iter().position(|method| !method.is_typing()));
    for (attribute, score) in
        rules.attributes.iter().zip(roll_scores(character, rules, method, chance))
    {
        character.attributes.set(&attribute.key, Score(score.unwrap_or(attribute.start)));
    }
    spend_points(character, rules, method.map(|at| &rules.methods[at]));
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
        if check_scores(method, &scores).is_err()
            || order.iter().take(round + 1).all(|own| *own != at)
        {
            character.attributes.set(&attribute.key, Score(before));
        }
    }
}

pub fn place_points(character: &mut Character, rules: &Ruleset) {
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
