//! Taking an action: casting a spell, or using a feature or an item.

use smol_str::{SmolStr, format_smolstr};

use super::action::Delivery;
use super::action_dice::Amounts;
use super::aim::Judgement;
use super::outcome::require;
use super::{Outcome, Play, PlayError, PlayEvent, RollEvent, SheetRoll, Stage, UseRequest};
use crate::roster::CharacterId;
use crate::rules::compendium::{BuiltInPack, Span, StoredCopy};
use crate::rules::{
    ActiveEffect, Casting, NameKind, Payment, PowerKind, RollRequest, Usable, Verdict, Way, Weapon,
};

impl UseRequest {
    pub fn casting<'c>(
        &'c self,
        usable: &'c Usable,
        way: &'c Way,
        weapon: Option<&'c Weapon>,
    ) -> Casting<'c> {
        let Self { option, asked, with, without, .. } = self;
        Casting { usable, way, option: option.as_ref(), asked, with, without, weapon }
    }

    pub(super) fn as_paid(&self, way: &Way) -> Self {
        Self { payment: way.payment.clone(), slot: Some(way.slot), is_paid: true, ..self.clone() }
    }
}

impl<'a> Play<'a> {
    pub(super) fn take(mut self, request: &UseRequest) -> Outcome {
        let weapon = request.weapon.as_ref().map(|id| self.sheet.weapon(id)).transpose()?;
        let mut events = Vec::new();
        let (usable, way) = self.pay_for(request, weapon.as_ref(), &mut events)?;
        // The attack of an item that is itself a weapon, such as a net, is made with that.
        let is_this_item = |own: &Weapon| {
            usable.action().attack.is_some()
                && own.entry.is_some()
                && own.entry == usable.power.entry
        };
        let weapon = weapon.or_else(|| self.sheet.weapons().into_iter().find(is_this_item));
        let casting = request.casting(&usable, &way, weapon.as_ref());
        let targets = match &request.targets[..] {
            [] if usable.is_for_user() && !request.is_for_outsider => {
                vec![self.character.id.clone()]
            }
            named => named.iter().cloned().collect::<indexmap::IndexSet<_>>().into_iter().collect(),
        };
        let most = self.sheet.most_targets(&casting);
        if let Some(most) =
            most.filter(|most| targets.len() > *most as usize && way.payment != Payment::Nothing)
        {
            return Err(PlayError::TooManyTargets { action: usable.full_name(), most });
        }
        let mut effect = match request.is_paid {
            true => ActiveEffect::default(),
            false => self.start(&casting, request, &mut events)?,
        };
        let is_for_another =
            request.is_for_outsider || targets.iter().any(|id| *id != self.character.id);
        effect.shared = effect.concentration && is_for_another;
        let is_on_self = targets == [self.character.id.clone()];
        if !request.is_paid && is_on_self {
            self.restore_own(&casting, request, &mut events)?;
        }
        self.resolve(&casting, request, &effect, &targets, &mut events)?;
        for companion in usable.companions().iter().filter(|_| !request.is_paid) {
            let effect =
                ActiveEffect { id: effect_id(companion), action: companion.at, ..effect.clone() };
            let whole = UseRequest { stage: Stage::Whole, riders: Vec::new(), ..request.clone() };
            // Whether it follows a miss or a successful save is the table's to say.
            let is_certain = companion.action().is_rolled() || !usable.action().is_rolled();
            self.resolve(
                &Casting { usable: companion, ..casting },
                &whole,
                &effect,
                if is_certain { &request.targets } else { &[] },
                &mut events,
            )?;
        }
        if is_for_another && !request.is_paid {
            self.heal_caster(&casting, &mut events);
        }
        if request.stage != Stage::Attack {
            let used_up = self.sheet.used_up_by_spell(&casting);
            let is_used_up = |effect: &ActiveEffect| used_up.contains(&effect.id);
            events.extend(
                self.character
                    .change_details(|details| details.end_effects(self.rules, is_used_up)),
            );
        }
        self.finish_all(events)
    }

    fn heal_caster(&mut self, casting: &Casting, events: &mut Vec<PlayEvent>) {
        let Some(health) = &self.rules.health else { return };
        for (source, amount) in self.sheet.healing_for_caster(casting) {
            let regained =
                self.bring_up(&self.rules.resources[health.resource.at].key, Some(amount.max(0)));
            events.extend((!regained.is_empty()).then_some(PlayEvent::HealsCaster(source, amount)));
            events.extend(regained);
        }
    }

    /// Begins any concentration, and gives the effect that the action's targets may come under.
    pub(super) fn start(
        &mut self,
        casting: &Casting,
        request: &UseRequest,
        events: &mut Vec<PlayEvent>,
    ) -> Result<ActiveEffect, PlayError> {
        let (usable, rules, sheet) = (casting.usable, self.rules, &self.sheet);
        let (action, content) = (usable.action(), &usable.power.content);
        let (options, outcomes) =
            (action.options(), || action.outcomes().map(|(_, outcome)| outcome));
        let option = request
            .option
            .as_ref()
            .map(|typed| NameKind::Option.find(&options, typed, |option| [option]));
        let part_of = match usable.power.kind {
            PowerKind::Ongoing(at) if action.duration.is_none() => Some(&sheet.details.effects[at]),
            _ => None,
        };
        let ability = sheet.ability_for(casting).map(|at| &rules.actions.abilities[at]);
        let mut effect = ActiveEffect {
            id: effect_id(usable),
            name: usable.name().into(),
            content_id: content.id.clone(),
            copy: BuiltInPack::entry(&content.id)
                .is_none_or(|own| !std::sync::Arc::ptr_eq(own, content))
                .then(|| StoredCopy::of(content)),
            action: usable.at,
            concentration: action.concentration || part_of.is_some_and(|whole| whole.concentration),
            rounds: part_of.and_then(|whole| whole.rounds),
            level: usable.power.level,
            slot: casting.way.slot,
            ability: ability.map(|ability| rules.attributes[ability.attribute.at].key.clone()),
            modifier: sheet.casting_modifier(casting).clamp(-1_000, 1_000) as i32,
            dc: sheet.fixed_dc(casting).and_then(|dc| dc.try_into().ok()),
            option: option.transpose()?.or(options.first()).map(|option| (*option).clone()),
            ..ActiveEffect::default()
        };
        if outcomes().any(|outcome| outcome.on_weapon) {
            let own = usable.power.entry.filter(|at| sheet.details.entries[*at].is_weapon(rules));
            let at = own
                .or(casting.weapon.and_then(|one| one.entry))
                .or_else(|| sheet.weapons_for(usable).first()?.entry);
            effect.weapon = Some(
                sheet.details.entries
                    [at.ok_or(PlayError::NeedsWeaponInHand(usable.full_name()))?]
                .id
                .clone(),
            );
        }
        if let Some(form) = outcomes().find_map(|outcome| outcome.form.as_ref()) {
            let monster = request.form.as_ref().and_then(StoredCopy::entry);
            require(
                monster.is_some() || !action.is_helpful(),
                PlayError::NeedsForm(usable.full_name()),
            )?;
            let wrong = monster.filter(|one| {
                casting.way.payment != Payment::Nothing && !form.allows(one, usable.power.level)
            });
            wrong.map_or(Ok(()), |one| {
                Err(PlayError::FormNotAllowed {
                    action: usable.full_name(),
                    form: one.name.clone(),
                })
            })?;
            effect.form.clone_from(&request.form);
        }
        if let Some(span) = casting.duration() {
            effect.rounds =
                self.rounds_in(span).map(|rounds| self.sheet.lengthened(casting, rounds));
        }
        // The sheet keeps what its character must keep going, or has more to do with.
        let goes_on = action.duration.is_some()
            && (usable.power.spell().is_some() && content.actions.len() > 1
                || !outcomes().any(|one| one.lasts()) && !action.is_rolled() && !action.is_rider());
        self.character.change_details(|details| {
            if let Some(own) = rules.actions.concentration.as_ref().filter(|_| action.concentration)
            {
                events.extend(details.stop_concentrating(rules));
                details.switch_condition(rules, own.condition.at, true);
            }
            match action.concentration || goes_on {
                true => details.put_effect(&ActiveEffect { form: None, ..effect.clone() }),
                false => Ok(()),
            }
        })?;
        Ok(effect)
    }

    fn rounds_in(&mut self, span: &Span) -> Option<u32> {
        span.rounds(self.rules.actions.rounds_a_minute, |dice| {
            dice.roll(self.luck).map_or(1, |roll| roll.total)
        })
    }

    /// Rolls each ray or dart, and sends it to the next target. What has just one reaches them all.
    fn resolve(
        &mut self,
        casting: &Casting,
        request: &UseRequest,
        effect: &ActiveEffect,
        targets: &[CharacterId],
        events: &mut Vec<PlayEvent>,
    ) -> Result<(), PlayError> {
        let paid = request.as_paid(casting.way);
        let attack = self
            .sheet
            .attack_of(casting)
            .map(|attack| RollRequest { mode: request.mode.clone(), ..attack });
        let is_later = matches!(request.stage, Stage::Damage { .. });
        let save = self.sheet.save_of(casting).filter(|_| !is_later);
        events.extend(
            save.map(|save| PlayEvent::TargetsSave { save, half: self.sheet.takes_half(casting) }),
        );
        let (extra, riders) = self.take_riders(&request.riders, None, None, events)?;
        let repeats = if is_later { 1 } else { casting.repeats() as usize };
        for at in 0..repeats {
            let (mut critical, mut outcome) =
                (request.stage == Stage::Damage { critical: true }, None);
            let mut is_harmless = false;
            if let Some(attack) = attack.as_ref().filter(|_| !is_later) {
                let aim = request.aims.iter().flatten().nth(at);
                let (situations, calls) =
                    aim.map(|aim| (aim.situations, aim.calls.clone())).unwrap_or_default();
                let aimed = RollRequest { situations, calls, ..attack.clone() };
                let rolled = self.sheet.roll(&aimed, &[], self.luck)?;
                let verdict = aim.map(|aim| aim.verdict(&rolled));
                critical = verdict.map_or(rolled.critical, |one| one == Verdict::CriticalHit);
                is_harmless = verdict == Some(Verdict::Miss) && !self.sheet.takes_half(casting);
                outcome = Some((rolled.roll.total, verdict.or(rolled.verdict)));
                let again = Some(SheetRoll {
                    request: attack.clone(),
                    is_repeat: true,
                    ..SheetRoll::default()
                });
                let (ended, action) = (
                    self.use_up(&rolled),
                    Some(paid.clone()).filter(|_| request.stage == Stage::Attack),
                );
                events.push(PlayEvent::Rolled(RollEvent { rolled, again, action }.into()));
                events.extend(ended);
                if request.stage == Stage::Attack {
                    continue;
                }
            }
            let mut planned = self.sheet.planned_rolls(casting, at == 0);
            planned.retain(|roll| !is_harmless || roll.outcome == "result");
            let amended = UseRequest { riders: riders.clone(), ..paid.clone() };
            let amounts = self.roll_amounts(
                casting,
                &amended,
                &planned,
                critical,
                if at == 0 { &extra } else { &[] },
                events,
            )?;
            let reached = match targets {
                _ if request.is_paid => &[][..],
                [_, ..] if repeats > 1 => &targets[at % targets.len()..][..1],
                all => all,
            };
            let delivery =
                Delivery { attack: outcome, ..self.delivery(casting, effect.clone(), amounts) };
            events.extend(reached.iter().map(|id| {
                let mut delivery = delivery.clone();
                if targets.first() == Some(id) {
                    delivery.save_mode = self.sheet.first_save_mode(casting);
                }
                match *id == self.character.id {
                    true if targets.len() == 1 => delivery.restores.clear(),
                    true => {}
                    false => delivery.effect.pass_from(self.character.id.as_str()),
                }
                PlayEvent::Reaches(id.clone(), delivery.into())
            }));
        }
        Ok(())
    }

    pub(super) fn delivery(
        &self,
        casting: &Casting,
        mut effect: ActiveEffect,
        amounts: Amounts,
    ) -> Delivery {
        let save = self.sheet.save_of(casting);
        if casting.usable.action().outcomes().any(|(_, one)| !one.repeat_save.is_empty()) {
            effect.dc = save.as_ref().and_then(|save| save.dc.try_into().ok());
        }
        let restores = casting.usable.action().result.iter().flat_map(|result| &result.restores);
        let restores = restores.filter_map(|one| {
            Some((
                one.resource.clone()?,
                one.amount.as_ref().map(|amount| self.sheet.number_in(casting, amount)),
            ))
        });
        Delivery {
            effect,
            attack: None,
            save_mode: None,
            save,
            judged: Judgement::default(),
            half: self.sheet.takes_half(casting),
            amounts,
            restores: restores.collect(),
        }
    }
}

pub(super) fn effect_id(usable: &Usable) -> SmolStr {
    format_smolstr!("{}#{}", usable.power.content.id, usable.at)
}
