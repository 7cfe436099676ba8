//! What characters choose: classes, subclasses, their features, species, backgrounds and feats.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::file::Listed;
use super::markup::{Markup, describe};
use super::values::{field, fields, given, inner, is_on, items, lower, pairs, whole};
use super::{prerequisite, stat_block};
use crate::exchange::Stat;
use crate::exchange::lenient::{Lenient, clean_name};
use crate::exchange::packs::builder::Entries;
use crate::exchange::packs::options::{feature, with_sections};
use crate::exchange::plain;
use crate::exchange::prose::{stats, terms};
use crate::rules::compendium::{CompendiumEntry, kind};
use crate::text;

/// A feature knows its subclass by a short name, and a subclass is described by its first feature.
#[derive(Default)]
pub struct Subclasses<'a>(FxHashMap<[String; 3], (String, Option<Listed<'a>>)>);

fn own_key(subclass: &Value) -> [String; 3] {
    let short_name = given(subclass, "shortName").unwrap_or(&subclass["name"]);
    [&subclass["className"], short_name, &subclass["source"]].map(lower)
}

fn owners_key(feature: &Value) -> [String; 3] {
    let source = given(feature, "subclassSource").unwrap_or(&feature["source"]);
    [&feature["className"], &feature["subclassShortName"], source].map(lower)
}

impl<'a> Subclasses<'a> {
    /// Subclasses must come before their features.
    pub fn index(&mut self, listed: Listed<'a>, value: &Value) {
        let bare = |name: &str| text::loose(name.split('(').next().unwrap_or_default());
        if listed.list == "subclass" {
            self.0.entry(own_key(value)).or_insert((field(&value["name"]), None));
        } else if listed.list == "subclassFeature"
            && let Some((name, opening @ None)) = self.0.get_mut(&owners_key(value))
            && bare(name) == bare(&field(&value["name"]))
            && value["_copy"].is_null()
        {
            *opening = Some(listed);
        }
    }

    pub fn opening(&self, subclass: &Value) -> Option<Listed<'a>> {
        self.0.get(&own_key(subclass))?.1
    }

    pub fn is_opening(&self, listed: Listed, feature: &Value) -> bool {
        self.0
            .get(&owners_key(feature))
            .and_then(|(_, opening)| *opening)
            .is_some_and(|own| own.at == listed.at)
    }

    fn owner(&self, feature: &Value) -> String {
        let known = self.0.get(&owners_key(feature)).map(|(name, _)| name.clone());
        known.unwrap_or_else(|| field(&feature["subclassShortName"]))
    }
}

pub fn subclass(
    value: &Value,
    opening: Option<Listed>,
    mut entry: CompendiumEntry,
) -> CompendiumEntry {
    let opening = opening.and_then(|opening| opening.parse().ok()).unwrap_or_default();
    describe(&mut entry, &opening["entries"]);
    describe(&mut entry, value.at("fluff.entries"));
    let features = items(&value["subclassFeatures"]);
    // Old files have the features themselves here, and no levels for them.
    features
        .iter()
        .filter(|one| one.is_array())
        .take(100)
        .for_each(|one| describe(&mut entry, one));
    let listed =
        features.first().and_then(|first| text::parse_number(first.text().split('|').nth(5)?));
    let inherited = entry.feature.as_ref().and_then(|feature| feature.level.map(i64::from));
    let level = opening["level"].integer().or(listed).or(inherited);
    CompendiumEntry { feature: Some(feature(&field(&value["className"]), level)), ..entry }
}

pub fn read(
    list: &str,
    value: &Value,
    mut entry: CompendiumEntry,
    subclasses: &Subclasses,
) -> Entries {
    match list {
        "class" => return class(value, entry),
        "race" | "subrace" => return species(value, entry),
        "background" => return with_sections(kind::BACKGROUND, entry, sections(value)),
        _ => {}
    }
    let level = value["level"].integer();
    let kind = match list {
        "condition" => kind::CONDITION,
        "feat" => kind::FEAT,
        _ => kind::FEATURE,
    };
    match list {
        "classFeature" => entry.feature = Some(feature(&field(&value["className"]), level)),
        "subclassFeature" => entry.feature = Some(feature(&subclasses.owner(value), level)),
        "feat" | "optionalfeature" => read_choice(value, &mut entry),
        _ => {}
    }
    describe(&mut entry, &value["entries"]);
    vec![(kind, entry)]
}

fn read_choice(value: &Value, entry: &mut CompendiumEntry) {
    let code = items(given(value, "featureType").unwrap_or(&value["category"])).first().map(field);
    let (group, class) = prerequisite::group(code.as_deref().unwrap_or_default());
    let mut choice = feature(class, prerequisite::level(&value["prerequisite"]));
    choice.group = clean_name(group).into();
    choice.prerequisite = prerequisite::words(&value["prerequisite"]);
    choice.repeatable = is_on(&value["repeatable"]);
    if code.is_some() || choice.repeatable || !value["prerequisite"].is_null() {
        entry.feature = Some(choice);
    }
    plain::add_line(&mut entry.text, Stat::AbilityScores.line(&increases(&value["ability"])));
}

/// As in `Strength +2, Dexterity / Wisdom +1`.
fn increases(listed: &Value) -> String {
    let named = |key: &str| terms::ability(key).map(text::capitalised);
    let increase = |(key, by): (&String, &Value)| match named(key) {
        Some(name) => Some(format!("{name} {:+}", by.integer()?)),
        None => {
            let among =
                items(given(by, "from")?).iter().take(6).filter_map(|one| named(one.text()));
            let times =
                whole(&by["count"]).filter(|count| *count > 1).map(|count| format!(" (×{count})"));
            let amount = by["amount"].integer().unwrap_or(1);
            Some(format!("{} {amount:+}{}", text::joined(among, " / "), times.unwrap_or_default()))
        }
    };
    let one = |one: &Value| text::joined(pairs(one).take(10).filter_map(increase), ", ");
    text::joined(items(listed).iter().take(10).filter(|one| !is_on(&one["hidden"])).map(one), "; ")
}

/// Each of `entries` by itself, with its name if it has one.
fn sections(value: &Value) -> impl Iterator<Item = CompendiumEntry> {
    items(&value["entries"]).iter().map(|one| {
        let mut section = CompendiumEntry::default();
        match given(one, "entries").filter(|_| one["name"].is_string()) {
            Some(entries) => {
                section.name = field(&one["name"]).into();
                describe(&mut section, entries);
            }
            None => describe(&mut section, one),
        }
        section
    })
}

fn species(value: &Value, mut entry: CompendiumEntry) -> Entries {
    let parent = field(&value["raceName"]);
    if entry.name.is_empty() {
        entry.name = parent.into();
    } else if !entry.name.contains(&parent) {
        entry.name = format!("{parent} ({})", entry.name).into();
    }
    let sizes = items(&value["size"]).iter().take(6).filter_map(|size| terms::size(size.text()));
    plain::add_line(
        &mut entry.text,
        Stat::Size.line(&text::joined(sizes.map(text::capitalised), " / ")),
    );
    plain::add_line(&mut entry.text, Stat::AbilityScores.line(&increases(&value["ability"])));
    let mut grants = entry.grants.take().unwrap_or_default();
    stat_block::read_grants(value, &mut grants, &mut entry.text);
    for sense in ["darkvision", "blindsight"] {
        whole(&value[sense]).into_iter().for_each(|feet| grants.senses.set(sense, feet));
    }
    entry.grants = stats::unless_empty(*grants);
    with_sections(kind::SPECIES, entry, sections(value))
}

fn class(value: &Value, mut entry: CompendiumEntry) -> Entries {
    let die = whole(value.at("hd.faces")).map(|sides| format!("d{sides}")).unwrap_or_default();
    let abilities = |key: &str| {
        let known = items(&value[key]).iter().take(6).filter_map(|one| terms::ability(one.text()));
        text::joined(known.map(text::capitalised), ", ")
    };
    let trained = |key: &str| {
        let all = items(&value["startingProficiencies"][key]).iter().take(40);
        text::joined(all.map(|one| field(inner(one, "proficiency"))), ", ")
    };
    let skills = value.at("startingProficiencies.skills")[0].at("choose");
    let skills = match fields(&skills["from"]) {
        among if among.is_empty() => among,
        among => format!("{among} (×{})", whole(&skills["count"]).unwrap_or(1)),
    };
    let mut markup = Markup::default();
    let equipment = ["default", "entries"].map(|key| markup.text(&value["startingEquipment"][key]));
    for (stat, written) in [
        (Stat::HitDie, die),
        (Stat::SavingThrows, abilities("proficiency")),
        (Stat::Armor, trained("armor")),
        (Stat::Weapons, trained("weapons")),
        (Stat::Tools, trained("tools")),
        (Stat::Skills, skills),
        (Stat::SpellcastingAbility, abilities("spellcastingAbility")),
        (Stat::Equipment, text::joined(equipment, "\n").replace('\n', "; ")),
    ] {
        plain::add_line(&mut entry.text, stat.line(&written));
    }
    describe(&mut entry, value.at("fluff.entries"));
    let mut all = Entries::new();
    // Old files have the features themselves here, in a list for each level.
    for (level, features) in (1..).zip(items(&value["classFeatures"])) {
        for one in features.as_array().into_iter().flatten() {
            let (name, feature) =
                (field(&one["name"]).into(), Some(feature(&entry.name, Some(level))));
            let mut own = CompendiumEntry { name, feature, ..CompendiumEntry::default() };
            describe(&mut own, &one["entries"]);
            all.push((kind::FEATURE, own));
        }
    }
    all.insert(0, (kind::CLASS, entry));
    all
}
