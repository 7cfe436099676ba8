//! One step under way: doing things on sheets, and all that follows from them by itself.

use std::sync::Arc;

use smol_str::SmolStr;

use super::event::{Blow, BlowId, Event, FightError, SaveResult};
use super::moves::{Ruling, Step};
use super::reminders::Moment;
use super::state::{Creature, Fight, Standing};
use crate::dice::{Generator, Luck};
use crate::roster::{CharacterId, PlayAction, PlayEvent, PlayEvents};
use crate::rules::compendium::RepeatSave;
use crate::rules::{ActiveEffect, RollRequest, Situation, Situations, ValueRef};

pub(super) type Done<T = ()> = Result<T, FightError>;

pub(super) struct Run<'a> {
    pub fight: &'a mut Fight,
    pub step: &'a Step,
    pub luck: Luck,
    pub events: Vec<Event>,
    /// The latest blow.
    pub blow: BlowId,
}

/// How a creature was before something was done to it.
pub(super) struct Before {
    standing: Standing,
    overflow: Option<i64>,
}

impl Before {
    pub fn of(creature: &Creature) -> Self {
        let pool = creature.rules.health.as_ref().and_then(|health| health.overflow.as_ref());
        let overflow = pool.map(|pool| creature.sheet().resource_amount(pool.at).0);
        Self { standing: creature.standing(), overflow }
    }
}

impl<'a> Run<'a> {
    pub fn new(fight: &'a mut Fight, step: &'a Step) -> Self {
        let mut luck = Luck::new(Generator::new(&step.seed));
        luck.show_first(&step.faces);
        Self { fight, step, luck, events: Vec::new(), blow: BlowId::default() }
    }

    pub fn creature(&self, id: &CharacterId) -> Done<Creature> {
        self.fight.creature(id).cloned()
    }

    /// Each blow has dice of its own, so that a ruling on one leaves the others as they fell.
    pub fn begin_blow(&mut self) -> BlowId {
        self.blow = BlowId(self.blow.0 + 1, 0);
        self.luck.go_on_with(Generator::stream(&self.step.seed, self.blow.0.into()));
        self.blow
    }

    pub fn rulings(&self, blow: BlowId) -> impl Iterator<Item = Ruling> + use<'a> {
        self.step.rulings.iter().filter(move |(id, _)| *id == blow).map(|(_, ruling)| *ruling)
    }

    pub fn ruled_save(&self, blow: BlowId) -> Option<bool> {
        self.rulings(blow).find_map(|ruling| match ruling {
            Ruling::Saves | Ruling::Resists => Some(true),
            Ruling::Fails => Some(false),
            _ => None,
        })
    }

    /// Does `action` on one sheet, and nothing more.
    pub fn apply(&mut self, id: &CharacterId, action: &PlayAction) -> Done<Vec<PlayEvent>> {
        let creature = self.fight.creatures.get_mut(id).ok_or(FightError::CombatantGone)?;
        let (after, events) =
            creature.character.apply_with(&creature.rules, action, &mut self.luck)?;
        creature.character = Arc::new(after);
        Ok(events.0)
    }

    /// Does `action` on one sheet, tells of it, and sees to what follows.
    pub fn play(&mut self, id: &CharacterId, action: &PlayAction) -> Done {
        let before = Before::of(self.fight.creature(id)?);
        let events = self.apply(id, action)?;
        self.tell(id, &events)?;
        self.settle(id, &before, &events)
    }

    pub fn tell(&mut self, id: &CharacterId, events: &[PlayEvent]) -> Done {
        let creature = self.fight.creature(id)?;
        let told = worth_telling(creature, events);
        self.events
            .extend((!told.0.is_empty()).then(|| Event::OnSheet(creature.name().into(), told)));
        Ok(())
    }

    /// Tells of a blow with what it did on its target's sheet, and sees to what follows.
    pub fn land(
        &mut self,
        mut blow: Blow,
        id: &CharacterId,
        before: &Before,
        events: &[PlayEvent],
    ) -> Done {
        let creature = self.fight.creature(id)?;
        blow.target = creature.name().into();
        blow.events = worth_telling(creature, events);
        blow.events
            .0
            .retain(|event| !matches!(event, PlayEvent::Rolled(_) | PlayEvent::Attacked { .. }));
        blow.is_ruled = self.rulings(blow.id).next().is_some();
        let resistance = blow.save.as_ref().and_then(|_| creature.legendary_resistance());
        blow.can_resist =
            resistance.is_some() && blow.save.as_ref().is_some_and(|save| !save.passes);
        let spent = resistance.filter(|_| self.rulings(blow.id).any(|one| one == Ruling::Resists));
        self.events.push(Event::Blow(blow.into()));
        spent.into_iter().try_for_each(|request| self.play(id, &request.into()))?;
        self.settle(id, before, events)
    }

    /// What follows from `events` on one sheet: saves, lost spells and defeat.
    pub fn settle(&mut self, id: &CharacterId, before: &Before, events: &[PlayEvent]) -> Done {
        let creature = self.creature(id)?;
        let now = Before::of(&creature);
        if now.standing == Standing::Dead && before.standing != Standing::Dead {
            let event = if creature.monster().is_some() { Event::Defeated } else { Event::Died };
            self.events.push(event(creature.name().into()));
            self.remind(&creature, Moment::Defeat);
        }
        let is_up = now.standing == Standing::Up;
        let holds_anybody = !self.grapples_of(id).is_empty();
        if holds_anybody && !(is_up && creature.sheet().can_act()) {
            self.let_go(id)?;
        }
        for event in events {
            match event {
                PlayEvent::ConcentrationEnded(_) => self.drop_effects_of(id)?,
                PlayEvent::Feeds(caster, amount) => self.feed(&caster.as_str().into(), *amount)?,
                PlayEvent::ConcentrationSave(save)
                    if is_up && creature.sheet().is_concentrating() =>
                {
                    let sheet = creature.sheet();
                    let spell = sheet.concentrating_on().map(|one| one.name.clone());
                    let value =
                        creature.rules.attribute(&save.attribute).and_then(|one| one.save.as_ref());
                    let Some(value) = value else { continue };
                    let request =
                        RollRequest { dc: Some(save.dc), ..request_for(&creature, value.at) };
                    if !self.save(id, spell.unwrap_or_default(), request)? {
                        self.play(id, &PlayAction::EndConcentration)?;
                    }
                }
                _ => {}
            }
        }
        let rules = &creature.rules.encounters;
        if let Some((value, condition)) =
            rules.overflow_save.as_ref().zip(rules.overflow_condition.as_ref())
            && is_up
            && now.overflow < before.overflow
        {
            let condition = &creature.rules.conditions[condition.at];
            if !self.save(id, condition.name.clone(), request_for(&creature, value.at))? {
                self.play(id, &PlayAction::Condition(condition.key.clone(), true))?;
            }
        }
        if is_up && events.iter().any(|one| matches!(one, PlayEvent::Damaged { taken: 1.., .. })) {
            self.repeat_saves(id, RepeatSave::Damage, events)?;
        }
        Ok(())
    }

    fn feed(&mut self, id: &CharacterId, amount: i64) -> Done {
        let Ok(Creature { rules, .. }) = self.creature(id) else { return Ok(()) };
        let Some(health) = &rules.health else { return Ok(()) };
        self.play(
            id,
            &PlayAction::Restore(rules.resources[health.resource.at].key.clone(), Some(amount)),
        )
    }

    pub fn drop_effects_of(&mut self, caster: &CharacterId) -> Done {
        for (bearer, _) in
            self.effects_where(|_, effect| effect.needs_concentration_of(caster.as_str()))
        {
            self.play(&bearer, &PlayAction::LoseEffectsOf(caster.clone()))?;
        }
        Ok(())
    }

    fn grapples_of(&self, holder: &CharacterId) -> Vec<(CharacterId, Vec<SmolStr>)> {
        self.effects_where(|_, effect| {
            effect.caster.as_deref() == Some(holder.as_str())
                && effect.outcome().is_some_and(|outcome| outcome.grapples(&self.fight.rules))
        })
    }

    pub fn let_go(&mut self, holder: &CharacterId) -> Done {
        for (bearer, ids) in self.grapples_of(holder) {
            ids.iter().try_for_each(|effect| self.end_effect(&bearer, effect))?;
        }
        Ok(())
    }

    /// Each creature that has any such effects, with their ids.
    pub fn effects_where(
        &self,
        is_one: impl Fn(&CharacterId, &ActiveEffect) -> bool,
    ) -> Vec<(CharacterId, Vec<SmolStr>)> {
        let of = |(id, creature): (&CharacterId, &Creature)| {
            let effects = creature.character.details().effects.iter().filter(|one| is_one(id, one));
            (id.clone(), effects.map(|effect| effect.id.clone()).collect::<Vec<_>>())
        };
        self.fight.creatures.iter().map(of).filter(|(_, ids)| !ids.is_empty()).collect()
    }

    /// Rolls a save against whatever is called `against`, and says whether it passes.
    pub fn save(&mut self, id: &CharacterId, against: String, request: RollRequest) -> Done<bool> {
        self.blow.1 += 1;
        let (blow, dc, before) = (self.blow, request.dc, Before::of(self.fight.creature(id)?));
        let events =
            self.apply(id, &RollRequest { ruled: self.ruled_save(blow), ..request }.into())?;
        let rolls: Vec<_> = PlayEvents(events.clone()).rolls().cloned().collect();
        let save = rolls.first().map(|rolled| SaveResult::of(rolled, dc));
        let passes = save.as_ref().is_some_and(|save| save.passes);
        self.land(
            Blow { id: blow, action: against, rolls, save, ..Blow::default() },
            id,
            &before,
            &events,
        )?;
        Ok(passes)
    }

    /// Rolls again against each effect that allows it `when`, but for any that began in `lately`.
    pub fn repeat_saves(
        &mut self,
        id: &CharacterId,
        when: RepeatSave,
        lately: &[PlayEvent],
    ) -> Done {
        let creature = self.creature(id)?;
        for effect in &creature.character.details().effects {
            let is_due = effect.outcome().is_some_and(|one| one.repeat_save.contains(&when))
                && !lately.contains(&PlayEvent::EffectBegan(effect.name.clone()));
            let attribute =
                effect.source_action().and_then(|one| creature.rules.attribute(one.save.as_ref()?));
            let Some((value, dc)) =
                attribute.and_then(|one| one.save.as_ref()).zip(effect.dc).filter(|_| is_due)
            else {
                continue;
            };
            let is_spell = effect.content().is_some_and(|content| content.spell.is_some());
            let situations = Situations::IN_A_FIGHT.with_if(Situation::Spell, is_spell);
            let request =
                RollRequest { dc: Some(dc.into()), situations, ..request_for(&creature, value.at) };
            if self.save(id, effect.name.clone(), request)? {
                self.end_effect(id, &effect.id)?;
            }
        }
        Ok(())
    }

    /// Does nothing if the effect has gone already.
    pub fn end_effect(&mut self, id: &CharacterId, effect: &SmolStr) -> Done {
        let effects = &self.fight.creature(id)?.character.details().effects;
        match effects.iter().any(|one| one.id == *effect) {
            true => self.play(id, &PlayAction::End(effect.clone())),
            false => Ok(()),
        }
    }
}

pub(super) fn request_for(creature: &Creature, value: usize) -> RollRequest {
    let number = ValueRef::of(&creature.rules.values[value].key);
    RollRequest { situations: Situations::IN_A_FIGHT, ..RollRequest::of(number) }
}

/// Without the reminders of what the fight does by itself, and of a dead monster's other troubles.
fn worth_telling(creature: &Creature, events: &[PlayEvent]) -> PlayEvents {
    let is_monster = creature.monster().is_some();
    let is_slain = is_monster && creature.standing() == Standing::Dead;
    let is_seen_to = events.iter().any(|event| matches!(event, PlayEvent::ConcentrationSave(_)));
    let is_told = |event: &&PlayEvent| match event {
        PlayEvent::Damaged { .. } | PlayEvent::Defended { .. } | PlayEvent::MayDefend(_) => true,
        PlayEvent::FromRuleset(_) => !is_monster && !is_seen_to,
        PlayEvent::Took { .. }
        | PlayEvent::TargetsSave { .. }
        | PlayEvent::ConcentrationSave(_)
        | PlayEvent::Reaches(..)
        | PlayEvent::Feeds(..)
        | PlayEvent::Untyped => false,
        _ => !is_slain,
    };
    PlayEvents(events.iter().filter(is_told).cloned().collect())
}
