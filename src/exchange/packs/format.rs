//! Telling whose compendium a file is, without parsing it, so that a damaged one is known too.

use serde::de::IgnoredAny;

use crate::exchange::ExchangeError;
use crate::exchange::xml::root_element;

/// Whose format a file of compendium entries is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackFormat {
    Own,
    FiveETools,
    FightClub,
    /// NPCs, whose file is first of all one to import into a roster.
    FoundryMonsters,
}

const OWN: &str = "\"hearthside-pack\"";

/// The lists of a 5etools file that become entries. What others refer to comes first.
pub const FIVE_E_TOOLS_LISTS: [&str; 16] = [
    "condition",
    "spell",
    "monster",
    "baseitem",
    "item",
    "itemGroup",
    "magicvariant",
    "feat",
    "race",
    "subrace",
    "background",
    "class",
    "subclass",
    "classFeature",
    "subclassFeature",
    "optionalfeature",
];

/// A file with one of these at its top describes somebody, whatever lists it has beside it.
const CHARACTER_KEYS: [&str; 6] = ["name", "data", "system", "character", "characters", "attribs"];

impl PackFormat {
    /// As [`Self::of`], for a file that the user has asked to add as a pack.
    pub fn when_asked(text: &str) -> Option<Self> {
        let has_monsters = start(text).starts_with(['{', '['])
            && text.contains("\"npc\"")
            && text.contains("\"abilities\"");
        Self::of(text).or(has_monsters.then_some(Self::FoundryMonsters))
    }

    /// `None` for a file that holds no compendium entries, such as a character's.
    pub fn of(text: &str) -> Option<Self> {
        let text = start(text);
        if text.starts_with('<') {
            return root_element(text).filter(|root| root == "compendium").map(|_| Self::FightClub);
        }
        let (mut has_meta, mut has_list, mut is_character) = (false, false, false);
        for (key, value) in top_level(text) {
            match key {
                "format" if value.starts_with("\"hearthside-") => {
                    return value.starts_with(OWN).then_some(Self::Own);
                }
                "_meta" if !text.contains(OWN) && !is_character => return Some(Self::FiveETools),
                "_meta" => {
                    has_meta = true;
                    break;
                }
                _ if FIVE_E_TOOLS_LISTS.contains(&key) => has_list |= value.starts_with('['),
                _ => is_character |= CHARACTER_KEYS.contains(&key),
            }
        }
        // Damage above the key can hide how deep it is.
        let is_format = |before: &str| {
            let key = before.trim_end().strip_suffix(':');
            key.is_some_and(|key| key.trim_end().ends_with("\"format\""))
        };
        if text.match_indices(OWN).any(|(at, _)| is_format(&text[..at])) {
            return Some(Self::Own);
        }
        let has_sources = has_meta && text.contains("\"sources\"");
        (has_sources || (has_meta || has_list) && !is_character).then_some(Self::FiveETools)
    }
}

/// Why a file that is in none of the formats is refused.
pub fn refusal(text: &str) -> ExchangeError {
    let whole = text.trim_start_matches('\u{FEFF}');
    let text = start(text);
    let format = top_level(text).find(|(key, _)| *key == "format").map_or("", |(_, value)| value);
    let is_ours = |name| format.starts_with(&format!("\"hearthside-{name}\""));
    let root = root_element(text).unwrap_or_default();
    match text.chars().next() {
        None => ExchangeError::Empty,
        _ if is_ours("ruleset") => ExchangeError::IsRuleset,
        _ if is_ours("export") || is_ours("roster") => ExchangeError::IsCharacters,
        Some('<') if ["pc", "characters"].contains(&&*root) => ExchangeError::IsCharacters,
        Some('{') => match serde_json::from_str::<IgnoredAny>(whole) {
            Ok(_) => ExchangeError::NotAPack,
            Err(error) => ExchangeError::damaged_json(error),
        },
        _ => ExchangeError::NotAPack,
    }
}

fn start(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}').trim_start()
}

/// Each key of a JSON object, with all the text from the start of its value.
pub fn top_level(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let text = Some(text.trim_start()).filter(|text| text.starts_with('{')).unwrap_or_default();
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0_usize);
    std::iter::from_fn(move || {
        loop {
            let byte = *bytes.get(at)?;
            at += 1;
            match byte {
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.checked_sub(1)?,
                b'"' => {
                    let from = at;
                    while *bytes.get(at)? != b'"' {
                        at += if bytes[at] == b'\\' { 2 } else { 1 };
                    }
                    at += 1;
                    if depth == 1
                        && let Some(value) = text[at..].trim_start().strip_prefix(':')
                    {
                        return Some((&text[from..at - 1], value.trim_start()));
                    }
                }
                _ => {}
            }
        }
    })
}
