//! Ending a fight: experience and treasure are shared, and each chronicle is written to.

use std::sync::Arc;

use super::event::{Event, FightError, Share, require};
use super::moves::Spoils;
use super::run::{Done, Run};
use super::state::{Creature, Fight, Standing};
use crate::roster::{Deed, PlayAction, Side};
use crate::rules::Ruleset;
use crate::rules::compendium::Span;

/// What a chronicle's deeds of fights are filed under.
const GAME: &str = "encounter";

/// How a fight went for one character. It shows as a line of their chronicle.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub encounter: String,
    pub rounds: u32,
    /// Whether their side won, if either did.
    pub has_won: Option<bool>,
    pub standing: Standing,
    pub amounts: Vec<(String, i64)>,
}

/// What the one at `place` among `count` gets of some experience and treasure, each with the place
/// of its resource. Coins that do not divide go to those who come first.
pub fn shares(
    rules: &Ruleset,
    [experience, treasure]: [u32; 2],
    place: u32,
    count: u32,
) -> impl Iterator<Item = (usize, i64)> {
    let coins = treasure / count + u32::from(place < treasure % count);
    let due =
        [(&rules.encounters.experience, experience / count), (&rules.encounters.treasure, coins)];
    due.into_iter()
        .filter(|(_, amount)| *amount > 0)
        .filter_map(|(resource, amount)| Some((resource.as_ref()?.at, amount.into())))
}

impl Fight {
    /// The experience of the foes who are defeated.
    pub fn experience_won(&self) -> u32 {
        let defeated = self.on_side(Side::Foe).filter(|one| one.standing() != Standing::Up);
        defeated
            .filter_map(|one| one.monster()?.xp)
            .fold(self.encounter.experience_won, u32::saturating_add)
    }

    /// The party's living characters.
    pub fn sharers(&self) -> Vec<&Creature> {
        let characters = self.on_side(Side::Party).filter(|one| one.monster().is_none());
        characters.filter(|one| one.standing() != Standing::Dead).collect()
    }
}

impl Run<'_> {
    pub(super) fn end(&mut self, spoils: &Spoils) -> Done {
        self.require_running()?;
        let (rules, is_typed) =
            (&self.fight.rules, spoils.experience.is_some_and(|amount| amount > 0));
        require(
            !is_typed || rules.encounters.experience.is_some(),
            FightError::NoExperience { ruleset: rules.name.clone() },
        )?;
        self.events.push(Event::Ended(self.fight.encounter.name.clone()));
        self.end_what_needs_turns()?;
        let (winner, experience) =
            (self.fight.winner(), spoils.experience.unwrap_or(self.fight.experience_won()));
        let sharers: Vec<_> =
            self.fight.sharers().into_iter().map(|one| one.id().clone()).collect();
        let characters = self.fight.combatants().filter(|(one, _)| one.monster.is_none());
        let characters: Vec<_> =
            characters.map(|(one, creature)| (one.side, creature.clone())).collect();
        let mut gains = Vec::new();
        for (side, creature) in characters {
            let (rules, id, mut amounts) = (&creature.rules, creature.id(), Vec::new());
            if let Some(place) = sharers.iter().position(|sharer| sharer == id) {
                for (at, amount) in
                    shares(rules, [experience, spoils.treasure], place as u32, sharers.len() as u32)
                {
                    let resource = &rules.resources[at];
                    self.apply(id, &PlayAction::Restore(resource.key.clone(), Some(amount)))?;
                    amounts.push((resource.name.clone(), amount));
                }
            }
            if creature.standing() == Standing::Dying {
                self.events.push(Event::StillDying(creature.name().into()));
            }
            let encounter = &self.fight.encounter;
            let outcome = Outcome {
                encounter: encounter.name.clone(),
                rounds: encounter.round,
                has_won: winner.map(|winner| winner == side),
                standing: creature.standing(),
                amounts: amounts.clone(),
            };
            let deed = Deed {
                won: None,
                achievements: Vec::new(),
                id: format!("{}-{}", encounter.id, spoils.when.as_millisecond()),
                game: GAME.into(),
                when: spoils.when,
                text: outcome.to_string(),
                unknown: Default::default(),
            };
            let character = &mut self.fight.creatures[id].character;
            *character = Arc::new(character.with_deeds(&[deed]));
            gains.extend(
                (!amounts.is_empty()).then(|| Share { who: creature.name().into(), amounts }),
            );
        }
        self.events.extend((!gains.is_empty()).then_some(Event::Shared(gains)));
        self.fight.encounter.is_over = true;
        Ok(())
    }

    /// Nothing else would end what a monster concentrates on or holds, or what lasts until somebody's turn.
    fn end_what_needs_turns(&mut self) -> Done {
        let monsters = self.fight.combatants().filter(|(one, _)| one.monster.is_some());
        for id in monsters.map(|(one, _)| one.id.clone()).collect::<Vec<_>>() {
            self.drop_effects_of(&id)?;
            self.let_go(&id)?;
        }
        let is_brief =
            |span: &Span| !matches!(span, Span::Timed(..)) && span.rounds(1, |_| 1).is_some();
        for (bearer, ids) in self.effects_where(|_, effect| effect.span().is_some_and(is_brief)) {
            ids.iter().try_for_each(|effect| self.end_effect(&bearer, effect))?;
        }
        Ok(())
    }
}
