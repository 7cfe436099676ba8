//! A number with the terms that add up to it.

use serde::Serialize;

use crate::rules::formula::EvalError;
use crate::rules::{Adjustment, Operation};
use crate::text::as_words;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Breakdown {
    pub name: String,
    /// Its name where there is little room.
    #[serde(skip)]
    pub short: String,
    /// `None` if it cannot be worked out.
    pub total: Option<i64>,
    /// The total with its sign and unit.
    #[serde(skip)]
    pub shown: String,
    pub terms: Vec<Term>,
    #[serde(serialize_with = "optional_words", skip_serializing_if = "Option::is_none")]
    pub problem: Option<NotComputable>,
}

/// Why a breakdown has no total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NotComputable(pub EvalError);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Term {
    #[serde(serialize_with = "as_words")]
    pub name: TermName,
    pub amount: i64,
    #[serde(serialize_with = "optional_words", skip_serializing_if = "Option::is_none")]
    pub note: Option<Note>,
    /// Present if the player put this term there, and so can take it away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjustment: Option<Adjustment>,
}

fn optional_words<S: serde::Serializer>(
    value: &Option<impl std::fmt::Display>,
    json: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(json)
}

#[derive(Clone, Debug, PartialEq)]
pub enum TermName {
    /// A name from the ruleset or from the player.
    Given(String),
    Base,
    BaseScore,
    Level,
    EachLevel,
    Gear,
    Minimum,
    ClassDice {
        class: String,
        dice: String,
    },
}

/// How a term's amount came about.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Bonus,
    /// Dice that are added when it is rolled.
    Rolled(String),
    /// The way of rolling that a passive value follows.
    Mode(String),
    Override(i64),
    Limit(Operation, i64),
    Scale {
        min: i32,
        max: i32,
    },
    Weights(Vec<(String, f64)>),
    /// What a class's die counted for at each level.
    Dice {
        sides: u32,
        gains: Vec<i64>,
    },
    PerLevel {
        each: i64,
        levels: i64,
    },
    AtLeastPerLevel(i32),
    Formula(Working),
}

/// A formula with the numbers that it had, and only the branches that counted. A number is `None`
/// if it cannot be worked out.
#[derive(Clone, Debug, PartialEq)]
pub enum Working {
    Number(Option<i64>),
    Named(TermName, Option<i64>),
    Negated(Box<Self>),
    Sum(Vec<Self>),
    /// The first factor, then each of the others with whether it divides.
    Product(Box<Self>, Vec<(bool, Self)>),
    Lowest(Vec<Self>),
    Highest(Vec<Self>),
    FromTable(Box<Self>),
    LevelsWithDie(Option<i64>),
}

/// What the player has done to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdjustmentKind {
    Adjusted,
    Overridden,
}

impl From<&str> for TermName {
    fn from(name: &str) -> Self {
        Self::Given(name.to_owned())
    }
}

impl Term {
    pub(super) fn new(name: impl Into<TermName>, note: impl Into<Option<Note>>) -> Self {
        Self { name: name.into(), amount: 0, note: note.into(), adjustment: None }
    }

    pub(super) fn adjusted(adjustment: &Adjustment) -> Self {
        let note = if adjustment.overrides {
            Note::Override(adjustment.amount.into())
        } else if adjustment.dice.is_empty() {
            Note::Bonus
        } else {
            Note::Rolled(adjustment.dice.clone())
        };
        Self { adjustment: Some(adjustment.clone()), ..Self::new(&*adjustment.name, note) }
    }
}

impl Breakdown {
    pub fn mark(&self) -> Option<AdjustmentKind> {
        let changes = self.terms.iter().filter_map(|term| term.adjustment.as_ref());
        let overrides = changes.map(|one| one.overrides).max()?;
        Some(if overrides { AdjustmentKind::Overridden } else { AdjustmentKind::Adjusted })
    }
}
