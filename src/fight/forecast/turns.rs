//! A battle from its first turn to its last, with time kept as the tracker keeps it.

use super::battle::{Battle, MOST_ROUNDS};
use super::cast::death_counts;
use super::choice::Verdict;
use super::listing::Counter;
use super::profile::{set_of, small};
use super::status::Active;
use crate::dice::Chance;
use crate::fight::moves::Move;
use crate::fight::state::Standing;
use crate::fight::turns::AFTER_A_SAVE;
use crate::roster::Side;

/// When nobody has found anything to do for so many rounds, nobody will.
const IDLE_ROUNDS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub winner: Option<Side>,
    /// Those that it still took, of which the one under way is the first.
    pub rounds: u32,
}

impl Battle<'_> {
    pub fn play(&mut self) -> Ending {
        let ending = self.fight();
        // The winners see to their fallen. The losers' are left to their death saves.
        let is_left = |battle: &Self, at: usize| {
            let fighter = &battle.fighters[at];
            fighter.health.standing == Standing::Dying && Some(fighter.kind.side) != ending.winner
        };
        for at in 0..self.fighters.len() {
            for _ in (0..MOST_ROUNDS).take_while(|_| ending.winner.is_some()) {
                if !is_left(self, at) {
                    break;
                }
                self.roll_death_save(at);
            }
        }
        ending
    }

    pub fn fight(&mut self) -> Ending {
        self.reset();
        let (model, encounter) = (self.model, &self.model.fight.encounter);
        // Only the first round differs from the others.
        self.round = encounter.round.clamp(1, 2);
        self.take_places();
        let is_current = |(.., who): &(i32, u32, usize)| {
            Some(&model.cast.members[*who].id) == encounter.turn.as_ref()
        };
        let mut place = self.order.iter().position(is_current).filter(|_| encounter.round > 0);
        let (first_round, mut last_deed) = (self.round, self.round);
        let mut has_turn = place.is_some() && !encounter.has_acted;
        while !self.is_decided()
            && self.round - first_round < MOST_ROUNDS
            && self.round - last_deed <= IDLE_ROUNDS
        {
            if let Some(who) = place.map(|place| self.order[place].2) {
                if has_turn && self.take_turn(who) {
                    last_deed = self.round;
                }
                for other in model.legendary.without(who) {
                    self.take_legendary_action(other);
                }
                if self.is_decided() {
                    break;
                }
                self.end_turn(who);
            }
            (place, has_turn) = (Some(self.advance(place)), true);
            self.note(|_| Move::Next);
        }
        let winner = [Side::Party, Side::Foe]
            .into_iter()
            .find(|side| self.standing[side.other() as usize].is_empty());
        let winner = winner.filter(|side| !self.standing[*side as usize].is_empty());
        Ending { winner, rounds: (self.round - first_round + 1).min(MOST_ROUNDS) }
    }

    fn take_places(&mut self) {
        let (model, shown) = (self.model, self.dice.shown.take());
        let encounter = &model.fight.encounter;
        self.order.clear();
        for (at, member) in model.cast.members.iter().enumerate() {
            let coin_toss =
                if encounter.round > 0 { at as u32 } else { self.dice.pick(1 << 30) as u32 };
            let place = match (member.initiative, member.grouped_with) {
                (None, Some(first)) if first < at => (self.order[first].0, self.order[first].1),
                (None, _) if encounter.round > 0 => (i32::MIN, coin_toss),
                (None, _) => (self.roll_initiative(at), coin_toss),
                (Some(typed), _) => (typed, coin_toss),
            };
            self.order.push((place.0, place.1, at));
        }
        // As one number, which compares without a branch.
        self.order.sort_unstable_by_key(|(initiative, toss, at)| {
            -i128::from(*initiative) << 64 | i128::from(*toss) << 8 | *at as i128
        });
        self.dice.shown = shown;
    }

    fn roll_initiative(&mut self, who: usize) -> i32 {
        let (fighter, [late, of_monsters, early]) = (&self.fighters[who], AFTER_A_SAVE);
        let rules = &fighter.kind.creature.rules;
        let value = rules.encounters.initiative.as_ref();
        let Some(test) =
            value.and_then(|one| fighter.profile.test(one.at, false, &self.model.cast.statuses))
        else {
            return 0;
        };
        let is_surprised = self.model.fight.encounter.tactics.surprised == Some(fighter.kind.side);
        let surprise =
            if is_surprised { set_of(rules.encounters.surprised_with.iter(), rules) } else { 0 };
        let rolled = test.roll(test.modes[0] | surprise, &mut self.dice);
        match test.under {
            Some(_) if fighter.kind.is_monster => of_monsters,
            Some(_) if test.verdict(rolled, 0).passes() => early,
            Some(_) => late,
            None => rolled.1,
        }
    }

    /// The place in the order of the next who has a turn.
    #[inline]
    fn advance(&mut self, from: Option<usize>) -> usize {
        let (fight, mut place) = (&self.model.fight, from.map_or(0, |place| place + 1));
        loop {
            if place == self.order.len() {
                (place, self.round) = (0, self.round.saturating_add(1));
            }
            let who = self.order[place].2;
            let is_surprised = self.round == 1
                && fight.encounter.tactics.surprised == Some(self.fighters[who].kind.side)
                && fight.rules.encounters.surprised_with.is_none();
            self.pass_time(who, |_, is_keepers| is_keepers);
            if matches!(self.fighters[who].health.standing, Standing::Up | Standing::Dying)
                && !is_surprised
            {
                self.begin_turn(who);
                return place;
            }
            self.end_turn(who);
            place += 1;
        }
    }

    #[inline]
    fn pass_time(&mut self, turn: usize, is_due: impl Fn(&Active, bool) -> bool) {
        for bearer in self.affected {
            let mut has_ended = false;
            for one in self.fighters[bearer].active.iter_mut().filter(|one| one.rounds > 0) {
                let keeper = if one.clock.is_bearers { bearer } else { one.caster.into() };
                if is_due(one, keeper == turn) {
                    // An effect that has run out is marked so until it is taken off.
                    one.rounds = if one.rounds == 1 { RUN_OUT } else { one.rounds - 1 };
                    has_ended |= one.rounds == RUN_OUT;
                }
            }
            if has_ended {
                self.remove_where(bearer, |one| one.rounds == RUN_OUT);
            }
        }
    }

    #[inline]
    fn begin_turn(&mut self, who: usize) {
        let fighter = &mut self.fighters[who];
        fighter.has_reacted = false;
        for at in &fighter.kind.renewed {
            let left = &mut fighter.counters[*at];
            *left = match fighter.kind.counters[*at] {
                Counter::Recharge(_, least) => {
                    i32::from(*left > 0 || self.dice.pick(6) as i32 + 1 >= least)
                }
                Counter::Legendary => fighter.kind.legendary_actions,
                _ => 1,
            };
        }
        if fighter.health.standing == Standing::Dying {
            self.roll_death_save(who);
        } else if self.affected.has(who) {
            self.repeat_saves(who, 0, usize::MAX);
        }
    }

    #[inline]
    fn end_turn(&mut self, who: usize) {
        if !self.affected.is_empty() {
            self.wear_off(who);
        }
    }

    fn wear_off(&mut self, who: usize) {
        if self.affected.has(who) && self.fighters[who].health.standing == Standing::Up {
            self.repeat_saves(who, 1, usize::MAX);
        }
        self.pass_time(who, |one, is_keepers| {
            one.rounds == 1 && one.clock.ends_with_turn(is_keepers)
        });
    }

    fn roll_death_save(&mut self, who: usize) {
        let fighter = &self.fighters[who];
        let (creature, rules) = (&fighter.kind.creature, &fighter.kind.creature.rules);
        let Some(value) = &rules.encounters.death_save else { return };
        let kind = rules.values[value.at].roll.as_ref().map(|roll| &rules.rolls[roll.at]);
        let Some((kind, test)) =
            kind.zip(fighter.profile.test(value.at, false, &self.model.cast.statuses))
        else {
            return;
        };
        let counted = match self.roll_test(who, test, test.needs) {
            Verdict::Critical => &kind.counts.critical,
            Verdict::Success => &kind.counts.success,
            Verdict::Failure => &kind.counts.failure,
            Verdict::Fumble => &kind.counts.fumble,
        };
        let Some((resource, by)) = counted else { return };
        let Some(count) = death_counts(creature).iter().position(|at| *at == Some(resource.at))
        else {
            return self.heal(who, small(by.0.max(1).into()));
        };
        let left = &mut self.fighters[who].health.saves_left[count];
        *left -= small(by.0.into());
        if *left <= 0 {
            self.put_out(who, [Standing::Dead, Standing::Down][count]);
        }
    }
}

const RUN_OUT: u32 = u32::MAX;
