//! The fixed words of 5E, and the short forms that tools give them.

use smol_str::SmolStr;

pub use crate::exchange::fifth::ABILITIES;
use crate::text;

pub const DAMAGE_TYPES: [&str; 13] = [
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];

pub const CONDITIONS: [&str; 15] = [
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
];

const SKILLS: [&str; 18] = [
    "acrobatics",
    "animal_handling",
    "arcana",
    "athletics",
    "deception",
    "history",
    "insight",
    "intimidation",
    "investigation",
    "medicine",
    "nature",
    "perception",
    "performance",
    "persuasion",
    "religion",
    "sleight_of_hand",
    "stealth",
    "survival",
];

const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];

/// Each with its letters in 5etools and in Fight Club.
const SCHOOLS: [(&str, [&str; 2]); 8] = [
    ("abjuration", ["a", "a"]),
    ("conjuration", ["c", "c"]),
    ("divination", ["d", "d"]),
    ("enchantment", ["e", "en"]),
    ("evocation", ["v", "ev"]),
    ("illusion", ["i", "i"]),
    ("necromancy", ["n", "n"]),
    ("transmutation", ["t", "t"]),
];

/// From challenge 1 up.
const EXPERIENCE: [u32; 30] = [
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500,
    13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000,
    105_000, 120_000, 135_000, 155_000,
];

/// From its name, or its first three letters.
pub fn ability(written: &str) -> Option<&'static str> {
    let written = written.trim();
    let is_it = |key: &&str| [key, &key[..3]].iter().any(|own| own.eq_ignore_ascii_case(written));
    ABILITIES.into_iter().find(is_it)
}

pub fn skill(written: &str) -> Option<&'static str> {
    let wanted = text::loose(text::head(written, 40));
    SKILLS.into_iter().find(|key| key.replace('_', "") == wanted)
}

/// The ability that a skill's checks are made with.
pub fn ability_of_skill(skill: &str) -> &'static str {
    match skill {
        "athletics" => "strength",
        "acrobatics" | "sleight_of_hand" | "stealth" => "dexterity",
        "arcana" | "history" | "investigation" | "nature" | "religion" => "intelligence",
        "deception" | "intimidation" | "performance" | "persuasion" => "charisma",
        _ => "wisdom",
    }
}

/// From its name, or its first letter.
pub fn size(written: &str) -> Option<&'static str> {
    let written = written.trim();
    SIZES
        .into_iter()
        .find(|size| [size, &size[..1]].iter().any(|own| own.eq_ignore_ascii_case(written)))
}

/// A school of the author's own keeps its name.
pub fn school(written: &str) -> SmolStr {
    let written = text::head(written.trim(), 40).to_lowercase();
    let known = SCHOOLS.iter().find(|(_, letters)| letters.contains(&written.as_str()));
    known.map_or(written.as_str(), |(name, _)| name).into()
}

/// A challenge rating as we write it, and the experience that it is worth.
pub fn challenge(written: &str) -> (SmolStr, Option<u32>) {
    let rating = match text::head(written.split('(').next().unwrap_or_default().trim(), 40) {
        "0.125" | "⅛" => "1/8",
        "0.25" | "¼" => "1/4",
        "0.5" | "½" => "1/2",
        "00" => "0",
        other => other.trim_end_matches(".0"),
    };
    let experience = match rating {
        "0" => Some(10),
        "1/8" => Some(25),
        "1/4" => Some(50),
        "1/2" => Some(100),
        whole => {
            whole.parse().ok().and_then(|at: usize| EXPERIENCE.get(at.checked_sub(1)?).copied())
        }
    };
    (rating.into(), experience)
}

/// `two` as 2.
pub fn count(word: &str) -> Option<u32> {
    let names = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let named = (1..).zip(names).find(|(_, name)| *name == word).map(|(count, _)| count);
    named.or_else(|| word.parse().ok().filter(|count| (1..=20).contains(count)))
}
