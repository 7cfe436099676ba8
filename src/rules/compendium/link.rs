//! Finding what a character's choices and entries do, and reading the formulas of that.

use std::sync::Arc;

use super::built_in::BuiltInPack;
use super::entry::CompendiumEntry;
use super::grants::{self, Grants};
use super::kind;
use super::linked::{LinkedFeature, LinkedGrants};
use crate::rules::formula::{Formula, Kind};
use crate::rules::ruleset::{Effect, Pick, RollChange, id_from_name};
use crate::rules::{Entry, Ruleset};

impl Grants {
    pub fn linked(&self, rules: &Ruleset) -> impl Iterator<Item = LinkedGrants> {
        self.parts().into_iter().filter_map(|part| {
            let when =
                part.when.as_ref().map(|when| rules.entry_formula(when.text(), Kind::Condition));
            let asked = part.waits_to_be_asked().then_some(&part.only);
            let effects = part.effects.iter().filter_map(|effect| effect.linked(asked, rules));
            Some(LinkedGrants {
                when: when.transpose().ok()?,
                effects: effects.collect(),
                trains: part.trains.iter().flat_map(|key| rules.values_of(key)).collect(),
                grants: Self { effects: Vec::new(), also: Vec::new(), ..part.clone() },
            })
        })
    }
}

impl grants::Effect {
    /// `asked` is when the grants that it is among count, if the player must say.
    fn linked(&self, asked: Option<&String>, rules: &Ruleset) -> Option<Effect> {
        let read = |formula: &Formula, kind| rules.entry_formula(formula.text(), kind).ok();
        let mut effect = Effect {
            to: rules.targets(&self.to).ok()?,
            mode: self.mode.as_ref().map(ToString::to_string),
            up_to: self.up_to.map(Into::into),
            if_asked: self.waits_to_be_asked().then_some(&self.only).or(asked).cloned(),
            ..Effect::default()
        };
        if let Some(when) = &self.when {
            effect.when = Some(read(when, Kind::Condition)?);
        }
        if let Some((how, formula)) = self.changes().next() {
            effect.change = Some((how, read(formula, Kind::Number)?));
        }
        effect.roll = match (self.roll_formulas().next(), &self.dice) {
            (Some((_, change, formula)), _) => Some(change(read(formula, Kind::Number)?)),
            (None, Some(dice)) => {
                let steps = [(&0, dice)].into_iter().chain(&self.dice_by_level);
                let by_level = steps.map(|(level, dice)| (*level, dice.expression())).collect();
                Some(RollChange::Dice { by_level, instead: self.instead })
            }
            _ if self.best_of_two => Some(RollChange::BestOfTwo),
            _ => self.fails.then_some(RollChange::Fails),
        };
        Some(effect)
    }
}

impl Pick {
    /// What the ruleset's built-in pack says of it.
    pub fn linked_entry(&self, rules: &Ruleset) -> Option<&'static Arc<CompendiumEntry>> {
        *self.entry.get_or_init(|| {
            let mut parts = self.id.split('/').skip(1);
            rules.built_in(kind::of_choice(parts.next()?)?, parts.next()?)
        })
    }

    /// Its features in the ruleset's built-in pack, and the feats that it lists among them. Those
    /// that are picked from a group are entries on the sheet instead.
    pub fn linked_features(&self, rules: &Ruleset) -> &[LinkedFeature] {
        self.features.get_or_init(|| {
            let pack = BuiltInPack::of_ruleset(&rules.id)
                .filter(|_| rules.entry_kind(kind::FEATURE).is_some());
            let all = pack
                .and_then(|pack| pack.part(kind::FEATURE))
                .into_iter()
                .flat_map(|part| part.entries());
            let own = all.filter_map(|entry| {
                let feature = entry
                    .feature
                    .as_ref()
                    .filter(|one| one.of == self.name && one.group.is_empty())?;
                Some((feature.level.unwrap_or(1), entry))
            });
            let mut found: Vec<_> = own.collect();
            if found.is_empty() {
                let listed = self.grants.features.iter();
                let listed =
                    listed.flat_map(|(level, names)| names.iter().map(|name| (*level, name)));
                found.extend(
                    listed.filter_map(|(level, name)| {
                        Some((level, rules.built_in(kind::FEAT, name)?))
                    }),
                );
            }
            let link = |(level, content): (u32, &'static Arc<CompendiumEntry>)| {
                let grants = content.grants.iter().flat_map(|grants| grants.linked(rules));
                LinkedFeature { level, content, grants: grants.map(Arc::new).collect() }
            };
            found.into_iter().map(link).collect()
        })
    }
}

impl Ruleset {
    /// Whether its built-in pack says what each class and species asks of a player.
    pub fn has_built_in_choices(&self) -> bool {
        self.classes.is_some() && BuiltInPack::of_ruleset(&self.id).is_some()
    }

    /// The entries of one kind in the built-in pack.
    pub fn all_built_in(&self, kind: &str) -> &'static [Arc<CompendiumEntry>] {
        let part = BuiltInPack::of_ruleset(&self.id).and_then(|pack| pack.part(kind));
        part.map_or(&[], |part| part.entries())
    }

    /// The entry of the built-in pack with that name, or that last part of an id.
    pub fn built_in(&self, kind: &str, name: &str) -> Option<&'static Arc<CompendiumEntry>> {
        let pack = BuiltInPack::of_ruleset(&self.id)?;
        pack.part(kind)?.with_id(&format!("{}/{kind}/{}", pack.id, id_from_name(name)))
    }
}

impl Entry {
    /// What says what it does: its copy, or the built-in pack's entry for it. A spell that was
    /// typed with no dice of its own is the built-in one of its name.
    pub fn mechanics(&self, rules: &Ruleset) -> Option<&Arc<CompendiumEntry>> {
        if let Some(copy) = &self.copy {
            return copy.entry();
        }
        let own = self.gear(rules).map(|gear| &gear.id).or_else(|| Some(&self.known(rules)?.id));
        match self.content_id.as_ref().or(own) {
            Some(id) => BuiltInPack::entry(id),
            None if self.kind == kind::SPELL && self.dice.is_empty() => {
                rules.built_in(kind::SPELL, &self.name)
            }
            None => None,
        }
    }

    pub fn needs_attunement(&self, rules: &Ruleset) -> bool {
        let item = self.is_gear().then(|| self.content(rules)?.item.as_ref()).flatten();
        item.is_some_and(|item| item.attunement)
    }
}
