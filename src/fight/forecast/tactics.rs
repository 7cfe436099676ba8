//! What everybody in a battle decides to do with their turn.

use super::battle::{Battle, Set};
use super::blows::Allowance;
use super::choice::{Choice, ChoiceId, Timing, Verdict};
use super::routine::{MOST_ROUNDS_AHEAD, Routine};
use crate::dice::Chance;
use crate::fight::moves::Move;
use crate::fight::state::Standing;
use crate::roster::{PlayAction, Side};

/// A routine, and whom it is for.
type Plan<'m> = (&'m Routine, Set);

impl<'m> Battle<'m> {
    /// Says whether it did anything to anybody.
    pub fn take_turn(&mut self, who: usize) -> bool {
        let (mut turn, all) =
            (Allowance { action: true, bonus: true, slot: true }, self.fighters[who].repertoire);
        if !self.is_able(who) {
            return false;
        }
        if self.affected.has(who) {
            self.stand_up(who);
        }
        self.raise_the_fallen(who, &mut turn);
        let [_, bonus, free, _] = &all.routines;
        let mut target = self.pick_target(who);
        // What the action will need is kept from the bonus action, which may have to come first.
        let mut action = self.plan(who, Timing::Action, target, turn).filter(|_| turn.action);
        if !bonus.is_empty() || !free.is_empty() {
            let first = action.map(|(routine, _)| self.choice(who, routine.first()));
            let spare =
                Allowance { slot: turn.slot && first.is_none_or(|one| one.slot == 0), ..turn };
            for timing in [Timing::Free, Timing::Bonus]
                .into_iter()
                .filter(move |one| *one == Timing::Free || spare.bonus)
            {
                let Some(plan) = self.plan(who, timing, target, spare) else { continue };
                let choice = self.choice(who, plan.0.first());
                let clashes =
                    choice.needs_concentration && first.is_some_and(|one| one.needs_concentration);
                if !clashes && (choice.is_helpful || timing == Timing::Free) {
                    self.carry_out(who, plan, &mut turn);
                    if !self.is_able(who) {
                        return true;
                    }
                    target = self.keep_or_pick(who, target);
                    action = self.plan(who, Timing::Action, target, turn).filter(|_| turn.action);
                }
            }
        }
        if action.is_none() && turn.action {
            let others = self.enemies(who).without(target);
            action =
                others.into_iter().find_map(|other| self.plan(who, Timing::Action, other, turn));
        }
        action.inspect(|plan| self.carry_out(who, *plan, &mut turn));
        if !bonus.is_empty() || all.extra_action.is_some() || !all.second_winds.is_empty() {
            self.finish_turn(who, target, &mut turn);
        }
        !turn.action || !turn.bonus
    }

    fn finish_turn(&mut self, who: usize, target: usize, turn: &mut Allowance) {
        let all = self.fighters[who].repertoire;
        if let Some(at) = all
            .extra_action
            .filter(|at| self.is_able(who) && self.can_pay(who, self.choice(who, *at)))
        {
            let target = self.keep_or_pick(who, target);
            if let Some(plan) =
                self.plan(who, Timing::Action, target, Allowance { slot: false, ..*turn })
            {
                self.open(who, at);
                self.carry_out(who, plan, turn);
            }
        }
        if !turn.bonus || !self.is_able(who) {
            return;
        }
        let is_hurt = self.fighters[who].health.now * 2 <= self.model.cast.members[who].most_health;
        if is_hurt && all.second_winds.iter().any(|at| self.take(who, *at, Set::of(who), turn)) {
            return turn.bonus = false;
        }
        let target = self.keep_or_pick(who, target);
        self.plan(who, Timing::Bonus, target, *turn)
            .inspect(|plan| self.carry_out(who, *plan, turn));
    }

    /// One legendary action, as another's turn ends.
    pub fn take_legendary_action(&mut self, who: usize) {
        if self.is_able(who) {
            let (mut turn, target) =
                (Allowance { action: false, bonus: false, slot: true }, self.pick_target(who));
            self.plan(who, Timing::Legendary, target, turn)
                .inspect(|plan| self.carry_out(who, *plan, &mut turn));
        }
    }

    #[inline]
    fn is_able(&self, who: usize) -> bool {
        let fighter = &self.fighters[who];
        fighter.health.standing == Standing::Up && fighter.profile.can_act && !self.is_decided()
    }

    fn enemies(&self, who: usize) -> Set {
        self.standing[1 - self.fighters[who].side]
    }

    pub fn saves_slots(&self, who: usize) -> bool {
        self.fighters[who].kind.side == Side::Party
            && self.model.fight.encounter.tactics.saves_slots
    }

    fn stand_up(&mut self, who: usize) {
        let fighter = &self.fighters[who];
        if let Some((lying, key)) = &fighter.kind.lying
            && fighter.profile.can_move
            && self.has(who, *lying)
        {
            self.remove_all(who, &[*lying]);
            let id = &self.model.cast.members[who].id;
            self.note(|_| Move::Play(vec![id.clone()], PlayAction::Condition(key.clone(), false)));
        }
    }

    #[inline]
    fn raise_the_fallen(&mut self, who: usize, turn: &mut Allowance) {
        let (heals, side) = (&self.fighters[who].repertoire.heals, self.fighters[who].side);
        if heals.is_empty() {
            return;
        }
        let is_fallen = |at: &usize| {
            let other = &self.fighters[*at];
            other.side == side
                && other.health.overflow == 0
                && matches!(other.health.standing, Standing::Dying | Standing::Down)
        };
        let fallen = (0..self.fighters.len())
            .filter(is_fallen)
            .fold(Set::default(), |all, at| Set(all.0 | 1 << at));
        for at in heals.iter().filter(|_| !fallen.is_empty()) {
            let choice = self.choice(who, *at);
            if self.take(who, *at, first(fallen, choice.targets), turn) {
                return turn.spend(choice.timing);
            }
        }
    }

    /// The party, and foes that focus, go for the weakest. Nobody wakes a sleeper while another is awake.
    #[inline]
    fn pick_target(&mut self, who: usize) -> usize {
        let mut enemies = self.enemies(who);
        let sleepers = Set(enemies.0 & self.affected.0)
            .filter(|at| !self.fighters[*at].profile.ended_by_damage.is_empty());
        let awake = sleepers.fold(enemies, Set::without);
        enemies = if awake.is_empty() { enemies } else { awake };
        // Both ways go through all the enemies, since a branch on a random number is slow.
        if self.fighters[who].side == Side::Party as usize
            || self.model.fight.encounter.tactics.foes_focus
        {
            let health =
                |at: usize| self.fighters[at].health.now + self.fighters[at].health.overflow;
            let weakest = enemies.map(|at| i64::from(health(at)) << 8 | at as i64).min();
            return weakest.map_or(who, |packed| (packed & 0xff) as usize);
        }
        let picked = self.dice.generator.pick(enemies.count());
        enemies.enumerate().map(|(place, at)| at * usize::from(place == picked)).sum()
    }

    fn keep_or_pick(&mut self, who: usize, target: usize) -> usize {
        if self.enemies(who).has(target) { target } else { self.pick_target(who) }
    }

    /// How many more rounds the enemy is likely to last.
    fn rounds_ahead(&self, who: usize) -> f32 {
        let health: i32 = self.enemies(who).map(|at| self.fighters[at].health.now).sum();
        (health as f32 / self.model.damage_a_round[self.fighters[who].side].max(1.0))
            .min(MOST_ROUNDS_AHEAD)
    }

    /// The routine of that timing that is worth the most just now. An attack is for `target`.
    #[inline]
    fn plan(&self, who: usize, timing: Timing, target: usize, turn: Allowance) -> Option<Plan<'m>> {
        let routines = &self.fighters[who].repertoire.routines[timing as usize];
        match routines.first()? {
            first if first.is_obvious && self.numbers(who, first.first()).is_some() => {
                Some((first, Set::of(target)))
            }
            _ => self.weigh(who, routines, target, turn),
        }
    }

    fn weigh(
        &self,
        who: usize,
        routines: &'m [Routine],
        target: usize,
        turn: Allowance,
    ) -> Option<Plan<'m>> {
        let (fighter, mut best, mut ahead) = (&self.fighters[who], (0.0, None), None);
        for routine in routines {
            if routine.bound <= best.0 {
                break;
            }
            let choice = self.choice(who, routine.first());
            let is_open = self.can_pay(who, choice)
                && (choice.slot == 0 || turn.slot && !self.saves_slots(who))
                && !(choice.needs_concentration && fighter.is_concentrating)
                && choice.needs.is_none_or(|needs| self.has(who, needs))
                && choice.keeper.is_none_or(|keeper| !self.has(who, keeper.status));
            if !is_open {
                continue;
            }
            let mut score = |at: usize| {
                let (other, worth) = (&self.fighters[at], routine.worth[self.fighters[at].kind_at]);
                // Damage beyond what fells a target is wasted, unless the next attack can go elsewhere.
                let room =
                    (other.health.now + other.health.temporary + other.health.overflow) as f32;
                let at_once = if routine.steps.len() > 1 {
                    worth.at_once
                } else {
                    worth.at_once.min(room + worth.at_once / 100.0)
                };
                let is_new =
                    worth.each_round > 0.0 && routine.leaves.is_none_or(|one| !self.has(at, one));
                match is_new && other.profile.can_act && at_once < room {
                    true => {
                        at_once
                            + worth.each_round
                                * worth
                                    .rounds
                                    .min(*ahead.get_or_insert_with(|| self.rounds_ahead(who)))
                    }
                    false => at_once,
                }
            };
            let (score, targets) = match self.choice(who, routine.steps[0]) {
                Choice { targets: 0, .. } => (score(who), Set::of(who)),
                Choice { is_helpful: false, targets: 1, .. }
                    if routine.worth[self.fighters[target].kind_at].at_once > 0.0 =>
                {
                    (score(target), Set::of(target))
                }
                Choice { is_helpful: false, targets, .. } => {
                    best_of(self.enemies(who), *targets, target, score)
                }
                Choice { targets, is_for_others, .. } => {
                    let allies = self.standing[fighter.side];
                    best_of(
                        if *is_for_others { allies.without(who) } else { allies },
                        *targets,
                        who,
                        score,
                    )
                }
            };
            if score - routine.price > best.0 && self.numbers(who, routine.first()).is_some() {
                best = (score - routine.price, Some((routine, targets)));
            }
        }
        best.1
    }

    #[inline]
    fn carry_out(&mut self, who: usize, (routine, mut targets): Plan<'m>, turn: &mut Allowance) {
        turn.spend(routine.timing);
        routine.opener.inspect(|at| self.open(who, *at));
        for (made, at) in routine.steps.iter().enumerate() {
            if made > 0 {
                if !self.is_able(who) {
                    return;
                }
                targets = Set::of(self.keep_or_pick(who, targets.next().unwrap_or(who)));
            }
            self.take(who, *at, targets, turn);
        }
    }

    /// A party that saves its slots still spends one on a critical hit.
    pub fn wants_rider(&self, who: usize, at: ChoiceId, verdict: Verdict, turn: Allowance) -> bool {
        let rider = self.choice(who, at);
        self.fighters[who].repertoire.is_good_rider[at]
            && self.can_pay(who, rider)
            && (rider.timing != Timing::Bonus || turn.bonus)
            && (rider.slot == 0
                || turn.slot && (verdict == Verdict::Critical || !self.saves_slots(who)))
    }
}

impl Allowance {
    fn spend(&mut self, timing: Timing) {
        self.action &= timing != Timing::Action;
        self.bonus &= timing != Timing::Bonus;
    }
}

fn first(all: Set, count: usize) -> Set {
    Set(all.take(count).fold(0, |some, at| some | 1 << at))
}

/// For one target, the best. For several, those it does any good on, going round from `start`.
fn best_of(
    all: Set,
    count: usize,
    start: usize,
    mut score: impl FnMut(usize) -> f32,
) -> (f32, Set) {
    let (later, earlier) = (Set(all.0 >> start << start), Set(all.0 & ((1 << start) - 1)));
    let scored =
        later.chain(earlier).map(|at| (score(at), Set::of(at))).filter(|(score, _)| *score > 0.0);
    let none = (0.0, Set::default());
    match count {
        1 => scored.fold(none, |best, one| if one.0 > best.0 { one } else { best }),
        _ => scored
            .take(count)
            .fold(none, |(sum, all), (score, one)| (sum + score, Set(all.0 | one.0))),
    }
}
