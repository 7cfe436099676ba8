//! The words of packs that come from other tools.

use tr::tr;

use crate::exchange::{EntryTrouble, Stat};
use crate::text::{grouped, joined, quoted};

pub fn stat(stat: Stat, value: &str) -> String {
    match stat {
        Stat::AbilityScores => tr!("Ability scores: {value}", value),
        Stat::Armor => tr!("Armour: {value}", value),
        Stat::ArmorClass => tr!("Armour Class: {value}", value),
        Stat::Damage => tr!("Damage: {value}", value),
        Stat::Equipment => tr!("Equipment: {value}", value),
        Stat::HitDie => tr!("Hit die: {value}", value),
        Stat::HitPoints => tr!("Hit points: {value}", value),
        Stat::Immunities => tr!("Immunities: {value}", value),
        Stat::Proficiencies => tr!("Proficiencies: {value}", value),
        Stat::Properties => tr!("Properties: {value}", value),
        Stat::Range => tr!("Range: {value}", value),
        Stat::Resistances => tr!("Resistances: {value}", value),
        Stat::SavingThrows => tr!("Saving throws: {value}", value),
        Stat::Senses => tr!("Senses: {value}", value),
        Stat::Size => tr!("Size: {value}", value),
        Stat::Skills => tr!("Skills: {value}", value),
        Stat::Speed => tr!("Speed: {value}", value),
        Stat::SpellcastingAbility => tr!("Spellcasting ability: {value}", value),
        Stat::Spells => tr!("Spells: {value}", value),
        Stat::Strength => tr!("Strength needed: {value}", value),
        Stat::Tools => tr!("Tools: {value}", value),
        Stat::Vulnerabilities => tr!("Vulnerabilities: {value}", value),
        Stat::Weapons => tr!("Weapons: {value}", value),
    }
}

pub fn entry_trouble(name: &str, line: usize, trouble: &EntryTrouble) -> String {
    let entry = match name {
        "" => tr!("The entry at line {line}", line),
        _ => tr!("{name}, at line {line},", name = quoted(name), line),
    };
    match trouble {
        EntryTrouble::NoName => tr!("{entry} is left out: it has no name.", entry),
        EntryTrouble::Unreadable => {
            tr!("{entry} is left out: it cannot be read as an entry.", entry)
        }
        EntryTrouble::TooLarge => tr!("{entry} is left out: it is too large.", entry),
        EntryTrouble::Clipped => tr!("{entry} is too long, and its end is left out.", entry),
        EntryTrouble::PartlyText => {
            tr!(
                "{entry} has mechanics that do not fit the 5E rulesets, and they are left out.",
                entry
            )
        }
        EntryTrouble::ParentMissing(parent) => tr!(
            "{entry} is a copy of {parent}, which is neither in the file nor built in. It has only what it adds.",
            entry,
            parent = quoted(parent)
        ),
        EntryTrouble::ChangesNotMade(changes) => tr!(
            "{entry} is a copy, and these changes to it could not be made: {changes}.",
            entry,
            changes = joined(changes.iter().map(|change| quoted(change)), ", ")
        ),
    }
}

/// As in `table (3), vehicle (1)`.
pub fn counted(kinds: &[(String, usize)]) -> String {
    joined(kinds.iter().map(|(kind, count)| format!("{kind} ({})", grouped(*count as u64))), ", ")
}
