//! Resolving an attack or an action against its targets.

use smol_str::SmolStr;

use super::event::{AttackResult, Blow, BlowId, Event, FightError, SaveResult, require};
use super::moves::{Act, Means, Ruling};
use super::offers::{Limits, MOST_ATTACKS, multiattack};
use super::run::{Before, Done, Run};
use super::state::Standing;
use crate::dice::{Chance, Face};
use crate::roster::{
    Aim, CharacterId, Delivery, Hit, Judgement, PlayAction, PlayError, PlayEvent, PlayEvents,
    SheetRoll, UseRequest,
};
use crate::rules::compendium::Activation;
use crate::rules::{
    Casting, Payment, Purpose, RollRequest, Rolled, Situation, Situations, Usable, Verdict, Way,
};

impl Run<'_> {
    pub(super) fn act(&mut self, act: &Act) -> Done {
        self.require_running()?;
        let actor = self.creature(&act.who)?;
        let sheet = actor.sheet();
        act.targets.iter().try_for_each(|id| self.fight.creature(id).map(drop))?;
        let is_able = act.anyway || actor.standing() == Standing::Up && sheet.can_act();
        let acts = |action: &str, slot| Event::Acts {
            who: actor.name().into(),
            action: action.into(),
            slot,
        };
        let activation = match &act.means {
            Means::Weapon(id) => {
                let weapon = sheet.weapon(id)?;
                require(is_able, FightError::CannotAct(actor.name().into()))?;
                require(!act.targets.is_empty(), FightError::NeedsTarget(weapon.name.to_string()))?;
                let used = &self.fight.combatant_mut(&act.who)?.used_this_turn;
                let again =
                    act.riders.iter().find(|rider| used.contains(&rider.key) && !act.anyway);
                if let Some(rider) = again.and_then(|rider| sheet.usable(&rider.key, Some(&weapon)))
                {
                    return Err(FightError::UsedThisTurn(rider.full_name()));
                }
                self.events.push(acts(&weapon.name, None));
                self.strike_all(act, id, act.attacks.unwrap_or(1))?;
                Activation::Action
            }
            Means::Action(request) => {
                let usable = sheet.usable(&request.key, None).ok_or(PlayError::ActionGone)?;
                let activation = usable.action().activation.clone();
                let is_free = matches!(activation, Activation::Free | Activation::Trait);
                require(is_able || is_free, FightError::CannotAct(actor.name().into()))?;
                let dead = act.targets.iter().find(|id| self.standing(id) == Standing::Dead);
                if let Some(id) = dead.filter(|_| usable.action().is_helpful() && !act.anyway) {
                    return Err(FightError::IsDead(self.fight.creature(id)?.name().into()));
                }
                let way = way_of(&sheet.ways(&usable), request);
                let is_raised = usable.power.spell().is_some_and(|spell| way.slot > spell.level);
                self.events.push(acts(&usable.full_name(), is_raised.then_some(way.slot)));
                self.take_whole(act, request, &usable, &way)?;
                activation
            }
        };
        let encounter = &mut self.fight.encounter;
        encounter.actions_taken = encounter.actions_taken.wrapping_add(1);
        encounter.has_acted |=
            activation == Activation::Action && encounter.turn.as_ref() == Some(&act.who);
        Ok(())
    }

    /// An action, and then the attacks that it consists of.
    fn take_whole(&mut self, act: &Act, request: &UseRequest, usable: &Usable, way: &Way) -> Done {
        let (actor, parts) = (self.creature(&act.who)?, multiattack(usable));
        let (sheet, mut weapons) = (actor.sheet(), actor.sheet().weapons_to_strike_with(usable));
        weapons.retain(|weapon| request.weapon.as_ref().is_none_or(|id| weapon.id == *id));
        if parts.is_empty() && weapons.is_empty() {
            return self.take(act, request, usable, way, &act.targets);
        }
        require(
            !act.targets.is_empty() || act.attacks == Some(0),
            FightError::NeedsTarget(usable.full_name()),
        )?;
        self.take(act, request, usable, way, &[])?;
        if let Some(weapon) = weapons.first() {
            let all = sheet.strike_count(usable).clamp(0, MOST_ATTACKS.into()) as u32;
            return self.strike_all(act, &weapon.id, act.attacks.unwrap_or(all));
        }
        let fallen = self.fallen(&act.targets);
        let mut attacks = 0;
        for choices in parts.iter().take(act.attacks.unwrap_or(MOST_ATTACKS) as usize) {
            let (combatant, way) = (self.fight.combatant_mut(&act.who)?.clone(), Way::default());
            let is_ready = |part: &&Usable| {
                self.fight.check_limits(&combatant, &Limits::of(part, &way)).is_ok()
                    && sheet.usual_way(part).is_some_and(|way| way.is_affordable())
            };
            let Some(part) = choices.iter().find(is_ready) else { continue };
            let Some(target) = self.next_target(&act.targets, &fallen, attacks) else { break };
            let targets =
                if part.action().area.is_some() { act.targets.clone() } else { vec![target] };
            attacks += usize::from(part.action().area.is_none());
            self.take(act, &UseRequest::of(part), part, &way, &targets)?;
        }
        Ok(())
    }

    fn fallen(&self, targets: &[CharacterId]) -> Vec<CharacterId> {
        targets.iter().filter(|id| self.standing(id) != Standing::Up).cloned().collect()
    }

    fn standing(&self, id: &CharacterId) -> Standing {
        self.fight.creature(id).map_or(Standing::Dead, |creature| creature.standing())
    }

    /// Attacks go round the targets, and pass over any who falls meanwhile.
    fn next_target(
        &self,
        targets: &[CharacterId],
        fallen: &[CharacterId],
        made: usize,
    ) -> Option<CharacterId> {
        let is_left = |id: &&CharacterId| match self.standing(id) {
            Standing::Up => true,
            Standing::Dead => made == 0,
            _ => fallen.contains(id),
        };
        targets.iter().cycle().skip(made).take(targets.len()).find(is_left).cloned()
    }

    fn strike_all(&mut self, act: &Act, weapon: &SmolStr, attacks: u32) -> Done {
        let (fallen, mut riders) = (self.fallen(&act.targets), act.riders.clone());
        for made in 0..attacks.min(MOST_ATTACKS) as usize {
            let Some(target) = self.next_target(&act.targets, &fallen, made) else { break };
            self.strike(act, weapon, &target, &mut riders)?;
        }
        Ok(())
    }

    /// What the fight knows of one attack. It uses up whatever was good for one attack on the target.
    fn aim(
        &mut self,
        who: &CharacterId,
        target: &CharacterId,
        situations: Situations,
        blow: BlowId,
    ) -> Done<Aim> {
        let side = self.fight.combatant_mut(who)?.side;
        let mut allies = self.fight.on_side(side).filter(|one| one.id() != who);
        let has_ally = allies.any(|one| one.standing() == Standing::Up && one.sheet().can_act());
        drop(allies);
        let (situations, creature) =
            (situations.with_if(Situation::Ally, has_ally), self.creature(target)?);
        let sheet = creature.sheet();
        let (calls, used_up) = sheet.attacked_with(situations);
        used_up.iter().try_for_each(|effect| self.end_effect(target, effect))?;
        let ruled = self.rulings(blow).find_map(|ruling| match ruling {
            Ruling::Hit => Some(Verdict::Success),
            Ruling::Critical => Some(Verdict::CriticalHit),
            Ruling::Miss => Some(Verdict::Miss),
            _ => None,
        });
        let is_helpless = situations.has(Situation::Melee) && sheet.is_helpless();
        Ok(Aim {
            situations,
            calls,
            armor_class: sheet.armor_class().unwrap_or(0),
            is_helpless,
            ruled,
        })
    }

    fn ruled_damage(&self, blow: BlowId) -> Option<i64> {
        self.rulings(blow).find_map(|ruling| match ruling {
            Ruling::Damage(amount) => Some(amount),
            _ => None,
        })
    }

    /// One attack with a weapon. A hit takes the `riders` with it.
    fn strike(
        &mut self,
        act: &Act,
        weapon: &SmolStr,
        target: &CharacterId,
        riders: &mut Vec<UseRequest>,
    ) -> Done {
        let (id, actor) = (self.begin_blow(), self.creature(&act.who)?);
        let sheet = actor.sheet();
        let weapon = sheet.weapon(weapon)?;
        let situations = sheet.situations_of_weapon(&weapon);
        let mut blow =
            Blow { id, action: weapon.name.to_string(), can_harm: true, ..Blow::default() };
        let (mut own, mut mode) = (Vec::new(), act.mode.clone());
        if let Some((number, _)) = sheet.to_hit(&weapon) {
            let aim = self.aim(&act.who, target, situations, id)?;
            let (situations, calls) = (aim.situations, aim.calls.clone());
            let request =
                RollRequest { mode: mode.take(), situations, calls, ..RollRequest::of(number) };
            own = self.apply(&act.who, &request.into())?;
            blow.attack = rolls_in(&own).first().map(|rolled| AttackResult {
                total: rolled.roll.total,
                armor_class: aim.armor_class,
                verdict: aim.verdict(rolled),
            });
        }
        let verdict = blow.attack.map(|attack| attack.verdict);
        // A rider that is no part of a hit, as a graze is not, is for a miss.
        let is_for_hit = |one: &UseRequest| {
            sheet.usable(&one.key, Some(&weapon)).is_none_or(|one| one.action().is_rider())
        };
        let mut parts = Vec::new();
        if let Some((number, _)) = sheet.damage(&weapon).filter(|_| verdict != Some(Verdict::Miss))
        {
            let critical = verdict == Some(Verdict::CriticalHit);
            let is_unhurt = self.fight.creature(target)?.sheet().missing_health() == 0;
            let waits = |one: &UseRequest| {
                let usable = sheet.usable(&one.key, Some(&weapon));
                is_unhurt && !act.anyway && usable.is_some_and(|one| one.action().needs_hurt_target)
            };
            let roll = SheetRoll {
                request: RollRequest { critical, mode, ..RollRequest::of(number) },
                riders: riders.extract_if(.., |rider| is_for_hit(rider) && !waits(rider)).collect(),
                target: Some(target.clone()),
                ..SheetRoll::default()
            };
            let is_once = |key: &SmolStr| {
                sheet.usable(key, Some(&weapon)).is_some_and(|one| one.action().is_once_a_turn())
            };
            let once = roll.riders.iter().map(|rider| rider.key.clone()).filter(is_once);
            self.fight.combatant_mut(&act.who)?.used_this_turn.extend(once);
            let events = self.apply(&act.who, &PlayAction::Roll(roll.into()))?;
            let portions = rolls_in(&events).into_iter().take(1).flat_map(|rolled| rolled.portions);
            parts.extend(portions.map(|portion| (portion.total, portion.kind)));
            // What a rider takes away, as Cleave does, comes off the weapon's own damage.
            let taken_away: i64 = parts.iter().skip(1).map(|(amount, _)| *amount.min(&0)).sum();
            parts.iter_mut().take(1).for_each(|(amount, _)| *amount += taken_away);
            own.extend(events);
        }
        blow.rolls = rolls_in(&own);
        let ruled = self.ruled_damage(id);
        let mut parts = ruled.map_or(parts, |amount| Hit::from(amount).parts);
        parts.retain(|(amount, _)| *amount > 0);
        let hit = Hit {
            parts,
            critical: verdict == Some(Verdict::CriticalHit),
            is_final: ruled.is_some(),
            situations,
        };
        let before = Before::of(self.fight.creature(target)?);
        let events = if hit.parts.is_empty() {
            Vec::new()
        } else {
            self.apply(target, &PlayAction::Damage(hit))?
        };
        self.land(blow, target, &before, &events)?;
        own.retain(|event| !matches!(event, PlayEvent::Rolled(_)));
        self.hand_on(&act.who, own, situations, &[])?;
        for rider in
            riders.iter().filter(|rider| verdict == Some(Verdict::Miss) && !is_for_hit(rider))
        {
            let request = UseRequest {
                weapon: Some(weapon.id.clone()),
                targets: vec![target.clone()],
                ..rider.clone()
            };
            let events = self.apply(&act.who, &request.into())?;
            self.hand_on(&act.who, events, situations, &[])?;
        }
        Ok(())
    }

    /// Pays for one action, rolls it, and hands it to each target.
    fn take(
        &mut self,
        act: &Act,
        request: &UseRequest,
        usable: &Usable,
        way: &Way,
        targets: &[CharacterId],
    ) -> Done {
        let (limits, mut combatant) =
            (Limits::of(usable, way), self.fight.combatant_mut(&act.who)?.clone());
        if !act.anyway {
            self.fight.check_limits(&combatant, &limits)?;
            combatant.recharging.extend(limits.recharge.map(|(key, _)| key));
            combatant.legendary_spent = combatant.legendary_spent.saturating_add(limits.legendary);
            *self.fight.combatant_mut(&act.who)? = combatant;
        }
        let (first, situations) = (self.begin_blow(), usable.situations());
        let mut aims = Vec::new();
        if usable.action().attack.is_some() {
            let (rays, name) = (Casting::plain(usable, way).repeats(), usable.full_name());
            require(!targets.is_empty(), FightError::NeedsTarget(name.clone()))?;
            let has_burst = !usable.companions().is_empty();
            require(
                targets.len() <= rays as usize || has_burst,
                PlayError::TooManyTargets { action: name, most: rays }.into(),
            )?;
            for (ray, target) in (0..rays).zip(targets.iter().cycle()) {
                aims.push(self.aim(&act.who, target, situations, BlowId(first.0 + 1 + ray, 0))?);
            }
            self.throw_ahead(aims.len());
        }
        let payment = if act.anyway && way.source.is_none() {
            Payment::Nothing
        } else {
            request.payment.clone()
        };
        let request = UseRequest {
            targets: targets.to_vec(),
            mode: act.mode.clone(),
            aims: Some(aims.clone()),
            payment,
            ..request.clone()
        };
        let events = self.apply(&act.who, &request.into())?;
        if self.step.faces.is_empty() {
            self.luck.show_first(&[]);
        }
        self.hand_on(&act.who, events, situations, &aims)
    }

    /// Throws the dice of several rays at once, so that a ruling on one leaves the next as it fell.
    fn throw_ahead(&mut self, rays: usize) {
        let die = self.fight.rules.rolls.first().and_then(|kind| kind.dice.0.as_plain_dice());
        if let Some((_, sides)) = die.filter(|_| rays > 1 && self.step.faces.is_empty()) {
            let throw = |_| Face { sides, shown: self.luck.pick(sides as usize) as i64 + 1 };
            let faces: Vec<_> = (0..2 * rays).map(throw).collect();
            self.luck.show_first(&faces);
        }
    }

    /// Tells what an action did to its user, and then has each target take what is meant for it.
    fn hand_on(
        &mut self,
        who: &CharacterId,
        events: Vec<PlayEvent>,
        situations: Situations,
        aims: &[Aim],
    ) -> Done {
        let is_aimed = |event: &PlayEvent| matches!(event, PlayEvent::Reaches(..));
        let aimed = events.iter().rposition(is_aimed).map_or(0, |last| last + 1);
        let is_own = |(at, event): &(usize, &PlayEvent)| {
            *at >= aimed || !matches!(event, PlayEvent::Rolled(_))
        };
        let own: Vec<_> =
            events.iter().enumerate().filter(is_own).map(|(_, event)| event.clone()).collect();
        self.tell(who, &own)?;
        self.settle(who, &Before::of(self.fight.creature(who)?), &own)?;
        let (mut rolls, mut aims) = (Vec::new(), aims.iter());
        for run in events.split_inclusive(is_aimed) {
            let Some(PlayEvent::Reaches(target, delivery)) = run.last() else { break };
            // One roll of damage serves everybody in an area.
            rolls = Some(rolls_in(run)).filter(|new| !new.is_empty()).unwrap_or(rolls);
            self.deliver(target, delivery, situations, rolls.clone(), aims.next())?;
        }
        Ok(())
    }

    fn deliver(
        &mut self,
        target: &CharacterId,
        delivery: &Delivery,
        situations: Situations,
        mut rolls: Vec<Rolled>,
        aim: Option<&Aim>,
    ) -> Done {
        let (id, creature) = (self.begin_blow(), self.creature(target)?);
        let judged = Judgement {
            situations,
            size: creature.size(),
            saves: self.ruled_save(id),
            damage: self.ruled_damage(id),
        };
        let attack = delivery.attack.zip(aim).map(|((total, verdict), aim)| AttackResult {
            total,
            armor_class: aim.armor_class,
            verdict: verdict.unwrap_or(Verdict::Miss),
        });
        let before = Before::of(&creature);
        let events = self
            .apply(target, &PlayAction::Receive(Delivery { judged, ..delivery.clone() }.into()))?;
        let saved = rolls_in(&events);
        let save = saved
            .first()
            .zip(delivery.save.as_ref())
            .map(|(rolled, save)| SaveResult::of(rolled, Some(save.dc)));
        rolls.extend(saved);
        let can_harm = attack.is_some()
            || delivery.amounts.iter().any(|(_, one, _)| matches!(one, Purpose::Damage(_)));
        let action = delivery.effect.name.clone();
        let outcome = match (&save, attack) {
            (Some(save), _) => {
                if save.passes {
                    "success"
                } else {
                    "failure"
                }
            }
            (_, Some(attack)) if attack.verdict != Verdict::Miss => "hit",
            _ => "result",
        };
        let outcome = delivery.effect.source_action().and_then(|action| action.outcome(outcome));
        let note = outcome.map_or(String::new(), |one| one.note.to_string());
        // Such a target is only there for what follows, as when a spell's area is set up.
        if events.is_empty() && rolls.is_empty() && !can_harm && note.is_empty() {
            return Ok(());
        }
        self.land(
            Blow { id, action, rolls, attack, save, can_harm, note, ..Blow::default() },
            target,
            &before,
            &events,
        )
    }
}

fn rolls_in(events: &[PlayEvent]) -> Vec<Rolled> {
    PlayEvents(events.to_vec()).rolls().cloned().collect()
}

/// The way that the sheet will pay for `request`.
fn way_of(ways: &[Way], request: &UseRequest) -> Way {
    let fits = |way: &&Way| {
        (request.payment == Payment::Usual || way.payment == request.payment)
            && request.slot.is_none_or(|slot| way.slot == slot)
    };
    let found = ways.iter().filter(fits).min_by_key(|way| !way.is_affordable());
    found.cloned().unwrap_or(Way { slot: request.slot.unwrap_or(0), ..Way::default() })
}
