//! The order of turns: initiative, rounds, and what happens as a turn starts and ends.

use std::collections::HashMap;

use super::clock::Clock;
use super::event::{Event, FightError, require};
use super::reminders::Moment;
use super::run::{Done, Run, request_for};
use super::state::{Creature, Standing};
use crate::dice::Chance;
use crate::roster::{CharacterId, Combatant, Encounter, PlayAction, PlayEvents};
use crate::rules::compendium::RepeatSave;
use crate::rules::{ActiveEffect, RollRequest, Verdict};

/// Where initiative is a save, those who pass it go before the monsters, and the others after.
pub(super) const AFTER_A_SAVE: [i32; 3] = [0, 1, 2];

impl Run<'_> {
    pub(super) fn start(&mut self) -> Done {
        let encounter = &self.fight.encounter;
        require(!encounter.is_running(), FightError::AlreadyRunning(encounter.name.clone()))?;
        require(self.fight.combatants().next().is_some(), FightError::NobodyToFight)?;
        if encounter.is_over {
            self.fight.reset();
        }
        self.fight.encounter.round = 1;
        let all: Vec<_> = self.fight.combatants().map(|(one, _)| one.id.clone()).collect();
        self.roll_initiative(&all)?;
        self.events.push(Event::Round(1));
        self.fight.encounter.turn = None;
        self.advance()
    }

    /// For those of `ids` who have none. Like monsters take that of any of their kind, if they are grouped.
    pub(super) fn roll_initiative(&mut self, ids: &[CharacterId]) -> Done {
        let is_grouped = self.fight.encounter.tactics.groups_initiative;
        let kind = |creature: &Creature| {
            creature.stat_block().filter(|_| is_grouped).map(|one| one.id.clone())
        };
        let mut groups = HashMap::new();
        for (one, creature) in self.fight.combatants() {
            let known = kind(creature).zip(one.initiative);
            groups.extend(known.map(|(kind, total)| ((kind, one.side), (total, one.coin_toss))));
        }
        for id in ids {
            let (creature, coin_toss) = (self.creature(id)?, self.luck.pick(1 << 30) as u32);
            let own = self.fight.combatant_mut(id)?.clone();
            let group = kind(&creature).map(|kind| (kind, own.side));
            let place = match (own.initiative, group.as_ref().and_then(|group| groups.get(group))) {
                (None, Some(shared)) => *shared,
                (Some(typed), Some((shared, toss))) if typed == *shared => (typed, *toss),
                (Some(typed), _) => (typed, coin_toss),
                (None, None) => {
                    let is_surprised = self.fight.encounter.tactics.surprised == Some(own.side);
                    (
                        self.initiative_of(
                            &creature,
                            is_surprised && self.fight.encounter.round == 1,
                        )?,
                        coin_toss,
                    )
                }
            };
            group.map(|group| groups.entry(group).or_insert(place));
            let combatant = self.fight.combatant_mut(id)?;
            (combatant.initiative, combatant.coin_toss) = (Some(place.0), place.1);
        }
        self.fight.sort();
        let rolled = self.fight.combatants().filter(|(one, _)| ids.contains(&one.id));
        self.events.extend(
            rolled.map(|(one, creature)| Event::Initiative(creature.name().into(), one.initiative)),
        );
        Ok(())
    }

    fn initiative_of(&mut self, creature: &Creature, is_surprised: bool) -> Done<i32> {
        let (rules, [late, of_monsters, early]) = (&creature.rules.encounters, AFTER_A_SAVE);
        let Some(value) = &rules.initiative else { return Ok(0) };
        let mode = rules.surprised_with.as_ref().filter(|_| is_surprised).map(ToString::to_string);
        let request = RollRequest { mode, ..request_for(creature, value.at) };
        let is_save = creature.sheet().plan_test(&request).is_some_and(|plan| plan.kind.under);
        if is_save && creature.monster().is_some() {
            return Ok(of_monsters);
        }
        let events = PlayEvents(self.apply(creature.id(), &request.into())?);
        Ok(events.rolls().next().map_or(0, |rolled| match rolled.verdict {
            Some(Verdict::Success) if is_save => early,
            _ if is_save => late,
            _ => rolled.roll.total.clamp(-999, 999) as i32,
        }))
    }

    pub(super) fn next(&mut self) -> Done {
        self.require_running()?;
        if let Some(id) = self.fight.current().map(|one| one.id().clone()) {
            self.end_turn(&id)?;
        }
        self.advance()
    }

    /// After initiative has changed, sees that nobody else loses a turn or gets a second.
    pub(super) fn follow_new_order(&mut self, old: &Encounter) -> Done {
        let new = &self.fight.encounter;
        let place = |all: &Encounter| {
            all.combatants.iter().position(|one| Some(&one.id) == old.turn.as_ref())
        };
        let has_moved = |one: &Combatant| {
            new.combatant(&one.id).is_none_or(|now| now.initiative != one.initiative)
        };
        let is_same_turn = old.is_running()
            && new.is_running()
            && (new.round, &new.turn) == (old.round, &old.turn);
        let Some((was, is)) =
            place(old).zip(place(new)).filter(|(was, is)| is_same_turn && was != is)
        else {
            return Ok(());
        };
        let is_fresh = (old.round, old.actions_taken, was) == (1, 0, 0);
        if has_moved(&old.combatants[was])
            || is_fresh && old.combatant(&new.combatants[is - 1].id).is_some()
        {
            let last = old.combatants[..was].iter().rfind(|one| !has_moved(one));
            self.fight.encounter.turn = last.map(|one| one.id.clone());
            self.advance()?;
        }
        Ok(())
    }

    pub(super) fn require_running(&self) -> Done {
        let encounter = &self.fight.encounter;
        require(encounter.is_running(), FightError::NotStarted(encounter.name.clone()))
    }

    /// Goes on to the next who has a turn. Time passes for those who are passed over.
    pub(super) fn advance(&mut self) -> Done {
        // The surprised may all lose their turn, so it can take two rounds to find somebody.
        for _ in 0..2 * self.fight.encounter.combatants.len() {
            let encounter = &mut self.fight.encounter;
            let at = encounter
                .combatants
                .iter()
                .position(|one| Some(&one.id) == encounter.turn.as_ref());
            let at = at.map_or(0, |at| at + 1);
            if at == encounter.combatants.len() {
                encounter.round = encounter.round.saturating_add(1);
                self.events.push(Event::Round(encounter.round));
            }
            encounter.combatants.iter_mut().for_each(|one| one.used_this_turn.clear());
            let next = encounter.combatants[at % encounter.combatants.len()].clone();
            (encounter.turn, encounter.has_acted) = (Some(next.id.clone()), false);
            let is_surprised = encounter.round == 1
                && encounter.tactics.surprised == Some(next.side)
                && self.fight.rules.encounters.surprised_with.is_none();
            let Ok(creature) = self.creature(&next.id) else { continue };
            let has_turn = matches!(creature.standing(), Standing::Up | Standing::Dying);
            let event = if is_surprised { Event::Surprised } else { Event::Turn };
            self.events.extend(has_turn.then(|| event(creature.name().into())));
            self.pass_time(&next.id, |_, _, is_keepers| is_keepers)?;
            if has_turn && !is_surprised {
                return self.begin_turn(&next.id);
            }
            self.end_turn(&next.id)?;
        }
        Ok(())
    }

    /// Takes a round off the effects that are `due`, given whether `turn` is that of their keeper.
    fn pass_time(
        &mut self,
        turn: &CharacterId,
        due: fn(Clock, &ActiveEffect, bool) -> bool,
    ) -> Done {
        let is_fighting = |id: &CharacterId| self.fight.combatants().any(|(one, _)| one.id == *id);
        let passing = self.effects_where(|bearer, effect| {
            let (clock, caster) =
                (Clock::of(effect), effect.caster.as_deref().map(CharacterId::from));
            let caster = caster.filter(|caster| !clock.is_bearers && is_fighting(caster));
            effect.rounds.is_some() && due(clock, effect, caster.as_ref().unwrap_or(bearer) == turn)
        });
        passing
            .into_iter()
            .try_for_each(|(bearer, ids)| self.play(&bearer, &PlayAction::PassRound(ids)))
    }

    fn begin_turn(&mut self, id: &CharacterId) -> Done {
        self.begin_blow();
        let (creature, combatant) = (self.creature(id)?, self.fight.combatant_mut(id)?);
        combatant.legendary_spent = 0;
        let (sheet, mut waiting) = (creature.sheet(), std::mem::take(&mut combatant.recharging));
        waiting.sort();
        waiting.retain(|key| {
            let Some(usable) = sheet.usable(key, None) else { return false };
            let Some(least) = usable.action().recharge else { return false };
            let shown = self.luck.pick(6) as u32 + 1;
            let is_back = shown >= least;
            let (who, action) = (creature.name().into(), usable.name().into());
            self.events.push(Event::Recharge { who, action, shown, is_back });
            !is_back
        });
        self.fight.combatant_mut(id)?.recharging = waiting;
        self.remind(&creature, Moment::TurnStarts);
        match &creature.rules.encounters.death_save {
            Some(value) if creature.standing() == Standing::Dying => {
                self.save(id, String::new(), request_for(&creature, value.at)).map(drop)
            }
            _ => self.repeat_saves(id, RepeatSave::StartOfTurn, &[]),
        }
    }

    pub(super) fn end_turn(&mut self, id: &CharacterId) -> Done {
        self.begin_blow();
        let creature = self.creature(id)?;
        if creature.standing() == Standing::Up {
            self.remind(&creature, Moment::TurnEnds);
            self.repeat_saves(id, RepeatSave::EndOfTurn, &[])?;
        }
        self.pass_time(id, |clock, effect, is_keepers| {
            effect.rounds == Some(1) && clock.ends_with_turn(is_keepers)
        })
    }
}
