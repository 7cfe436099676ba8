//! Creatures that join an encounter, or leave it.

use std::sync::Arc;

use super::event::{Event, FightError, require};
use super::moves::Joiner;
use super::run::{Done, Run};
use super::state::{Creature, Fight};
use crate::roster::{Character, CharacterId, Combatant, PlayAction, Side, numbered};
use crate::rules::Details;

pub const MOST_COMBATANTS: usize = 100;

impl Fight {
    /// Adds creatures to a side, and gives their ids.
    pub fn add(&mut self, side: Side, joiners: &[Joiner]) -> Done<Vec<CharacterId>> {
        let count = joiners
            .iter()
            .fold(self.encounter.combatants.len(), |sum, one| sum.saturating_add(one.count));
        require(count <= MOST_COMBATANTS, FightError::TooManyCombatants { most: MOST_COMBATANTS })?;
        let mut added = Vec::new();
        for Joiner { creature, count } in joiners {
            let (who, ruleset) = (creature.name().to_owned(), self.rules.name.clone());
            require(
                creature.can_fight_under(&self.rules),
                FightError::OtherGame { who: who.clone(), ruleset },
            )?;
            for _ in 0..*count {
                let is_monster = creature.monster().is_some();
                let creature = if is_monster { self.one_more(creature) } else { creature.clone() };
                let id = creature.id().clone();
                require(
                    self.encounter.combatant(&id).is_none(),
                    FightError::AlreadyThere(who.clone()),
                )?;
                let monster = is_monster.then(|| creature.character.clone());
                self.encounter.combatants.push(Combatant {
                    id: id.clone(),
                    side,
                    monster,
                    ..Combatant::default()
                });
                self.creatures.insert(id.clone(), creature);
                added.push(id);
            }
        }
        self.sort();
        Ok(added)
    }

    /// Another monster of that kind, unhurt, with an id and a name of its own. A wolf that gets
    /// company becomes Wolf 1.
    fn one_more(&mut self, like: &Creature) -> Creature {
        let kind = like.stat_block().map_or(like.name(), |content| &content.name);
        let first = format!("{kind} 1");
        let is_taken =
            |fight: &Self, name: &str| fight.combatants().any(|(_, one)| one.name() == name);
        let is_numbered = |name: &str| {
            name.strip_prefix(kind).is_some_and(|rest| rest.trim().parse::<u32>().is_ok())
        };
        let has_company =
            self.combatants().any(|(_, one)| one.name() == kind || is_numbered(one.name()));
        if !is_taken(self, &first) {
            let lone = self
                .creatures
                .values_mut()
                .find(|one| one.name() == kind && one.monster().is_some());
            lone.into_iter()
                .for_each(|lone| Arc::make_mut(&mut lone.character).name = first.clone());
        }
        let name = match has_company {
            true => numbered(kind, self.combatants().map(|(_, one)| one.name())),
            false => kind.to_owned(),
        };
        let mut id = CharacterId::from(self.encounter.id.as_str()).derive(name.as_bytes());
        while self.encounter.combatant(&id).is_some() {
            id = id.derive(name.as_bytes());
        }
        Creature {
            character: Character { id, name, ..unhurt(&like.character) }.into(),
            rules: like.rules.clone(),
        }
    }

    /// Makes an encounter that is over ready to be fought again.
    pub(super) fn reset(&mut self) {
        let encounter = &mut self.encounter;
        (encounter.round, encounter.turn, encounter.is_over) = (0, None, false);
        (encounter.actions_taken, encounter.experience_won) = (0, 0);
        for one in &mut encounter.combatants {
            one.used_this_turn.clear();
            (one.initiative, one.legendary_spent, one.recharging) = (None, 0, Vec::new());
            if let Some(monster) = self.creatures.get_mut(&one.id).filter(|_| one.monster.is_some())
            {
                monster.character = unhurt(&monster.character).into();
            }
        }
        self.sort();
    }
}

fn unhurt(monster: &Character) -> Character {
    let Details { classes, training, proficiencies, entries, adjustments, .. } =
        monster.details().clone();
    let details =
        Details { classes, training, proficiencies, entries, adjustments, ..Details::default() };
    Character { details: Some(details.into()), ..monster.clone() }
}

impl Run<'_> {
    pub(super) fn join<'j>(
        &mut self,
        joiners: impl Iterator<Item = (Side, &'j Joiner)>,
    ) -> Done<Vec<CharacterId>> {
        let added = joiners.map(|(side, one)| self.fight.add(side, std::slice::from_ref(one)));
        let ids = added.collect::<Done<Vec<_>>>()?.concat();
        require(!ids.is_empty(), FightError::NobodyToAdd)?;
        let names = ids.iter().map(|id| Ok(self.fight.creature(id)?.name().to_owned()));
        self.events.push(Event::Joined(names.collect::<Done<_>>()?));
        if self.fight.encounter.is_running() {
            self.roll_initiative(&ids)?;
        }
        Ok(ids)
    }

    pub(super) fn leave(&mut self, id: &CharacterId) -> Done {
        let creature = self.creature(id)?;
        self.events.push(Event::Left(creature.name().into()));
        if creature.monster().is_some() && creature.sheet().is_concentrating() {
            self.play(id, &PlayAction::EndConcentration)?;
        }
        self.let_go(id)?;
        if self.fight.current().is_some_and(|current| current.id() == id) {
            self.next()?;
        }
        let won = self.fight.experience_won();
        let encounter = &mut self.fight.encounter;
        encounter.combatants.retain(|one| one.id != *id);
        encounter.turn.take_if(|turn| turn == id);
        self.fight.encounter.experience_won += won - self.fight.experience_won();
        Ok(())
    }
}
