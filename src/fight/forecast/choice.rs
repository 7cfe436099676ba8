//! One thing that a creature can do, paid for in one way, and the dice that it comes to.

use smol_str::SmolStr;

use super::status::{Active, Save, StatusId};
use crate::dice::{Chance, QuickDice};
use crate::fight::moves::Means;
use crate::rules::{Situation, Situations, Usable, Way};

pub type ChoiceId = usize;

/// The keys of an action's outcomes, by their places.
pub const OUTCOMES: [&str; 4] = ["hit", "failure", "success", "result"];
pub const HIT: usize = 0;
pub const FAILURE: usize = 1;
pub const SUCCESS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Action,
    Bonus,
    Free,
    Legendary,
    Reaction,
    /// Only along with another choice.
    Joins,
}

/// All of it that no effect on its user changes.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What the tracker is asked for.
    pub means: Means,
    /// None for a weapon.
    pub action: Option<(Usable, Way)>,
    /// The id of the weapon that it is, or rides on.
    pub weapon: Option<SmolStr>,
    pub timing: Timing,
    pub situations: Situations,
    /// Each the place of one of its user's counters, and how much of it.
    pub costs: Vec<(usize, i32)>,
    /// The level of the slot that it spends, or 0.
    pub slot: u32,
    pub is_helpful: bool,
    /// How many it reaches at once. With 0, only its user.
    pub targets: usize,
    pub is_for_others: bool,
    /// The only type of creature that it works on.
    pub creature_type: Option<SmolStr>,
    pub rays: usize,
    /// It can be taken only under this, which keeps a spell going.
    pub needs: Option<StatusId>,
    pub needs_concentration: bool,
    /// What its user keeps it going by.
    pub keeper: Option<Active>,
    /// By outcome, what it leaves on another, and the largest size that takes it.
    pub leaves: [(Vec<Active>, usize); 4],
    pub leaves_on_user: Vec<Active>,
    /// What is rolled straight after it, against the same targets.
    pub companion: Option<ChoiceId>,
    /// What can join a weapon's hit. Several ways to pay for one stand together.
    pub riders: Vec<ChoiceId>,
}

/// A choice's dice, under one set of effects.
#[derive(Debug, Default)]
pub struct Numbers {
    pub attack: Option<Test>,
    pub save: Option<Save>,
    pub is_half_on_success: bool,
    /// Of the first ray, and of each later one.
    pub parts: [Vec<Part>; 2],
    /// What rolling its amounts uses up.
    pub used_up: Vec<StatusId>,
    pub heals_user: i32,
}

#[derive(Debug)]
pub struct Part {
    pub outcome: usize,
    pub amount: Amount,
    /// Usually, and on a critical hit.
    pub dice: [QuickDice; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    /// With the bit of its type.
    Damage(u32),
    Healing,
    /// It is rolled, and left out.
    Other,
}

/// An attack or a save.
#[derive(Debug)]
pub struct Test {
    /// By the set of modes that are called for, in which two cancel.
    pub dice: [QuickDice; 4],
    /// That set alone, and with an ally near.
    pub modes: [u8; 2],
    pub added: QuickDice,
    /// The least face that is critical, and the most that is a fumble. In a roll under, the reverse.
    pub critical: i32,
    pub fumble: i32,
    /// What a roll under is held against.
    pub under: Option<i32>,
    /// The total that succeeds, where the roll has one of its own.
    pub needs: i32,
    pub always_fails: bool,
    pub used_up: Vec<StatusId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Critical,
    Success,
    Failure,
    Fumble,
}

impl Verdict {
    pub fn passes(self) -> bool {
        matches!(self, Self::Critical | Self::Success)
    }
}

impl Test {
    /// What the dice show, and the total.
    #[inline]
    pub fn roll(&self, modes: u8, chance: &mut impl Chance) -> (i32, i32) {
        let face = self.dice[usize::from(modes & 3)].roll(chance);
        (face, face + self.added.roll(chance))
    }

    #[inline]
    pub fn verdict(&self, (face, total): (i32, i32), needed: i32) -> Verdict {
        let passes = match self.under {
            _ if self.always_fails => false,
            Some(value) => face <= self.critical || face < self.fumble && total <= value,
            None if face >= self.critical => return Verdict::Critical,
            None if face <= self.fumble => return Verdict::Fumble,
            None => total >= needed,
        };
        if passes { Verdict::Success } else { Verdict::Failure }
    }

    /// Near enough to choose between actions by.
    pub fn chance(&self, modes: u8, needed: i32) -> f32 {
        let (plain, called) = (self.dice[0].mean(), self.dice[usize::from(modes & 3)].mean());
        let sides = (2.0 * plain - 1.0).max(1.0);
        let least = (needed as f32 - self.added.mean())
            .max(self.fumble as f32 + 1.0)
            .min(self.critical as f32);
        let faces = self.under.map_or(sides + 1.0 - least, |value| value as f32);
        let once = (faces / sides).clamp(0.0, 1.0);
        match called.total_cmp(&plain) {
            _ if self.always_fails => 0.0,
            std::cmp::Ordering::Greater => 1.0 - (1.0 - once).powi(2),
            std::cmp::Ordering::Less => once * once,
            std::cmp::Ordering::Equal => once,
        }
    }
}

impl Choice {
    pub fn new(means: Means, timing: Timing, situations: Situations) -> Self {
        Self {
            means,
            action: None,
            weapon: None,
            timing,
            situations,
            costs: Vec::new(),
            slot: 0,
            is_helpful: false,
            targets: 1,
            is_for_others: false,
            creature_type: None,
            rays: 1,
            needs: None,
            needs_concentration: false,
            keeper: None,
            leaves: Default::default(),
            leaves_on_user: Vec::new(),
            companion: None,
            riders: Vec::new(),
        }
    }

    pub fn usable(&self) -> Option<&Usable> {
        self.action.as_ref().map(|(usable, _)| usable)
    }

    pub fn is_ranged(&self) -> bool {
        self.situations.has(Situation::Ranged)
    }
}

/// What defences can tell apart: any other damage, that which is not magical, and a spell's.
pub const SOURCES: [Option<Situation>; 3] =
    [None, Some(Situation::Nonmagical), Some(Situation::Spell)];

#[inline]
pub fn source_of(situations: Situations) -> usize {
    usize::from(situations.has(Situation::Nonmagical))
        + 2 * usize::from(situations.has(Situation::Spell))
}
