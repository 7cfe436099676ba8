//! The conditions and effects that can come up in a fight, each under a number.

use smol_str::{SmolStr, format_smolstr};

use crate::fight::clock::Clock;
use crate::roster::Character;
use crate::rules::compendium::RepeatSave;
use crate::rules::{ActiveEffect, Ruleset, Score};

pub type StatusId = u16;

/// Having no health.
pub const DOWN: StatusId = 0;

#[derive(Debug, PartialEq)]
pub enum Status {
    Down,
    Condition(SmolStr),
    /// Without its time and its caster, which make no difference to a sheet.
    Effect(Box<ActiveEffect>),
}

pub struct Statuses(Vec<Status>);

/// A status on somebody, or ready to be put on them.
#[derive(Clone, Copy, Debug)]
pub struct Active {
    pub status: StatusId,
    /// The place among the fighters of whoever it comes from.
    pub caster: u8,
    /// With 0, it lasts until it is ended.
    pub rounds: u32,
    pub clock: Clock,
    /// It goes when its caster's concentration does.
    pub needs_concentration: bool,
    /// And that goes when it does.
    pub holds_concentration: bool,
    /// It goes when its caster cannot act.
    pub is_grapple: bool,
    pub repeat: Option<Repeat>,
}

/// The save that ends a status.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub save: Save,
    /// At the start of a turn, at its end, and on damage.
    pub when: [bool; 3],
}

#[derive(Clone, Copy, Debug)]
pub struct Save {
    /// Its place among the ruleset's.
    pub attribute: u8,
    pub dc: i32,
    pub is_against_spell: bool,
}

impl Repeat {
    pub const WHEN: [RepeatSave; 3] =
        [RepeatSave::StartOfTurn, RepeatSave::EndOfTurn, RepeatSave::Damage];
}

impl Save {
    pub fn new(attribute: &str, dc: i64, is_against_spell: bool, rules: &Ruleset) -> Option<Self> {
        let at =
            rules.attributes.iter().position(|one| one.key == attribute && one.save.is_some())?;
        Some(Self {
            attribute: at.try_into().ok()?,
            dc: dc.clamp(-999, 999) as i32,
            is_against_spell,
        })
    }
}

impl Active {
    pub fn plain(status: StatusId) -> Self {
        let clock = Clock { is_bearers: true, ends_with: None };
        Self {
            status,
            caster: 0,
            rounds: 0,
            clock,
            needs_concentration: false,
            holds_concentration: false,
            is_grapple: false,
            repeat: None,
        }
    }
}

/// A sum of these stands for a set of statuses.
pub fn key_of(status: StatusId) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&status.to_le_bytes())
}

impl Statuses {
    pub fn new() -> Self {
        Self(vec![Status::Down])
    }

    fn number(&mut self, status: Status) -> StatusId {
        let at = self.0.iter().position(|known| *known == status).unwrap_or_else(|| {
            self.0.push(status);
            self.0.len() - 1
        });
        at as StatusId
    }

    pub fn condition(&mut self, key: &SmolStr) -> Active {
        Active::plain(self.number(Status::Condition(key.clone())))
    }

    /// An effect with no outcome is what its caster keeps a spell going by, and goes on with it by.
    pub fn effect(&mut self, effect: &ActiveEffect, rules: &Ruleset) -> Active {
        let mut alike = ActiveEffect { rounds: None, shared: false, ..effect.clone() };
        if let Some(outcome) = &effect.outcome {
            let ActiveEffect { content_id, action, slot, level, modifier, .. } = effect;
            alike.id = format_smolstr!("{content_id} {action} {outcome} {slot} {level} {modifier}");
            (alike.caster, alike.dc) = (Some(SmolStr::default()), None);
        }
        let repeat =
            effect.outcome().filter(|one| !one.repeat_save.is_empty()).and_then(|outcome| {
                let (attribute, is_spell) =
                    (effect.source_action()?.save.as_ref()?, effect.content()?.spell.is_some());
                let save = Save::new(attribute, effect.dc?.into(), is_spell, rules)?;
                Some(Repeat {
                    save,
                    when: Repeat::WHEN.map(|when| outcome.repeat_save.contains(&when)),
                })
            });
        Active {
            rounds: effect.rounds.unwrap_or(0),
            clock: Clock::of(effect),
            needs_concentration: effect.concentration,
            holds_concentration: effect.is_own_concentration()
                && (effect.outcome.is_none() || !effect.shared),
            is_grapple: effect.outcome().is_some_and(|one| one.grapples(rules)),
            repeat,
            ..Active::plain(self.number(Status::Effect(alike.into())))
        }
    }

    /// The two that an effect of one's own is: what keeps it going, if anything must, and what one is under.
    pub fn own_effect(&mut self, effect: &ActiveEffect, rules: &Ruleset) -> [Option<Active>; 2] {
        let goes_on =
            effect.content().is_some_and(|one| one.spell.is_some() && one.actions.len() > 1);
        let bare = ActiveEffect { outcome: None, absorbs: None, weapon: None, ..effect.clone() };
        let keeper = (effect.concentration || goes_on || effect.outcome.is_none())
            .then(|| self.effect(&bare, rules));
        [keeper, effect.outcome.is_some().then(|| self.effect(effect, rules))]
    }

    pub fn as_effect(&self, status: StatusId) -> Option<&ActiveEffect> {
        match &self.0[usize::from(status)] {
            Status::Effect(effect) => Some(effect),
            _ => None,
        }
    }

    /// Those among `held` that are the effects with these ids.
    pub fn with_ids(&self, held: &[StatusId], ids: &[SmolStr]) -> Vec<StatusId> {
        let is_named =
            |status: &StatusId| self.as_effect(*status).is_some_and(|one| ids.contains(&one.id));
        held.iter().copied().filter(is_named).collect()
    }

    /// `character` under the statuses `held`.
    pub fn put_on(&self, character: &Character, held: &[StatusId], rules: &Ruleset) -> Character {
        let mut character = character.clone();
        character.change_details(|details| {
            for status in held {
                match &self.0[usize::from(*status)] {
                    Status::Down => rules.health.iter().for_each(|health| {
                        details.marks.set(&rules.resources[health.resource.at].key, Score(i32::MAX))
                    }),
                    Status::Condition(key) => details.conditions.push(key.clone()),
                    Status::Effect(effect) => {
                        let own = rules
                            .actions
                            .concentration
                            .as_ref()
                            .filter(|_| effect.is_own_concentration());
                        details
                            .conditions
                            .extend(own.map(|one| rules.conditions[one.condition.at].key.clone()));
                        details.effects.push((**effect).clone());
                    }
                }
            }
        });
        character
    }
}
