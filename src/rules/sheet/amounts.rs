//! The numbers of one action as a character takes it: its dice, its attack and its DC.

use serde::Serialize;
use smol_str::SmolStr;

use super::costs::Way;
use super::power::{PowerKind, Usable};
use super::roll_request::{ExtraDamage, Reason, RollRequest};
use super::view::View;
use super::{Sheet, ValueRef, Weapon};
use crate::dice::Expression;
use crate::rules::compendium::{Action, Amount, Span, at_level};

/// More steps, or rays, than any rules have.
const MOST_STEPS: u32 = 100;

/// An action, and all that the player has decided about it.
#[derive(Clone, Copy)]
pub struct Casting<'c> {
    pub usable: &'c Usable,
    pub way: &'c Way,
    pub option: Option<&'c SmolStr>,
    /// The `only` of each amount that the player says counts.
    pub asked: &'c [SmolStr],
    /// The names of what is to ride on its hits if asked, and of what is not to.
    pub with: &'c [SmolStr],
    pub without: &'c [SmolStr],
    pub weapon: Option<&'c Weapon<'c>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SaveDc {
    /// Its key.
    pub attribute: SmolStr,
    #[serde(skip)]
    pub name: String,
    pub dc: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    /// With its type.
    Damage(SmolStr),
    Healing,
    Temporary,
    Blocks,
}

impl Purpose {
    /// As JSON has it.
    pub fn key(&self) -> &str {
        match self {
            Self::Damage(damage_type) => damage_type,
            Self::Healing => "healing",
            Self::Temporary => "temporary",
            Self::Blocks => "blocked",
        }
    }
}

/// Dice that an action rolls.
#[derive(Clone, Debug)]
pub struct PlannedRoll {
    /// The key of its outcome.
    pub outcome: &'static str,
    pub purpose: Purpose,
    pub dice: Expression,
    /// What else than the action gives it.
    pub source: Option<SmolStr>,
    pub reasons: Vec<Reason>,
    /// What lets its lowest dice be rolled again, and how many.
    pub rerolls: Option<(SmolStr, usize)>,
}

impl<'c> Casting<'c> {
    pub fn plain(usable: &'c Usable, way: &'c Way) -> Self {
        Self { usable, way, option: None, asked: &[], with: &[], without: &[], weapon: None }
    }

    fn action(&self) -> &'c Action {
        self.usable.action()
    }

    /// The action of the item or the feature that casts it.
    fn source(&self) -> Option<&'c Action> {
        self.way.source.as_ref().map(Usable::action)
    }

    /// How many times its higher slot adds to it.
    pub fn steps(&self) -> u32 {
        let (action, spell) = (self.action(), self.usable.power.content.spell.as_ref());
        let Some(least) = spell.and_then(|spell| spell.level).or(action.spends_slot) else {
            return 0;
        };
        let higher = action.higher_slots.as_ref();
        let slot = self.way.slot.min(higher.and_then(|higher| higher.up_to).unwrap_or(MOST_STEPS));
        slot.saturating_sub(least) / higher.and_then(|higher| higher.every).unwrap_or(1).max(1)
    }

    fn grown(&self, start: u32, each: Option<u32>) -> u32 {
        start.saturating_add(each.unwrap_or(0).saturating_mul(self.steps())).clamp(1, MOST_STEPS)
    }

    /// How many rays or darts there are.
    pub fn repeats(&self) -> u32 {
        let action = self.action();
        let start =
            at_level(&action.repeats_by_level, self.usable.power.level).copied().or(action.repeats);
        self.grown(
            start.unwrap_or(1),
            action.higher_slots.as_ref().and_then(|higher| higher.repeats),
        )
    }

    pub fn duration(&self) -> Option<&'c Span> {
        let power = &self.usable.power;
        let level = if power.content.spell.is_some() { self.way.slot } else { power.level };
        at_level(&self.action().durations, level).or(self.action().duration.as_ref())
    }

    /// How many it can affect, where the rules give a number or speak of one target.
    pub(super) fn most_targets(&self) -> Option<u32> {
        let (action, more) =
            (self.action(), self.action().higher_slots.as_ref().and_then(|higher| higher.targets));
        let counted = action.targets.or(more.map(|_| 1)).map(|start| self.grown(start, more));
        let is_singular = ["a ", "an ", "one ", "another ", "you or "]
            .iter()
            .any(|start| action.target.starts_with(start));
        let is_aimed = action.area.is_none()
            && (is_singular || self.repeats() > 1 || self.usable.power.is_consumable());
        counted.or(is_aimed.then(|| self.repeats()))
    }
}

impl View<'_, '_> {
    /// An amount at the view's level, with so many steps of a higher slot.
    pub(super) fn dice_of(&self, amount: &Amount, steps: u32) -> Option<Expression> {
        let dice = at_level(&amount.by_level, self.class_level)
            .or(amount.dice.as_ref())
            .map(|dice| dice.expression());
        let mut dice = dice.or_else(|| amount.plus.as_ref().map(|_| Expression::number(0)))?;
        if let Some(more) = &amount.per_slot {
            dice = dice.and(&more.expression(), steps.min(MOST_STEPS) as usize);
        }
        Some(dice.plus(amount.plus.as_ref().map_or(0, |plus| self.entry_number(plus))))
    }
}

impl<'a> Sheet<'a> {
    /// The place of the casting ability that an action is taken with. With none of its own, that
    /// is the best of those that the character casts with, or else of all.
    pub fn ability_for(&self, casting: &Casting) -> Option<usize> {
        let abilities = &self.rules.actions.abilities;
        let named = [casting.source(), Some(casting.action())]
            .into_iter()
            .flatten()
            .find_map(|action| self.ability_of(action.ability.as_ref()?));
        let best = || {
            (0..abilities.len()).rev().max_by_key(|at| {
                (
                    self.holds(Some(&abilities[*at].when)),
                    self.value(abilities[*at].modifier.at).ok(),
                )
            })
        };
        named
            .or(casting.way.source.as_ref().and_then(|source| source.power.ability))
            .or(casting.usable.power.ability)
            .or_else(best)
    }

    pub fn casting_modifier(&self, casting: &Casting) -> i64 {
        match (&casting.usable.power.kind, self.ability_for(casting)) {
            (PowerKind::Mastery, _) => self
                .rules
                .actions
                .weapon_modifier
                .number(&View { weapon: casting.weapon, ..self.view() })
                .unwrap_or(0),
            (_, ability) => ability
                .and_then(|at| self.value(self.rules.actions.abilities[at].modifier.at).ok())
                .unwrap_or(0),
        }
    }

    pub(super) fn view_of<'s>(&'s self, casting: &Casting<'s>) -> View<'s, 's> {
        let (casting_modifier, slot_level) =
            (self.casting_modifier(casting), casting.way.slot.into());
        View { weapon: casting.weapon, casting_modifier, slot_level, ..self.view() }
            .of_class(casting.usable.power.level)
    }

    /// What one of the action's formulas comes to.
    pub fn number_in(&self, casting: &Casting, formula: &crate::rules::Formula) -> i64 {
        self.view_of(casting).entry_number(formula)
    }

    /// What a formula of somebody else's action comes to for this character.
    pub fn entry_amount(&self, formula: &crate::rules::Formula) -> i64 {
        self.view().entry_number(formula)
    }

    /// Of an ability's values that stand for the same thing, the one that is on the sheet. If no
    /// class casts with that ability, any on the sheet would be another's.
    fn shown_among(&self, ability: usize, values: &[usize]) -> Option<usize> {
        let is_own = self.holds(Some(&self.rules.actions.abilities[ability].when));
        values.iter().find(|at| is_own && self.applies(**at)).or(values.last()).copied()
    }

    /// The DC that an item or a feature sets for the spell that it casts.
    pub fn fixed_dc(&self, casting: &Casting) -> Option<i64> {
        match casting.usable.power.kind {
            PowerKind::Ongoing(at) => self.details.effects[at].dc.map(Into::into),
            _ => Some(self.number_in(casting, casting.source()?.dc.as_ref()?)),
        }
    }

    pub fn save_of(&self, casting: &Casting) -> Option<SaveDc> {
        let attribute = self.rules.attribute(casting.action().save.as_ref()?)?;
        let own = casting.action().dc.as_ref().map(|dc| self.number_in(casting, dc));
        let of_caster = || {
            let ability = self.ability_for(casting)?;
            self.value(self.shown_among(ability, &self.rules.actions.abilities[ability].dc.at)?)
                .ok()
        };
        let dc = own.or_else(|| self.fixed_dc(casting)).or_else(of_caster)?;
        Some(SaveDc { attribute: attribute.key.clone(), name: attribute.name.clone(), dc })
    }

    pub fn attack_of(&self, casting: &Casting) -> Option<RollRequest> {
        let action = casting.action();
        let fixed = action.to_hit.or(casting.source().and_then(|source| source.to_hit));
        let fixed = fixed
            .map(i64::from)
            .or_else(|| Some(self.number_in(casting, action.attack_bonus.as_ref()?)));
        let is_spell = action.attack?.is_spell();
        let of_weapons = self
            .rules
            .attack
            .as_ref()
            .and_then(|attack| attack.to_hit.as_ref())
            .filter(|_| !is_spell);
        let of_caster = || {
            let ability = self.ability_for(casting)?;
            self.shown_among(ability, &self.rules.actions.abilities[ability].attack.at)
        };
        let at = of_weapons.map(|value| value.at).or_else(of_caster)?;
        let weapon =
            casting.weapon.filter(|_| of_weapons.is_some()).map(|weapon| weapon.id.clone());
        let number = ValueRef { key: self.rules.values[at].key.clone(), weapon };
        Some(RollRequest {
            name: Some(casting.usable.name().into()),
            fixed,
            ..RollRequest::of(number)
        })
    }

    /// What one ray or dart rolls, or the whole action if it has just one.
    pub fn planned_rolls(&self, casting: &Casting, is_first: bool) -> Vec<PlannedRoll> {
        let (view, mut all) = (self.view_of(casting), Vec::<PlannedRoll>::new());
        for (key, outcome) in casting.action().outcomes() {
            let damage = outcome
                .damage
                .iter()
                .map(|one| (one, Purpose::Damage(one.type_for(casting.option).clone())));
            let others = [
                (&outcome.healing, Purpose::Healing),
                (&outcome.temporary_hp, Purpose::Temporary),
                (&outcome.blocks, Purpose::Blocks),
            ];
            let others = others
                .into_iter()
                .filter_map(|(amount, purpose)| Some((amount.as_deref()?, purpose)));
            let start = all.len();
            for (at, (amount, purpose)) in damage.chain(others).enumerate() {
                // The first amount is the action's whole point, whatever its words say.
                let is_wanted = at == 0
                    || !amount.waits_to_be_asked()
                    || casting.asked.iter().any(|only| *only == amount.only);
                let counts =
                    is_wanted && amount.when.as_ref().is_none_or(|when| view.entry_holds(when));
                let Some(dice) = view.dice_of(amount, casting.steps()).filter(|_| counts) else {
                    continue;
                };
                if amount.instead && all.len() > start {
                    all.pop();
                }
                all.push(PlannedRoll {
                    outcome: key,
                    purpose,
                    dice,
                    source: None,
                    reasons: Vec::new(),
                    rerolls: None,
                });
            }
        }
        self.add_spell_bonuses(casting, is_first, &mut all);
        if all.iter().any(|one| one.outcome == "hit") {
            let planned = |ExtraDamage { source, dice, damage_type }| PlannedRoll {
                outcome: "hit",
                purpose: Purpose::Damage(damage_type),
                dice,
                source: Some(source),
                reasons: Vec::new(),
                rerolls: None,
            };
            all.extend(
                self.extra_damage(View { with: casting.with, without: casting.without, ..view })
                    .into_iter()
                    .map(planned),
            );
        }
        all
    }
}
