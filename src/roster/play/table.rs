//! An action among a roster's characters, where a spell can reach others and leave them again.

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexMap;

use super::outcome::require;
use super::{PlayAction, PlayError, PlayEvent, PlayEvents};
use crate::dice::Luck;
use crate::roster::{Character, CharacterId, Roster, Table};
use crate::rules::Ruleset;

/// Everybody whom an action touched, before and after. Whoever took it is first.
pub struct Played {
    pub characters: Vec<(Arc<Character>, Character)>,
    /// The roster's table, whose monsters may have been freed of a spell.
    pub table: Arc<Table>,
    pub events: PlayEvents,
}

impl Roster {
    pub fn play(
        &self,
        actor: &Arc<Character>,
        action: &PlayAction,
        rules_of: impl Fn(&Character) -> Arc<Ruleset>,
        luck: &mut Luck,
    ) -> Result<Played, PlayError> {
        let mut touched = IndexMap::<CharacterId, (Arc<Character>, Character)>::new();
        let (mut pending, mut told) =
            (VecDeque::from([(actor.id.clone(), action.clone())]), Vec::new());
        let mut table = self.table().clone();
        while let Some((id, action)) = pending.pop_front() {
            let stored = self.get(&id).ok_or(PlayError::TargetGone)?;
            let (_, character) =
                touched.entry(id.clone()).or_insert_with(|| (stored.clone(), (**stored).clone()));
            let rules = rules_of(character);
            let takes_part =
                character.ruleset == actor.ruleset || !rules.actions.abilities.is_empty();
            require(takes_part, PlayError::TargetOfOtherGame(character.name.clone()))?;
            let (events, mut own);
            ((*character, events), own) =
                (character.apply_with(&rules, &action, luck)?, Vec::new());
            let name = character.name.clone();
            for event in events.0 {
                match event {
                    PlayEvent::Reaches(target, delivery) => {
                        pending.push_back((target, PlayAction::Receive(delivery)))
                    }
                    PlayEvent::Feeds(caster, amount) => {
                        let health = rules.health.as_ref().filter(|_| caster == actor.id.as_str());
                        pending.extend(health.map(|health| {
                            let key = rules.resources[health.resource.at].key.clone();
                            (actor.id.clone(), PlayAction::Restore(key, Some(amount)))
                        }));
                    }
                    PlayEvent::ConcentrationEnded(_) => {
                        // A spell that is lost as it is cast is still on its way to its targets.
                        let awaiting: Vec<_> = pending.iter().map(|(id, _)| id.clone()).collect();
                        let has_theirs = |one: &&Character| {
                            awaiting.contains(&one.id)
                                || one
                                    .details()
                                    .effects
                                    .iter()
                                    .any(|effect| effect.needs_concentration_of(id.as_str()))
                        };
                        let now = self
                            .iter()
                            .map(|one| touched.get(&one.id).map_or(&**one, |(_, now)| now));
                        pending
                            .extend(now.filter(has_theirs).map(|one| {
                                (one.id.clone(), PlayAction::LoseEffectsOf(id.clone()))
                            }));
                        free_monsters(&mut table, &id, &rules_of)?;
                        own.push(event);
                    }
                    other => own.push(other),
                }
            }
            match id == actor.id {
                true => told.extend(own),
                false => told.extend(
                    (!own.is_empty())
                        .then(|| PlayEvent::ToOther(id.clone(), name, PlayEvents(own))),
                ),
            }
        }
        Ok(Played { characters: touched.into_values().collect(), table, events: PlayEvents(told) })
    }
}

/// Takes what `caster` concentrated on off the monsters of every encounter.
fn free_monsters(
    table: &mut Arc<Table>,
    caster: &CharacterId,
    rules_of: impl Fn(&Character) -> Arc<Ruleset>,
) -> Result<(), PlayError> {
    let is_held = |one: &Character| {
        one.details().effects.iter().any(|effect| effect.needs_concentration_of(caster.as_str()))
    };
    if table.monsters().any(is_held) {
        for encounter in &mut Arc::make_mut(table).encounters {
            let monsters =
                Arc::make_mut(encounter).combatants.iter_mut().flat_map(|one| &mut one.monster);
            for monster in monsters.filter(|one| is_held(one)) {
                let lose = PlayAction::LoseEffectsOf(caster.clone());
                *monster = monster.apply(&rules_of(monster), &lose)?.0.into();
            }
        }
    }
    Ok(())
}
