//! What a character's sheet holds beyond their choices and scores, as it is stored.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{GEAR, Keyed, Operation, Score};
use crate::text::{self, whole_number};

type Unknown = serde_json::Map<String, serde_json::Value>;

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Everything is kept by key or name, so what a changed ruleset no longer has is not lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, expecting = "a sheet")]
pub struct Details {
    /// Empty where the profession and the level say it all.
    #[serde(skip_serializing_if = "is_usual")]
    pub classes: Vec<Class>,
    /// By offer, then by attribute.
    #[serde(skip_serializing_if = "is_usual")]
    pub placed: Keyed<Keyed<Score>>,
    /// By offer, the points that are already in the base scores, or that went on something else.
    #[serde(skip_serializing_if = "is_usual")]
    pub placed_elsewhere: Keyed<Score>,
    /// Ranks that differ from those granted.
    #[serde(skip_serializing_if = "is_usual")]
    pub training: Keyed<Score>,
    #[serde(skip_serializing_if = "is_usual")]
    pub proficiencies: Vec<String>,
    /// How far each resource is from where it starts: what is spent, or what has been counted up.
    #[serde(skip_serializing_if = "is_usual")]
    pub marks: Keyed<Score>,
    #[serde(skip_serializing_if = "is_usual")]
    pub conditions: Vec<SmolStr>,
    #[serde(skip_serializing_if = "is_usual")]
    pub entries: Vec<Entry>,
    #[serde(skip_serializing_if = "is_usual")]
    pub adjustments: Vec<Adjustment>,
    #[serde(skip_serializing_if = "is_usual")]
    pub notes: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a class")]
pub struct Class {
    pub name: SmolStr,
    #[serde(deserialize_with = "whole_number")]
    pub level: u32,
    /// For a class that the ruleset does not have.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub die: Option<u32>,
    /// What the die showed at each level, with nothing where it was not rolled.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub rolls: Vec<Option<u32>>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A piece of gear, a feat, a spell, or whatever else the ruleset has lists of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, expecting = "an entry")]
pub struct Entry {
    pub kind: SmolStr,
    pub name: String,
    /// The ruleset's gear that it counts as, if its name is not that gear's.
    #[serde(skip_serializing_if = "is_usual")]
    pub like: Option<SmolStr>,
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_one")]
    pub quantity: u32,
    /// Equipped, or in force.
    pub active: bool,
    #[serde(skip_serializing_if = "is_usual")]
    pub level: Option<u32>,
    /// Of one piece.
    #[serde(skip_serializing_if = "is_usual")]
    pub weight: Option<f64>,
    #[serde(skip_serializing_if = "is_usual")]
    pub dice: String,
    /// A formula.
    #[serde(skip_serializing_if = "is_usual")]
    pub uses: String,
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_usual")]
    pub spent: u32,
    /// The rest that restores its uses.
    #[serde(skip_serializing_if = "is_usual")]
    pub rest: Option<SmolStr>,
    #[serde(skip_serializing_if = "is_usual")]
    pub bonuses: Vec<Bonus>,
    #[serde(skip_serializing_if = "is_usual")]
    pub text: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

fn is_one(quantity: &u32) -> bool {
    *quantity == 1
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a bonus")]
pub struct Bonus {
    /// The key of a value, or of a group of them.
    pub to: SmolStr,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub how: Operation,
    /// A formula.
    pub amount: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A named bonus to one number, or an override of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "an adjustment")]
pub struct Adjustment {
    pub to: SmolStr,
    /// Whose number it is, for one that each weapon has.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub weapon: Option<SmolStr>,
    pub name: String,
    #[serde(deserialize_with = "whole_number")]
    pub amount: i32,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub overrides: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Details {
    /// Every piece of text that may be shown.
    pub fn texts_mut(&mut self) -> (Vec<&mut String>, Vec<&mut SmolStr>) {
        let mut long: Vec<_> = self.proficiencies.iter_mut().chain([&mut self.notes]).collect();
        let mut short: Vec<_> = self.classes.iter_mut().map(|class| &mut class.name).collect();
        long.extend(self.adjustments.iter_mut().map(|adjustment| &mut adjustment.name));
        for Entry { name, like, dice, uses, bonuses, text, .. } in &mut self.entries {
            long.extend([name, dice, uses, text]);
            short.extend(like);
            for Bonus { to, amount, .. } in bonuses {
                long.push(amount);
                short.push(to);
            }
        }
        (long, short)
    }
}

impl Class {
    pub fn new(name: &str, level: u32) -> Self {
        Self { name: name.into(), level, ..Self::default() }
    }

    /// Whether this is the class of that name, however a file spells it.
    pub fn is(&self, name: &str) -> bool {
        self.name == name || text::find(&[name], &self.name, |name| [name]).is_some()
    }

    /// `Druid 5 / Barbarian 5`.
    pub fn list(classes: &[Self]) -> String {
        text::joined(classes.iter().map(|class| format!("{} {}", class.name, class.level)), " / ")
    }
}

impl Default for Entry {
    fn default() -> Self {
        Self {
            kind: GEAR.into(),
            name: String::new(),
            like: None,
            quantity: 1,
            active: false,
            level: None,
            weight: None,
            dice: String::new(),
            uses: String::new(),
            spent: 0,
            rest: None,
            bonuses: Vec::new(),
            text: String::new(),
            unknown: Unknown::new(),
        }
    }
}

impl Entry {
    /// Gear starts in the pack, and anything else in force.
    pub fn new(kind: &str, name: &str) -> Self {
        Self { kind: kind.into(), name: name.into(), active: kind != GEAR, ..Self::default() }
    }

    pub fn is_gear(&self) -> bool {
        self.kind == GEAR
    }
}

impl Bonus {
    pub fn new(to: &str, how: Operation, amount: impl ToString) -> Self {
        Self { to: to.into(), how, amount: amount.to_string(), unknown: Unknown::new() }
    }
}
