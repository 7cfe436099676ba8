//! The spells that a monster casts, from lines such as `3/day each: sleep, web`.

use super::terms;
use super::words::{Phrases, Word, number, words};
use crate::rules::Formula;
use crate::rules::compendium::{Action, Pack, SpellToCast};
use crate::text;

const MOST_SPELLS: usize = 300;

/// Says whether the action is about casting spells. `all` is the words of `text`.
pub fn read(text: &str, all: &[Word], action: &mut Action) -> bool {
    if !action.name.to_lowercase().contains("spellcasting") && !all.has("spellcasting ability") {
        return false;
    }
    read_lists(text, action);
    if action.casts.is_empty() && all.has("saving throw") {
        return false;
    }
    let ability = |phrase| all.each(phrase).find_map(|found| terms::ability(found.word(0)));
    action.ability = ability("ability is *").or_else(|| ability("using|uses * as")).map(Into::into);
    action.dc = all.find("save dc #").map(|found| Formula::new(found.word(0)));
    action.to_hit = all.find("+ # to hit").map(|found| found.number(0) as i32);
    let level = all.find("* level spellcaster");
    action.caster_level = level.and_then(|found| ordinal(found.word(0)));
    true
}

pub fn read_lists(text: &str, action: &mut Action) {
    for (label, list) in text.lines().take(100).filter_map(|line| line.split_once(':')) {
        read_line(&words(label.trim_start_matches(['•', '-', ' '])), list, action);
    }
}

fn ordinal(word: &str) -> Option<u32> {
    number(word.trim_end_matches(char::is_alphabetic))
}

fn read_line(label: &[Word], list: &str, action: &mut Action) {
    let per_day = label.starting("# /|per day").map(|found| found.number(0));
    let slots = label.find("( # *? level? slot|slots").or_else(|| label.find("( # slot|slots"));
    if let Some(slots) = &slots {
        // A warlock's are all of the last level that is named.
        let level = label.each("* level").filter_map(|found| ordinal(found.word(0))).last();
        let level = level.or_else(|| label.starting("level #").map(|found| found.number(0)));
        if let Some(level @ 1..=9) = level.map(|level| level as usize) {
            action.slots.resize(action.slots.len().max(level), 0);
            action.slots[level - 1] = slots.number(0);
        }
    }
    let is_free = label.starting("at will").or(label.starting("cantrip|cantrips")).is_some();
    if per_day.is_some() || slots.is_some() || is_free {
        let room = MOST_SPELLS.saturating_sub(action.casts.len());
        action.casts.extend(spells(list).take(room).map(|cast| SpellToCast { per_day, ..cast }));
    }
}

/// From a list such as `light, levitate (self only)`.
pub fn spells(list: &str) -> impl Iterator<Item = SpellToCast> {
    let mut depth = 0_usize;
    let ends_a_name = move |letter: char| {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        letter == ',' && depth == 0
    };
    list.split(ends_a_name).take(MOST_SPELLS).filter_map(|written| {
        let (name, aside) = written.split_once('(').unwrap_or((written, ""));
        let aside = text::head(aside.split(')').next().unwrap_or_default().trim(), 200);
        let level = words(aside).starting("level # version").map(|found| found.number(0));
        let only = if level.is_some() { "" } else { aside }.into();
        let spell = Pack::id_for(text::head(name.trim().trim_start_matches("and "), 200))?;
        Some(SpellToCast { spell, level, only, ..SpellToCast::default() })
    })
}
