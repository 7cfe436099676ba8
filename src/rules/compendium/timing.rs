//! When an action is taken, how long it lasts and how far it reaches. Each is a few words in a file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::amount::Dice;
use crate::dice::Expression;
use crate::rules::RulesetProblem;
use crate::text::parse_number;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", inline)]
pub enum Span {
    Timed(Dice, TimeUnit),
    UntilDispelled,
    Special,
    ShortRest,
    LongRest,
    EndOfThisTurn,
    StartOfYourNextTurn,
    EndOfYourNextTurn,
    StartOfTargetsNextTurn,
    EndOfTargetsNextTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Round,
    Minute,
    Hour,
    Day,
    Year,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", inline)]
pub enum Activation {
    #[default]
    Action,
    BonusAction,
    Reaction,
    LegendaryAction,
    Free,
    OnHit,
    Trait,
    Takes(Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value", into = "Value")]
#[schemars(with = "Value", inline, extend("type" = ["integer", "string"]))]
pub enum Range {
    Feet(u32),
    Miles(u32),
    OnSelf,
    Touch,
    Sight,
    Unlimited,
    Special,
}

const SPANS: [(&str, Span); 9] = [
    ("until dispelled", Span::UntilDispelled),
    ("special", Span::Special),
    ("short rest", Span::ShortRest),
    ("long rest", Span::LongRest),
    ("end of this turn", Span::EndOfThisTurn),
    ("start of your next turn", Span::StartOfYourNextTurn),
    ("end of your next turn", Span::EndOfYourNextTurn),
    ("start of target's next turn", Span::StartOfTargetsNextTurn),
    ("end of target's next turn", Span::EndOfTargetsNextTurn),
];

const UNITS: [(&str, TimeUnit); 5] = [
    ("round", TimeUnit::Round),
    ("minute", TimeUnit::Minute),
    ("hour", TimeUnit::Hour),
    ("day", TimeUnit::Day),
    ("year", TimeUnit::Year),
];

const ACTIVATIONS: [(&str, Activation); 7] = [
    ("action", Activation::Action),
    ("bonus action", Activation::BonusAction),
    ("reaction", Activation::Reaction),
    ("legendary action", Activation::LegendaryAction),
    ("free", Activation::Free),
    ("on hit", Activation::OnHit),
    ("trait", Activation::Trait),
];

const RANGES: [(&str, Range); 5] = [
    ("self", Range::OnSelf),
    ("touch", Range::Touch),
    ("sight", Range::Sight),
    ("unlimited", Range::Unlimited),
    ("special", Range::Special),
];

fn named<T: Clone>(table: &[(&str, T)], written: &str) -> Option<T> {
    let found = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(written.trim()));
    found.map(|(_, value)| value.clone())
}

fn name_of<T: PartialEq>(table: &[(&str, T)], value: &T) -> String {
    table.iter().find(|(_, own)| own == value).map_or("", |(name, _)| name).into()
}

impl Span {
    /// How many of its bearer's turns begin before it ends, if that can be told.
    pub fn rounds(&self, a_minute: u32, roll: impl FnOnce(Expression) -> i64) -> Option<u32> {
        let (amount, unit) = match self {
            Self::Timed(amount, unit) => {
                (roll(amount.expression()).clamp(1, u32::MAX.into()) as u32, unit)
            }
            Self::EndOfThisTurn | Self::StartOfYourNextTurn | Self::StartOfTargetsNextTurn => {
                return Some(1);
            }
            Self::EndOfYourNextTurn | Self::EndOfTargetsNextTurn => return Some(2),
            Self::UntilDispelled | Self::Special | Self::ShortRest | Self::LongRest => return None,
        };
        let minutes = match unit {
            TimeUnit::Round => return Some(amount),
            TimeUnit::Minute => 1,
            TimeUnit::Hour => 60,
            TimeUnit::Day => 24 * 60,
            TimeUnit::Year => 365 * 24 * 60,
        };
        Some(amount.saturating_mul(minutes).saturating_mul(a_minute)).filter(|rounds| *rounds > 0)
    }
}

impl TryFrom<String> for Span {
    type Error = RulesetProblem;

    fn try_from(written: String) -> Result<Self, RulesetProblem> {
        let timed = || {
            let (amount, unit) = written.trim().rsplit_once(' ')?;
            let unit = named(&UNITS, unit.trim_end_matches(['s', 'S']))?;
            Some(Self::Timed(Dice::new(amount).ok()?, unit))
        };
        named(&SPANS, &written).or_else(timed).ok_or(RulesetProblem::BadSpan(written))
    }
}

impl From<Span> for String {
    fn from(span: Span) -> Self {
        let Span::Timed(amount, unit) = &span else { return name_of(&SPANS, &span) };
        let plural = if amount.text() == "1" { "" } else { "s" };
        format!("{} {}{plural}", amount.text(), name_of(&UNITS, unit))
    }
}

impl TryFrom<String> for Activation {
    type Error = RulesetProblem;

    fn try_from(written: String) -> Result<Self, RulesetProblem> {
        named(&ACTIVATIONS, &written)
            .or_else(|| Span::try_from(written.clone()).ok().map(Self::Takes))
            .ok_or(RulesetProblem::BadActivation(written))
    }
}

impl From<Activation> for String {
    fn from(activation: Activation) -> Self {
        match activation {
            Activation::Takes(span) => span.into(),
            other => name_of(&ACTIVATIONS, &other),
        }
    }
}

impl TryFrom<Value> for Range {
    type Error = RulesetProblem;

    fn try_from(written: Value) -> Result<Self, RulesetProblem> {
        let written = written.as_str().map_or_else(|| written.to_string(), str::to_lowercase);
        let measured = || match written.trim().split_once(' ') {
            Some((miles, "mile" | "miles")) => parse_number(miles).map(Self::Miles),
            Some((feet, "ft" | "ft." | "foot" | "feet")) => parse_number(feet).map(Self::Feet),
            _ => parse_number(&written).map(Self::Feet),
        };
        named(&RANGES, &written).or_else(measured).ok_or(RulesetProblem::BadRange(written))
    }
}

impl From<Range> for Value {
    fn from(range: Range) -> Self {
        match range {
            Range::Feet(feet) => feet.into(),
            Range::Miles(1) => "1 mile".into(),
            Range::Miles(miles) => format!("{miles} miles").into(),
            other => name_of(&RANGES, &other).into(),
        }
    }
}
