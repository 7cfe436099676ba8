//! Who is in a fight, as a battle needs them: their kinds, and how each stands at the start.

use elsa::sync::FrozenMap;
use smol_str::SmolStr;

use super::choice::Choice;
use super::listing::{Counter, Listing};
use super::profile::{Profile, small};
use super::status::{Active, DOWN, Save, StatusId, Statuses, key_of};
use crate::fight::state::{Creature, Fight, Standing};
use crate::roster::{Character, CharacterId, Combatant, Side};
use crate::rules::Sheet;

/// Damage above this calls for the same save to keep concentrating as this does.
const MOST_DAMAGE_TOLD_APART: i64 = 250;

/// Creatures on one side that are alike but for their wounds and effects share one of these.
pub struct Kind {
    /// Unhurt, and under no condition or effect.
    pub creature: Creature,
    pub side: Side,
    pub is_monster: bool,
    pub size: usize,
    pub creature_type: SmolStr,
    pub choices: Vec<Choice>,
    pub counters: Vec<Counter>,
    /// The places of the counters that a turn may bring back, in the order in which it does.
    pub renewed: Vec<usize>,
    /// The counter of a feature that leaves it 1 health.
    pub last_stand: Option<usize>,
    /// By the damage that is taken.
    pub concentration_saves: Vec<Option<Save>>,
    pub legendary_actions: i32,
    /// These two as they are in [`Health`] when it is unhurt.
    pub overflow: i32,
    pub saves_left: [i32; 2],
    /// What a fall begins, and what waking ends.
    pub fall: Vec<Active>,
    pub waking: Vec<StatusId>,
    /// The condition that it gets up from.
    pub lying: Option<(StatusId, SmolStr)>,
}

/// One combatant at the start.
pub struct Member {
    pub id: CharacterId,
    pub name: String,
    pub kind: usize,
    pub initiative: Option<i32>,
    /// The place of the first monster whose initiative it shares.
    pub grouped_with: Option<usize>,
    pub health: Health,
    pub most_health: i32,
    /// Of the form that it is in, if that has health of its own.
    pub most_form_health: Option<i32>,
    /// The least damage past its last health that kills it outright.
    pub fatal_excess: i32,
    pub active: Vec<Active>,
    pub counters: Vec<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Health {
    pub standing: Standing,
    pub now: i32,
    pub temporary: i32,
    /// What takes the damage once health has run out.
    pub overflow: i32,
    /// How many more failed death saves kill, and how many passed ones make stable.
    pub saves_left: [i32; 2],
}

pub struct Cast {
    pub kinds: Vec<Kind>,
    pub members: Vec<Member>,
    pub statuses: Statuses,
    /// By kind, and by the sum of the keys of the statuses. All threads add to it.
    profiles: FrozenMap<(usize, u64), Box<Profile>>,
}

impl Cast {
    pub fn of(fight: &Fight) -> Self {
        let mut cast = Self {
            kinds: Vec::new(),
            members: Vec::new(),
            statuses: Statuses::new(),
            profiles: FrozenMap::new(),
        };
        let ids: Vec<_> = fight.combatants().map(|(one, _)| &one.id).collect();
        for (combatant, creature) in fight.combatants() {
            let active = cast.active_on(creature, &ids);
            let kind = cast.kind_of(creature, combatant.side, &active);
            let (sheet, health) = (creature.sheet(), Health::of(creature));
            let most_health = small(creature.health().map_or(1, |(_, most)| most));
            let is_fatal = |excess: &i32| sheet.is_fatal((*excess).into(), (*excess).into());
            let excesses: Vec<_> = (0..=most_health.min(1_000) * 2).collect();
            let fatal = excesses.get(excesses.partition_point(|excess| !is_fatal(excess)));
            let content = |one: &Creature| one.stat_block().map(|content| content.id.clone());
            let is_grouped =
                fight.encounter.tactics.groups_initiative && creature.monster().is_some();
            let is_like = |(one, other): (&Combatant, &Creature)| {
                one.side == combatant.side && content(other) == content(creature)
            };
            cast.members.push(Member {
                initiative: combatant.initiative,
                grouped_with: fight.combatants().position(is_like).filter(|_| is_grouped),
                id: combatant.id.clone(),
                name: creature.name().into(),
                counters: cast.kinds[kind]
                    .counters
                    .iter()
                    .map(|one| left_of(one, combatant, fight))
                    .collect(),
                fatal_excess: fatal.copied().unwrap_or(i32::MAX),
                kind,
                health,
                most_health,
                most_form_health: sheet.form_health().map(|(.., most)| small(most)),
                active,
            });
        }
        cast
    }

    fn active_on(&mut self, creature: &Creature, ids: &[&CharacterId]) -> Vec<Active> {
        let (details, rules) = (creature.character.details(), &creature.rules);
        let place = |id: &str| ids.iter().position(|own| own.as_str() == id).map(|at| at as u8);
        let own = place(creature.id().as_str()).unwrap_or(0);
        let concentrating =
            rules.actions.concentration.as_ref().map(|one| &rules.conditions[one.condition.at].key);
        let conditions = details.conditions.iter().filter(|key| Some(*key) != concentrating);
        let mut all: Vec<_> = conditions.map(|key| self.statuses.condition(key)).collect();
        all.extend(creature.health().filter(|(now, _)| *now == 0).map(|_| Active::plain(DOWN)));
        for effect in details.effects.iter().filter(|effect| effect.form.is_none()) {
            let (actives, caster) = match &effect.caster {
                Some(caster) => ([Some(self.statuses.effect(effect, rules)), None], place(caster)),
                None => (self.statuses.own_effect(effect, rules), Some(own)),
            };
            // What comes from somebody outside the fight is counted in its bearer's turns.
            all.extend(actives.into_iter().flatten().map(|one| Active {
                caster: caster.unwrap_or(own),
                needs_concentration: one.needs_concentration && caster.is_some(),
                ..one
            }));
        }
        all
    }

    fn kind_of(&mut self, creature: &Creature, side: Side, active: &[Active]) -> usize {
        let base =
            Creature { character: unaffected(creature).into(), rules: creature.rules.clone() };
        let is_alike = |kind: &Kind| kind.side == side && kind.creature.character == base.character;
        let keeps_spell = active
            .iter()
            .any(|one| self.statuses.as_effect(one.status).is_some_and(|one| one.caster.is_none()));
        if let Some(at) = self.kinds.iter().position(is_alike).filter(|_| !keeps_spell) {
            return at;
        }
        let (rules, sheet) = (&base.rules, base.sheet());
        let mut listing = Listing {
            creature: &base,
            statuses: &mut self.statuses,
            choices: Vec::new(),
            counters: Vec::new(),
        };
        listing.list(active.iter().map(|one| one.status));
        let last_stand = last_stand(&sheet).map(|uses| listing.counter(uses));
        let Listing { choices, counters, .. } = listing;
        let mut renewed: Vec<_> = (0..counters.len())
            .filter(|at| !matches!(counters[*at], Counter::OnSheet(_)))
            .collect();
        renewed.sort_by_key(|at| {
            if let Counter::Recharge(key, _) = &counters[*at] { Some(key) } else { None }
        });
        let mut condition = |at: &usize| self.statuses.condition(&rules.conditions[*at].key);
        let health = rules.health.as_ref();
        let fall = health.iter().flat_map(|health| &health.begins.at).map(&mut condition).collect();
        let waking = health
            .iter()
            .flat_map(|health| &health.healing_ends.at)
            .map(|at| condition(at).status)
            .collect();
        let lying = rules.encounters.stands_up_from.as_ref();
        let lying =
            lying.map(|one| (condition(&one.at).status, rules.conditions[one.at].key.clone()));
        let concentrates = keeps_spell || choices.iter().any(|choice| choice.needs_concentration);
        let Health { overflow, saves_left, .. } = Health::of(&base);
        self.kinds.push(Kind {
            legendary_actions: small(
                base.monster().and_then(|one| one.legendary_actions).unwrap_or(0).into(),
            ),
            overflow,
            saves_left,
            is_monster: base.monster().is_some(),
            size: base.size().unwrap_or(0),
            creature_type: base
                .monster()
                .map_or("humanoid".into(), |one| one.creature_type.clone()),
            concentration_saves: if concentrates { concentration_saves(&base) } else { Vec::new() },
            creature: base.clone(),
            side,
            choices,
            counters,
            renewed,
            last_stand,
            fall,
            waking,
            lying,
        });
        self.kinds.len() - 1
    }

    pub fn profile(&self, kind: usize, held: impl Iterator<Item = StatusId> + Clone) -> &Profile {
        let key = (kind, held.clone().map(key_of).fold(0, u64::wrapping_add));
        self.profiles.get(&key).unwrap_or_else(|| {
            // In one order, so that it is the same whichever battle comes to it first.
            let (mut held, kind): (Vec<_>, _) = (held.collect(), &self.kinds[kind]);
            held.sort_unstable();
            self.profiles.insert(
                key,
                Profile::new(&kind.creature, held, kind.choices.len(), &self.statuses).into(),
            )
        })
    }
}

impl Health {
    pub fn of(creature: &Creature) -> Self {
        let (sheet, health) = (creature.sheet(), creature.rules.health.as_ref());
        let now =
            |resource: Option<usize>| small(resource.map_or(0, |at| sheet.resource_amount(at).0));
        let left = |count: Option<usize>| {
            let (now, most) = count.map_or((0, None), |at| sheet.resource_amount(at));
            small(most.map_or(i64::MAX, |most| most - now))
        };
        let of_form = sheet.form_health().map_or(0, |(_, now, _)| small(now));
        Self {
            standing: creature.standing(),
            now: now(health.map(|health| health.resource.at)),
            temporary: now(health.and_then(|health| Some(health.temporary.as_ref()?.at))) + of_form,
            overflow: now(health.and_then(|health| Some(health.overflow.as_ref()?.at))),
            saves_left: death_counts(creature).map(left),
        }
    }
}

/// The resources that count failed death saves, and passed ones.
pub fn death_counts(creature: &Creature) -> [Option<usize>; 2] {
    let Some(health) = &creature.rules.health else { return [None; 2] };
    let failures = health.when_down.as_ref().map(|count| count.at);
    [failures, health.healing_clears.at.iter().copied().find(|at| Some(*at) != failures)]
}

/// With no name, wound, condition or effect. A form stays, since a battle cannot change one.
fn unaffected(creature: &Creature) -> Character {
    let (mut character, rules) = (Character::clone(&creature.character), &creature.rules);
    if creature.monster().is_some() {
        (character.id, character.name) = ("monster".into(), String::new());
    }
    character.change_details(|details| {
        details.conditions.clear();
        details.effects.retain(|effect| effect.form.is_some());
        if let Some(health) = &rules.health {
            let pools =
                [&health.resource].into_iter().chain(&health.temporary).chain(&health.overflow);
            let counts = pools.map(|pool| &pool.at).chain(&health.healing_clears.at);
            counts.for_each(|at| details.marks.remove(&rules.resources[*at].key));
        }
    });
    character
}

fn left_of(counter: &Counter, combatant: &Combatant, fight: &Fight) -> i32 {
    match counter {
        Counter::OnSheet(cost) => small(cost.left),
        Counter::Recharge(key, _) | Counter::EachTurn(key) => {
            i32::from(!combatant.recharging.contains(key))
        }
        Counter::Legendary => {
            small(fight.legendary_actions(&combatant.id).map_or(0, |(left, _)| left.into()))
        }
    }
}

fn last_stand(sheet: &Sheet) -> Option<Counter> {
    let (name, _) = sheet.last_stands().into_iter().find(|(_, effect)| effect.is_none())?;
    let power = sheet.held_powers().into_iter().find(|power| power.name == name)?;
    sheet.shared_uses(&power).map(Counter::OnSheet)
}

fn concentration_saves(creature: &Creature) -> Vec<Option<Save>> {
    let (rules, mut character) = (&creature.rules, Character::clone(&creature.character));
    let condition = rules
        .actions
        .concentration
        .iter()
        .map(|one| rules.conditions[one.condition.at].key.clone());
    character.change_details(|details| details.conditions.extend(condition));
    let sheet = character.sheet(rules);
    let save = |damage| {
        sheet
            .concentration_save(damage, 0)
            .and_then(|one| Save::new(&one.attribute, one.dc, false, rules))
    };
    (0..=MOST_DAMAGE_TOLD_APART).map(save).collect()
}
