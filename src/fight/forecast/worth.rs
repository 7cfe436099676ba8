//! Weighing each choice before any battle, in points of damage dealt or spared.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::cast::{Cast, Kind};
use super::choice::{Amount, Choice, ChoiceId, FAILURE, HIT, Numbers, SUCCESS, Timing, source_of};
use super::listing::Counter;
use super::profile::Profile;
use super::routine::{MOST_ROUNDS_AHEAD, Repertoire, Routine, Worth};
use super::status::{Active, StatusId};
use crate::fight::offers::{MOST_ATTACKS, multiattack};
use crate::roster::Side;

/// What is held against each level of a slot, and against any other use that runs out.
const PRICE_OF_A_LEVEL: f32 = 2.0;
const PRICE_OF_A_USE: f32 = 1.0;
/// The rounds that something is taken to last, if one roll uses it up or its bearer gets up from it.
const BRIEF: f32 = 0.4;
/// The same, if damage or breaking free ends it.
const FRAGILE: f32 = 1.5;

pub struct Scales<'a> {
    cast: &'a Cast,
    /// By kind, the attacks that it can make every round, and what they deal.
    usual: Vec<(Vec<ChoiceId>, f32)>,
    known: RefCell<FxHashMap<(usize, StatusId), f32>>,
}

impl<'a> Scales<'a> {
    pub fn new(cast: &'a Cast) -> Self {
        let mut scales = Self { cast, usual: Vec::new(), known: RefCell::default() };
        for (kind, own) in cast.kinds.iter().enumerate() {
            let is_usual = |one: &Routine| {
                let first = &own.choices[one.first()];
                one.timing == Timing::Action
                    && first.costs.is_empty()
                    && first.needs.is_none()
                    && !first.is_helpful
            };
            let (plain, enemy) = (scales.plain(kind), scales.plain(scales.enemy_of(kind)));
            let all = scales.routines(kind).into_iter().filter(is_usual);
            let all = all.map(|one| (scales.damage(kind, &one.steps, plain, enemy), one.steps));
            let (damage, steps) = all.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            scales.usual.push((steps, damage));
        }
        scales
    }

    /// What a side deals in a round without spending anything.
    pub fn damage_a_round(&self, side: Side) -> f32 {
        let members = self.cast.members.iter().filter(|one| self.cast.kinds[one.kind].side == side);
        members.map(|one| self.usual[one.kind].1).sum()
    }

    fn plain(&self, kind: usize) -> &'a Profile {
        self.cast.profile(kind, [].into_iter())
    }

    /// The kind of the toughest on the other side, which stands for them all.
    fn enemy_of(&self, kind: usize) -> usize {
        let Cast { kinds, members, .. } = self.cast;
        let enemies = members.iter().filter(|one| kinds[one.kind].side != kinds[kind].side);
        enemies.max_by_key(|one| one.most_health).map_or(kind, |one| one.kind)
    }

    fn numbers(&self, kind: usize, at: ChoiceId, user: &'a Profile) -> Option<&'a Numbers> {
        user.numbers(at, &self.cast.kinds[kind].choices[at], &self.cast.statuses)
    }

    /// By outcome, how likely it is.
    fn chances(&self, choice: &Choice, numbers: &Numbers, target: &Profile) -> [f32; 4] {
        let called = target.attacked[usize::from(choice.is_ranged())].0;
        let hit = numbers
            .attack
            .as_ref()
            .map_or(1.0, |one| one.chance(one.modes[0] | called, target.armor_class));
        let save =
            numbers.save.and_then(|save| Some((target.save(save, &self.cast.statuses)?, save.dc)));
        let (passes, fails) = save.map_or((0.0, 0.0), |(test, dc)| {
            let passes = test.chance(test.modes[0], dc);
            (passes, 1.0 - passes)
        });
        [hit, hit * fails, hit * passes, 1.0]
    }

    fn damage(&self, kind: usize, steps: &[ChoiceId], user: &'a Profile, target: &Profile) -> f32 {
        let of_step = |at: &ChoiceId| {
            let (choice, numbers) =
                (&self.cast.kinds[kind].choices[*at], self.numbers(kind, *at, user)?);
            let mut shares = self.chances(choice, numbers, target);
            shares[FAILURE] += if numbers.is_half_on_success { shares[SUCCESS] / 2.0 } else { 0.0 };
            let is_certainly_critical = target.is_helpless && !choice.is_ranged();
            let of_ray = numbers.parts[0].iter().map(|part| {
                let Amount::Damage(bit) = part.amount else { return 0.0 };
                let dice = &part.dice[usize::from(is_certainly_critical && part.outcome == HIT)];
                let through = target.defend(4, bit, source_of(choice.situations)) as f32 / 4.0;
                // Armour never stops the highest rolls altogether.
                let mean =
                    (dice.mean() * through - target.armor as f32).max(dice.mean() * through / 10.0);
                mean.max(0.0) * shares[part.outcome]
            });
            let later =
                choice.companion.map_or(0.0, |next| self.damage(kind, &[next], user, target));
            Some(of_ray.sum::<f32>() * choice.rays as f32 + later)
        };
        if user.can_act { steps.iter().filter_map(of_step).sum() } else { 0.0 }
    }

    /// How much better off one of that kind is each round for a status.
    fn gain_from(&self, kind: usize, status: StatusId) -> f32 {
        *self.known.borrow_mut().entry((kind, status)).or_insert_with(|| {
            let (enemy, side) = (self.enemy_of(kind), self.cast.kinds[kind].side);
            let (plain, under, foe) = (
                self.plain(kind),
                self.cast.profile(kind, [status].into_iter()),
                self.plain(enemy),
            );
            let dealt = self.damage(kind, &self.usual[kind].0, under, foe) - self.usual[kind].1;
            let [before, after] =
                [plain, under].map(|own| self.damage(enemy, &self.usual[enemy].0, foe, own));
            let allies = self
                .cast
                .members
                .iter()
                .filter(|one| self.cast.kinds[one.kind].side == side)
                .count();
            let share = self.damage_a_round(side.other()) / allies as f32;
            dealt - share * (after - before) / before.max(0.1)
        })
    }

    fn rounds_of(&self, active: &Active, kind: usize) -> f32 {
        let outcome =
            self.cast.statuses.as_effect(active.status).and_then(|effect| effect.outcome());
        let is_lying =
            self.cast.kinds[kind].lying.as_ref().is_some_and(|(lying, _)| *lying == active.status);
        let most = match outcome {
            _ if is_lying => BRIEF,
            Some(outcome) if outcome.once => BRIEF,
            Some(outcome) if outcome.ends_on_damage || outcome.escape_dc.is_some() => FRAGILE,
            _ if active.rounds == 0 => MOST_ROUNDS_AHEAD,
            _ => (active.rounds - u32::from(active.rounds == 2)) as f32,
        };
        let test = active.repeat.and_then(|one| {
            Some((self.plain(kind).save(one.save, &self.cast.statuses)?, one.save.dc))
        });
        let until_saved =
            test.map_or(f32::MAX, |(test, dc)| 1.0 / test.chance(test.modes[0], dc).max(0.1));
        most.min(until_saved).min(MOST_ROUNDS_AHEAD)
    }

    /// What one choice is worth on one of the `target` kind.
    fn worth(&self, kind: usize, at: ChoiceId, target: usize) -> Worth {
        let (own, other) = (&self.cast.kinds[kind], &self.cast.kinds[target]);
        let (choice, mut worth) = (&own.choices[at], Worth::default());
        let user = self.cast.profile(kind, choice.needs.into_iter());
        let is_for_it = choice.is_helpful == (own.side == other.side)
            && (choice.targets > 0 || target == kind)
            && choice.creature_type.as_ref().is_none_or(|only| *only == other.creature_type);
        let Some(numbers) = self.numbers(kind, at, user).filter(|_| is_for_it) else {
            return worth;
        };
        let mut add = |each_round: f32, rounds: f32| {
            worth.each_round += each_round;
            worth.rounds = worth.rounds.max(if each_round > 0.0 { rounds } else { 0.0 });
        };
        if choice.is_helpful {
            let left = if target == kind { &choice.leaves_on_user } else { &choice.leaves[3].0 };
            left.iter().for_each(|one| {
                add(self.gain_from(target, one.status), self.rounds_of(one, target))
            });
            return worth;
        }
        for step in [choice].into_iter().chain(choice.companion.map(|next| &own.choices[next])) {
            let numbers = if std::ptr::eq(step, choice) {
                Some(numbers)
            } else {
                choice.companion.and_then(|next| self.numbers(kind, next, user))
            };
            let Some(chances) =
                numbers.map(|numbers| self.chances(step, numbers, self.plain(target)))
            else {
                continue;
            };
            for ((left, largest), chance) in step.leaves.iter().zip(chances) {
                for one in left.iter().filter(|_| other.size <= *largest) {
                    add(-self.gain_from(target, one.status) * chance, self.rounds_of(one, target));
                }
            }
        }
        // A spell that goes on striking is worth its later rounds too, unless they take the action.
        let keeper = choice.keeper.map(|keeper| keeper.status);
        let is_later =
            |one: &Choice| keeper.is_some() && one.needs == keeper && one.timing != Timing::Action;
        if let Some(later) = own.choices.iter().position(is_later) {
            let user = self.cast.profile(kind, keeper.into_iter());
            add(self.damage(kind, &[later], user, self.plain(target)), MOST_ROUNDS_AHEAD - 1.0);
        }
        Worth { at_once: self.damage(kind, &[at], user, self.plain(target)), ..worth }
    }

    /// Every routine of a kind, not yet weighed.
    fn routines(&self, kind: usize) -> Vec<Routine> {
        let (own, enemy) = (&self.cast.kinds[kind], self.plain(self.enemy_of(kind)));
        let sheet = own.creature.sheet();
        let hardest = |among: &mut dyn Iterator<Item = ChoiceId>| {
            let dealt = among.map(|at| (self.damage(kind, &[at], self.plain(kind), enemy), at));
            dealt.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|(_, at)| at)
        };
        let places = || 0..own.choices.len();
        let routine = |at: ChoiceId| {
            let choice = &own.choices[at];
            let times = |count: i64| count.clamp(1, MOST_ATTACKS.into()) as usize;
            let (opener, steps) = match choice.usable() {
                None => (None, vec![at; times(sheet.attacks_per_action())]),
                Some(usable) if usable.action().strikes.is_some() => {
                    let ids: Vec<_> = sheet
                        .weapons_to_strike_with(usable)
                        .into_iter()
                        .map(|one| Some(one.id))
                        .collect();
                    let is_one = |at: &ChoiceId| {
                        own.choices[*at].action.is_none() && ids.contains(&own.choices[*at].weapon)
                    };
                    (
                        Some(at),
                        vec![
                            hardest(&mut places().filter(is_one))?;
                            times(sheet.strike_count(usable))
                        ],
                    )
                }
                Some(usable) if !usable.action().multiattack.is_empty() => {
                    let of_part = |parts: Vec<_>| {
                        let is_one = |one: &Choice| {
                            one.targets == 1 && one.usable().is_some_and(|own| parts.contains(own))
                        };
                        hardest(&mut places().filter(|at| is_one(&own.choices[*at])))
                    };
                    (Some(at), multiattack(usable).into_iter().filter_map(of_part).collect())
                }
                Some(_) => (None, vec![at]),
            };
            let left =
                choice.leaves_on_user.iter().chain(choice.leaves.iter().flat_map(|(left, _)| left));
            let is_limited =
                choice.costs.iter().any(|(at, _)| matches!(own.counters[*at], Counter::OnSheet(_)));
            let price = PRICE_OF_A_LEVEL * choice.slot as f32
                + if is_limited { PRICE_OF_A_USE } else { 0.0 };
            let leaves = left.map(|one| one.status).next();
            (!steps.is_empty()).then(|| Routine {
                timing: choice.timing,
                opener,
                steps,
                worth: Vec::new(),
                leaves,
                price,
                bound: 0.0,
                is_obvious: false,
            })
        };
        let is_taken_alone = |at: &ChoiceId| {
            let choice = &own.choices[*at];
            (choice.timing as usize) < 4
                && choice.usable().is_none_or(|one| !one.action().is_rider())
        };
        places().filter(is_taken_alone).filter_map(routine).collect()
    }

    fn weigh(&self, kind: usize, routine: &mut Routine) {
        let own = &self.cast.kinds[kind];
        let weapon = &own.choices[routine.steps[0]];
        let is_free = |at: &&ChoiceId| own.choices[**at].slot == 0 && !own.choices[**at].is_helpful;
        for target in 0..self.cast.kinds.len() {
            let mut sum = Worth::default();
            for run in routine.steps.chunk_by(|a, b| a == b) {
                let one = self.worth(kind, run[0], target);
                sum.at_once += one.at_once * run.len() as f32;
                (sum.each_round, sum.rounds) =
                    (sum.each_round + one.each_round, sum.rounds.max(one.rounds));
            }
            let riders = weapon
                .riders
                .iter()
                .filter(is_free)
                .map(|at| self.worth(kind, *at, target).at_once);
            sum.at_once += if sum.at_once > 0.0 { riders.sum::<f32>() / 2.0 } else { 0.0 };
            routine.worth.push(sum);
        }
        let best = routine
            .worth
            .iter()
            .map(|one| one.at_once + one.each_round.max(0.0) * one.rounds)
            .fold(0.0, f32::max);
        routine.bound =
            best * weapon.targets.clamp(1, self.cast.members.len()) as f32 - routine.price;
    }

    pub fn repertoire(&self, kind: usize) -> Repertoire {
        let (own, plain, mut all) =
            (&self.cast.kinds[kind], self.plain(kind), Repertoire::default());
        for mut routine in self.routines(kind) {
            self.weigh(kind, &mut routine);
            if routine.bound > 0.0 {
                all.routines[routine.timing as usize].push(routine);
            }
        }
        for all in &mut all.routines {
            all.sort_by(|a, b| b.bound.total_cmp(&a.bound));
            if let Some((first, others)) = all.split_first_mut() {
                first.is_obvious = self.is_obvious(own, first, others);
            }
        }
        let extra_action = own.creature.rules.encounters.extra_action.as_ref();
        for (at, choice) in own.choices.iter().enumerate() {
            let numbers = self.numbers(kind, at, plain).filter(|_| choice.needs.is_none());
            let heals = numbers
                .is_some_and(|one| one.parts[0].iter().any(|part| part.amount == Amount::Healing));
            match choice.timing {
                Timing::Action | Timing::Bonus
                    if heals && choice.is_helpful && choice.keeper.is_none() =>
                {
                    all.heals.extend((choice.targets > 0).then_some(at));
                    let is_cheap =
                        choice.timing == Timing::Bonus && choice.targets == 0 && choice.slot == 0;
                    all.second_winds.extend(is_cheap.then_some(at));
                }
                Timing::Reaction if choice.targets == 0 => {
                    all.guards.extend(self.guard(kind, choice).map(|gain| (at, gain)))
                }
                Timing::Free if extra_action.is_some_and(|one| spends(own, choice, one.at)) => {
                    all.extra_action = Some(at)
                }
                _ => {}
            }
            let is_good = |target| {
                let worth = self.worth(kind, at, target);
                worth.at_once + worth.each_round > 0.0
            };
            let is_rider = choice.weapon.is_some() && choice.action.is_some();
            all.is_good_rider.push(is_rider && (0..self.cast.kinds.len()).any(is_good));
        }
        all.heals
            .sort_by_key(|at| (own.choices[*at].timing != Timing::Bonus, own.choices[*at].slot));
        all
    }

    fn is_obvious(&self, own: &Kind, first: &Routine, others: &[Routine]) -> bool {
        let is_one_blow = |routine: &Routine| {
            let choice = &own.choices[routine.steps[0]];
            !choice.is_helpful && choice.targets == 1
        };
        let is_best_on = |(enemy, _): (usize, &Kind)| {
            let best = first.worth[enemy].at_once;
            best > 0.0
                && others.iter().all(|other| {
                    other.steps.len() <= first.steps.len()
                        && other.worth[enemy].at_once <= best
                        && other.worth[enemy].each_round <= 0.0
                })
        };
        let choice = &own.choices[first.first()];
        choice.costs.is_empty()
            && (choice.slot, choice.needs) == (0, None)
            && choice.keeper.is_none()
            && !choice.needs_concentration
            && is_one_blow(first)
            && others.iter().all(is_one_blow)
            && self
                .cast
                .kinds
                .iter()
                .enumerate()
                .filter(|(_, one)| one.side != own.side)
                .all(is_best_on)
    }

    fn guard(&self, kind: usize, choice: &Choice) -> Option<i32> {
        let under = self.cast.profile(kind, [choice.leaves_on_user.first()?.status].into_iter());
        let gain = under.armor_class - self.plain(kind).armor_class;
        (gain > 0 || !under.used_by_blow.is_empty() && under.defend(2, 1, 0) < 2)
            .then_some(gain.max(0))
    }
}

fn spends(kind: &Kind, choice: &Choice, resource: usize) -> bool {
    choice.costs.iter().any(|(at, _)| kind.counters[*at].is_resource(resource))
}
