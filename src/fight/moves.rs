//! Everything that can be done in an encounter.

use jiff::Timestamp;
use smol_str::SmolStr;

use super::event::{BlowId, FightError};
use super::state::Creature;
use crate::dice::{Face, Seed};
use crate::roster::{Character, CharacterId, PlayAction, Side, Tactics, UseRequest};
use crate::rules::compendium::{Compendium, CompendiumEntry};

/// A move with its dice. Taking the same step again gives the same result.
#[derive(Clone, Debug)]
pub struct Step {
    pub action: Move,
    pub seed: Seed,
    /// The first dice of each size show these.
    pub faces: Vec<Face>,
    pub rulings: Vec<(BlowId, Ruling)>,
}

#[derive(Clone, Debug)]
pub enum Move {
    Join(Vec<(Side, Joiner)>),
    /// The players' window does not show them yet.
    JoinHidden(Vec<(Side, Joiner)>),
    /// These take the place of all the foes that are monsters.
    ReplaceFoes(Vec<Joiner>),
    Leave(CharacterId),
    ChangeSide(CharacterId),
    Hide(CharacterId, bool),
    /// With none, it is rolled.
    Initiative(CharacterId, Option<i32>),
    Tactics(Tactics),
    /// Makes it ready to be fought again, with its monsters unhurt.
    Reset,
    Start,
    Next,
    Act(Act),
    /// Something done on the sheets of these, such as damage, with all that follows from it.
    Play(Vec<CharacterId>, PlayAction),
    End(Spoils),
    /// All of them or none, as one step.
    Several(Vec<Move>),
}

/// A character of the roster, or so many monsters of one kind.
#[derive(Clone, Debug)]
pub struct Joiner {
    pub creature: Creature,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Act {
    pub who: CharacterId,
    pub means: Means,
    pub targets: Vec<CharacterId>,
    /// How many of its attacks to make. With none, one with a weapon, and all that an action has.
    pub attacks: Option<u32>,
    /// What joins a weapon's first hit.
    pub riders: Vec<UseRequest>,
    /// A way to roll, such as Advantage, besides those that the rules call for.
    pub mode: Option<String>,
    /// Nothing is spent, and no rule stands in the way.
    pub anyway: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Means {
    /// With its id.
    Weapon(SmolStr),
    Action(Box<UseRequest>),
}

/// The game master's word on one blow, whatever the dice say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Hit,
    Critical,
    Miss,
    Saves,
    /// It saves, by spending a use of its Legendary Resistance.
    Resists,
    Fails,
    Damage(i64),
}

/// What the party shares when a fight ends.
#[derive(Clone, Debug)]
pub struct Spoils {
    /// With none, that of the foes who were defeated.
    pub experience: Option<u32>,
    pub treasure: u32,
    /// For the chronicles.
    pub when: Timestamp,
}

impl Joiner {
    pub fn monsters(
        content: &CompendiumEntry,
        count: usize,
        compendium: &Compendium,
    ) -> Result<Self, FightError> {
        let monster = Character::of_monster(CharacterId::default(), content, compendium);
        let character =
            monster.ok_or_else(|| FightError::NotAMonster(content.name.to_string()))?.into();
        Ok(Self { creature: Creature { character, rules: compendium.rules.clone() }, count })
    }
}

impl From<Creature> for Joiner {
    fn from(creature: Creature) -> Self {
        Self { creature, count: 1 }
    }
}

impl Step {
    pub fn new(action: Move, seed: Seed) -> Self {
        Self { action, seed, faces: Vec::new(), rulings: Vec::new() }
    }

    /// The same step with one more ruling, which takes the place of one that it contradicts.
    pub fn with_ruling(&self, blow: BlowId, ruling: Ruling) -> Self {
        let mut step = self.clone();
        // Typed damage was for the result that is now being changed.
        let is_replaced =
            |old: Ruling| old.subject() == ruling.subject() || matches!(old, Ruling::Damage(_));
        step.rulings.retain(|(id, old)| *id != blow || !is_replaced(*old));
        step.rulings.push((blow, ruling));
        step
    }
}

#[derive(PartialEq)]
enum Subject {
    Attack,
    Save,
    Damage,
}

impl Ruling {
    fn subject(self) -> Subject {
        match self {
            Self::Hit | Self::Critical | Self::Miss => Subject::Attack,
            Self::Saves | Self::Resists | Self::Fails => Subject::Save,
            Self::Damage(_) => Subject::Damage,
        }
    }
}

impl Act {
    pub fn new(who: CharacterId, means: Means, targets: Vec<CharacterId>) -> Self {
        Self { who, means, targets, attacks: None, riders: Vec::new(), mode: None, anyway: false }
    }
}
