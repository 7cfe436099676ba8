//! Taking a choice in a battle: its attacks, its dice and what it leaves, by the tracker's rules.

use super::battle::{Battle, Set};
use super::choice::{
    Amount, Choice, ChoiceId, FAILURE, HIT, Numbers, Part, SUCCESS, Test, Timing, Verdict,
    source_of,
};
use super::status::Active;
use super::wounds::Wound;
use crate::fight::moves::{Act, Means, Move};
use crate::fight::state::Standing;

/// What is left of a creature's turn.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub action: bool,
    pub bonus: bool,
    /// Only one slot is spent in a turn.
    pub slot: bool,
}

impl<'m> Battle<'m> {
    #[inline]
    pub fn can_pay(&self, who: usize, choice: &Choice) -> bool {
        choice.costs.iter().all(|(at, amount)| self.fighters[who].counters[*at] >= *amount)
    }

    #[inline]
    fn pay(&mut self, who: usize, choice: &Choice) {
        choice.costs.iter().for_each(|(at, amount)| self.fighters[who].counters[*at] -= amount);
    }

    fn as_move(&self, who: usize, choice: &Choice, targets: Set, riders: &[ChoiceId]) -> Move {
        let id = |at: usize| self.model.cast.members[at].id.clone();
        let request = |at: &ChoiceId| match &self.choice(who, *at).means {
            Means::Action(request) => Some((**request).clone()),
            Means::Weapon(_) => None,
        };
        let act = Act::new(id(who), choice.means.clone(), targets.map(id).collect());
        let is_opener = choice.action.is_some() && targets.is_empty();
        Move::Act(Act {
            riders: riders.iter().filter_map(request).collect(),
            attacks: is_opener.then_some(0),
            ..act
        })
    }

    /// Pays for a choice that only leads to others.
    pub fn open(&mut self, who: usize, at: ChoiceId) {
        let choice = self.choice(who, at);
        self.pay(who, choice);
        if let Some(numbers) = self.numbers(who, at).filter(|_| choice.is_helpful) {
            self.resolve(who, choice, numbers, Set::of(who));
        }
        self.note(|battle| battle.as_move(who, choice, Set::default(), &[]));
    }

    /// Says whether the choice could be taken.
    pub fn take(&mut self, who: usize, at: ChoiceId, targets: Set, turn: &mut Allowance) -> bool {
        let choice = self.choice(who, at);
        let Some(numbers) = self.numbers(who, at).filter(|_| self.can_pay(who, choice)) else {
            return false;
        };
        let companion =
            choice.companion.and_then(|at| Some((self.choice(who, at), self.numbers(who, at)?)));
        self.pay(who, choice);
        turn.slot &= choice.slot == 0;
        if choice.needs_concentration {
            self.end_concentration(who);
        }
        choice.keeper.inspect(|keeper| self.add(who, *keeper, who));
        let mut riders = Vec::new();
        match targets.into_iter().next() {
            Some(target)
                if numbers.attack.is_some() && choice.rays == 1 || choice.action.is_none() =>
            {
                self.strike(who, choice, numbers, target, turn, &mut riders)
            }
            _ => self.resolve(who, choice, numbers, targets),
        }
        companion.inspect(|(choice, numbers)| self.resolve(who, choice, numbers, targets));
        self.note(|battle| battle.as_move(who, choice, targets, &riders));
        true
    }

    /// The modes of an attack. It uses up whatever was good for one attack on the target.
    #[inline]
    fn aim(&mut self, who: usize, choice: &Choice, attack: &Test, target: usize) -> u8 {
        let allies = || self.standing[self.fighters[who].side].without(who);
        let has_ally = attack.modes[0] != attack.modes[1]
            && allies().any(|one| self.fighters[one].profile.can_act);
        let (called, used_up) =
            &self.fighters[target].profile.attacked[usize::from(choice.is_ranged())];
        self.remove_all(target, used_up);
        attack.modes[usize::from(has_ally)] | called
    }

    #[inline]
    fn verdict(
        &self,
        choice: &Choice,
        attack: &Test,
        rolled: (i32, i32),
        target: usize,
    ) -> Verdict {
        let profile = self.fighters[target].profile;
        match attack.verdict(rolled, profile.armor_class) {
            Verdict::Success if profile.is_helpless && !choice.is_ranged() => Verdict::Critical,
            verdict => verdict,
        }
    }

    /// One attack, which its target can react to and riders can join.
    fn strike(
        &mut self,
        who: usize,
        choice: &'m Choice,
        numbers: &'m Numbers,
        target: usize,
        turn: &mut Allowance,
        riders: &mut Vec<ChoiceId>,
    ) {
        let mut verdict = Verdict::Success;
        if let Some(attack) = &numbers.attack {
            let rolled = attack.roll(self.aim(who, choice, attack, target), &mut self.dice);
            verdict = self.verdict(choice, attack, rolled, target);
            if verdict.passes() && !self.fighters[target].repertoire.guards.is_empty() {
                self.guard(target, (verdict == Verdict::Success).then_some(rolled.1));
                verdict = self.verdict(choice, attack, rolled, target);
            }
            self.remove_all(who, &attack.used_up);
        }
        self.amounts.clear();
        self.roll_amounts(numbers, &numbers.parts[0], verdict);
        if verdict.passes() || choice.action.is_some() {
            self.remove_all(who, &numbers.used_up);
        }
        if !verdict.passes()
            && self.amounts.iter().all(|amount| *amount == 0)
            && choice.leaves[3].0.is_empty()
        {
            return;
        }
        let mut more = 0;
        for at in choice.riders.iter().filter(|_| verdict.passes()) {
            let rider = self.choice(who, *at);
            let is_repeat = riders
                .last()
                .is_some_and(|last| self.choice(who, *last).usable() == rider.usable());
            let waits = rider.usable().is_some_and(|one| one.action().needs_hurt_target)
                && !self.is_hurt(target);
            let Some(numbers) = self
                .numbers(who, *at)
                .filter(|_| !is_repeat && !waits && self.wants_rider(who, *at, verdict, *turn))
            else {
                continue;
            };
            self.pay(who, rider);
            (turn.bonus, turn.slot) =
                (turn.bonus && rider.timing != Timing::Bonus, turn.slot && rider.slot == 0);
            for part in &numbers.parts[0] {
                let amount = part.dice[usize::from(verdict == Verdict::Critical)]
                    .roll(&mut self.dice)
                    .max(0);
                more += self.defended(target, amount, part, choice);
            }
            riders.push(*at);
        }
        self.deliver(who, choice, numbers, target, (verdict, 0, 0), more);
        for at in riders.iter() {
            let (rider, numbers) = (self.choice(who, *at), self.numbers(who, *at));
            rider.leaves_on_user.iter().for_each(|one| self.add(who, *one, who));
            let saved =
                numbers.and_then(|numbers| numbers.save).and_then(|save| self.save(target, save));
            self.leave(who, rider, target, halves(true, saved, false));
        }
    }

    /// A form's health is counted as temporary, and is what matters while there is any.
    fn is_hurt(&self, who: usize) -> bool {
        let (health, member) = (&self.fighters[who].health, &self.model.cast.members[who]);
        match member.most_form_health {
            Some(most) if health.temporary > 0 => health.temporary < most,
            _ => health.now < member.most_health,
        }
    }

    /// Reacts to a hit, if that helps. `total` is that of an attack that more armour would stop.
    fn guard(&mut self, who: usize, total: Option<i32>) {
        let fighter = &self.fighters[who];
        let is_able = !fighter.has_reacted
            && fighter.profile.can_act
            && fighter.health.standing == Standing::Up;
        let helps = |(at, gain): &&(ChoiceId, i32)| {
            let choice = self.choice(who, *at);
            (*gain == 0 || total.is_some_and(|total| total < fighter.profile.armor_class + gain))
                && self.can_pay(who, choice)
                && (choice.slot == 0 || !self.saves_slots(who))
                && !choice.leaves_on_user.iter().any(|one| self.has(who, one.status))
                && self.numbers(who, *at).is_some()
        };
        if let Some((at, _)) = fighter.repertoire.guards.iter().filter(|_| is_able).find(helps) {
            // The tracker is told of the reaction first, and then of the attack with its dice.
            let shown = self.dice.shown.as_mut().map(std::mem::take);
            self.take(
                who,
                *at,
                Set::of(who),
                &mut Allowance { action: false, bonus: false, slot: true },
            );
            (self.dice.shown, self.fighters[who].has_reacted) = (shown, true);
        }
    }

    /// Several rays at one target, or one roll of the dice for each of several targets.
    fn resolve(&mut self, who: usize, choice: &'m Choice, numbers: &'m Numbers, targets: Set) {
        self.amounts.clear();
        let Some(first) = targets.into_iter().next() else { return };
        if choice.rays == 1 {
            self.roll_amounts(numbers, &numbers.parts[0], Verdict::Success);
            self.remove_all(who, &numbers.used_up);
            if numbers.heals_user > 0 && !targets.without(who).is_empty() {
                self.heal(who, numbers.heals_user);
            }
            let is_shared = !targets.without(who).is_empty();
            for one in choice.leaves_on_user.iter().filter(|_| targets.has(who)) {
                self.add(
                    who,
                    Active { holds_concentration: one.holds_concentration && !is_shared, ..*one },
                    who,
                );
            }
            return targets.for_each(|target| {
                self.deliver(who, choice, numbers, target, (Verdict::Success, 0, 0), 0)
            });
        }
        // Rays are all aimed and rolled before the first one lands.
        let rays: Vec<_> = (0..choice.rays)
            .map(|ray| {
                let verdict = numbers.attack.as_ref().map_or(Verdict::Success, |attack| {
                    let rolled = attack.roll(self.aim(who, choice, attack, first), &mut self.dice);
                    self.verdict(choice, attack, rolled, first)
                });
                let (start, which) = (self.amounts.len(), usize::from(ray > 0));
                self.roll_amounts(numbers, &numbers.parts[which], verdict);
                (verdict, which, start)
            })
            .collect();
        numbers.attack.iter().for_each(|attack| self.remove_all(who, &attack.used_up));
        self.remove_all(who, &numbers.used_up);
        rays.into_iter().for_each(|ray| self.deliver(who, choice, numbers, first, ray, 0));
    }

    #[inline]
    fn roll_amounts(&mut self, numbers: &Numbers, parts: &[Part], verdict: Verdict) {
        for part in parts {
            let is_rolled = verdict.passes() || numbers.is_half_on_success || part.outcome == 3;
            let is_doubled = verdict == Verdict::Critical
                && part.outcome == HIT
                && matches!(part.amount, Amount::Damage(_));
            let amount =
                if is_rolled { part.dice[usize::from(is_doubled)].roll(&mut self.dice) } else { 0 };
            self.amounts.push(amount.max(0));
        }
    }

    #[inline]
    fn defended(&self, target: usize, amount: i32, part: &Part, choice: &Choice) -> i32 {
        let Amount::Damage(bit) = part.amount else { return 0 };
        self.fighters[target].profile.defend(amount, bit, source_of(choice.situations))
    }

    /// `ray` is the attack's verdict, which of the lists of parts it has, and where its amounts start.
    #[inline]
    fn deliver(
        &mut self,
        who: usize,
        choice: &'m Choice,
        numbers: &'m Numbers,
        target: usize,
        ray: (Verdict, usize, usize),
        more: i32,
    ) {
        let (verdict, which, start) = ray;
        let saved =
            numbers.save.filter(|_| verdict.passes()).and_then(|save| self.save(target, save));
        let mut halves = halves(verdict.passes(), saved, numbers.is_half_on_success);
        halves[HIT] |=
            i32::from(!verdict.passes() && numbers.is_half_on_success && numbers.save.is_none());
        let evasion = self.fighters[target].profile.evasion;
        let evades = numbers.is_half_on_success
            && saved.is_some()
            && numbers.save.is_some_and(|one| evasion >> one.attribute & 1 == 1);
        let (mut damage, mut healing, mut is_blow) = (more, 0, more > 0);
        for (part, amount) in numbers.parts[which].iter().zip(&self.amounts[start..]) {
            let share = halves[part.outcome] - i32::from(evades && part.outcome == FAILURE);
            match part.amount {
                Amount::Damage(_) if amount * share >= 2 => {
                    (damage, is_blow) =
                        (damage + self.defended(target, amount * share / 2, part, choice), true)
                }
                Amount::Healing if share == 2 => healing += amount,
                _ => {}
            }
        }
        let wound = if is_blow {
            self.hurt(target, damage, verdict == Verdict::Critical)
        } else {
            Wound::default()
        };
        let had = self.fighters[target].active.len();
        if healing > 0 {
            self.heal(target, healing);
        }
        if target != who {
            self.leave(who, choice, target, halves);
        }
        if wound.taken > 0 && (had > 0 || wound.has_overflowed) {
            self.save_after(target, wound, had);
        }
    }

    #[inline]
    fn leave(&mut self, who: usize, choice: &'m Choice, target: usize, halves: [i32; 4]) {
        for ((left, largest), halves) in choice.leaves.iter().zip(halves) {
            if !left.is_empty() && halves == 2 && self.fighters[target].kind.size <= *largest {
                left.iter().for_each(|one| self.add(target, *one, who));
            }
        }
    }
}

/// By outcome, how many halves of its damage are taken. All the rest of it comes with two.
#[inline]
fn halves(hits: bool, saved: Option<bool>, is_half_on_success: bool) -> [i32; 4] {
    let mut halves = [2 * i32::from(hits), 0, 0, 2];
    match saved {
        Some(true) => (halves[FAILURE], halves[SUCCESS]) = (is_half_on_success.into(), 2),
        Some(false) => halves[FAILURE] = 2,
        None => {}
    }
    halves
}
