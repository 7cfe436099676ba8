//! An item's kind, rarity, price, charges and flat bonuses.

use super::action::uses;
use super::amounts;
use super::words::{Phrases, Word, words};
use crate::rules::Formula;
use crate::rules::compendium::{Effect, Rarity, Recovery, Uses};
use crate::text;

/// What a flat bonus is added to, by the keys of the 5E rulesets.
pub const ATTACKS: &[&str] = &["to_hit"];
pub const DAMAGE: &[&str] = &["damage"];
pub const ATTACKS_AND_DAMAGE: &[&str] = &["to_hit", "damage"];
pub const ARMOR_CLASS: &[&str] = &["armor_class"];
pub const SAVES: &[&str] = &["saves", "death_save"];
pub const SPELL_ATTACKS: &[&str] = &["spell_attacks"];
pub const SPELL_DCS: &[&str] = &["spell_dcs"];

/// From the letters that both tools use for it.
pub fn category(code: &str) -> &'static str {
    match code.to_uppercase().as_str() {
        "M" | "R" => "weapon",
        "LA" | "MA" | "HA" | "S" => "armor",
        "A" | "AF" => "ammunition",
        "P" => "potion",
        "RG" => "ring",
        "RD" => "rod",
        "SC" => "scroll",
        "ST" => "staff",
        "WD" => "wand",
        "W" => "wondrous item",
        "AT" | "T" | "GS" | "INS" => "tool",
        "MNT" => "mount",
        "VEH" | "SHP" | "AIR" => "vehicle",
        "$" | "$A" | "$C" | "$G" => "treasure",
        _ => "",
    }
}

/// With several, as for each colour of a horn, it varies.
pub fn rarity(written: &str) -> Option<Rarity> {
    let all = words(written);
    let named = |at: usize| match all[at].as_str() {
        "rare" if at > 0 && all[at - 1] == "very" => Some(Rarity::VeryRare),
        word => Rarity::ALL.iter().find(|(_, key)| *key == word).map(|(rarity, _)| *rarity),
    };
    (0..all.len())
        .filter_map(named)
        .reduce(|one, other| if one == other { one } else { Rarity::Varies })
}

/// In the largest coin that makes it whole.
pub fn cost(copper: f64) -> String {
    match copper.round() as u64 {
        0 => String::new(),
        copper if copper.is_multiple_of(100) => {
            format!("{} gp", text::grouped_in_english(copper / 100))
        }
        copper if copper.is_multiple_of(10) => {
            format!("{} sp", text::grouped_in_english(copper / 10))
        }
        copper => format!("{} cp", text::grouped_in_english(copper)),
    }
}

pub fn weight(pounds: Option<f64>) -> Option<f64> {
    pounds.filter(|pounds| *pounds > 0.0 && *pounds <= 1e6)
}

pub fn bonus(to: &[&str], add: i64) -> Effect {
    let to = to.iter().map(|key| (*key).into()).collect();
    Effect { to, add: Some(Formula::new(&add.to_string())), ..Effect::default() }
}

pub fn charges(text: &str) -> Option<Box<Uses>> {
    let all = words(text);
    let mut charges = uses(all.find("has|have|with # charges")?.number(0), Recovery::Never);
    let is_about_charges =
        |rest: &&[Word]| rest.has("charge|charges") && rest.has("dawn|daily|day");
    let mut regained = all.each("regains|regain").map(|found| found.after.until("."));
    if let Some(rest) = regained.find(is_about_charges) {
        charges.recovers = if rest.has("dawn") { Recovery::Dawn } else { Recovery::Day };
        charges.regains = amounts::dice(rest).map(|(dice, _)| dice);
    }
    Some(charges)
}

/// The bonuses that a text gives with no proviso but that the item is worn or held.
pub fn bonuses(text: &str, is_weapon: bool) -> Vec<Effect> {
    let all = words(text);
    let mut effects: Vec<Effect> = Vec::new();
    let provisos = "if|when|whenever|against|until|unless|no|can|as|for|instead|action";
    for sentence in all.sentences().filter(|sentence| !sentence.has(provisos)) {
        let Some(found) = sentence.find("gain|have|grants a + # bonus to") else { continue };
        let is_worn = |clause: super::words::Found| {
            clause.after.starting("you? are? wearing|holding|wear|hold").is_some()
        };
        if !sentence.each("while").all(is_worn) {
            continue;
        }
        let targets = [
            (
                ATTACKS_AND_DAMAGE,
                is_weapon && found.after.starting("attack rolls? and damage").is_some(),
            ),
            (ARMOR_CLASS, found.after.has("ac") || found.after.has("armor class")),
            (
                SAVES,
                found
                    .after
                    .starting("saving throws")
                    .or(found.after.find("and|, saving throws"))
                    .is_some(),
            ),
            (SPELL_ATTACKS, found.after.has("spell attack")),
        ];
        for (to, _) in targets.into_iter().filter(|(_, is_named)| *is_named) {
            if effects.iter().all(|effect| effect.to[0] != to[0]) {
                effects.push(bonus(to, found.number(0).into()));
            }
        }
    }
    effects
}

/// A weapon's property, from the capitals that both tools use for it.
pub fn property(code: &str) -> &str {
    match code {
        "A" | "AF" => "ammunition",
        "F" => "finesse",
        "H" => "heavy",
        "L" => "light",
        "LD" => "loading",
        "R" => "reach",
        "RLD" => "reload",
        "S" => "special",
        "T" => "thrown",
        "2H" => "two-handed",
        "V" => "versatile",
        other => other,
    }
}
