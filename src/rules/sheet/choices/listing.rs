//! Every option of a choice, whether or not the character may take it.

use std::sync::Arc;

use smol_str::SmolStr;

use super::build_choice::{Asks, BuildChoice, BuildOption, OptionKind};
use crate::rules::compendium::{
    Compendium, CompendiumEntry, EntryChoice, SpellChoice, SpellHolding, kind,
};
use crate::rules::{Power, Readiness, Sheet};
use crate::text;

impl Sheet<'_> {
    pub fn options_of(&self, choice: &BuildChoice, compendium: &Compendium) -> Vec<BuildOption> {
        match &choice.asks {
            Asks::Option(key) => {
                let mut all = givers(key, compendium);
                let ours = self.rules.choice(key);
                all.retain(|option| match &choice.asker.class {
                    Some(class) => {
                        let of = option.content.as_ref().map_or("", |content| content.giver());
                        text::loose(of) == text::loose(class)
                    }
                    None => ours
                        .and_then(|ours| ours.find(&option.name))
                        .is_none_or(|own| own.like.is_none()),
                });
                all
            }
            Asks::Lineage(key, eldest) => {
                let kinds =
                    || self.rules.choice(key).into_iter().flat_map(|own| own.kinds_of(eldest));
                let mut all = givers(key, compendium);
                all.retain(|option| kinds().any(|own| own.name == option.name));
                all
            }
            Asks::Written(written) => self.written_options(choice, written, compendium),
        }
    }

    fn written_options(
        &self,
        choice: &BuildChoice,
        written: &EntryChoice,
        compendium: &Compendium,
    ) -> Vec<BuildOption> {
        let rules = self.rules;
        let options = written.options.iter().enumerate();
        let mut all: Vec<_> = options.map(|(at, one)| BuildOption::of_written(at, one)).collect();
        // The other skills are listed too, for a table that allows them.
        for (kind, keys) in
            [(OptionKind::Skill, &written.skills), (OptionKind::Expertise, &written.expertise)]
        {
            let named: Vec<_> = keys.iter().flat_map(|key| rules.values_of(key)).collect();
            let group = named.first().and_then(|at| rules.values[*at].group.as_ref());
            let values = rules.values.iter().enumerate();
            let values = values.filter(|(at, one)| {
                named.contains(at) || group.is_some() && one.group.as_ref() == group
            });
            all.extend(values.map(|(_, value)| BuildOption::plain(kind, &value.key, &value.name)));
        }
        let described = |option: BuildOption| {
            let gear = rules.gear.named(&option.name);
            BuildOption {
                content: gear.and_then(|gear| compendium.with_id(&gear.id)).cloned(),
                ..option
            }
        };
        let names = rules.listed(&written.proficiencies).into_iter();
        all.extend(
            names.map(|name| described(BuildOption::plain(OptionKind::Proficiency, name, name))),
        );
        for (kind, names) in
            [(OptionKind::Mastery, &written.masteries), (OptionKind::Gear, &written.gear)]
        {
            let gear = rules.listed(names).into_iter().filter_map(|name| rules.gear.named(name));
            all.extend(gear.map(|gear| described(BuildOption::of_gear(kind, gear))));
        }
        for (own, kind, names) in [
            (kind::FEAT, OptionKind::Feat, &written.feats),
            (kind::FEATURE, OptionKind::Feature, &written.features),
        ] {
            let entries = if names.is_empty() { &[] } else { compendium.of_kind(own) };
            let entries = entries.iter().map(|entry| BuildOption::of(kind, entry));
            all.extend(entries.filter(|option| written.lists(option, rules)));
        }
        all.extend(
            written.spells.iter().flat_map(|spells| self.spell_options(choice, spells, compendium)),
        );
        let forms = choice
            .form()
            .filter(|_| written.forms)
            .map(|form| compendium.forms(form, rules.max_level));
        all.extend(
            forms.into_iter().flatten().map(|monster| BuildOption::of(OptionKind::Form, monster)),
        );
        for attribute in rules.scores() {
            all.extend(
                written
                    .points
                    .as_ref()
                    .map(|_| BuildOption::of_attribute(OptionKind::Point, attribute)),
            );
            if written.abilities.contains(&attribute.key) {
                all.push(BuildOption::of_attribute(OptionKind::Ability, attribute));
            }
        }
        all
    }

    /// The lowest first. One that the class has on the sheet already comes with its entry.
    fn spell_options(
        &self,
        choice: &BuildChoice,
        spells: &SpellChoice,
        compendium: &Compendium,
    ) -> Vec<BuildOption> {
        let mut own = self.spells();
        own.retain(|one| {
            one.entry.is_some()
                && one.spell().is_some_and(|spell| {
                    spell.class == choice.asker.class
                        && (spells.from_spellbook
                            || !matches!(spell.readiness, Readiness::Always(_)))
                })
        });
        let mut found: Vec<_> = if spells.from_spellbook {
            let in_book = |one: &Power| {
                // One that was typed in is known by its entry.
                let id = compendium
                    .with_id(&one.content.id)
                    .map_or(&one.key, |content| &content.id)
                    .clone();
                BuildOption {
                    id,
                    entry: Some(one.key.clone()),
                    ..BuildOption::of(OptionKind::Spell, &one.content)
                }
            };
            own.iter().map(in_book).collect()
        } else {
            own.retain(|_| spells.held == SpellHolding::Prepared);
            let listed = |content: &Arc<CompendiumEntry>| BuildOption {
                entry: own
                    .iter()
                    .find(|one| one.content.id == content.id)
                    .map(|one| one.key.clone()),
                ..BuildOption::of(OptionKind::Spell, content)
            };
            compendium
                .of_kind(kind::SPELL)
                .iter()
                .filter(|one| spells.suits(one))
                .map(listed)
                .collect()
        };
        found.retain(|option| spells.spans(option.spell_level()));
        found.sort_by_key(BuildOption::spell_level);
        found
    }
}

/// The options of one of the ruleset's choices, and those that packs add to it.
fn givers(key: &SmolStr, compendium: &Compendium) -> Vec<BuildOption> {
    let Some(kind) = kind::of_choice(key) else {
        let names = compendium.rules.choice(key).into_iter().flat_map(|choice| choice.names());
        return names.map(|name| BuildOption::plain(OptionKind::Giver, name, name)).collect();
    };
    // A character holds it by name, so of several with one name only the first can be had.
    let mut names = rustc_hash::FxHashSet::default();
    let entries =
        compendium.of_kind(kind).iter().filter(|one| names.insert(text::loose(&one.name)));
    entries.map(|entry| BuildOption::of(OptionKind::Giver, entry)).collect()
}
