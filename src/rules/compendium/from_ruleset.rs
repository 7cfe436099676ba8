//! The entries that a ruleset's own content makes: its gear, conditions, feats and options.

use smol_str::{SmolStr, format_smolstr};

use super::entry::{Automated, CompendiumEntry, Feature, Item};
use super::grants::{Effect, Grants};
use super::kind;
use crate::rules::ruleset::{Grant, Pick};
use crate::rules::{Gear, Ruleset};

impl Ruleset {
    /// `pack` stands in the id of a condition, which has no pack of its own.
    pub(super) fn compendium_entries(&self, pack: &str, wanted: &str) -> Vec<CompendiumEntry> {
        let of_options = kind::CHOICES.iter().filter(|(kind, _)| *kind == wanted);
        let options = of_options.filter_map(|(_, key)| self.choice(key));
        let options = options.flat_map(|choice| choice.options.iter());
        let known = self.entry_kind(wanted).into_iter().flat_map(|kind| kind.known.iter());
        let conditions = self.conditions.iter().filter(|_| wanted == kind::CONDITION);
        let gear = self.gear.iter().filter(|_| wanted == kind::GEAR);
        options
            .map(|option| self.of_option(option, wanted))
            .chain(known.map(|one| self.of(one.id.clone(), &one.name, &one.aliases, &one.grants)))
            .chain(conditions.map(|one| {
                let id = format_smolstr!("{pack}/{wanted}/{}", one.key.replace('_', "-"));
                self.of(id, &one.name, &[], &one.grants)
            }))
            .chain(gear.map(|gear| self.of_gear(gear)))
            .collect()
    }

    fn of(&self, id: SmolStr, name: &str, aliases: &[SmolStr], grant: &Grant) -> CompendiumEntry {
        let is_shown = |at: &&usize| !self.values[**at].hidden;
        let key = |at: &usize| self.values[*at].key.clone();
        let effects = grant.effects.iter().map(|effect| Effect {
            mode: effect.mode.as_deref().map(Into::into),
            when: effect.when.clone(),
            up_to: effect.up_to.and_then(|most| most.try_into().ok()),
            ..Effect::changing(
                effect.to.at.iter().filter(is_shown).map(key).collect(),
                effect.change.clone(),
            )
        });
        let grants = Grants {
            effects: effects.filter(|effect| !effect.to.is_empty()).collect(),
            trains: grant.trains.at.iter().map(key).collect(),
            proficiencies: grant.proficiencies.clone(),
            ..Grants::default()
        };
        let is_empty = grants.effects.is_empty()
            && grants.trains.is_empty()
            && grants.proficiencies.is_empty();
        CompendiumEntry {
            id,
            name: name.into(),
            aliases: aliases.into(),
            grants: (!is_empty).then(|| grants.into()),
            ..CompendiumEntry::default()
        }
    }

    fn of_option(&self, option: &Pick, kind: &str) -> CompendiumEntry {
        let (pack, rest) = option.id.split_once('/').unwrap_or_default();
        let short = rest.split_once('/').unwrap_or_default().1;
        let id = format_smolstr!("{pack}/{kind}/{short}");
        let level = Some(option.from_level).filter(|level| *level > 0);
        let feature = option.of.clone().map(|of| Feature { of, level, ..Feature::default() });
        let plain = self.of(id, &option.name, &option.aliases, &option.grants);
        CompendiumEntry { feature: feature.map(Into::into), ..plain }
    }

    fn of_gear(&self, gear: &Gear) -> CompendiumEntry {
        let item = Item {
            category: gear.kind.to_lowercase().into(),
            weight: Some(gear.weight).filter(|weight| *weight > 0.0),
            cost: gear.cost.clone(),
            ..Item::default()
        };
        let plain = self.of(gear.id.clone(), &gear.name, &gear.aliases, &gear.grants);
        CompendiumEntry { item: Some(item.into()), automated: Some(Automated::Full), ..plain }
    }
}

impl CompendiumEntry {
    /// The ruleset's content, with the rest that a pack's entry of the same id says about it.
    pub(super) fn completed_by(self, more: &Self, rules: &Ruleset) -> Self {
        let is_weapon = rules.gear.with_id(&self.id).is_some_and(|gear| gear.damage.is_some());
        let is_applied = self.grants.is_some() || is_weapon;
        let mut whole = more.clone();
        whole.aliases.extend(self.aliases);
        whole.feature = whole.feature.or(self.feature);
        if let Some(own) = self.item {
            let item = whole.item.get_or_insert_default();
            (item.weight, item.cost) = (own.weight, own.cost);
            if !own.category.is_empty() {
                item.category = own.category;
            }
            // Of anything but gear, the pack's note says what the ruleset's formulas do.
            if let Some(own) = self.grants {
                whole.grants.get_or_insert_default().effects.splice(0..0, own.effects);
            }
        }
        if is_applied && whole.automation() == Automated::None {
            whole.automated.get_or_insert(Automated::Partial);
        }
        whole
    }
}
