//! A spell's casting, from the lines of its header and from its text.

use std::collections::BTreeMap;

use super::outcome::{self, Save};
use super::words::{Phrases, Word, number, words};
use super::{amounts, terms};
use crate::rules::compendium::{
    Action, Activation, Amount, Area, Dice, HigherSlots, Outcome, Range, Shape, Span,
};

pub fn read_time(written: &str, casting: &mut Action) {
    let all = words(written);
    let starts = |phrase| all.starting(phrase).is_some();
    casting.activation = match outcome::span(&all) {
        Some(span) => Activation::Takes(span),
        None if starts("1? bonus") => Activation::BonusAction,
        None if starts("1? reaction") => Activation::Reaction,
        None if starts("1? action") || all.is_empty() => Activation::Action,
        None => Activation::Takes(Span::Special),
    };
    casting.trigger = trigger(written.split_once(',').map_or("", |(_, rest)| rest));
}

/// What follows `which you take when`.
pub fn trigger(written: &str) -> String {
    let openings = ["when ", "immediately after ", "in response to "];
    let found = openings.iter().find_map(|opening| written.split_once(opening));
    found.map_or("", |(_, rest)| rest.trim_end_matches('.')).into()
}

pub fn read_range(written: &str, casting: &mut Action) {
    let all = words(written);
    casting.range = match all.first() {
        None => None,
        Some(_) if let Some(found) = all.starting("# mile|miles") => {
            Some(Range::Miles(found.number(0)))
        }
        Some(first) => {
            Some(Range::try_from(serde_json::Value::from(first.as_str())).unwrap_or(Range::Special))
        }
    };
    let around = |size| Area { shape: Shape::Emanation, size, width: None, height: None };
    let radius = || all.find("# ft radius").map(|found| around(found.number(0)));
    casting.area = outcome::area(&all).or_else(radius);
}

pub fn read_duration(written: &str, casting: &mut Action) {
    let all = words(written);
    casting.concentration = all.has("concentration");
    let timed = (0..all.len()).find_map(|at| outcome::span(&all[at..]));
    casting.duration = match timed {
        _ if all.is_empty() || all.starting("instant|instantaneous").is_some() => None,
        Some(span) => Some(span),
        None if all.has("dispelled") => Some(Span::UntilDispelled),
        None => Some(Span::Special),
    };
}

/// Adds the attack, the save, and the damage or healing. `text` includes what higher slots do.
pub fn read_text(text: &str, level: Option<u32>, casting: &mut Action) {
    let all = words(text);
    let body = all.until("at higher levels").until("using a higher level").until("cantrip upgrade");
    if let Some(found) = body.find("melee|ranged spell attack") {
        casting.attack = outcome::attack_kind(&body[found.before.len()..][..2]);
        let hit = found.after.sentences().take(3).find(|sentence| sentence.has("hit|hits"));
        casting.hit = hit.and_then(|hit| outcome::outcome(hit.until("saving")));
    }
    // In our model a save follows a hit, so one that is made on a miss too stays text.
    let is_apart = casting.attack.is_some() && body.has("hit or miss");
    let save = Save::all(body).into_iter().next().filter(|_| !is_apart);
    if let Some(save) = &save {
        save.apply_to(casting);
    }
    let opening = save.map_or(body.until("."), |save| &body[..body.len() - save.after.len()]);
    let found = outcome::area(opening).filter(|_| casting.attack.is_none());
    // The text has the width of a line, and the header has the rest.
    let agrees = |found: &Area| casting.area.is_none_or(|own| own.shape == found.shape);
    casting.area = found.filter(agrees).or(casting.area);
    if casting.attack.is_none() && casting.save.is_none() {
        let opening: usize = body.sentences().take(3).map(|sentence| sentence.len() + 1).sum();
        let healing = amounts::healing(&body[..opening.min(body.len())]).map(Box::new);
        casting.result =
            healing.map(|healing| Outcome { healing: Some(healing), ..Outcome::default() }.into());
    }
    if casting.attack.is_some() {
        let rays = body.find("create|hurl * fiery|glowing? rays|beams|darts|bolts");
        casting.repeats = rays.and_then(|found| terms::count(found.word(0)));
    }
    match level {
        Some(0) => read_cantrip_levels(&all, casting),
        _ => read_higher_slots(&all, casting),
    }
}

/// The amount that grows, which is the first unless `said` names the type of another.
pub fn growing<'a>(casting: &'a mut Action, said: &[Word]) -> Option<&'a mut Amount> {
    let outcomes = [&mut casting.hit, &mut casting.failure, &mut casting.result];
    let mut all: Vec<&mut Amount> = (outcomes.into_iter().flatten())
        .flat_map(|outcome| outcome.damage.iter_mut().chain(outcome.healing.as_deref_mut()))
        .collect();
    let at = all.iter().position(|amount| said.contains(&amount.damage_type)).unwrap_or(0);
    (at < all.len()).then(|| all.swap_remove(at))
}

fn read_higher_slots(all: &[Word], casting: &mut Action) {
    for sentence in all.sentences().filter(|sentence| sentence.has("slot")) {
        if casting.repeats.is_some()
            && sentence.has("one additional|more ray|beam|dart|bolt for each")
        {
            casting.higher_slots = Some(HigherSlots { repeats: Some(1), ..HigherSlots::default() });
        }
        let Some(found) = sentence.find("increase|increases by") else { continue };
        let Some((dice, rest)) = amounts::dice(found.after) else { continue };
        let Some(step) = rest.starting("for|per each|every? *") else { continue };
        let is_of_amount = found.before.has("damage|healing");
        let Some(amount) = growing(casting, found.before).filter(|_| is_of_amount) else {
            continue;
        };
        amount.per_slot = Some(dice);
        if let Some(every @ 2..) = terms::count(step.word(0)) {
            casting.higher_slots.get_or_insert_default().every = Some(every);
        }
    }
}

/// From `5th level (2d8), 11th level (3d8)` or `levels 5 (2d8), 11 (3d8)`.
fn read_cantrip_levels(all: &[Word], casting: &mut Action) {
    let Some(found) = all.find("damage increases by") else { return };
    let step = |found: super::words::Found| -> Option<(u32, Dice)> {
        let level = number(found.word(0).trim_end_matches("th")).filter(|level| *level <= 30)?;
        let (dice, rest) = amounts::dice(found.after)?;
        rest.starting(")|or").map(|_| (level, dice))
    };
    let steps: BTreeMap<u32, Dice> =
        found.after.until(".").each("* level? (").filter_map(step).collect();
    if let Some(amount) = growing(casting, &[]) {
        amount.by_level = steps;
    }
}
