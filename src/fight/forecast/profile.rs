//! A creature's numbers under one set of statuses, read off its real sheet.

use std::sync::OnceLock;

use smol_str::SmolStr;

use super::choice::{Amount, Choice, Numbers, OUTCOMES, Part, SOURCES, Test};
use super::status::{Save, StatusId, Statuses};
use crate::dice::{Expression, Favour};
use crate::fight::moves::Means;
use crate::fight::run::request_for;
use crate::fight::state::Creature;
use crate::rules::{
    Casting, DefenceKind, PlannedRoll, Purpose, ReasonKind, RollRequest, Ruleset, Sheet, Situation,
    Situations,
};

const DEFENCES: [DefenceKind; 4] = [
    DefenceKind::Immunity,
    DefenceKind::Halving,
    DefenceKind::Resistance,
    DefenceKind::Vulnerability,
];

pub struct Profile {
    pub armor_class: i32,
    pub armor: i32,
    pub can_act: bool,
    pub can_move: bool,
    pub is_helpless: bool,
    pub can_concentrate: bool,
    pub has_defences: bool,
    /// In melee and at range: the modes that it is attacked in, and what an attack uses up.
    pub attacked: [(u8, Vec<StatusId>); 2],
    /// By source and by kind of defence, the bits of the types of damage.
    defences: [[u32; 4]; 3],
    /// A bit for each attribute whose saves escape damage.
    pub evasion: u32,
    /// Statuses that cannot go on, those that damage ends, and those that any blow uses up.
    pub run_out: Vec<StatusId>,
    pub ended_by_damage: Vec<StatusId>,
    pub used_by_blow: Vec<StatusId>,
    /// A ward that leaves it 1 health.
    pub ward: Option<StatusId>,
    creature: Creature,
    held: Vec<StatusId>,
    /// By value, alone and against a spell.
    tests: Vec<[OnceLock<Option<Box<Test>>>; 2]>,
    numbers: Vec<OnceLock<Option<Box<Numbers>>>>,
}

impl Profile {
    pub fn new(base: &Creature, held: Vec<StatusId>, choices: usize, statuses: &Statuses) -> Self {
        let rules = &base.rules;
        let creature = Creature {
            character: statuses.put_on(&base.character, &held, rules).into(),
            rules: rules.clone(),
        };
        let sheet = creature.sheet();
        let those = |is_one: &dyn Fn(&crate::rules::ActiveEffect) -> bool| {
            held.iter()
                .copied()
                .filter(|one| statuses.as_effect(*one).is_some_and(is_one))
                .collect()
        };
        let defences = SOURCES.map(|source| {
            let situations =
                source.into_iter().fold(Situations::IN_A_FIGHT, |all, one| all.with_if(one, true));
            let all = sheet.defences_in(situations);
            DEFENCES.map(|kind| {
                let certain = all.iter().filter(|one| one.kind == kind && one.only.is_none());
                let bits = |one: &crate::rules::Defence| {
                    if one.is_against("") { u32::MAX } else { bit_of(&one.damage_type, rules) & !1 }
                };
                certain.fold(0, |all, one| all | bits(one))
            })
        });
        let attacked = [Situation::Melee, Situation::Ranged].map(|how| {
            let (calls, used_up) = sheet.attacked_with(Situations::IN_A_FIGHT.with_if(how, true));
            (set_of(calls.iter().map(|call| &call.mode), rules), statuses.with_ids(&held, &used_up))
        });
        let evades = |at: &usize| sheet.evasion(&rules.attributes[*at].key).is_some();
        let wards: Vec<_> =
            sheet.last_stands().into_iter().filter_map(|(_, effect)| effect).collect();
        let ends = rules.actions.concentration.as_ref().and_then(|own| own.ends_when.as_ref());
        let defending: Vec<_> = sheet.defences().into_iter().filter_map(|one| one.effect).collect();
        let armor = rules.health.as_ref().and_then(|health| health.armor.as_ref());
        Self {
            armor_class: small(sheet.armor_class().unwrap_or(0)),
            armor: small(armor.map_or(0, |armor| sheet.amount(armor))),
            can_act: sheet.can_act(),
            can_move: rules
                .actions
                .speed
                .as_ref()
                .is_none_or(|speed| sheet.value(speed.at) != Ok(0)),
            is_helpless: sheet.is_helpless(),
            can_concentrate: ends.is_none_or(|ends| !sheet.holds(Some(ends))),
            has_defences: defences != [[0; 4]; 3],
            attacked,
            defences,
            evasion: (0..rules.attributes.len().min(32))
                .filter(evades)
                .fold(0, |all, at| all | 1 << at),
            run_out: those(&|effect| sheet.has_run_out(effect)),
            ended_by_damage: those(&|effect| {
                effect.outcome().is_some_and(|one| one.ends_on_damage)
            }),
            used_by_blow: those(&|one| {
                one.outcome().is_some_and(|one| one.once) && defending.contains(&one.id)
            }),
            ward: statuses.with_ids(&held, &wards).pop(),
            tests: rules.values.iter().map(|_| Default::default()).collect(),
            numbers: (0..choices).map(|_| OnceLock::new()).collect(),
            creature: creature.clone(),
            held,
        }
    }

    /// What is left of damage of the type with that `bit`.
    #[inline]
    pub fn defend(&self, amount: i32, bit: u32, source: usize) -> i32 {
        if !self.has_defences {
            return amount;
        }
        let [immune, halving, resists, vulnerable] =
            self.defences[source].map(|bits| i32::from(bits & bit != 0));
        (amount >> halving >> resists << vulnerable) * (1 - immune)
    }

    /// The roll of one of the ruleset's values.
    pub fn test(&self, value: usize, is_against_spell: bool, statuses: &Statuses) -> Option<&Test> {
        let read = || {
            let request = request_for(&self.creature, value);
            let situations = request.situations.with_if(Situation::Spell, is_against_spell);
            self.read_test(&self.creature.sheet(), RollRequest { situations, ..request }, statuses)
                .map(Box::new)
        };
        self.tests.get(value)?[usize::from(is_against_spell)].get_or_init(read).as_deref()
    }

    pub fn save(&self, save: Save, statuses: &Statuses) -> Option<&Test> {
        let value =
            self.creature.rules.attributes.get(usize::from(save.attribute))?.save.as_ref()?;
        self.test(value.at, save.is_against_spell, statuses)
    }

    fn read_test(&self, sheet: &Sheet, request: RollRequest, statuses: &Statuses) -> Option<Test> {
        let plan = sheet.plan_test(&request)?;
        let situations = request.situations.with_if(Situation::Ally, true);
        let with_ally = sheet.plan_test(&RollRequest { situations, ..request })?;
        let (kind, rules) = (plan.kind, sheet.rules);
        let of_mode = |at: usize| {
            let name = &rules.rolls.first()?.modes.get(at)?.name;
            Some(&kind.modes.iter().find(|mode| mode.name == *name)?.dice)
        };
        let [plain, first, second] = [None, of_mode(0), of_mode(1)]
            .map(|dice| dice.unwrap_or(&kind.dice).0.quick(plan.favour));
        let never = if kind.under { [i32::MIN, i32::MAX] } else { [i32::MAX, i32::MIN] };
        let face = |formula: &Option<_>, never| {
            formula.as_ref().map_or(never, |one| small(sheet.amount(one)))
        };
        Some(Test {
            dice: [plain.clone()?, first?, second?, plain?],
            modes: [&plan, &with_ally].map(|plan| set_of(plan.modes.iter(), rules)),
            critical: face(&kind.critical, never[0]),
            fumble: face(&kind.fumble, never[1]),
            under: kind.under.then_some(small(plan.value)),
            needs: face(&kind.needs, 0),
            always_fails: plan.always_fails,
            used_up: statuses.with_ids(&self.held, &plan.used_up),
            added: plan.added,
        })
    }

    /// `None` if the choice cannot be taken under these statuses.
    #[inline]
    pub fn numbers(&self, at: usize, choice: &Choice, statuses: &Statuses) -> Option<&Numbers> {
        self.numbers[at]
            .get_or_init(|| self.read_numbers(choice, statuses).map(Box::new))
            .as_deref()
    }

    #[cold]
    fn read_numbers(&self, choice: &Choice, statuses: &Statuses) -> Option<Numbers> {
        let (sheet, rules) = (self.creature.sheet(), &self.creature.rules);
        let weapon = choice.weapon.as_ref().map(|id| sheet.weapon(id)).transpose().ok()?;
        let attack = |request: Option<RollRequest>| match request {
            Some(one) => self
                .read_test(&sheet, RollRequest { situations: choice.situations, ..one }, statuses)
                .map(Some),
            None => Some(None),
        };
        let Some((listed, way)) = &choice.action else {
            let (weapon, mut numbers) = (weapon?, Numbers::default());
            let damage = sheet.plan_damage(&weapon)?;
            let part = |(kind, dice): (SmolStr, _)| Part {
                outcome: 0,
                amount: Amount::Damage(bit_of(&kind, rules)),
                dice,
            };
            numbers.attack =
                attack(sheet.to_hit(&weapon).map(|(number, _)| RollRequest::of(number)))?;
            numbers.parts[0] = damage.parts.into_iter().map(part).collect();
            return Some(Numbers {
                used_up: statuses.with_ids(&self.held, &damage.used_up),
                ..numbers
            });
        };
        let usable = sheet.usable(&listed.key(), weapon.as_ref())?;
        if !sheet.is_on_offer(&usable, weapon.as_ref()) || sheet.obstacle_to(&usable).is_some() {
            return None;
        }
        let casting = Casting { weapon: weapon.as_ref(), ..Casting::plain(&usable, way) };
        let times =
            if let Means::Action(request) = &choice.means { request.times.unwrap_or(1) } else { 1 };
        let own_type =
            weapon.as_ref().map(|weapon| sheet.damage_type(weapon, &[])).unwrap_or_default();
        let parts =
            |is_first| parts_of(sheet.planned_rolls(&casting, is_first), times, &own_type, rules);
        let is_spell = choice.situations.has(Situation::Spell);
        let heals_user =
            sheet.healing_for_caster(&casting).iter().map(|(_, amount)| amount.max(&0)).sum();
        Some(Numbers {
            attack: attack(sheet.attack_of(&casting))?,
            save: sheet
                .save_of(&casting)
                .and_then(|save| Save::new(&save.attribute, save.dc, is_spell, rules)),
            is_half_on_success: sheet.takes_half(&casting),
            parts: [parts(true)?, if choice.rays > 1 { parts(false)? } else { Vec::new() }],
            used_up: statuses.with_ids(&self.held, &sheet.used_up_by_spell(&casting)),
            heals_user: small(heals_user),
        })
    }
}

/// In the order in which a sheet rolls them. A rider's damage of no type has the `usual` one.
fn parts_of(
    mut planned: Vec<PlannedRoll>,
    times: u32,
    usual: &SmolStr,
    rules: &Ruleset,
) -> Option<Vec<Part>> {
    planned
        .sort_by_key(|roll| (roll.outcome != "hit", !matches!(roll.purpose, Purpose::Damage(_))));
    let usual = match planned.first().map(|first| &first.purpose) {
        Some(Purpose::Damage(first)) if usual.is_empty() => first.clone(),
        _ => usual.clone(),
    };
    let part = |roll: PlannedRoll| {
        let is_highest = roll.reasons.iter().any(|reason| reason.kind == ReasonKind::Highest);
        let dice = if is_highest { Expression::number(roll.dice.highest()) } else { roll.dice };
        let dice = dice.and(&dice, times.saturating_sub(1) as usize);
        let amount = match &roll.purpose {
            Purpose::Damage(kind) => {
                Amount::Damage(bit_of(if kind.is_empty() { &usual } else { kind }, rules))
            }
            Purpose::Healing => Amount::Healing,
            _ => Amount::Other,
        };
        let [plain, critical] = [&dice, &dice.doubled()].map(|dice| dice.quick(Favour::default()));
        Some(Part {
            outcome: OUTCOMES.iter().position(|key| *key == roll.outcome)?,
            amount,
            dice: [plain?, critical?],
        })
    };
    planned.into_iter().map(part).collect()
}

/// The lowest bit is for damage of no type that the ruleset lists.
fn bit_of(damage_type: &str, rules: &Ruleset) -> u32 {
    rules.damage_types.iter().take(31).position(|one| one == damage_type).map_or(1, |at| 2 << at)
}

/// A bit for each of the first two modes of the ruleset's first kind of roll.
pub fn set_of<'n>(names: impl Iterator<Item = &'n SmolStr>, rules: &Ruleset) -> u8 {
    let modes = rules.rolls.first().map_or(&[][..], |kind| &kind.modes);
    names
        .filter_map(|name| modes.iter().take(2).position(|mode| mode.name == *name))
        .fold(0, |all, at| all | 1 << at)
}

/// Sums of these cannot overflow.
pub fn small(number: i64) -> i32 {
    number.clamp(-10_000_000, 10_000_000) as i32
}
