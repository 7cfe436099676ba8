//! What an action on a sheet did, or why it could not be done.

use smol_str::SmolStr;

use super::action::{Delivery, SheetRoll, UseRequest};
use crate::dice::{Face, NotationError};
use crate::roster::{CharacterId, NameError};
use crate::rules::{
    Cost, Defence, EvalError, NotFound, Payment, RollError, Rolled, RulesetProblem, SaveDc, Usable,
};

/// All that one action did, in the order in which it is told.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayEvents(pub Vec<PlayEvent>);

#[derive(Clone, Debug, PartialEq)]
pub enum PlayEvent {
    Damaged {
        taken: i64,
        stopped: i64,
    },
    Healed(i64),
    /// Healing has cleared this count, which was full, and so had meant death.
    Revived(ResourceAmount),
    ResourceIsNow(ResourceAmount),
    ValueIsNow {
        name: String,
        shown: String,
    },
    ConditionBegan(String),
    ConditionEnded(String),
    Rested(String),
    Restored(Vec<ResourceAmount>),
    NothingToRestore,
    /// The character is still hurt, and has some of this resource that heals.
    CanRollToHeal(String),
    Trained {
        value: String,
        rank: Option<String>,
        shown: String,
    },
    PointsPlaced {
        left: usize,
    },
    Added(String),
    AddedUnequipped(String),
    AlreadyHeld(String),
    Saved(String),
    Removed(String),
    Equipped(String),
    PutAway(String),
    SwitchedOn(String),
    SwitchedOff(String),
    UsesLeft {
        entry: String,
        left: i64,
        most: i64,
    },
    NotesSaved,
    ProficienciesSaved,
    /// `class` is the one that the level was gained in, with the level in it.
    LevelReached {
        level: u32,
        class: Option<(SmolStr, u32)>,
        points_to_place: usize,
    },
    Rolled(Box<RollEvent>),
    /// With the level that a spell was cast at, and what else than a slot paid for it.
    Took {
        usable: Box<Usable>,
        slot: u32,
        payment: Payment,
    },
    /// What the targets must roll, and whether a success takes half the damage.
    TargetsSave {
        save: SaveDc,
        half: bool,
    },
    ConcentrationSave(SaveDc),
    /// An attack on the character, against their armour class.
    Attacked {
        total: i64,
        against: i64,
        hits: bool,
    },
    Defended {
        defence: Defence,
        before: i64,
        after: i64,
    },
    /// The sheet cannot tell whether it counts, and has not applied it.
    MayDefend(Defence),
    /// What took so much of the damage in the character's place, and what it can still take.
    Absorbed {
        by: String,
        amount: i64,
        left: i64,
    },
    /// With what gives the caster of a healing spell so much.
    HealsCaster(SmolStr, i64),
    /// An effect such as a rage gives defences, and the damage had no type to hold against them.
    Untyped,
    Evaded(SmolStr),
    LeftStanding(SmolStr),
    Immune {
        condition: String,
        source: String,
    },
    EffectBegan(String),
    EffectEnded(String),
    /// It is off the character, who still concentrates on it for its other targets.
    EffectLeft(String),
    /// With the name of what was used in vain, and so costs nothing.
    Refunded(String),
    /// The roster heals the character with that id by so much, for the damage that they dealt.
    Feeds(SmolStr, i64),
    /// What the character was concentrating on leaves everybody who had it.
    ConcentrationEnded(String),
    NewTurn,
    Prepared(String, bool),
    TooManyPrepared {
        class: SmolStr,
        prepared: usize,
        most: i64,
    },
    Attuned(String, bool),
    AwaitsAttunement,
    Mastered(SmolStr, bool),
    Favourite(bool),
    NoAmmunition(SmolStr),
    /// Each coin's key, with how many were handed over and how many came back as change.
    Paid {
        given: Vec<(SmolStr, i64)>,
        change: Vec<(SmolStr, i64)>,
    },
    /// The roster hands this on, and tells what came of it as [`PlayEvent::ToOther`].
    Reaches(CharacterId, Box<Delivery>),
    ToOther(CharacterId, String, PlayEvents),
    /// A warning or a reminder, in the ruleset's own words.
    FromRuleset(String),
}

/// A roll, with what it takes to amend it or to go on from it.
#[derive(Clone, Debug, PartialEq)]
pub struct RollEvent {
    pub rolled: Rolled,
    /// The same roll again, at no cost, if it is of one of the sheet's numbers.
    pub again: Option<SheetRoll>,
    /// The action that it is the attack or the damage of, as paid for.
    pub action: Option<UseRequest>,
}

impl PlayEvents {
    /// The character's own, leaving out those of others whom the action reached.
    pub fn rolls(&self) -> impl Iterator<Item = &Rolled> {
        self.0.iter().filter_map(|event| match event {
            PlayEvent::Rolled(event) => Some(&event.rolled),
            _ => None,
        })
    }

    /// What came of it for each other character whom it reached.
    pub fn to_others(&self) -> impl Iterator<Item = (&CharacterId, &Self)> {
        self.0.iter().filter_map(|event| match event {
            PlayEvent::ToOther(id, _, events) => Some((id, events)),
            _ => None,
        })
    }

    /// The same, with no roll open to being amended, since what followed from it has been done.
    pub(super) fn settled(mut self) -> Self {
        for event in &mut self.0 {
            if let PlayEvent::Rolled(event) = event {
                event.again = None;
            }
        }
        self
    }

    /// The first save that they call for.
    pub fn save(&self) -> Option<&SaveDc> {
        self.0.iter().find_map(|event| match event {
            PlayEvent::TargetsSave { save, .. } | PlayEvent::ConcentrationSave(save) => Some(save),
            _ => None,
        })
    }

    /// Whether the player asked for that way of rolling.
    pub fn was_rolled_with(&self, mode: &str) -> bool {
        self.0.iter().any(|event| {
            let PlayEvent::Rolled(event) = event else { return false };
            event.again.as_ref().is_some_and(|again| again.request.mode.as_deref() == Some(mode))
        })
    }

    pub fn faces(&self) -> Vec<Face> {
        self.rolls().flat_map(|rolled| rolled.roll.faces()).collect()
    }
}

impl From<&Cost> for ResourceAmount {
    fn from(cost: &Cost) -> Self {
        Self { name: cost.name.to_string(), now: cost.left, most: cost.most }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResourceAmount {
    pub name: String,
    pub now: i64,
    pub most: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayError {
    NotFound(#[from] NotFound),
    Name(#[from] NameError),
    /// In the ruleset's own words.
    Forbidden(String),
    NoHealthRules {
        ruleset: String,
    },
    AmountOutOfRange {
        most: i64,
    },
    ResourceOutOfRange {
        resource: String,
        most: i64,
    },
    NothingToHeal(ResourceAmount),
    NoneLeft(ResourceAmount),
    NotEnough(ResourceAmount),
    AlreadyFull(ResourceAmount),
    HealingDiceOneAtATime,
    NotesTooLong {
        most: usize,
    },
    TooManyProficiencies {
        most: usize,
        longest: usize,
    },
    CannotBeTrained {
        value: String,
    },
    NeedsWeapon {
        value: String,
    },
    TakesNoWeapon {
        value: String,
    },
    TooManyAdjustments {
        most: usize,
    },
    NotOnSheet {
        name: String,
    },
    PointsNotWhole,
    PointsNotFor {
        offer: String,
        attributes: Vec<String>,
    },
    TooManyPoints {
        offer: String,
        points: i32,
        each: i32,
    },
    PastCap {
        offer: String,
        attribute: String,
        cap: i64,
    },
    Roll(#[from] RollError),
    TakesNoDice(String),
    TooManyFaces {
        most: usize,
    },
    ActionGone,
    NotOnOffer(String),
    NeedsAttunement(String),
    NeedsNoAttunement(String),
    TooManyAttuned {
        names: Vec<String>,
    },
    NotPrepared(String),
    AlwaysPrepared {
        spell: String,
        by: SmolStr,
    },
    NotASpell(String),
    NotARitual(String),
    CannotHoldSpell {
        item: String,
        spell: String,
    },
    NoSlotLeft {
        spell: String,
        level: u32,
    },
    NotAtThatLevel {
        spell: String,
        level: u32,
    },
    TooManyTargets {
        action: String,
        most: u32,
    },
    TargetOfOtherGame(String),
    TargetGone,
    NeedsForm(String),
    FormNotAllowed {
        action: String,
        form: SmolStr,
    },
    NeedsWeaponInHand(String),
    NothingToRestore(String),
    SlotsDoNotFit {
        levels: i64,
        highest: u32,
    },
    NoDiceToForgo(String),
    ConditionComesFrom {
        condition: String,
        other: String,
    },
    TooManyEffects {
        most: usize,
    },
    NoMastery(SmolStr),
    TooManyMastered {
        most: usize,
    },
    NoCoins {
        ruleset: String,
    },
    BadPrice(String),
    /// What is missing, in the largest coins.
    CannotAfford(Vec<(SmolStr, i64)>),
    EntryGone,
    NothingToLink(String),
    TooManyEntries {
        most: usize,
    },
    TextTooLong {
        most: usize,
    },
    QuantityOutOfRange {
        most: u32,
    },
    WeightOutOfRange {
        most: u32,
    },
    LevelOutOfRange {
        most: u32,
    },
    TooManyBonuses {
        most: usize,
    },
    BadDice(NotationError),
    BadUses(Box<RulesetProblem>),
    BadBonus(Box<RulesetProblem>),
    BreaksValue {
        value: String,
        why: EvalError,
    },
    NoUses {
        entry: String,
    },
    UsesOutOfRange {
        entry: String,
        left: i64,
        most: i64,
    },
    AtHighestLevel {
        ruleset: String,
        level: u32,
    },
    NotOnDie {
        sides: u32,
    },
    NotOnDice {
        count: usize,
        sides: i64,
    },
}

/// Goes on only if `holds`.
pub(super) fn require(holds: bool, otherwise: PlayError) -> Result<(), PlayError> {
    if holds { Ok(()) } else { Err(otherwise) }
}
