//! One choice of one character, and one option of it.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::rules::compendium::{CompendiumEntry, EntryChoice, Form, SpellChoice, WrittenOption};
use crate::rules::ruleset::id_from_name;
use crate::rules::{Attribute, EntryId, Gear};

#[derive(Clone, Debug)]
pub struct BuildChoice {
    /// Such as `wizard/skills`. One that a pick opens has that choice's id and the pick's before its own.
    pub id: SmolStr,
    pub name: SmolStr,
    pub asks: Asks,
    /// How many picks it has room for.
    pub count: usize,
    pub picks: Vec<BuildOption>,
    pub asker: Asker,
}

#[derive(Clone, Debug)]
pub enum Asks {
    /// An option of the ruleset's choice with this key.
    Option(SmolStr),
    /// For the choice with this key, an option that is like the one named.
    Lineage(SmolStr, SmolStr),
    Written(Arc<EntryChoice>),
}

/// Where a choice comes from.
#[derive(Clone, Debug, Default)]
pub struct Asker {
    /// The start of the ids of its choices.
    pub path: SmolStr,
    /// The name of the class, species or background that it goes back to.
    pub giver: SmolStr,
    pub class: Option<SmolStr>,
    /// In that class, or else the character's.
    pub level: u32,
    /// The highest level that the character can have had when they were asked.
    pub character_level: u32,
    pub content: Option<Arc<CompendiumEntry>>,
    /// The entry on the sheet that `content` is.
    pub entry: Option<EntryId>,
}

#[derive(Clone, Debug)]
pub struct BuildOption {
    pub id: SmolStr,
    pub name: SmolStr,
    pub kind: OptionKind,
    pub content: Option<Arc<CompendiumEntry>>,
    /// The entry on the sheet that a pick is.
    pub entry: Option<EntryId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OptionKind {
    /// A class, subclass, species or background.
    Giver,
    Skill,
    Expertise,
    Proficiency,
    Feat,
    Feature,
    Spell,
    Mastery,
    Gear,
    /// A monster to turn into.
    Form,
    Point,
    /// An attribute to cast with.
    Ability,
    /// With its place among the choice's `options`.
    Written(usize),
    /// Stands for gear or points that the character came with.
    AsItWas,
}

impl BuildChoice {
    pub fn left(&self) -> usize {
        self.count.saturating_sub(self.picks.len())
    }

    pub fn written(&self) -> Option<&EntryChoice> {
        match &self.asks {
            Asks::Written(written) => Some(written),
            _ => None,
        }
    }

    pub fn spells(&self) -> Option<&SpellChoice> {
        self.written()?.spells.as_ref()
    }

    pub fn written_option(&self, option: &BuildOption) -> Option<&WrittenOption> {
        let OptionKind::Written(at) = option.kind else { return None };
        self.written()?.options.get(at)
    }

    /// Whether it is the choice with the id `path`, or its id goes on from that.
    pub fn is_under(&self, path: &str) -> bool {
        self.id.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// What the entry that asks can turn the character into.
    pub fn form(&self) -> Option<&Form> {
        self.asker.content.as_ref()?.outcomes().find_map(|outcome| outcome.form.as_deref())
    }

    /// The choices that picking `option` opens.
    pub fn opened_by<'c>(&'c self, option: &'c BuildOption) -> &'c [Arc<EntryChoice>] {
        match (option.kind, &option.content) {
            (OptionKind::Feat | OptionKind::Feature, Some(content)) => &content.choices,
            _ => self.written_option(option).map_or(&[], |written| &written.choices),
        }
    }

    /// The name of the feature or the feat that asks, or else of its giver.
    pub fn source(&self) -> &SmolStr {
        self.asker.content.as_ref().map_or(&self.asker.giver, |content| &content.name)
    }

    /// Whether an option can be picked more than once.
    pub fn repeats(&self, option: &BuildOption) -> bool {
        matches!(option.kind, OptionKind::Point | OptionKind::Gear) || option.is_repeatable()
    }
}

impl BuildOption {
    pub const AS_IT_WAS: &str = "as-it-was";

    pub fn plain(kind: OptionKind, id: &str, name: &str) -> Self {
        Self { id: id.into(), name: name.into(), kind, content: None, entry: None }
    }

    pub fn of(kind: OptionKind, content: &Arc<CompendiumEntry>) -> Self {
        Self { content: Some(content.clone()), ..Self::plain(kind, &content.id, &content.name) }
    }

    pub fn of_attribute(kind: OptionKind, attribute: &Attribute) -> Self {
        Self::plain(kind, &attribute.key, &attribute.name)
    }

    pub fn of_gear(kind: OptionKind, gear: &Gear) -> Self {
        Self::plain(kind, &gear.id, &gear.name)
    }

    pub fn of_written(at: usize, written: &WrittenOption) -> Self {
        Self::plain(OptionKind::Written(at), &id_from_name(&written.name), &written.name)
    }

    pub fn as_it_was() -> Self {
        Self::plain(OptionKind::AsItWas, Self::AS_IT_WAS, "")
    }

    pub fn short_id(&self) -> &str {
        self.id.rsplit('/').next().unwrap_or_default()
    }

    /// Whether the two are one option. A character may hold a species by name and no id.
    pub fn is(&self, other: &Self) -> bool {
        self.id == other.id || self.kind == OptionKind::Giver && self.name == other.name
    }

    pub fn spell_level(&self) -> u32 {
        self.content.as_ref().and_then(|content| content.spell.as_ref()?.level).unwrap_or(0)
    }

    pub fn is_repeatable(&self) -> bool {
        let feature = self.content.as_ref().and_then(|content| content.feature.as_ref());
        feature.is_some_and(|feature| feature.repeatable)
    }
}
