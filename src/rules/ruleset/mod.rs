//! A ruleset file, as it is written. [`Ruleset::link`] checks it and ties its names together.

mod actions;
mod choice;
mod content;
mod cycles;
mod declare;
mod effect;
mod encounters;
mod error;
mod gear;
mod keys;
mod later;
mod layout;
mod link;
mod pack;
mod play;
mod ready_made;
mod scores;
#[cfg(test)]
mod tests;
mod value;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use smol_str::SmolStr;

pub use actions::ActionRules;
pub use choice::{Choice, ClassCasting, Classes, Generation, Grant, Offer, Pick, Rituals};
pub(super) use content::{id_from_name, is_entry_id, is_file_id};
pub use effect::{Effect, Operation, RollChange};
pub use encounters::{EncounterRules, Situation, Situations};
pub(super) use error::{Checked, Within, each, require};
pub use error::{RulesetError, RulesetProblem};
pub use gear::{Attack, EntryKind, GEAR, Gear, KnownEntry};
pub use layout::{Part, Section};
#[cfg(test)]
pub use pack::RulesetPack;
pub use play::{Condition, Health, Mode, Resource, Rest, RollKind, Warning};
pub use ready_made::ReadyMade;
pub use scores::{Attribute, Method};
pub use value::{Rank, Table, Value};

use self::content::Content;
use self::keys::Keys;
use super::compendium::kind;
use super::formula::{Scope, Symbol};
use super::{Keyed, PROFESSION, RACE};
use crate::text;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a ruleset")]
pub struct Ruleset {
    #[serde(rename = "$schema", default)]
    _schema: Option<String>,
    #[serde(rename = "format")]
    #[schemars(with = "String")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    #[schemars(with = "u32")]
    _version: IgnoredAny,
    pub id: SmolStr,
    pub name: String,
    #[serde(default)]
    pub licence: String,
    #[serde(default)]
    pub attribution: String,
    #[serde(default = "one", deserialize_with = "text::whole_number")]
    pub max_level: u32,
    /// Present where levels are taken in professions, several at once.
    pub classes: Option<Classes>,
    #[serde(default)]
    pub choices: Vec<Choice>,
    pub attributes: Vec<Attribute>,
    #[serde(default)]
    pub methods: Vec<Method>,
    #[serde(default)]
    pub tables: Keyed<Table>,
    // Once linked: the attributes, the values, the skills, then the resources' maximums.
    #[serde(default)]
    pub values: Vec<Value>,
    #[serde(default)]
    skills: Vec<Value>,
    #[serde(default)]
    pub ranks: Vec<Rank>,
    #[serde(default)]
    pub rolls: Vec<RollKind>,
    pub attack: Option<Attack>,
    #[serde(default)]
    pub resources: Vec<Resource>,
    #[serde(default)]
    pub rests: Vec<Rest>,
    pub health: Option<Health>,
    #[serde(default)]
    pub conditions: Vec<Condition>,
    #[serde(default)]
    pub damage_types: Vec<SmolStr>,
    #[serde(default)]
    pub actions: ActionRules,
    #[serde(default)]
    pub encounters: EncounterRules,
    /// Tags that only a pack's entries give, and that the ruleset's formulas ask for.
    #[serde(default)]
    tags: Vec<SmolStr>,
    /// What players call each group of values.
    #[serde(default)]
    pub group_names: Keyed<String>,
    /// What every character has.
    #[serde(default)]
    pub grants: Grant,
    #[serde(default)]
    pub warnings: Vec<Warning>,
    #[serde(default)]
    pub weight_unit: String,
    /// Of gear that the ruleset does not list.
    pub usual_weight: Option<f64>,
    #[serde(default)]
    pub gear: Content<Gear>,
    #[serde(default)]
    pub entries: Vec<EntryKind>,
    /// By name, the lists that a name takes one word from each of.
    #[serde(default)]
    pub names: Keyed<Vec<Vec<String>>>,
    /// Names that a pack's choices can offer together, such as languages.
    #[serde(default)]
    pub lists: Keyed<Vec<SmolStr>>,
    #[serde(default)]
    pub ready_made: Vec<ReadyMade>,
    #[serde(default)]
    pub generate: Generation,
    #[serde(default)]
    pub sheet: Vec<Section>,
    /// The values that a party view compares.
    #[serde(default)]
    pub party: Keys,
    #[serde(skip)]
    pub(super) scope: Scope,
    /// The same, with what only a compendium entry's formulas can name.
    #[serde(skip)]
    entry_scope: Scope,
    /// The positions of the gear that everybody has.
    #[serde(skip)]
    pub(super) innate_gear: Vec<usize>,
}

fn one() -> u32 {
    1
}

impl Ruleset {
    /// Stands in for a ruleset that a character names but the program does not have.
    pub fn missing(id: &str) -> Self {
        Self { id: id.into(), name: text::quoted(id), max_level: 1, ..Self::default() }
    }

    /// The attribute that `typed` names, by key, name or abbreviation.
    pub fn attribute(&self, typed: &str) -> Option<&Attribute> {
        let exact = self.attributes.iter().find(|attribute| attribute.key == typed);
        exact.or_else(|| text::find(&self.attributes, typed, |a| [&a.key, &a.name, &a.short]))
    }

    /// The attributes that are a character's scores, which minor ones are not.
    pub fn scores(&self) -> impl Iterator<Item = &Attribute> + Clone {
        self.attributes.iter().filter(|attribute| !attribute.minor)
    }

    pub fn choice(&self, key: &str) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.key == key)
    }

    /// What a sheet calls the compendium's classes or its species, such as Profession or Race.
    pub fn name_on_sheets(&self, entry_kind: &str) -> Option<&str> {
        let key = match entry_kind {
            kind::CLASS => PROFESSION,
            kind::SPECIES => RACE,
            _ => return None,
        };
        Some(&self.choice(key)?.name)
    }

    /// The place among [`Ruleset::values`] of the value with this key.
    pub fn value_at(&self, key: &str) -> Option<usize> {
        match self.scope.symbols.get(key) {
            Some(Symbol::Value(at)) => Some(*at),
            _ => self.values.iter().position(|value| value.key == key),
        }
    }

    /// The values that a key stands for: one, or a whole group.
    pub fn values_of(&self, key: &str) -> Vec<usize> {
        let in_group = |at: &usize| self.values[*at].group.as_deref() == Some(key);
        let group = || (0..self.values.len()).filter(in_group).collect();
        self.value_at(key).map_or_else(group, |at| vec![at])
    }

    /// The keys of the groups that values are in.
    pub fn groups(&self) -> Vec<&SmolStr> {
        let groups: indexmap::IndexSet<_> =
            self.values.iter().filter_map(|value| value.group.as_ref()).collect();
        groups.into_iter().collect()
    }

    /// The last of the rests is the long one, which brings the dawn. Any other is a short one.
    pub fn is_longest(&self, rest: &Rest) -> bool {
        self.rests.last().is_some_and(|last| last.key == rest.key)
    }

    pub fn resource_at(&self, key: &str) -> Option<usize> {
        self.resources.iter().position(|resource| resource.key == key)
    }

    pub fn condition_at(&self, key: &str) -> Option<usize> {
        self.conditions.iter().position(|condition| condition.key == key)
    }

    pub fn entry_kind(&self, key: &str) -> Option<&EntryKind> {
        self.entries.iter().find(|kind| kind.key == key)
    }
}
