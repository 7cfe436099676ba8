//! What can be done to a character in the builder, and what can come of it.

use smol_str::SmolStr;

use crate::dice::Seed;
use crate::rules::{BuildChoice, BuildOption, Keyed, NotFound, Obstacle, Score};

/// Choices, options and classes are named by their ids or names.
#[derive(Clone, Debug)]
pub enum BuildAction {
    Take {
        choice: SmolStr,
        options: Vec<SmolStr>,
        is_house_rule: bool,
    },
    /// With no options, all of the choice's picks.
    GiveUp {
        choice: SmolStr,
        options: Vec<SmolStr>,
    },
    AddLevel {
        class: SmolStr,
        is_house_rule: bool,
    },
    /// The class can be left out if there is only one.
    RemoveLevel(Option<SmolStr>),
    /// What the die of a class's latest level showed. With nothing, the fixed number counts.
    HitDie {
        class: SmolStr,
        rolled: Option<u32>,
    },
    Scores(Keyed<Score>),
    /// Fills one choice with all that it opens, or else every choice.
    ChooseForMe {
        choice: Option<SmolStr>,
        seed: Seed,
    },
}

impl BuildAction {
    /// Lets it take what the rules do not allow.
    pub fn make_house_rule(&mut self) {
        if let Self::Take { is_house_rule, .. } | Self::AddLevel { is_house_rule, .. } = self {
            *is_house_rule = true;
        }
    }
}

/// A pick that was taken back because of a change to something else.
#[derive(Clone, Debug)]
pub struct Reopened {
    pub choice: BuildChoice,
    pub pick: BuildOption,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum BuildError {
    NotFound(#[from] NotFound),
    /// With the name of the option.
    NotAllowed(SmolStr, Obstacle),
    Full(Box<BuildChoice>),
    AtHighestLevel(u32),
    AtLowestLevel,
    /// A first class can only be exchanged.
    ClassIsNeeded,
    /// With the classes that a level could be taken from.
    WhichClass(Vec<SmolStr>),
    NotOnDie {
        sides: u32,
    },
}
