//! A character's spells: those on the sheet, and those that features and items give.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::Sheet;
use super::power::{Power, PowerKind, Readiness, SpellState};
use crate::rules::compendium::{
    Action, Amount, CompendiumEntry, Dice, Outcome, Spell, SpellToCast, kind,
};
use crate::rules::ruleset::ClassCasting;
use crate::rules::{Entry, PROFESSION};

/// How one of the character's classes stands with its spells.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassSpells {
    pub class: SmolStr,
    /// Leaving out cantrips, and those that are always prepared.
    pub prepared: usize,
    pub most: Option<i64>,
    /// Whether a long rest lets it change them.
    pub changes: bool,
}

impl<'a> Sheet<'a> {
    /// The character's classes that cast, each with its level.
    pub(super) fn casting_classes(&self) -> Vec<(&'a SmolStr, &'a ClassCasting, u32)> {
        let known = self.classes.iter().filter_map(|class| {
            Some((self.rules.choice(PROFESSION)?.find(&class.name)?, class.level))
        });
        known
            .filter_map(|(class, level)| Some((&class.name, class.casts.as_ref()?, level)))
            .collect()
    }

    /// What a spell can be cast as: the names of classes, or the keys of attributes.
    pub fn ways_to_cast_as(&self) -> Vec<SmolStr> {
        let classes = self.casting_classes().into_iter().map(|(name, ..)| name.clone());
        classes
            .chain(
                self.rules
                    .actions
                    .abilities
                    .iter()
                    .map(|one| self.rules.attributes[one.attribute.at].key.clone()),
            )
            .collect()
    }

    /// By level, and then by name.
    pub fn spells(&self) -> Vec<Power> {
        self.spells_given(&self.held_powers())
    }

    pub(super) fn spells_given(&self, held: &[Power]) -> Vec<Power> {
        let entries =
            self.details.entries.iter().enumerate().filter(|(_, entry)| entry.kind == kind::SPELL);
        let mut all: Vec<Power> = entries.map(|(at, entry)| self.own_spell(at, entry)).collect();
        for giver in held {
            let grants = giver.content.grants.iter().flat_map(|grants| grants.parts());
            let is_at_hand = giver.entry.is_none_or(|at| {
                let entry = &self.details.entries[at];
                entry.attuned || !entry.needs_attunement(self.rules)
            });
            for cast in grants.flat_map(|part| &part.prepared).filter(|_| is_at_hand) {
                if let Some(spell) = self.given_spell(&mut all, giver, cast) {
                    spell.readiness = Readiness::Always(giver.name.clone());
                }
            }
            let casting =
                self.actions_of(giver).into_iter().filter(|one| !one.action().casts.is_empty());
            for usable in casting.filter(|usable| self.is_on_offer(usable, None)) {
                for (at, cast) in usable.action().casts.iter().enumerate() {
                    if cast.spell == SpellToCast::ANY {
                        let mut spells = self.castable_by(giver, cast.level, &mut all);
                        spells.iter_mut().for_each(|spell| spell.free.push((usable.clone(), at)));
                    }
                    if let Some(spell) = self.given_spell(&mut all, giver, cast) {
                        spell.free.push((usable.clone(), at));
                    }
                }
            }
        }
        all.sort_by_cached_key(|one| {
            (one.spell().map(|spell| spell.level), one.name.to_lowercase())
        });
        all
    }

    /// The spells of a level that were picked for `giver`, or until there are some, those prepared.
    fn castable_by<'p>(
        &self,
        giver: &Power,
        level: Option<u32>,
        all: &'p mut [Power],
    ) -> Vec<&'p mut SpellState> {
        let of_level = all.iter_mut().filter_map(|own| match &mut own.kind {
            PowerKind::Spell(spell) if Some(spell.level) == level => Some((own.entry?, spell)),
            _ => None,
        });
        let is_picked =
            |at: usize| self.details.entries[at].given_by.as_ref() == Some(&giver.content.name);
        let (picked, mut others): (Vec<_>, Vec<_>) = of_level.partition(|(at, _)| is_picked(*at));
        others.retain(|(_, spell)| picked.is_empty() && spell.readiness == Readiness::Prepared);
        picked.into_iter().chain(others).map(|(_, spell)| spell).collect()
    }

    fn own_spell(&self, at: usize, entry: &Entry) -> Power {
        let known = entry
            .mechanics(self.rules)
            .filter(|content| entry.dice.is_empty() && !content.actions.is_empty());
        let content = known
            .cloned()
            .unwrap_or_else(|| typed_spell(entry, entry.mechanics(self.rules)).into());
        let (classes, details) = (self.casting_classes(), content.spell.as_deref());
        let named = |name: &SmolStr| classes.iter().find(|class| class.0 == name);
        let listing = || {
            classes
                .iter()
                .find(|class| details.is_some_and(|spell| spell.classes.contains(class.0)))
        };
        let class = entry
            .cast_as
            .as_ref()
            .map_or_else(|| listing().or(classes.first()), named)
            .map(|class| class.0.clone())
            // A class from an added pack casts by its own features.
            .or_else(|| {
                entry
                    .cast_as
                    .clone()
                    .filter(|name| self.details.added_option(PROFESSION, name).is_some())
            });
        let level = entry.level.or(details.and_then(|spell| spell.level)).unwrap_or(0);
        let usual = if entry.unprepared { Readiness::Unprepared } else { Readiness::Prepared };
        let readiness = entry.given_by.clone().map_or(usual, Readiness::Always);
        Power {
            key: entry.id.clone(),
            name: entry.name.as_str().into(),
            entry: Some(at),
            level: self.subject.level,
            ability: entry
                .cast_as
                .as_ref()
                .or(class.as_ref())
                .and_then(|name| self.ability_of(name)),
            kind: PowerKind::Spell(SpellState { level, readiness, class, free: Vec::new() }),
            content,
        }
    }

    /// The spell among `all`, which it joins if need be, unless its level has not been reached.
    fn given_spell<'p>(
        &self,
        all: &'p mut Vec<Power>,
        giver: &Power,
        cast: &SpellToCast,
    ) -> Option<&'p mut SpellState> {
        let content = self
            .rules
            .built_in(kind::SPELL, &cast.spell)
            .filter(|_| cast.from_level <= Some(giver.level))?;
        let at = all.iter().position(|own| own.content.id == content.id).unwrap_or(all.len());
        if at == all.len() {
            let level = content.spell.as_ref().and_then(|spell| spell.level).unwrap_or(0);
            let named = giver
                .content
                .actions
                .iter()
                .find_map(|action| self.ability_of(action.ability.as_ref()?));
            all.push(Power {
                key: content.id.clone(),
                name: content.name.clone(),
                content: content.clone(),
                kind: PowerKind::Spell(SpellState {
                    level,
                    readiness: Readiness::Borrowed,
                    class: self.class_giving(&giver.content),
                    free: Vec::new(),
                }),
                entry: None,
                level: self.subject.level,
                ability: named.or(giver.ability),
            });
        }
        match &mut all[at].kind {
            PowerKind::Spell(spell) => Some(spell),
            _ => None,
        }
    }

    /// The class that a feature belongs to, itself or through a subclass.
    pub(super) fn class_giving(&self, feature: &CompendiumEntry) -> Option<SmolStr> {
        if let Some(added) =
            self.sources.iter().find_map(|one| one.added.filter(|own| own.name == feature.giver()))
        {
            return Some(added.class().unwrap_or(&added.name).into());
        }
        let option = self
            .sources
            .iter()
            .find_map(|one| one.option.filter(|option| option.name == feature.giver()))?;
        option.of.clone().or(option.casts.as_ref().map(|_| option.name.clone()))
    }

    pub fn class_spells(&self, spells: &[Power]) -> Vec<ClassSpells> {
        let of_class = |(class, casts, level): (&SmolStr, &ClassCasting, u32)| {
            let own = spells
                .iter()
                .filter_map(Power::spell)
                .filter(|spell| spell.class.as_ref() == Some(class));
            ClassSpells {
                class: class.clone(),
                prepared: own
                    .filter(|spell| spell.level > 0 && spell.readiness == Readiness::Prepared)
                    .count(),
                most: casts
                    .prepares
                    .as_ref()
                    .and_then(|most| most.number(&self.view().of_class(level)).ok()),
                changes: casts.changes,
            }
        };
        self.casting_classes()
            .into_iter()
            .map(of_class)
            .filter(|one| one.prepared > 0 || one.most != Some(0))
            .collect()
    }
}

/// A spell with dice that the player typed, or one that no pack has. It rolls those dice.
fn typed_spell(entry: &Entry, known: Option<&Arc<CompendiumEntry>>) -> CompendiumEntry {
    let mut spell = known.map_or_else(CompendiumEntry::default, |known| (**known).clone());
    if known.is_none() {
        spell.id = format_smolstr!("own/{}/{}", kind::SPELL, entry.id);
        spell.name = entry.name.as_str().into();
        spell.spell = Some(Spell { level: entry.level, ..Spell::default() }.into());
    }
    if spell.actions.is_empty() {
        spell.actions.push(Action::default());
    }
    let Ok(dice) = Dice::new(&entry.dice) else { return spell };
    let Action { hit, failure, result, .. } = &mut spell.actions[0];
    let outcomes = [hit, failure, result].into_iter().flatten().map(|outcome| &mut **outcome);
    let first =
        outcomes.flat_map(|one| one.damage.iter_mut().chain(one.healing.as_deref_mut())).next();
    if let Some(own) = first {
        own.dice = Some(dice);
        (own.plus, own.by_level) = Default::default();
    } else {
        let damage = vec![Amount { dice: Some(dice), ..Amount::default() }];
        spell.actions[0].result.get_or_insert_with(Box::<Outcome>::default).damage = damage;
    }
    spell
}
