//! Rolling a number on a sheet.

use indexmap::{IndexMap, IndexSet};
use smol_str::SmolStr;

use super::numbers::InForce;
use super::roll_request::{
    ExtraDamage, Reason, ReasonKind, RollError, RollOffer, RollRequest, Rolled, Verdict,
};
use super::view::View;
use super::{NotComputable, Sheet, ValueRef};
use crate::dice::{Chance, Expression, Favour, Roll};
use crate::rules::NameKind;
use crate::rules::formula::{EvalError, Facts};
use crate::rules::ruleset::{Mode, RollChange, RollKind};
use crate::text;

/// Each mode that something calls for, with the name of that. The player's own has none.
pub(super) struct ModeCalls<'a>(Vec<(&'a Mode, SmolStr)>);

impl<'a> ModeCalls<'a> {
    /// The mode that is left, and what calls for it. Different ones cancel, however many call.
    pub fn chosen(&self) -> Option<(&'a Mode, String)> {
        let mode = self.0.first()?.0;
        let causes = || text::joined(self.0.iter().map(|(_, cause)| cause), ", ");
        self.0.iter().all(|(other, _)| other.name == mode.name).then(|| (mode, causes()))
    }

    pub fn names(&self) -> Vec<SmolStr> {
        self.0.iter().map(|(mode, _)| mode.name.as_str().into()).collect()
    }

    fn reasons(&self) -> impl Iterator<Item = Reason> {
        let kind = if self.chosen().is_some() { ReasonKind::Mode } else { ReasonKind::Cancelled };
        self.0.iter().map(move |(mode, cause)| Reason::new(cause, kind(mode.name.clone())))
    }
}

/// All that effects do to one roll, besides its mode.
#[derive(Default)]
pub(super) struct Changes {
    pub favour: Favour,
    pub added: i64,
    pub dice: Vec<(SmolStr, Expression)>,
    pub critical_dice: Vec<(SmolStr, i64)>,
    pub best_of_two: Option<SmolStr>,
    /// These are told only if they make a difference.
    if_used: Vec<Reason>,
    pub reasons: Vec<Reason>,
}

impl Changes {
    /// The reasons, with those for rerolling or raising a die if `roll` had one.
    pub fn note_favours(&mut self, roll: &Roll) {
        let dice = || roll.terms().flat_map(|term| &term.dice);
        let is_used = |reason: &Reason| match reason.kind {
            ReasonKind::Reroll(_) => {
                dice().any(|die| die.throws.iter().filter(|one| !one.is_raised).count() > 1)
            }
            ReasonKind::DieAtLeast(_) => {
                dice().flat_map(|die| &die.throws).any(|one| one.is_raised)
            }
            ReasonKind::TotalAtLeast(least) => roll.total < least,
            _ => false,
        };
        self.reasons.extend(self.if_used.iter().filter(|reason| is_used(reason)).cloned());
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn kind_of(&self, number: &ValueRef) -> Option<&'a RollKind> {
        let value = &self.rules.values[self.rules.value_at(&number.key)?];
        self.rules.rolls.get(value.roll.as_ref()?.at)
    }

    pub fn is_damage(&self, number: &ValueRef) -> bool {
        number.weapon.is_some()
            && self
                .rules
                .attack
                .as_ref()
                .is_some_and(|attack| self.rules.values[attack.damage.at].key == number.key)
    }

    pub fn is_rolled(&self, number: &ValueRef) -> bool {
        self.kind_of(number).is_some() || self.is_damage(number)
    }

    /// Whether damage can be that of a critical hit.
    pub fn has_critical_hits(&self) -> bool {
        let to_hit = self.rules.attack.as_ref().and_then(|attack| attack.to_hit.as_ref());
        let kind = to_hit
            .and_then(|to_hit| self.kind_of(&ValueRef::of(&self.rules.values[to_hit.at].key)));
        kind.is_some_and(|kind| kind.critical.is_some())
    }

    /// The other ways to roll a number, or `None` if it is not one to roll.
    pub fn modes(&self, number: &ValueRef) -> Option<Vec<&'a Mode>> {
        if !self.is_damage(number) {
            return Some(self.kind_of(number)?.modes.iter().collect());
        }
        let own = self.weapon_of(number)??.gear.into_iter().flat_map(|gear| &gear.modes);
        Some(own.chain(&self.rules.attack.as_ref()?.modes).collect())
    }

    /// Those of [`Sheet::modes`] that the character's state does not rule out, as a shield does two hands.
    pub fn modes_on_offer(&self, number: &ValueRef) -> Option<Vec<&'a Mode>> {
        let mut modes = self.modes(number)?;
        modes.retain(|mode| mode.not_with.as_ref().is_none_or(|tag| !self.view().has(tag)));
        Some(modes)
    }

    pub(super) fn mode_of(
        &self,
        at: usize,
        view: View<'_, 'a>,
        asked: Option<&'a Mode>,
    ) -> Result<ModeCalls<'a>, EvalError> {
        let kind = self.rules.values[at].roll.as_ref().map(|roll| &self.rules.rolls[roll.at]);
        let call = |one: &InForce| {
            let mode =
                kind?.modes.iter().find(|mode| one.effect.mode.as_ref() == Some(&mode.name))?;
            Some((mode, one.name.into()))
        };
        let calls = self.in_force(at, view, |effect| effect.mode.is_some())?;
        Ok(ModeCalls(
            asked
                .map(|mode| (mode, SmolStr::default()))
                .into_iter()
                .chain(calls.iter().filter_map(call))
                .collect(),
        ))
    }

    /// Those of [`Sheet::mode_of`], and those that a fight calls for.
    pub(super) fn modes_for(
        &self,
        at: usize,
        view: View<'_, 'a>,
        asked: Option<&'a Mode>,
        request: &RollRequest,
    ) -> Result<ModeCalls<'a>, EvalError> {
        let mut all = self.mode_of(at, view, asked)?;
        let modes = self.kind_of(&request.number).map_or(&[][..], |kind| &kind.modes);
        for call in
            self.situational_calls(at, view, request.situations).iter().chain(&request.calls)
        {
            let mode = modes.iter().find(|mode| mode.name == call.mode);
            all.0.extend(mode.map(|mode| (mode, call.source.clone())));
        }
        Ok(all)
    }

    /// The mode that the character's state calls for, and what calls for it.
    pub fn called_for(&self, number: &ValueRef) -> Option<(&'a Mode, String)> {
        let (at, weapon) = (self.rules.value_at(&number.key)?, self.weapon_of(number)?);
        self.mode_of(at, View { weapon: weapon.as_ref(), ..self.view() }, None).ok()?.chosen()
    }

    /// What the player can add to a roll of that number.
    pub fn offers(&self, number: &ValueRef) -> Vec<RollOffer> {
        let (Some(at), Some(weapon)) = (self.rules.value_at(&number.key), self.weapon_of(number))
        else {
            return Vec::new();
        };
        let view = View { weapon: weapon.as_ref(), ..self.view() };
        let effects =
            self.possible(at, view, |effect, _| effect.if_asked.is_some()).unwrap_or_default();
        let effects = effects
            .iter()
            .map(|one| (one.name, one.effect.if_asked.as_deref().unwrap_or_default()));
        let damage =
            self.is_damage(number).then(|| self.possible_extra_damage(view)).into_iter().flatten();
        let damage = damage.filter_map(|(benefit, _, asked)| Some((benefit.name.as_str(), asked?)));
        let types =
            self.is_damage(number).then(|| self.other_damage_types(view)).into_iter().flatten();
        let all: IndexMap<_, _> = effects.chain(damage).chain(types).collect();
        all.into_iter()
            .map(|(name, only)| RollOffer { name: name.into(), only: only.into() })
            .collect()
    }

    /// The name of everything that has a say in a roll of that number, or could have.
    pub fn sources_of(&self, number: &ValueRef) -> Vec<SmolStr> {
        let (Some(at), Some(weapon)) = (self.rules.value_at(&number.key), self.weapon_of(number))
        else {
            return Vec::new();
        };
        let view = View { weapon: weapon.as_ref(), ..self.view() };
        let effects = self.possible(at, view, |_, _| true).unwrap_or_default();
        let damage =
            self.is_damage(number).then(|| self.possible_extra_damage(view)).into_iter().flatten();
        let own = self.adjustments(&number.key, weapon.as_ref()).filter(|one| !one.dice.is_empty());
        let names =
            effects.iter().map(|one| one.name).chain(damage.map(|(one, ..)| one.name.as_str()));
        let types =
            self.is_damage(number).then(|| self.other_damage_types(view)).into_iter().flatten();
        let names: IndexSet<_> = names
            .chain(types.map(|(kind, _)| kind))
            .chain(own.map(|one| one.name.as_str()))
            .collect();
        names.into_iter().map(Into::into).collect()
    }

    /// The same two lists for the damage of a hit with no weapon, such as a spell's.
    pub fn offers_and_sources_on_hit(&self) -> (Vec<RollOffer>, Vec<SmolStr>) {
        let (mut offers, mut sources) = (Vec::new(), IndexSet::new());
        for (benefit, _, asked) in self.possible_extra_damage(self.view()) {
            let name = benefit.name.clone();
            if sources.insert(name.clone()) {
                offers.extend(asked.map(|only| RollOffer { name, only: only.into() }));
            }
        }
        (offers, sources.into_iter().collect())
    }

    pub(super) fn changes(&self, at: usize, view: View<'_, 'a>) -> Result<Changes, EvalError> {
        let mut all = Changes::default();
        for InForce { effect, name, view, .. } in
            self.in_force(at, view, |effect| effect.roll.is_some())?
        {
            let Some(change) = &effect.roll else { continue };
            match change {
                RollChange::Dice { instead: true, .. } => {}
                RollChange::Dice { by_level, .. } => {
                    let dice = by_level.iter().rfind(|(from, _)| *from <= view.class_level);
                    all.dice.extend(dice.map(|(_, dice)| (name.into(), dice.clone())));
                }
                RollChange::Add(formula) => {
                    let amount = formula.number(&view)?;
                    all.added = all.added.saturating_add(amount);
                    all.reasons.extend(
                        (amount != 0).then(|| Reason::new(name, ReasonKind::Added(amount))),
                    );
                }
                RollChange::Reroll(formula) => {
                    let face = formula.number(&view)?;
                    all.favour.reroll_up_to = all.favour.reroll_up_to.max(Some(face));
                    all.if_used.push(Reason::new(name, ReasonKind::Reroll(face)));
                }
                RollChange::DieAtLeast(formula) => {
                    let face = formula.number(&view)?;
                    all.favour.at_least = all.favour.at_least.max(Some(face));
                    all.if_used.push(Reason::new(name, ReasonKind::DieAtLeast(face)));
                }
                RollChange::TotalAtLeast(formula) => {
                    all.if_used
                        .push(Reason::new(name, ReasonKind::TotalAtLeast(formula.number(&view)?)));
                }
                RollChange::CriticalDice(formula) => {
                    all.critical_dice.push((name.into(), formula.number(&view)?))
                }
                RollChange::BestOfTwo => all.best_of_two = Some(name.into()),
                RollChange::Fails => all.reasons.push(Reason::new(name, ReasonKind::Fails)),
            }
        }
        let own = self
            .adjustments(&self.rules.values[at].key, view.weapon)
            .filter(|one| view.wants(&one.name, false));
        all.dice.extend(own.filter_map(|one| {
            Some((one.name.as_str().into(), Expression::parse(&one.dice).ok()?))
        }));
        Ok(all)
    }

    /// The ids of the effects that are good for one roll, and that this one draws on.
    pub(super) fn used_up(&self, at: usize, view: View<'_, 'a>) -> Vec<SmolStr> {
        let used = self.in_force(at, view, |_| true).unwrap_or_default();
        let extra = self
            .rules
            .attack
            .as_ref()
            .filter(|attack| attack.damage.at == at)
            .map(|_| self.possible_extra_damage(view));
        let extra = extra
            .into_iter()
            .flatten()
            .filter(|(one, _, asked)| view.wants(&one.name, asked.is_some()));
        let origins = used.iter().map(|one| one.origin).chain(extra.map(|(one, ..)| one.origin));
        let effects = origins.filter_map(|origin| self.details.effects.get(origin.effect?));
        effects
            .filter(|one| one.outcome().is_some_and(|outcome| outcome.once))
            .map(|one| one.id.clone())
            .collect()
    }

    /// `riders` are for a weapon's damage.
    pub fn roll(
        &self,
        request: &RollRequest,
        riders: &[ExtraDamage],
        chance: &mut impl Chance,
    ) -> Result<Rolled, RollError> {
        let RollRequest { number, with, without, .. } = request;
        let (at, weapon) = self
            .rules
            .value_at(&number.key)
            .zip(self.weapon_of(number))
            .ok_or(RollError::NotOnSheet)?;
        let not_rolled = || RollError::NotRolled { name: self.breakdown(at, weapon.as_ref()).name };
        let modes = self.modes(number).ok_or_else(not_rolled)?;
        let mode = request
            .mode
            .as_ref()
            .map(|name| NameKind::Mode.find(&modes, name, |mode| [&mode.name]));
        let mode = mode.transpose().map_err(RollError::NoSuchMode)?.copied();
        let grip = mode.map_or(&[][..], |mode| &mode.tags);
        let view = View { weapon: weapon.as_ref(), grip, with, without, ..self.view() };
        let breakdown = self.breakdown_in(at, view);
        let failed = |why| RollError::NotComputable(NotComputable(why));
        breakdown.problem.map_or(Ok(()), |problem| Err(RollError::NotComputable(problem)))?;
        let value = request.fixed.or(breakdown.total).unwrap_or_default();
        let changes = self.changes(at, view).map_err(failed)?;
        let (mode, mut rolled) = match self.kind_of(number).filter(|_| !self.is_damage(number)) {
            Some(kind) => {
                let calls = self.modes_for(at, view, mode, request).map_err(failed)?;
                let mode = calls.chosen().map(|(mode, _)| mode);
                let mut rolled = self.roll_test(kind, mode, value, request, changes, chance)?;
                rolled.reasons.splice(0..0, calls.reasons());
                (mode, rolled)
            }
            None => {
                let weapon = weapon.as_ref().ok_or(RollError::NotOnSheet)?;
                let dice = mode.map_or(&weapon.dice, |mode| &mode.dice.0);
                let extra = [self.extra_damage(view), riders.to_vec()].concat();
                let damage_type = self.damage_type(weapon, with);
                (
                    mode,
                    weapon.roll_damage(
                        (dice, &damage_type),
                        value,
                        request.critical,
                        changes,
                        &extra,
                        chance,
                    )?,
                )
            }
        };
        let name = request.name.clone().unwrap_or(breakdown.name.clone());
        rolled.name = mode.map_or(name.clone(), |mode| format!("{name} ({})", mode.name));
        rolled.breakdown = Some(breakdown).filter(|_| request.fixed.is_none());
        rolled.used_up = self.used_up(at, view);
        Ok(rolled)
    }

    /// An attack, a check or a save.
    fn roll_test(
        &self,
        kind: &RollKind,
        mode: Option<&Mode>,
        value: i64,
        request: &RollRequest,
        mut changes: Changes,
        chance: &mut impl Chance,
    ) -> Result<Rolled, RollError> {
        let for_all = kind.add.as_ref().map_or(0, |add| self.amount(add));
        if let Some(name) =
            kind.add.as_ref().filter(|_| for_all != 0).and_then(|add| self.view().subject_of(add))
        {
            changes.reasons.push(Reason::new(&name.to_string(), ReasonKind::Added(for_all)));
        }
        let bonus = for_all.saturating_add(changes.added).saturating_add(if kind.under {
            0
        } else {
            value
        });
        let mut roll = mode
            .map_or(&kind.dice, |mode| &mode.dice)
            .0
            .plus(bonus)
            .roll_with(changes.favour, chance)?;
        for (name, dice) in &changes.dice {
            changes.reasons.push(Reason::new(name, ReasonKind::Dice(dice.to_string())));
            roll.add(dice.roll(chance)?);
        }
        changes.note_favours(&roll);
        for reason in &changes.reasons {
            if let ReasonKind::TotalAtLeast(least) = reason.kind {
                roll.total = roll.total.max(least);
            }
        }
        let reaches = |bound: &Option<_>, upwards: bool| {
            let (Some(natural), Some(bound)) = (roll.natural(), bound) else { return false };
            if upwards { natural >= self.amount(bound) } else { natural <= self.amount(bound) }
        };
        let (critical, fumble) =
            (reaches(&kind.critical, !kind.under), reaches(&kind.fumble, kind.under));
        let passes = match request.dc.or(kind.needs.as_ref().map(|needs| self.amount(needs))) {
            _ if kind.under => Some(roll.total <= value),
            needs => needs.map(|needs| roll.total >= needs),
        };
        let fails = changes.reasons.iter().any(|reason| reason.kind == ReasonKind::Fails);
        let (counts, is_attack) =
            (&kind.counts, request.number.weapon.is_some() || kind.needs.is_none());
        let (verdict, counts) = match passes {
            _ if request.ruled == Some(true) => (Some(Verdict::Success), &counts.success),
            _ if fails || request.ruled == Some(false) => (Some(Verdict::Failure), &counts.failure),
            _ if critical && kind.under => (Some(Verdict::Success), &counts.critical),
            _ if fumble && kind.under => (Some(Verdict::Failure), &counts.fumble),
            _ if critical => (
                Some(if is_attack { Verdict::CriticalHit } else { Verdict::CriticalSuccess }),
                &counts.critical,
            ),
            _ if fumble => (
                Some(if is_attack { Verdict::Miss } else { Verdict::CriticalFailure }),
                &counts.fumble,
            ),
            Some(true) => (Some(Verdict::Success), &counts.success),
            Some(false) => (Some(Verdict::Failure), &counts.failure),
            None => (None, &None),
        };
        let counts = counts
            .as_ref()
            .map(|(key, by)| (self.rules.resources[key.at].key.clone(), by.0.into()));
        Ok(Rolled {
            verdict,
            critical: critical && !kind.under,
            counts,
            reasons: changes.reasons,
            ..Rolled::plain("", roll)
        })
    }

    /// Rolls what spending one of a resource heals, and says how much that is.
    pub fn roll_healing(&self, resource: usize, chance: &mut impl Chance) -> Option<(Roll, i64)> {
        let heals = self.rules.resources[resource].heals.as_ref()?;
        let roll = heals.dice.0.plus(self.amount(&heals.add)).roll(chance).ok()?;
        let healed = roll.total.max(heals.at_least.into());
        Some((roll, healed))
    }
}
