//! One character, as stored.

mod chronicle;
mod conflict;
mod fitting;
mod id;
mod imported;
mod name;
mod outline;

use std::borrow::Cow;
use std::sync::LazyLock;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;

pub use self::chronicle::Deed;
pub use self::conflict::Conflict;
pub use self::fitting::Difference;
pub use self::id::CharacterId;
pub use self::imported::ImportChange;
pub use self::name::{NameError, all_numbered, check_name, numbered};
pub use self::outline::Heading;
use crate::rules::compendium::{CompendiumEntry, kind};
use crate::rules::{
    Attribute, Class, Details, Entry, Keyed, PROFESSION, RACE, Ruleset, Rulesets, Score, Sheet,
    Subject,
};
use crate::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a character")]
pub struct Character {
    #[serde(default)]
    #[schemars(with = "String")]
    pub id: CharacterId,
    pub name: String,
    pub ruleset: SmolStr,
    #[serde(default = "first_level", deserialize_with = "crate::text::whole_number")]
    pub level: u32,
    #[serde(default)]
    pub choices: Keyed<SmolStr>,
    #[serde(default)]
    pub attributes: Keyed<Score>,
    #[serde(default, deserialize_with = "null_as_empty")]
    pub description: String,
    #[serde(default, deserialize_with = "null_as_empty", skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The name of a file in the portraits folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub portrait: Option<SmolStr>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub modified: Option<Timestamp>,
    /// Absent, and so taking no room, until there is something in it.
    #[serde(default, rename = "sheet", skip_serializing_if = "Option::is_none")]
    pub details: Option<Box<Details>>,
    /// Oldest first.
    #[serde(default, deserialize_with = "null_as_empty", skip_serializing_if = "Vec::is_empty")]
    pub chronicle: Vec<Deed>,
    /// Fields that were changed two ways, until the user picks.
    #[serde(default, rename = "merge_conflicts")]
    #[serde(deserialize_with = "null_as_empty", skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<Conflict>,
    /// Keys that this release does not know, kept so that saving loses none.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

fn first_level() -> u32 {
    1
}

fn null_as_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    json: D,
) -> Result<T, D::Error> {
    Option::deserialize(json).map(Option::unwrap_or_default)
}

impl Character {
    /// A character with no name, choices or scores yet.
    pub fn blank(id: CharacterId, ruleset: &Ruleset) -> Self {
        Self {
            id,
            name: String::new(),
            ruleset: ruleset.id.clone(),
            level: first_level(),
            choices: Keyed::default(),
            attributes: Keyed::default(),
            description: String::new(),
            tags: Vec::new(),
            portrait: None,
            modified: None,
            details: None,
            chronicle: Vec::new(),
            conflicts: Vec::new(),
            unknown: serde_json::Map::new(),
        }
    }

    pub fn choice(&self, key: &str) -> Option<&str> {
        self.choices.get(key).map(SmolStr::as_str)
    }

    /// With several classes, as in `Druid 5 / Barbarian 5`.
    pub fn profession(&self) -> Option<Cow<'_, str>> {
        match &self.details().classes[..] {
            [] | [_] => self.choice(PROFESSION).map(Cow::from),
            several => Some(Class::list(several).into()),
        }
    }

    /// The stat block of a monster that carries its own, as one from another tool does.
    pub fn copied_stat_block(&self) -> Option<&CompendiumEntry> {
        let entry = self.details().entries.first().filter(|entry| entry.kind == kind::MONSTER)?;
        Some(entry.copy.as_ref()?.entry()?)
    }

    /// The race and profession, as in `Half Elf Rogue` or `Dwarf Cleric 5`, or else some choice.
    pub fn calling(&self) -> String {
        let profession = self.profession().unwrap_or_default();
        let calling = text::joined([self.choice(RACE).unwrap_or_default(), &profession], " ");
        let monster = self.copied_stat_block().and_then(|block| block.monster.as_ref());
        if let Some(monster) = monster.filter(|_| calling.is_empty()) {
            let size = monster.size.first().map_or("", SmolStr::as_str);
            return text::capitalised(&text::joined([size, &monster.creature_type], " "));
        }
        match self.choices.iter().next() {
            Some((_, other)) if calling.is_empty() => other.to_string(),
            _ if self.level > 1 && !profession.is_empty() && self.details().classes.len() < 2 => {
                format!("{calling} {}", self.level)
            }
            _ => calling,
        }
    }

    /// The choices that [`Character::calling`] leaves out, as in `Life Domain · Acolyte`.
    pub fn particulars(&self) -> String {
        let has_calling = self.choice(RACE).or(self.choice(PROFESSION)).is_some();
        let others =
            self.choices.iter().filter(|(key, _)| ![RACE, PROFESSION].contains(&key.as_str()));
        text::joined(others.skip(usize::from(!has_calling)).map(|(_, option)| option), " · ")
    }

    pub fn details(&self) -> &Details {
        static NONE: LazyLock<Details> = LazyLock::new(Details::default);
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub fn change_details<T>(&mut self, change: impl FnOnce(&mut Details) -> T) -> T {
        let mut details = self.details.take().unwrap_or_default();
        let result = change(&mut details);
        if details.entries.iter().any(|entry| entry.id.is_empty()) {
            Entry::fill_in_ids(&mut details.entries);
        }
        self.details = (*details != Details::default()).then_some(details);
        result
    }

    /// For a character from a file without ids. An added ruleset may differ from one machine to the
    /// next, so its content is left to be found by name.
    pub fn link_to_built_in_content(&mut self) {
        if let Some(details) = &mut self.details {
            details.link(&Rulesets::default().or_missing(&self.ruleset));
        }
    }

    pub fn subject(&self) -> Subject<'_> {
        let Self { level, choices, attributes, .. } = self;
        Subject { level: *level, choices, attributes, details: self.details() }
    }

    pub fn sheet<'a>(&'a self, ruleset: &'a Ruleset) -> Sheet<'a> {
        Sheet::new(ruleset, self.subject())
    }

    /// The score as it was typed or rolled, before anything is added to it.
    pub fn base_score(&self, attribute: &Attribute) -> i32 {
        self.attributes.get(&attribute.key).map_or(attribute.start, |score| score.0)
    }

    /// Every final score: those of the ruleset in its order, then any others that are stored.
    pub fn scores<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = Scored<'a>> {
        let attributes = &sheet.rules.attributes;
        let known = attributes.iter().enumerate().filter(|(_, attribute)| !attribute.minor);
        let known = known.map(|(at, attribute)| Scored {
            key: &attribute.key,
            attribute: Some(attribute),
            score: sheet.value(at).unwrap_or(self.base_score(attribute).into()),
        });
        let others =
            self.attributes.iter().filter(|(key, _)| attributes.iter().all(|a| a.key != **key));
        known.chain(others.map(|(key, score)| Scored {
            key,
            attribute: None,
            score: score.0.into(),
        }))
    }

    /// Roughly how many bytes of memory this takes.
    pub fn memory_size(&self) -> usize {
        /// For the struct, its name, its choices and its scores.
        const FIXED: usize = 1_000;
        let Self { description, tags, details, chronicle, conflicts, unknown, .. } = self;
        let rest = serde_json::to_vec(&(tags, details, chronicle, conflicts, unknown));
        FIXED + description.len() + rest.map_or(0, |json| json.len())
    }

    /// Replaces NUL, which JSON can hold but no toolkit or terminal can, wherever text is shown.
    pub fn replace_nuls(&mut self) {
        fn replace<T: AsRef<str> + From<String>>(text: &mut T) {
            if text.as_ref().contains('\0') {
                *text = text.as_ref().replace('\0', "\u{FFFD}").into();
            }
        }
        [&mut self.name, &mut self.description].into_iter().chain(&mut self.tags).for_each(replace);
        let choices = self.choices.iter_mut().flat_map(|(key, value)| [key, value]);
        let attributes = self.attributes.iter_mut().map(|(key, _)| key);
        choices.chain(attributes).chain([&mut self.ruleset]).for_each(replace);
        if let Some((long, short)) = self.details.as_deref_mut().map(Details::texts_mut) {
            long.into_iter().for_each(replace);
            short.into_iter().for_each(replace);
        }
    }
}

/// One of a character's scores, with its attribute if the ruleset knows it.
#[derive(Clone, Copy, Debug)]
pub struct Scored<'a> {
    pub key: &'a str,
    pub attribute: Option<&'a Attribute>,
    pub score: i64,
}

impl Scored<'_> {
    pub fn name(&self) -> &str {
        self.attribute.map_or(self.key, |attribute| &attribute.name)
    }
}
