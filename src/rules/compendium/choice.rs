//! What an entry asks of whoever gains it: skills, spells, a feat, a kit.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::rules::Keyed;
use crate::rules::formula::Formula;

/// Its options are all those that its keys from `skills` to `options` give.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a choice")]
pub struct EntryChoice {
    pub id: SmolStr,
    pub name: SmolStr,
    /// It is asked anew at each of these. With none, it is asked once.
    pub levels: Vec<u32>,
    pub count: Option<Formula>,
    pub count_by_level: BTreeMap<u32, u32>,
    pub only_as: Option<ClassOrder>,
    pub skills: Vec<SmolStr>,
    pub expertise: Vec<SmolStr>,
    pub proficiencies: Vec<SmolStr>,
    pub feats: Vec<SmolStr>,
    pub features: Vec<SmolStr>,
    pub spells: Option<SpellChoice>,
    pub masteries: Vec<SmolStr>,
    pub gear: Vec<SmolStr>,
    pub points: Option<PointChoice>,
    pub abilities: Vec<SmolStr>,
    /// The monsters that its entry can turn the character into.
    pub forms: bool,
    pub options: Vec<WrittenOption>,
    /// By the key of an offer, how many of its points this choice stands for.
    pub stands_for: Keyed<u32>,
    /// The names of what a sensible player picks, the best first.
    pub suggest: Vec<SmolStr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum ClassOrder {
    #[serde(rename = "first class")]
    First,
    #[serde(rename = "later class")]
    Later,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a choice of spells")]
pub struct SpellChoice {
    /// The names of classes. With none, any spell.
    pub lists: Vec<SmolStr>,
    /// The lowest level.
    pub level: u32,
    pub highest: Option<Formula>,
    pub school: SmolStr,
    pub ritual: bool,
    pub held: SpellHolding,
    pub from_spellbook: bool,
    /// How many can be swapped with each level. With none, all can.
    pub swaps: Option<u32>,
    /// The key of an attribute.
    pub cast_with: Option<SmolStr>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SpellHolding {
    /// Among the class's number.
    #[default]
    Prepared,
    Spellbook,
    /// On top of the class's number.
    Always,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a choice of points")]
pub struct PointChoice {
    /// The key of the ruleset's offer that they come from. With none, they are a feat's own.
    pub offer: Option<SmolStr>,
    pub among: Vec<SmolStr>,
    pub each: Option<u32>,
    pub cap: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an option")]
pub struct WrittenOption {
    pub name: SmolStr,
    pub note: String,
    /// How many of each, by name.
    pub gear: Keyed<u32>,
    pub coins: Keyed<u32>,
    /// It is only for somebody who is proficient with its gear.
    pub if_proficient: bool,
    pub choices: Vec<Arc<EntryChoice>>,
}

impl EntryChoice {
    /// Among `feats`, it stands for every group.
    pub const ANY: &str = "any";

    /// How many of its keys give it options.
    pub fn sources(&self) -> usize {
        let Self {
            skills,
            expertise,
            proficiencies,
            feats,
            features,
            masteries,
            gear,
            abilities,
            ..
        } = self;
        let lists = [skills, expertise, proficiencies, feats, features, masteries, gear, abilities];
        let others =
            [self.spells.is_some(), self.points.is_some(), self.forms, !self.options.is_empty()];
        lists.map(|list| !list.is_empty()).into_iter().chain(others).filter(|gives| *gives).count()
    }

    /// Whether it gives things that can be sold or lost, without reopening it.
    pub fn is_equipment(&self) -> bool {
        !self.gear.is_empty() || self.options.iter().any(WrittenOption::is_equipment)
    }

    /// Whether any of `choices` places the points of an offer.
    pub fn place_an_offer(choices: &[Arc<Self>]) -> bool {
        choices.iter().any(|one| one.points.as_ref().is_some_and(|points| points.offer.is_some()))
    }
}

impl WrittenOption {
    pub fn is_equipment(&self) -> bool {
        self.gear.iter().chain(self.coins.iter()).next().is_some()
            || self.choices.iter().any(|choice| choice.is_equipment())
    }
}
