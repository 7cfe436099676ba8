//! Spells, feats, species and backgrounds.

use crate::exchange::Stat;
use crate::exchange::lenient::clean_name;
use crate::exchange::packs::builder::Entries;
use crate::exchange::packs::options;
use crate::exchange::plain;
use crate::exchange::prose::{spell, stats, terms};
use crate::exchange::xml::Element;
use crate::rules::compendium::{Action, CompendiumEntry, Feature, Grants, Spell, kind};
use crate::text;

/// What a feat's name may start with, before a colon.
const FEAT_GROUPS: [&str; 4] = ["Epic Boon", "Fighting Style", "General", "Origin"];

/// An entry with the element's name and text.
pub fn described(element: &Element) -> CompendiumEntry {
    let name = clean_name(&element.field("name")).into();
    CompendiumEntry { name, text: element.paragraphs("text"), ..CompendiumEntry::default() }
}

/// Adds a line to `text` for each of these children that says something.
pub fn add_stats(text: &mut String, element: &Element, stats: &[(&str, Stat)]) {
    for (child, stat) in stats {
        plain::add_line(text, stat.line(&element.list(child, ", ")));
    }
}

pub fn spell(element: &Element) -> Entries {
    let mut entry = described(element);
    let school = terms::school(&element.field("school"));
    let time = element.field("time");
    if school.is_empty()
        && time.is_empty()
        && element.integer("level").unwrap_or(0) == 0
        && let Some(choice) = class_choice(&entry)
    {
        return vec![(kind::FEATURE, choice)];
    }
    let written = element.field("level").to_lowercase();
    let level = match written.split(|letter: char| !letter.is_ascii_digit()).next() {
        // The app takes a spell with no level for a cantrip. One with no school either is a stub.
        Some("") if written == "cantrip" || written.is_empty() && !school.is_empty() => Some(0),
        digits => digits.and_then(|digits| digits.parse().ok()).filter(|level| *level <= 99),
    };
    let components = element.field("components");
    let (letters, material) = components.split_once('(').unwrap_or((&components, ""));
    let letters: Vec<&str> = letters.split([',', ' ']).collect();
    let has = |letter: &&str| letters.iter().any(|own| own.eq_ignore_ascii_case(letter));
    let mut classes = Vec::new();
    for class in element.list("classes", ",").split(',').map(clean_name).take(100) {
        // Some files list the school among the classes, to filter by.
        if !class.is_empty() && !class.starts_with("School:") && !classes.contains(&class) {
            classes.push(class);
        }
    }
    entry.spell = Some(Box::new(Spell {
        level,
        school,
        ritual: element.is_on("ritual") || time.to_lowercase().contains("ritual"),
        classes: classes.into_iter().map(Into::into).collect(),
        components: text::joined(["V", "S", "M"].into_iter().filter(has), ", ").into(),
        material: material.strip_suffix(')').unwrap_or(material).trim().into(),
    }));
    let mut casting = Action::default();
    spell::read_time(&time, &mut casting);
    spell::read_range(&element.field("range"), &mut casting);
    spell::read_duration(&element.field("duration"), &mut casting);
    spell::read_text(&entry.text, level, &mut casting);
    if !time.is_empty() || !entry.text.is_empty() {
        entry.actions.push(casting);
    }
    vec![(kind::SPELL, entry)]
}

/// Files list such as `Invocation: Devil's Sight` among the cantrips, so that the app can offer it.
fn class_choice(entry: &CompendiumEntry) -> Option<CompendiumEntry> {
    let (group, name) = entry.name.split_once(": ").filter(|_| !entry.text.is_empty())?;
    let (group, class) = match group {
        "Invocation" => ("Eldritch Invocations", "Warlock"),
        "Metamagic" => (group, "Sorcerer"),
        _ => (group, ""),
    };
    let mut feature = options::feature(class, None);
    feature.group = group.into();
    Some(CompendiumEntry { name: name.into(), feature: Some(feature), ..entry.clone() })
}

pub fn feat(element: &Element) -> Entries {
    let mut entry = described(element);
    let mut feature = Feature { prerequisite: element.field("prerequisite"), ..Feature::default() };
    let halves = entry.name.split_once(": ").filter(|(group, _)| FEAT_GROUPS.contains(group));
    if let Some((group, name)) = halves {
        (feature.group, entry.name) = (group.into(), name.into());
    }
    entry.feature =
        (!feature.prerequisite.is_empty() || !feature.group.is_empty()).then(|| feature.into());
    vec![(kind::FEAT, entry)]
}

pub fn species(element: &Element) -> Entries {
    let mut entry = described(element);
    let size = terms::size(&element.field("size")).map(text::capitalised).unwrap_or_default();
    plain::add_line(&mut entry.text, Stat::Size.line(&size));
    let lines = [("ability", Stat::AbilityScores), ("proficiency", Stat::Proficiencies)];
    add_stats(&mut entry.text, element, &lines);
    let (mut grants, speed) = (Grants::default(), element.field("speed"));
    if !stats::read_speeds(&speed, &mut grants) {
        plain::add_line(&mut entry.text, Stat::Speed.line(&speed));
    }
    entry.grants = stats::unless_empty(grants);
    options::with_sections(kind::SPECIES, entry, element.all("trait").map(described))
}

pub fn background(element: &Element) -> Entries {
    let mut entry = described(element);
    add_stats(&mut entry.text, element, &[("proficiency", Stat::Proficiencies)]);
    options::with_sections(kind::BACKGROUND, entry, element.all("trait").map(described))
}
