//! The one model for an attack, a spell's casting, a feature's use and an item's power.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::amount::{Amount, Uses};
use super::grants::{Grants, SpellToCast};
use super::timing::{Activation, Range, Span};
use crate::rules::Keyed;
use crate::rules::formula::Formula;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an action")]
pub struct Action {
    pub name: String,
    pub activation: Activation,
    pub trigger: String,
    /// It is on offer only while this holds. A rider's can ask about the weapon.
    pub when: Option<Formula>,
    /// What it leaves in force ends once this holds.
    pub ends_when: Option<Formula>,
    /// It can join a weapon's damage, as one that is taken `on hit` can.
    pub rider: bool,
    /// It is for a foe, though nothing is rolled against them.
    pub harmful: bool,
    /// It helps, but never its user.
    pub for_others: bool,
    /// It spends a spell slot of this level or more.
    pub spends_slot: Option<u32>,
    /// Its cost and its amounts can be taken any number of times over.
    pub any_number: bool,
    /// A rider that is paid for with this many of another's dice.
    pub forgoes_dice: Option<u32>,
    /// A rider that is offered only after an attack that nothing gave a mode.
    pub needs_plain_attack: bool,
    /// A rider that, in a fight, waits for a hit on a target below its most health.
    pub needs_hurt_target: bool,
    /// Its result befalls whoever comes out from under the entry's first action.
    pub follows_end: bool,
    pub strikes: Option<Box<Strikes>>,
    pub amends: Option<Box<Amends>>,
    /// Of `resource`, or else of legendary actions, or else of the entry's uses.
    pub cost: Option<u32>,
    pub resource: Option<SmolStr>,
    pub uses: Option<Box<Uses>>,
    /// It comes back when a d6 shows this or more.
    pub recharge: Option<u32>,
    pub reach: Option<u32>,
    pub range: Option<Range>,
    pub long_range: Option<u32>,
    pub area: Option<Area>,
    pub targets: Option<u32>,
    pub target: String,
    pub duration: Option<Span>,
    /// Takes the place of `duration`: by the slot for a spell, and otherwise by level.
    pub durations: BTreeMap<u32, Span>,
    pub concentration: bool,
    /// How many rays or darts there are.
    pub repeats: Option<u32>,
    pub repeats_by_level: BTreeMap<u32, u32>,
    pub attack: Option<AttackKind>,
    /// With none, the user's own.
    pub to_hit: Option<i32>,
    /// For an attack that is no weapon's or spell's, how its user's bonus is worked out.
    pub attack_bonus: Option<Formula>,
    pub hit: Option<Box<Outcome>>,
    /// The key of an attribute.
    pub save: Option<SmolStr>,
    /// With none, the user's own.
    pub dc: Option<Formula>,
    pub failure: Option<Box<Outcome>>,
    /// A successful save takes half the damage. With no save, a miss does.
    pub half: bool,
    pub success: Option<Box<Outcome>>,
    /// What follows whatever is rolled.
    pub result: Option<Box<Outcome>>,
    pub multiattack: Vec<MultiattackPart>,
    pub casts: Vec<SpellToCast>,
    pub ability: Option<SmolStr>,
    pub caster_level: Option<u32>,
    pub slots: Vec<u32>,
    pub higher_slots: Option<HigherSlots>,
    pub note: String,
    /// Shown in the place of the description that would be made.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AttackKind {
    Melee,
    Ranged,
    #[serde(rename = "melee or ranged")]
    MeleeOrRanged,
    #[serde(rename = "melee spell")]
    MeleeSpell,
    #[serde(rename = "ranged spell")]
    RangedSpell,
    #[serde(rename = "melee or ranged spell")]
    MeleeOrRangedSpell,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an area")]
pub struct Area {
    pub shape: Shape,
    /// Its radius, length or side.
    pub size: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Sphere,
    Cylinder,
    Circle,
    Emanation,
    Cone,
    Cube,
    Square,
    Line,
    Wall,
}

/// Attacks that an action makes with its user's own weapons.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "strikes")]
pub struct Strikes {
    /// With none, one.
    pub count: Option<Formula>,
    /// Which weapons can make them.
    pub when: Option<Formula>,
}

/// The rolls that an action can be taken for once their dice are seen.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the rolls that it amends")]
pub struct Amends {
    pub to: Vec<SmolStr>,
    pub rerolls: Option<Rerolls>,
    /// It costs nothing if the roll still fails.
    #[serde(default)]
    pub refunds: bool,
}

/// What is thrown again, of a roll that may have two dice to pick from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Rerolls {
    Die,
    Roll,
}

/// What befalls a target.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an outcome")]
pub struct Outcome {
    pub damage: Vec<Amount>,
    /// Its user regains half of the damage.
    pub drains: bool,
    pub healing: Option<Box<Amount>>,
    /// The most health that the healing can bring its target to.
    pub heals_up_to: Option<Formula>,
    pub temporary_hp: Option<Box<Amount>>,
    pub conditions: Vec<SmolStr>,
    pub ends: Vec<SmolStr>,
    /// Only one of those ends, which the user picks.
    pub ends_one: bool,
    pub grants: Option<Box<Grants>>,
    /// The grants end when a roll or some damage has used them.
    pub once: bool,
    /// The grants are for one weapon.
    pub on_weapon: bool,
    /// Taken off the next damage.
    pub blocks: Option<Box<Amount>>,
    pub restores: Vec<Restores>,
    pub slots_back: Option<SlotsBack>,
    pub form: Option<Box<Form>>,
    /// Less than 0 pulls.
    pub push: Option<i32>,
    pub duration: Option<Span>,
    pub repeat_save: Vec<RepeatSave>,
    /// What it leaves ends when its bearer takes damage.
    pub ends_on_damage: bool,
    pub escape_dc: Option<u32>,
    /// A larger target takes only the damage.
    pub max_size: Option<SmolStr>,
    /// Otherwise the target takes only the damage.
    pub only: String,
    pub note: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "what is restored")]
pub struct Restores {
    /// With none, the entry's own uses.
    pub resource: Option<SmolStr>,
    /// With none, all. Less than 0 takes some away.
    pub amount: Option<Formula>,
    /// It makes a spell slot, which can be one more than the maximum.
    pub creates: bool,
}

/// Spent spell slots that come back.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "slots that come back")]
pub struct SlotsBack {
    /// What their levels can add up to.
    pub levels: Formula,
    pub highest: u32,
}

/// The target takes on a monster's stat block.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a form")]
pub struct Form {
    #[serde(rename = "type")]
    pub creature_type: SmolStr,
    /// By level, the highest challenge rating. With none, the level itself.
    pub challenge: BTreeMap<u32, SmolStr>,
    /// The level from which a form can have each of these speeds.
    pub speeds_from_level: Keyed<u32>,
    /// Those that it replaces.
    pub attributes: Vec<SmolStr>,
    pub hp: FormHealth,
}

/// What becomes of a form's hit points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FormHealth {
    #[default]
    Unused,
    /// They take damage first, and the form ends when they are gone.
    Separate,
    Temporary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum RepeatSave {
    #[serde(rename = "end of turn")]
    EndOfTurn,
    #[serde(rename = "start of turn")]
    StartOfTurn,
    #[serde(rename = "damage")]
    Damage,
}

/// What each slot level above the spell's adds, besides dice.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "what higher slots add")]
pub struct HigherSlots {
    pub targets: Option<u32>,
    pub repeats: Option<u32>,
    /// These, and the dice, come only with this many levels.
    pub every: Option<u32>,
    /// A slot above this level adds no more.
    pub up_to: Option<u32>,
    pub note: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a part of a multiattack")]
pub struct MultiattackPart {
    pub count: Option<u32>,
    /// The names of other actions. Each time, any one of them is taken.
    pub of: Vec<String>,
}

impl AttackKind {
    pub fn is_spell(self) -> bool {
        !matches!(self, Self::Melee | Self::Ranged | Self::MeleeOrRanged)
    }
}

impl Action {
    pub fn is_rolled(&self) -> bool {
        self.attack.is_some() || self.save.is_some()
    }

    pub fn is_rider(&self) -> bool {
        self.rider || self.activation == Activation::OnHit
    }

    /// Whether it is for its user or a friend.
    pub fn is_helpful(&self) -> bool {
        let is_for_foe = self.harmful
            || self.is_rolled()
            || self.damage().next().is_some()
            || self.is_rider() && self.range != Some(Range::OnSelf);
        !is_for_foe && self.result.as_deref().is_some_and(Outcome::changes_target)
    }

    pub fn is_once_a_turn(&self) -> bool {
        self.uses.as_ref().is_some_and(|uses| uses.recovers == super::Recovery::Turn)
    }

    /// Such a spell is marked as harmful, so that it is not offered as help for the living.
    pub fn raises_the_dead(&self) -> bool {
        let heals = |one: &Outcome| one.healing.is_some() || !one.restores.is_empty();
        self.harmful && self.result.as_deref().is_some_and(heals)
    }

    /// Whether it can be for anybody else than its user.
    pub fn reaches_others(&self) -> bool {
        let is_ranged = self.range.as_ref().is_some_and(|range| *range != Range::OnSelf);
        is_ranged && self.target != "you"
            || self.for_others
            || self.area.is_some()
            || self.targets.is_some()
    }

    /// Whether a higher slot makes a difference to it.
    pub fn scales(&self) -> bool {
        let mut amounts = self.outcomes().flat_map(|(_, outcome)| outcome.amounts());
        self.higher_slots.is_some()
            || !self.durations.is_empty()
            || self.spends_slot.is_some()
            || amounts.any(|amount| amount.per_slot.is_some())
    }

    pub fn outcome(&self, key: &str) -> Option<&Outcome> {
        self.outcomes().find(|(own, _)| *own == key).map(|(_, outcome)| outcome)
    }

    /// What can be picked as it is taken: a part of what it grants, a type of damage, or a condition to end.
    pub fn options(&self) -> Vec<&SmolStr> {
        let outcomes = || self.outcomes().map(|(_, outcome)| outcome);
        let parts = outcomes().filter_map(|one| one.grants.as_deref()).flat_map(Grants::parts);
        let amounts = outcomes().flat_map(Outcome::amounts).filter(|one| !one.or_types.is_empty());
        let types = amounts.flat_map(|one| [&one.damage_type].into_iter().chain(&one.or_types));
        let ended = outcomes().filter(|one| one.ends_one).flat_map(|one| &one.ends);
        let all: IndexSet<_> = parts.map(|part| &part.option).chain(types).chain(ended).collect();
        all.into_iter().filter(|option| !option.is_empty()).collect()
    }

    /// The `only` of each further amount that counts if the player says so.
    pub fn questions(&self) -> Vec<&str> {
        let further = self.outcomes().flat_map(|(_, outcome)| outcome.damage.iter().skip(1));
        let all: IndexSet<_> =
            further.filter(|one| one.waits_to_be_asked()).map(|one| one.only.as_str()).collect();
        all.into_iter().collect()
    }

    /// Each outcome that it has, with its key.
    pub fn outcomes(&self) -> impl Iterator<Item = (&'static str, &Outcome)> {
        let Self { hit, failure, success, result, .. } = self;
        [("hit", hit), ("failure", failure), ("success", success), ("result", result)]
            .into_iter()
            .filter_map(|(key, outcome)| Some((key, outcome.as_deref()?)))
    }

    /// The damage of the first outcome that has any, without what only stands in for some of it.
    pub fn damage(&self) -> impl Iterator<Item = &Amount> {
        let first = self.outcomes().map(|(_, one)| &one.damage).find(|damage| !damage.is_empty());
        first.into_iter().flatten().filter(|amount| !amount.instead)
    }
}

impl Outcome {
    /// Whether it leaves its target under an effect.
    pub fn lasts(&self) -> bool {
        self.grants.is_some()
            || !self.conditions.is_empty()
            || self.blocks.is_some()
            || self.form.is_some()
    }

    pub fn changes_target(&self) -> bool {
        self.lasts()
            || self.amounts().next().is_some()
            || !self.ends.is_empty()
            || !self.restores.is_empty()
            || self.slots_back.is_some()
    }

    pub fn amounts(&self) -> impl Iterator<Item = &Amount> {
        let granted = self.grants.iter().flat_map(|grants| grants.parts());
        self.damage
            .iter()
            .chain(self.healing.as_deref())
            .chain(self.temporary_hp.as_deref())
            .chain(granted.flat_map(|grants| &grants.extra_damage))
    }
}
