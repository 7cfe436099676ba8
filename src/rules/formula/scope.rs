//! The names that a formula may use.

use indexmap::{IndexMap, IndexSet};
use smol_str::SmolStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Value(usize),
    /// How much of a resource there is now.
    Resource(usize),
    Condition(usize),
    Level,
    /// The levels in the class that grants an effect.
    ClassLevel,
    /// The training in the value that is being worked out.
    Rank,
    /// Whether the character is proficient with the weapon in question.
    Proficient,
    GearWeight,
    Die,
    Amount,
    Excess,
    /// These two are known only to the formulas of compendium entries.
    CastingModifier,
    SlotLevel,
}

/// Where a formula stands, which decides what it can know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Sheet,
    /// How many points there are to place, on which the scores themselves depend.
    Points,
    /// What a level's die counts for.
    Level,
    /// What to say after damage.
    Damage,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub symbols: IndexMap<SmolStr, Symbol>,
    pub tables: IndexSet<SmolStr>,
    pub tags: IndexSet<SmolStr>,
    /// Entries give each other tags that no ruleset knows of.
    pub has_any_tag: bool,
}

impl Scope {
    /// Words that mean something in every formula, and so cannot be keys.
    pub const RESERVED: [&str; 9] =
        ["and", "or", "not", "if", "min", "max", "has", "is", "levels_with_die"];
}

impl Default for Scope {
    fn default() -> Self {
        let built_in = [
            ("level", Symbol::Level),
            ("class_level", Symbol::ClassLevel),
            ("rank", Symbol::Rank),
            ("proficient", Symbol::Proficient),
            ("gear_weight", Symbol::GearWeight),
            ("die", Symbol::Die),
            ("amount", Symbol::Amount),
            ("excess", Symbol::Excess),
        ];
        Self {
            symbols: built_in.into_iter().map(|(name, symbol)| (name.into(), symbol)).collect(),
            tables: IndexSet::new(),
            tags: IndexSet::new(),
            has_any_tag: false,
        }
    }
}

impl Symbol {
    pub fn kind(self) -> Kind {
        match self {
            Self::Condition(_) | Self::Proficient => Kind::Condition,
            _ => Kind::Number,
        }
    }

    pub fn is_known_in(self, setting: Setting) -> bool {
        match self {
            Self::Level | Self::ClassLevel => true,
            Self::Die => setting == Setting::Level,
            Self::Amount | Self::Excess => setting == Setting::Damage,
            _ => matches!(setting, Setting::Sheet | Setting::Damage),
        }
    }
}
