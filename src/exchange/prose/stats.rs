//! The lines of a stat block: its speeds, senses, defences and bonuses.
//! A reader says whether it took all of its line. If not, the line belongs in the entry's text.

use super::amounts;
use super::terms::{CONDITIONS, DAMAGE_TYPES};
use super::words::{Phrases, Word, number, words};
use crate::rules::Keyed;
use crate::rules::compendium::{Dice, Grants};
use crate::text::parse_number;

pub const SPEEDS: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];
pub const SENSES: [&str; 4] = ["blindsight", "darkvision", "tremorsense", "truesight"];

#[derive(Clone, Copy)]
pub enum Defence {
    Resistance,
    Immunity,
    Vulnerability,
    ConditionImmunity,
}

/// `15 (shield)` as 15 and `shield`.
pub fn number_and_aside(written: &str) -> (Option<u32>, &str) {
    let aside =
        written.split_once('(').map_or("", |(_, rest)| rest.split(')').next().unwrap_or(rest));
    (words(written).first().and_then(|first| number(first)), aside.trim())
}

/// The dice, if that is all that is written.
pub fn dice(written: &str) -> Option<Dice> {
    amounts::dice(&words(written)).filter(|(_, rest)| rest.is_empty()).map(|(dice, _)| dice)
}

/// `Stealth +4, Sleight of Hand +2`, as far as `key` knows the names.
pub fn bonuses(written: &str, key: fn(&str) -> Option<&'static str>) -> Keyed<i32> {
    let bonus = |part: &str| {
        let at = part.find(|letter: char| "+-−".contains(letter) || letter.is_ascii_digit())?;
        let bonus = part[at..].split('(').next()?.replace(' ', "");
        Some((key(part[..at].trim_end_matches([':', ' ']))?, parse_number::<i16>(&bonus)?.into()))
    };
    written.split([',', ';']).filter_map(bonus).collect()
}

pub fn read_speeds(written: &str, grants: &mut Grants) -> bool {
    let all = words(written);
    grants.hovers = all.has("hover");
    let mut is_whole = true;
    for part in all.split(|word| word == "," || word == ";").filter(|part| !part.is_empty()) {
        let mode = SPEEDS.into_iter().find(|mode| part[0] == *mode);
        let found = part[usize::from(mode.is_some())..].starting("# ft? (? hover? )? .?");
        let mode = mode.unwrap_or(SPEEDS[0]);
        is_whole &= found.as_ref().is_some_and(|found| found.after.is_empty());
        if let Some(found) = found.filter(|_| grants.speeds.get(mode).is_none()) {
            grants.speeds.set(mode, found.number(0));
        }
    }
    is_whole
}

pub fn read_senses(written: &str, grants: &mut Grants) -> bool {
    let all = words(written);
    let mut is_whole = true;
    for part in all.split(|word| word == "," || word == ";").filter(|part| !part.is_empty()) {
        match part.starting("* # ft? .?").filter(|found| SENSES.contains(&found.word(0))) {
            Some(found) => {
                grants.senses.set(found.word(0), found.number(1));
                is_whole &= found.after.is_empty();
            }
            None => is_whole &= part.starting("passive perception").is_some(),
        }
    }
    is_whole
}

/// `cold; piercing and slashing from nonmagical attacks`.
pub fn read_defences(written: &str, defence: Defence, grants: &mut Grants) -> bool {
    let known: &[&str] = match defence {
        Defence::ConditionImmunity => &CONDITIONS,
        _ => &DAMAGE_TYPES,
    };
    let is_known = |word: &&Word| known.contains(&word.as_str());
    let is_listed =
        |word: &&Word| is_known(word) || [",", ".", "and", "damage"].contains(&word.as_str());
    let is_physical =
        |word: &Word| ["bludgeoning", "piercing", "slashing"].contains(&word.as_str());
    let all = words(&written.to_lowercase().replace("exhausted", "exhaustion"));
    let mut is_whole = true;
    for part in all.split(|word| word == ";").filter(|part| !part.is_empty()).take(40) {
        let (listed, rest) = part.split_at(part.iter().take_while(is_listed).count());
        let mut names: Vec<Word> = listed.iter().filter(is_known).cloned().collect();
        // After a comma comes something of its own, and not a limit on what went before.
        let is_limit = !rest.is_empty() && listed.last().is_some_and(|last| last != ",");
        if is_limit && !names.is_empty() {
            // A limit on weapons' damage is often in one list with other types, which it spares.
            let physical = names.iter().rev().take_while(|name| is_physical(name)).count();
            let limited = names.split_off(if physical > 0 { names.len() - physical } else { 0 });
            let mut more = Grants {
                only: rest.fragment().trim_matches(['(', ')']).into(),
                ..Grants::default()
            };
            *defence.list(&mut more) = limited;
            grants.also.push(more);
        } else {
            is_whole &= rest.is_empty();
        }
        let list = defence.list(grants);
        for name in names {
            if !list.contains(&name) {
                list.push(name);
            }
        }
    }
    is_whole
}

impl Defence {
    pub fn list(self, grants: &mut Grants) -> &mut Vec<Word> {
        match self {
            Self::Resistance => &mut grants.resistances,
            Self::Immunity => &mut grants.immunities,
            Self::Vulnerability => &mut grants.vulnerabilities,
            Self::ConditionImmunity => &mut grants.condition_immunities,
        }
    }
}

/// How many legendary actions a paragraph says that a monster has.
pub fn legendary_actions(written: &str) -> Option<u32> {
    let all = words(written);
    let counted =
        all.find("take * legendary").or_else(|| all.find("legendary actions|action uses? (|: *"));
    counted.and_then(|found| super::terms::count(found.word(0)))
}

/// `None` if they give nothing, so that an entry does not pass for one with mechanics.
pub fn unless_empty(grants: Grants) -> Option<Box<Grants>> {
    let written = |grants: &Grants| serde_json::to_vec(grants).ok();
    (written(&grants) != written(&Grants::default())).then(|| grants.into())
}
