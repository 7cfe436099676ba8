//! Listing a creature's choices, by trying each of its actions out on its sheet.

use std::collections::BTreeSet;

use smol_str::SmolStr;

use super::choice::{Choice, ChoiceId, OUTCOMES, Timing};
use super::status::{Active, StatusId, Statuses};
use crate::fight::moves::Means;
use crate::fight::offers::{Limits, Whom, request_for, ways_by_activation, whom};
use crate::fight::state::Creature;
use crate::roster::{Delivery, Lasting, PlayEvent, UseRequest};
use crate::rules::compendium::{Action, Activation, Recovery, Shape};
use crate::rules::{
    Casting, Cost, Counter as SheetCounter, Payment, PowerKind, Sheet, Usable, Way, Weapon,
};

/// Points of a pool that heals, such as a paladin's, that are spent at once.
const POINTS_TO_HEAL: i64 = 5;
/// A spell that lasts is tried with only so many kinds of slot, the lowest first.
const SLOTS_FOR_LASTING: usize = 2;
/// The types of creature that an action's words may limit it to.
const TYPES: [&str; 5] = ["humanoid", "beast", "undead", "plant", "giant"];

/// Something that is spent.
#[derive(Clone, Debug, PartialEq)]
pub enum Counter {
    OnSheet(Cost),
    /// With the key of its action, and the least face that brings it back.
    Recharge(SmolStr, i32),
    Legendary,
    /// It is back each turn. With the key of its action.
    EachTurn(SmolStr),
}

pub struct Listing<'a> {
    pub creature: &'a Creature,
    pub statuses: &'a mut Statuses,
    pub choices: Vec<Choice>,
    pub counters: Vec<Counter>,
}

impl Listing<'_> {
    /// `kept` are the spells that the creature is keeping going already.
    pub fn list(&mut self, kept: impl Iterator<Item = StatusId>) {
        let creature = self.creature;
        let sheet = creature.sheet();
        for weapon in sheet.weapons().iter().filter(|_| creature.monster().is_none()) {
            self.add_weapon(&sheet, weapon);
        }
        let is_own =
            |one: &Usable| !matches!(one.power.kind, PowerKind::Common) && !one.action().is_rider();
        for usable in sheet.usables().into_iter().filter(is_own) {
            self.add_action(creature, &sheet, &usable, None);
        }
        let keepers = self.choices.iter().filter_map(|choice| Some(choice.keeper?.status));
        for keeper in keepers.chain(kept).collect::<BTreeSet<_>>() {
            let goes_on = |content: &std::sync::Arc<crate::rules::compendium::CompendiumEntry>| {
                content.actions.len() > 1
            };
            if self
                .statuses
                .as_effect(keeper)
                .is_some_and(|one| one.caster.is_none() && one.content().is_some_and(goes_on))
            {
                self.add_later_actions(keeper);
            }
        }
    }

    /// What can be done with a spell while it lasts. Of what takes no time, that is only what the
    /// casting itself rolled, as a wall or a cloud does to those in it.
    fn add_later_actions(&mut self, keeper: StatusId) {
        let rules = self.creature.rules.clone();
        let character = self.statuses.put_on(&self.creature.character, &[keeper], &rules).into();
        let creature = Creature { character, rules };
        let sheet = creature.sheet();
        let mut later = sheet.usables();
        later.retain(|one| matches!(one.power.kind, PowerKind::Ongoing(_)));
        let first_free = later.iter().position(|one| one.action().activation == Activation::Free);
        for (at, usable) in later.iter().enumerate() {
            let is_hazard = first_free == Some(at)
                && usable.power.content.actions[0].outcomes().next().is_none();
            if is_hazard || usable.action().activation != Activation::Free {
                self.add_action(&creature, &sheet, usable, Some(keeper));
            }
        }
    }

    fn add_weapon(&mut self, sheet: &Sheet, weapon: &Weapon) {
        let situations = sheet.situations_of_weapon(weapon);
        let mut own = Choice::new(Means::Weapon(weapon.id.clone()), Timing::Action, situations);
        own.weapon = Some(weapon.id.clone());
        for usable in sheet.riders(Some(weapon)) {
            let action = usable.action();
            let is_plain = action.is_rider()
                && action.forgoes_dice.is_none()
                && !action.needs_plain_attack
                && !action.concentration
                && action
                    .outcomes()
                    .all(|(key, outcome)| key == "result" || outcome.amounts().next().is_none());
            for way in sheet.ways(&usable).into_iter().filter(|way| is_plain && way.is_affordable())
            {
                let request =
                    UseRequest { weapon: own.weapon.clone(), ..request_for(&usable, &way) };
                let Some(rider) = self.tried(self.creature, sheet, &usable, way, request) else {
                    continue;
                };
                own.riders.push(self.add(Choice {
                    weapon: own.weapon.clone(),
                    situations,
                    ..rider
                }));
            }
        }
        self.add(own);
    }

    fn add(&mut self, choice: Choice) -> ChoiceId {
        self.choices.push(choice);
        self.choices.len() - 1
    }

    fn add_action(
        &mut self,
        creature: &Creature,
        sheet: &Sheet,
        usable: &Usable,
        needs: Option<StatusId>,
    ) {
        let action = usable.action();
        let companions = usable.companions();
        let does_something =
            action.outcomes().any(|(_, one)| one.lasts() || one.amounts().next().is_some())
                || !companions.is_empty()
                || !action.multiattack.is_empty()
                || action.strikes.is_some()
                || action.cost.is_some();
        if !does_something || !is_understood(usable) {
            return;
        }
        let lasts = action.concentration
            || action.outcomes().all(|(_, one)| one.amounts().next().is_none());
        for (activation, mut ways) in ways_by_activation(sheet, usable) {
            let timing = match activation {
                Activation::Action => Timing::Action,
                Activation::BonusAction => Timing::Bonus,
                Activation::Free => Timing::Free,
                Activation::LegendaryAction => Timing::Legendary,
                Activation::Reaction => Timing::Reaction,
                _ => continue,
            };
            ways.retain(Way::is_affordable);
            ways.truncate(if lasts { SLOTS_FOR_LASTING } else { ways.len() });
            for way in ways {
                let times =
                    action.any_number.then(|| way.times_affordable().min(POINTS_TO_HEAL) as u32);
                let request = UseRequest { times, ..request_for(usable, &way) };
                let tried = self.tried(creature, sheet, usable, way, request);
                tried.map(|choice| self.add(Choice { timing, needs, ..choice }));
            }
        }
    }

    /// The choice, with what it leaves on whom, unless the sheet refuses it.
    fn tried(
        &mut self,
        creature: &Creature,
        sheet: &Sheet,
        usable: &Usable,
        way: Way,
        request: UseRequest,
    ) -> Option<Choice> {
        let (action, rules, casting) =
            (usable.action(), &creature.rules, Casting::plain(usable, &way));
        let timing = if action.activation == Activation::BonusAction {
            Timing::Bonus
        } else {
            Timing::Joins
        };
        let mut choice = Choice {
            costs: self.costs(usable, &way, request.times.unwrap_or(1)),
            slot: if matches!(way.payment, Payment::Slot(_)) { way.slot } else { 0 },
            is_helpful: action.is_helpful(),
            is_for_others: action.for_others,
            rays: casting.repeats() as usize,
            needs_concentration: action.concentration,
            creature_type: only_type(action),
            targets: match whom(usable) {
                Whom::Oneself => 0,
                _ if action.attack.is_some() || casting.repeats() > 1 => 1,
                _ => caught_by(usable)
                    .or(sheet.most_targets(&casting).map(|most| most as usize))
                    .unwrap_or(1),
            },
            ..Choice::new(Means::Action(request.clone().into()), timing, usable.situations())
        };
        let lasts =
            action.duration.is_some() || action.outcomes().any(|(_, outcome)| outcome.lasts());
        let companion = usable
            .companions()
            .into_iter()
            .next()
            .filter(|one| one.action().is_rolled() || !action.is_rolled());
        let on = |target: &str| {
            let request = UseRequest {
                targets: vec![target.into()],
                aims: Some(Vec::new()),
                ..request.clone()
            };
            creature.character.apply(rules, &request.into()).ok()
        };
        let new_effect = |after: &crate::roster::Character| {
            let had = &creature.character.details().effects;
            after
                .details()
                .effects
                .iter()
                .find(|one| had.iter().all(|old| old.id != one.id))
                .cloned()
        };
        if choice.is_helpful && lasts && !choice.is_for_others {
            let own = new_effect(&on(creature.id().as_str())?.0)?;
            let [keeper, under] = self.statuses.own_effect(&own, rules);
            (choice.keeper, choice.leaves_on_user) = (keeper, under.into_iter().collect());
        }
        if choice.targets > 0 && (lasts || companion.is_some()) {
            let (after, events) = on("another")?;
            choice.keeper =
                new_effect(&after).and_then(|own| self.statuses.own_effect(&own, rules)[0]);
            let delivery_of = |usable: &Usable| {
                events.0.iter().find_map(|event| match event {
                    PlayEvent::Reaches(_, delivery) if delivery.effect.action == usable.at => {
                        Some(delivery)
                    }
                    _ => None,
                })
            };
            choice.leaves = self.leaves(delivery_of(usable)?);
            if let Some((next, delivery)) =
                companion.and_then(|one| Some((delivery_of(&one)?, one))).map(|(a, b)| (b, a))
            {
                let joined = Choice::new(choice.means.clone(), Timing::Joins, next.situations());
                let leaves = self.leaves(delivery);
                choice.companion =
                    Some(self.add(Choice { leaves, action: Some((next, way.clone())), ..joined }));
            }
        }
        Some(Choice { action: Some((usable.clone(), way)), ..choice })
    }

    fn leaves(&mut self, delivery: &Delivery) -> [(Vec<Active>, usize); 4] {
        let rules = &self.creature.rules;
        OUTCOMES.map(|key| {
            let actives = match delivery
                .lasting(key, rules, |dice| dice.odds().map_or(1, |odds| odds.mean() as i64))
            {
                Lasting::Conditions(keys) => {
                    keys.iter().map(|key| self.statuses.condition(key)).collect()
                }
                Lasting::Effect(effect) => vec![self.statuses.effect(&effect, rules)],
            };
            let outcome = delivery.effect.source_action().and_then(|action| action.outcome(key));
            let too_large = (0..rules.encounters.sizes.len())
                .find(|size| outcome.is_some_and(|one| !one.fits(Some(*size), rules)));
            (actives, too_large.map_or(usize::MAX, |size| size.saturating_sub(1)))
        })
    }

    fn costs(&mut self, usable: &Usable, way: &Way, times: u32) -> Vec<(usize, i32)> {
        let (limits, giver) = (Limits::of(usable, way), way.source.as_ref().unwrap_or(usable));
        let small = |amount: i64| amount.clamp(0, 1_000_000) as i32;
        let on_sheet = way.costs.iter().map(|cost| {
            (
                Counter::OnSheet(Cost { amount: 1, ..cost.clone() }),
                small(cost.amount * i64::from(times)),
            )
        });
        let least = small(giver.action().recharge.unwrap_or(0).into());
        let recharge = limits.recharge.map(|(key, _)| (Counter::Recharge(key, least), 1));
        let legendary =
            (limits.legendary > 0).then(|| (Counter::Legendary, small(limits.legendary.into())));
        let uses = giver.action().uses.as_ref().or(giver.power.content.uses.as_ref());
        let each_turn =
            uses.filter(|uses| matches!(uses.recovers, Recovery::Turn | Recovery::Round));
        let all = on_sheet
            .chain(recharge)
            .chain(legendary)
            .chain(each_turn.map(|_| (Counter::EachTurn(giver.key()), 1)));
        all.map(|(counter, amount)| (self.counter(counter), amount)).collect()
    }

    pub fn counter(&mut self, counter: Counter) -> usize {
        let is_it = |known: &Counter| match (known, &counter) {
            (Counter::OnSheet(known), Counter::OnSheet(new)) => known.counter == new.counter,
            _ => *known == counter,
        };
        self.counters.iter().position(is_it).unwrap_or_else(|| {
            self.counters.push(counter);
            self.counters.len() - 1
        })
    }
}

impl Counter {
    pub fn is_resource(&self, resource: usize) -> bool {
        matches!(self, Self::OnSheet(cost) if cost.counter == SheetCounter::Resource(resource))
    }
}

/// Whether leaving out what a battle cannot do with an action still leaves the action.
fn is_understood(usable: &Usable) -> bool {
    let action = usable.action();
    let is_beyond = action.outcomes().any(|(_, one)| {
        one.form.is_some()
            || one.blocks.is_some()
            || one.heals_up_to.is_some()
            || one.slots_back.is_some()
            || action.is_helpful() && (!one.restores.is_empty() || one.temporary_hp.is_some())
            // Only the words say whom it works on, as with a spell that fells the weak.
            || !action.is_rolled() && (!one.only.is_empty() || !action.is_helpful() && one.lasts())
            || !action.is_rolled() && one.damage.first().is_some_and(|first| !first.only.is_empty())
    });
    // What ends such a condition, or what else it means, is in the words, as with a banishment.
    let is_open_ended = action.concentration
        && !usable.power.content.note.is_empty()
        && action.failure.as_ref().is_some_and(|one| {
            !one.conditions.is_empty()
                && one.repeat_save.is_empty()
                && one.duration.is_none()
                && !one.ends_on_damage
        });
    let waits = action.activation != Activation::Reaction
        && !action.trigger.is_empty()
        && !action.is_helpful();
    let is_later = matches!(usable.power.kind, PowerKind::Ongoing(_));
    !is_beyond
        && !is_open_ended
        && action.amends.is_none()
        && (!waits || is_later || action.outcomes().next().is_none())
        && !usable.power.content.actions.iter().any(|one| one.follows_end)
}

/// How many an area is taken to catch, by its size. A spell's later actions have its area.
fn caught_by(usable: &Usable) -> Option<usize> {
    let casting =
        usable.power.content.actions.first().filter(|_| usable.power.content.spell.is_some());
    let area = usable.action().area.or(casting.and_then(|casting| casting.area))?;
    let feet_for_each = match area.shape {
        Shape::Cone | Shape::Cube | Shape::Square => 10,
        Shape::Line | Shape::Wall => 30,
        Shape::Sphere | Shape::Cylinder | Shape::Circle | Shape::Emanation => 5,
    };
    let caught = area.size.div_ceil(feet_for_each).max(1);
    Some(usable.action().targets.map_or(caught, |most| most.min(caught)) as usize)
}

fn only_type(action: &Action) -> Option<SmolStr> {
    let words = action.target.to_lowercase();
    let first_words = || words.split(' ').take(2);
    TYPES
        .into_iter()
        .find(|one| first_words().any(|word| word.trim_end_matches('s') == *one))
        .map(Into::into)
}
