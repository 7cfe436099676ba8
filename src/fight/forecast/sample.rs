//! One battle, taken through the tracker's own rules so that it can be read.

use super::battle::{Battle, Model};
use super::cast::{Health, Member};
use crate::dice::{Generator, Seed};
use crate::fight::event::Event;
use crate::fight::moves::Step;
use crate::fight::state::{Fight, Standing};

/// How many battles are drawn to find one that the tracker agrees with.
const TRIES: u64 = 5;

#[derive(Clone, Debug)]
pub struct Sample {
    pub events: Vec<Event>,
    /// After how many events the tracker first left somebody otherwise than the battle did. It
    /// may, where it applies a part of an ability that a battle leaves out.
    pub parts_after: Option<usize>,
}

impl Sample {
    pub(super) fn draw(model: &Model, seed: &Seed, number: u32) -> Self {
        let draw =
            |attempt| Self::replay(model, seed, u64::MAX - u64::from(number) * TRIES - attempt);
        (0..TRIES).map(draw).find(|one| one.parts_after.is_none()).unwrap_or_else(|| draw(0))
    }

    pub(super) fn replay(model: &Model, seed: &Seed, stream: u64) -> Self {
        let mut battle = Battle::new(model);
        (battle.dice.generator, battle.dice.shown) =
            (Generator::stream(seed, stream), Some(Vec::new()));
        battle.fight();
        let (mut fight, mut events, mut parts_after) = (model.fight.clone(), Vec::new(), None);
        if fight.encounter.round == 0 {
            events = seat(&mut fight, &battle);
        }
        for (action, faces, healths) in battle.moves {
            let taken = fight.take(&Step { faces, ..Step::new(action, seed.clone()) });
            let is_as_left = |(member, own): (&Member, Health)| {
                let real = fight.creature(&member.id).map(Health::of);
                real.is_ok_and(|real| {
                    real == own || [real.standing, own.standing] == [Standing::Dead; 2]
                })
            };
            let agrees = taken.is_ok() && model.cast.members.iter().zip(healths).all(is_as_left);
            events.extend(taken.unwrap_or_default());
            parts_after = parts_after.or((!agrees).then_some(events.len()));
        }
        Self { events, parts_after }
    }
}

/// Starts the fight in the order that the battle rolled.
pub(super) fn seat(fight: &mut Fight, battle: &Battle) -> Vec<Event> {
    let mut events = Vec::new();
    for (place, (initiative, _, at)) in (0..).zip(&battle.order) {
        let member = &battle.model.cast.members[*at];
        if let Ok(combatant) = fight.combatant_mut(&member.id) {
            (combatant.initiative, combatant.coin_toss) = (Some(*initiative), place);
        }
        events.push(Event::Initiative(member.name.clone(), Some(*initiative)));
    }
    (fight.encounter.round, fight.encounter.turn) = (1, None);
    fight.sort();
    events.push(Event::Round(1));
    events
}
