//! What a character has against damage.

use smol_str::SmolStr;

use super::Sheet;
use crate::rules::Situations;

/// Stands for every type of damage.
const ALL: &str = "all";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefenceKind {
    Immunity,
    /// Half of any damage, besides a resistance.
    Halving,
    Resistance,
    Vulnerability,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Defence {
    pub kind: DefenceKind,
    pub damage_type: SmolStr,
    pub source: SmolStr,
    /// When it counts, if the sheet cannot tell and so does not apply it.
    pub only: Option<String>,
    /// The id of the effect that it comes from.
    pub effect: Option<SmolStr>,
}

impl Defence {
    pub fn is_against(&self, damage_type: &str) -> bool {
        self.damage_type == damage_type || self.damage_type == ALL
    }
}

impl Sheet<'_> {
    pub fn defences(&self) -> Vec<Defence> {
        let mut all = Vec::new();
        let everything = [SmolStr::new_static(ALL)];
        for benefit in &self.benefits {
            let grants = &benefit.part.grants;
            let lists = [
                (DefenceKind::Immunity, &grants.immunities[..]),
                (DefenceKind::Halving, &everything[..usize::from(grants.halves_damage)]),
                (DefenceKind::Resistance, &grants.resistances),
                (DefenceKind::Vulnerability, &grants.vulnerabilities),
            ];
            if lists.iter().all(|(_, types)| types.is_empty())
                || !self.view().of(benefit.origin).allows(benefit.part.when.as_ref())
            {
                continue;
            }
            for (kind, types) in lists {
                all.extend(types.iter().map(|damage_type| Defence {
                    kind,
                    damage_type: damage_type.clone(),
                    source: benefit.name.clone(),
                    only: grants.waits_to_be_asked().then(|| grants.only.clone()),
                    effect: benefit.origin.effect.map(|at| self.details.effects[at].id.clone()),
                }));
            }
        }
        all
    }

    /// Those that count only sometimes are certain, or left out, where `situations` tell.
    pub fn defences_in(&self, situations: Situations) -> Vec<Defence> {
        let mut all = self.defences();
        all.retain_mut(|defence| {
            let holds = defence
                .only
                .as_ref()
                .and_then(|only| self.rules.encounters.judge(only, situations));
            defence.only.take_if(|_| holds.is_some());
            holds != Some(false)
        });
        all
    }

    /// The types of damage that a kind of defence surely counts against, each once.
    pub fn defended(&self, kind: DefenceKind) -> Vec<SmolStr> {
        let mut types = indexmap::IndexSet::new();
        for defence in
            self.defences().into_iter().filter(|one| one.kind == kind && one.only.is_none())
        {
            match defence.damage_type == ALL {
                true => types.extend(self.rules.damage_types.iter().cloned()),
                false => types.extend([defence.damage_type]),
            }
        }
        types.into_iter().collect()
    }

    /// The name of what lets a save with that attribute escape damage altogether.
    pub fn evasion(&self, attribute: &str) -> Option<&SmolStr> {
        let mut evading = self
            .benefits
            .iter()
            .filter(|one| one.part.grants.evades.iter().any(|own| own == attribute));
        evading.find(|one| self.counts(one)).map(|one| &one.name)
    }

    /// The names of what leaves the character 1 health, each with its id if it is an effect.
    pub fn last_stands(&self) -> Vec<(SmolStr, Option<SmolStr>)> {
        let giving =
            self.benefits.iter().filter(|one| one.part.grants.drops_to_one && self.counts(one));
        giving
            .map(|one| {
                (one.name.clone(), one.origin.effect.map(|at| self.details.effects[at].id.clone()))
            })
            .collect()
    }

    /// Senses, and speeds besides walking, each with the greatest distance that anything gives.
    pub fn senses_and_speeds(&self) -> [Vec<(SmolStr, i64)>; 2] {
        let walking = self
            .rules
            .actions
            .speed
            .as_ref()
            .and_then(|speed| self.value(speed.at).ok())
            .unwrap_or(0);
        let (mut senses, mut speeds) = (indexmap::IndexMap::new(), indexmap::IndexMap::new());
        for grants in
            self.benefits.iter().filter(|one| self.counts(one)).map(|one| &one.part.grants)
        {
            let note =
                |all: &mut indexmap::IndexMap<SmolStr, i64>, name: &SmolStr, distance: i64| {
                    all.entry(name.clone())
                        .and_modify(|most| *most = distance.max(*most))
                        .or_insert(distance);
                };
            grants
                .senses
                .iter()
                .for_each(|(name, distance)| note(&mut senses, name, (*distance).into()));
            let other = grants.speeds.iter().filter(|(name, _)| *name != "walk");
            other.for_each(|(name, distance)| note(&mut speeds, name, (*distance).into()));
            grants.speeds_as_walking.iter().for_each(|name| note(&mut speeds, name, walking));
        }
        [senses, speeds].map(|all| all.into_iter().collect())
    }
}
