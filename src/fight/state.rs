//! An encounter with the sheets of everybody in it.

use std::cmp::Reverse;
use std::sync::Arc;

use indexmap::IndexMap;

use super::event::FightError;
use crate::roster::{Character, CharacterId, Combatant, Encounter, Roster, Side, UseRequest};
use crate::rules::compendium::{CompendiumEntry, Monster, kind};
use crate::rules::{NameKind, NotFound, Ruleset, Rulesets, Sheet};

#[derive(Clone, Debug)]
pub struct Fight {
    pub encounter: Encounter,
    pub rules: Arc<Ruleset>,
    /// The combatants, and anybody else in the roster who is under an effect of theirs.
    pub(super) creatures: IndexMap<CharacterId, Creature>,
}

#[derive(Clone, Debug)]
pub struct Creature {
    pub character: Arc<Character>,
    pub rules: Arc<Ruleset>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Up,
    Dying,
    /// Out of the fight, and in no danger.
    Down,
    Dead,
}

/// How hurt somebody looks to those who do not know their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wounds {
    Unhurt,
    Hurt,
    Bloodied,
    Failing,
    Out,
}

impl Fight {
    pub fn of(encounter: &Encounter, roster: &Roster, rulesets: &Rulesets) -> Self {
        let mut fight = Self::to_look_at(encounter, roster, rulesets);
        let is_affected = |one: &&Arc<Character>| {
            let mut casters =
                one.details().effects.iter().filter_map(|effect| effect.caster.as_deref());
            casters.any(|caster| encounter.combatant(&caster.into()).is_some())
        };
        for one in roster.iter().filter(is_affected) {
            fight
                .creatures
                .entry(one.id.clone())
                .or_insert_with(|| Creature::of(one.clone(), rulesets));
        }
        fight
    }

    /// With the combatants alone, which spares going through a large roster. No step is taken in it.
    pub fn to_look_at(encounter: &Encounter, roster: &Roster, rulesets: &Rulesets) -> Self {
        let own = |one: &Combatant| one.monster.clone().or_else(|| roster.get(&one.id).cloned());
        let all = encounter.combatants.iter().filter_map(own);
        let creatures = all.map(|one| (one.id.clone(), Creature::of(one, rulesets))).collect();
        let rules = rulesets.or_missing(&encounter.ruleset);
        let mut fight = Self { encounter: encounter.clone(), rules, creatures };
        fight.sort();
        fight
    }

    /// In the order of turns. A character who has been deleted from the roster is left out.
    pub fn combatants(&self) -> impl Iterator<Item = (&Combatant, &Creature)> {
        let all = self.encounter.combatants.iter();
        all.filter_map(|one| Some((one, self.creatures.get(&one.id)?)))
    }

    pub fn on_side(&self, side: Side) -> impl Iterator<Item = &Creature> {
        self.combatants().filter(move |(one, _)| one.side == side).map(|(_, creature)| creature)
    }

    pub fn creature(&self, id: &CharacterId) -> Result<&Creature, FightError> {
        self.creatures.get(id).ok_or(FightError::CombatantGone)
    }

    pub(super) fn combatant_mut(&mut self, id: &CharacterId) -> Result<&mut Combatant, FightError> {
        let found = self.encounter.combatants.iter_mut().find(|one| one.id == *id);
        found.ok_or(FightError::CombatantGone)
    }

    /// The combatant with that name or id.
    pub fn named(&self, typed: &str) -> Result<&Creature, NotFound> {
        let all: Vec<_> = self.combatants().map(|(_, creature)| creature).collect();
        NameKind::Combatant.find(&all, typed.trim(), |one| [one.name(), one.id().as_str()]).copied()
    }

    /// Whose turn it is.
    pub fn current(&self) -> Option<&Creature> {
        self.creatures.get(self.encounter.turn.as_ref().filter(|_| self.encounter.is_running())?)
    }

    /// The only side that has anybody standing, if both have anybody at all.
    pub fn winner(&self) -> Option<Side> {
        let stands = |side| self.on_side(side).any(|one| one.standing() == Standing::Up);
        let has_lost = |side| self.on_side(side).next().is_some() && !stands(side);
        [Side::Party, Side::Foe].into_iter().find(|side| has_lost(side.other()) && stands(*side))
    }

    /// Whether everybody in the two stands alike, whatever the encounters are called.
    pub fn is_like(&self, other: &Self) -> bool {
        let bare = |one: &Encounter| Encounter {
            name: String::new(),
            notes: String::new(),
            actions_taken: 0,
            ..one.clone()
        };
        let [own, theirs] =
            [self, other].map(|fight| fight.creatures.values().map(|one| &one.character));
        bare(&self.encounter) == bare(&other.encounter) && own.eq(theirs)
    }

    pub(super) fn sort(&mut self) {
        match self.encounter.round {
            0 => self.encounter.combatants.sort_by_key(|one| one.side == Side::Foe),
            _ => self
                .encounter
                .combatants
                .sort_by_key(|one| (Reverse(one.initiative), one.coin_toss)),
        }
    }

    /// The encounter as it is to be stored, with its monsters as they are now.
    pub(super) fn stored(&self) -> Encounter {
        let mut encounter = self.encounter.clone();
        for one in encounter.combatants.iter_mut().filter(|one| one.monster.is_some()) {
            one.monster = self.creatures.get(&one.id).map(|creature| creature.character.clone());
        }
        encounter
    }
}

impl Creature {
    pub fn of(character: Arc<Character>, rulesets: &Rulesets) -> Self {
        Self { rules: rulesets.or_missing(&character.ruleset), character }
    }

    pub fn id(&self) -> &CharacterId {
        &self.character.id
    }

    pub fn name(&self) -> &str {
        &self.character.name
    }

    pub fn sheet(&self) -> Sheet<'_> {
        self.character.sheet(&self.rules)
    }

    /// The editions of one game can share a table.
    pub fn can_fight_under(&self, rules: &Ruleset) -> bool {
        self.rules.id == rules.id
            || [&*self.rules, rules].iter().all(|one| !one.actions.abilities.is_empty())
    }

    /// A monster's entry in the compendium.
    pub fn stat_block(&self) -> Option<&Arc<CompendiumEntry>> {
        let entries = &self.character.details().entries;
        entries.first().filter(|entry| entry.kind == kind::MONSTER)?.mechanics(&self.rules)
    }

    pub fn monster(&self) -> Option<&Monster> {
        self.stat_block()?.monster.as_deref()
    }

    /// The place of its size among the ruleset's. Characters are taken to be of the third, medium.
    pub(super) fn size(&self) -> Option<usize> {
        let sizes = &self.rules.encounters.sizes;
        match self.monster() {
            Some(monster) => sizes.iter().position(|size| monster.size.first() == Some(size)),
            None => Some(2),
        }
    }

    /// How to spend a use of that trait, if it has one left.
    pub(super) fn legendary_resistance(&self) -> Option<UseRequest> {
        let is_it = |name: &str| name.starts_with("Legendary Resistance");
        self.stat_block()?.actions.iter().find(|action| is_it(&action.name))?;
        let sheet = self.sheet();
        let usable = sheet.usables().into_iter().find(|one| is_it(one.name()))?;
        sheet.usual_way(&usable)?.is_affordable().then(|| UseRequest::of(&usable))
    }

    /// What it has, and its most.
    pub fn health(&self) -> Option<(i64, i64)> {
        let (now, most) = self.sheet().resource_amount(self.rules.health.as_ref()?.resource.at);
        Some((now, most.unwrap_or(now)))
    }

    pub fn standing(&self) -> Standing {
        let (sheet, rules) = (self.sheet(), &self.rules.encounters);
        let Some(health) = &self.rules.health else { return Standing::Up };
        let mut pools = [&health.resource].into_iter().chain(&health.overflow);
        let is_out = pools.all(|pool| sheet.resource_amount(pool.at).0 == 0)
            || rules
                .overflow_condition
                .as_ref()
                .is_some_and(|one| sheet.conditions().contains(&one.at));
        let is_settled = health.healing_clears.at.iter().any(|count| {
            let (now, most) = sheet.resource_amount(*count);
            most.is_some_and(|most| now >= most)
        });
        if rules.dead_when.as_ref().is_some_and(|dead| sheet.holds(Some(dead))) {
            Standing::Dead
        } else if !is_out {
            Standing::Up
        } else if self.monster().is_some() {
            Standing::Dead
        } else if rules.death_save.is_some() && !is_settled {
            Standing::Dying
        } else {
            Standing::Down
        }
    }

    pub fn wounds(&self) -> Wounds {
        match self.health() {
            _ if self.standing() != Standing::Up => Wounds::Out,
            Some((now, most)) if now * 4 <= most => Wounds::Failing,
            Some((now, most)) if now * 2 <= most => Wounds::Bloodied,
            Some((now, most)) if now < most => Wounds::Hurt,
            _ => Wounds::Unhurt,
        }
    }
}
