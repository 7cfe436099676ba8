//! What features, entries, effects and conditions from the compendium do to a sheet.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::view::{Origin, View};
use super::{Sheet, Subject};
use crate::rules::compendium::{CompendiumEntry, Form, Grants, LinkedGrants, kind};
use crate::rules::ruleset::Effect;
use crate::rules::{Details, Entry, Operation, Ruleset};

/// One part of some grants that are in force.
#[derive(Clone, Debug)]
pub struct Benefit {
    pub name: SmolStr,
    pub part: Arc<LinkedGrants>,
    pub origin: Origin,
}

impl Entry {
    /// Its typed bonuses, and its content's grants. A bonus that the player has typed takes the
    /// place of any on the same value, so that none counts twice.
    pub(super) fn benefits(&self, rules: &Ruleset) -> Vec<LinkedGrants> {
        let typed = self.bonuses.iter();
        let typed: Vec<_> =
            typed.filter_map(|one| rules.effect(&one.to, one.how, &one.amount).ok()).collect();
        // A spell does nothing until it is cast.
        let content = match self.kind.as_str() {
            kind::SPELL => None,
            kind::GEAR if !self.attuned && self.needs_attunement(rules) => None,
            _ => self.mechanics(rules).map(|content| &**content),
        };
        let grants = content.and_then(|content| content.grants.as_ref());
        let mut all: Vec<_> = grants.iter().flat_map(|grants| grants.linked(rules)).collect();
        for effect in all.iter_mut().flat_map(|part| &mut part.effects) {
            effect.to.at.retain(|at| typed.iter().all(|own| !own.to.at.contains(at)));
        }
        if !typed.is_empty() {
            all.insert(0, LinkedGrants { effects: typed, ..LinkedGrants::default() });
        }
        all
    }
}

impl<'a> Sheet<'a> {
    fn benefit(
        &mut self,
        name: &str,
        parts: impl IntoIterator<Item = Arc<LinkedGrants>>,
        origin: Origin,
    ) {
        self.benefits.extend(parts.into_iter().map(|part| Benefit {
            name: name.into(),
            part,
            origin,
        }));
    }

    pub(super) fn gather_features(&mut self) {
        let added = self.sources.iter().filter_map(|one| Some((one.added?, one.level)));
        for (added, level) in added.collect::<Vec<_>>() {
            for content in added.copy.entry().into_iter().chain(added.features_at(level)) {
                let parts = content.grants.iter().flat_map(|grants| grants.linked(self.rules));
                self.benefit(
                    &content.name,
                    parts.map(Arc::new),
                    Origin { level, ..Origin::default() },
                );
            }
        }
        let options: Vec<_> =
            self.sources.iter().filter_map(|one| Some((one.option?, one.level))).collect();
        for (option, level) in options {
            let features = option.linked_features(self.rules).iter();
            for feature in features.filter(|one| one.level <= level && !one.grants.is_empty()) {
                let origin = Origin { level, ..Origin::default() };
                self.benefit(&feature.content.name, feature.grants.iter().cloned(), origin);
            }
        }
    }

    pub(super) fn gather_entries(&mut self) {
        let (rules, has_form) = (self.rules, self.form().is_some());
        let mut held = FxHashSet::default();
        for (at, entry) in self.details.entries.iter().enumerate() {
            let is_weapon = entry.is_weapon(rules);
            if !entry.active && !is_weapon || has_form && entry.is_gear() {
                continue;
            }
            let own = entry.gear(rules).map(|gear| (&gear.id, &gear.grants));
            let own = own.or_else(|| entry.known(rules).map(|known| (&known.id, &known.grants)));
            let id = entry.content_id.as_ref().or(own.map(|(id, _)| id));
            // A feat that is listed twice counts once, and so does a second cloak of one kind.
            let counts_once = !is_weapon
                && entry.bonuses.is_empty()
                && entry.kind != kind::SPELL
                && (!entry.is_gear() || entry.content(rules).is_some())
                && entry
                    .mechanics(rules)
                    .and_then(|content| content.feature.as_ref())
                    .is_none_or(|one| !one.repeatable);
            if counts_once && id.is_some_and(|id| !held.insert(id)) {
                continue;
            }
            let level = self.level_for(entry);
            if let Some((_, grant)) = own.filter(|_| entry.active) {
                self.grant(&entry.name, grant, level, Some(at));
            }
            let mut parts = entry.benefits(rules);
            // A weapon in the pack still has what its own attacks gain, and nothing else.
            for part in parts.iter_mut().filter(|_| !entry.active) {
                part.effects.retain(|one| one.to.at.iter().all(|at| rules.values[*at].of_weapon));
                let Grants { extra_damage, deals, only, when, counts, .. } =
                    std::mem::take(&mut part.grants);
                part.grants =
                    Grants { extra_damage, deals, only, when, counts, ..Grants::default() };
            }
            let origin = Origin { level, entry: Some(at), effect: None };
            self.benefit(&entry.name, parts.into_iter().map(Arc::new), origin);
        }
    }

    /// For a feature that was picked, the level in the class that gives it.
    pub(super) fn level_for(&self, entry: &Entry) -> u32 {
        let content = (entry.kind == kind::FEATURE).then(|| entry.mechanics(self.rules)).flatten();
        let giver =
            content.and_then(|content| self.sources.iter().find(|one| one.name == content.giver()));
        giver.map_or(self.subject.level, |giver| giver.level)
    }

    pub(super) fn gather_effects(&mut self) {
        let (rules, details) = (self.rules, self.details);
        let mut held = FxHashSet::default();
        // Two of the same do not add up, and the one from the higher slot counts.
        let mut effects: Vec<_> = details.effects.iter().enumerate().collect();
        effects.sort_by_key(|(_, effect)| std::cmp::Reverse(effect.slot));
        for (at, effect) in effects {
            let Some(outcome) = effect.outcome().filter(|one| !self.is_immune_to(one)) else {
                continue;
            };
            let weapon = effect
                .weapon
                .as_ref()
                .map(|id| details.entries.iter().position(|one| one.id == *id));
            if weapon == Some(None) || !held.insert((&effect.content_id, effect.action)) {
                continue;
            }
            let origin = Origin { level: effect.level, entry: weapon.flatten(), effect: Some(at) };
            let is_picked = |part: &LinkedGrants| {
                part.grants.option.is_empty() || effect.option.as_ref() == Some(&part.grants.option)
            };
            let parts =
                outcome.grants.iter().flat_map(|grants| grants.linked(rules)).filter(is_picked);
            self.benefit(&effect.name, parts.map(Arc::new), origin);
            if let Some((form, monster)) = outcome.form.as_ref().zip(effect.form()) {
                let parts = monster.grants.iter().flat_map(|grants| grants.linked(rules));
                let parts = parts.chain([self.form_numbers(form, monster)]);
                self.benefit(&monster.name, parts.map(Arc::new), origin);
            }
        }
    }

    /// The monster whose form the character has taken.
    pub fn form(&self) -> Option<&'a Arc<CompendiumEntry>> {
        self.details.effects.iter().find_map(|effect| effect.form())
    }

    /// The name of a form that has health of its own, with what it has of how much.
    pub fn form_health(&self) -> Option<(&'a SmolStr, i64, i64)> {
        self.details.effects.iter().find_map(|effect| {
            let form = effect.form()?;
            Some((&form.name, effect.absorbs?.into(), form.monster.as_ref()?.hp?.into()))
        })
    }

    fn form_numbers(&self, form: &Form, entry: &CompendiumEntry) -> LinkedGrants {
        let (rules, monster) = (self.rules, entry.monster.clone().unwrap_or_default());
        let key = |at: usize| rules.values[at].key.as_str();
        let scores = monster.attributes.iter().filter(|(key, _)| form.attributes.contains(key));
        let mut numbers: Vec<_> =
            scores.map(|(key, score)| (key.as_str(), Operation::Set, i64::from(*score))).collect();
        let walk = entry.grants.as_ref().and_then(|grants| grants.speeds.get("walk")).copied();
        for (value, number) in [
            (&rules.actions.armor_class, monster.armor_class),
            (&rules.actions.speed, walk.or(Some(0))),
        ] {
            numbers.extend(
                value
                    .as_ref()
                    .zip(number)
                    .map(|(value, number)| (key(value.at), Operation::Base, number.into())),
            );
        }
        let saves = monster
            .saves
            .iter()
            .filter_map(|(of, bonus)| Some((key(rules.attribute(of)?.save.as_ref()?.at), bonus)));
        let skills = monster.skills.iter().map(|(key, bonus)| (key.as_str(), bonus));
        numbers.extend(
            saves.chain(skills).map(|(key, bonus)| (key, Operation::AtLeast, (*bonus).into())),
        );
        // The form's scores do not change the character's own health.
        if let Some(limit) =
            rules.health.as_ref().and_then(|health| rules.resources[health.resource.at].limit)
        {
            let mut details = Details::clone(self.details);
            details.effects.retain(|effect| effect.form.is_none());
            let own = Sheet::new(rules, Subject { details: &details, ..self.subject }).value(limit);
            numbers.extend(own.map(|most| (key(limit), Operation::Set, most)));
        }
        let effect =
            |(to, how, number): (&str, _, i64)| rules.effect(to, how, &number.to_string()).ok();
        let effects: Vec<Effect> = numbers.into_iter().filter_map(effect).collect();
        LinkedGrants { effects, ..LinkedGrants::default() }
    }

    /// Those that are stored or come from an effect, and all that they imply, but for those that
    /// the character is immune to.
    pub(super) fn gather_conditions(&mut self) {
        let (rules, details, level) = (self.rules, self.details, self.subject.level);
        let given = details
            .effects
            .iter()
            .filter_map(|effect| effect.outcome())
            .filter(|one| !self.is_immune_to(one))
            .flat_map(|one| &one.conditions);
        let mut direct: Vec<_> = details
            .conditions
            .iter()
            .chain(given)
            .filter_map(|key| rules.condition_at(key))
            .collect();
        // An older release, or another program, stores no condition with the fall.
        let mut unstored = self.conditions_of_being_down();
        unstored.retain(|at| !direct.contains(at));
        direct.extend(unstored);
        if direct.is_empty() {
            return;
        }
        self.conditions = with_implied(&direct, rules);
        let described = |at: &usize| {
            rules.built_in(kind::CONDITION, &rules.conditions[*at].key)?.grants.as_ref()
        };
        let barred: Vec<_> = direct
            .iter()
            .filter_map(described)
            .flat_map(|grants| &grants.condition_immunities)
            .collect();
        direct.retain(|at| {
            let key = &rules.conditions[*at].key;
            self.immunity_to(key).is_none() && !barred.contains(&key)
        });
        self.conditions = with_implied(&direct, rules);
        for condition in self.conditions.clone().into_iter().map(|at| &rules.conditions[at]) {
            self.grant(&condition.name, &condition.grants, level, None);
            let more =
                rules.built_in(kind::CONDITION, &condition.key).and_then(|one| one.grants.as_ref());
            let parts = more.iter().flat_map(|grants| grants.linked(rules)).map(Arc::new);
            self.benefit(&condition.name, parts, Origin { level, ..Origin::default() });
        }
        self.forget_values();
    }

    /// The places in the ruleset of the conditions that the character is under.
    pub fn conditions(&self) -> &[usize] {
        &self.conditions
    }

    /// As one who cannot be charmed is to all that a charm brings with it.
    fn is_immune_to(&self, outcome: &crate::rules::compendium::Outcome) -> bool {
        let leading =
            self.rules.encounters.leading.at.iter().map(|at| &self.rules.conditions[*at].key);
        leading
            .filter(|key| outcome.conditions.contains(key))
            .any(|key| self.immunity_to(key).is_some())
    }

    /// The name of what makes the character immune to a condition.
    pub fn immunity_to(&self, condition: &str) -> Option<&str> {
        let gives = |one: &&Benefit| {
            one.part.grants.condition_immunities.iter().any(|own| own == condition)
        };
        self.benefits.iter().filter(gives).find(|one| self.counts(one)).map(|one| one.name.as_str())
    }

    /// Whether a benefit counts just now, with nobody asking for it.
    pub(super) fn counts(&self, benefit: &Benefit) -> bool {
        !benefit.part.grants.waits_to_be_asked()
            && self.view().of(benefit.origin).allows(benefit.part.when.as_ref())
    }
}

impl View<'_, '_> {
    /// Whether a benefit belongs to another weapon than the one in question, or to ammunition that it does not shoot.
    pub(super) fn is_anothers(&self, entry: Option<usize>) -> bool {
        let Some((weapon, at)) = self.weapon.zip(entry) else { return false };
        let (sheet, own) = (self.sheet, &self.sheet.details.entries[at]);
        let shot = || sheet.ammunition(weapon).and_then(|(_, carried)| carried);
        weapon.entry != entry && own.is_weapon(sheet.rules)
            || sheet.is_ammunition(at) && shot().is_none_or(|shot| shot.id != own.id)
    }
}

/// In the ruleset's order.
fn with_implied(direct: &[usize], rules: &Ruleset) -> Vec<usize> {
    let (mut all, mut pending) = (Vec::new(), direct.to_vec());
    while let Some(at) = pending.pop() {
        if !all.contains(&at) {
            all.push(at);
            pending.extend(&rules.conditions[at].implies.at);
        }
    }
    all.sort_unstable();
    all
}
