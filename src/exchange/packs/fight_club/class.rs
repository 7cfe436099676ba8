//! A class, with its subclasses and features. Only the features' names tell which are whose.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::simple::{add_stats, described};
use crate::exchange::Stat;
use crate::exchange::packs::builder::Entries;
use crate::exchange::packs::options;
use crate::exchange::plain;
use crate::exchange::xml::Element;
use crate::rules::compendium::{CompendiumEntry, kind};

struct Listed {
    entry: CompendiumEntry,
    level: Option<i64>,
    is_optional: bool,
}

/// `Champion: Survivor` as its two halves.
fn halves(name: &str) -> Option<(&str, &str)> {
    name.split_once(": ").filter(|(first, second)| !first.is_empty() && !second.is_empty())
}

/// `Survivor (Champion)` as the same two.
fn bracketed(name: &str) -> Option<(&str, &str)> {
    name.strip_suffix(')')?.split_once(" (").map(|(own, subclass)| (subclass, own))
}

/// `Life Domain Channel Divinity: Preserve Life` as its subclass and the rest.
fn prefixed<'a>(name: &'a str, subclasses: &FxHashSet<String>) -> Option<(&'a str, &'a str)> {
    let (first, choice) = halves(name)?;
    let mut splits = first.rmatch_indices(' ').map(|(at, _)| (&name[..at], &name[at + 1..]));
    splits.find(|(subclass, _)| subclasses.contains(*subclass) && !subclasses.contains(choice))
}

/// `Level 2: Action Surge` as `Action Surge`.
fn without_level(name: &str) -> &str {
    let is_level =
        |first: &str| first.strip_prefix("Level ").is_some_and(|level| level.parse::<u8>().is_ok());
    halves(name).filter(|(first, _)| is_level(first)).map_or(name, |(_, own)| own)
}

pub fn read(element: &Element) -> Entries {
    let mut class = described(element);
    if class.name.is_empty() {
        return vec![(kind::CLASS, class)];
    }
    let die = element.integer("hd").map(|sides| format!("d{sides}"));
    plain::add_line(
        &mut class.text,
        Stat::HitDie.line(&die.unwrap_or_else(|| element.field("hd"))),
    );
    let lines = [
        ("proficiency", Stat::Proficiencies),
        ("armor", Stat::Armor),
        ("weapons", Stat::Weapons),
        ("tools", Stat::Tools),
        ("spellability", Stat::SpellcastingAbility),
    ];
    add_stats(&mut class.text, element, &lines);
    for section in element.all("trait").map(described) {
        plain::add_line(&mut class.text, plain::titled(&section.name, &section.text));
    }
    let listed = features_of(element);
    let names = subclass_names(&listed);
    let (mut subclasses, mut features) =
        (IndexMap::<String, CompendiumEntry>::new(), Entries::new());
    for Listed { mut entry, level, is_optional } in listed {
        let name = entry.name.clone();
        let opening = name.strip_suffix(&*class.name).unwrap_or_default();
        let is_joining = name.starts_with("Becoming ") && name.ends_with(" Character");
        if is_joining || ["Starting ", "Multiclass "].contains(&opening) {
            plain::add_line(&mut class.text, plain::titled(&name, &entry.text));
            continue;
        }
        let mut owned = [halves(&name), bracketed(&name)].into_iter().flatten();
        let owned = owned.find(|(subclass, _)| names.contains(*subclass));
        let owned = owned.or_else(|| prefixed(&name, &names)).filter(|_| is_optional);
        let chosen = halves(&name).filter(|_| is_optional);
        let introduced = chosen.map(|(_, choice)| choice).filter(|choice| names.contains(*choice));
        if let Some(subclass) = introduced.or(owned.map(|(subclass, _)| subclass)) {
            let subclass = subclasses.entry(subclass.into()).or_insert_with(|| CompendiumEntry {
                name: subclass.into(),
                feature: Some(options::feature(&class.name, level)),
                ..CompendiumEntry::default()
            });
            if introduced.is_some() {
                plain::add_line(&mut subclass.text, &entry.text);
                continue;
            }
        }
        let mut feature =
            options::feature(owned.map_or(&*class.name, |(subclass, _)| subclass), level);
        match (owned, chosen) {
            (Some((_, own)), _) => entry.name = own.into(),
            (None, Some((group, own))) => (feature.group, entry.name) = (group.into(), own.into()),
            (None, None) => {}
        }
        features.push((kind::FEATURE, CompendiumEntry { feature: Some(feature), ..entry }));
    }
    let subclasses = subclasses.into_values().map(|subclass| (kind::SUBCLASS, subclass));
    [(kind::CLASS, class)].into_iter().chain(subclasses).chain(features).collect()
}

fn features_of(class: &Element) -> Vec<Listed> {
    let mut all = Vec::new();
    for step in class.all("autolevel") {
        let level = step.integer("level");
        for feature in step.all("feature") {
            let mut entry = described(feature);
            entry.name = without_level(&entry.name).into();
            all.push(Listed { entry, level, is_optional: feature.is_on("optional") });
        }
    }
    // An empty element stands for nothing.
    all.retain(|one| !one.entry.name.is_empty() || !one.entry.text.is_empty());
    all
}

/// A subclass has features named after it. It is also offered as a choice, as in
/// `Martial Archetype: Champion`, or else it has them at several levels.
fn subclass_names(listed: &[Listed]) -> FxHashSet<String> {
    let names = |is_optional| {
        listed
            .iter()
            .filter(move |one| one.is_optional == is_optional)
            .map(|one| (&*one.entry.name, one.level))
    };
    // `Fighting Style: Archery` is a choice that a plain feature offers.
    let plain = names(false).map(|(name, _)| bracketed(name).map_or(name, |(_, own)| own));
    let plain: FxHashSet<&str> = plain.collect();
    let offered: FxHashSet<&str> =
        names(true).filter_map(|(name, _)| Some(halves(name)?.1)).collect();
    let (mut first_levels, mut found) = (FxHashMap::default(), FxHashSet::default());
    for (name, level) in names(true) {
        // In `Channel Divinity: Feast (Hearth Domain)`, the first half is no subclass.
        if let Some((owner, _)) = bracketed(name).filter(|(owner, _)| offered.contains(owner)) {
            found.insert(owner.to_owned());
        } else if let Some((owner, _)) = halves(name)
            && !plain.contains(owner)
            && !owner.ends_with(" Subclass")
            && (offered.contains(owner) || *first_levels.entry(owner).or_insert(level) != level)
        {
            found.insert(owner.to_owned());
        }
    }
    found
}
