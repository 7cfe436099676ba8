//! The one line that says what an entry is: `Level 3 evocation`.

use tr::tr;

use super::names::kind_name;
use super::writer::remarked;
use crate::rules::Ruleset;
use crate::rules::compendium::{CompendiumEntry, Rarity, kind};
use crate::text::{self, capitalised, joined};
use crate::wording::display::display;

display!(Rarity, |rarity| match rarity {
    Rarity::Common => tr!("common"),
    Rarity::Uncommon => tr!("uncommon"),
    Rarity::Rare => tr!("rare"),
    Rarity::VeryRare => tr!("very rare"),
    Rarity::Legendary => tr!("legendary"),
    Rarity::Artifact => tr!("artifact"),
    Rarity::Varies => tr!("rarity varies"),
});

/// `is_whole` is for a card. A row in a list has room for less.
pub fn subtitle(entry: &CompendiumEntry, rules: &Ruleset, is_whole: bool) -> String {
    let extra = |words: &str| if is_whole { words.to_owned() } else { String::new() };
    let words = if let Some(spell) = &entry.spell {
        let school = Some(spell.school.to_string()).filter(|school| !school.is_empty());
        let plain = match (spell.level, school) {
            (Some(0), school) => tr!("{school} cantrip", school = school.unwrap_or_default()),
            (Some(level), school) => {
                tr!(
                    "level {level} {school}",
                    level,
                    school = school.unwrap_or_else(|| tr!("spell"))
                )
            }
            (None, school) => school.unwrap_or_default(),
        };
        remarked(plain.trim(), &if spell.ritual { tr!("ritual") } else { String::new() })
    } else if let Some(monster) = &entry.monster {
        let size = text::one_of(monster.size.iter().map(|size| capitalised(size)));
        let creature =
            remarked(&joined([&*size, &monster.creature_type], " "), &extra(&monster.tags));
        match (is_whole, monster.challenge.as_str()) {
            (true, _) | (_, "") => joined([creature, extra(&monster.alignment)], ", "),
            (false, challenge) => joined([tr!("CR {challenge}", challenge), creature], " · "),
        }
    } else if let Some(item) = &entry.item {
        let attunement = match item.attuned_by.as_str() {
            _ if !item.attunement => String::new(),
            "" => tr!("needs attunement"),
            whom => tr!("needs attunement by {whom}", whom),
        };
        let rarity = item.rarity.map(|rarity| rarity.to_string()).unwrap_or_default();
        let plain = joined([remarked(&item.category, &extra(&item.detail)), rarity], ", ");
        remarked(&plain, &extra(&attunement))
    } else if let Some(feature) = entry.feature.as_ref().filter(|_| entry.kind() != kind::CLASS) {
        let of = match entry.kind() {
            _ if feature.of.is_empty() => kind_name(entry.kind(), rules),
            kind::SUBCLASS => tr!("{class} subclass", class = feature.of),
            _ => tr!("{giver} feature", giver = feature.of),
        };
        let level = feature.level.map(|level| tr!("level {level}", level)).unwrap_or_default();
        joined([&*of, &level, &feature.group], " · ")
    } else {
        String::new()
    };
    if words.is_empty() { kind_name(entry.kind(), rules) } else { capitalised(&words) }
}
