//! What classes, species and backgrounds have in common, in either format.

use super::builder::Entries;
use crate::exchange::lenient::clean_name;
use crate::exchange::plain;
use crate::rules::compendium::{CompendiumEntry, Feature, kind};
use crate::text;

/// Sections that describe a species, and are no traits of their own.
const DESCRIPTIONS: [&str; 12] = [
    "",
    "abilityscoreincrease",
    "abilityscoreincreases",
    "age",
    "alignment",
    "creaturetype",
    "description",
    "language",
    "languages",
    "size",
    "source",
    "speed",
];

pub fn feature(of: &str, level: Option<i64>) -> Box<Feature> {
    let level = level.filter(|level| (1..=100).contains(level)).map(|level| level as u32);
    Feature { of: clean_name(of).into(), level, ..Feature::default() }.into()
}

/// A species or a background, and then the features among its `sections`. The rest join its text.
pub fn with_sections(
    kind: &'static str,
    mut giver: CompendiumEntry,
    sections: impl Iterator<Item = CompendiumEntry>,
) -> Entries {
    let mut features = Entries::new();
    for section in sections {
        let name = match section.name.strip_prefix("Feature:") {
            Some(name) => Some(name.trim()),
            None if kind == kind::BACKGROUND => None,
            None => {
                Some(&*section.name).filter(|name| !DESCRIPTIONS.contains(&&*text::loose(name)))
            }
        };
        if let Some(name) = name.map(Into::into) {
            let feature = Some(feature(&giver.name, None));
            features.push((kind::FEATURE, CompendiumEntry { name, feature, ..section }));
        } else {
            let title =
                Some(&*section.name).filter(|name| !name.eq_ignore_ascii_case("description"));
            plain::add_line(
                &mut giver.text,
                plain::titled(title.unwrap_or_default(), &section.text),
            );
            giver.mentions.extend(section.mentions);
        }
    }
    giver.mentions.sort();
    giver.mentions.dedup();
    // Features are of no use without whoever gives them.
    features.retain(|_| !giver.name.is_empty());
    features.insert(0, (kind, giver));
    features
}
