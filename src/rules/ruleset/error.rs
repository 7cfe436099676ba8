//! What can be wrong with a ruleset or a pack, and where in its file.

use smol_str::SmolStr;

use crate::dice::NotationError;
use crate::rules::NotFound;
use crate::rules::formula::FormulaError;
use crate::text;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct RulesetError {
    pub problem: Box<RulesetProblem>,
    /// As in `values[3].formula`.
    pub path: String,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RulesetProblem {
    NotFound(NotFound),
    Formula(FormulaError),
    Dice {
        typed: String,
        error: NotationError,
    },
    BadId,
    BuiltInId(SmolStr),
    BadEntryId,
    BadName,
    BadKey(SmolStr),
    KeyTaken(SmolStr),
    KeyReserved,
    EmptyName,
    GivenTwice(SmolStr),
    LevelsOutOfRange {
        most: u32,
    },
    TooMany {
        most: usize,
    },
    TooManyValues {
        most: usize,
    },
    TooManyTargets {
        most: usize,
    },
    AttributeRange,
    SeveralMethods,
    PointsWithoutCosts,
    ArrayDoesNotFit,
    WeightOutOfRange,
    DieOutOfRange,
    TableRow(SmolStr),
    NoOptions,
    EmptyNameList,
    EffectNeedsOneChange,
    AttackWithAttribute,
    CannotBeTrained,
    LikeLaterOption,
    IncludesLaterRest,
    ClassesWithoutProfession,
    ResourceWithoutLimit,
    HealingWithoutHealth,
    HealthCountsUp,
    FirstSectionWithoutPage,
    SheetTooLarge,
    ShowsWeaponValue,
    /// The keys of the values, with the first again at the end.
    Cycle(Vec<SmolStr>),
    ChainTooLong {
        most: usize,
    },
    /// What the JSON reader said.
    Json(String),
    BadSpan(String),
    BadActivation(String),
    BadRange(String),
    BadEntryName {
        most: usize,
    },
    EntryTooLarge {
        kilobytes: usize,
    },
    PackTooLarge {
        megabytes: usize,
    },
    AlsoTooDeep {
        most: usize,
    },
    LikeUnknownEntry(SmolStr),
    HitWithoutAttack,
    FailureWithoutSave,
    EmptyAmount,
    PackIdTaken(SmolStr),
}

pub type Checked = Result<(), RulesetError>;

impl From<RulesetProblem> for RulesetError {
    fn from(problem: RulesetProblem) -> Self {
        Self { problem: problem.into(), path: String::new() }
    }
}

impl From<NotFound> for RulesetError {
    fn from(error: NotFound) -> Self {
        RulesetProblem::NotFound(error).into()
    }
}

pub fn require(holds: bool, otherwise: RulesetProblem) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// Adds to the front of an error's path, as the error passes up through the file.
pub trait Within: Sized {
    fn within(self, field: &str) -> Self;

    fn at(self, list: &str, position: usize) -> Self {
        self.within(&format!("{list}[{position}]"))
    }
}

impl<T> Within for Result<T, RulesetError> {
    fn within(self, field: &str) -> Self {
        self.map_err(|error| RulesetError {
            path: text::joined([field, &error.path], "."),
            ..error
        })
    }
}

/// Checks each item of the list of that name.
pub fn each<T>(
    list: &str,
    items: impl IntoIterator<Item = T>,
    mut check: impl FnMut(usize, T) -> Checked,
) -> Checked {
    items.into_iter().enumerate().try_for_each(|(at, item)| check(at, item).at(list, at))
}
