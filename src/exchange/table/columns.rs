//! What a column can hold, and the headings that it goes by.

use smol_str::SmolStr;

use crate::rules::{PROFESSION, RACE, Ruleset};
use crate::text::{self, loose};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    Ignored,
    Name,
    Ruleset,
    Level,
    Description,
    Tags,
    Id,
    /// The whole character as JSON, where the other columns cannot hold everything.
    Data,
    /// What is left of the resource that damage takes.
    HealthLeft,
    Choice(SmolStr),
    /// An attribute or a derived value, as the sheet should show it.
    Number(SmolStr),
}

/// Each column's usual names, without case or punctuation. The first is the one that we write.
const PLAIN: [(Column, &[&str]); 9] = [
    (Column::Ignored, &["ignore"]),
    (
        Column::Name,
        &[
            "name",
            "charactername",
            "character",
            "charname",
            "fullname",
            "pc",
            "pcname",
            "npc",
            "hero",
        ],
    ),
    (Column::Ruleset, &["ruleset"]),
    (Column::Level, &["level", "lvl", "lv", "characterlevel", "totallevel"]),
    (
        Column::Description,
        &[
            "description",
            "notes",
            "note",
            "desc",
            "bio",
            "biography",
            "backstory",
            "about",
            "comment",
            "comments",
        ],
    ),
    (Column::Tags, &["tags", "tag", "labels", "keywords"]),
    (
        Column::HealthLeft,
        &["hpleft", "hitpointsleft", "currenthp", "currenthitpoints", "hpcurrent"],
    ),
    (Column::Id, &["hearthsideid"]),
    (Column::Data, &["hearthsidedata"]),
];

pub(super) const MOST_HEALTH: &str = "max_hp";

const SYNONYMS: [(&str, &[&str]); 5] = [
    (PROFESSION, &["class", "classes", "classlevel", "characterclass", "job", "occupation"]),
    (RACE, &["species", "ancestry", "lineage", "kin", "heritage"]),
    (MOST_HEALTH, &["hp", "hitpoints", "maxhitpoints", "hpmax", "maximumhp", "maximumhitpoints"]),
    ("armor_class", &["armorclass"]),
    ("initiative", &["init"]),
];

impl Column {
    /// What a heading, or somebody's answer, means under one ruleset.
    pub fn called(heading: &str, rules: &Ruleset) -> Option<Self> {
        // `Strength (1-100)` and `Strength score` are Strength.
        let plain = loose(text::head(heading, 60).split(['(', '[']).next().unwrap_or_default());
        let plain = plain.strip_suffix("score").unwrap_or(&plain);
        if let Some(attribute) = rules.attribute(plain) {
            return Some(Self::Number(attribute.key.clone()));
        }
        if let Some((column, _)) = PLAIN.iter().find(|(_, names)| names.contains(&plain)) {
            return Some(column.clone());
        }
        let key =
            SYNONYMS.iter().find(|(_, names)| names.contains(&plain)).map_or(plain, |(key, _)| key);
        let choice = text::find(&rules.choices, key, |choice| [&choice.key, &choice.name]);
        let value =
            || text::find(&rules.values, key, |value| [&value.key, &value.name, value.short()]);
        let value = || value().filter(|value| !value.hidden && !value.of_weapon);
        choice
            .map(|choice| Self::Choice(choice.key.clone()))
            .or_else(|| Some(Self::Number(value()?.key.clone())))
    }

    /// All that a column can hold under one ruleset.
    pub fn all(rules: &Ruleset) -> Vec<Self> {
        let values = rules.values.iter().filter(|value| !value.hidden && !value.of_weapon);
        let choices = rules.choices.iter().map(|choice| Self::Choice(choice.key.clone()));
        PLAIN
            .into_iter()
            .map(|(column, _)| column)
            .chain(choices)
            .chain(values.map(|value| Self::Number(value.key.clone())))
            .collect()
    }
}
