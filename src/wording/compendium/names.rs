//! What kinds of entry, and the filters on them, are called.

use tr::tr;

use super::writer::titled;
use crate::rules::Ruleset;
use crate::rules::compendium::{Compendium, Facet, kind};
use crate::text;

/// A kind of the ruleset's own goes by its key.
pub(super) fn kind_names(key: &str) -> [String; 2] {
    match key {
        kind::SPELL => [tr!("Spell"), tr!("Spells")],
        kind::MONSTER => [tr!("Monster"), tr!("Monsters")],
        kind::MAGIC_ITEM => [tr!("Magic Item"), tr!("Magic Items")],
        kind::GEAR => [tr!("Gear"), tr!("Gear")],
        kind::CONDITION => [tr!("Condition"), tr!("Conditions")],
        kind::FEAT => [tr!("Feat"), tr!("Feats")],
        kind::CLASS => [tr!("Class"), tr!("Classes")],
        kind::SUBCLASS => [tr!("Subclass"), tr!("Subclasses")],
        kind::SPECIES => [tr!("one" => "Species"), tr!("several" => "Species")],
        kind::BACKGROUND => [tr!("Background"), tr!("Backgrounds")],
        kind::FEATURE => [tr!("Feature"), tr!("Features")],
        kind::ACTION => [tr!("Action"), tr!("Actions")],
        kind::MASTERY => [tr!("Weapon Mastery"), tr!("Weapon Masteries")],
        kind::PROPERTY => [tr!("Weapon Property"), tr!("Weapon Properties")],
        own => [titled(own), titled(own)],
    }
}

/// Classes and species go by the name that they have on the sheets of `rules`.
fn kind_names_under(key: &str, rules: &Ruleset) -> [String; 2] {
    match rules.name_on_sheets(key) {
        None | Some("Class" | "Species") => kind_names(key),
        Some("Profession") => [tr!("Profession"), tr!("Professions")],
        Some("Race") => [tr!("Race"), tr!("Races")],
        Some(own) => [own.into(), own.into()],
    }
}

pub fn kind_name(key: &str, rules: &Ruleset) -> String {
    let [one, _] = kind_names_under(key, rules);
    one
}

pub fn kind_plural(key: &str, rules: &Ruleset) -> String {
    let [_, several] = kind_names_under(key, rules);
    several
}

/// What a filter is called, and what it says while it lets everything pass.
pub fn facet_name(facet: Facet) -> (String, String) {
    match facet {
        Facet::Class => (tr!("Class"), tr!("Any Class")),
        Facet::Level => (tr!("of a spell" => "Level"), tr!("Any Level")),
        Facet::School => (tr!("School"), tr!("Any School")),
        Facet::Ritual => (tr!("Ritual"), tr!("Ritual or Not")),
        Facet::Concentration => (tr!("Concentration"), tr!("Concentration or Not")),
        Facet::Challenge => (tr!("Challenge"), tr!("Any Challenge")),
        Facet::Type => (tr!("Type"), tr!("Any Type")),
        Facet::Size => (tr!("Size"), tr!("Any Size")),
        Facet::Rarity => (tr!("Rarity"), tr!("Any Rarity")),
        Facet::Category => (tr!("Category"), tr!("Any Category")),
        Facet::GivenBy => (tr!("Given by"), tr!("From Anything")),
        Facet::Pack => (tr!("Pack"), tr!("Any Pack")),
    }
}

pub fn facet_value(facet: Facet, value: &str, compendium: &Compendium) -> String {
    match (facet, value) {
        (Facet::Level, "0") => tr!("Cantrips"),
        (Facet::Level, level) => tr!("of a spell" => "Level {level}", level),
        (Facet::Challenge, challenge) => tr!("CR {challenge}", challenge),
        (Facet::Ritual, Facet::YES) => tr!("Rituals"),
        (Facet::Ritual, _) => tr!("No Rituals"),
        (Facet::Concentration, Facet::YES) => tr!("Concentration"),
        (Facet::Concentration, _) => tr!("No Concentration"),
        (Facet::Pack, id) => compendium.pack_name(id).into(),
        _ => text::capitalised(value),
    }
}
