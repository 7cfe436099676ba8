//! A roll that is asked of a sheet, and what comes of it.

use serde::Serialize;
use smol_str::SmolStr;

use super::{Breakdown, NotComputable, ValueRef};
use crate::dice::{Chance, Expression, Face, NotationError, Roll};
use crate::rules::{NotFound, Situations};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RollRequest {
    pub number: ValueRef,
    /// A way to roll it. Advantage joins whatever else calls for a mode, and may cancel with that.
    pub mode: Option<String>,
    /// For damage: it is a critical hit's.
    pub critical: bool,
    /// The names of what counts only if it is asked for, and of what is to be left out.
    pub with: Vec<SmolStr>,
    pub without: Vec<SmolStr>,
    /// The total that succeeds.
    pub dc: Option<i64>,
    /// What the roll is called, if not by its number's name.
    pub name: Option<String>,
    /// Takes the place of the number, as a wand's or a beast's own bonus to hit does.
    pub fixed: Option<i64>,
    /// What a fight knows of it, and the modes that its target calls for.
    pub situations: Situations,
    pub calls: Vec<ModeCall>,
    /// Whether it succeeds, if the game master says so whatever is rolled.
    pub ruled: Option<bool>,
}

/// The name of a mode, such as Advantage, and of what calls for it.
#[derive(Clone, Debug, PartialEq)]
pub struct ModeCall {
    pub mode: SmolStr,
    pub source: SmolStr,
}

impl RollRequest {
    pub fn of(number: ValueRef) -> Self {
        Self { number, ..Self::default() }
    }
}

/// Damage that joins a weapon's.
#[derive(Clone, Debug, PartialEq)]
pub struct ExtraDamage {
    pub source: SmolStr,
    pub dice: Expression,
    /// With none, the weapon's.
    pub damage_type: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rolled {
    pub name: String,
    #[serde(flatten)]
    pub roll: Roll,
    pub verdict: Option<Verdict>,
    pub critical: bool,
    /// The resource that it should add to, and how much.
    pub counts: Option<(SmolStr, i64)>,
    /// For damage, each part with its type.
    #[serde(rename = "rolls", skip_serializing_if = "Vec::is_empty")]
    pub portions: Vec<Portion>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Reason>,
    /// Of the number that was added.
    #[serde(skip)]
    pub breakdown: Option<Breakdown>,
    /// The ids of the effects that the roll uses up.
    #[serde(skip)]
    pub used_up: Vec<SmolStr>,
}

impl Rolled {
    pub fn plain(name: &str, roll: Roll) -> Self {
        Self {
            name: name.into(),
            roll,
            verdict: None,
            critical: false,
            counts: None,
            portions: Vec::new(),
            reasons: Vec::new(),
            breakdown: None,
            used_up: Vec::new(),
        }
    }

    /// Rolls more damage on to it. A critical hit has twice the dice of this too.
    pub fn add_damage(
        &mut self,
        extra: &ExtraDamage,
        chance: &mut impl Chance,
    ) -> Result<(), NotationError> {
        let roll =
            if self.critical { extra.dice.doubled() } else { extra.dice.clone() }.roll(chance)?;
        let usual = self.portions.first().map(|first| first.kind.clone()).unwrap_or_default();
        let kind = if extra.damage_type.is_empty() { &usual } else { &extra.damage_type };
        self.portions
            .push(Portion { total: roll.total, ..Portion::of(&roll, kind, &extra.source) });
        self.roll.add(roll);
        self.roll.total = self.roll.total.max(0);
        Ok(())
    }
}

/// Damage of one type from one source, or healing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Portion {
    pub dice: String,
    #[serde(rename = "type")]
    pub kind: SmolStr,
    pub total: i64,
    pub source: SmolStr,
    #[serde(skip)]
    pub faces: Vec<Face>,
}

impl Portion {
    pub fn of(roll: &Roll, kind: &str, source: &str) -> Self {
        let dice = roll.expression.replace(' ', "");
        Self {
            dice,
            kind: kind.into(),
            total: roll.total.max(0),
            source: source.into(),
            faces: roll.faces(),
        }
    }
}

/// Something that changed a roll, besides the terms of its number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(into = "String")]
pub struct Reason {
    /// Empty if it was the player's choice.
    pub source: SmolStr,
    pub kind: ReasonKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ReasonKind {
    Mode(String),
    /// It called for this mode, and something else for another.
    Cancelled(String),
    Dice(String),
    Added(i64),
    Reroll(i64),
    DieAtLeast(i64),
    TotalAtLeast(i64),
    /// The other of the two rolls came to this.
    BestOfTwo(i64),
    /// Dice that showed these were rolled again.
    Rerolled(Vec<i64>),
    Highest,
    Fails,
}

impl Reason {
    pub fn new(source: &str, kind: ReasonKind) -> Self {
        Self { source: source.into(), kind }
    }
}

impl From<Reason> for String {
    fn from(reason: Reason) -> Self {
        reason.to_string()
    }
}

/// Something that a roll can have if the player says that it counts.
#[derive(Clone, Debug, PartialEq)]
pub struct RollOffer {
    pub name: SmolStr,
    /// When it counts, in words.
    pub only: String,
}

/// What a roll means, where the rules say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    Success,
    Failure,
    Miss,
    #[serde(rename = "Critical hit")]
    CriticalHit,
    #[serde(rename = "Critical damage")]
    CriticalDamage,
    #[serde(rename = "Critical success")]
    CriticalSuccess,
    #[serde(rename = "Critical failure")]
    CriticalFailure,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RollError {
    NotOnSheet,
    NotRolled { name: String },
    NoSuchMode(NotFound),
    NotComputable(NotComputable),
    Dice(#[from] NotationError),
}
