//! What a player may want next: the damage of a hit, a second die, a save to keep concentrating.

use smol_str::SmolStr;

use super::second_chance::{refundable, second_chances};
use super::strikes::strikes;
use super::{PlayAction, PlayEvent, RollEvent, SheetRoll, Stage, UseRequest};
use crate::rules::compendium::Activation;
use crate::rules::{
    ReasonKind, RollOffer, RollRequest, SaveDc, Sheet, Usable, ValueRef, Verdict, Weapon,
};

#[derive(Clone, Debug, PartialEq)]
pub struct FollowUp {
    pub kind: FollowUpKind,
    pub action: PlayAction,
    /// It makes the same roll again, with the dice that were thrown, and takes that one's place.
    pub amends: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FollowUpKind {
    Damage {
        critical: bool,
        mode: Option<String>,
    },
    /// The action is the damage, which this has yet to join.
    Rider(Box<Usable>),
    /// Something that an attack allows and that is no part of its damage, such as a graze.
    Use(Box<Usable>),
    Mode(String),
    With(RollOffer),
    Without(SmolStr),
    Critical,
    /// Another action of what has just been used, about which there may be more to ask.
    Next(Box<Usable>),
    /// The strikes of what has just been used, with the weapon of that name.
    Strike(SmolStr),
    /// A feature that is paid for, and has the roll made again with its help.
    SecondChance(Box<Usable>),
    /// The roll failed in spite of this.
    Refund(Box<Usable>),
    /// The hit points that the damage gives whoever dealt it.
    Drain(i64),
    ConcentrationSave(SaveDc),
    LoseConcentration,
}

impl FollowUp {
    /// Whether it is what most often comes next.
    pub fn is_usual(&self) -> bool {
        use FollowUpKind::{ConcentrationSave, Damage, LoseConcentration};
        matches!(self.kind, Damage { mode: None, .. } | ConcentrationSave(_) | LoseConcentration)
    }
}

impl PlayAction {
    /// The roll or the use that this is, whatever dice it is given.
    fn inner(&mut self) -> &mut Self {
        match self {
            Self::WithDice(_, action) => action.inner(),
            other => other,
        }
    }

    fn changed(
        &self,
        of_roll: impl FnOnce(&mut SheetRoll),
        of_use: impl FnOnce(&mut UseRequest),
    ) -> Self {
        let mut action = self.clone();
        match action.inner() {
            Self::Roll(roll) => of_roll(roll),
            Self::Take(request) => of_use(request),
            _ => {}
        }
        action
    }

    /// The same damage, joined by a rider.
    pub fn with_rider(&self, rider: &UseRequest) -> Self {
        self.changed(|roll| roll.riders.push(rider.clone()), |own| own.riders.push(rider.clone()))
    }

    /// The same action rolled that way, if it is a new roll that can be.
    pub fn in_mode(&self, mode: &str, sheet: &Sheet) -> Option<Self> {
        let can_be = match self {
            Self::Roll(roll) if roll.request.mode.is_none() => {
                sheet.modes(&roll.request.number)?.iter().any(|own| own.name == mode)
            }
            Self::Take(request) if !request.is_paid => {
                sheet.usable(&request.key, None)?.action().attack.is_some()
                    || !request.strikes(sheet).is_empty()
            }
            _ => false,
        };
        let mode = || Some(mode.to_owned());
        can_be.then(|| self.changed(|roll| roll.request.mode = mode(), |own| own.mode = mode()))
    }
}

impl PlayEvent {
    /// `sheet` is the character's as they are now.
    pub fn follow_ups(&self, sheet: &Sheet) -> Vec<FollowUp> {
        match self {
            Self::Rolled(event) => {
                let roll = PastRoll { event, sheet };
                [roll.next_steps(), roll.amendments().unwrap_or_default()].concat()
            }
            Self::Took { usable, .. } => {
                [next_actions(usable, sheet), weapons_to_pick(usable, sheet)].concat()
            }
            Self::ConcentrationSave(save) => Vec::from_iter(concentration_save(save, sheet)),
            _ => Vec::new(),
        }
    }
}

fn next(kind: FollowUpKind, action: PlayAction) -> FollowUp {
    FollowUp { kind, action, amends: false }
}

/// The parts of a multiattack, or what else takes no action and comes with it, as sharing out a pool does.
fn next_actions(taken: &Usable, sheet: &Sheet) -> Vec<FollowUp> {
    let parts: Vec<_> = taken.action().multiattack.iter().flat_map(|part| &part.of).collect();
    let follows = |other: &Usable| {
        let action = other.action();
        let shares_out = other.at > taken.at
            && action.activation == Activation::Free
            && action.any_number
            && action.is_helpful();
        (parts.contains(&&action.name) || shares_out) && sheet.is_on_offer(other, None)
    };
    let offer = |other: Usable| {
        next(FollowUpKind::Next(other.clone().into()), UseRequest::of(&other).into())
    };
    sheet.actions_of(&taken.power).into_iter().filter(follows).map(offer).collect()
}

/// With only one weapon to make them, an action's strikes have been rolled already.
fn weapons_to_pick(taken: &Usable, sheet: &Sheet) -> Vec<FollowUp> {
    let weapons = sheet.weapons_to_strike_with(taken);
    let offer = |weapon: &Weapon| {
        let action = match &strikes(sheet, taken, weapon, None)[..] {
            [only] => only.clone(),
            several => PlayAction::Several(several.to_vec()),
        };
        next(FollowUpKind::Strike(weapon.name.clone()), action)
    };
    weapons.iter().filter(|_| weapons.len() > 1).map(offer).collect()
}

fn concentration_save(save: &SaveDc, sheet: &Sheet) -> Option<FollowUp> {
    let value = sheet.rules.attribute(&save.attribute)?.save.as_ref()?;
    let number = ValueRef::of(&sheet.rules.values[value.at].key);
    let request = RollRequest { dc: Some(save.dc), ..RollRequest::of(number) };
    let roll = SheetRoll { request, keeps_concentration: true, ..SheetRoll::default() };
    let kind = FollowUpKind::ConcentrationSave(save.clone());
    sheet.is_concentrating().then(|| next(kind, PlayAction::Roll(roll.into())))
}

struct PastRoll<'s, 'a> {
    event: &'s RollEvent,
    sheet: &'s Sheet<'a>,
}

impl<'a> PastRoll<'_, 'a> {
    fn number(&self) -> Option<&ValueRef> {
        self.event.again.as_ref().map(|again| &again.request.number)
    }

    fn weapon(&self) -> Option<Weapon<'a>> {
        self.sheet.weapon(self.number()?.weapon.as_ref()?).ok()
    }

    fn is_damage(&self) -> bool {
        self.number().is_none_or(|number| self.sheet.is_damage(number))
    }

    /// Whether something called for a mode in the attack that this is, or that it follows.
    fn had_mode(&self) -> bool {
        let mut reasons = self.event.rolled.reasons.iter();
        reasons.any(|one| matches!(one.kind, ReasonKind::Mode(_) | ReasonKind::Cancelled(_)))
            || self.event.again.as_ref().is_some_and(|again| again.follows_mode)
    }

    /// What can join the hit and can be paid for. Nothing joins a spell's.
    fn riders(&self) -> Vec<Usable> {
        let action = self.event.action.as_ref();
        let usable = action.and_then(|request| self.sheet.usable(&request.key, None));
        if usable.and_then(|usable| usable.action().attack).is_some_and(|kind| kind.is_spell()) {
            return Vec::new();
        }
        let mut all = self.sheet.riders(self.weapon().as_ref());
        let joined =
            self.event.again.as_ref().map(|again| &again.riders).or(action.map(|own| &own.riders));
        let has_dice_to_forgo = joined.is_some_and(|riders| !riders.is_empty());
        all.retain(|rider| {
            self.sheet.usual_way(rider).is_some_and(|way| way.is_affordable())
                && (has_dice_to_forgo || rider.action().forgoes_dice.is_none())
                && !(rider.action().needs_plain_attack && self.had_mode())
        });
        all
    }

    fn next_steps(&self) -> Vec<FollowUp> {
        let (rolled, sheet) = (&self.event.rolled, self.sheet);
        let mut all = self.after_attack().unwrap_or_default();
        let is_lost = self.event.again.as_ref().is_some_and(|again| again.keeps_concentration)
            && rolled.verdict == Some(Verdict::Failure)
            && sheet.is_concentrating();
        all.extend(sheet.rules.actions.concentration.as_ref().filter(|_| is_lost).map(|own| {
            let key = sheet.rules.conditions[own.condition.at].key.clone();
            next(FollowUpKind::LoseConcentration, PlayAction::Condition(key, false))
        }));
        // With a verdict, the refund has been settled as the dice fell.
        let unjudged = self.number().filter(|_| rolled.verdict.is_none());
        for usable in unjudged.into_iter().flat_map(|number| refundable(sheet, number, rolled)) {
            let action = PlayAction::Refund(usable.key());
            all.push(next(FollowUpKind::Refund(usable.into()), action));
        }
        all.extend(self.drain());
        all
    }

    /// Only the table knows how much of the damage a foe outside the roster took, so it is offered.
    fn drain(&self) -> Option<FollowUp> {
        let request = self.event.action.as_ref().filter(|_| self.is_damage())?;
        let drains = self.sheet.usable(&request.key, None)?.action().hit.as_ref()?.drains;
        let amount = self.event.rolled.portions.first()?.total / 2;
        (drains && amount > 0 && self.sheet.missing_health() > 0)
            .then(|| next(FollowUpKind::Drain(amount), PlayAction::Heal(amount)))
    }

    fn after_attack(&self) -> Option<Vec<FollowUp>> {
        let (critical, weapon) = (self.event.rolled.critical, self.weapon());
        let (damage, modes): (PlayAction, _) = match &self.event.action {
            _ if self.is_damage() => return None,
            Some(action) => {
                (UseRequest { stage: Stage::Damage { critical }, ..action.clone() }.into(), None)
            }
            None => {
                let number = self.sheet.damage(weapon.as_ref()?)?.0;
                let modes = self.sheet.modes_on_offer(&number);
                let request = RollRequest { critical, ..RollRequest::of(number) };
                let roll =
                    SheetRoll { request, follows_mode: self.had_mode(), ..SheetRoll::default() };
                (PlayAction::Roll(roll.into()), modes)
            }
        };
        let in_mode = |mode: &&crate::rules::Mode| {
            let kind = FollowUpKind::Damage { critical, mode: Some(mode.name.clone()) };
            Some(next(kind, damage.in_mode(&mode.name, self.sheet)?))
        };
        let mut all = vec![next(FollowUpKind::Damage { critical, mode: None }, damage.clone())];
        all.extend(modes.iter().flatten().filter_map(in_mode));
        for usable in self.riders() {
            all.push(match usable.action().is_rider() {
                true => next(FollowUpKind::Rider(usable.into()), damage.clone()),
                false => {
                    let weapon = weapon.as_ref().map(|weapon| weapon.id.clone());
                    let request = UseRequest { weapon, ..UseRequest::of(&usable) };
                    next(FollowUpKind::Use(usable.into()), request.into())
                }
            });
        }
        let is_miss = self.event.rolled.verdict == Some(Verdict::Miss);
        all.retain(|one| !is_miss || matches!(one.kind, FollowUpKind::Use(_)));
        Some(all)
    }

    /// None once the roll has used an effect up, which the same roll again would lack.
    fn amendments(&self) -> Option<Vec<FollowUp>> {
        let (RollEvent { rolled, again, action }, sheet) = (self.event, self.sheet);
        let (same, mode, riders, with) = match (again, action) {
            _ if !rolled.used_up.is_empty() => return None,
            (Some(roll), _) => {
                let same = PlayAction::Roll(roll.clone().into());
                (same, roll.request.mode.as_ref(), &roll.riders, &roll.request.with)
            }
            (None, Some(own)) => (own.clone().into(), None, &own.riders, &own.with),
            (None, None) => return None,
        };
        let (plain, same) = (same.clone(), same.with_dice(rolled.roll.faces()));
        let mut all = Vec::new();
        let is_new = |rider: &Usable| {
            rider.action().is_rider() && riders.iter().all(|own| own.key != rider.key())
        };
        let riders = if self.is_damage() { self.riders() } else { Vec::new() };
        all.extend(
            riders
                .into_iter()
                .filter(is_new)
                .map(|one| (FollowUpKind::Rider(one.into()), same.clone())),
        );
        let called_for = self.number().and_then(|number| sheet.called_for(number));
        let modes = self
            .number()
            .and_then(|number| sheet.modes_on_offer(number))
            .filter(|_| mode.is_none());
        for name in modes.iter().flatten().map(|mode| &mode.name) {
            let action = same.changed(|roll| roll.request.mode = Some(name.clone()), |_| ());
            let is_in_force = called_for.as_ref().is_some_and(|(own, _)| own.name == *name);
            all.extend((!is_in_force).then(|| (FollowUpKind::Mode(name.clone()), action)));
        }
        let (offers, sources) = match self.number() {
            Some(number) => (sheet.offers(number), sheet.sources_of(number)),
            None => sheet.offers_and_sources_on_hit(),
        };
        for offer in offers.into_iter().filter(|offer| !with.contains(&offer.name)) {
            let name = || offer.name.clone();
            let action =
                same.changed(|roll| roll.request.with.push(name()), |own| own.with.push(name()));
            all.push((FollowUpKind::With(offer), action));
        }
        for (usable, action) in again.iter().flat_map(|roll| second_chances(sheet, roll, rolled)) {
            all.push((FollowUpKind::SecondChance(usable.into()), action));
        }
        if self.is_damage() && !rolled.critical && sheet.has_critical_hits() {
            let stage = Stage::Damage { critical: true };
            let action = same.changed(|roll| roll.request.critical = true, |own| own.stage = stage);
            all.push((FollowUpKind::Critical, action));
        }
        let has_counted = |name: &SmolStr| {
            rolled.reasons.iter().any(|reason| reason.source == *name)
                || rolled.portions.iter().skip(1).any(|portion| portion.source == *name)
        };
        for name in sources.into_iter().filter(has_counted) {
            // Its dice go with it, or they would be dealt to whatever comes next.
            let others = rolled.portions.iter().filter(|portion| portion.source != name);
            let kept = others.flat_map(|portion| portion.faces.clone()).collect();
            let same = if self.is_damage() { &plain.clone().with_dice(kept) } else { &same };
            let action = same.changed(
                |roll| roll.request.without.push(name.clone()),
                |own| own.without.push(name.clone()),
            );
            all.push((FollowUpKind::Without(name), action));
        }
        Some(
            all.into_iter().map(|(kind, action)| FollowUp { kind, action, amends: true }).collect(),
        )
    }
}
