//! What can be wrong with a character as typed.

use smol_str::SmolStr;

use crate::roster::NameError;
use crate::rules::{Attribute, Class, Ruleset};
use crate::text::UnknownName;

/// What is wrong with one field. Rulesets, choices, attributes and methods are given by name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DraftError {
    Name(#[from] NameError),
    LevelOutOfRange {
        ruleset: String,
        most: u32,
    },
    DescriptionTooLong,
    TooManyTags,
    TagTooLong,

    UnknownChoice {
        ruleset: String,
        key: SmolStr,
    },
    UnknownOption {
        choice: String,
        options: Vec<SmolStr>,
    },
    CustomOptionUnnamed {
        choice: String,
    },
    OptionOfOtherClass {
        option: SmolStr,
        class: SmolStr,
    },

    UnknownAttribute {
        key: SmolStr,
        known: Vec<SmolStr>,
    },
    ScoreOutOfRange {
        attribute: String,
        min: i32,
        max: i32,
    },
    UnknownMethod(UnknownName),
    ScoresNotTheArray {
        method: String,
        array: Vec<i32>,
    },
    ScoreNotForSale {
        method: String,
        least: i64,
        most: i64,
    },
    PointsOverspent(u64),

    /// One level was given for a character who has these classes.
    LevelOfWhichClass(Vec<Class>),
    ClassWithoutLevel,
    ClassRepeated(SmolStr),
    ClassLevelOrDieOutOfRange,
    ClassLevelsTooHigh {
        sum: u64,
        most: u32,
    },
    ClassLevelsDisagree {
        sum: u64,
        level: u32,
    },
}

impl DraftError {
    pub fn level_out_of_range(rules: &Ruleset) -> Self {
        Self::LevelOutOfRange { ruleset: rules.name.clone(), most: rules.max_level }
    }

    pub fn score_out_of_range(Attribute { name, min, max, .. }: &Attribute) -> Self {
        Self::ScoreOutOfRange { attribute: name.clone(), min: *min, max: *max }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GenerateError {
    CountOutOfRange,
    Invalid(#[from] DraftError),
}
