//! What happened at the table, or why something could not be done. Each `String` is a name.

use crate::roster::{NameError, PlayError, PlayEvents, Side};
use crate::rules::{NotFound, Rolled, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Created(String),
    Renamed(String),
    Deleted(String),
    Reset(String),
    NotesSaved,
    PartyChosen(usize),
    TacticsSet,
    Joined(Vec<String>),
    Left(String),
    ChangedSide(String, Side),
    Hidden(String, bool),
    Initiative(String, Option<i32>),
    Round(u32),
    Turn(String),
    Surprised(String),
    Recharge {
        who: String,
        action: String,
        shown: u32,
        is_back: bool,
    },
    /// With the level of the slot, for a spell that is cast with a higher one.
    Acts {
        who: String,
        action: String,
        slot: Option<u32>,
    },
    Blow(Box<Blow>),
    /// What came of it on one creature's sheet.
    OnSheet(String, PlayEvents),
    /// Of several who were to have something done to them, this one could not.
    PassedOver(String, PlayError),
    Reminder(Box<Reminder>),
    Defeated(String),
    StillDying(String),
    Died(String),
    /// Nobody on the other side is standing.
    Won(Side),
    Ended(String),
    Shared(Vec<Share>),
}

/// A rule that is left to the game master, whose moment has come.
#[derive(Clone, Debug, PartialEq)]
pub struct Reminder {
    pub who: String,
    pub action: String,
    pub trigger: String,
    pub note: String,
}

/// What one character got, with the name of each resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Share {
    pub who: String,
    pub amounts: Vec<(String, i64)>,
}

/// Among those of one step: the number of a blow, and of a save that followed from it, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlowId(pub u32, pub u32);

/// What one attack or action did to one target, or one save that a creature had to make.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blow {
    pub id: BlowId,
    pub action: String,
    pub target: String,
    /// The dice of the attack, the damage and the save.
    pub rolls: Vec<Rolled>,
    pub attack: Option<AttackResult>,
    pub save: Option<SaveResult>,
    /// Whether it is a kind of blow that can deal damage.
    pub can_harm: bool,
    /// What came of it on the target's sheet.
    pub events: PlayEvents,
    /// What its outcome does that is only words.
    pub note: String,
    /// The target has failed a save, and has a use of Legendary Resistance left.
    pub can_resist: bool,
    pub is_ruled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttackResult {
    pub total: i64,
    pub armor_class: i64,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SaveResult {
    pub name: String,
    pub total: i64,
    pub dc: Option<i64>,
    pub passes: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FightError {
    Play(#[from] PlayError),
    NotFound(#[from] NotFound),
    Name(#[from] NameError),
    EncounterGone,
    CombatantGone,
    NameTaken(String),
    TooManyEncounters { most: usize },
    TooManyCombatants { most: usize },
    TooManyFights { most: u32 },
    NotAMonster(String),
    OtherGame { who: String, ruleset: String },
    AlreadyThere(String),
    NobodyOn(Side),
    NobodyToFight,
    NobodyToAdd,
    NoParty,
    NobodysTurn,
    NotStarted(String),
    AlreadyRunning(String),
    CannotAct(String),
    NeedsTarget(String),
    NotRecharged(String),
    UsedThisTurn(String),
    IsDead(String),
    NoExperience { ruleset: String },
    NoLegendaryActions { who: String, left: u32 },
    NoHealthRules { ruleset: String },
    NoBudget,
    NothingFits,
}

pub(super) fn require(holds: bool, otherwise: FightError) -> Result<(), FightError> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl SaveResult {
    pub(super) fn of(rolled: &Rolled, dc: Option<i64>) -> Self {
        let passes = matches!(rolled.verdict, Some(Verdict::Success | Verdict::CriticalSuccess));
        Self { name: rolled.name.clone(), total: rolled.roll.total, dc, passes }
    }
}
