//! Damage, healing and saves in a battle, by the tracker's rules.

use super::battle::Battle;
use super::cast::Health;
use super::choice::{Test, Verdict};
use super::status::{Active, DOWN, Save};
use crate::fight::state::Standing;

/// What damage did, for the saves that follow it.
#[derive(Clone, Copy, Default)]
pub struct Wound {
    pub taken: i32,
    pub has_overflowed: bool,
}

impl<'m> Battle<'m> {
    /// Whether it passes, if there is such a save.
    pub fn save(&mut self, who: usize, save: Save) -> Option<bool> {
        let test = self.fighters[who].profile.save(save, &self.model.cast.statuses)?;
        Some(self.roll_test(who, test, save.dc).passes())
    }

    pub fn roll_test(&mut self, who: usize, test: &'m Test, needed: i32) -> Verdict {
        let rolled = test.roll(test.modes[0], &mut self.dice);
        self.remove_all(who, &test.used_up);
        test.verdict(rolled, needed)
    }

    #[inline]
    pub fn hurt(&mut self, who: usize, damage: i32, is_critical: bool) -> Wound {
        let (fighter, member) = (&mut self.fighters[who], &self.model.cast.members[who]);
        let (profile, health) = (fighter.profile, &mut fighter.health);
        let taken = damage - profile.armor.clamp(0, damage);
        let through = (taken - health.temporary).max(0);
        let (excess, was_down, overflow) =
            ((through - health.now).max(0), health.now == 0, health.overflow);
        health.temporary -= taken - through;
        health.now -= through - excess;
        health.overflow = (overflow - excess).max(0);
        let wound = Wound { taken, has_overflowed: health.overflow < overflow };
        if health.now == 0 && health.overflow == 0 && health.standing != Standing::Dead {
            self.fall(who, was_down && taken > 0, is_critical, excess >= member.fatal_excess);
        }
        self.remove_all(who, &profile.used_by_blow);
        if taken > 0 {
            self.remove_all(who, &profile.ended_by_damage);
        }
        wound
    }

    fn fall(&mut self, who: usize, was_down: bool, is_critical: bool, is_fatal: bool) {
        let fighter = &mut self.fighters[who];
        let (kind, is_up) = (fighter.kind, fighter.health.standing == Standing::Up);
        let stand = kind.last_stand.filter(|at| !is_fatal && fighter.counters[*at] > 0);
        if is_up && (fighter.profile.ward.is_some() || stand.is_some()) {
            fighter.health.now = 1;
            return match fighter.profile.ward {
                Some(ward) => self.remove_all(who, &[ward]),
                None => stand.into_iter().for_each(|at| fighter.counters[at] -= 1),
            };
        }
        if was_down && !is_up {
            if fighter.health.standing == Standing::Down {
                fighter.health.saves_left = kind.saves_left;
            }
            fighter.health.saves_left[0] -= if is_critical { 2 } else { 1 };
        }
        let rules = &kind.creature.rules;
        let has_bled_out = rules.health.as_ref().is_some_and(|one| one.overflow.is_some())
            && rules.encounters.dead_when.is_some();
        let standing = match kind.is_monster
            || is_fatal
            || has_bled_out
            || fighter.health.saves_left[0] <= 0
        {
            true => Standing::Dead,
            false if !is_up && !was_down => fighter.health.standing,
            false if rules.encounters.death_save.is_some() => Standing::Dying,
            false => Standing::Down,
        };
        self.put_out(who, standing);
        if standing != Standing::Dead {
            [Active::plain(DOWN)].iter().chain(&kind.fall).for_each(|one| self.add(who, *one, who));
        }
    }

    pub fn put_out(&mut self, who: usize, standing: Standing) {
        let fighter = &mut self.fighters[who];
        (fighter.health.standing, fighter.has_fallen) = (standing, true);
        self.standing[fighter.side].set(who, false);
        self.let_go(who);
        if standing == Standing::Dead {
            self.end_concentration(who);
        }
    }

    pub fn heal(&mut self, who: usize, amount: i32) {
        let (fighter, most) = (&mut self.fighters[who], self.model.cast.members[who].most_health);
        let (kind, was_down) =
            (fighter.kind, fighter.health.now == 0 && fighter.health.overflow == 0);
        fighter.health.now = (fighter.health.now + amount).min(most);
        if was_down && fighter.health.standing != Standing::Dead {
            fighter.health =
                Health { standing: Standing::Up, saves_left: kind.saves_left, ..fighter.health };
            self.standing[fighter.side].set(who, true);
            self.remove_where(who, |one| one.status == DOWN || kind.waking.contains(&one.status));
        }
    }

    /// To keep a spell, against a wound, and against those of its first `had` statuses that damage shakes.
    pub fn save_after(&mut self, who: usize, wound: Wound, had: usize) {
        let fighter = &self.fighters[who];
        if fighter.health.standing != Standing::Up {
            return;
        }
        let (kind, saves) = (fighter.kind, &fighter.kind.concentration_saves);
        let save =
            saves.get(wound.taken as usize).or(saves.last()).filter(|_| fighter.is_concentrating);
        if save.copied().flatten().and_then(|save| self.save(who, save)) == Some(false) {
            self.end_concentration(who);
        }
        let value =
            kind.creature.rules.encounters.overflow_save.as_ref().filter(|_| wound.has_overflowed);
        let test = value.and_then(|value| {
            self.fighters[who].profile.test(value.at, false, &self.model.cast.statuses)
        });
        if let Some(test) = test {
            // The save is against what is left of the overflow, and the profile's has all of it.
            let lost = kind.overflow - self.fighters[who].health.overflow;
            let (face, total) = test.roll(test.modes[0], &mut self.dice);
            if !test.verdict((face, total + lost), 0).passes() {
                self.put_out(who, if kind.is_monster { Standing::Dead } else { Standing::Down });
            }
        }
        self.repeat_saves(who, 2, had);
    }

    /// `when` is a place in [`super::status::Repeat::when`].
    pub fn repeat_saves(&mut self, who: usize, when: usize, among_first: usize) {
        let held = self.fighters[who].active.iter().take(among_first);
        let due: Vec<_> = held
            .filter_map(|one| Some((*one, one.repeat.filter(|one| one.when[when])?.save)))
            .collect();
        for (active, save) in due {
            if self.save(who, save) == Some(true) {
                self.remove_where(who, |one| {
                    (one.status, one.caster) == (active.status, active.caster)
                });
            }
        }
    }
}
