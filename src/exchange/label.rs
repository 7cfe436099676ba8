//! Our own words on an exported sheet or an imported character.

use crate::rules::compendium::{Compendium, CompendiumEntry};

/// A part of what the compendium says of an entry, written through its `Display`.
#[derive(Clone, Copy)]
pub struct EntryText<'a>(pub &'a Compendium, pub &'a CompendiumEntry, pub EntryPart);

#[derive(Clone, Copy, Debug)]
pub enum EntryPart {
    /// One line, such as `Level 3 evocation`.
    Subtitle,
    /// A line for each of its time, its range and their like.
    Facts,
    Description,
}

/// It is written through its `Display`, which is in `wording`.
#[derive(Clone, Copy, Debug)]
pub enum Label<'a> {
    Tags(&'a str),
    Characters(usize),
    Page(usize),
    PageOf(usize, usize),
    /// What a star beside a number means.
    StarLegend,
    Most(i64),
    WhatFeaturesDo,
    WhatSpellsDo,
    /// A card's name, with its number among those of one spell.
    CardOf(&'a str, usize, usize),
    Unnamed,
    /// The name of a bonus that keeps a number as this tool shows it.
    AsInTool(&'a str),
    AsInSpreadsheet,
    /// The names of features that hold what another tool keeps as settings.
    SensesAndDefences,
    WeightlessCoins,
    BonusesOf(&'a str),
    Stat(Stat, &'a str),
}

/// Something that an imported entry states, and that only its text has a place for.
#[derive(Clone, Copy, Debug)]
pub enum Stat {
    AbilityScores,
    Armor,
    ArmorClass,
    Damage,
    Equipment,
    HitDie,
    HitPoints,
    Immunities,
    Proficiencies,
    Properties,
    Range,
    Resistances,
    SavingThrows,
    Senses,
    Size,
    Skills,
    Speed,
    SpellcastingAbility,
    Spells,
    Strength,
    Tools,
    Vulnerabilities,
    Weapons,
}

impl Stat {
    /// Its name and its value, or nothing if it has no value.
    pub(super) fn line(self, value: &str) -> String {
        if value.is_empty() { String::new() } else { Label::Stat(self, value).to_string() }
    }
}
