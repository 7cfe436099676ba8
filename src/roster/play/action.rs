//! Everything that can be done to a character from their sheet.

use smol_str::SmolStr;

use super::aim::{Aim, Judgement};
use crate::dice::Face;
use crate::roster::CharacterId;
use crate::rules::compendium::StoredCopy;
use crate::rules::{
    ActiveEffect, Adjustment, Entry, EntryId, Keyed, Payment, Purpose, RollRequest, SaveDc, Score,
    Situations, Usable, Verdict,
};

/// Resources, rests, conditions and values are named by their keys or names.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayAction {
    Damage(Hit),
    Heal(i64),
    /// Adds to a resource, or spends some.
    Count(SmolStr, i64),
    Set(SmolStr, i64),
    /// Spends one of a resource that heals, such as a hit die, and heals what its dice show.
    RollToHeal(SmolStr),
    Rest(SmolStr),
    Condition(SmolStr, bool),
    Train(SmolStr, usize),
    /// Its `weapon` may be a weapon's id or its name.
    Adjust(Box<Adjustment>),
    Unadjust(Box<Adjustment>),
    Place(Keyed<Keyed<Score>>),
    Add(Box<Entry>),
    /// Takes the place of the entry with the same id.
    Replace(Box<Entry>),
    Remove(EntryId),
    /// Equips an entry or puts it away.
    Switch(EntryId, bool),
    /// Spends uses of an entry, or with a negative number gives them back.
    Use(EntryId, i64),
    Notes(String),
    Proficiencies(Vec<String>),
    LevelUp(LevelUp),
    Roll(Box<SheetRoll>),
    /// Casts a spell, or uses a feature or an item.
    Take(Box<UseRequest>),
    /// What somebody's action does to this character.
    Receive(Box<Delivery>),
    Begin(Box<ActiveEffect>),
    /// Ends the effect with that id.
    End(SmolStr),
    /// Ends what the character concentrates on, for everybody who has it.
    EndConcentration,
    /// Ends what the character with that id was concentrating on.
    LoseEffectsOf(CharacterId),
    /// Brings a resource up by this much, or as far as it goes, and is never refused.
    Restore(SmolStr, Option<i64>),
    /// Gives back what the action with that key cost.
    Refund(SmolStr),
    /// A round passes for the character's effects.
    NextTurn,
    /// A round passes for the effects with these ids.
    PassRound(Vec<SmolStr>),
    Prepare(EntryId, bool),
    Attune(EntryId, bool),
    /// With the id of a kind of weapon.
    Master(SmolStr, bool),
    /// With the key of an action.
    Favourite(SmolStr, bool),
    /// So many of each coin, or the same worth in others.
    Pay(Vec<(SmolStr, i64)>),
    /// The first dice of each size that the action rolls show these faces.
    WithDice(Vec<Face>, Box<PlayAction>),
    /// All of them or none, as one step.
    Several(Vec<PlayAction>),
}

/// Damage from one blow.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hit {
    /// Each amount with its type, which may be empty.
    pub parts: Vec<(i64, SmolStr)>,
    pub critical: bool,
    /// No resistance, immunity or vulnerability applies.
    pub is_final: bool,
    /// What a fight knows of it, for defences that count only sometimes.
    pub situations: Situations,
}

impl From<i64> for Hit {
    fn from(amount: i64) -> Self {
        Self { parts: vec![(amount, SmolStr::default())], ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SheetRoll {
    pub request: RollRequest,
    /// What joins a weapon's damage.
    pub riders: Vec<UseRequest>,
    /// It amends an earlier roll, which has used its ammunition.
    pub is_repeat: bool,
    /// Its result goes to the count that it is for, as of death saves.
    pub is_counted: bool,
    /// It is the save to keep concentrating.
    pub keeps_concentration: bool,
    /// A feature has had it thrown again, and the new roll stands.
    pub is_rerolled: bool,
    /// It is the damage of an attack that something gave a mode.
    pub follows_mode: bool,
    /// Whom the saves and effects of its riders are for.
    pub target: Option<CharacterId>,
}

impl From<RollRequest> for PlayAction {
    fn from(request: RollRequest) -> Self {
        Self::Roll(SheetRoll { request, is_counted: true, ..SheetRoll::default() }.into())
    }
}

/// One action of a spell, a feature or an item, and all that the player has decided about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UseRequest {
    /// The key of the action.
    pub key: SmolStr,
    pub payment: Payment,
    /// The level to cast it at.
    pub slot: Option<u32>,
    /// For one that can be taken any number of times over. With none, once.
    pub times: Option<u32>,
    /// With none, a helpful action is for the character, and any other for nobody in the roster.
    pub targets: Vec<CharacterId>,
    /// It is for somebody who is not in the roster, so with no `targets` it reaches nobody there.
    pub is_for_outsider: bool,
    pub option: Option<SmolStr>,
    /// The `only` of each amount that the player says counts.
    pub asked: Vec<SmolStr>,
    /// The names of what is to ride on its hits if asked, and of what is not to.
    pub with: Vec<SmolStr>,
    pub without: Vec<SmolStr>,
    /// The id of the weapon that it is on, or for.
    pub weapon: Option<SmolStr>,
    /// The monster to become.
    pub form: Option<StoredCopy>,
    /// The levels of the slots to get back. With none, the highest that fit.
    pub slots_back: Vec<u32>,
    /// How to roll its attack.
    pub mode: Option<String>,
    /// In a fight, one for each of its attacks. The fight makes any strikes itself.
    pub aims: Option<Vec<Aim>>,
    pub riders: Vec<UseRequest>,
    pub stage: Stage,
    /// It has been taken and paid for, and only its dice are wanted.
    pub is_paid: bool,
}

/// How much of an action with an attack is rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Whole,
    Attack,
    Damage {
        critical: bool,
    },
}

impl UseRequest {
    pub fn of(usable: &Usable) -> Self {
        Self { key: usable.key(), ..Self::default() }
    }
}

impl From<UseRequest> for PlayAction {
    fn from(request: UseRequest) -> Self {
        Self::Take(request.into())
    }
}

/// An action on its way to one target, with its dice rolled.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    /// It names the action, and lacks only the outcome that the target comes under.
    pub effect: ActiveEffect,
    pub attack: Option<(i64, Option<Verdict>)>,
    pub save: Option<SaveDc>,
    /// The mode that the caster makes this target save in.
    pub save_mode: Option<SmolStr>,
    /// A successful save, or with no save a miss, takes half the damage.
    pub half: bool,
    /// Each with the key of its outcome.
    pub amounts: Vec<(&'static str, Purpose, i64)>,
    /// Resources, each with how much comes back.
    pub restores: Vec<(SmolStr, Option<i64>)>,
    pub judged: Judgement,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelUp {
    /// One that the character has or one of the ruleset's. With none, their first.
    pub class: Option<SmolStr>,
    /// What the class's die showed, if it was rolled.
    pub rolled: Option<u32>,
}
